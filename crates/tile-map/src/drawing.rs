//! What to draw, and in what order. The drawing itself is the host's.

use alloc::vec::Vec;
use core::time::Duration;

use crate::{Cell, LayerId, Rect, TileId, TileMap};

/// A tile to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedTile {
    /// Its layer, which says what tileset to use.
    pub layer: LayerId,
    /// Its column and row in that layer.
    pub cell: Cell,
    /// The tile to show.
    pub id: TileId,
    /// Its frame, counted from 0.
    pub frame: u32,
    /// Where it is in the world.
    pub bounds: Rect,
}

impl PlacedTile {
    /// Its column and row in a sheet that is `columns` tiles wide, where each frame is one row below the last.
    pub fn sheet_cell(&self, columns: u32) -> [u32; 2] {
        let (index, columns) = (self.id.0.saturating_sub(1), columns.max(1));
        [index % columns, (index / columns).saturating_add(self.frame)]
    }
}

/// One step of drawing a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawn<E> {
    /// A tile.
    Tile(PlacedTile),
    /// One of the host's entities.
    Entity(E),
}

/// Room for one frame's order of drawing. Keep it, and it allocates nothing once it has held its busiest frame.
#[derive(Clone, Debug)]
pub struct DrawList<E> {
    /// Each with its y, and its place before sorting.
    steps: Vec<(f32, usize, Drawn<E>)>,
}

impl<E> Default for DrawList<E> {
    fn default() -> Self {
        Self { steps: Vec::new() }
    }
}

impl<E> DrawList<E> {
    /// What [`TileMap::draw_order`] gives.
    pub fn order(
        &mut self,
        map: &TileMap,
        view: Rect,
        time: Duration,
        entities: impl IntoIterator<Item = (f32, E)>,
    ) -> impl Iterator<Item = Drawn<E>> {
        let tiles = map.visible_tiles(view, time).map(|tile| {
            let sorted = map.layer(tile.layer).is_some_and(|layer| layer.y_sort);
            (if sorted { tile.bounds.centre().y } else { f32::NEG_INFINITY }, Drawn::Tile(tile))
        });
        let all = tiles.chain(entities.into_iter().map(|(y, entity)| (y, Drawn::Entity(entity))));
        self.steps.clear();
        // Adding zero makes -0 the same as 0.
        self.steps.extend(all.enumerate().map(|(place, (y, drawn))| (y + 0.0, place, drawn)));
        self.steps.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.steps.drain(..).map(|(.., drawn)| drawn)
    }
}

impl TileMap {
    /// The tiles that show in part of the world at a time, layer by layer. The cost depends only on the view.
    pub fn visible_tiles(&self, view: Rect, time: Duration) -> impl Iterator<Item = PlacedTile> {
        self.layers().flat_map(move |(id, layer)| {
            let cells = self
                .visible_range(layer, view)
                .into_iter()
                .flat_map(|(first, last)| Cell::between(first, last));
            cells.filter(|&cell| !layer.source(cell).is_empty()).map(move |cell| PlacedTile {
                layer: id,
                cell,
                id: layer.get(cell),
                frame: layer.frame(cell, time),
                bounds: self.tile_bounds(layer, cell),
            })
        })
    }

    /// The visible tiles and the host's entities, each given with its y, in the order to draw them.
    ///
    /// Layers that are not Y-sorted come first. The rest go by the y of each tile's middle, and a tile comes
    /// before an entity at the same y. A [`DrawList`] gives the same without allocating.
    pub fn draw_order<E>(
        &self,
        view: Rect,
        time: Duration,
        entities: impl IntoIterator<Item = (f32, E)>,
    ) -> Vec<Drawn<E>> {
        DrawList::default().order(self, view, time, entities).collect()
    }
}
