//! Ways round solid bodies.

use core::ops::Range;

use tile_map::{Cell, PathField};

use super::{
    Traffic,
    barriers::{Barriers, Ground},
    ways::{LONGEST_WAY, next_down, reach_of},
};
use crate::nav::search::{Finding, MOVES, Outcome};

/// What solid bodies do to a walker's way.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detour {
    Needless,
    Found,
    /// There is no way round.
    Barred,
}

impl Traffic {
    /// Gives a walker a way round solid bodies, if its own way down a field is shut.
    ///
    /// The way leads to the nearest cell that is within `enough` of the field's goal. If there is none, it leads as
    /// near as the walker can get, where it waits.
    pub(super) fn go_round(
        &mut self,
        barriers: &Barriers<'_>,
        (field, goal, enough): (&mut PathField, Cell, f32),
        index: usize,
    ) -> Detour {
        let (grid, walker) = (barriers.grid, &self.walkers[index]);
        let is_shut = |from, to| barriers.shuts(walker, from, to);
        let mut cell = walker.cell;
        let mut moves_shut = (0..LONGEST_WAY).map_while(|_| {
            let next = next_down(field, grid, cell, goal)?;
            let is_far = field.distance(grid, cell).is_some_and(|distance| distance > enough);
            is_far.then(|| is_shut(core::mem::replace(&mut cell, next), next))
        });
        if barriers.is_empty() || !moves_shut.any(|shut| shut) {
            return Detour::Needless;
        }

        let mut best = (field.distance(grid, walker.cell).unwrap_or(f32::MAX), walker.cell);
        let outcome = self.search.run(grid, walker.cell, MOVES, |from, to| {
            if is_shut(from, to) {
                return Finding::Shut;
            }
            let distance = field.distance(grid, to).unwrap_or(f32::MAX);
            if distance < best.0 {
                best = (distance, to);
            }
            if distance <= enough { Finding::Goal } else { Finding::Passable }
        });
        let start = self.ways.len();
        self.search.append_way(best.1, &mut self.ways);
        self.ways.truncate(start + reach_of(grid, &self.ways[start..]));
        if matches!(outcome, Outcome::Found(_)) { Detour::Found } else { Detour::Barred }
    }

    /// Whether solid bodies keep even the foremost of some walkers from getting within `enough` of a field's goal.
    pub(super) fn is_barred(
        &mut self,
        barriers: &Barriers<'_>,
        (field, goal, enough): (&mut PathField, Cell, f32),
        walkers: Range<usize>,
    ) -> bool {
        if barriers.is_empty() {
            return false;
        }
        let distances = walkers.filter_map(|index| {
            Some((field.distance(barriers.grid, self.walkers[index].cell)?.to_bits(), index))
        });
        let Some((_, foremost)) = distances.min() else { return false };
        let start = self.ways.len();
        let detour = self.go_round(barriers, (field, goal, enough), foremost);
        self.ways.truncate(start);
        detour == Detour::Barred
    }

    /// Takes a walker round any solid bodies on its way, and back on to it. Says whether the way is now open.
    pub(super) fn mend_way(&mut self, ground: &mut Ground<'_>, index: usize) -> bool {
        let walker = &self.walkers[index];
        let (barriers, way) = (ground.round_walker(walker), &self.ways[walker.way.clone()]);
        let moves = core::iter::once(&walker.cell).chain(way).zip(way);
        let Some(last_shut) =
            moves.enumerate().filter(|&(_, (&from, &to))| barriers.shuts(walker, from, to)).last()
        else {
            return true;
        };
        let beyond = &way[last_shut.0..];
        let judge = |from, to| match barriers.shuts(walker, from, to) {
            true => Finding::Shut,
            false if beyond.contains(&to) => Finding::Goal,
            false => Finding::Passable,
        };
        let Outcome::Found(end) = self.search.run(barriers.grid, walker.cell, MOVES, judge) else {
            return false;
        };
        let start = self.ways.len();
        self.search.append_way(end, &mut self.ways);
        self.ways.truncate(start + LONGEST_WAY);
        self.walkers[index].way = start..self.ways.len();
        true
    }
}
