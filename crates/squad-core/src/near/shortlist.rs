//! Answers from an [`Index`], kept from tick to tick. Squads move slowly, so most ticks search nothing.

use alloc::vec::Vec;

use super::{
    index::{Area, Index},
    make_room,
};

/// A search covers this much more than was asked for, so that its answer lasts.
/// Fixed, since it changes only how fast a search is, and no result.
const SLACK: f32 = 0.7;
/// A longer answer is not kept.
/// Fixed, since it changes only how fast a search is, and no result.
const LONGEST: usize = 40;

#[derive(Clone, Debug)]
struct Kept {
    area: Area,
    generation: u64,
    length: usize,
    indices: [u32; LONGEST],
}

/// One answer for each of a number of askers.
#[derive(Debug, Default)]
pub(crate) struct Shortlists {
    kept: Vec<Kept>,
    found: Vec<u32>,
}

impl Shortlists {
    #[inline]
    pub fn prepare(&mut self, askers: usize, index: &Index) {
        let blank = || Kept { area: Area::EMPTY, generation: 0, length: 0, indices: [0; LONGEST] };
        self.kept.resize_with(askers, blank);
        make_room(&mut self.found, index.len());
    }

    /// The points in an area, and perhaps others, in order. So sums over them round as sums over all do.
    #[inline]
    pub fn select(&mut self, asker: usize, index: &Index, area: Area) -> &[u32] {
        let (area, kept) = (index.origins(area), &self.kept[asker]);
        if kept.generation == index.generation() && kept.area.contains(area) {
            &self.kept[asker].indices[..kept.length]
        } else {
            self.search(asker, index, area.grown(SLACK))
        }
    }

    #[cold]
    fn search(&mut self, asker: usize, index: &Index, area: Area) -> &[u32] {
        self.found.clear();
        index.for_each_from(area, |point| self.found.push(point as u32));
        self.found.sort_unstable();
        let (kept, length) = (&mut self.kept[asker], self.found.len());
        if length <= LONGEST {
            (kept.area, kept.generation, kept.length) = (area, index.generation(), length);
            kept.indices[..length].copy_from_slice(&self.found);
        }
        &self.found
    }
}
