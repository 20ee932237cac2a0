//! Steps that were begun on an earlier tick. Deciding afresh on every tick would have walkers dither on the edges
//! between cells, so a step is finished unless it gets nowhere.

use tile_map::{Cell, Grid};

use super::{Traffic, turns::LONGEST_QUEUE, walker::Walker};
use crate::{
    body::gait::{CellStep, StepKind},
    math::mix,
    nav::search::MOVES,
    time::TICKS_PER_SECOND,
};

/// A step is decided again each time that it has made no headway for this many ticks.
const PATIENCE: u32 = TICKS_PER_SECOND / 2;

impl Traffic {
    pub(super) fn resume_steps(&mut self, grid: &Grid, tick: u64) {
        for index in 0..self.walkers.len() {
            let Some(step) = self.walkers[index].begun else { continue };
            if grid.is_wall(step.to) || !self.is_unfinished(index, step) {
                self.walkers[index].begun = None;
            }
        }
        for index in 0..self.walkers.len() {
            let Walker { begun: Some(step), stalled, .. } = self.walkers[index] else { continue };
            if stalled % PATIENCE == PATIENCE - 1 {
                self.break_ring(step);
                self.walkers[index].begun = (stalled > 2 * PATIENCE)
                    .then(|| self.any_other_step(grid, tick, index, step.to))
                    .flatten();
            }
        }
        for index in 0..self.walkers.len() {
            // Two pass each other together, or not at all.
            if let Some(step) = self.walkers[index].begun.filter(|&step| self.is_unfinished(index, step)) {
                self.begin(index, step);
                self.walkers[index].is_mid_step = true;
            }
        }
    }

    fn is_unfinished(&self, index: usize, step: CellStep) -> bool {
        match step.kind {
            StepKind::Past(other) => self.is_still_passing(index, step, other),
            _ => step.from == self.walkers[index].cell,
        }
    }

    /// A step to some empty cell, for a walker whose best step has failed again and again. Bodies can be wedged within a
    /// cell in ways that no rule about cells foresees, and then the planner backtracks at random.
    fn any_other_step(&self, grid: &Grid, tick: u64, index: usize, failed: Cell) -> Option<CellStep> {
        let (from, mut moves) = (self.walkers[index].cell, MOVES);
        moves.rotate_left(mix(tick, self.walkers[index].id.0.into()) as u8 as usize % MOVES.len());
        let is_free = |&to: &Cell| to != failed && !grid.is_wall(to) && self.floor.at(to).occupant.is_none();
        let to = moves.map(|(dx, dy)| from.offset(dx, dy)).into_iter().find(is_free)?;
        Some(CellStep { from, to, kind: StepKind::Aside })
    }

    /// If a step closes a ring in which each steps into the cell of the next, none of them can move. One who decides
    /// alone would only join the ring again, so all of them decide afresh.
    fn break_ring(&mut self, step: CellStep) {
        let cells = core::iter::successors(Some(step.to), |&cell| Some(self.leaving(cell)?.1));
        let Some(others) = cells.take(LONGEST_QUEUE).position(|cell| cell == step.from) else { return };
        let mut cell = step.to;
        for _ in 0..others {
            let Some((index, to)) = self.leaving(cell) else { return };
            (self.walkers[index].begun, cell) = (None, to);
        }
    }

    /// A walker who has begun a step out of a cell, and where to.
    fn leaving(&self, cell: Cell) -> Option<(usize, Cell)> {
        self.occupants(cell).find_map(|index| Some((index, self.walkers[index].begun?.to)))
    }
}
