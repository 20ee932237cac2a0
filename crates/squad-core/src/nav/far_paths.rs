//! Paths for stragglers who are beyond the reach of a field.

use alloc::vec::Vec;

use tile_map::Cell;

use super::{layers::Layer, paths::Stretch, router::Router};

/// This many cells of a way are kept, which is more than anyone looks ahead.
const KEPT: usize = 12;
/// A straggler looks for the very shortest way only from within this many tiles.
const EXACT: f32 = 128.0;

/// The start of a shortest path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FarPath {
    pub length: f32,
    /// The first is the one that it was asked from. A shorter path repeats its last.
    pub cells: [Cell; KEPT],
}

#[derive(Debug)]
struct Answer {
    /// The stamp of its layer, and its two ends.
    question: (u64, Cell, Cell),
    way: Option<FarPath>,
    used: bool,
}

/// Each search is kept for as long as somebody asks for it, so one is made only when an end has moved to another cell.
#[derive(Debug, Default)]
pub(crate) struct FarPaths {
    answers: Vec<Answer>,
    router: Router,
}

impl FarPaths {
    /// Drops the answers that the last tick did not use.
    pub fn begin_tick(&mut self) {
        self.answers.retain_mut(|answer| core::mem::take(&mut answer.used));
        self.router.effort.begin_round();
    }

    pub fn find(&mut self, layer: &Layer, from: Cell, to: Cell) -> Option<FarPath> {
        let question = (layer.stamp, from, to);
        if let Some(answer) = self.answers.iter_mut().find(|answer| answer.question == question) {
            answer.used = true;
            return answer.way;
        }
        let path = layer
            .regions
            .are_connected(&layer.grid, from, to)
            .then(|| self.router.path(layer, from, to, EXACT));
        let way = path.flatten().map(|Stretch { cells, length }| FarPath {
            length,
            cells: core::array::from_fn(|index| cells[index.min(cells.len() - 1)]),
        });
        self.answers.push(Answer { question, way, used: true });
        way
    }
}
