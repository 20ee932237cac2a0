//! What a level has that is only seen.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tile_map::{Animation, Autotile, Cell, Grid, Layer, Selection, Terrain, TileMap};

const COOLANT_FRAMES: u32 = 4;
const COOLANT_FPS: u32 = 5;

/// Each is a layer of its own in the view's tile map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Decor {
    Mesh,
    Coolant,
    Lamp,
    ColdLamp,
    Beacon,
}

impl Decor {
    /// Each with its character in level text, and its name in Tiled maps and in the view.
    pub const ALL: [(Self, char, &str); 5] = [
        (Self::Mesh, ':', "mesh"),
        (Self::Coolant, '=', "coolant"),
        (Self::Lamp, '*', "lamp"),
        (Self::ColdLamp, '+', "cold-lamp"),
        (Self::Beacon, '!', "beacon"),
    ];

    pub fn drawn_as(symbol: char) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.1 == symbol).map(|entry| entry.0)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.2.eq_ignore_ascii_case(name)).map(|entry| entry.0)
    }
}

/// The cells of a level that have mesh, coolant or a light.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scenery(BTreeMap<Decor, Vec<Cell>>);

impl Scenery {
    pub(crate) fn add(&mut self, decor: Decor, cell: Cell) {
        self.0.entry(decor).or_default().push(cell);
    }

    /// Each decorated cell with its character in level text.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (Cell, char)> {
        Decor::ALL
            .into_iter()
            .flat_map(|(decor, symbol, _)| self.cells(decor).map(move |cell| (cell, symbol)))
    }

    /// A map with a layer for each kind: `mesh`, `coolant`, `lamp`, `cold-lamp` and `beacon`.
    pub fn to_tile_map(&self) -> TileMap {
        let mut map = TileMap::default();
        for layer in Decor::ALL.into_iter().filter_map(|(decor, _, name)| self.layer(decor, name)) {
            map.add_layer(layer).expect("a layer of whole cells that could be made also fits a map");
        }
        map
    }

    /// A stored file might name cells that no map has.
    fn cells(&self, decor: Decor) -> impl Iterator<Item = Cell> {
        let possible =
            |cell: &Cell| [cell.x, cell.y].iter().all(|side| (0..Grid::MAX_SIDE as i32).contains(side));
        self.0.get(&decor).into_iter().flatten().copied().filter(possible)
    }

    fn layer(&self, decor: Decor, name: &str) -> Option<Layer> {
        let last = self.cells(decor).reduce(|a, b| Cell::new(a.x.max(b.x), a.y.max(b.y)))?;
        let mut layer = Layer::new(last.x as usize + 1, last.y as usize + 1).ok()?;
        self.cells(decor).try_for_each(|cell| layer.set(cell, 1)).ok()?;
        layer.name = name.into();
        layer.terrains.extend(
            matches!(decor, Decor::Mesh | Decor::Coolant)
                .then(|| Terrain::new(Autotile::Blob47, Selection::All)),
        );
        layer.animation = (decor == Decor::Coolant).then(|| Animation::at_fps(COOLANT_FRAMES, COOLANT_FPS));
        Some(layer)
    }
}
