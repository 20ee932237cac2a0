//! Ways back for stragglers who are beyond the reach of a path field.

use alloc::vec::Vec;

use tile_map::{Cell, Grid};

/// This many cells of a way are kept, which is more than anyone looks ahead.
/// Fixed, since it is only storage.
const KEPT: usize = 12;

/// The start of a shortest path.
#[derive(Clone, Copy, Debug)]
pub(super) struct FarWay {
    pub length: f32,
    /// The first is the one that it was asked from. A shorter path repeats its last.
    pub cells: [Cell; KEPT],
}

#[derive(Debug)]
struct Answer {
    ends: (Cell, Cell),
    way: Option<FarWay>,
    used: bool,
}

/// Each search is kept for as long as somebody asks for it, so one is made only when an end has moved to another cell.
#[derive(Debug, Default)]
pub(crate) struct FarWays(Vec<Answer>);

impl FarWays {
    /// Drops the answers that the last tick did not use, or all of them if a wall has changed.
    pub fn begin_tick(&mut self, walls_changed: bool) {
        self.0.retain_mut(|answer| core::mem::take(&mut answer.used) && !walls_changed);
    }

    pub(super) fn find(&mut self, grid: &Grid, from: Cell, to: Cell) -> Option<FarWay> {
        if let Some(answer) = self.0.iter_mut().find(|answer| answer.ends == (from, to)) {
            answer.used = true;
            return answer.way;
        }
        let way = grid.find_path(from, to).map(|path| FarWay {
            length: path.length() as f32,
            cells: core::array::from_fn(|index| *path.cells().get(index).unwrap_or(&to)),
        });
        self.0.push(Answer { ends: (from, to), way, used: true });
        way
    }
}
