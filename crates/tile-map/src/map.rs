//! Layers placed in a world, with one grid of walls kept in step with them.

use alloc::{collections::BTreeSet, vec::Vec};

use glam::Vec2;

use crate::{Cell, Grid, GridError, Layer, TerrainSets, TileId, nearest_fit};

/// Names a layer of the [`TileMap`] that issued it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(usize);

/// A rectangle with its sides along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle of a size around a centre. For a circle, give its diameter both ways.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// Its middle.
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The first and last of the squares, each `side` across from the origin, that it overlaps and does not
    /// only touch.
    fn squares(self, side: f32) -> (Cell, Cell) {
        let beyond = Cell::at(-self.max / side);
        (Cell::at(self.min / side), Cell::new(!beyond.x, !beyond.y))
    }
}

/// Layers of tiles, placed in a world.
///
/// Every edit also reaches [`TileMap::grid`], so rays, circles and paths see it at once.
#[derive(Clone, Debug)]
pub struct TileMap {
    /// In order of drawing.
    pub(crate) layers: Vec<(LayerId, Layer)>,
    pub(crate) terrains: TerrainSets,
    origin: Vec2,
    scale: f32,
    grid: Grid,
    changed: BTreeSet<Cell>,
}

impl Default for TileMap {
    /// A map with no layers, at the origin, whose cells are one world unit across.
    fn default() -> Self {
        Self {
            layers: Vec::new(),
            terrains: TerrainSets::new(),
            origin: Vec2::ZERO,
            scale: 1.0,
            grid: Grid::single(),
            changed: BTreeSet::new(),
        }
    }
}

impl TileMap {
    /// Puts the map's top-left corner at `origin`, and makes each cell `scale` world units across.
    pub fn place(&mut self, origin: Vec2, scale: f32) -> Result<(), GridError> {
        if !(origin.is_finite() && scale.is_normal() && scale > 0.0) {
            return Err(GridError::Scale);
        }
        (self.origin, self.scale) = (origin, scale);
        Ok(())
    }

    /// Moves the map so that its middle is at a point.
    pub fn centre_on(&mut self, centre: Vec2) -> Result<(), GridError> {
        self.place(self.origin + centre - self.bounds().centre(), self.scale)
    }

    /// The part of the world that its layers cover.
    pub fn bounds(&self) -> Rect {
        Rect {
            min: self.origin,
            max: self.to_world(self.layers().map(|(_, layer)| extent(layer)).fold(Vec2::ZERO, Vec2::max)),
        }
    }

    /// A point of the world in cells, which is what [`TileMap::grid`] takes.
    pub fn to_cells(&self, world: Vec2) -> Vec2 {
        (world - self.origin) / self.scale
    }

    /// A point in cells, in the world.
    pub fn to_world(&self, cells: Vec2) -> Vec2 {
        self.origin + cells * self.scale
    }

    /// The column and row of a layer's tile under a point of the world. It may be outside the layer.
    pub fn cell_at(&self, layer: &Layer, world: Vec2) -> Cell {
        Cell::at(self.to_cells(world) / layer.tile_size)
    }

    /// The part of the world that one of a layer's tiles covers.
    pub fn tile_bounds(&self, layer: &Layer, cell: Cell) -> Rect {
        Rect::around(
            self.to_world(cell.centre() * layer.tile_size),
            Vec2::splat(layer.tile_size * self.scale),
        )
    }

    /// The first and last column and row of a layer that show in part of the world, if any do.
    pub fn visible_range(&self, layer: &Layer, view: Rect) -> Option<(Cell, Cell)> {
        within(
            layer.width(),
            layer.height(),
            Rect { min: self.to_cells(view.min), max: self.to_cells(view.max) }.squares(layer.tile_size),
        )
    }

    /// Adds a layer. It is drawn after those already there that have no more depth.
    pub fn add_layer(&mut self, layer: Layer) -> Result<LayerId, GridError> {
        check(&layer)?;
        let id = LayerId(self.layers.len());
        self.layers.push((id, layer));
        self.rebuild().map(|()| id)
    }

    /// The layers, in order of drawing.
    pub fn layers(&self) -> impl Iterator<Item = (LayerId, &Layer)> {
        self.layers.iter().map(|(id, layer)| (*id, layer))
    }

    /// One layer.
    pub fn layer(&self, id: LayerId) -> Option<&Layer> {
        self.layers().find(|&(own, _)| own == id).map(|(_, layer)| layer)
    }

    /// The first layer with a name.
    pub fn layer_named(&self, name: &str) -> Option<(LayerId, &Layer)> {
        self.layers().find(|(_, layer)| layer.name == name)
    }

    /// Sets one tile. Its cost does not depend on the size of the map.
    pub fn set(&mut self, layer: LayerId, cell: Cell, id: impl Into<TileId>) -> Result<(), GridError> {
        let layer = self.layer_mut(layer)?;
        layer.set(cell, id)?;
        let covered =
            Rect { min: cell.corner() * layer.tile_size, max: (cell.corner() + 1.0) * layer.tile_size }
                .squares(1.0);
        for cell in within(self.grid.width(), self.grid.height(), covered)
            .into_iter()
            .flat_map(|(a, b)| Cell::between(a, b))
        {
            let wall = self.blocks(cell);
            if wall != self.grid.is_wall(cell) {
                self.grid.set_wall(cell, wall)?;
                self.changed.insert(cell);
            }
        }
        Ok(())
    }

