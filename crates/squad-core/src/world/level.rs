//! The walls, with a fingerprint that is kept up as doors move.

use alloc::sync::Arc;

use tile_map::{Cell, Grid};

use crate::rules::mix::mix;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Level {
    /// Shared between clones until a door moves.
    grid: Arc<Grid>,
    /// Each wall's share joins it by exclusive or, so a door toggles its own and nothing reads the whole map.
    hash: u64,
}

impl Level {
    pub fn new(grid: Grid) -> Self {
        let size = !share(Cell::new(grid.width() as i32, grid.height() as i32));
        let hash =
            grid.cells().filter(|&cell| grid.is_wall(cell)).fold(size, |hash, cell| hash ^ share(cell));
        Self { grid: Arc::new(grid), hash }
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Opens or closes a cell, and says whether that changed anything.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> bool {
        let changed =
            self.grid.is_wall(cell) != wall && Arc::make_mut(&mut self.grid).set_wall(cell, wall).is_ok();
        if changed {
            self.hash ^= share(cell);
        }
        changed
    }
}

fn share(cell: Cell) -> u64 {
    [cell.x as u32, cell.y as u32, 0].into_iter().fold(0, |hash, number| mix(hash, number.into()))
}
