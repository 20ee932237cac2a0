//! One light's shape and shadows on the floor, as the brightness of texels.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u32x4};

use crate::{
    Light, Pixel,
    light::{bearing, direction},
};

/// One texel across the screen or down it is this far along both of the world's axes.
const STEP: f32 = 1.0 / 8.0;
/// From one texel to the next across the screen, and down it.
pub(crate) const ACROSS: Vec2 = Vec2::new(STEP, -STEP);
pub(crate) const DOWN: Vec2 = Vec2::splat(STEP);
/// The square of the number of texels in a tile's length.
const PER_TILE_SQUARED: f32 = 0.5 / (STEP * STEP);
/// A side of a cone that slopes less than this runs along a row, and bounds none of it.
const LEVEL: f32 = 1e-6;
/// Rays that a light casts for each tile of its radius, so they end about two texels apart,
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

/// The shape of a torch's light.
#[derive(Clone, Copy)]
struct Cone {
    axis: Vec2,
    /// The cosine of half its angle.
    edge: f32,
    softness: f32,
    /// The normals of its two sides, pointing inwards.
    sides: [Vec2; 2],
}

impl Cone {
    fn new((axis, half): (Vec2, f32)) -> Self {
        let turn = Vec2::from_angle(half);
        let sides = [-1.0, 1.0].map(|side| axis * turn.y + axis.perp() * (side * turn.x));
        Self { axis, edge: turn.x, softness: 2.5 / (1.0 - turn.x), sides }
    }
}

pub(crate) struct Beam<'a> {
    cone: Option<Cone>,
    radius: f32,
    /// How far the light gets between each two of its rays.
    reach: &'a [f32],
    /// Nothing nearer than this is in shadow.
    least_reach: f32,
}

impl<'a> Beam<'a> {
    /// Casts a light's rays. Between two rays the light reaches only as far as the shorter, so it never leaks through a wall.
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

        Self { cone: light.cone.map(Cone::new), radius, reach, least_reach }
    }

    /// Narrows a row's range of texels to those that the light may reach. `offset` is from the light to the row's texel 0.
    #[inline(always)]
    pub fn span(&self, offset: Vec2, within: Range<i32>) -> Range<i32> {
        // Distances here are in texels.
        let (middle, aside) =
            (-offset.dot(ACROSS) * PER_TILE_SQUARED, offset.perp_dot(ACROSS) * PER_TILE_SQUARED);
        let half_chord = (self.radius * self.radius * PER_TILE_SQUARED - aside * aside).max(0.0);
        let half_chord = f32x4::splat(half_chord).sqrt().to_array()[0];
        let (mut left, mut right) = (middle - half_chord, middle + half_chord);
        if let Some(cone) = self.cone.as_ref().filter(|cone| cone.edge > 0.0) {
            for side in cone.sides {
                let (inside, gain) = (side.dot(offset), side.dot(ACROSS));
                if gain > LEVEL {
                    left = left.max(-inside / gain);
                } else if gain < -LEVEL {
                    right = right.min(-inside / gain);
                }
            }
        }
        let Pixel { x: first, y: last } = Pixel::nearest(Vec2::new(left, right));
        first.max(within.start)..(last + 1).min(within.end)
    }

    /// Calls `visit` for each group of four texels in a row, with their brightness out of 128. `offset` is from the light
    /// to the first texel.
    #[inline]
    pub fn shine<T>(&self, offset: Vec2, fours: &mut [T], visit: impl Fn(&mut T, u32x4)) {
        let mut steps = f32x4::from_array([0.0, STEP, 2.0 * STEP, 3.0 * STEP]);
        for four in fours {
            visit(four, self.levels(offset.x + steps, offset.y - steps));
            steps += 4.0 * STEP;
        }
    }

    #[inline(always)]
    fn levels(&self, x: f32x4, y: f32x4) -> u32x4 {
        let distance = (x * x + y * y).sqrt() + 1e-6;
        let mut level = (1.0 - distance * self.radius.recip()).fast_max(f32x4::ZERO);
        if let Some(Cone { axis, edge, softness, .. }) = self.cone {
            let along = x * axis.x + y * axis.y;
            level *= ((along / distance - edge) * softness).fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        }
        let level = level * (level * 70.0 + 58.0);
        if self.least_reach >= self.radius || distance.simd_lt(f32x4::splat(self.least_reach)).all() {
            return cast(level.fast_trunc_int());
        }
        // This is `bearing`, four at a time.
        let share = x / (x.abs() + y.abs() + 1e-9);
        let bearing = y.simd_lt(f32x4::ZERO).select(3.0 + share, 1.0 - share);
        let sectors = (bearing * ((self.reach.len() as i32 - 1) as f32 / 4.0)).fast_trunc_int().to_array();
        let reach =
            f32x4::from_array(sectors.map(|sector| self.reach.get(sector as usize).copied().unwrap_or(0.0)));
        cast((level & distance.simd_lt(reach)).fast_trunc_int())
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::Color;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_span_holds_every_lit_texel_of_its_row(
            radius in 0.1_f32..12.0, first in [-1.0_f32..1.0, -1.0_f32..1.0],
            // In eighths of a half turn, a side often runs along a row.
            cone in prop::option::of(prop_oneof![[0.0_f32..16.0, 0.1_f32..7.0], [0_u8..16, 1..4].prop_map(|it| it.map(f32::from))]),
        ) {
            let cone = cone.map(|eighths| eighths.map(|it| it * core::f32::consts::FRAC_PI_8));
            let cone = cone.map(|[turn, half]| (Vec2::from_angle(turn), half));
            let (light, mut reach) = (Light { cone, ..Light::new(Vec2::ZERO, radius, Color::WHITE) }, Vec::new());
            let beam = Beam::cast(&light, |_, _| None, &mut reach);
            for offset in (-80..80).map(|row| Vec2::from(first) + DOWN * row as f32) {
                let (span, mut fours) = (beam.span(offset, -80..80), [u32x4::ZERO; 40]);
                beam.shine(offset - 80.0 * ACROSS, &mut fours, |four, levels| *four = levels);
                let mut levels = (-80..).zip(fours.into_iter().flat_map(u32x4::to_array));
                prop_assert_eq!(levels.find(|(column, level)| *level > 0 && !span.contains(column)), None);
            }
        }
    }
}
