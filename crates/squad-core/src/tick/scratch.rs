//! Working memory that a tick reuses, so that it need not allocate. None of it outlives the tick in meaning.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, PathField};

use super::{chooser::Candidate, designation::Rank, far_ways::FarWays, traffic::Traffic};
use crate::{
    BodyId, Command, Event, Standing,
    near::{Crowd, Obstacle, make_room},
    rules::lane::Quarry,
    world::{derived::Derived, state::State},
};

/// A path field covers this many cells on each side of its goal. Anyone further off needs a search of their own.
/// Fixed, since it bounds the work of a field.
pub(super) const FIELD_REACH: u8 = 32;
/// Room is made beforehand for this many doors to move in one tick.
/// Fixed, since it is only storage.
const DOORS: usize = 8;
/// Room is made beforehand for this many events for each bullet and each body.
/// Fixed, since it is only storage.
const EVENTS_EACH: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub crowd: Crowd,
    /// For each squad in order, what it is told.
    pub commands: Vec<Command>,
    /// The cells that changed at the start of this tick, and whether each is now a wall.
    pub doors: Vec<(Cell, bool)>,
    pub ways: Ways,
    pub traffic: Traffic,
    /// For each agent in order, how it means to move.
    pub velocities: Vec<Vec2>,
    pub quarries: Quarries,
    /// The foes that one agent considers as it aims.
    pub ranking: Vec<Candidate>,
    /// The foes in the cone of one squad's manual aim.
    pub in_cone: Vec<Rank>,
    /// The solid bodies round one that is moving, or round a squad in traffic.
    pub solids: Vec<(BodyId, Obstacle)>,
    /// The bodies that a phase picks out before it changes them, such as those that one blast reaches.
    pub picked: Vec<BodyId>,
}

/// What is known of the ways back to each squad.
#[derive(Debug, Default)]
pub(crate) struct Ways {
    /// One for each squad, in order, and any that are spare.
    pub fields: Vec<PathField>,
    pub far: FarWays,
}

/// The targets near the agent that the solver is running for, in the lists that it takes.
#[derive(Debug, Default)]
pub(crate) struct Quarries {
    pub aim_points: Vec<Vec2>,
    pub shapes: Vec<Quarry>,
    pub standings: Vec<Standing>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }

    /// It keeps its memory. It forgets what depends on the walls or the rules, which a tick does not check.
    fn clone_from(&mut self, _: &Self) {
        self.ways.fields.iter_mut().for_each(PathField::forget);
        self.ways.far.begin_tick(true);
        self.traffic.forget_ways();
        self.crowd.forget_rules();
    }
}

impl Scratch {
    /// Finds the bodies, and makes room for the busiest tick that this many of them can have.
    pub fn prepare(&mut self, derived: &Derived, state: &mut State, events: &mut Vec<Event>) {
        self.crowd.gather(state, derived);
        self.doors.clear();
        make_room(&mut self.doors, DOORS);
        for event in &*events {
            if let Event::CellChanged { cell, wall, .. } = *event {
                self.doors.push((cell, wall));
                self.ways.fields.iter_mut().for_each(|field| field.forget_near(cell));
            }
        }
        self.ways.far.begin_tick(!self.doors.is_empty());
        // The field of a squad that is lost is kept, in case a rollback brings that back.
        let fields = self.ways.fields.len().max(state.allies.squads.len());
        self.ways.fields.resize_with(fields, || PathField::new(FIELD_REACH));
        state.allies.lost.make_room(state.allies.squads.len());
        self.traffic.prepare(state.allies.squads.len(), self.crowd.allies.len(), &self.doors);

        let (allies, targets, bullets) =
            (self.crowd.allies.len(), state.targets.len(), self.crowd.most_bullets);
        make_room(&mut state.bullets, bullets);
        make_room(events, EVENTS_EACH * (bullets + allies + targets));
        make_room(&mut self.velocities, allies);
        make_room(&mut self.quarries.aim_points, allies + targets);
        make_room(&mut self.quarries.shapes, allies + targets);
        make_room(&mut self.quarries.standings, allies + targets);
        make_room(&mut self.solids, allies + targets);
        make_room(&mut self.ranking, allies + targets);
        make_room(&mut self.in_cone, allies + targets);
        make_room(&mut self.picked, allies + targets);
    }
}
