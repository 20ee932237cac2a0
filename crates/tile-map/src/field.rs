//! Distances to one goal from all the cells around it, worked out only as far as they are asked for.

use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

use glam::Vec2;

use crate::{Cell, Grid, path::MOVES};

/// Whole-number costs order paths exactly. This ratio is √2 to five places.
const STRAIGHT: u32 = 408;
const DIAGONAL: u32 = 577;
/// What a field that keeps to the right adds for each move along a wall on the left.
const WRONG_SIDE: u32 = 2 * STRAIGHT;
const UNREACHED: u32 = u32::MAX;

/// The way to one goal from any cell within a square around it.
///
/// The cost of a query depends on how far away it is, never on the size of the map, and its answer never
/// depends on earlier queries. Call [`PathField::forget`] after the grid changes.
#[derive(Clone, Debug)]
pub struct PathField {
    reach: i32,
    goal: Cell,
    costs: Vec<u32>,
    /// No cell that has been reached is further than this from the middle of `costs`.
    spread: usize,
    /// Dijkstra's frontier, as cost and index. It is kept so that the next query can resume the search.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
    started: bool,
    keeps_right: bool,
}

impl PathField {
    /// A field that covers `reach` cells on each side of its goal, which starts as cell (0, 0).
    pub fn new(reach: u8) -> Self {
        let side = 2 * usize::from(reach) + 1;
        Self {
            reach: reach.into(),
            goal: Cell::default(),
            costs: vec![UNREACHED; side * side],
            spread: 0,
            frontier: BinaryHeap::with_capacity(16 * side),
            started: false,
            keeps_right: false,
        }
    }

    /// The same field for walkers in traffic. They take no diagonal moves, and keep to the right wherever there is
    /// a wall on the left and room on the right. So two files that meet in a corridor are on opposite sides of it.
    ///
    /// Its distances count each move on the wrong side as three tiles.
    #[must_use]
    pub fn keeping_right(self) -> Self {
        Self { keeps_right: true, started: false, ..self }
    }

    /// Moves the goal. What is known is kept if the goal is the same.
    pub fn set_goal(&mut self, goal: Cell) {
        self.started &= goal == self.goal;
        self.goal = goal;
    }

    /// Drops what is known.
    pub fn forget(&mut self) {
        self.started = false;
    }

    /// Drops what is known if it could depend on a cell that has changed.
    pub fn forget_near(&mut self, cell: Cell) {
        let distance = cell.x.abs_diff(self.goal.x).max(cell.y.abs_diff(self.goal.y));
        self.started &= distance > self.reach.unsigned_abs() + 1;
    }

    /// The length of the shortest path from a cell to the goal, if one lies within the field's square.
    pub fn distance(&mut self, grid: &Grid, from: Cell) -> Option<f32> {
        self.cost(grid, from).map(|cost| cost as f32 / STRAIGHT as f32)
    }

    /// The distance from any point to the middle of the goal. It changes smoothly as the point moves.
    pub fn distance_from_point(&mut self, grid: &Grid, from: Vec2) -> Option<f32> {
        let cell = Cell::at(from);
        let own = self.cost(grid, cell)?;
        let through =
            |(cell, cost): (Cell, u32)| from.distance(cell.centre()) + cost as f32 / STRAIGHT as f32;
        Some(self.downhill(grid, cell, own).map(through).fold(through((cell, own)), f32::min))
    }

    /// The next cell on a shortest path. `None` at the goal, and where there is no path.
    pub fn next(&mut self, grid: &Grid, from: Cell) -> Option<Cell> {
        let own = self.cost(grid, from)?;
        let on_path = |&(cell, cost): &(Cell, u32)| cost + self.move_cost(grid, from, cell) == own;
        self.downhill(grid, from, own).find(on_path).map(|(cell, _)| cell)
    }

    /// Each neighbour that is nearer to the goal, with whether it is on a shortest path.
    pub fn ways_on<'a>(&'a mut self, grid: &'a Grid, from: Cell) -> impl Iterator<Item = (Cell, bool)> + 'a {
        let (own, field) = (self.cost(grid, from).unwrap_or(0), &*self);
        field
            .downhill(grid, from, own)
            .map(move |(cell, cost)| (cell, cost + field.move_cost(grid, from, cell) == own))
    }

    fn moves(&self) -> &'static [(i32, i32)] {
        if self.keeps_right { &MOVES[..4] } else { &MOVES }
    }

    #[inline]
    fn move_cost(&self, grid: &Grid, from: Cell, to: Cell) -> u32 {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        if dx != 0 && dy != 0 {
            return DIAGONAL;
        }
        // With y growing downwards, side 1 is the right.
        let wall_on = |side: i32| {
            let beside = to.offset(-side * dy, side * dx);
            grid.is_wall(beside)
                || grid.is_wall(beside.offset(dx, dy))
                || grid.is_wall(beside.offset(-dx, -dy))
        };
        if self.keeps_right && wall_on(-1) && !wall_on(1) { STRAIGHT + WRONG_SIDE } else { STRAIGHT }
    }

    /// The neighbours of a finished cell that are nearer to the goal. Dijkstra has finished those too.
    fn downhill(&self, grid: &Grid, from: Cell, own: u32) -> impl Iterator<Item = (Cell, u32)> {
        self.moves().iter().filter_map(move |&(dx, dy)| {
            let cell = from.offset(dx, dy);
            let cost = self.costs[self.index(cell)?];
            (cost < own && grid.can_move(from, dx, dy)).then_some((cell, cost))
        })
    }

    /// Searches on until the cost of `cell` is final.
    fn cost(&mut self, grid: &Grid, cell: Cell) -> Option<u32> {
        let wanted = self.index(cell).filter(|_| !grid.is_wall(cell) && !grid.is_wall(self.goal))?;
        if !self.started {
            let middle = self.costs.len() / 2;
            self.costs[middle - self.spread..=middle + self.spread].fill(UNREACHED);
            self.spread = 0;
            self.costs[middle] = 0;
            self.frontier.clear();
            self.frontier.push(Reverse((0, middle as u32)));
            self.started = true;
        }
        while let Some(&Reverse((cost, index))) = self.frontier.peek()
            && cost < self.costs[wanted]
        {
            self.frontier.pop();
            if cost == self.costs[index as usize] {
                self.expand(grid, index as i32, cost);
            }
        }
        Some(self.costs[wanted]).filter(|&cost| cost != UNREACHED)
    }

    fn expand(&mut self, grid: &Grid, index: i32, cost: u32) {
        let side = 2 * self.reach + 1;
        let cell = self.goal.offset(index % side - self.reach, index / side - self.reach);
        for &(dx, dy) in self.moves() {
            // A straight move is the cheapest, so comparing with its cost rules out most neighbours.
            if let Some(next) = self.index(cell.offset(dx, dy))
                && cost + STRAIGHT < self.costs[next]
                && grid.can_move(cell, dx, dy)
                && let cost = cost + self.move_cost(grid, cell.offset(dx, dy), cell)
                && cost < self.costs[next]
            {
                self.costs[next] = cost;
                self.frontier.push(Reverse((cost, next as u32)));
                self.spread = self.spread.max(next.abs_diff(self.costs.len() / 2));
            }
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let reach = self.reach.unsigned_abs();
        (cell.x.abs_diff(self.goal.x) <= reach && cell.y.abs_diff(self.goal.y) <= reach).then(|| {
            let (x, y) = (cell.x - self.goal.x + self.reach, cell.y - self.goal.y + self.reach);
            (y * (2 * self.reach + 1) + x) as usize
        })
    }
}
