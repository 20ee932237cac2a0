//! Bodies in two tiers, the ordinary and the rare, each with an index of its own.
//!
//! A search has to allow for the fastest and largest body that it might find, and the longest gun. Keeping such bodies
//! apart means that only the search among them is wide.

use alloc::vec::Vec;

use super::{
    index::{Area, Index, Point},
    shortlist::{Among, Shortlists, Slot},
};
use crate::{math::greater, memory::make_room};

/// Something for the ordinary tier, and then for the rare one.
pub(crate) type ByTier<T> = [T; 2];

/// The greatest measurements of any body in a tier.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extremes {
    pub speed: f32,
    /// A greater radius that is waiting counts.
    pub radius: f32,
}

impl Extremes {
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self { speed: greater(self.speed, other.speed), radius: greater(self.radius, other.radius) }
    }
}

#[derive(Debug, Default)]
pub(super) struct Tier {
    pub index: Index,
    pub most: Extremes,
    shortlists: Shortlists,
}

#[derive(Debug, Default)]
pub(super) struct Finder {
    pub tiers: ByTier<Tier>,
    /// The last answer that had bodies of both tiers.
    merged: Vec<u32>,
    count: usize,
}

impl Finder {
    /// Takes in some bodies. `describe` gives the point and the size of the one at an index, and whether it is rare.
    #[inline(always)]
    pub fn fill<T>(&mut self, bodies: &[T], describe: impl Fn(usize, &T) -> (Point, Extremes, bool)) {
        let [ordinary, rare] = &mut self.tiers;
        let (mut most, mut any_rare) = (Extremes::default(), false);
        let points = bodies.iter().enumerate().map(|(index, body)| {
            let (point, size, is_rare) = describe(index, body);
            (most, any_rare) = (most.and(size), any_rare | is_rare);
            point
        });
        // Usually they are the bodies of the last tick, and nothing has to be written.
        if rare.index.points.is_empty() && ordinary.index.follow(points) && !any_rare {
            (ordinary.most, rare.most) = (most, Extremes::default());
        } else {
            self.refill(bodies, describe);
        }
    }

    /// As [`Finder::fill`], where all but some bodies are as they were. It says whether it had to look at them all.
    ///
    /// Until it does, the greatest measurements only grow. That widens searches, and changes no result.
    #[inline(always)]
    pub fn update<T>(
        &mut self,
        bodies: &[T],
        mut changed: impl Iterator<Item = usize>,
        describe: impl Fn(usize, &T) -> (Point, Extremes, bool),
    ) -> bool {
        let [ordinary, rare] = &mut self.tiers;
        let follow = |index: usize| {
            let (point, size, is_rare) = describe(index, &bodies[index]);
            ordinary.most = ordinary.most.and(size);
            !is_rare && ordinary.index.follow_one(point)
        };
        let is_followed = rare.index.points.is_empty() && bodies.len() == self.count && changed.all(follow);
        if !is_followed {
            self.refill(bodies, describe);
        }
        !is_followed
    }

    fn refill<T>(&mut self, bodies: &[T], describe: impl Fn(usize, &T) -> (Point, Extremes, bool)) {
        self.count = bodies.len();
        make_room(&mut self.merged, self.count);
        let [ordinary, rare] = &mut self.tiers;
        ordinary.index.begin(self.count);
        rare.index.begin(self.count);
        let (mut most, mut most_rare) = (Extremes::default(), Extremes::default());
        // Filling a list whose length is known is far quicker than sorting each body into one of two.
        ordinary.index.points.extend(bodies.iter().enumerate().map(|(index, body)| {
            let (point, size, is_rare) = describe(index, body);
            if is_rare {
                most_rare = most_rare.and(size);
                rare.index.points.push(point);
            } else {
                most = most.and(size);
            }
            point
        }));
        if !rare.index.points.is_empty() {
            let mut rare = rare.index.points.iter().peekable();
            ordinary.index.points.retain(|point| rare.next_if(|rare| rare.index == point.index).is_none());
        }
        (ordinary.most, rare.most) = (most, most_rare);
        self.tiers.iter_mut().for_each(|tier| tier.shortlists.revise(tier.index.take_points()));
    }

    /// Gets ready for searches. `step` says how far one of some speed may yet move in this tick.
    #[inline]
    pub fn finish(&mut self, squads: usize, queries: usize, step: impl Fn(f32) -> f32) {
        for Tier { index, most, shortlists } in &mut self.tiers {
            index.allow(step(most.speed));
            shortlists.prepare(squads, queries, self.count);
        }
    }

    /// How far to look in each tier.
    #[inline(always)]
    pub fn spans(&self, reach: impl Fn(Extremes) -> f32, surplus: f32) -> ByTier<f32> {
        let [ordinary, rare] = &self.tiers;
        [
            reach(ordinary.most) + surplus,
            if rare.index.points.is_empty() { 0.0 } else { reach(rare.most) + surplus },
        ]
    }

    /// Returns a superset of one side's bodies within their tier's span of an area, in index order, and the greatest
    /// span that applies to any of them.
    #[inline(always)]
    pub fn select(&mut self, slot: Slot, area: Area, spans: ByTier<f32>, side: Among) -> (&[u32], f32) {
        let [ordinary, rare] = &mut self.tiers;
        let found = ordinary.shortlists.select(slot, &ordinary.index, area.grown(spans[0]), side);
        if rare.index.points.is_empty() {
            return (found, spans[0]);
        }
        match rare.shortlists.select(slot, &rare.index, area.grown(spans[1]), side) {
            [] => (found, spans[0]),
            others => (merge(found, others, &mut self.merged), greater(spans[0], spans[1])),
        }
    }

    /// Shows `visit` each body that may be within some distance of an area, once and in any order.
    #[inline]
    pub fn for_each(&self, area: Area, distance: impl Fn(Extremes) -> f32, mut visit: impl FnMut(usize)) {
        for Tier { index, most, .. } in self.tiers.iter().filter(|tier| !tier.index.points.is_empty()) {
            index.for_each_from(index.origins(area.grown(distance(*most))), |point| {
                visit(point.index as usize)
            });
        }
    }
}

fn merge<'a>(mut first: &[u32], second: &[u32], merged: &'a mut Vec<u32>) -> &'a [u32] {
    merged.clear();
    for &next in second {
        while let Some((&before, rest)) = first.split_first().filter(|&(&before, _)| before < next) {
            merged.push(before);
            first = rest;
        }
        merged.push(next);
    }
    merged.extend_from_slice(first);
    merged
}
