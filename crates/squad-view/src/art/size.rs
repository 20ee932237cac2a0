//! The sizes in which a body is drawn.

use std::collections::HashMap;

use iso_raster::{Color, Pixel, Sprite, Vec2};

/// The radii that people and creatures are drawn for, at a scale of 1.
const PERSON_RADIUS: f32 = 0.28;
const CREATURE_RADIUS: f32 = 0.35;

/// Sprites are made beforehand, so a body takes the nearest of a few sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size(usize);

impl Size {
    const SCALES: [f32; 8] = [0.55, 0.75, 1.0, 1.3, 1.7, 2.4, 3.4, 5.0];
    pub const COUNT: usize = Self::SCALES.len();
    /// An agent is never larger than this many of the sizes allow.
    pub const FOR_AGENTS: usize = 5;
    pub const PLAIN: Self = Self(2);

    pub fn of_person(radius: f32) -> Self {
        Self::nearest(radius / PERSON_RADIUS)
    }

    pub fn of_creature(radius: f32) -> Self {
        Self::nearest(radius / CREATURE_RADIUS)
    }

    fn nearest(scale: f32) -> Self {
        Self(Self::SCALES.windows(2).take_while(|pair| pair[0] * pair[1] < scale * scale).count())
    }

    pub fn scale(self) -> f32 {
        Self::SCALES[self.0]
    }

    pub fn index(self) -> usize {
        self.0
    }

    /// How much higher a point that is `height` pixels up a plain body is on one of this size.
    pub fn lift(self, height: i32) -> Pixel {
        Pixel::nearest(Vec2::NEG_Y * (height as f32 * (self.scale() - 1.0)))
    }

    /// The first `N` sizes.
    pub fn first<const N: usize>() -> [Self; N] {
        std::array::from_fn(Self)
    }

    /// A plain sprite at this size, about the same origin.
    pub fn resize(self, sprite: &Sprite) -> Sprite {
        let pixels: HashMap<(i32, i32), Color> =
            sprite.pixels().map(|(at, color)| ((at.x, at.y), color)).collect();
        let corners = pixels.keys().map(|&(x, y)| Pixel::new(x, y).as_vec2());
        let (min, max) =
            corners.fold((Vec2::ZERO, Vec2::ZERO), |(min, max), at| (min.min(at), max.max(at + 1.0)));
        let (first, last) =
            (Pixel::nearest((min * self.scale()).floor()), Pixel::nearest((max * self.scale()).ceil()));
        Sprite::from_fn(
            (last.x - first.x) as u16,
            (last.y - first.y) as u16,
            Pixel::default() - first,
            |at| {
                let source = (((at + first).as_vec2() + 0.5) / self.scale()).floor();
                pixels.get(&(source.x as i32, source.y as i32)).copied()
            },
        )
    }
}
