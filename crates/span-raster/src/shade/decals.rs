//! Blending decals over the albedo of a run of pixels.

use core::ops::Range;

use glam::Vec3;
use span_world::{
    Decal, MaterialId, World,
    geometry::{Plane, Surface},
};
use wide::{f32x4, u32x4};

use super::{
    Run,
    lanes::{self, Sampler, Vec3x4},
};
use crate::{
    Lens,
    region::{self, Bound},
};

/// A decal as it lies on one face.
#[derive(Clone, Debug)]
pub(super) struct ScreenDecal {
    material: MaterialId,
    /// The gradient of each of its own texture coordinates, and its value at the eye.
    uv: [(Vec3, f32); 2],
    pub bounds: Range<usize>,
}

impl ScreenDecal {
    /// With its four edges.
    pub fn on(surface: &Surface, decal: &Decal, lens: &Lens) -> (Self, [Plane; 4]) {
        let size = f64::from(decal.size);
        let uv = [0, 1].map(|axis| {
            let Plane { normal, offset } = surface.uv[axis];
            Plane { normal: normal / size, offset: (offset - decal.centre[axis]) / size + 0.5 }
        });
        let [right, bottom] = uv.map(|axis| Plane { offset: axis.offset - 1.0, ..axis }.flipped());
        let from_eye = uv.map(|axis| (axis.normal.as_vec3(), axis.at(lens.eye) as f32));
        (Self { material: decal.material, uv: from_eye, bounds: 0..0 }, [uv[0], uv[1], right, bottom])
    }
}

impl Run<'_> {
    #[inline]
    pub(super) fn blend_decals(&mut self, world: &World, decals: &[ScreenDecal], bounds: &[Bound]) {
        for projected in decals {
            let columns = region::columns(&bounds[projected.bounds.clone()], self.row, &self.columns);
            let Some(material) = world.material(projected.material).filter(|_| !columns.is_empty()) else {
                continue;
            };
            let (sampler, mapping) = (Sampler::new(&material.albedo), self.track.mapping(projected.uv));
            for index in self.holding(&columns) {
                let (x, albedo) = (lanes::columns(self.first_column(index)), &mut self.colors[index]);
                let within = x.simd_ge(f32x4::splat(columns.start as f32))
                    & x.simd_lt(f32x4::splat(columns.end as f32));
                let texels = sampler.at(mapping.at(self.quads[index].along));
                let (under, opacity) = (Vec3x4::unpack(*albedo), Vec3x4::unpack(texels >> 24).0[2] / 255.0);
                let marked = under + (Vec3x4::unpack(texels) - under) * (opacity & within);
                *albedo = marked.pack() | *albedo & u32x4::splat(0xFF00_0000);
            }
        }
    }
}
