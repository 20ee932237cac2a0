//! Decals, such as bullet holes, on surfaces.

use alloc::collections::VecDeque;

use glam::DVec2;

use crate::{
    EditError, Hit, MaterialId, SpanId, World,
    error::{LENGTH, PLACE, within},
    geometry::{Part, Plane, Surface},
};

/// A square decal, fixed to a surface's texture. It spreads onto others in the same plane, and moves with a door or a lift.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decal {
    /// Its albedo is laid over the surface's, before light falls on either.
    pub material: MaterialId,
    /// Its middle, in terms of [`Surface::uv`].
    pub centre: DVec2,
    /// The length of its side.
    pub size: f32,
    /// The seconds that it has left.
    pub lifetime: f32,
    plane: Plane,
    part: Part,
    /// The span whose floor it is on, if that is a lift.
    lift: Option<SpanId>,
}

impl Decal {
    /// Whether a span's surface is in the plane that it was put on, with its texture laid out in the same way.
    #[inline]
    pub fn lies_on(&self, span: SpanId, surface: &Surface) -> bool {
        let plane = surface.patch.plane();
        let in_plane = self.plane.normal == plane.normal && (self.plane.offset - plane.offset).abs() < 1e-6;
        self.part == surface.part && self.lift.map_or(in_plane, |lift| lift == span)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Decals {
    /// Oldest first.
    pub list: VecDeque<Decal>,
    pub replaced: u64,
}

impl Decals {
    pub fn new() -> Self {
        Self { list: VecDeque::with_capacity(World::MAX_DECALS), replaced: 0 }
    }

    pub fn age(&mut self, seconds: f32) {
        self.list.retain_mut(|decal| {
            decal.lifetime -= seconds;
            decal.lifetime > 0.0
        });
    }
}

impl World {
    /// Puts a decal where a ray hit, for some seconds. When the pool is full, it replaces the oldest.
    pub fn add_decal(
        &mut self,
        hit: &Hit,
        material: MaterialId,
        size: f32,
        lifetime: f32,
    ) -> Result<(), EditError> {
        within("size", [size], LENGTH)?;
        within("lifetime", [lifetime], 0.0..=f32::INFINITY)?;
        within("point", hit.point.to_array(), PLACE)?;
        let ((span, surface), _) = hit.surface.zip(self.material(material)).ok_or(EditError::Gone)?;
        if self.decals.list.len() == Self::MAX_DECALS {
            self.decals.list.pop_front();
            self.decals.replaced += 1;
        }
        let centre = DVec2::from(surface.uv.map(|axis| axis.at(hit.point.as_dvec3())));
        let (plane, part) = (*surface.patch.plane(), surface.part);
        let lift = (part == Part::Floor && self.lifts.iter().any(|lift| lift.span == span)).then_some(span);
        self.decals.list.push_back(Decal { material, centre, size, lifetime, plane, part, lift });
        Ok(())
    }

    /// The decals, oldest first.
    pub fn decals(&self) -> impl Iterator<Item = &Decal> {
        self.decals.list.iter()
    }
}
