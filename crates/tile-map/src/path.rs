//! The shortest path between two cells, by jump point search (Harabor and Grastien).
//!
//! It is A* that skips every cell at which no shortest path needs to turn.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use crate::{Cell, Grid};

/// The eight moves, straight ones first.
pub(crate) const MOVES: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Whole-number costs order paths exactly. This ratio is √2 to eleven places.
const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;

/// A straight jump ends after this many cells, whatever it has found. Otherwise a short walk over open ground would
/// look at the whole map.
const LONGEST_JUMP: i32 = 126;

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

/// A cell at which a path may turn.
#[derive(Clone, Copy)]
struct Turn {
    cell: Cell,
    /// The index of the turn before it.
    parent: usize,
    cost: u64,
}

impl Grid {
    /// A shortest path, or `None` if there is none. A diagonal move needs both cells beside it open.
    pub fn find_path(&self, from: Cell, to: Cell) -> Option<Path> {
        self.find_path_within(from, to, &mut { u32::MAX })
    }

    /// As [`Grid::find_path`], giving up once `effort` has run out. It takes 1 from that for each turn that it considers.
    pub fn find_path_within(&self, from: Cell, to: Cell, effort: &mut u32) -> Option<Path> {
        if self.is_wall(from) || self.is_wall(to) {
            return None;
        }
        let mut finished = Self::new(self.width(), self.height()).ok()?;
        let mut turns = vec![Turn { cell: from, parent: 0, cost: 0 }];
        let mut open = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((_, index)) = open.pop() {
            let Turn { cell, parent, cost } = turns[index];
            if cell == to {
                return Some(retrace(&turns, index));
            }
            if finished.is_wall(cell) {
                continue;
            }
            *effort = effort.checked_sub(1)?;
            finished.set_wall(cell, true).ok()?;
            let arrival = towards(turns[parent].cell, cell);
            for step in MOVES.into_iter().filter(|&step| self.may_turn(cell, arrival, step)) {
                if let Some(next) = self.jump(cell, step, to).filter(|&next| !finished.is_wall(next)) {
                    let cost = cost + octile(cell, next);
                    open.push((Reverse(cost + octile(next, to)), turns.len()));
                    turns.push(Turn { cell: next, parent: index, cost });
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

    /// Whether a path that arrived at a cell by one move can need to leave it by another.
    fn may_turn(&self, cell: Cell, (in_x, in_y): (i32, i32), (dx, dy): (i32, i32)) -> bool {
        match (in_x, in_y) {
            (0, 0) => true,
            // Going straight, it turns only round the end of a wall that it was passing.
            (_, 0) => dx != -in_x && (dy == 0 || self.is_wall(cell.offset(-in_x, dy))),
            (0, _) => dy != -in_y && (dx == 0 || self.is_wall(cell.offset(dx, -in_y))),
            _ => dx != -in_x && dy != -in_y,
        }
    }

    /// The first cell in a direction at which a path may turn or end.
    fn jump(&self, from: Cell, (dx, dy): (i32, i32), goal: Cell) -> Option<Cell> {
        match (dx, dy) {
            (_, 0) => self.jump_along_row(from, dx, goal),
            (0, _) => self.jump_along_column(from, dy, goal),
            _ => {
                let onwards = |&cell: &Cell| self.can_move(cell, dx, dy).then(|| cell.offset(dx, dy));
                core::iter::successors(onwards(&from), onwards).find(|&cell| {
                    cell == goal
                        || self
                            .jump_along_row(cell, dx, goal)
                            .or_else(|| self.jump_along_column(cell, dy, goal))
                            .is_some()
                })
            }
        }
    }

    /// Reads 63 cells of three rows at a time.
    fn jump_along_row(&self, mut from: Cell, dx: i32, goal: Cell) -> Option<Cell> {
        for _ in 0..LONGEST_JUMP / 63 {
            // Bit i is the cell i steps on.
            let ahead = |dy| {
                if dx > 0 {
                    self.row_bits(from.offset(0, dy))
                } else {
                    self.row_bits(from.offset(-63, dy)).reverse_bits()
                }
            };
            let wall_ends = |row: u64| row << 1 & !row;
            let to_goal = (goal.x - from.x) * dx;
            let goal_bit = if goal.y == from.y && (1..64).contains(&to_goal) { 1 << to_goal } else { 0 };
            let (walls, turns) = (ahead(0), wall_ends(ahead(-1)) | wall_ends(ahead(1)) | goal_bit);
            if walls | turns != 0 {
                let steps = turns.trailing_zeros();
                return (steps < walls.trailing_zeros()).then(|| from.offset(dx * steps as i32, 0));
            }
            from.x += dx * 63;
        }
        Some(from)
    }

    fn jump_along_column(&self, mut cell: Cell, dy: i32, goal: Cell) -> Option<Cell> {
        // The cell's west neighbour, itself and its east neighbour.
        let is_inland = cell.x > 0 && cell.x + 1 < self.width() as i32;
        let across = |cell: Cell| {
            let bits = if is_inland && self.contains(cell) {
                self.word_from(cell.x as usize - 1, cell.y as usize)
            } else {
                self.row_bits(cell.offset(-1, 0))
            };
            bits & 0b111
        };
        let mut behind = across(cell);
        for _ in 0..LONGEST_JUMP {
            cell.y += dy;
            let here = across(cell);
            if here & 0b010 != 0 {
                return None;
            }
            if behind & !here != 0 || cell == goal {
                return Some(cell);
            }
            behind = here;
        }
        Some(cell)
    }
}

fn towards(from: Cell, to: Cell) -> (i32, i32) {
    ((to.x - from.x).signum(), (to.y - from.y).signum())
}

/// Fills in the cells between the turns that lead to one.
fn retrace(turns: &[Turn], mut index: usize) -> Path {
    let mut cell = turns[index].cell;
    let mut cells = vec![cell];
    while index != 0 {
        index = turns[index].parent;
        let (dx, dy) = towards(cell, turns[index].cell);
        while cell != turns[index].cell {
            cell = cell.offset(dx, dy);
            cells.push(cell);
        }
    }
    cells.reverse();
    Path { cells }
}

/// The cost between two cells with no wall in the way.
fn octile(a: Cell, b: Cell) -> u64 {
    let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
}
