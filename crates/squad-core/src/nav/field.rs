//! The exact distance to some goals from every cell of a square, which all who go there share. These are the tiles of
//! Emerson's flow fields.

use alloc::vec::Vec;

use tile_map::Cell;

use super::layers::Layer;

/// Whole-number costs, in a ratio that is near to √2.
const STRAIGHT: u16 = 5;
const DIAGONAL: u16 = 7;
const WALL: u16 = u16::MAX;
const UNREACHED: u16 = WALL - 1;

/// For each cost modulo the longest move, the cells that have been given it.
pub(super) type Frontier = [Vec<u16>; DIAGONAL as usize + 1];

#[derive(Debug, Default)]
pub(super) struct Field {
    /// The cell of the first cost. A ring of walls runs round the square, so no move needs a check of bounds.
    corner: Cell,
    side: i32,
    costs: Vec<u16>,
}

impl Field {
    /// Fills a square whose side is a multiple of 32. `goals` are in it or just outside, each with a distance to start from,
    /// and come in order of that.
    pub fn fill(
        &mut self,
        layer: &Layer,
        (corner, side): (Cell, i32),
        goals: &[(f32, Cell)],
        frontier: &mut Frontier,
    ) {
        (self.corner, self.side) = (corner.offset(-2, -2), side + 4);
        self.costs.clear();
        self.costs.resize((self.side * self.side) as usize, WALL);
        for first in (0..side).flat_map(|y| (0..side).step_by(32).map(move |x| corner.offset(x, y))) {
            if let (room @ 1.., Some(start)) =
                (layer.grid.room_in_row(first, layer.regions.size()), self.index(first))
            {
                (0..)
                    .zip(&mut self.costs[start..start + 32])
                    .for_each(|(bit, cost)| *cost -= (room >> bit & 1) as u16);
            }
        }
        let mut goals =
            goals.iter().map(|&(distance, cell)| ((distance * f32::from(STRAIGHT)) as u16, cell)).peekable();
        for cost in 0..UNREACHED - DIAGONAL {
            let mut cells = core::mem::take(&mut frontier[usize::from(cost) % frontier.len()]);
            while let Some((_, cell)) = goals.next_if(|&(start, _)| start <= cost) {
                if let Some(index) = self.index(cell).filter(|&index| self.costs[index] > cost) {
                    self.costs[index] = cost;
                    cells.push(index as u16);
                }
            }
            cells.drain(..).for_each(|index| self.expand(index.into(), cost, frontier));
            frontier[usize::from(cost) % frontier.len()] = cells;
            if goals.peek().is_none() && frontier.iter().all(Vec::is_empty) {
                break;
            }
        }
        frontier.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    fn expand(&mut self, index: usize, cost: u16, frontier: &mut Frontier) {
        if self.costs[index] != cost {
            return;
        }
        let row = self.side as usize;
        let [east, west, south, north] =
            [index + 1, index - 1, index + row, index - row].map(|it| self.costs[it] != WALL);
        let mut reach = |is_open: bool, next: usize, cost: u16| {
            if is_open && (cost + 1..WALL).contains(&self.costs[next]) {
                self.costs[next] = cost;
                frontier[usize::from(cost) % frontier.len()].push(next as u16);
            }
        };
        [index + 1, index - 1, index + row, index - row]
            .into_iter()
            .for_each(|next| reach(true, next, cost + STRAIGHT));
        reach(south && east, index + row + 1, cost + DIAGONAL);
        reach(south && west, index + row - 1, cost + DIAGONAL);
        reach(north && east, index - row + 1, cost + DIAGONAL);
        reach(north && west, index - row - 1, cost + DIAGONAL);
    }

    /// The length of the way from a cell, if there is one within the square.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<f32> {
        Some(self.costs[self.index(cell)?])
            .filter(|&cost| cost < UNREACHED)
            .map(|cost| f32::from(cost) / f32::from(STRAIGHT))
    }

    /// The cells of the way from one that has a distance, without that one.
    pub fn way(&self, from: Cell) -> impl Iterator<Item = Cell> {
        const MOVES: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        // Straight moves and diagonal ones take turns where both are as short, which keeps a way near to the straight line.
        let next = move |&(cell, turn): &(Cell, usize)| {
            let index = self.index(cell)? as i32;
            let cost = |dx: i32, dy: i32| self.costs[(index + dx + dy * self.side) as usize];
            let leads_on = |&(dx, dy): &(i32, i32)| {
                let is_diagonal = dx != 0 && dy != 0;
                cost(dx, dy).checked_add(if is_diagonal { DIAGONAL } else { STRAIGHT }) == Some(cost(0, 0))
                    && cost(dx, 0) != WALL
                    && cost(0, dy) != WALL
            };
            let (dx, dy) = (turn..turn + 8).map(|index| MOVES[index % 8]).find(leads_on)?;
            Some((cell.offset(dx, dy), turn ^ 4))
        };
        core::iter::successors(next(&(from, 0)), next).map(|(cell, _)| cell)
    }

    /// `None` for a cell of the outer ring, or beyond it.
    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.corner.x, cell.y - self.corner.y);
        ((1..self.side - 1).contains(&x) && (1..self.side - 1).contains(&y))
            .then(|| (y * self.side + x) as usize)
    }
}
