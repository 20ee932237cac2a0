//! Finding the way: paths across the map, distance fields round a goal, and short searches.
//!
//! An answer depends only on the walls, and never on what was asked before. So snapshots leave the caches out.

pub(crate) mod far_paths;
pub(crate) mod search;
pub(crate) mod trail;

use alloc::vec::Vec;

use tile_map::{Cell, PathField};

use self::far_paths::FarPaths;
use crate::map::Tile;

/// A field covers this many cells on each side of its goal. Anyone further off needs a path of their own.
const FIELD_REACH: u8 = 32;
/// Room is made beforehand for this many squads to be in traffic at once.
const TRAFFIC_FIELDS: usize = 16;

/// Every cached search.
#[derive(Debug, Default)]
pub(crate) struct Nav {
    /// The way back to each squad, in order. Spare ones are kept, in case a rollback brings a squad back.
    pub squad_fields: Vec<PathField>,
    /// The way on for each squad that is in traffic, in order.
    pub traffic_fields: Vec<PathField>,
    pub far_paths: FarPaths,
}

impl Nav {
    /// Drops what the changed cells have made stale, and makes room for some number of squads.
    pub fn begin_tick(&mut self, changed: &[(Cell, Tile)], squads: usize) {
        for &(cell, _) in changed {
            self.fields().for_each(|field| field.forget_near(cell));
        }
        self.far_paths.begin_tick(!changed.is_empty());
        self.squad_fields.resize_with(self.squad_fields.len().max(squads), || PathField::new(FIELD_REACH));
        self.keep_traffic_fields(squads.min(TRAFFIC_FIELDS));
    }

    pub fn keep_traffic_fields(&mut self, count: usize) {
        let count = self.traffic_fields.len().max(count);
        self.traffic_fields.resize_with(count, || PathField::new(FIELD_REACH).keeping_right());
    }

    /// Drops every answer, and keeps the memory.
    pub fn forget(&mut self) {
        self.fields().for_each(PathField::forget);
        self.far_paths.begin_tick(true);
    }

    fn fields(&mut self) -> impl Iterator<Item = &mut PathField> {
        self.squad_fields.iter_mut().chain(&mut self.traffic_fields)
    }
}
