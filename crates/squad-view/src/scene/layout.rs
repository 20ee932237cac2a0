//! Which sprite each tile has, remembered until a wall moves.

use iso_raster::{Camera, Pixel, SpriteId};
use squad_core::{Cell, DoorMode, Sim};
use tile_map::{TileId, TileMap};

use crate::art::{Art, WALL_HEIGHT};

/// A cell is remembered until one that is this many columns or rows away takes its place. A screen has fewer.
const SIDE: i32 = 64;

#[derive(Clone, Copy, Debug)]
pub(super) enum Tile {
    Void,
    Floor(SpriteId),
    /// By its form, since it is animated.
    Coolant(TileId),
    /// The top, and the faces unless other walls hide them.
    Wall(SpriteId, Option<SpriteId>),
    /// The floor under it, and its top and faces.
    LowWall(SpriteId, [SpriteId; 2]),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    walls_hash: u64,
    known: Vec<Option<(Cell, Tile)>>,
    /// Furthest first, each with the screen position of its top corner.
    pub(super) visible: Vec<(Cell, Pixel, Tile)>,
}

impl Layout {
    pub fn look(&mut self, sim: &Sim, scenery: &TileMap, art: &Art, camera: &Camera) {
        if std::mem::replace(&mut self.walls_hash, sim.inspect().map_hash()) != sim.inspect().map_hash() {
            self.known.clear();
        }
        self.known.resize((SIDE * SIDE) as usize, None);
        self.visible.clear();
        self.visible.reserve(self.known.len());
        for (cell, at) in camera.visible_tiles(WALL_HEIGHT) {
            let cell = Cell::from(cell);
            let tile =
                match &mut self.known[(cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize] {
                    Some((known, tile)) if *known == cell => *tile,
                    place => place.insert((cell, choose(cell, sim, scenery, art))).1,
                };
            self.visible.push((cell, at, tile));
        }
    }
}

#[cold]
fn choose(cell: Cell, sim: &Sim, scenery: &TileMap, Art { tiles, hosted, .. }: &Art) -> Tile {
    let terrain = |name| Some(scenery.layer_named(name)?.1.get(cell));
    let grid = sim.opaque_grid();
    let floor = || hosted.floor(cell, sim).unwrap_or_else(|| tiles.floor(grid, cell));
    if !grid.contains(cell) {
        Tile::Void
    } else if sim.tile(cell) == squad_core::Tile::LowWall {
        Tile::LowWall(floor(), tiles.low_wall(cell, |cell| sim.tile(cell) == squad_core::Tile::LowWall))
    } else if let Some((mode, _)) = sim.inspect().door(cell) {
        let [top, faces] = tiles.door(mode == DoorMode::Locked);
        if grid.is_wall(cell) { Tile::Wall(top, Some(faces)) } else { Tile::Floor(tiles.threshold) }
    } else if let Some(sprite) = grid.is_wall(cell).then(|| hosted.wall(cell, sim)).flatten() {
        Tile::Wall(sprite, None)
    } else if grid.is_wall(cell) {
        let [top, faces] = tiles.wall(grid, cell);
        let hidden = [cell.offset(1, 0), cell.offset(0, 1)]
            .iter()
            .all(|&cell| grid.contains(cell) && grid.is_wall(cell));
        Tile::Wall(top, (!hidden).then_some(faces))
    } else if let Some(sprite) = hosted.terrain(scenery, cell) {
        Tile::Floor(sprite)
    } else if let Some(form) = terrain("coolant").filter(|&form| tiles.coolant(form, 0).is_some()) {
        Tile::Coolant(form)
    } else {
        Tile::Floor(terrain("mesh").and_then(|form| tiles.mesh(form)).unwrap_or_else(floor))
    }
}
