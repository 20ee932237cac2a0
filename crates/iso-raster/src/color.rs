//! Colours, and the ways to lay one over another.

use bytemuck::cast;
use wide::{i16x8, u8x16};

/// A colour with eight bits for each of red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(u32);

impl Color {
    /// No light.
    pub const BLACK: Self = Self(0);
    /// Full light.
    pub const WHITE: Self = Self(0xFF_FFFF);

    /// From `0xRRGGBB`. The top byte is ignored.
    #[inline]
    pub const fn hex(bits: u32) -> Self {
        Self(bits & 0xFF_FFFF)
    }

    /// From red, green and blue.
    #[inline]
    pub const fn from_rgb([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    /// As `0x00RRGGBB`.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// As red, green and blue.
    #[inline]
    pub const fn to_rgb(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Part of the way to another colour: 0 is this one and 255 the other.
    #[inline]
    #[must_use]
    pub const fn mix(self, other: Self, amount: u8) -> Self {
        let theirs = amount as u32 + (amount as u32 >> 7);
        let red_blue = (self.0 & 0xFF_00FF) * (256 - theirs) + (other.0 & 0xFF_00FF) * theirs;
        let green = (self.0 & 0xFF00) * (256 - theirs) + (other.0 & 0xFF00) * theirs;
        Self((red_blue >> 8 & 0xFF_00FF) | (green >> 8 & 0xFF00))
    }

    /// This colour under a light, in which 128 leaves a channel as it is and 255 all but doubles it.
    #[inline]
    #[must_use]
    pub fn lit_by(self, light: Self) -> Self {
        let (own, light) = (self.0.to_le_bytes(), light.0.to_le_bytes());
        Self(u32::from_le_bytes(core::array::from_fn(|channel| {
            ((u16::from(own[channel]) * u16::from(light[channel] / 2)) >> 6).min(255) as u8
        })))
    }

    /// The greater of each channel.
    #[inline]
    #[must_use]
    pub fn brightest(self, other: Self) -> Self {
        let (own, other) = (self.0.to_le_bytes(), other.0.to_le_bytes());
        Self(u32::from_le_bytes(core::array::from_fn(|channel| own[channel].max(other[channel]))))
    }

    /// Darker or brighter, as a percentage of this colour.
    #[must_use]
    pub fn scaled(self, percent: u16) -> Self {
        Self::from_rgb(
            self.to_rgb().map(|channel| (u32::from(channel) * u32::from(percent) / 100).min(255) as u8),
        )
    }
}

/// [`Color::lit_by`] for four pixels at once. Halving the light keeps the product within 16 signed bits.
#[inline]
pub(crate) fn shine(pixels: [u32; 4], lights: [u32; 4]) -> [u32; 4] {
    let (pixels, lights): (u8x16, u8x16) = (cast(pixels), cast(lights));
    let half = |widen: fn(u8x16) -> i16x8| (widen(pixels) * (widen(lights) >> 1)) >> 6;
    cast(u8x16::narrow_i16x8(half(i16x8::from_u8x16_low), half(i16x8::from_u8x16_high)))
}

/// How a colour is laid over what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Blend {
    /// It replaces it.
    #[default]
    Opaque,
    /// It covers it in part: 0 not at all, 255 wholly.
    Translucent(u8),
    /// It adds its light.
    Additive,
}

impl Blend {
    /// The colour that results.
    #[inline]
    pub fn apply(self, under: Color, over: Color) -> Color {
        match self {
            Self::Opaque => over,
            Self::Translucent(amount) => under.mix(over, amount),
            Self::Additive => {
                let (under, over) = (under.to_rgb(), over.to_rgb());
                Color::from_rgb(core::array::from_fn(|channel| under[channel].saturating_add(over[channel])))
            }
        }
    }
}
