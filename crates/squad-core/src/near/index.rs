//! Finding the points near a place without looking at them all.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

/// The side of a bucket, in tiles.
/// Fixed, since it changes only how fast a search is, and no result.
const BUCKET: f32 = 8.0;
/// Points are sorted afresh once one of them has moved this far along an axis.
/// Fixed, since it changes only how fast a search is, and no result.
const STALE: f32 = 1.0;
/// With fewer points than this, one bucket is quickest.
/// Fixed, since it changes only how fast a search is, and no result.
const FEW: usize = 32;

/// A rectangle to search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    min: Vec2,
    max: Vec2,
}

impl Area {
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    #[inline]
    pub fn around(first: Vec2, others: impl IntoIterator<Item = Vec2>) -> Self {
        let (min, max) =
            others.into_iter().fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
        Self { min, max }
    }

    /// A little more than `distance` larger on every side, for rounding.
    #[inline]
    pub fn grown(self, distance: f32) -> Self {
        let distance = with_rounding(distance);
        Self { min: self.min - distance, max: self.max + distance }
    }

    /// Whether a point is within a little more than `distance` of it.
    #[inline]
    pub fn is_near(&self, point: Vec2, distance: f32) -> bool {
        let (outside, distance) =
            ((self.min - point).max(point - self.max).max(Vec2::ZERO), with_rounding(distance));
        outside.length_squared() <= distance * distance
    }

    #[inline]
    pub fn contains(&self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (self.min.y <= other.min.y)
            & (other.max.x <= self.max.x)
            & (other.max.y <= self.max.y)
    }
}

#[inline]
fn with_rounding(distance: f32) -> f32 {
    1.01 * distance + 0.05
}

/// Points sorted into buckets that wrap round, so that its size depends on their number and not on the map's.
#[derive(Debug, Default)]
pub(crate) struct Index {
    /// Where each point was when they were sorted.
    sorted_at: Vec<Vec2>,
    /// How far any point may be from there, until the next [`Index::follow`].
    drift: f32,
    /// How many times they have been sorted.
    generation: u64,
    /// A power of two.
    side: u32,
    /// Where each bucket starts in `entries`, row after row, and where the last one ends.
    starts: Vec<u32>,
    entries: Vec<(Vec2, u32)>,
}

impl Index {
    /// Takes note of where the items are, and that each may yet move by `stride`.
    #[inline]
    pub fn follow<T>(&mut self, items: &[T], pos: impl Fn(&T) -> Vec2, stride: f32) {
        let moves = items.iter().zip(&self.sorted_at).map(|(item, &before)| (pos(item) - before).abs());
        let mut moved = moves.fold(Vec2::ZERO, Vec2::max).max_element();
        if moved > STALE || items.len() != self.sorted_at.len() || self.generation == 0 {
            self.sorted_at.clear();
            self.sorted_at.extend(items.iter().map(pos));
            self.sort();
            moved = 0.0;
        }
        self.drift = moved + stride;
    }

    pub fn len(&self) -> usize {
        self.sorted_at.len()
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Where a point that is in an area now may have been when it was sorted.
    #[inline]
    pub fn origins(&self, area: Area) -> Area {
        area.grown(self.drift)
    }

    /// Shows `visit` the index of every point that was sorted in an area, once each and in any order.
    #[inline]
    pub fn for_each_from(&self, area: Area, mut visit: impl FnMut(usize)) {
        let mut search = |entries: &[(Vec2, u32)]| {
            for &(pos, index) in entries {
                if area.contains(Area { min: pos, max: pos }) {
                    visit(index as usize);
                }
            }
        };
        if self.side <= 1 {
            return search(&self.entries);
        }
        let (first, last, mask) = (Cell::at(area.min / BUCKET), Cell::at(area.max / BUCKET), self.side - 1);
        let wrapped = |first: i32, last: i32| {
            (0..last.abs_diff(first).min(mask) + 1).map(move |step| (first as u32).wrapping_add(step) & mask)
        };
        for row in wrapped(first.y, last.y) {
            for bucket in wrapped(first.x, last.x).map(|column| (row * self.side + column) as usize) {
                search(&self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]);
            }
        }
    }

    /// A counting sort: each bucket fills backwards from its end, which so becomes its start.
    fn sort(&mut self) {
        let side = if self.len() < FEW { 1 } else { 2 * (self.len() as u32).isqrt().next_power_of_two() };
        (self.side, self.generation) = (side, self.generation + 1);
        self.starts.clear();
        self.starts.resize((side * side + 1) as usize, 0);
        self.entries.resize(self.len(), (Vec2::ZERO, 0));
        let bucket = |pos: Vec2| {
            let cell = Cell::at(pos / BUCKET);
            ((cell.y as u32 & (side - 1)) * side + (cell.x as u32 & (side - 1))) as usize
        };
        self.sorted_at.iter().for_each(|&pos| self.starts[bucket(pos)] += 1);
        self.starts.iter_mut().fold(0, |before, size| {
            *size += before;
            *size
        });
        for (index, &pos) in (0..).zip(&self.sorted_at) {
            let start = &mut self.starts[bucket(pos)];
            *start -= 1;
            self.entries[*start as usize] = (pos, index);
        }
    }
}