    /// Changes anything about a layer, such as its solidity or all of its tiles. A refused change is undone.
    pub fn change_layer(&mut self, id: LayerId, change: impl FnOnce(&mut Layer)) -> Result<(), GridError> {
        let layer = self.layer_mut(id)?;
        let mut changed = layer.clone();
        change(&mut changed);
        check(&changed)?;
        *layer = changed;
        self.rebuild()
    }

    /// Empties every layer.
    pub fn clear(&mut self) {
        self.layers.iter_mut().for_each(|(_, layer)| layer.clear());
        self.changed.extend(self.grid.cells().filter(|&cell| self.grid.is_wall(cell)));
        self.grid.clear();
    }

    /// The walls: each cell that a solid tile of any layer overlaps.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells that edits and new layers have opened or closed since the last call, and whether each is now a wall. Pass
    /// them on to anything that has its own copy of the grid.
    pub fn take_wall_changes(&mut self) -> impl Iterator<Item = (Cell, bool)> {
        core::mem::take(&mut self.changed).into_iter().map(|cell| (cell, self.grid.is_wall(cell)))
    }

    /// Whether a body of a size, centred on a point of the world, overlaps no solid tile.
    ///
    /// Touching one is allowed. Unlike [`TileMap::grid`], this takes everything outside the map to be free.
    pub fn fits_at(&self, centre: Vec2, size: Vec2) -> bool {
        let body = Rect::around(self.to_cells(centre), size.max(Vec2::splat(1e-4 * self.scale)) / self.scale);
        centre.is_finite() && !self.any_solid_in(body)
    }

    /// The nearest place to `centre` at which a body fits, searched as [`nearest_fit`] does.
    pub fn sample(&self, centre: Vec2, size: Vec2, max_distance: f32, step: f32) -> Option<Vec2> {
        nearest_fit(centre, max_distance, step, |point| self.fits_at(point, size))
    }

    fn any_solid_in(&self, cells: Rect) -> bool {
        self.layers().any(|(_, layer)| {
            let range = within(layer.width(), layer.height(), cells.squares(layer.tile_size));
            range.is_some_and(|(first, last)| Cell::between(first, last).any(|tile| layer.is_solid(tile)))
        })
    }

    fn blocks(&self, cell: Cell) -> bool {
        self.any_solid_in(Rect::around(cell.centre(), Vec2::ONE))
    }

    pub(crate) fn layer_mut(&mut self, id: LayerId) -> Result<&mut Layer, GridError> {
        self.layers
            .iter_mut()
            .find(|(own, _)| *own == id)
            .map(|(_, layer)| layer)
            .ok_or(GridError::NoSuchLayer)
    }

    fn rebuild(&mut self) -> Result<(), GridError> {
        self.layers.sort_by_key(|(id, layer)| (layer.depth, *id));
        let [width, height] =
            cells_across(self.layers().map(|(_, layer)| extent(layer)).fold(Vec2::ONE, Vec2::max));
        let any_solid = self.layers().any(|(_, layer)| !matches!(layer.solid, crate::Selection::None));
        let grid = Grid::from_fn(width, height, |cell| any_solid && self.blocks(cell))?;
        let old = core::mem::replace(&mut self.grid, grid);
        // When the map grows, only its new walls are reported. When it shrinks, the lost cells count as walls.
        let was_wall = |cell| old.contains(cell) && old.is_wall(cell);
        self.changed.extend(self.grid.cells().filter(|&cell| was_wall(cell) != self.grid.is_wall(cell)));
        self.changed.extend(old.cells().filter(|&cell| !self.grid.contains(cell) && !old.is_wall(cell)));
        Ok(())
    }
}

/// A layer's size in cells.
fn extent(layer: &Layer) -> Vec2 {
    Vec2::new(layer.width() as f32, layer.height() as f32) * layer.tile_size
}

fn cells_across(extent: Vec2) -> [usize; 2] {
    extent.ceil().to_array().map(|side| side as usize)
}

fn check(layer: &Layer) -> Result<(), GridError> {
    if !(1.0 / 64.0..=Grid::MAX_SIDE as f32).contains(&layer.tile_size) {
        return Err(GridError::Scale);
    }
    let [width, height] = cells_across(extent(layer));
    Grid::check_size(width, height)
}

/// The part of a range of cells that lies within a size.
fn within(width: usize, height: usize, (first, last): (Cell, Cell)) -> Option<(Cell, Cell)> {
    let first = Cell::new(first.x.max(0), first.y.max(0));
    let last = Cell::new(last.x.min(width as i32 - 1), last.y.min(height as i32 - 1));
    (first.x <= last.x && first.y <= last.y).then_some((first, last))
}
