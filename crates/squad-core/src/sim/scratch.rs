//! Working memory that a tick reuses, so that it need not allocate. None of it outlives the tick in meaning.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::PathField;

use super::nearby::Nearby;
use crate::{
    Body, Lane, Sim, Squad,
    tick::{fire::Mark, steering::Obstacle},
};

/// A straggler further than this many cells from its anchor finds no way back, and walks straight.
const FIELD_REACH: u8 = 32;
/// Room is made beforehand for no more than this many bullets for each agent.
const BULLETS_EACH: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// The agents in order, the bystanders, and then the bodies that are waiting to enter.
    pub bodies: Vec<Body>,
    /// The lane registry: for each agent in order, the lane that it reserves.
    pub lanes: Vec<Option<Lane>>,
    /// For each agent in order, how it means to move.
    pub velocities: Vec<Vec2>,
    pub nearby: Nearby,
    /// The bodies near the agent that the solver is running for, and the posts that its allies are bound for.
    pub claims: Vec<Body>,
    pub aim_points: Vec<Vec2>,
    pub lanes_nearby: Vec<Lane>,
    pub obstacles: Vec<Obstacle>,
    /// The living targets near the squad that is aiming.
    pub marks: Vec<Mark>,
    /// For each of them, the order in which one agent considers it.
    pub ranking: Vec<u64>,
    /// For each squad in order, the way back to it.
    pub fields: Vec<PathField>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Sim {
    /// Lists the bodies, and makes room for the busiest tick that this many of them can have.
    pub(super) fn prepare_scratch(&mut self) {
        let Self { state, derived, scratch, events, decisions, .. } = self;
        scratch.bodies.clear();
        state.bodies(derived.guarded_speed).for_each(|body| scratch.bodies.push(body));
        state.waiting_bodies(derived.guarded_speed).for_each(|body| scratch.bodies.push(body));
        scratch.nearby.follow(&scratch.bodies, &state.targets, state.squads.len());

        let agents = state.squads.iter().map(|squad| squad.agents.len()).sum();
        let flight = state.tuning.weapon_range() / state.tuning.bullet_speed();
        let bullets = agents * ((flight / state.tuning.fire_interval()) as usize + 2).min(BULLETS_EACH);
        make_room(&mut state.bullets, bullets);
        make_room(events, 3 * bullets + 2 * agents + state.targets.len());
        make_room(&mut scratch.lanes, agents);
        make_room(&mut scratch.lanes_nearby, agents);
        make_room(&mut scratch.claims, scratch.bodies.len() + Squad::MAX_AGENTS);
        make_room(&mut scratch.velocities, agents);
        make_room(&mut scratch.obstacles, scratch.bodies.len() + state.targets.len());
        make_room(&mut scratch.marks, state.targets.len());
        make_room(&mut scratch.aim_points, state.targets.len());
        make_room(&mut scratch.ranking, state.targets.len());
        scratch.fields.resize_with(state.squads.len(), || PathField::new(FIELD_REACH));
        decisions.resize(agents, None);
    }
}

#[inline]
pub(super) fn make_room<T>(list: &mut Vec<T>, total: usize) {
    list.reserve(total.saturating_sub(list.len()));
}
