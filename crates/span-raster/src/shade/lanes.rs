//! Vectors and colours for four pixels at once.

use core::ops::{Add, Mul, Sub};

use bytemuck::cast;
use glam::Vec3;
use span_world::{Texture, World};
use wide::{f32x4, i16x8, u16x8, u32x4};

/// Four vectors, or four colours as red, green and blue.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vec3x4(pub [f32x4; 3]);

impl Vec3x4 {
    #[inline]
    pub fn splat(vector: Vec3) -> Self {
        Self([f32x4::splat(vector.x), f32x4::splat(vector.y), f32x4::splat(vector.z)])
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32x4 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub fn lane(self, lane: usize) -> Vec3 {
        Vec3::from(self.0.map(|part| part.to_array()[lane]))
    }

    /// From `0xAARRGGBB`, with each channel from 0 to 255.
    #[inline]
    pub fn unpack(colors: u32x4) -> Self {
        let channel = |shifted: u32x4| f32x4::from_i32x4(cast(shifted & u32x4::splat(255)));
        Self([channel(colors >> 16), channel(colors >> 8), channel(colors)])
    }

    /// To `0x00RRGGBB`. Channels must not be below 0.
    #[inline]
    pub fn pack(self) -> u32x4 {
        let channel = |value: f32x4| {
            cast::<_, u32x4>((value.fast_min(f32x4::splat(255.0)) + 0.5).fast_trunc_int()) & u32x4::splat(255)
        };
        channel(self.0[0]) << 16 | channel(self.0[1]) << 8 | channel(self.0[2])
    }
}

macro_rules! by_part {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Vec3x4 {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1]), self.0[2].$method(other.0[2])])
            }
        }
    )*};
}
by_part!(Add add, Sub sub, Mul mul);

impl Mul<f32x4> for Vec3x4 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32x4) -> Self {
        self * Self([factor; 3])
    }
}

/// Four columns from the first.
#[inline]
pub(super) fn columns(first: i32) -> f32x4 {
    f32x4::splat(first as f32) + f32x4::from_array([0.0, 1.0, 2.0, 3.0])
}

/// Packed texture coordinates: u in the lower 16 bits, and v in the upper.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Places(u32x4);

impl Places {
    /// A texture is this many steps across and down, whatever its size.
    pub const STEPS: f32 = 65536.0;

    /// From numbers of repeats.
    #[inline]
    pub fn new(u: f32x4, v: f32x4) -> Self {
        Self::from_steps(u * Self::STEPS, v * Self::STEPS)
    }

    /// Whole repeats are dropped.
    #[inline]
    pub fn from_steps(u: f32x4, v: f32x4) -> Self {
        let whole = |steps: f32x4| cast::<_, u32x4>(steps.fast_trunc_int());
        Self(whole(u) & u32x4::splat(0xFFFF) | whole(v) << 16)
    }
}

/// Reads the nearest texels of a texture.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'a> {
    texels: &'a [u32],
    /// Its width and height, laid out as a place is.
    size: u16x8,
    /// How many texels on the next column is, and the next row.
    strides: i16x8,
}

impl<'a> Sampler<'a> {
    #[inline]
    pub fn new(texture: &'a Texture) -> Self {
        const { assert!(World::MAX_TEXTURE_SIDE <= i16::MAX as usize) };
        let [width, height] = texture.size().map(u32::from);
        let pairs = |lower: u32, upper: u32| u32x4::splat(lower | upper << 16);
        Self { texels: texture.texels(), size: cast(pairs(width, height)), strides: cast(pairs(1, width)) }
    }

    #[inline]
    pub fn at(&self, places: Places) -> u32x4 {
        u32x4::from_array(self.indices(places).to_array().map(|index| self.texel(index)))
    }

    /// Where the texels at four places are.
    #[inline]
    pub fn indices(&self, Places(steps): Places) -> u32x4 {
        let column_and_row: i16x8 = cast(cast::<_, u16x8>(steps).mul_keep_high(self.size));
        cast(column_and_row.dot(self.strides))
    }

    /// Replaces indices with their texels. For a whole run, that is quicker than reading four at a time.
    #[inline]
    pub fn look_up(&self, indices: &mut [u32x4]) {
        for four in bytemuck::cast_slice_mut::<_, [u32; 4]>(indices) {
            four.iter_mut().for_each(|index| *index = self.texel(*index));
        }
    }

    #[inline]
    fn texel(&self, index: u32) -> u32 {
        self.texels.get(index as usize).copied().unwrap_or(0)
    }
}
