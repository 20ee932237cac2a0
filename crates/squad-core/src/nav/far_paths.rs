//! Paths for stragglers who are beyond the reach of a field.

use alloc::vec::Vec;

use tile_map::{Cell, Grid};

/// This many cells of a way are kept, which is more than anyone looks ahead.
const KEPT: usize = 12;

/// The start of a shortest path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FarPath {
    pub length: f32,
    /// The first is the one that it was asked from. A shorter path repeats its last.
    pub cells: [Cell; KEPT],
}

#[derive(Debug)]
struct Answer {
    ends: (Cell, Cell),
    way: Option<FarPath>,
    used: bool,
}

/// Each search is kept for as long as somebody asks for it, so one is made only when an end has moved to another cell.
#[derive(Debug, Default)]
pub(crate) struct FarPaths(Vec<Answer>);

impl FarPaths {
    /// Drops the answers that the last tick did not use, or all of them if a wall has changed.
    pub fn begin_tick(&mut self, walls_changed: bool) {
        self.0.retain_mut(|answer| core::mem::take(&mut answer.used) && !walls_changed);
    }

    pub(crate) fn find(&mut self, grid: &Grid, from: Cell, to: Cell) -> Option<FarPath> {
        if let Some(answer) = self.0.iter_mut().find(|answer| answer.ends == (from, to)) {
            answer.used = true;
            return answer.way;
        }
        let way = grid.find_path(from, to).map(|path| FarPath {
            length: path.length() as f32,
            cells: core::array::from_fn(|index| *path.cells().get(index).unwrap_or(&to)),
        });
        self.0.push(Answer { ends: (from, to), way, used: true });
        way
    }
}
