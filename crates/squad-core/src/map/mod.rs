//! The map of tiles.

pub(crate) mod doors;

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
    /// A door that is shut. It is a wall, except that ways lead through it for those who may open it.
    Door,
    /// A door that is open. It is floor until it shuts.
    OpenDoor,
}

impl Tile {
    /// Whether it stops bodies.
    pub fn is_wall(self) -> bool {
        !matches!(self, Self::Floor | Self::OpenDoor)
    }

    /// Whether it is a door, shut or open.
    pub fn is_door(self) -> bool {
        matches!(self, Self::Door | Self::OpenDoor)
    }
}

/// `true` is a wall, and `false` is floor.
impl From<bool> for Tile {
    fn from(wall: bool) -> Self {
        if wall { Self::Wall } else { Self::Floor }
    }
}

/// The tiles, as grids of bits. Clones share each grid until a tile changes.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    /// Every wall.
    grid: Arc<Grid>,
    /// The high walls alone, once there has been a low one.
    opaque: Option<Arc<Grid>>,
    /// The doors, once there has been one.
    doors: Option<Arc<Grid>>,
    /// The exclusive or of a hash of each tile, so that a change updates it without reading the whole map.
    hash: u64,
}

impl Map {
    pub fn new(grid: Grid) -> Self {
        let size = !share(Cell::new(grid.width() as i32, grid.height() as i32), Tile::Wall);
        let walls = grid.cells().filter(|&cell| grid.is_wall(cell));
        let hash = walls.fold(size, |hash, cell| hash ^ share(cell, Tile::Wall));
        Self { grid: Arc::new(grid), opaque: None, doors: None, hash }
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
            (false, _) if self.is_door(cell) => Tile::OpenDoor,
            (true, _) if self.is_door(cell) => Tile::Door,
            (false, _) => Tile::Floor,
            (true, true) => Tile::Wall,
            (true, false) => Tile::LowWall,
        }
    }

    /// Whether there has ever been a door.
    #[inline]
    pub fn has_doors(&self) -> bool {
        self.doors.is_some()
    }

    #[inline]
    pub fn is_door(&self, cell: Cell) -> bool {
        self.doors.as_ref().is_some_and(|doors| doors.contains(cell) && doors.is_wall(cell))
    }

    /// Every door, row by row.
    pub fn doors(&self) -> impl Iterator<Item = Cell> {
        self.doors.iter().flat_map(|doors| {
            let firsts = (0..doors.height() as i32)
                .flat_map(|y| (0..doors.width() as i32).step_by(32).map(move |x| Cell::new(x, y)));
            let with_doors = firsts.filter(|&first| doors.room_in_row(first, 1) != u32::MAX);
            with_doors
                .flat_map(|first| Cell::between(first, first.offset(31, 0)))
                .filter(|&cell| self.is_door(cell))
        })
    }

    /// Makes a low wall of each of some cells that is a wall.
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
        if tile.is_door() && self.doors.is_none() {
            self.doors = Grid::new(self.grid.width(), self.grid.height()).ok().map(Arc::new);
        }
        let layers = [
            (Some(&mut self.grid), tile.is_wall()),
            (self.opaque.as_mut(), tile.is_wall() && tile != Tile::LowWall),
            (self.doors.as_mut(), tile.is_door()),
        ];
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
        self.hash == other.hash && self.grid == other.grid && self.opaque() == other.opaque()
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
