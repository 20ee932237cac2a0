//! What is worked out once for each face that shows: its lamps, their shadows on the screen, and its decals.

use alloc::vec::Vec;
use core::ops::Range;

use glam::Vec3;
use span_world::{
    Color, Fog, Lighting, SpanId,
    geometry::{Plane, Surface},
};

use super::{
    Stage,
    decals::ScreenDecal,
    lamps::{self, Lamp},
};
use crate::{
    face::{Face, Source},
    region::Bound,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Setup {
    /// The gradient of each texture coordinate, and its value at the eye less any whole repeats.
    pub uv: [(Vec3, f32); 2],
    /// Rightwards on the texture, upwards on it, and outwards.
    pub basis: [Vec3; 3],
    pub ambient: Vec3,
    pub distance_scale: f32,
    /// The lamps' light on a sprite with no normal map, which is the same all over it.
    pub flat_light: Vec3,
    pub flat_lighting: Lighting,
    /// A colour, and an opacity out of 256.
    pub tint: Option<(Vec3, u32)>,
    pub span: Option<SpanId>,
    pub fog: Option<Fog>,
    lamps: Range<usize>,
    decals: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Setups {
    /// For each face, its place in `setups` once it has one.
    places: Vec<Option<u32>>,
    setups: Vec<Setup>,
    lamps: Vec<Lamp>,
    decals: Vec<ScreenDecal>,
    /// Convex parts of the screen, each by its bounds.
    pub regions: Vec<Range<usize>>,
    pub bounds: Vec<Bound>,
}

impl Setups {
    pub fn begin(&mut self, faces: usize) {
        self.places.clear();
        self.places.resize(faces, None);
        self.setups.clear();
        self.lamps.clear();
        self.decals.clear();
        self.regions.clear();
        self.bounds.clear();
    }

    #[inline]
    pub fn prepare(&mut self, stage: &Stage<'_>, id: usize, face: &Face) {
        if self.places[id].is_none() {
            self.places[id] = Some(self.setups.len() as u32);
            let setup = self.set_up(stage, face);
            self.setups.push(setup);
        }
    }

    /// Of a face that has been prepared.
    #[inline]
    pub fn of(&self, id: usize) -> &Setup {
        &self.setups[self.places[id].unwrap_or_default() as usize]
    }

    #[inline]
    pub fn lamps(&self, setup: &Setup) -> &[Lamp] {
        &self.lamps[setup.lamps.clone()]
    }

    #[inline]
    pub fn decals(&self, setup: &Setup) -> &[ScreenDecal] {
        &self.decals[setup.decals.clone()]
    }

    #[cold]
    fn set_up(&mut self, stage: &Stage<'_>, face: &Face) -> Setup {
        let (world, out) = (stage.world, face.patch.plane().normal);
        let id = match face.source {
            Source::Surface(span, _) => Some(span),
            Source::Sprite { middle, .. } => world.span_at(middle),
        };
        let span = id.and_then(|id| world.span(id));
        let in_plane = |axis: glam::DVec3| axis.reject_from_normalized(out).normalize_or_zero().as_vec3();
        let mut setup = Setup {
            uv: face.uv.map(|axis| (axis.normal.as_vec3(), libm::fmod(axis.at(stage.lens.eye), 1.0) as f32)),
            basis: [in_plane(face.uv[0].normal), -in_plane(face.uv[1].normal), out.as_vec3()],
            ambient: span.map_or(Vec3::ZERO, |span| span.ambient()),
            distance_scale: world.shading().distance_scale,
            span: id,
            fog: span.and_then(|span| span.fog()),
            ..Setup::default()
        };
        match face.source {
            Source::Surface(id, index) => {
                setup.ambient *=
                    1.0 + world.shading().orientation_strength * (out.x.abs() - out.y.abs()) as f32;
                setup.lamps = self.add_lamps(stage, face, id);
                setup.decals =
                    span.map_or(0..0, |span| self.add_marks(stage, face, id, &span.surfaces()[index]));
            }
            Source::Sprite { middle, tint, brightest, .. } => {
                setup.flat_lighting = world.light_at(middle);
                let share = (brightest / setup.flat_lighting.total().max_element().max(1e-6)).min(1.0);
                setup.ambient *= share;
                if world.material(face.material).is_some_and(|material| material.normal.is_some()) {
                    setup.lamps = self.add_sprite_lamps(stage, face, middle, share);
                    // Each pixel counts the lamps that it faces.
                    setup.flat_lighting.lit_by = 0;
                } else {
                    setup.flat_light = setup.flat_lighting.lamps * share;
                }
                setup.tint = (tint != Color::WHITE).then(|| (tint.to_vec3(), (tint.to_bits() >> 24) + 1));
            }
        }
        setup
    }

    fn add_lamps(&mut self, stage: &Stage<'_>, face: &Face, span: SpanId) -> Range<usize> {
        let first = self.lamps.len();
        for (id, light) in stage.budget.lights_in(stage.world, span) {
            let Some(mut lamp) = Lamp::on(face, light, stage.lens) else { continue };
            let Some(bounds) = self.add_bounds(stage, face, &lamps::limits(face, light)) else { continue };
            lamp.bounds = bounds;
            if stage.budget.casts(id) {
                lamp.shafts = self.add_regions(stage, face, stage.world.shafts(id, span));
                if !lamp.shafts.is_empty() {
                    lamp.shadows = self.add_regions(stage, face, stage.world.wall_shadows(id));
                }
            } else {
                lamp.shafts = self.add_whole_region();
            }
            self.lamps.push(lamp);
        }
        first..self.lamps.len()
    }

    /// A sprite is in or out of each shadow as a whole, by its middle.
    fn add_sprite_lamps(&mut self, stage: &Stage<'_>, face: &Face, middle: Vec3, share: f32) -> Range<usize> {
        let (first, whole) = (self.lamps.len(), self.add_whole_region());
        for (_, light) in stage.world.lights_on(middle) {
            let mut lamp = Lamp::new(face, light, stage.lens, share);
            lamp.shafts = whole.clone();
            self.lamps.push(lamp);
        }
        first..self.lamps.len()
    }

    fn add_whole_region(&mut self) -> Range<usize> {
        self.regions.push(0..0);
        self.regions.len() - 1..self.regions.len()
    }

    fn add_marks(&mut self, stage: &Stage<'_>, face: &Face, span: SpanId, surface: &Surface) -> Range<usize> {
        let first = self.decals.len();
        for decal in stage.world.decals().filter(|decal| decal.lies_on(span, surface)) {
            let (mut projected, edges) = ScreenDecal::on(surface, decal, stage.lens);
            if let Some(bounds) = self.add_bounds(stage, face, &edges) {
                projected.bounds = bounds;
                self.decals.push(projected);
            }
        }
        first..self.decals.len()
    }

    fn add_regions<'a>(
        &mut self,
        stage: &Stage<'_>,
        face: &Face,
        volumes: impl Iterator<Item = &'a [Plane]>,
    ) -> Range<usize> {
        let first = self.regions.len();
        for planes in volumes {
            let bounds = self.add_bounds(stage, face, planes);
            self.regions.extend(bounds);
        }
        first..self.regions.len()
    }

    /// Clips a face to the front of some planes. Returns `None` if nothing is left.
    fn add_bounds(&mut self, stage: &Stage<'_>, face: &Face, planes: &[Plane]) -> Option<Range<usize>> {
        let first = self.bounds.len();
        for plane in planes {
            match face.patch.corners().iter().filter(|&&corner| plane.at(corner) >= 0.0).count() {
                0 => {
                    self.bounds.truncate(first);
                    return None;
                }
                4 => {}
                _ => self.bounds.push(Bound::new(stage.lens.on(&face.sheet, plane), 0.0)),
            }
        }
        Some(first..self.bounds.len())
    }
}
