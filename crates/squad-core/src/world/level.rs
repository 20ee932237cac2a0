//! The walls, high and low, with a fingerprint that is kept up as doors move.

use alloc::sync::Arc;

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{LineOfSight, rules::mix::mix};

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Wall {
    Open,
    High,
    /// It stops bodies, and not sight or bullets.
    Low,
}

impl From<bool> for Wall {
    fn from(wall: bool) -> Self {
        if wall { Self::High } else { Self::Open }
    }
}

/// Each grid is shared between clones until a door moves.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    /// Every wall.
    grid: Arc<Grid>,
    /// The high walls alone, once there has been a low one.
    opaque: Option<Arc<Grid>>,
    /// Each wall's share joins it by exclusive or, so a door toggles its own and nothing reads the whole map.
    hash: u64,
}

impl Level {
    pub fn new(grid: Grid) -> Self {
        let size = !share(Cell::new(grid.width() as i32, grid.height() as i32), Wall::High);
        let walls = grid.cells().filter(|&cell| grid.is_wall(cell));
        let hash = walls.fold(size, |hash, cell| hash ^ share(cell, Wall::High));
        Self { grid: Arc::new(grid), opaque: None, hash }
    }

    /// What stops bodies and paths.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// What stops sight, bullets and blasts.
    #[inline]
    pub fn opaque(&self) -> &Grid {
        self.opaque.as_ref().unwrap_or(&self.grid)
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn wall(&self, cell: Cell) -> Wall {
        match (self.grid.is_wall(cell), self.opaque().is_wall(cell)) {
            (false, _) => Wall::Open,
            (true, true) => Wall::High,
            (true, false) => Wall::Low,
        }
    }

    /// Changes a cell, and says whether that changed anything.
    pub fn set_wall(&mut self, cell: Cell, wall: Wall) -> bool {
        let before = self.wall(cell);
        if before == wall || !self.grid.contains(cell) {
            return false;
        }
        if wall == Wall::Low {
            self.opaque.get_or_insert_with(|| self.grid.clone());
        }
        let layers = [(Some(&mut self.grid), wall != Wall::Open), (self.opaque.as_mut(), wall == Wall::High)];
        for (grid, is_wall) in layers {
            if let Some(grid) = grid.filter(|grid| grid.is_wall(cell) != is_wall) {
                _ = Arc::make_mut(grid).set_wall(cell, is_wall);
            }
        }
        self.hash ^= share(cell, before) ^ share(cell, wall);
        true
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.opaque() == other.opaque()
    }
}

impl LineOfSight for Level {
    #[inline]
    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.opaque().sees(from, to)
    }

    #[inline]
    fn can_walk(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.grid.fits_along(from, to, radius)
    }
}

fn share(cell: Cell, wall: Wall) -> u64 {
    let numbers = [cell.x as u32, cell.y as u32, (wall == Wall::Low).into()];
    if wall == Wall::Open { 0 } else { numbers.into_iter().fold(0, |hash, number| mix(hash, number.into())) }
}
