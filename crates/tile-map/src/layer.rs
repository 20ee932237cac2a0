//! One sheet of tiles.

use alloc::{string::String, vec, vec::Vec};
use core::time::Duration;

use crate::{Animation, Cell, Grid, GridError, Selection, Terrain, TerrainSets, TileId};

/// A rectangle of tiles, with how they look and whether they block.
///
/// It keeps the ids that were set. A terrain's pictures are worked out from them at each lookup, so they are
/// right straight after an edit, and applying a terrain twice changes nothing.
#[derive(Clone, Debug)]
pub struct Layer {
    /// For finding it in a map.
    pub name: String,
    /// Layers with less depth are drawn first.
    pub depth: i32,
    /// The side of a tile, in cells of the map. It must be from 1/64 to 4,096.
    pub tile_size: f32,
    /// The tiles that block, by the ids that were set.
    pub solid: Selection,
    /// Each changes the picture of its own members. The first that has a tile as a member takes it.
    pub terrains: Vec<Terrain>,
    /// Changes the picture of every tile that no terrain takes, whether it is a member or not.
    pub autotile: Option<Terrain>,
    /// How its tiles move.
    pub animation: Option<Animation>,
    /// Whether its tiles are drawn among entities, in order of y, and not under them all.
    pub y_sort: bool,
    /// Copies of those of its map's terrains that it uses.
    pub(crate) named_terrains: Vec<(String, Terrain)>,
    width: usize,
    height: usize,
    tiles: Vec<TileId>,
}

/// Solid tiles side by side in one row, for making one physics body of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The leftmost.
    pub first: Cell,
    /// How many there are.
    pub length: usize,
}

impl Layer {
    /// An empty layer, with tiles one cell across that do not block.
    pub fn new(width: usize, height: usize) -> Result<Self, GridError> {
        Grid::check_size(width, height)?;
        Ok(Self {
            name: String::new(),
            depth: 0,
            tile_size: 1.0,
            solid: Selection::None,
            terrains: Vec::new(),
            autotile: None,
            animation: None,
            y_sort: false,
            named_terrains: Vec::new(),
            width,
            height,
            tiles: vec![TileId::EMPTY; width * height],
        })
    }

    /// A layer from ids in one list, row after row. The list must fill whole rows.
    pub fn from_flat(width: usize, ids: &[impl Into<TileId> + Copy]) -> Result<Self, GridError> {
        let layer = Self::new(width, ids.len().div_ceil(width.max(1)))?;
        if ids.len() != layer.tiles.len() {
            return Err(GridError::Data);
        }
        Ok(Self { tiles: ids.iter().map(|&id| id.into()).collect(), ..layer })
    }

    /// A layer from rows of ids. A short row ends in empty cells.
    pub fn from_rows<Id: Into<TileId> + Copy>(rows: &[impl AsRef<[Id]>]) -> Result<Self, GridError> {
        let mut layer = Self::new(rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0), rows.len())?;
        for (tiles, row) in layer.tiles.chunks_mut(layer.width).zip(rows) {
            tiles.iter_mut().zip(row.as_ref()).for_each(|(tile, &id)| *tile = id.into());
        }
        Ok(layer)
    }

    /// A layer drawn in text. A character that is not in the legend is its own value if it is a digit, and
    /// otherwise empty.
    pub fn from_ascii(rows: &[impl AsRef<str>], legend: &[(char, u32)]) -> Result<Self, GridError> {
        let id = |symbol: char| {
            legend.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1).or(symbol.to_digit(10))
        };
        let ids = |row: &str| row.chars().map(|symbol| id(symbol).unwrap_or(0)).collect::<Vec<u32>>();
        Self::from_rows(&rows.iter().map(|row| ids(row.as_ref())).collect::<Vec<_>>())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Where a cell is in [`Layer::data`], if it is in the layer.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (usize::try_from(cell.x).ok()?, usize::try_from(cell.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// The ids that were set, row after row.
    pub fn data(&self) -> &[TileId] {
        &self.tiles
    }

    /// The id that was set in a cell. Outside the layer it is empty.
    #[inline]
    pub fn source(&self, cell: Cell) -> TileId {
        self.index(cell).map_or(TileId::EMPTY, |index| self.tiles[index])
    }

    /// The tile to show in a cell, once terrains have had their say.
    #[inline]
    pub fn get(&self, cell: Cell) -> TileId {
        let id = self.source(cell);
        if id.is_empty() {
            return id;
        }
        let mut terrains = self.terrains.iter().chain(self.named_terrains.iter().map(|(_, terrain)| terrain));
        let terrain = terrains.find(|terrain| terrain.members.picks(cell, id)).or(self.autotile.as_ref());
        terrain.map_or(id, |terrain| {
            let joins = |cell| {
                self.index(cell)
                    .map_or(terrain.border, |index| terrain.members.picks(cell, self.tiles[index]))
            };
            terrain.tile(terrain.mode.mask(cell, joins))
        })
    }

    /// The names of those of its map's terrains that it uses.
    pub fn terrain_names(&self) -> impl Iterator<Item = &str> {
        self.named_terrains.iter().map(|(name, _)| &**name)
    }

    pub(crate) fn look_up_terrains(&mut self, sets: &TerrainSets) {
        for (name, terrain) in &mut self.named_terrains {
            if let Some(latest) = sets.get(name) {
                terrain.clone_from(latest);
            }
        }
    }

    /// The frame that a cell shows at a time, which is 0 if it is not animated.
    pub fn frame(&self, cell: Cell, time: Duration) -> u32 {
        self.animation.as_ref().map_or(0, |animation| animation.frame(cell, self.source(cell), time))
    }

    /// Sets one cell.
    pub fn set(&mut self, cell: Cell, id: impl Into<TileId>) -> Result<(), GridError> {
        let index = self.index(cell).ok_or(GridError::Outside(cell))?;
        self.tiles[index] = id.into();
        Ok(())
    }

    /// Sets every cell.
    pub fn fill(&mut self, id: impl Into<TileId>) {
        self.tiles.fill(id.into());
    }

    /// Empties every cell.
    pub fn clear(&mut self) {
        self.fill(TileId::EMPTY);
    }

    /// Each cell that has a tile, with the tile to show, row by row.
    pub fn list(&self) -> impl Iterator<Item = (Cell, TileId)> {
        let cells = Cell::between(Cell::new(0, 0), Cell::new(self.width as i32 - 1, self.height as i32 - 1));
        cells.map(|cell| (cell, self.get(cell))).filter(|(_, id)| !id.is_empty())
    }

    /// Whether the tile in a cell blocks.
    #[inline]
    pub fn is_solid(&self, cell: Cell) -> bool {
        self.solid.picks(cell, self.source(cell))
    }

    /// The solid tiles, joined into the longest runs that each row allows.
    pub fn solid_runs(&self) -> impl Iterator<Item = Run> {
        let starts = self
            .list()
            .map(|(cell, _)| cell)
            .filter(|&cell| self.is_solid(cell) && !self.is_solid(cell.offset(-1, 0)));
        starts.map(|first| Run {
            first,
            length: (0..).take_while(|&dx| self.is_solid(first.offset(dx, 0))).count(),
        })
    }
}
