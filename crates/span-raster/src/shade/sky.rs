//! The sky: a texture that goes once round the horizon, from straight up at its top to straight down at its bottom.

use core::f32::consts::{PI, TAU};

use span_world::Texture;
use wide::{f32x4, u32x4};

use super::lanes::{self, Places, Sampler, Vec3x4};
use crate::Lens;

pub(super) fn paint(lens: &Lens, texture: &Texture, row: i32, first: i32, colors: &mut [u32x4]) {
    let (sampler, across) = (Sampler::new(texture), Vec3x4::splat(lens.rays.x_axis.as_vec3()));
    let ray = Vec3x4::splat(lens.ray(0, row).as_vec3());
    for (column, color) in (first..).step_by(4).zip(colors) {
        // All of an orthographic camera's rays point the same way.
        let Vec3x4([x, y, z]) = if lens.perspective {
            ray + across * lanes::columns(column)
        } else {
            Vec3x4::splat(lens.forward.as_vec3())
        };
        let down = 0.5 - z.atan2((x * x + y * y).sqrt()) / PI;
        *color = sampler.at(Places::new(y.atan2(x) / TAU + 1.0, down.fast_min(f32x4::splat(0.9999))));
    }
}
