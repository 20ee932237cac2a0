//! Agents, bystanders and targets. The origin of each is the point on the floor under it.

use std::{array::from_fn, f32::consts::TAU};

use iso_raster::{Atlas, Color, Pixel, Sprite, SpriteId, Vec2};

use super::{Size, from_drawing, palette};

/// Guns, bullets and sparks are this many pixels above the floor.
pub(crate) const GUN_HEIGHT: i32 = 6;
const FACINGS: usize = 8;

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

/// By facing, legs and size.
type People<const SIZES: usize> = [[[SpriteId; SIZES]; LEGS.len()]; FACINGS];

#[derive(Clone, Debug)]
pub(crate) struct Figures {
    agents: [People<{ Size::FOR_AGENTS }>; palette::AGENTS.len()],
    bystanders: People<{ Size::COUNT }>,
    /// Each of these is by size.
    pub wounded: [SpriteId; Size::COUNT],
    pub target: [SpriteId; Size::COUNT],
    pub target_struck: [SpriteId; Size::COUNT],
    pub husk: [SpriteId; Size::COUNT],
}

impl Figures {
    pub fn new(atlas: &mut Atlas) -> Self {
        let mut creature = |rows: &[&str], skin: Color| {
            let plain = from_drawing(rows, Pixel::new(6, rows.len() as i32 - 2), |symbol, _| match symbol {
                b'e' => Some(palette::EYE),
                b'E' => Some(palette::FIRE),
                b'k' => Some(skin.scaled(42)),
                _ => shade(skin, symbol),
            });
            let glows = |color| [palette::EYE, palette::FIRE].contains(&color);
            Size::first().map(|size| atlas.add(size.resize(&plain).with_emissive(glows)))
        };
        Self {
            target: creature(&TARGET, palette::FLESH),
            target_struck: creature(&TARGET, palette::FLESH.mix(palette::FIRE, 110)),
            husk: creature(&HUSK, palette::FLESH.scaled(60)),
            agents: palette::AGENTS.map(|suit| people(atlas, suit, palette::VISOR)),
            bystanders: people(atlas, palette::CIVILIAN, Color::hex(0xC98F6B)),
            wounded: in_each_size(atlas, &person(palette::ALARM, Color::WHITE, 1, LEGS[0])),
        }
    }

    /// `stride` is `None` when standing, and otherwise counts half strides.
    pub fn agent(&self, suit: usize, facing: Vec2, stride: Option<u64>, size: Size) -> SpriteId {
        self.agents[suit][sector(facing, FACINGS)][legs(stride)][size.index().min(Size::FOR_AGENTS - 1)]
    }

    pub fn bystander(&self, facing: Vec2, stride: Option<u64>, size: Size) -> SpriteId {
        self.bystanders[sector(facing, FACINGS)][legs(stride)][size.index()]
    }
}

fn people<const SIZES: usize>(atlas: &mut Atlas, suit: Color, visor: Color) -> People<SIZES> {
    from_fn(|facing| LEGS.map(|legs| in_each_size(atlas, &person(suit, visor, facing, legs))))
}

pub(super) fn in_each_size<const SIZES: usize>(atlas: &mut Atlas, plain: &Sprite) -> [SpriteId; SIZES] {
    Size::first().map(|size| atlas.add(size.resize(plain)))
}

fn legs(stride: Option<u64>) -> usize {
    stride.map_or(0, |halves| 1 + halves as usize % 2)
}

/// Which of `count` evenly spread directions, from +x towards +y, is nearest.
pub(super) fn sector(direction: Vec2, count: usize) -> usize {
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
