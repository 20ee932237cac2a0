//! The map of tiles.

use alloc::sync::Arc;

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{math::mix, rules::sight::LineOfSight};

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Floor,
    /// It stops bodies, sight and bullets. Everything outside the map is wall.
    Wall,
    /// A window, a crate or a pit. It stops bodies, and not sight or bullets.
    LowWall,
}

/// `true` is a wall, and `false` is floor.
impl From<bool> for Tile {
    fn from(wall: bool) -> Self {
        if wall { Self::Wall } else { Self::Floor }
    }
}

/// The tiles, as two grids of bits. Clones share each grid until a tile changes.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    /// Every wall.
    grid: Arc<Grid>,
    /// The high walls alone, once there has been a low one.
    opaque: Option<Arc<Grid>>,
    /// The exclusive or of a hash of each tile, so that a change updates it without reading the whole map.
    hash: u64,
}

impl Map {
    pub fn new(grid: Grid) -> Self {
        let size = !share(Cell::new(grid.width() as i32, grid.height() as i32), Tile::Wall);
        let walls = grid.cells().filter(|&cell| grid.is_wall(cell));
        let hash = walls.fold(size, |hash, cell| hash ^ share(cell, Tile::Wall));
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

    pub fn tile(&self, cell: Cell) -> Tile {
        match (self.grid.is_wall(cell), self.opaque().is_wall(cell)) {
            (false, _) => Tile::Floor,
            (true, true) => Tile::Wall,
            (true, false) => Tile::LowWall,
        }
    }

    /// Makes low each of some cells that is a wall.
    pub fn lower_walls(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            if self.grid.is_wall(cell) {
                self.set_tile(cell, Tile::LowWall);
            }
        }
    }

    /// Changes a cell, and says whether that changed anything.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> bool {
        let before = self.tile(cell);
        if before == tile || !self.grid.contains(cell) {
            return false;
        }
        if tile == Tile::LowWall {
            self.opaque.get_or_insert_with(|| self.grid.clone());
        }
        let layers =
            [(Some(&mut self.grid), tile != Tile::Floor), (self.opaque.as_mut(), tile == Tile::Wall)];
        for (grid, is_wall) in layers {
            if let Some(grid) = grid.filter(|grid| grid.is_wall(cell) != is_wall) {
                _ = Arc::make_mut(grid).set_wall(cell, is_wall);
            }
        }
        self.hash ^= share(cell, before) ^ share(cell, tile);
        true
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.opaque() == other.opaque()
    }
}

impl LineOfSight for Map {
    #[inline]
    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.opaque().sees(from, to)
    }

    #[inline]
    fn can_walk(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.grid.fits_along(from, to, radius)
    }
}

fn share(cell: Cell, tile: Tile) -> u64 {
    let numbers = [cell.x as u32, cell.y as u32, tile as u32];
    if tile == Tile::Floor { 0 } else { numbers.into_iter().fold(0, |hash, number| mix(hash, number.into())) }
}

/// Whether an open cell is part of a door or a tunnel, where one who waits stops everyone: it is in no open
/// square of four cells.
pub(crate) fn is_narrow(grid: &Grid, cell: Cell) -> bool {
    let open = |dx, dy| !grid.is_wall(cell.offset(dx, dy));
    ![(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .any(|(dx, dy)| open(dx, 0) && open(0, dy) && open(dx, dy))
}
