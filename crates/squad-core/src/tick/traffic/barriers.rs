//! The moves between cells that solid bodies shut to one squad, and the ways round them.

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::{
    Traffic,
    floor::MOVES,
    search::Finding,
    ways::{LONGEST_WAY, next_down, reach_of},
};
use crate::{BodyId, Segment, near::Obstacle, tick::solid::FIRM};

/// Solid bodies count within this many cells of a squad's anchor, along either axis.
pub(super) const REACH: i32 = 31;
const SIDE: usize = 2 * REACH as usize + 2;
/// An agent whose first move would graze a solid body by no more than this slides round it.
const GRAZE: f32 = 0.08;

#[derive(Debug)]
pub(super) struct Barriers {
    corner: Cell,
    /// A bit for each cell from which the move along +x is shut, and one for the move along +y.
    shut: [[u64; SIDE]; 2],
}

impl Barriers {
    /// `None` if there is nothing solid.
    pub fn round(anchor: Vec2, radius: f32, solids: &[(BodyId, Obstacle)]) -> Option<Self> {
        if solids.is_empty() {
            return None;
        }
        let mut barriers = Self { corner: Cell::at(anchor).offset(-REACH, -REACH), shut: [[0; SIDE]; 2] };
        for (_, solid) in solids {
            let contact = solid.radius + radius;
            for cell in
                Cell::between(Cell::at(solid.centre - contact - 1.0), Cell::at(solid.centre + contact))
            {
                for (axis, step) in [Vec2::X, Vec2::Y].into_iter().enumerate() {
                    if Segment::new(cell.centre(), cell.centre() + step).distance_to(solid.centre) < contact
                        && let Some((row, bit)) = barriers.place_of(cell)
                    {
                        barriers.shut[axis][row] |= bit;
                    }
                }
            }
        }
        Some(barriers)
    }

    fn shuts(&self, from: Cell, to: Cell) -> bool {
        let (axis, first) = (usize::from(from.x == to.x), Cell::new(from.x.min(to.x), from.y.min(to.y)));
        self.place_of(first).is_some_and(|(row, bit)| self.shut[axis][row] & bit != 0)
    }

    fn place_of(&self, cell: Cell) -> Option<(usize, u64)> {
        let (column, row) = ((cell.x - self.corner.x) as usize, (cell.y - self.corner.y) as usize);
        (column < SIDE && row < SIDE).then(|| (row, 1 << column))
    }
}

impl Traffic {
    /// Gives a walker a way round solid bodies, if its own way down a field is shut, and says whether it is.
    ///
    /// The way leads to the nearest cell that is within `enough` of the field's goal. If there is none, it leads as
    /// near as the walker can get, where it waits.
    pub(super) fn go_round(
        &mut self,
        grid: &Grid,
        (barriers, solids): (&Barriers, &[(BodyId, Obstacle)]),
        (field, goal, enough): (usize, Cell, f32),
        index: usize,
    ) -> bool {
        let (field, walker) = (&mut self.fields[field], &self.walkers[index]);
        // A walker is seldom in the middle of its cell, so its first move is judged from where it stands.
        let is_shut = |from: Cell, to: Cell| {
            if from != walker.cell {
                return barriers.shuts(from, to);
            }
            let step = Segment::new(walker.pos, to.centre());
            solids.iter().any(|(_, it)| {
                let contact = (it.radius + walker.radius) * FIRM;
                it.centre.distance(to.centre()) < contact
                    || step.distance_to(it.centre) < contact.min(it.centre.distance(walker.pos)) - GRAZE
            })
        };
        let mut cell = walker.cell;
        let mut moves_shut = (0..LONGEST_WAY).map_while(|_| {
            let next = next_down(field, grid, cell, goal)?;
            let is_far = field.distance(grid, cell).is_some_and(|distance| distance > enough);
            is_far.then(|| is_shut(core::mem::replace(&mut cell, next), next))
        });
        if !moves_shut.any(|shut| shut) {
            return false;
        }

        let mut best = (field.distance(grid, walker.cell).unwrap_or(f32::MAX), walker.cell);
        self.search.run(grid, walker.cell, MOVES, |from, to| {
            if is_shut(from, to) {
                return Finding::Shut;
            }
            let distance = field.distance(grid, to).unwrap_or(f32::MAX);
            if distance < best.0 {
                best = (distance, to);
            }
            if distance <= enough { Finding::Goal } else { Finding::Passable }
        });
        let start = self.ways.len();
        self.search.append_way(best.1, &mut self.ways);
        self.ways.truncate(start + reach_of(grid, &self.ways[start..]));
        true
    }
}
