//! The colour of a run of pixels on one face, four at a time.
//!
//! The order is albedo with its decals, the span's light, lamps with normals and shadows, emissive, and fog.

mod decals;
pub(crate) mod explain;
mod lamps;
mod lanes;
mod setup;
mod sky;
mod track;

use alloc::{vec, vec::Vec};
use core::ops::Range;

use span_world::{Blend, Material, World};
use wide::{f32x4, u32x4};

use self::{
    lanes::{Places, Sampler, Vec3x4},
    setup::{Setup, Setups},
    track::Track,
};
use crate::{Lens, View, budget::Budget, face::Face};

/// What is the same for a whole frame.
pub(crate) struct Stage<'a> {
    pub world: &'a World,
    pub lens: &'a Lens,
    pub view: View,
    pub budget: &'a Budget,
}

/// Four pixels on their way to having a colour.
#[derive(Clone, Copy, Debug, Default)]
struct Quad {
    /// How far along the run's track they are.
    along: f32x4,
    depth: f32x4,
    places: Places,
    light: Vec3x4,
}

/// Extra data for four pixels, which only normal maps and debug views need.
#[derive(Clone, Copy, Debug, Default)]
struct Detail {
    normal: Vec3x4,
    /// How many lamps are in range and face them, and how many of those reach them.
    facing: f32x4,
    lit_by: f32x4,
}

/// A run that is being shaded.
struct Run<'a> {
    row: i32,
    columns: Range<i32>,
    track: Track,
    quads: &'a mut [Quad],
    /// The albedo of each quad, until it is replaced by the finished colour.
    colors: &'a mut [u32x4],
    details: &'a mut [Detail],
}

