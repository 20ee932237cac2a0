//! Which squads are near enough to a hold-up to take part in it.

use tile_map::Cell;

use crate::body::agent::Agent;

/// The map is cut into blocks of this many cells a side.
const BLOCK: i32 = 16;
/// The blocks repeat after this many. A squad that is taken for nearer than it is only costs a little time.
const BLOCKS: usize = u64::BITS as usize;

/// A bit for each block that holds, or touches one that holds, an agent in traffic.
pub(super) struct Vicinity([u64; BLOCKS]);

impl Vicinity {
    pub fn of<'a>(agents: impl Iterator<Item = &'a Agent>) -> Self {
        let mut rows = [0; BLOCKS];
        for (column, row) in agents.map(block_of) {
            for near in [row + BLOCKS - 1, row, row + 1] {
                rows[near % BLOCKS] |= 0b111_u64.rotate_left(column).rotate_right(1);
            }
        }
        Self(rows)
    }

    pub fn holds_any(&self, agents: &[Agent]) -> bool {
        agents.iter().map(block_of).any(|(column, row)| self.0[row] >> column & 1 == 1)
    }
}

fn block_of(agent: &Agent) -> (u32, usize) {
    let Cell { x, y } = Cell::at(agent.pos);
    ((x / BLOCK) as u32 % u64::BITS, (y / BLOCK) as usize % BLOCKS)
}
