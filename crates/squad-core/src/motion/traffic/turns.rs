//! Who steps where. Each walker in order of rank takes its next cell, and lends its rank to whoever has to move
//! first. This is after Okumura and others' priority inheritance with backtracking.

use tile_map::Cell;

use super::{
    Traffic,
    barriers::Ground,
    floor::Claim,
    giving_way::Request,
    walker::{Rank, Status, Walker},
};
use crate::{
    body::gait::{CellStep, StepKind},
    map::is_narrow,
    nav::trail::towards,
};

/// A rank is lent down a queue of at most this many. Those further on take their own turns.
pub(super) const LONGEST_QUEUE: usize = 64;

impl Traffic {
    pub(super) fn take_turns(&mut self, ground: &mut Ground<'_>) {
        for turn in 0..self.turns.len() {
            let index = self.turns[turn];
            self.take_turn(ground, index, self.walkers[index].rank, 0);
        }
        // Those with nowhere to go clear the way before anyone has to ask.
        for index in 0..self.walkers.len() {
            let walker = &self.walkers[index];
            if walker.way.is_empty()
                && walker.status == Status::Open
                && let Some(Claim { by, .. }) = self.floor.at(walker.cell).claim
                && by != index
                && !self.walkers[by].queues_with(walker)
                && !self.walkers[by].closed_up
                && !self.fit_abreast(ground.grid, index, by)
            {
                self.give_way(ground, index, Request { by, rank: self.walkers[by].rank, pressing: false });
            }
        }
    }

    /// `rank` is the walker's own, or one that was lent to it by the `depth` walkers behind it.
    fn take_turn(&mut self, ground: &mut Ground<'_>, index: usize, rank: Rank, depth: usize) {
        let walker = &mut self.walkers[index];
        if core::mem::take(&mut walker.is_mid_step) && !walker.way.is_empty() {
            return match self.oncoming(index) {
                Some(rival) => self.meet(index, rival),
                None => self.claim_way(index),
            };
        }
        if walker.status != Status::Open || walker.way.is_empty() || depth > LONGEST_QUEUE {
            return;
        }
        walker.status = Status::Deciding;
        match self.oncoming(index) {
            // Two who are in a tunnel and can pass go on until they meet.
            Some(rival)
                if !is_narrow(ground.grid, self.walkers[index].cell)
                    || !self.fit_abreast(ground.grid, index, rival) =>
            {
                self.defer(ground, index, rival)
            }
            _ => self.press_on(ground, index, rank, depth),
        }
        if self.walkers[index].status == Status::Deciding {
            self.walkers[index].status = Status::Waiting;
        }
    }

