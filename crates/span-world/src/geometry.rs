//! The shapes that a world is compiled into, for a renderer to read. A game does not need them.
//!
//! They are in `f64`, in which surfaces that share an edge agree on it to far less than a pixel.

pub use glam::DVec3;
use glam::{DVec2, Vec3};

use crate::{DoorId, MaterialId, SpanId};

/// The one boundary rule: every query moves its point by this much, so that a point on a boundary belongs to what
/// lies east, south and above. The amounts are unlike, so that nothing ever passes exactly through a corner.
const NUDGE: DVec3 = DVec3::new(0.731e-7, 0.419e-7, 4e-6);

/// Nudges a point off any boundary, as every query does, so that it is in at most one cell and span.
#[inline]
pub fn settled(point: Vec3) -> DVec3 {
    point.as_dvec3() + NUDGE
}

/// A function of position, `normal · p + offset`. As a plane, its front is where that is above 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    /// Its gradient, which is a unit vector only for a [`Patch::plane`].
    pub normal: DVec3,
    /// Its value at the origin.
    pub offset: f64,
}

impl Plane {
    /// The one that is 0 at a point.
    #[inline]
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, offset: -normal.dot(point) }
    }

    /// Its value at a point.
    #[inline]
    pub fn at(&self, point: DVec3) -> f64 {
        self.normal.dot(point) + self.offset
    }

    /// The same plane, facing the other way.
    #[inline]
    #[must_use]
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// As a floor or a ceiling, its height above a point.
    #[inline]
    pub(crate) fn height(&self, at: DVec2) -> f64 {
        -self.at(at.extend(0.0)) / self.normal.z
    }
}

/// A flat convex shape with four corners, two of which may be the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    plane: Plane,
    corners: [DVec3; 4],
}

impl Patch {
    /// From corners in order round it, either way, and the unit vector that it faces along.
    pub fn new(mut corners: [DVec3; 4], normal: DVec3) -> Self {
        if (corners[2] - corners[0]).cross(corners[3] - corners[1]).dot(normal) < 0.0 {
            corners.reverse();
        }
        Self { plane: Plane::through(corners[0], normal), corners }
    }

    /// Its plane.
    #[inline]
    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    /// Its corners.
    #[inline]
    pub fn corners(&self) -> &[DVec3; 4] {
        &self.corners
    }

    /// A point of its plane is inside it when it is in front of all of these.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = Plane> {
        self.sides().map(|(from, to)| Plane::through(from, self.plane.normal.cross(to - from)))
    }

    /// No point of it is nearer than this to `point`.
    #[inline]
    pub fn distance_at_least(&self, point: DVec3) -> f64 {
        let [a, b, c, d] = self.corners;
        let nearest = point.max(a.min(b).min(c.min(d))).min(a.max(b).max(c.max(d)));
        nearest.distance(point).max(self.plane.at(point).abs())
    }

    /// The planes that bound what lies beyond it, as seen from a point in front.
    pub(crate) fn cone_from(&self, apex: DVec3) -> impl Iterator<Item = Plane> {
        self.sides().map(move |(from, to)| Plane::through(apex, (to - from).cross(from - apex)))
    }

    /// Whether a point of its plane is inside it.
    pub(crate) fn holds(&self, point: DVec3) -> bool {
        self.edges().all(|edge| edge.at(point) >= 0.0)
    }

    #[inline]
    fn sides(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        (0..4)
            .map(|index| (self.corners[index], self.corners[(index + 1) % 4]))
            .filter(|(from, to)| from != to)
    }
}

/// What a surface is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// A span's floor.
    Floor,
    /// A span's ceiling.
    Ceiling,
    /// A side of a cell, where no opening is.
    Side,
    /// The part of an opening that a door fills.
    Door(DoorId),
    /// One face of the wall at this index in the plan.
    Wall(usize),
}

/// Something to draw, which is seen only from the front.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Its shape.
    pub patch: Patch,
    /// What it is part of.
    pub part: Part,
    /// What it looks like.
    pub material: MaterialId,
    /// The distances rightwards and downwards on its texture, in units of the world.
    pub uv: [Plane; 2],
    /// Whether it stops bodies and rays.
    pub solid: bool,
}

/// The open part of an opening. It faces into the span that has it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Window {
    /// Its shape.
    pub patch: Patch,
    /// The span on the other side.
    pub to: SpanId,
}
