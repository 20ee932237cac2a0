//! The lamps of a level.

use iso_raster::Color;
use squad_core::{Cell, Vec2};
use tile_map::TileMap;

use crate::art::noise;

/// Each kind of lamp: its layer of the scenery, its colour and its radius.
pub(crate) const LAMPS: [(&str, Color, f32); 3] = [
    ("lamp", Color::hex(0xFFB458), 5.0),
    ("cold-lamp", Color::hex(0x48B4F0), 5.0),
    ("beacon", Color::hex(0xFF3024), 5.5),
];
const BEACON: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lamp {
    /// Its index in [`LAMPS`].
    pub kind: usize,
    pub pos: Vec2,
    pub radius: f32,
}

impl Lamp {
    /// How bright it is at a tick, from 0 to 255. A beacon throbs, and now and then stutters.
    pub fn brightness(&self, tick: u64) -> u8 {
        let (cell, tick) = (Cell::at(self.pos), (tick % 0x1000_0000) as i32);
        match noise(cell.x + tick / 3, cell.y) % 16 {
            _ if self.kind != BEACON => 255,
            0..6 if noise(cell.x, cell.y + tick / 24).is_multiple_of(3) => 50,
            _ => 165 + 2 * ((tick + cell.x * 7) % 90).abs_diff(45) as u8,
        }
    }
}

/// For each kind, its cells as row and column, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lamps([Vec<(i32, i32)>; LAMPS.len()]);

impl Lamps {
    pub fn of(scenery: &TileMap) -> Self {
        Self(LAMPS.map(|(name, ..)| {
            let Some((_, layer)) = scenery.layer_named(name) else { return Vec::new() };
            let all = Cell::between(
                Cell::new(0, 0),
                Cell::new(layer.width() as i32 - 1, layer.height() as i32 - 1),
            );
            all.filter(|&cell| !layer.source(cell).is_empty()).map(|cell| (cell.y, cell.x)).collect()
        }))
    }

    /// The lamps within some cells of a point, by kind and then by row.
    pub fn around(&self, point: Vec2, range: i32) -> impl Iterator<Item = Lamp> {
        let (first, last) = (Cell::at(point).offset(-range, -range), Cell::at(point).offset(range, range));
        self.0.iter().enumerate().flat_map(move |(kind, cells)| {
            let rows = &cells
                [cells.partition_point(|&(y, _)| y < first.y)..cells.partition_point(|&(y, _)| y <= last.y)];
            let near = rows.iter().filter(move |(_, x)| (first.x..=last.x).contains(x));
            near.map(move |&(y, x)| Lamp { kind, pos: Cell::new(x, y).centre(), radius: LAMPS[kind].2 })
        })
    }
}
