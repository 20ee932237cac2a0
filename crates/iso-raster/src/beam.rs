//! One light's shape and shadows on the floor, as the brightness of texels.

use alloc::vec::Vec;

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u32x4};

use crate::{
    Light,
    light::{bearing, direction},
};

/// One texel across the screen or down it is this far along both of the world's axes.
pub(crate) const STEP: f32 = 1.0 / 8.0;
/// A light casts this many rays all round for each tile of its radius, so they end about two texels apart,
/// where it has faded to nothing.
const RAYS: f32 = 16.0;
const MAX_RADIUS: f32 = 64.0;

/// How many texels a light reaches to the left and up, and to the right and down.
pub(crate) fn extent(light: &Light) -> [Vec2; 2] {
    let edge = light.cone.map(|(axis, half)| (axis, Vec2::from_angle(half)));
    let furthest = |towards: Vec2| {
        let share = edge.map_or(1.0, |(axis, edge)| {
            let (along, across) = (axis.dot(towards), axis.perp_dot(towards).abs());
            if along >= edge.x { 1.0 } else { edge.dot(Vec2::new(along, across)).max(0.0) }
        });
        share * light.radius.min(MAX_RADIUS) / (STEP * core::f32::consts::SQRT_2)
    };
    let (right, down) = (Vec2::new(1.0, -1.0).normalize(), Vec2::ONE.normalize());
    [Vec2::new(furthest(-right), furthest(-down)), Vec2::new(furthest(right), furthest(down))]
}

pub(crate) struct Beam<'a> {
    axis: Vec2,
    /// The cosine of half the cone.
    edge: f32,
    softness: f32,
    per_radius: f32,
    /// How far the light gets between each two of its rays.
    reach: &'a [f32],
    /// Nothing nearer than this is in shadow.
    least_reach: f32,
}

impl<'a> Beam<'a> {
    /// Casts a light's rays. Between two of them it gets as far as the lesser, so that it never leaks.
    pub fn cast(light: &Light, wall: impl Fn(Vec2, Vec2) -> Option<f32>, reach: &'a mut Vec<f32>) -> Self {
        let radius = light.radius.min(MAX_RADIUS);
        let rays = (radius * RAYS) as usize + 16;
        let sector = |offset: Vec2| (bearing(offset) * rays as f32 / 4.0) as usize;
        let (first, count) = light.cone.map_or((0, rays), |(axis, half)| {
            let [from, to] = [-half, half].map(|angle| sector(Vec2::from_angle(angle).rotate(axis)));
            (from % rays, (to + rays - from) % rays + 1)
        });
        let wrapped = |ray: usize| if ray < rays { ray } else { ray - rays };
        let length = |ray: usize| {
            let end = light.pos + direction(4.0 * wrapped(ray) as f32 / rays as f32) * radius;
            wall(light.pos, end).unwrap_or(radius)
        };
        reach.clear();
        reach.resize(rays + 1, 0.0);
        let mut before = length(first);
        let mut least_reach = before;
        for ray in first..first + count {
            let after = length(ray + 1);
            least_reach = least_reach.min(after);
            reach[wrapped(ray)] = core::mem::replace(&mut before, after).min(after);
        }
        reach[rays] = reach[rays - 1];

        // With no cone, every offset is along the axis by more than -2.
        let (axis, edge) =
            light.cone.map_or((Vec2::ZERO, -2.0), |(axis, half)| (axis, Vec2::from_angle(half).x));
        Self { axis, edge, softness: 2.5 / (1.0 - edge), per_radius: 1.0 / radius, reach, least_reach }
    }

    /// The brightness of four texels in a row from `offset`, out of 128. `None` if none is in the beam.
    #[inline]
    pub fn levels(&self, offset: Vec2) -> Option<u32x4> {
        let steps = f32x4::from_array([0.0, STEP, 2.0 * STEP, 3.0 * STEP]);
        let (x, y) = (offset.x + steps, offset.y - steps);
        let distance = (x * x + y * y).sqrt() + 1e-6;
        let (along, fade) = (x * self.axis.x + y * self.axis.y, 1.0 - distance * self.per_radius);
        if (fade.simd_gt(f32x4::ZERO) & along.simd_gt(distance * (self.edge - 0.001))).none() {
            return None;
        }
        let mut level = fade.fast_max(f32x4::ZERO);
        if self.edge > -1.0 {
            level *=
                ((along / distance - self.edge) * self.softness).fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        }
        let level = level * (level * 70.0 + 58.0);
        if (distance.simd_lt(f32x4::splat(self.least_reach)) | fade.simd_le(f32x4::ZERO)).all() {
            return Some(cast(level.fast_trunc_int()));
        }
        // This is `bearing`, four at a time.
        let share = x / (x.abs() + y.abs() + 1e-9);
        let bearing = y.simd_lt(f32x4::ZERO).select(3.0 + share, 1.0 - share);
        let sectors = (bearing * ((self.reach.len() as i32 - 1) as f32 / 4.0)).fast_trunc_int().to_array();
        let reach =
            f32x4::from_array(sectors.map(|sector| self.reach.get(sector as usize).copied().unwrap_or(0.0)));
        Some(cast((level & distance.simd_lt(reach)).fast_trunc_int()))
    }
}
