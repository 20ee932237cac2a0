//! What traffic knows of each cell in one tick: who stands in it, who is stepping into it, and who needs it soon.

use alloc::vec::Vec;

use tile_map::Cell;

use crate::{math::mix, memory::make_room};

/// The table has this many slots for each agent, of which claims may fill half.
const SLOTS_EACH: usize = 32;
const FEWEST_SLOTS: usize = 256;
const FREE: u32 = u32::MAX;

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
    /// Each is [`FREE`], or the index of an entry. Most are free, so they are kept small.
    slots: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Debug)]
struct Entry {
    slot: usize,
    cell: Cell,
    spot: Spot,
}

impl Floor {
    pub fn make_room(&mut self, agents: usize) {
        make_room(&mut self.slots, size_for(agents));
        make_room(&mut self.entries, size_for(agents));
    }

    pub fn clear(&mut self, agents: usize) {
        self.entries.drain(..).for_each(|entry| self.slots[entry.slot] = FREE);
        self.slots.resize(size_for(agents), FREE);
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Spot {
        self.find(cell).map(|index| self.entries[index].spot).unwrap_or_default()
    }

    pub fn at_mut(&mut self, cell: Cell) -> &mut Spot {
        let index = self.find(cell).unwrap_or_else(|slot| {
            self.slots[slot] = self.entries.len() as u32;
            self.entries.push(Entry { slot, cell, spot: Spot::default() });
            self.entries.len() - 1
        });
        &mut self.entries[index].spot
    }

    /// The first claim on a cell stands. Once the table is half full, no more are taken.
    pub fn claim(&mut self, cell: Cell, claim: Claim) {
        if 2 * self.entries.len() < self.slots.len() {
            self.at_mut(cell).claim.get_or_insert(claim);
        }
    }

    /// Drops a walker's claim on a cell, if it has one.
    pub fn release(&mut self, cell: Cell, by: usize) {
        if let Ok(index) = self.find(cell) {
            self.entries[index].spot.claim.take_if(|claim| claim.by == by);
        }
    }

    /// The index of a cell's entry, or else the free slot where it belongs.
    #[inline]
    fn find(&self, cell: Cell) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let mut slot = mix(0, u64::from(cell.x as u32) << 16 ^ u64::from(cell.y as u32)) as usize & mask;
        loop {
            match self.slots[slot] {
                FREE => return Err(slot),
                index if self.entries[index as usize].cell == cell => return Ok(index as usize),
                _ => slot = (slot + 1) & mask,
            }
        }
    }
}

fn size_for(agents: usize) -> usize {
    (agents * SLOTS_EACH).max(FEWEST_SLOTS).next_power_of_two()
}