    /// Each cell from a walker's own to the end of its way, with the move that leaves it or, for the last, enters it.
    fn legs(&self, index: usize) -> impl Iterator<Item = (Cell, (i32, i32))> + use<'_> {
        let (start, way) = (self.walkers[index].cell, &self.ways[self.walkers[index].way.clone()]);
        let cell = move |step: usize| if step == 0 { start } else { way[step - 1] };
        (0..=way.len()).map(move |step| {
            let from = step.min(way.len() - 1);
            (cell(step), towards(cell(from), cell(from + 1)))
        })
    }

    /// A walker who has claimed part of this one's way, in the other direction.
    fn oncoming(&self, index: usize) -> Option<usize> {
        let mut entered_by = (0, 0);
        self.legs(index).find_map(|(cell, (dx, dy))| {
            let (in_x, in_y) = core::mem::replace(&mut entered_by, (dx, dy));
            let Claim { by, heading } = self.floor.at(cell).claim?;
            let opposes = heading == (-dx, -dy) || heading == (-in_x, -in_y);
            (opposes && !self.walkers[by].queues_with(&self.walkers[index])).then_some(by)
        })
    }

    /// Keeps out of a rival's way: backs out of it, walks on beside it, or waits.
    fn defer(&mut self, ground: &mut Ground<'_>, index: usize, rival: usize) {
        self.meet(index, rival);
        let walker = &self.walkers[index];
        if self.is_claimed_against(walker.cell, walker) || is_narrow(ground.grid, walker.cell) {
            self.give_way(
                ground,
                index,
                Request { by: rival, rank: self.walkers[rival].rank, pressing: false },
            );
            return;
        }
        let is_free = |&cell: &Cell| {
            self.floor.at(cell).entering.is_none()
                && !self.is_claimed_against(cell, walker)
                && !is_narrow(ground.grid, cell)
                && self.blockers(index, cell).next().is_none()
        };
        if let Some(cell) = [self.ways[walker.way.start]].into_iter().chain(walker.alternative).find(is_free)
        {
            self.step(index, cell, StepKind::Onward);
        }
    }

    fn claim_way(&mut self, index: usize) {
        let mut legs = core::mem::take(&mut self.legs);
        legs.clear();
        legs.extend(self.legs(index));
        legs.iter().for_each(|&(cell, heading)| self.floor.claim(cell, Claim { by: index, heading }));
        self.legs = legs;
    }

    /// Claims a walker's way, and has whoever is in its next cell move on or move aside.
    fn press_on(&mut self, ground: &mut Ground<'_>, index: usize, rank: Rank, depth: usize) {
        self.claim_way(index);
        let next = self.ways[self.walkers[index].way.start];
        for nth in 0.. {
            let Some(other) = self.blockers(index, next).nth(nth) else { break };
            self.take_turn(ground, other, rank, depth + 1);
            // The blocker may have chosen to pass this walker.
            if self.walkers[index].status != Status::Deciding
                || !self.walkers[index].queues_with(&self.walkers[other])
                    && self.try_passing(ground, index, other, next)
            {
                return;
            }
            let (walker, blocker) = (&self.walkers[index], &self.walkers[other]);
            let request = Request { by: index, rank, pressing: true };
            let moves_on = match blocker.step() {
                Some(to) => to != walker.cell,
                None if walker.queues_with(blocker) => false,
                None if self.fit_abreast(ground.grid, index, other) && !blocker.is_at_leisure() => false,
                None => !request.meets_firm(blocker) && self.give_way(ground, other, request),
            };
            if !moves_on {
                return self.wait_behind(index, other);
            }
        }
        match self.floor.at(next).entering {
            Some(other) => self.wait_behind(index, other),
            None => self.step(index, next, StepKind::Onward),
        }
    }

    fn wait_behind(&mut self, index: usize, other: usize) {
        if self.walkers[index].queues_with(&self.walkers[other]) {
            self.walkers[index].closed_up = self.walkers[other].closed_up;
            self.walkers[index].waiting_for = self.walkers[other].waiting_for;
            if self.walkers[index].closed_up {
                let Walker { cell, ref way, .. } = self.walkers[index];
                self.ways[way.clone()]
                    .iter()
                    .chain([&cell])
                    .for_each(|&cell| self.floor.release(cell, index));
            }
        } else {
            self.meet(index, other);
        }
    }

    /// Has a walker step from its cell to a neighbouring one.
    pub(super) fn step(&mut self, index: usize, to: Cell, kind: StepKind) {
        self.begin(index, CellStep { from: self.walkers[index].cell, to, kind });
    }

    pub(super) fn begin(&mut self, index: usize, step: CellStep) {
        self.walkers[index].status = Status::Stepping(step);
        self.floor.at_mut(step.to).entering.get_or_insert(index);
    }

    /// Notes that one walker waits for, or makes way for, another.
    pub(super) fn meet(&mut self, index: usize, other: usize) {
        (self.walkers[index].waiting_for, self.walkers[index].met) = (Some(other), true);
        self.walkers[other].met = true;
    }

    pub(super) fn is_claimed_against(&self, cell: Cell, walker: &Walker) -> bool {
        self.floor.at(cell).claim.is_some_and(|claim| {
            let by = &self.walkers[claim.by];
            by.id != walker.id && !by.queues_with(walker)
        })
    }

    pub(super) fn occupants(&self, cell: Cell) -> impl Iterator<Item = usize> + use<'_> {
        core::iter::successors(self.floor.at(cell).occupant, |&index| self.walkers[index].cellmate)
    }

    /// Those in a cell and in the eight round it.
    pub(super) fn around(&self, cell: Cell) -> impl Iterator<Item = usize> + use<'_> {
        Cell::between(cell.offset(-1, -1), cell.offset(1, 1)).flat_map(|near| self.occupants(near))
    }

    /// Those who stand between a walker and a neighbouring cell, and those in that cell.
    pub(super) fn blockers(&self, index: usize, to: Cell) -> impl Iterator<Item = usize> + use<'_> {
        let walker = &self.walkers[index];
        let near = self.occupants(walker.cell).chain(self.occupants(to));
        near.filter(move |&other| other != index && walker.is_blocked_by(&self.walkers[other], to))
    }
}
