//! What most phases of a tick read, and none of them changes.

use tile_map::{Cell, Grid};

use crate::{
    map::{Map, Tile},
    stats::config::Config,
};

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub tick: u64,
    pub map: &'a Map,
    /// The map's walls that stop bodies.
    pub grid: &'a Grid,
    /// The cells that changed at the start of this tick, with their new tiles.
    pub changed: &'a [(Cell, Tile)],
    pub config: &'a Config,
}
