//! Passing within a tunnel: two thin walkers trade cells, each pressed to the wall on its right.
//!
//! This is the swap that priority inheritance lacks at a dead end (see Okumura's LaCAM*). Two cells side by side always
//! leave room for it, so thin walkers get anywhere in any maze. Wide ones have to back out to a fork.

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::{
    Traffic,
    barriers::Ground,
    walker::{Rank, Status, Walker},
};
use crate::{
    body::gait::{CellStep, StepKind},
    ids::AgentId,
    map::is_narrow,
    motion::collision::SLIDING,
    nav::search::{Finding, MOVES, Outcome},
};

/// Two have passed when each is beyond the other by this share of the distance at which they touch.
const PASSED: f32 = 0.6;
/// A passer makes for a line this far beyond where it would touch a wall, so that it does touch.
const INTO_THE_WALL: f32 = 0.05;
/// The sideways speed for each tile that it is off that line.
const GAIN: f32 = 12.0;

impl Traffic {
    /// Whether two walkers can pass each other where either of them stands in a tunnel.
    pub(super) fn fit_abreast(&self, grid: &Grid, index: usize, other: usize) -> bool {
        let (a, b) = (&self.walkers[index], &self.walkers[other]);
        let width = a.radius + b.radius;
        width * SLIDING <= 1.0 - width && (is_narrow(grid, a.cell) || is_narrow(grid, b.cell))
    }

    /// Has a walker trade cells with the one that blocks its step, unless that one is going the same way or is about to
    /// turn off. Each has to have a cell to itself first. It says whether the two have been seen to.
    pub(super) fn try_passing(
        &mut self,
        ground: &mut Ground<'_>,
        index: usize,
        other: usize,
        to: Cell,
    ) -> bool {
        let (walker, blocker) = (&self.walkers[index], &self.walkers[other]);
        let from = walker.cell;
        let is_in_the_way = match blocker.status {
            Status::Stepping(step) => step.to == from && !matches!(step.kind, StepKind::Past(_)),
            _ if blocker.is_at_leisure() || blocker.rank == Rank::Barred => true,
            _ => {
                self.ways[blocker.way.start] == from
                    || blocker.cell == from && self.ways[blocker.way.start] != to
            }
        };
        if !is_in_the_way
            || !self.fit_abreast(ground.grid, index, other)
            || !ground.round_walker(walker).spare([from, to])
        {
            return false;
        }
        let is_entered = |cell: Cell| self.floor.at(cell).entering.is_some_and(|it| it != other);
        let shared = [from, blocker.cell].into_iter().find(|&cell| self.occupants(cell).count() > 1);
        if shared.is_some() || is_entered(from) || is_entered(to) {
            shared.into_iter().for_each(|cell| self.spread_out(ground, index, cell));
            self.meet(index, other);
            self.meet(other, index);
            return true;
        }
        let (own_id, other_id) = (walker.id, blocker.id);
        self.begin(index, CellStep { from, to, kind: StepKind::Past(other_id) });
        self.begin(other, CellStep { from: to, to: from, kind: StepKind::Past(own_id) });
        self.meet(other, index);
        true
    }

    /// Moves one walker out of a cell that several share, and one out of each cell between there and the nearest empty one.
    fn spread_out(&mut self, ground: &mut Ground<'_>, asker: usize, shared: Cell) {
        let mut search = core::mem::take(&mut self.search);
        let barriers = ground.round_walker(&self.walkers[asker]);
        let is_busy = |cell: Cell| self.occupants(cell).any(|it| self.walkers[it].step().is_some());
        let judge = |from, cell: Cell| match self.floor.at(cell) {
            spot if spot.entering.is_some()
                || is_busy(cell)
                || barriers.shuts(&self.walkers[asker], from, cell) =>
            {
                Finding::Shut
            }
            spot if spot.occupant.is_some() => Finding::Passable,
            _ => Finding::Goal,
        };
        let outcome = (!is_busy(shared)).then(|| search.run(barriers.grid, shared, MOVES, judge));
        self.detour.clear();
        if let Some(Outcome::Found(empty)) = outcome {
            search.append_way(empty, &mut self.detour);
        }
        self.search = search;
        for step in 0..self.detour.len() {
            let (from, to) =
                (step.checked_sub(1).map_or(shared, |before| self.detour[before]), self.detour[step]);
            let nearest = self
                .occupants(from)
                .min_by_key(|&it| self.walkers[it].pos.distance_squared(to.centre()).to_bits());
            if let Some(nearest) = nearest {
                self.step(nearest, to, StepKind::Aside);
                if nearest != asker {
                    self.meet(nearest, asker);
                }
            }
        }
    }

    pub(super) fn is_still_passing(&self, index: usize, step: CellStep, other: AgentId) -> bool {
        let walker = &self.walkers[index];
        let mirror = CellStep { from: step.to, to: step.from, kind: StepKind::Past(walker.id) };
        self.around(walker.cell).map(|near| &self.walkers[near]).find(|near| near.id == other).is_some_and(
            |other| {
                let beyond = (step.to.centre() - step.from.centre()).dot(walker.pos - other.pos);
                let have_traded = walker.cell != step.from && other.cell != step.to;
                other.begun == Some(mirror)
                    && !(have_traded && beyond >= PASSED * (walker.radius + other.radius))
            },
        )
    }
}

/// The velocity of a walker that is passing. It goes no further than the middle of the cell that it enters.
pub(super) fn velocity(walker: &Walker, step: CellStep, speed: f32) -> Vec2 {
    let (forwards, offset) = (step.to.centre() - step.from.centre(), step.to.centre() - walker.pos);
    let aside = forwards.perp_dot(offset) + 0.5 - walker.radius + INTO_THE_WALL;
    let share = |tiles: f32| (tiles * GAIN).clamp(-1.0, 1.0);
    (forwards * share(forwards.dot(offset)) + forwards.perp() * share(aside)) * speed
}
