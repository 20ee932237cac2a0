//! Small things: bullets, flashes, shadows and markers.

use std::array::from_fn;

use iso_raster::{Atlas, Color, Pixel, Sprite, SpriteId, Vec2};

use super::{Size, figures::in_each_size, from_drawing, palette};
use crate::lamp::LAMPS;

/// `W` is white-hot, `f` is fire and `r` is its dim edge.
const FLASHES: [[&str; 7]; 3] = [
    ["...f...", ".r.f.r.", "..fWf..", "ffWWWff", "..fWf..", ".r.f.r.", "...f..."],
    [".......", "...r...", "..fWf..", ".rWWWr.", "..fWf..", "...r...", "......."],
    [".......", ".......", "...r...", "..rfr..", "...r...", ".......", "......."],
];
const SPARKS: [[&str; 7]; 3] = [
    [".......", ".......", "..fWf..", "..WWW..", "..fWf..", ".......", "......."],
    [".......", ".f...f.", "..r.r..", "...W...", "..r.r..", ".f...f.", "......."],
    ["r.....r", ".......", ".......", ".......", ".......", ".......", ".r...r."],
];
/// A lamp set in the floor: `o` is its housing, `c` its glass and `W` its filament.
const LAMP: [&str; 5] = [
    "...oooo...", //
    ".ooccccoo.",
    "occcWWccco",
    ".ooccccoo.",
    "...oooo...",
];
/// A health bar is this many pixels long.
const BAR: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Marks {
    pub bullet: SpriteId,
    pub pellet: SpriteId,
    pub shell: SpriteId,
    /// One dot of the line that an instant bullet leaves.
    pub beam: SpriteId,
    /// A ball of fire, from the smallest to the largest.
    pub flames: [SpriteId; 4],
    /// A dot of each suit's colour, for the trail that shows whose bullet it is.
    tracers: [SpriteId; palette::AGENTS.len()],
    red_tracer: SpriteId,
    pub flashes: [SpriteId; FLASHES.len()],
    pub sparks: [SpriteId; SPARKS.len()],
    /// One dot of a blade's arc.
    pub slash: SpriteId,
    pub slash_aborted: SpriteId,
    /// By kind, dark and then lit.
    pub lamps: [[SpriteId; 2]; LAMPS.len()],
    pub halos: [SpriteId; LAMPS.len()],
    pub gore: SpriteId,
    /// By size.
    pub shadows: [SpriteId; Size::COUNT],
    /// Four corners round the designated target.
    pub brackets: SpriteId,
    /// A target's, and then an ally's.
    bars: [[SpriteId; BAR]; 2],
}

impl Marks {
    pub fn new(atlas: &mut Atlas) -> Self {
        let fire = |rows: [&str; 7]| {
            from_drawing(&rows, Pixel::new(3, 3), |symbol, _| match symbol {
                b'W' => Some(Color::WHITE),
                b'f' => Some(palette::FIRE),
                b'r' => Some(Color::hex(0xE08A3C)),
                _ => None,
            })
        };
        let dot = |side: u16, color| Sprite::from_fn(side, side, Pixel::new(1, 1), |_| Some(color));
        let shadow = |at: Pixel| ((at.as_vec2() - Vec2::new(6.5, 2.5)) / Vec2::new(7.0, 3.0)).length() < 1.0;
        let bracket = |at: Pixel| {
            let (x, y) = (at.x.min(19 - at.x), at.y.min(21 - at.y));
            (x.min(y) == 0 && x.max(y) < 4).then_some(palette::SCREEN)
        };
        let bar = |filled: usize, color| {
            Sprite::from_fn(BAR as u16, 2, Pixel::new(6, 18), |at| match (at.x as usize <= filled, at.y) {
                (true, 0) => Some(color),
                _ => Some(palette::OUTLINE),
            })
        };
        let lamp = |glass: Color| {
            from_drawing(&LAMP, Pixel::new(5, 2), |symbol, _| match symbol {
                b'o' => Some(palette::OUTLINE),
                b'c' => Some(glass),
                b'W' => Some(glass.mix(Color::WHITE, 150)),
                _ => None,
            })
        };
        let halo = |color: Color| {
            Sprite::from_fn(24, 16, Pixel::new(12, 10), |at| {
                let out = ((at.as_vec2() - Vec2::new(11.5, 8.5)) / Vec2::new(12.0, 8.0)).length();
                (out < 1.0).then(|| color.scaled([24, 14, 6][(out * 3.0) as usize]))
            })
        };
        let ball = |radius: u16, core: Color, rim: Color| {
            let side = 2 * radius + 1;
            Sprite::from_fn(side, side, Pixel::new(radius.into(), radius.into()), |at| {
                let out = (at.as_vec2() - f32::from(radius)).length() / (f32::from(radius) + 0.4);
                (out < 1.0).then_some(if out < 0.55 { core } else { rim })
            })
        };
        Self {
            pellet: atlas.add(dot(1, palette::FIRE)),
            shell: atlas.add(ball(2, Color::WHITE, palette::LAUNCHER)),
            beam: atlas.add(dot(1, palette::SNIPER)),
            flames: [1, 2, 4, 6].map(|radius| atlas.add(ball(radius, palette::FIRE, palette::BLAST))),
            slash: atlas.add(dot(2, palette::VISOR.mix(palette::SCREEN, 70))),
            slash_aborted: atlas.add(dot(2, Color::hex(0x9A9DA4))),
            lamps: LAMPS
                .map(|(_, color, _)| [30, 100].map(|brightness| atlas.add(lamp(color.scaled(brightness))))),
            halos: LAMPS.map(|(_, color, _)| atlas.add(halo(color))),
            bullet: atlas.add(dot(2, palette::FIRE)),
            tracers: palette::AGENTS.map(|suit| atlas.add(dot(1, suit))),
            red_tracer: atlas.add(dot(1, palette::ALARM)),
            flashes: FLASHES.map(|rows| atlas.add(fire(rows))),
            sparks: SPARKS.map(|rows| atlas.add(fire(rows))),
            gore: atlas.add(dot(2, palette::FLESH)),
            shadows: in_each_size(
                atlas,
                &Sprite::from_fn(14, 6, Pixel::new(7, 3), |at| shadow(at).then_some(Color::BLACK)),
            ),
            brackets: atlas.add(Sprite::from_fn(20, 22, Pixel::new(10, 17), bracket)),
            bars: [palette::ALARM, palette::HEALTH]
                .map(|color| from_fn(|filled| atlas.add(bar(filled, color)))),
        }
    }

    pub fn tracer(&self, suit: Option<usize>) -> SpriteId {
        suit.map_or(self.red_tracer, |suit| self.tracers[suit])
    }

    /// The bar for a share of full health.
    pub fn health_bar(&self, share: f32, is_ally: bool) -> SpriteId {
        self.bars[usize::from(is_ally)][((share * BAR as f32) as usize).min(BAR - 1)]
    }
}
