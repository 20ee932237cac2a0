//! A path across the whole map, and how far along it an anchor has got.

use alloc::sync::Arc;

use glam::Vec2;
use tile_map::Cell;

/// What is left of a path from cell to cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trail {
    /// The cells at which the whole path turns, and its last. Clones of a simulation share them.
    pub turns: Arc<[Cell]>,
    /// The cell that the anchor makes for.
    pub next: Cell,
    /// The index of the turn that `next` leads to.
    pub leg: u32,
    /// Where the way ends, if the path is only its first stretch.
    pub onward: Option<Cell>,
}

impl Trail {
    /// A trail along some cells, of which there is at least one, on the way to `end`.
    pub fn new(cells: &[Cell], end: Cell) -> Self {
        let turns =
            cells.windows(3).filter(|three| towards(three[0], three[1]) != towards(three[1], three[2]));
        let last = cells[cells.len() - 1];
        Self {
            turns: turns.map(|three| three[1]).chain([last]).collect(),
            next: cells[0],
            leg: 0,
            onward: Some(end).filter(|&end| end != last),
        }
    }

    /// Where the whole way ends.
    pub fn end(&self) -> Cell {
        self.onward.unwrap_or(self.last())
    }

    pub fn last(&self) -> Cell {
        *self.turns.last().unwrap_or(&self.next)
    }

    /// The length of what is left, from a point that makes for `next`.
    pub fn length_from(&self, from: Vec2) -> f32 {
        let points = [&self.next]
            .into_iter()
            .chain(self.turns.iter().skip(self.leg as usize))
            .map(|cell| cell.centre());
        points.fold((0.0, from), |(length, last), point| (length + last.distance(point), point)).0
    }

    /// The cells from `next` to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        core::iter::successors(Some((self.next, self.leg)), |&place| self.after(place)).map(|(cell, _)| cell)
    }

    /// Makes for the cell after `next`, if there is one.
    pub fn advance(&mut self) {
        (self.next, self.leg) = self.after((self.next, self.leg)).unwrap_or((self.next, self.leg));
    }

    /// Whether a wall at a cell would block what is left. A diagonal move needs both cells beside it.
    pub fn needs(&self, cell: Cell) -> bool {
        let ends = self.turns.iter().skip(self.leg as usize);
        [&self.next].into_iter().chain(ends.clone()).zip(ends).any(|(a, b)| {
            let within = |a: i32, b: i32, at: i32| (a.min(b)..=a.max(b)).contains(&at);
            let is_straight = a.x == b.x || a.y == b.y;
            within(a.x, b.x, cell.x)
                && within(a.y, b.y, cell.y)
                && (is_straight || cell.x.abs_diff(a.x).abs_diff(cell.y.abs_diff(a.y)) <= 1)
        })
    }

    fn after(&self, (cell, leg): (Cell, u32)) -> Option<(Cell, u32)> {
        let (leg, &turn) = (leg..).zip(self.turns.get(leg as usize..)?).find(|&(_, &turn)| turn != cell)?;
        let (dx, dy) = towards(cell, turn);
        Some((cell.offset(dx, dy), leg))
    }
}

/// The move that leads from one cell towards another.
pub(crate) fn towards(from: Cell, to: Cell) -> (i32, i32) {
    ((to.x - from.x).signum(), (to.y - from.y).signum())
}
