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
    Quad, Run,
    lanes::{self, Vec3x4},
    setup::Setups,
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
    /// The bounds of the part of the screen outside which it is too far off or its cone does not point.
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
        let columns = |regions: &Range<usize>| {
            let each = setups.regions[regions.clone()]
                .iter()
                .map(|bounds| region::columns(&setups.bounds[bounds.clone()], row, &whole));
            each.filter(|columns| !columns.is_empty())
        };
        hidden.clear();
        hidden.extend(columns(&lamp.shadows));
        let glow = Glow::of(lamp);
        let count = |strength: f32x4| strength.simd_gt(f32x4::ZERO) & f32x4::ONE;
        if DETAILED {
            for (quad, detail) in self.quads.iter().zip(&mut *self.details) {
                detail.facing += count(glow.at(quad.pos, Some(detail.normal)));
            }
        }
        for lit in columns(&lamp.shafts) {
            // Where nothing is hidden, only a quad at either end can be lit in part.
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
                let strength = glow.at(quad.pos, DETAILED.then(|| self.details[index].normal)) & reached;
                quad.light = quad.light + glow.color * strength;
                if DETAILED {
                    self.details[index].lit_by += count(strength);
                }
            }
        }
    }
}

/// A lamp, ready for four pixels at a time.
#[derive(Clone, Copy)]
struct Glow {
    pos: Vec3x4,
    color: Vec3x4,
    per_radius: f32x4,
    height: f32x4,
    cone: Option<(Vec3x4, f32x4)>,
}

impl Glow {
    #[inline]
    fn of(lamp: &Lamp) -> Self {
        Self {
            pos: Vec3x4::splat(lamp.pos),
            color: Vec3x4::splat(lamp.color),
            per_radius: f32x4::splat(lamp.radius.recip()),
            height: f32x4::splat(lamp.height),
            cone: lamp.cone.map(|(axis, edge)| (Vec3x4::splat(-axis), f32x4::splat(edge))),
        }
    }

    /// Its strength at four points. With no normals, they have the face's own.
    #[inline(always)]
    fn at(&self, pos: Vec3x4, normal: Option<Vec3x4>) -> f32x4 {
        let to_lamp = self.pos - pos;
        let distance = (to_lamp.dot(to_lamp) + 1e-9).sqrt();
        let (fade, per_distance) = ((1.0 - distance * self.per_radius).fast_max(f32x4::ZERO), 1.0 / distance);
        let facing = normal.map_or(self.height, |normal| normal.dot(to_lamp).fast_max(f32x4::ZERO));
        let strength = fade * fade * facing * per_distance;
        self.cone.map_or(strength, |(axis, edge)| {
            strength * (axis.dot(to_lamp) * per_distance - edge).fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
        })
    }

    #[inline]
    fn add_to(&self, quads: &mut [Quad]) {
        for quad in quads {
            quad.light = quad.light + self.color * self.at(quad.pos, None);
        }
    }
}
