//! Small things: bullets, flashes, shadows and markers.

use std::array::from_fn;

use iso_raster::{Atlas, Color, Pixel, Sprite, SpriteId, Vec2};

use super::{from_drawing, palette};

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
/// A health bar is this many pixels long.
const BAR: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Marks {
    pub bullet: SpriteId,
    /// A dot of each suit's colour, for the trail that shows whose bullet it is.
    pub tracers: [SpriteId; palette::AGENTS.len()],
    pub flashes: [SpriteId; FLASHES.len()],
    pub sparks: [SpriteId; SPARKS.len()],
    pub gore: SpriteId,
    pub shadow: SpriteId,
    /// Four corners round the designated target.
    pub brackets: SpriteId,
    bars: [SpriteId; BAR],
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
        let bar = |filled: usize| {
            Sprite::from_fn(BAR as u16, 2, Pixel::new(6, 18), |at| match (at.x as usize <= filled, at.y) {
                (true, 0) => Some(palette::ALARM),
                _ => Some(palette::OUTLINE),
            })
        };
        Self {
            bullet: atlas.add(dot(2, palette::FIRE)),
            tracers: palette::AGENTS.map(|suit| atlas.add(dot(1, suit))),
            flashes: FLASHES.map(|rows| atlas.add(fire(rows))),
            sparks: SPARKS.map(|rows| atlas.add(fire(rows))),
            gore: atlas.add(dot(2, palette::FLESH)),
            shadow: atlas
                .add(Sprite::from_fn(14, 6, Pixel::new(7, 3), |at| shadow(at).then_some(Color::BLACK))),
            brackets: atlas.add(Sprite::from_fn(20, 22, Pixel::new(10, 17), bracket)),
            bars: from_fn(|filled| atlas.add(bar(filled))),
        }
    }

    /// The bar for a share of full health.
    pub fn health_bar(&self, share: f32) -> SpriteId {
        self.bars[((share * BAR as f32) as usize).min(BAR - 1)]
    }
}
