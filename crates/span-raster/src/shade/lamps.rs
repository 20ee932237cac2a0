//! The light of one lamp on a run: `colour · (1 - d/R)² · max(0, n·l)`, wherever a shaft reaches and no wall hides.

use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec3;
use span_world::{
    Light,
    geometry::{Plane, settled},
};
use wide::f32x4;

use super::{
    Detail, Quad, Run,
    lanes::{self, Vec3x4},
    setup::Setups,
    track::{Ramp, Track},
};
use crate::{Lens, face::Face, region};

/// A light's limits lie this far outside its reach, for rounding.
const SPARE: f64 = 0.1;

/// A light as it falls on one face.
#[derive(Clone, Debug)]
pub(super) struct Lamp {
    /// From the eye.
    pos: Vec3,
    color: Vec3,
    radius: f32,
    /// How far in front of the face it is.
    height: f32,
    cone: Option<(Vec3, f32)>,
    /// The screen region that the lamp can light, given its radius and its cone.
    pub bounds: Range<usize>,
    pub shafts: Range<usize>,
    pub shadows: Range<usize>,
}

impl Lamp {
    /// `None` if the light is behind the face or too far from it.
    pub fn on(face: &Face, light: &Light, lens: &Lens) -> Option<Self> {
        let lamp = Self::new(face, light, lens, 1.0);
        let is_near = face.patch.distance_at_least(settled(light.pos)) < light.radius.into();
        (lamp.height > 0.0 && is_near && lamp.color != Vec3::ZERO).then_some(lamp)
    }

    /// With a share of its strength, from either side of the face.
    pub fn new(face: &Face, light: &Light, lens: &Lens, share: f32) -> Self {
        let pos = settled(light.pos);
        Self {
            pos: (pos - lens.eye).as_vec3(),
            color: light.color.to_vec3() * light.intensity * share,
            radius: light.radius,
            height: face.patch.plane().at(pos) as f32,
            cone: light.cone.map(|cone| cone.falloff()),
            bounds: 0..0,
            shafts: 0..0,
            shadows: 0..0,
        }
    }
}

/// Planes that face inwards round all of a face that a light can brighten: a square round what is within its radius,
/// and a pyramid round its cone.
pub(super) fn limits(face: &Face, light: &Light) -> ArrayVec<Plane, 8> {
    let (pos, surface, mut planes) = (settled(light.pos), face.patch.plane(), ArrayVec::new());
    let (radius, height) = (f64::from(light.radius), surface.at(pos));
    let reach = libm::sqrt((radius * radius - height * height).max(0.0)) + SPARE;
    let (across, up) = surface.normal.any_orthonormal_pair();
    planes.extend([across, -across, up, -up].map(|normal| Plane { normal, offset: reach - normal.dot(pos) }));
    planes.extend(light.cone.and_then(|cone| cone.pyramid(light.pos)).into_iter().flatten());
    planes
}

impl Run<'_> {
    /// With `DETAILED`, each pixel has its own normal, and the lamps on it are counted.
    #[inline]
    pub(super) fn shine<const DETAILED: bool>(
        &mut self,
        lamp: &Lamp,
        setups: &Setups,
        hidden: &mut Vec<Range<i32>>,
    ) {
        let (row, whole) =
            (self.row, region::columns(&setups.bounds[lamp.bounds.clone()], self.row, &self.columns));
        if whole.is_empty() {
            return;
        }
        let (track, glow) = (self.track, Glow::of(lamp, &self.track));
        if glow.aside_squared.simd_ge(f32x4::splat(lamp.radius * lamp.radius)).all() {
            return;
        }
        let columns = |regions: &Range<usize>| {
            let each = setups.regions[regions.clone()]
                .iter()
                .map(|bounds| region::columns(&setups.bounds[bounds.clone()], row, &whole));
            each.filter(|columns| !columns.is_empty())
        };
        hidden.clear();
        hidden.extend(columns(&lamp.shadows));
        let facing = |quad: &Quad, detail: &Detail| {
            detail.normal.dot(Vec3x4::splat(lamp.pos) - track.points(quad.along)).fast_max(f32x4::ZERO)
        };
        let count = |strength: f32x4| strength.simd_gt(f32x4::ZERO) & f32x4::ONE;
        if DETAILED {
            for (quad, detail) in self.quads.iter().zip(&mut *self.details) {
                detail.facing += count(glow.at(quad.along, facing(quad, detail)));
            }
        }
        for lit in columns(&lamp.shafts) {
            // With no shadow on the run, only the first and last quad need a mask.
            let inner = if DETAILED || !hidden.is_empty() { 0..0 } else { self.within(&lit) };
            glow.add_to(&mut self.quads[inner.clone()]);
            let all = self.holding(&lit);
            let rest =
                if inner.is_empty() { [all, 0..0] } else { [all.start..inner.start, inner.end..all.end] };
            for index in rest.into_iter().flatten() {
                let (x, quad) = (lanes::columns(self.first_column(index)), &mut self.quads[index]);
                let within = |columns: &Range<i32>| {
                    x.simd_ge(f32x4::splat(columns.start as f32))
                        & x.simd_lt(f32x4::splat(columns.end as f32))
                };
                let reached = hidden.iter().fold(within(&lit), |reached, hidden| reached & !within(hidden));
                let height = if DETAILED { facing(quad, &self.details[index]) } else { glow.height };
                let strength = glow.at(quad.along, height) & reached;
                quad.light = quad.light + glow.color * strength;
                if DETAILED {
                    self.details[index].lit_by += count(strength);
                }
            }
        }
    }
}

/// A lamp, ready for four pixels of one track at a time.
#[derive(Clone, Copy)]
struct Glow {
    /// How far along the track its nearest point to the lamp is, and the square of the distance between those two.
    abreast: f32x4,
    aside_squared: f32x4,
    color: Vec3x4,
    per_radius: f32x4,
    height: f32x4,
    /// How far along the cone's axis a point is, and what share of its distance that has to be. Both are scaled so
    /// that the cone's edge fades over a difference of 1.
    cone: Option<(Ramp, f32x4)>,
}

impl Glow {
    #[inline]
    fn of(lamp: &Lamp, Track { origin, direction, .. }: &Track) -> Self {
        let to_lamp = lamp.pos - origin;
        let abreast = to_lamp.dot(*direction);
        let cone = |(axis, edge): (Vec3, f32)| {
            (Ramp::new(-axis.dot(to_lamp), axis.dot(*direction)), f32x4::splat(edge))
        };
        Self {
            abreast: f32x4::splat(abreast),
            aside_squared: f32x4::splat(to_lamp.distance_squared(direction * abreast) + 1e-9),
            color: Vec3x4::splat(lamp.color),
            per_radius: f32x4::splat(lamp.radius.recip()),
            height: f32x4::splat(lamp.height),
            cone: lamp.cone.map(cone),
        }
    }

    /// The lamp's strength at four points of the track. `height` is the lamp's distance from each along its normal.
    #[inline(always)]
    fn at(&self, along: f32x4, height: f32x4) -> f32x4 {
        let past = along - self.abreast;
        let distance = (past * past + self.aside_squared).sqrt();
        let (fade, per_distance) = ((1.0 - distance * self.per_radius).fast_max(f32x4::ZERO), 1.0 / distance);
        let strength = fade * fade * height * per_distance;
        self.cone.map_or(strength, |(axis, edge)| {
            strength * (axis.at(along) * per_distance - edge).fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
        })
    }

    #[inline]
    fn add_to(&self, quads: &mut [Quad]) {
        for quad in quads {
            quad.light = quad.light + self.color * self.at(quad.along, self.height);
        }
    }
}
