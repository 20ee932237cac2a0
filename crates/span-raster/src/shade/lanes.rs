//! Vectors and colours for four pixels at once.

use core::ops::{Add, Mul, Sub};

use bytemuck::cast;
use glam::Vec3;
use span_world::Texture;
use wide::{f32x4, i32x4, u32x4};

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

/// Places on a texture, each as a whole number of 65,536ths across it and down it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Places([f32x4; 2]);

impl Places {
    /// From numbers of repeats.
    #[inline]
    pub fn new(u: f32x4, v: f32x4) -> Self {
        let wrapped =
            |repeats: f32x4| f32x4::from_i32x4((repeats * 65536.0).fast_trunc_int() & i32x4::splat(0xFFFF));
        Self([wrapped(u), wrapped(v)])
    }
}

/// Reads the nearest texels of a texture.
#[derive(Clone, Copy)]
pub(super) struct Sampler<'a> {
    texels: &'a [u32],
    width: f32x4,
    scale: [f32x4; 2],
}

impl<'a> Sampler<'a> {
    #[inline]
    pub fn new(texture: &'a Texture) -> Self {
        let [width, height] = texture.size().map(|side| f32x4::splat(side.into()));
        Self { texels: texture.texels(), width, scale: [width / 65536.0, height / 65536.0] }
    }

    #[inline]
    pub fn at(&self, Places([u, v]): Places) -> u32x4 {
        let row = f32x4::from_i32x4((v * self.scale[1]).fast_trunc_int());
        let indices = ((row * self.width).fast_trunc_int() + (u * self.scale[0]).fast_trunc_int()).to_array();
        // Keeping an index in range is quicker than testing it.
        let Some(last) = self.texels.len().checked_sub(1) else { return u32x4::ZERO };
        u32x4::from_array(indices.map(|index| self.texels[last.min(index as u32 as usize)]))
    }
}
