//! Colours, written as `#rrggbb` or `#rrggbbaa`.

use alloc::string::String;

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Red, green, blue and opacity, with eight bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(u32);

impl Color {
    /// No light.
    pub const BLACK: Self = Self::hex(0);
    /// Full light.
    pub const WHITE: Self = Self::hex(0xFF_FFFF);
    /// Nothing at all.
    pub const CLEAR: Self = Self(0);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(bits: u32) -> Self {
        Self(bits | 0xFF00_0000)
    }

    /// The same colour with another opacity.
    #[must_use]
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self(self.0 & 0xFF_FFFF | (alpha as u32) << 24)
    }

    /// As `0xAARRGGBB`.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Red, green and blue, each from 0 to 1.
    #[inline]
    pub fn to_vec3(self) -> Vec3 {
        let [_, red, green, blue] = self.0.to_be_bytes();
        Vec3::new(red.into(), green.into(), blue.into()) / 255.0
    }

    /// Part of the way to another colour, from 0 to 1.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        let (own, other) = (self.0.to_be_bytes().map(f32::from), other.0.to_be_bytes().map(f32::from));
        Self(u32::from_be_bytes(core::array::from_fn(|index| {
            (own[index] + (other[index] - own[index]) * share + 0.5) as u8
        })))
    }
}

impl TryFrom<String> for Color {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits =
            text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(bits))) => Ok(Self::hex(bits)),
            Some((8, Ok(bits))) => Ok(Self(bits.rotate_right(8))),
            _ => Err("expected a colour as #rrggbb or #rrggbbaa"),
        }
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        alloc::format!("#{:08x}", color.0.rotate_left(8))
    }
}
