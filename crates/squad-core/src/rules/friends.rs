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
use crate::ids::BodyId;

/// This is off every map, by more than any range.
const FAR: f32 = -1e5;

/// Bodies are tested this many at a time.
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
        Self::pack_as(bodies, quads, |body| (body.pos, body.top_speed, body.room));
    }

    /// The same for anything that has a centre, a speed and a radius.
    #[inline]
    pub fn pack_as<T>(bodies: &[T], quads: &mut Vec<Self>, parts: impl Fn(&T) -> (Vec2, f32, f32)) {
        quads.clear();
        let of = |[a, b, c, d]: [&T; 4]| {
            let [a, b, c, d] = [parts(a), parts(b), parts(c), parts(d)];
            Self {
                x: Vec4::new(a.0.x, b.0.x, c.0.x, d.0.x),
                y: Vec4::new(a.0.y, b.0.y, c.0.y, d.0.y),
                top_speed: Vec4::new(a.1, b.1, c.1, d.1),
                room: Vec4::new(a.2, b.2, c.2, d.2),
            }
        };
        let (fours, rest) = bodies.as_chunks();
        for [a, b, c, d] in fours {
            quads.push(of([a, b, c, d]));
        }
        let x = |body: &T| parts(body).0.x;
        match rest {
            [] => {}
            [a] => quads.push(Self { x: Vec4::new(x(a), FAR, FAR, FAR), ..of([a; 4]) }),
            [a, b] => quads.push(Self { x: Vec4::new(x(a), x(b), FAR, FAR), ..of([a, b, b, b]) }),
            [a, b, c, ..] => quads.push(Self { x: Vec4::new(x(a), x(b), x(c), FAR), ..of([a, b, c, c]) }),
        }
    }

    /// Those that a bullet may touch or meet within a distance of a point, if it takes `slowness` seconds over a tile.
    #[inline]
    pub fn in_reach(&self, point: Vec2, distance: f32, slowness: f32) -> BVec4A {
        self.near(point, (self.room + distance) * (self.top_speed * slowness + 1.01))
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
pub(crate) struct Friends<'a, Id = BodyId> {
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
        find(
            self.bodies,
            self.quads,
            test,
            #[inline(always)]
            |_, body| visit(body),
        )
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

/// Shows `visit` each item that passes a test, with its index, until it returns something. With no quads, all pass.
#[inline(always)]
pub(crate) fn find<'a, Item, T>(
    items: &'a [Item],
    quads: &[Quad],
    test: impl Fn(&Quad) -> BVec4A + Copy,
    mut visit: impl FnMut(usize, &'a Item) -> Option<T>,
) -> Option<T> {
    if quads.is_empty() {
        return items.iter().enumerate().find_map(|(index, item)| visit(index, item));
    }
    find_index(
        items.len(),
        quads,
        test,
        #[inline(always)]
        |index| visit(index, &items[index]),
    )
}

/// The same for the indices of some number of items.
#[inline(always)]
pub(crate) fn find_index<T>(
    count: usize,
    quads: &[Quad],
    test: impl Fn(&Quad) -> BVec4A + Copy,
    mut visit: impl FnMut(usize) -> Option<T>,
) -> Option<T> {
    let mut first = 0;
    while first < count {
        let mut passed = bits(quads.get(first / 4..).unwrap_or_default(), test);
        while passed != 0 {
            let index = Some(first + passed.trailing_zeros() as usize).filter(|&index| index < count)?;
            if let Some(found) = visit(index) {
                return Some(found);
            }
            passed &= passed - 1;
        }
        first += BITS;
    }
    None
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
