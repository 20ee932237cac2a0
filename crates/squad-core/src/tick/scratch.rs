//! Working memory that a tick reuses, so that it need not allocate. None of it outlives the tick in meaning.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::PathField;

use crate::{
    BodyId, Command, Event,
    near::{Crowd, make_room},
    world::{derived::Derived, state::State},
};

/// A straggler further than this many cells from its anchor finds no way back, and walks straight.
const FIELD_REACH: u8 = 32;
/// Room is made beforehand for this many events for each bullet and each body.
const EVENTS_EACH: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub crowd: Crowd,
    /// For each squad in order, what it is told.
    pub commands: Vec<Command>,
    /// For each squad in order, the way back to it.
    pub fields: Vec<PathField>,
    /// The hash of the walls that `fields` were searched among.
    walls_hash: u64,
    /// For each agent in order, how it means to move.
    pub velocities: Vec<Vec2>,
    pub quarries: Quarries,
    /// For each target near the squad that is aiming, the order in which one agent considers it.
    pub ranking: Vec<u64>,
    /// The bodies that a phase picks out before it changes them, such as those that one blast reaches.
    pub picked: Vec<BodyId>,
}

/// The targets near the agent that the solver is running for, in the two lists that it takes.
#[derive(Debug, Default)]
pub(crate) struct Quarries {
    pub aim_points: Vec<Vec2>,
    pub radii: Vec<f32>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scratch {
    /// Finds the bodies, and makes room for the busiest tick that this many of them can have.
    pub fn prepare(&mut self, derived: &Derived, state: &mut State, events: &mut Vec<Event>) {
        self.crowd.gather(state, derived);
        if core::mem::replace(&mut self.walls_hash, state.level.hash()) != state.level.hash() {
            self.fields.iter_mut().for_each(PathField::forget);
        }
        self.fields.resize_with(state.allies.squads.len(), || PathField::new(FIELD_REACH));

        let (allies, targets, bullets) =
            (self.crowd.allies.len(), state.targets.len(), self.crowd.most_bullets());
        make_room(&mut state.bullets, bullets);
        make_room(events, EVENTS_EACH * (bullets + allies + targets));
        make_room(&mut self.velocities, allies);
        make_room(&mut self.quarries.aim_points, targets);
        make_room(&mut self.quarries.radii, targets);
        make_room(&mut self.ranking, targets);
        make_room(&mut self.picked, allies + targets);
    }
}
