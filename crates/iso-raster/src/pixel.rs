//! A position or an offset on the screen.

use core::ops::{Add, Sub};

use glam::Vec2;

/// A position or an offset in whole pixels, with y growing downwards. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pixel {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Pixel {
    /// The pixel at these coordinates.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The nearest pixel. Halves go up on both sides of zero, so that a moving thing never pauses there.
    ///
    /// It is at most 2²² from zero along each axis.
    #[inline]
    pub fn nearest(point: Vec2) -> Self {
        // Adding this to a small float leaves the nearest integer in its low bits, which is quicker than a cast.
        const ROUNDER: f32 = (3 << 22) as f32;
        const LIMIT: f32 = (1 << 22) as f32;
        let floor = |value: f32| {
            let value = if value > -LIMIT { value } else { -LIMIT };
            let value = if value < LIMIT { value } else { LIMIT };
            let rounded = value + ROUNDER;
            rounded.to_bits() as i32 - ROUNDER.to_bits() as i32 - i32::from(rounded - ROUNDER > value)
        };
        Self::new(floor(point.x + 0.5), floor(point.y + 0.5))
    }

    /// The same position in floating point.
    #[inline]
    pub fn as_vec2(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }
}

impl Add for Pixel {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Pixel {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}
