//! Finding the points near a place without looking at them all.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

/// The side of a bucket, in tiles.
const BUCKET: f32 = 8.0;

/// A rectangle to search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    min: Vec2,
    max: Vec2,
}

impl Area {
    pub fn around(first: Vec2, others: impl IntoIterator<Item = Vec2>) -> Self {
        let (min, max) =
            others.into_iter().fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
        Self { min, max }
    }

    /// A little more than `distance` larger on every side, for rounding.
    pub fn grown(self, distance: f32) -> Self {
        let distance = 1.01 * distance + 0.05;
        Self { min: self.min - distance, max: self.max + distance }
    }
}

/// Points sorted into buckets that wrap round, so that its size depends on their number and not on the map's.
#[derive(Debug, Default)]
pub(crate) struct Index {
    count: usize,
    /// A power of two, or 0 while there are so few points that looking at them all is quicker.
    side: u32,
    /// Where each bucket ends in `entries`, row after row.
    ends: Vec<u32>,
    entries: Vec<(Vec2, u32)>,
    picked: Vec<u32>,
}

impl Index {
    /// `most` is how many points there may come to be, and below `threshold` of them nothing is sorted.
    pub fn rebuild<T>(&mut self, items: &[T], pos: impl Fn(&T) -> Vec2, most: usize, threshold: usize) {
        self.count = items.len();
        self.side = if most < threshold { 0 } else { (most as u32).isqrt().next_power_of_two() };
        if self.side == 0 {
            return;
        }
        self.ends.clear();
        self.ends.resize((self.side * self.side) as usize, 0);
        self.entries.clear();
        self.entries.reserve(most);
        self.entries.resize(items.len(), (Vec2::ZERO, 0));
        self.picked.clear();
        self.picked.reserve(most);

        // A counting sort: each bucket's start moves on as it fills, and so becomes its end.
        let side = self.side;
        let bucket = |item: &T| {
            let cell = Cell::at(pos(item) / BUCKET);
            (cell.y as u32 % side * side + cell.x as u32 % side) as usize
        };
        items.iter().for_each(|item| self.ends[bucket(item)] += 1);
        self.ends.iter_mut().fold(0, |start, size| start + core::mem::replace(size, start));
        for (index, item) in (0..).zip(items) {
            let next = &mut self.ends[bucket(item)];
            self.entries[*next as usize] = (pos(item), index);
            *next += 1;
        }
    }

    /// Shows `visit` the index of every point in an area, and perhaps of others, once each and in any order.
    #[inline]
    pub fn for_each_in(&self, area: Area, mut visit: impl FnMut(usize)) {
        if self.side == 0 {
            return (0..self.count).for_each(visit);
        }
        let (first, last, mask) = (Cell::at(area.min / BUCKET), Cell::at(area.max / BUCKET), self.side - 1);
        let wrapped = |first: i32, last: i32| {
            (0..=last.abs_diff(first).min(mask)).map(move |step| (first as u32).wrapping_add(step) & mask)
        };
        for row in wrapped(first.y, last.y) {
            for bucket in wrapped(first.x, last.x).map(|column| (row * self.side + column) as usize) {
                let start = bucket.checked_sub(1).map_or(0, |before| self.ends[before]);
                for &(pos, index) in &self.entries[start as usize..self.ends[bucket] as usize] {
                    if pos.cmpge(area.min).all() && pos.cmple(area.max).all() {
                        visit(index as usize);
                    }
                }
            }
        }
    }

    /// The items in an area, and perhaps others, in their own order. Sums over them round as sums over all do.
    #[inline]
    pub fn select<'a, T: Clone>(&mut self, items: &'a [T], area: Area, copies: &'a mut Vec<T>) -> &'a [T] {
        if self.side == 0 {
            return items;
        }
        let mut picked = core::mem::take(&mut self.picked);
        picked.clear();
        self.for_each_in(area, |index| picked.push(index as u32));
        picked.sort_unstable();
        copies.clear();
        copies.extend(picked.iter().map(|&index| items[index as usize].clone()));
        self.picked = picked;
        copies
    }
}
