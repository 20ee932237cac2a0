//! The rough way to some goals from anywhere on the map.

use alloc::vec::Vec;

use super::{Region, Regions};
use crate::Cell;

const UNREACHED: u32 = u32::MAX;

/// For each region, how many borders between chunks lie on the way to the nearest goal.
#[derive(Clone, Debug, Default)]
pub struct Hops {
    counts: Vec<u32>,
    queue: Vec<Region>,
}

impl Hops {
    /// Counts afresh for some goals, in the same memory.
    pub fn fill(&mut self, regions: &Regions, goals: impl IntoIterator<Item = Region>) {
        let Self { counts, queue } = self;
        counts.clear();
        counts.resize(regions.count(), UNREACHED);
        queue.clear();
        queue.extend(goals.into_iter().filter(|goal| !goal.is_pocket()));
        queue.iter().for_each(|&goal| counts[regions.index(goal)] = 0);
        let mut done = 0;
        while let Some(&region) = queue.get(done) {
            let count = counts[regions.index(region)] + 1;
            regions.for_each_neighbour(region, |next| {
                if let unknown @ &mut UNREACHED = &mut counts[regions.index(next)] {
                    *unknown = count;
                    queue.push(next);
                }
            });
            done += 1;
        }
    }

    /// `None` if no goal can be reached from a region by crossing borders.
    pub fn at(&self, regions: &Regions, region: Region) -> Option<u32> {
        (!region.is_pocket()).then(|| self.counts[regions.index(region)]).filter(|&count| count != UNREACHED)
    }

    /// The regions on the way from one, without that one. Of two that are as good, it takes the nearer to a cell.
    pub fn way(&self, regions: &Regions, from: Region, towards: Cell) -> impl Iterator<Item = Region> {
        let next = move |&region: &Region| {
            let (fewer, mut best) = (self.at(regions, region)?.checked_sub(1), None);
            regions.for_each_neighbour(region, |next| {
                let middle = regions.corner(next).offset(Regions::CHUNK / 2, Regions::CHUNK / 2);
                let rank = (middle.centre().distance_squared(towards.centre()).to_bits(), next);
                if self.at(regions, next) == fewer && best.is_none_or(|best| rank < best) {
                    best = Some(rank);
                }
            });
            best.map(|(_, next)| next)
        };
        core::iter::successors(next(&from), next)
    }
}
