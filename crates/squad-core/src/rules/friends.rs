//! Friendly bodies, packed four to a vector.
//!
//! A vector test only picks the bodies that may matter, with room for rounding, and the plain rules then judge those.
//! So the results are the same bits with vectors and without.

use alloc::vec::Vec;

use glam::{BVec4A, Vec2, Vec4};

use super::{
    guard::ROUNDING,
    lane::{Body, Lane},
};

/// This is off every map, by more than any range.
/// Fixed, since it is a mark and no measure.
const FAR: f32 = -1e5;

/// Bodies are tested this many at a time.
/// Fixed, since it is the width of the word that holds the results.
const BITS: usize = u32::BITS as usize;

/// Four bodies.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quad {
    x: Vec4,
    y: Vec4,
    top_speed: Vec4,
    pub room: Vec4,
}

impl Quad {
    /// Packs bodies that have radii of their own. The last quad is filled up with bodies that are far off.
    #[inline]
    pub fn pack(bodies: &[Body], quads: &mut Vec<Self>) {
        quads.clear();
        let of = |[a, b, c, d]: [&Body; 4]| Self {
            x: Vec4::new(a.pos.x, b.pos.x, c.pos.x, d.pos.x),
            y: Vec4::new(a.pos.y, b.pos.y, c.pos.y, d.pos.y),
            top_speed: Vec4::new(a.top_speed, b.top_speed, c.top_speed, d.top_speed),
            room: Vec4::new(a.room, b.room, c.room, d.room),
        };
        let (fours, rest) = bodies.as_chunks();
        for [a, b, c, d] in fours {
            quads.push(of([a, b, c, d]));
        }
        match rest {
            [] => {}
            [a] => quads.push(Self { x: Vec4::new(a.pos.x, FAR, FAR, FAR), ..of([a; 4]) }),
            [a, b] => quads.push(Self { x: Vec4::new(a.pos.x, b.pos.x, FAR, FAR), ..of([a, b, b, b]) }),
            [a, b, c, ..] => {
                quads.push(Self { x: Vec4::new(a.pos.x, b.pos.x, c.pos.x, FAR), ..of([a, b, c, c]) })
            }
        }
    }

    /// Those whose centres may be within a distance of a point.
    #[inline]
    pub fn near(&self, point: Vec2, distance: Vec4) -> BVec4A {
        let (x, y, distance) = (self.x - point.x, self.y - point.y, distance + ROUNDING);
        (x * x + y * y).cmple(distance * distance)
    }

    /// Those whose centres may come within a distance of a lane's bullets or its blast. It is the bound of
    /// [`guard::approach_at_least`](super::guard::approach_at_least), for a bullet that allies have no head start on.
    #[inline(always)]
    pub fn near_lane<Id>(&self, Lane { path, shot, .. }: &Lane<Id>, distance: Vec4) -> BVec4A {
        let (x, y, direction) = (self.x - path.start().x, self.y - path.start().y, path.direction());
        let (mut along, mut across) =
            (x * direction.x + y * direction.y, (y * direction.x - x * direction.y).abs());
        if shot.fan.y != 0.0 {
            // Inside the fan, a body is at least as far along its own pellet as it is along either axis.
            let outside = across * shot.fan.x - along * shot.fan.y;
            along = Vec4::select(
                outside.cmpgt(Vec4::ZERO),
                along * shot.fan.x + across * shot.fan.y,
                along.max(across),
            );
            across = outside.max(Vec4::ZERO);
        }
        let k = self.top_speed * shot.slowness;
        let least = (across * (1.0 - k * k) - k * along).max(-along).max(along - (1.0 + k) * path.length());
        least.cmple(distance + (shot.blast_radius + 2.0 * ROUNDING)) | k.cmpge(Vec4::ONE)
    }
}

/// The bodies that a rule has to mind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Friends<'a, Id = crate::AllyId> {
    pub bodies: &'a [Body<Id>],
    /// The same bodies, or nothing if they are not packed.
    pub quads: &'a [Quad],
}

impl<'a, Id> Friends<'a, Id> {
    pub const NONE: Self = Self { bodies: &[], quads: &[] };

    #[inline]
    pub fn unpacked(bodies: &'a [Body<Id>]) -> Self {
        Self { bodies, quads: &[] }
    }

    /// Shows `visit` the bodies that pass a test, in order, until it returns something. If they are not packed, all pass.
    #[inline(always)]
    pub fn find<T>(
        self,
        test: impl Fn(&Quad) -> BVec4A + Copy,
        mut visit: impl FnMut(&'a Body<Id>) -> Option<T>,
    ) -> Option<T> {
        if self.quads.is_empty() {
            return self.bodies.iter().find_map(visit);
        }
        for (quads, bodies) in self.quads.chunks(BITS / 4).zip(self.bodies.chunks(BITS)) {
            let mut passed = bits(quads, test);
            while let Some(body) = bodies.get(passed.trailing_zeros() as usize) {
                if let Some(found) = visit(body) {
                    return Some(found);
                }
                passed &= passed - 1;
            }
        }
        None
    }

    /// As [`Friends::find`], for all that pass.
    #[inline(always)]
    pub fn for_each(self, test: impl Fn(&Quad) -> BVec4A + Copy, mut visit: impl FnMut(&'a Body<Id>)) {
        self.find::<()>(test, |body| {
            visit(body);
            None
        });
    }
}

/// A bit for each of the first 32 bodies that passes a test. With no quads, every bit is set.
#[inline(always)]
pub(crate) fn bits(quads: &[Quad], test: impl Fn(&Quad) -> BVec4A) -> u32 {
    let mut bits = if quads.is_empty() { u32::MAX } else { 0 };
    for quad in quads[..quads.len().min(BITS / 4)].iter().rev() {
        bits = bits << 4 | test(quad).bitmask();
    }
    bits
}
