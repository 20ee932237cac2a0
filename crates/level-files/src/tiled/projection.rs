//! How a map's pixels lie on its cells.

use tile_map::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub isometric: bool,
    pub tile: Vec2,
}

impl Projection {
    /// An object's coordinates. On an isometric map both run along the grid, in units of the tile's height.
    pub fn to_cells(self, position: Vec2) -> Vec2 {
        position / if self.isometric { Vec2::splat(self.tile.y) } else { self.tile }
    }

    /// An offset on the screen, in cells.
    pub fn screen_to_cells(self, offset: Vec2) -> Vec2 {
        let tiles = offset / self.tile;
        if self.isometric { Vec2::new(tiles.y + tiles.x, tiles.y - tiles.x) } else { tiles }
    }

    /// The bottom left of the box round cell (0, 0) on the screen, where the picture of its tile stands.
    pub fn tile_foot(self) -> Vec2 {
        self.tile * Vec2::new(if self.isometric { -0.5 } else { 0.0 }, 1.0)
    }

    pub fn cells_to_screen(self, cells: Vec2) -> Vec2 {
        self.tile * if self.isometric { Vec2::new(cells.x - cells.y, cells.x + cells.y) / 2.0 } else { cells }
    }
}
