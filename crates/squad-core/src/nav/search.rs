//! A breadth-first search over the cells near one, for the nearest that will do.

use alloc::{
    collections::{BTreeSet, VecDeque},
    vec::Vec,
};

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::memory::make_room;

/// A search looks at no more than this many cells, and no further than this along either axis.
pub(crate) const MOST_CELLS: usize = 400;
const REACH: i32 = 63;

/// The four moves between cells, each a right turn from the one before.
pub(crate) const MOVES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// What a search is to make of a cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Finding {
    Shut,
    Passable,
    Goal,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Found(Cell),
    /// Every cell that could be reached was looked at.
    Enclosed,
    GaveUp,
}

#[derive(Debug, Default)]
pub(crate) struct Search {
    /// Each cell that was reached, with the index of the one that it was reached from.
    reached: Vec<(Cell, usize)>,
}

impl Search {
    pub fn make_room(&mut self) {
        make_room(&mut self.reached, MOST_CELLS);
    }

    /// `moves` are in the order that breaks a tie. `judge` is shown each open cell, after the one before it.
    pub fn run(
        &mut self,
        grid: &Grid,
        start: Cell,
        moves: [(i32, i32); 4],
        mut judge: impl FnMut(Cell, Cell) -> Finding,
    ) -> Outcome {
        // A bit for each cell of the square round the start.
        let mut seen = [0_u128; 2 * REACH as usize + 1];
        seen[REACH as usize] = 1 << REACH;
        self.reached.clear();
        self.reached.push((start, 0));
        let mut index = 0;
        while let Some(&(from, _)) = self.reached.get(index) {
            for cell in
                moves.map(|(dx, dy)| from.offset(dx, dy)).into_iter().filter(|&cell| !grid.is_wall(cell))
            {
                let (dx, dy) = (cell.x - start.x, cell.y - start.y);
                if dx.abs().max(dy.abs()) > REACH || self.reached.len() == MOST_CELLS {
                    return Outcome::GaveUp;
                }
                let (row, bit) = (&mut seen[(dy + REACH) as usize], 1 << (dx + REACH));
                let finding = if *row & bit == 0 { judge(from, cell) } else { Finding::Shut };
                if finding != Finding::Shut {
                    *row |= bit;
                    self.reached.push((cell, index));
                }
                if finding == Finding::Goal {
                    return Outcome::Found(cell);
                }
            }
            index += 1;
        }
        Outcome::Enclosed
    }

    /// The cells that the last search reached, its start first.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.reached.iter().map(|&(cell, _)| cell)
    }

    /// Follows the largest branch of the last search, and returns the cell that lies `beyond` cells past the fork at which
    /// the other branches have held `aside` cells, or past the last fork that leaves so much room. `None` with no fork.
    pub fn past_a_fork(&self, aside: usize, beyond: usize) -> Option<Cell> {
        let mut sizes = [1_u16; MOST_CELLS];
        for (index, &(_, parent)) in self.reached.iter().enumerate().skip(1).rev() {
            sizes[parent] += sizes[index];
        }
        let largest_child = |&parent: &usize| {
            (parent + 1..self.reached.len())
                .filter(|&it| self.reached[it].1 == parent)
                .max_by_key(|&it| sizes[it])
        };
        let spine = || core::iter::successors(Some(0), largest_child);
        let (mut held, mut fork) = (0, None);
        for (depth, (cell, next)) in spine().zip(spine().skip(1)).enumerate() {
            let branches = usize::from(sizes[cell] - sizes[next] - 1);
            if held >= aside || fork.is_some() && usize::from(sizes[next]) < beyond {
                break;
            }
            if branches > 0 {
                (held, fork) = (held + branches, Some(depth));
            }
        }
        spine().take(fork? + beyond + 1).last().map(|index| self.reached[index].0)
    }

    /// Appends the way to a cell that the last search reached, leaving out the start.
    pub fn append_way(&self, to: Cell, way: &mut Vec<Cell>) {
        let (first, mut index) = (way.len(), self.cells().position(|cell| cell == to).unwrap_or(0));
        while index != 0 {
            way.push(self.reached[index].0);
            index = self.reached[index].1;
        }
        way[first..].reverse();
    }
}

/// The middles of the open cells that can be reached from a point, nearest first.
pub(crate) fn cells_by_foot(grid: &Grid, from: Vec2) -> impl Iterator<Item = Vec2> {
    let start = Cell::at(from);
    let (mut queue, mut seen) = (VecDeque::from([start]), BTreeSet::from([(start.x, start.y)]));
    core::iter::from_fn(move || {
        let cell = queue.pop_front()?;
        let neighbours = [(-1, 0), (0, -1), (1, 0), (0, 1)].map(|(dx, dy)| cell.offset(dx, dy));
        queue.extend(neighbours.into_iter().filter(|&it| !grid.is_wall(it) && seen.insert((it.x, it.y))));
        Some(cell.centre())
    })
}
