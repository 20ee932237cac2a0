//! Convex parts of the screen, as lines that bound each row on the left and on the right.

use core::ops::Range;

use arrayvec::ArrayVec;
use glam::DVec2;

use crate::lens::Gradient;

/// A rectangle of pixels. It is empty unless both of its ranges have something in them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Window {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Window {
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    pub fn joined(&self, other: &Self) -> Self {
        let join = |a: &Range<i32>, b: &Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        if self.is_empty() {
            other.clone()
        } else {
            Self { columns: join(&self.columns, &other.columns), rows: join(&self.rows, &other.rows) }
        }
    }

    /// Returns the bounding box of this rectangle's pixels at which every gradient is at least 0.
    pub fn narrowed(&self, gradients: &[Gradient]) -> Option<Self> {
        type Outline = ArrayVec<DVec2, 16>;
        const MARGIN: f64 = 0.01;
        let first = DVec2::new(self.columns.start.into(), self.rows.start.into());
        let last = DVec2::new(self.columns.end.into(), self.rows.end.into()) - 1.0;
        let (min, max) = (first - 0.5, last + 0.5);
        // An outline is large, so the two trade places by reference.
        let mut outline = &mut Outline::from_iter([min, min.with_x(max.x), max, min.with_y(max.y)]);
        let mut kept = &mut Outline::new();
        for gradient in gradients {
            let at = |corner: DVec2| gradient.dot(corner.extend(1.0));
            kept.clear();
            let mut from = *outline.last()?;
            let mut before = at(from);
            for &to in &*outline {
                let after = at(to);
                if (before >= 0.0) != (after >= 0.0) {
                    _ = kept.try_push(from + (to - from) * (before / (before - after)));
                }
                if after >= 0.0 {
                    _ = kept.try_push(to);
                }
                (from, before) = (to, after);
            }
            core::mem::swap(&mut outline, &mut kept);
        }
        let (min, max) =
            outline.iter().fold((max, min), |(min, max), &corner| (min.min(corner), max.max(corner)));
        let ([left, top], [right, bottom]) = (
            (min - MARGIN).max(first).to_array().map(ceiling),
            (max + MARGIN).min(last + 0.5).to_array().map(ceiling),
        );
        Some(Self { columns: left..right, rows: top..bottom }).filter(|window| !window.is_empty())
    }
}

/// The least whole number that is not below a small number.
#[inline]
fn ceiling(value: f64) -> i32 {
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (value + ROUNDER).to_bits() as i32 + i32::from(value + ROUNDER - ROUNDER < value)
}

/// The line on which a gradient is 0, as the column at which it crosses each row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bound {
    slope: f64,
    start: f64,
    /// Whether the gradient is above 0 to the right of it.
    on_left: bool,
}

impl Bound {
    /// With the side that is above 0 grown by `spare` pixels.
    #[inline]
    pub fn new(gradient: Gradient, spare: f64) -> Self {
        // A level line is as good as one that is all but level.
        let size = gradient.x.abs() + gradient.y.abs();
        let least = (size + gradient.z.abs()) * 1e-30 + f64::MIN_POSITIVE;
        let across = if gradient.x.abs() < least { least } else { gradient.x };
        Self {
            slope: -gradient.y / across,
            start: -(gradient.z + size * spare) / across,
            on_left: across > 0.0,
        }
    }
}

/// The columns of a row that are within all of some bounds.
#[inline]
pub(crate) fn columns(bounds: &[Bound], row: i32, within: &Range<i32>) -> Range<i32> {
    let (mut left, mut right) = (f64::from(within.start), f64::from(within.end));
    for bound in bounds {
        let column = bound.slope * f64::from(row) + bound.start;
        if bound.on_left {
            left = if column > left { column } else { left };
        } else {
            right = if column < right { column } else { right };
        }
    }
    if left < right { ceiling(left)..ceiling(right) } else { 0..0 }
}
