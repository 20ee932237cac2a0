//! A straight stretch between two points.

use glam::Vec2;

use crate::math::lesser;

/// A straight stretch from one point to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[Vec2; 2]", into = "[Vec2; 2]"))]
pub struct Segment {
    from: Vec2,
    to: Vec2,
    direction: Vec2,
    length: f32,
}

impl Segment {
    /// The stretch between two points, which may be the same.
    #[inline]
    pub fn new(from: Vec2, to: Vec2) -> Self {
        let length = from.distance(to);
        let direction = if length > 1e-6 { (to - from) / length } else { Vec2::X };
        Self { from, to, direction, length }
    }

    /// Where it begins.
    #[inline]
    pub fn start(&self) -> Vec2 {
        self.from
    }

    /// Where it ends.
    #[inline]
    pub fn end(&self) -> Vec2 {
        self.to
    }

    /// The unit vector along it, or +x if it has no length.
    #[inline]
    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// How long it is.
    #[inline]
    pub fn length(&self) -> f32 {
        self.length
    }

    /// The point `distance` along it, never past its end.
    #[inline]
    pub fn at(&self, distance: f32) -> Vec2 {
        if distance < self.length { self.from + self.direction * distance } else { self.to }
    }

    /// The distance from a point to the nearest point of the segment.
    #[inline]
    pub fn distance_to(&self, point: Vec2) -> f32 {
        libm::sqrtf(self.distance_squared_to(point))
    }

    #[inline]
    pub(crate) fn distance_squared_to(&self, point: Vec2) -> f32 {
        self.distance_squared_from(self.locate(point))
    }

    /// The same for a point that has been located.
    #[inline]
    pub(crate) fn distance_squared_from(&self, (along, across): (f32, f32)) -> f32 {
        let beyond = along - lesser(along.max(0.0), self.length);
        beyond * beyond + across * across
    }

    /// How far along the segment's line a point is, and how far to the side that `perp` points to.
    #[inline]
    pub(crate) fn locate(&self, point: Vec2) -> (f32, f32) {
        (self.direction.dot(point - self.from), self.direction.perp_dot(point - self.from))
    }

    /// How far along the segment it first touches a circle, if it does.
    #[inline]
    pub(crate) fn enters(&self, centre: Vec2, radius: f32) -> Option<f32> {
        if self.distance_squared_to(centre) >= radius * radius {
            return None;
        }
        let (along, across) = self.locate(centre);
        let half_chord = libm::sqrtf((radius * radius - across * across).max(0.0));
        Some((along - half_chord).max(0.0).min(self.length))
    }
}

impl From<[Vec2; 2]> for Segment {
    fn from([from, to]: [Vec2; 2]) -> Self {
        Self::new(from, to)
    }
}

impl From<Segment> for [Vec2; 2] {
    fn from(segment: Segment) -> Self {
        [segment.from, segment.to]
    }
}