impl Run<'_> {
    /// The quads that hold any of some of its columns.
    #[inline]
    fn holding(&self, columns: &Range<i32>) -> Range<usize> {
        let [start, end] = [columns.start, columns.end].map(|column| (column - self.columns.start) as usize);
        start / 4..end.div_ceil(4)
    }

    /// The quads that hold none of its other columns.
    #[inline]
    fn within(&self, columns: &Range<i32>) -> Range<usize> {
        let [start, end] = [columns.start, columns.end].map(|column| (column - self.columns.start) as usize);
        let last = if columns.end == self.columns.end { self.quads.len() } else { end / 4 };
        start.div_ceil(4).min(last)..last
    }

    #[inline]
    fn first_column(&self, quad: usize) -> i32 {
        self.columns.start + 4 * quad as i32
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Shader {
    setups: Setups,
    quads: Vec<Quad>,
    details: Vec<Detail>,
    colors: Vec<u32x4>,
    /// The columns of a run that walls hide from one lamp.
    hidden: Vec<Range<i32>>,
}

impl Shader {
    pub fn new(width: u16) -> Self {
        let quads = usize::from(width).div_ceil(4);
        Self {
            setups: Setups::default(),
            quads: vec![Quad::default(); quads],
            details: vec![Detail::default(); quads],
            colors: vec![u32x4::ZERO; quads],
            hidden: Vec::new(),
        }
    }

    pub fn begin(&mut self, faces: usize) {
        self.setups.begin(faces);
    }

    /// The colours where nothing is drawn.
    pub fn background(&mut self, stage: &Stage<'_>, row: i32, columns: Range<i32>) -> &[u32] {
        let colors = &mut self.colors[..columns.len().div_ceil(4)];
        match stage.world.sky().and_then(|sky| stage.world.material(sky)).filter(|_| shows_sky(stage.view)) {
            Some(sky) => sky::paint(stage.lens, &sky.albedo, row, columns.start, colors),
            None => colors.fill(u32x4::ZERO),
        }
        bytemuck::cast_slice(colors)
    }

    /// The colours of a run as `0xAARRGGBB`, and perhaps of a few pixels beyond it.
    pub fn shade(
        &mut self,
        stage: &Stage<'_>,
        id: usize,
        face: &Face,
        row: i32,
        columns: Range<i32>,
    ) -> &[u32] {
        let count = columns.len().div_ceil(4);
        let colors = &mut self.colors[..count];
        let Some(material) = stage.world.material(face.material) else { return &[] };
        if face.blend == Blend::Sky && shows_sky(stage.view) {
            sky::paint(stage.lens, &material.albedo, row, columns.start, colors);
            return bytemuck::cast_slice(colors);
        }
        self.setups.prepare(stage, id, face);
        let (setups, setup) = (&self.setups, self.setups.of(id));
        let (quads, details) = (&mut self.quads[..count], &mut self.details[..count]);
        let mut run =
            Run { row, track: Track::new(stage.lens, face, row, &columns), columns, quads, colors, details };

        run.locate(setup, material);
        run.blend_decals(stage.world, setups.decals(setup), &setups.bounds);
        let explains = !matches!(stage.view, View::Final | View::Portals | View::Overdraw);
        if explains || material.normal.is_some() {
            run.turn(setup, material);
            setups.lamps(setup).iter().for_each(|lamp| run.shine::<true>(lamp, setups, &mut self.hidden));
        } else {
            setups.lamps(setup).iter().for_each(|lamp| run.shine::<false>(lamp, setups, &mut self.hidden));
        }
        if explains {
            explain::paint(stage, face, setup, material, &mut run);
        } else {
            run.finish(face, setup, material);
        }
        bytemuck::cast_slice(run.colors)
    }
}

fn shows_sky(view: View) -> bool {
    matches!(view, View::Final | View::Portals)
}

impl Run<'_> {
    /// Finds each pixel's place, its texel and the span's own light on it.
    #[inline]
    fn locate(&mut self, setup: &Setup, material: &Material) {
        let (albedo, mapping) = (Sampler::new(&material.albedo), self.track.mapping(setup.uv));
        let (ambient, lamps) = (Vec3x4::splat(setup.ambient), Vec3x4::splat(setup.flat_light));
        let (distance_scale, located) =
            (f32x4::splat(setup.distance_scale), self.track.quads_from(self.columns.start));
        for ((quad, texels), (depth, along)) in self.quads.iter_mut().zip(&mut *self.colors).zip(located) {
            let light = ambient * (1.0 / (depth * distance_scale + 1.0)) + lamps;
            *quad = Quad { along, depth, places: mapping.at(along), light };
            *texels = albedo.indices(quad.places);
        }
        albedo.look_up(self.colors);
    }

    /// Finds each pixel's normal.
    fn turn(&mut self, setup: &Setup, material: &Material) {
        let [right, up, out] = setup.basis.map(Vec3x4::splat);
        let map = material.normal.as_deref().map(Sampler::new);
        for (quad, detail) in self.quads.iter().zip(&mut *self.details) {
            let normal = map.map_or(out, |map| {
                let Vec3x4([x, y, z]) = Vec3x4::unpack(map.at(quad.places));
                let normal = right * (x - 128.0) + up * (y - 128.0) + out * (z - 128.0);
                normal * (1.0 / (normal.dot(normal) + 1e-6).sqrt())
            });
            *detail = Detail { normal, ..Detail::default() };
        }
    }

    #[inline]
    fn finish(&mut self, face: &Face, setup: &Setup, material: &Material) {
        let emissive = material.emissive.as_deref().map(Sampler::new);
        let tint = setup.tint.map(|(color, opacity)| (Vec3x4::splat(color), u32x4::splat(opacity)));
        // Fog only dims an additive face, since the pixel behind it already has the fog's colour.
        let haze = |color: span_world::Color| {
            if face.blend == Blend::Additive {
                Vec3x4::default()
            } else {
                Vec3x4::splat(color.to_vec3() * 255.0)
            }
        };
        let fog = setup.fog.map(|fog| (haze(fog.color), f32x4::splat(-fog.density), f32x4::splat(fog.start)));
        let (mut depth, mut clarity) = (f32x4::splat(f32::NAN), f32x4::ONE);
        for (quad, packed) in self.quads.iter().zip(&mut *self.colors) {
            let (mut color, mut opacity) = (Vec3x4::unpack(*packed) * quad.light, *packed >> 24);
            if let Some(emissive) = emissive {
                color = color + Vec3x4::unpack(emissive.at(quad.places));
            }
            if let Some((tint, share)) = tint {
                (color, opacity) = (color * tint, (opacity * share) >> 8);
            }
            if let Some((haze, density, start)) = fog {
                // Along a row of a floor or a ceiling, the depth seldom changes.
                if !quad.depth.simd_eq(depth).all() {
                    depth = quad.depth;
                    let is_near = depth.simd_le(start).all();
                    clarity = if is_near {
                        f32x4::ONE
                    } else {
                        ((depth - start).fast_max(f32x4::ZERO) * density).exp()
                    };
                }
                color = haze + (color - haze) * clarity;
            }
            *packed = color.pack() | opacity << 24;
        }
    }
}
