//! Finding the way: what is connected, paths across the map, distance fields round a goal, and short searches.
//!
//! An answer depends only on the walls, and never on what was asked before. So snapshots leave the caches out.

mod cache;
pub(crate) mod far_paths;
mod field;
pub(crate) mod layers;
pub(crate) mod paths;
pub(crate) mod router;
pub(crate) mod search;
pub(crate) mod trail;

use alloc::vec::Vec;

use tile_map::PathField;

use self::{far_paths::FarPaths, layers::Layer, router::Router};

/// A squad's field covers this many cells on each side of its goal. Anyone further off needs a path of their own.
const FIELD_REACH: u8 = 32;
/// Room is made beforehand for this many squads to be in traffic at once.
const TRAFFIC_FIELDS: usize = 16;

/// Every cached search.
#[derive(Debug, Default)]
pub(crate) struct Nav {
    /// The way back to each squad, in order. Spare ones are kept, in case a rollback brings a squad back.
    pub squad_fields: Vec<SquadField>,
    /// The way on for each squad that is in traffic, in order.
    pub traffic_fields: Vec<SquadField>,
    pub far_paths: FarPaths,
    pub router: Router,
}

/// A field, with the stamp of the layer that it last searched.
#[derive(Debug)]
pub(crate) struct SquadField(PathField, u64);

impl SquadField {
    #[inline]
    pub fn on(&mut self, layer: &Layer) -> &mut PathField {
        if core::mem::replace(&mut self.1, layer.stamp) != layer.stamp {
            self.0.forget();
        }
        &mut self.0
    }
}

impl Nav {
    /// Makes room for some number of squads.
    pub fn begin_tick(&mut self, squads: usize) {
        self.far_paths.begin_tick();
        self.router.effort.begin_round();
        let count = self.squad_fields.len().max(squads);
        self.squad_fields.resize_with(count, || SquadField(PathField::new(FIELD_REACH), 0));
        self.keep_traffic_fields(squads.min(TRAFFIC_FIELDS));
    }

    pub fn keep_traffic_fields(&mut self, count: usize) {
        let count = self.traffic_fields.len().max(count);
        self.traffic_fields.resize_with(count, || SquadField(PathField::new(FIELD_REACH).keeping_right(), 0));
    }
}
