//! What most phases of a tick read, and none of them changes.

use tile_map::{Cell, Grid};

use crate::{
    ids::TeamId,
    limits::DOOR_RADIUS,
    map::doors::{Doors, Opener},
    map::{Map, Tile},
    nav::layers::{Layer, Layers, Traveller},
    stats::config::Config,
};

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub tick: u64,
    pub map: &'a Map,
    /// The map's walls that stop bodies.
    pub grid: &'a Grid,
    /// The cells that changed at the start of this tick, with their new tiles. A door whose rule changed is among them.
    pub changed: &'a [(Cell, Tile)],
    pub config: &'a Config,
    pub doors: &'a Doors,
    pub layers: &'a Layers,
}

impl<'a> Scene<'a> {
    /// The map as a body of some radius finds its way on it.
    #[inline]
    pub fn layer(&self, radius: f32, opener: Opener) -> &'a Layer {
        self.layers.of(Traveller::new(radius, opener, (self.map, self.doors)))
    }

    /// The same for a team's agents.
    #[inline]
    pub fn layer_of(&self, team: TeamId) -> &'a Layer {
        self.layer(DOOR_RADIUS, Opener::Team(team))
    }
}
