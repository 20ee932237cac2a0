//! What traffic knows of each cell in one tick: who stands in it, who is stepping into it, and who needs it soon.

use alloc::vec::Vec;

use tile_map::{Cell, Grid};

use crate::{near::make_room, rules::mix::mix};

/// The table has this many slots for each agent, of which claims may fill half.
const SLOTS_EACH: usize = 32;
const FEWEST_SLOTS: usize = 256;

/// The four moves between cells, each a right turn from the one before.
pub(super) const MOVES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// Walkers are named by their index.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spot {
    /// One walker whose centre is in the cell. Any others follow from its `cellmate`.
    pub occupant: Option<usize>,
    pub entering: Option<usize>,
    pub claim: Option<Claim>,
}

/// A cell is on a walker's way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub by: usize,
    /// The move with which it will leave the cell.
    pub heading: (i32, i32),
}

/// A hash table, so that its size depends on the number of agents and not on the map's. Nothing reads it in order.
#[derive(Debug, Default)]
pub(super) struct Floor {
    slots: Vec<Option<(Cell, Spot)>>,
    used: Vec<usize>,
}

impl Floor {
    pub fn make_room(&mut self, agents: usize) {
        make_room(&mut self.slots, size_for(agents));
        make_room(&mut self.used, size_for(agents));
    }

    pub fn clear(&mut self, agents: usize) {
        self.used.drain(..).for_each(|index| self.slots[index] = None);
        self.slots.resize(size_for(agents), None);
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Spot {
        self.slots[self.find(cell)].map(|(_, spot)| spot).unwrap_or_default()
    }

    pub fn at_mut(&mut self, cell: Cell) -> &mut Spot {
        let index = self.find(cell);
        if self.slots[index].is_none() {
            self.used.push(index);
        }
        &mut self.slots[index].get_or_insert((cell, Spot::default())).1
    }

    /// The first claim on a cell stands. Once the table is half full, no more are taken.
    pub fn claim(&mut self, cell: Cell, claim: Claim) {
        if 2 * self.used.len() < self.slots.len() {
            self.at_mut(cell).claim.get_or_insert(claim);
        }
    }

    /// Drops a walker's claim on a cell, if it has one.
    pub fn release(&mut self, cell: Cell, by: usize) {
        let index = self.find(cell);
        if let Some((_, spot)) = &mut self.slots[index] {
            spot.claim.take_if(|claim| claim.by == by);
        }
    }

    /// The slot that holds a cell, or the empty one where it belongs.
    #[inline]
    fn find(&self, cell: Cell) -> usize {
        let mask = self.slots.len() - 1;
        let mut index = mix(0, u64::from(cell.x as u32) << 16 ^ u64::from(cell.y as u32)) as usize & mask;
        while self.slots[index].is_some_and(|(held, _)| held != cell) {
            index = (index + 1) & mask;
        }
        index
    }
}

fn size_for(agents: usize) -> usize {
    (agents * SLOTS_EACH).max(FEWEST_SLOTS).next_power_of_two()
}

/// Whether an open cell is part of a door or a tunnel, where one who waits stops everyone: it is in no open
/// square of four cells.
pub(crate) fn is_narrow(grid: &Grid, cell: Cell) -> bool {
    let open = |dx, dy| !grid.is_wall(cell.offset(dx, dy));
    ![(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .any(|(dx, dy)| open(dx, 0) && open(0, dy) && open(dx, dy))
}
