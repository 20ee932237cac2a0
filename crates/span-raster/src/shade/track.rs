//! The line in the world on which the pixels of one run lie.
//!
//! A row of the screen cuts a face in a straight line. So one number says where a pixel is, and whatever depends on
//! its place costs a product and a sum.

use core::ops::Range;

use glam::Vec3;
use wide::f32x4;

use super::lanes::{self, Places, Vec3x4};
use crate::{Lens, face::Face};

#[derive(Clone, Copy)]
pub(super) struct Track {
    /// Where the nearer end of the run is, from the eye. Measuring from the far end would lose precision.
    pub origin: Vec3,
    /// The unit vector along it, towards the right of the screen.
    pub direction: Vec3,
    /// The column of `origin`.
    column: i32,
    /// The face's nearness there, and how much that grows with each column.
    nearness: (f32, f32),
    /// How far along the track one column takes a pixel, at a depth of 1 if there is perspective.
    pace: f32,
    perspective: bool,
}

impl Track {
    #[inline]
    pub fn new(lens: &Lens, face: &Face, row: i32, columns: &Range<i32>) -> Self {
        let slope = face.nearness(row);
        let column = if slope.step > 0.0 { columns.end - 1 } else { columns.start };
        let (nearness, ray) = (slope.at(column), lens.ray(column, row));
        let (origin, step) = if lens.perspective {
            let origin = ray * nearness.recip();
            (origin, lens.rays.x_axis - origin * slope.step)
        } else {
            (ray - lens.forward * nearness, lens.rays.x_axis - lens.forward * slope.step)
        };
        let (direction, pace) = step.as_vec3().normalize_and_length();
        Self {
            origin: origin.as_vec3(),
            direction,
            column,
            nearness: (nearness as f32, slope.step as f32),
            pace,
            perspective: lens.perspective,
        }
    }

    /// For each four pixels from a column on, their depths and how far along the track they are.
    #[inline]
    pub fn quads_from(&self, first: i32) -> impl Iterator<Item = (f32x4, f32x4)> + use<> {
        let Self { nearness: (at_origin, step), pace, perspective, .. } = *self;
        let mut columns = lanes::columns(first - self.column);
        core::iter::repeat_with(move || {
            let (nearness, stride) = (columns * step + at_origin, columns * pace);
            columns += 4.0;
            if perspective {
                let depth = 1.0 / nearness;
                (depth, stride * depth)
            } else {
                (-nearness, stride)
            }
        })
    }

    /// Four of its points, from the eye.
    #[inline]
    pub fn points(&self, along: f32x4) -> Vec3x4 {
        Vec3x4::splat(self.origin) + Vec3x4::splat(self.direction) * along
    }

    /// How a texture lies along it. `uv` has the gradient of each texture coordinate, and its value at the eye.
    #[inline]
    pub fn mapping(&self, uv: [(Vec3, f32); 2]) -> Mapping {
        Mapping(uv.map(|(gradient, at_eye)| {
            Ramp::new(gradient.dot(self.origin) + at_eye, gradient.dot(self.direction)).times(Places::STEPS)
        }))
    }
}

/// Something that changes evenly along a track.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    at_origin: f32x4,
    slope: f32x4,
}

impl Ramp {
    #[inline]
    pub fn new(at_origin: f32, slope: f32) -> Self {
        Self { at_origin: f32x4::splat(at_origin), slope: f32x4::splat(slope) }
    }

    #[inline]
    fn times(self, factor: f32) -> Self {
        Self { at_origin: self.at_origin * factor, slope: self.slope * factor }
    }

    #[inline]
    pub fn at(self, along: f32x4) -> f32x4 {
        along * self.slope + self.at_origin
    }
}

/// The coordinates of a texture along a track.
#[derive(Clone, Copy)]
pub(super) struct Mapping([Ramp; 2]);

impl Mapping {
    #[inline]
    pub fn at(&self, along: f32x4) -> Places {
        Places::from_steps(self.0[0].at(along), self.0[1].at(along))
    }
}
