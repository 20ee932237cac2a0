//! Steps that were begun on an earlier tick. Deciding afresh on every tick would have walkers dither on the edges
//! between cells, so a step is finished unless it gets nowhere.

use tile_map::{Cell, Grid};

use super::{Traffic, turns::LONGEST_QUEUE, walker::Status};
use crate::{body::agent::CellStep, time::TICKS_PER_SECOND};

/// A step that has not left its cell after this many ticks is decided again.
pub(super) const LONGEST_STEP: u32 = 3 * TICKS_PER_SECOND / 4;

impl Traffic {
    pub(super) fn resume_steps(&mut self, grid: &Grid) {
        for index in 0..self.walkers.len() {
            if let Some(step) = self.walkers[index].cell_step.filter(|step| step.ticks >= LONGEST_STEP) {
                self.break_ring(step);
            }
        }
        for index in 0..self.walkers.len() {
            if let Some(CellStep { to, yielding, ticks, .. }) = self.walkers[index].cell_step
                && ticks < LONGEST_STEP
                && !grid.is_wall(to)
            {
                self.step(index, if yielding { Status::Yielding(to) } else { Status::Walking(to) });
                self.walkers[index].is_mid_step = true;
            }
        }
    }

    /// If a step closes a ring in which each steps into the cell of the next, none of them can move. One who decides
    /// alone would only join the ring again, so all of them decide afresh.
    fn break_ring(&mut self, step: CellStep) {
        let cells = core::iter::successors(Some(step.to), |&cell| Some(self.leaving(cell)?.1));
        let Some(others) = cells.take(LONGEST_QUEUE).position(|cell| cell == step.from) else { return };
        let mut cell = step.to;
        for _ in 0..others {
            let Some((index, to)) = self.leaving(cell) else { return };
            (self.walkers[index].cell_step, cell) = (None, to);
        }
    }

    /// A walker who has begun a step out of a cell, and where to.
    fn leaving(&self, cell: Cell) -> Option<(usize, Cell)> {
        self.occupants(cell).find_map(|index| Some((index, self.walkers[index].cell_step?.to)))
    }
}
