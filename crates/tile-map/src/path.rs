//! The shortest path between two cells, by A*.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use crate::{Cell, Grid};

/// The eight moves, straight ones first.
pub(crate) const MOVES: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Whole-number costs order paths exactly. This ratio is √2 to twelve places.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

/// A walk from cell to neighbouring cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    cells: Vec<Cell>,
}

impl Path {
    /// Every cell on the way, both ends included.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The length in tiles: 1 for each straight move and √2 for each diagonal one.
    pub fn length(&self) -> f64 {
        let diagonals =
            self.cells.windows(2).filter(|pair| pair[0].x != pair[1].x && pair[0].y != pair[1].y).count();
        (self.cells.len() - 1 - diagonals) as f64 + diagonals as f64 * core::f64::consts::SQRT_2
    }
}

impl Grid {
    /// A shortest path, or `None` if there is none. A diagonal move needs both cells beside it open.
    pub fn find_path(&self, from: Cell, to: Cell) -> Option<Path> {
        if self.is_wall(from) || self.is_wall(to) {
            return None;
        }
        let index = |cell: Cell| cell.y as usize * self.width() + cell.x as usize;
        // For each finished cell, one more than the index of the move that reached it.
        let mut reached_by = vec![0_u8; self.width() * self.height()];
        let mut open = BinaryHeap::from([(Reverse(octile(from, to)), 0, from, 1)]);
        while let Some((_, cost, cell, by)) = open.pop() {
            if reached_by[index(cell)] != 0 {
                continue;
            }
            reached_by[index(cell)] = by;
            if cell == to {
                let back = |&cell: &Cell| {
                    let (dx, dy) = MOVES[usize::from(reached_by[index(cell)]) - 1];
                    (cell != from).then(|| cell.offset(-dx, -dy))
                };
                let mut cells: Vec<Cell> = core::iter::successors(Some(to), back).collect();
                cells.reverse();
                return Some(Path { cells });
            }
            for (by, (dx, dy)) in (1..).zip(MOVES) {
                let next = cell.offset(dx, dy);
                if self.can_move(cell, dx, dy) && reached_by[index(next)] == 0 {
                    let cost = cost + octile(cell, next);
                    open.push((Reverse(cost + octile(next, to)), cost, next, by));
                }
            }
        }
        None
    }

    /// Whether one of the eight moves out of an open cell is free and cuts no corner.
    #[inline]
    pub(crate) fn can_move(&self, from: Cell, dx: i32, dy: i32) -> bool {
        !self.is_wall(from.offset(dx, dy))
            && !self.is_wall(from.offset(dx, 0))
            && !self.is_wall(from.offset(0, dy))
    }
}

/// The cost between two cells with no wall in the way.
fn octile(a: Cell, b: Cell) -> u64 {
    let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
}
