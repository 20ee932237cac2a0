//! Agents, bystanders and targets. The origin of each is the point on the floor under it.

use std::{array::from_fn, f32::consts::TAU};

use iso_raster::{Atlas, Camera, Color, Pixel, Sprite, SpriteId, Vec2};

use super::{from_drawing, palette};

/// Guns, bullets and sparks are this many pixels above the floor.
pub(crate) const GUN_HEIGHT: i32 = 6;
const FACINGS: usize = 8;
const BARRELS: usize = 32;

/// `o` outline, `L` lit, `s` suit, `d` in shade, `k` webbing. The visor is painted over rows 3 and 4.
const TORSO: [&str; 11] = [
    "...oooo...", //
    "..oLLsso..",
    ".oLLsssdo.",
    ".oLssssdo.",
    ".ossssddo.",
    "..oddddo..",
    ".oLLsssdo.",
    "oLLssssddo",
    "oLsssssddo",
    ".okkkkkko.",
    ".osssdddo.",
];
/// Standing, and the two halves of a stride.
const LEGS: [[&str; 3]; 3] = [
    [".osdoosdo.", ".okkookko.", "..oo..oo.."],
    [".osdookko.", ".okko.oo..", "..oo......"],
    [".okkoosdo.", "..oo.okko.", "......oo.."],
];
/// `e` and `E` are its eye.
const TARGET: [&str; 16] = [
    "....oooo....",
    "..ooLLssoo..",
    ".oLLLssssdo.",
    ".oLsskkssdo.",
    "oLsskeekssdo",
    "oLskeEEeksdo",
    "oLsskeeksddo",
    "osssskkssddo",
    "osLsssssdddo",
    "okkssssddkko",
    "oLskkkkkkddo",
    "okkssssddkko",
    ".oskkkkkkdo.",
    ".osssssdddo.",
    "odsodddoddko",
    ".oo.ooo.ooo.",
];
const HUSK: [&str; 5] = [
    "....oo...o..", //
    "..oosdo.odo.",
    ".osdkkdokddo",
    "okddkddddkko",
    ".oooookkooo.",
];

#[derive(Clone, Debug)]
pub(crate) struct Figures {
    /// By suit, facing and legs.
    agents: [[[SpriteId; LEGS.len()]; FACINGS]; palette::AGENTS.len()],
    bystanders: [[SpriteId; LEGS.len()]; FACINGS],
    guns: [SpriteId; BARRELS],
    blades: [SpriteId; BARRELS],
    pub wounded: SpriteId,
    pub target: SpriteId,
    pub target_struck: SpriteId,
    pub husk: SpriteId,
}

impl Figures {
    pub fn new(atlas: &mut Atlas) -> Self {
        let mut people =
            |suit, visor| from_fn(|facing| LEGS.map(|legs| atlas.add(person(suit, visor, facing, legs))));
        let creature = |rows: &[&str], skin: Color| {
            from_drawing(rows, Pixel::new(6, rows.len() as i32 - 2), |symbol, _| match symbol {
                b'e' => Some(palette::EYE),
                b'E' => Some(palette::FIRE),
                b'k' => Some(skin.scaled(42)),
                _ => shade(skin, symbol),
            })
            .with_emissive(|color| [palette::EYE, palette::FIRE].contains(&color))
        };
        Self {
            agents: palette::AGENTS.map(|suit| people(suit, palette::VISOR)),
            bystanders: people(palette::CIVILIAN, Color::hex(0xC98F6B)),
            guns: from_fn(|turn| atlas.add(held(turn, 0.46, palette::STEEL, palette::OUTLINE))),
            blades: from_fn(|turn| atlas.add(held(turn, 0.6, palette::VISOR, palette::SCREEN.scaled(55)))),
            wounded: atlas.add(person(palette::ALARM, Color::WHITE, 1, LEGS[0])),
            target: atlas.add(creature(&TARGET, palette::FLESH)),
            target_struck: atlas.add(creature(&TARGET, palette::FLESH.mix(palette::FIRE, 110))),
            husk: atlas.add(creature(&HUSK, palette::FLESH.scaled(60))),
        }
    }

    /// `stride` is `None` when standing, and otherwise counts half strides.
    pub fn agent(&self, suit: usize, facing: Vec2, stride: Option<u64>) -> SpriteId {
        self.agents[suit][sector(facing, FACINGS)][legs(stride)]
    }

    pub fn bystander(&self, facing: Vec2, stride: Option<u64>) -> SpriteId {
        self.bystanders[sector(facing, FACINGS)][legs(stride)]
    }

    pub fn gun(&self, facing: Vec2) -> SpriteId {
        self.guns[sector(facing, BARRELS)]
    }

    pub fn blade(&self, direction: Vec2) -> SpriteId {
        self.blades[sector(direction, BARRELS)]
    }
}

fn legs(stride: Option<u64>) -> usize {
    stride.map_or(0, |halves| 1 + halves as usize % 2)
}

/// Which of `count` evenly spread directions, from +x towards +y, is nearest.
fn sector(direction: Vec2, count: usize) -> usize {
    ((direction.to_angle() / TAU + 1.0) * count as f32 + 0.5) as usize % count
}

fn shade(base: Color, symbol: u8) -> Option<Color> {
    match symbol {
        b'o' => Some(palette::OUTLINE),
        b'L' => Some(base.mix(Color::WHITE, 90)),
        b's' => Some(base),
        b'd' => Some(base.mix(Color::hex(0x101838), 110)),
        b'k' => Some(Color::hex(0x2E3446)),
        _ => None,
    }
}

fn person(suit: Color, visor: Color, facing: usize, legs: [&str; 3]) -> Sprite {
    // Facing 1 is straight at the viewer, and facing 5 straight away.
    let visor_columns = [4..8, 3..7, 2..6, 2..4, 2..3, 0..0, 7..8, 6..8][facing].clone();
    let shows_back = (4..=6).contains(&facing);
    from_drawing(&[&TORSO[..], &legs].concat(), Pixel::new(5, 13), |symbol, at| match (at.x, at.y) {
        (x, 3) if visor_columns.contains(&x) => Some(visor),
        (x, 4) if visor_columns.contains(&x) => Some(visor.scaled(25)),
        (3..7, 6..9) if shows_back => shade(suit, if at.y == 6 { b'd' } else { b'k' }),
        _ => shade(suit, symbol),
    })
}

/// A barrel or a blade with an edge round it, `length` tiles long, in one of the directions of the world.
fn held(turn: usize, length: f32, core: Color, edge: Color) -> Sprite {
    let (origin, direction) =
        (Pixel::new(16, 9 + GUN_HEIGHT), Vec2::from_angle(TAU * turn as f32 / BARRELS as f32));
    let (grip, muzzle) = (Camera::project(direction * 0.1), Camera::project(direction * length));
    let on_barrel =
        |at: Pixel| (0..=16_u8).any(|i| Pixel::nearest(grip.lerp(muzzle, f32::from(i) / 16.0)) == at);
    Sprite::from_fn(33, 19, origin, |at| {
        let at = at - Pixel::new(16, 9);
        let beside =
            [(0, -1), (0, 1), (1, 0), (-1, 0)].iter().any(|&(x, y)| on_barrel(at + Pixel::new(x, y)));
        if on_barrel(at) { Some(core) } else { beside.then_some(edge) }
    })
}
