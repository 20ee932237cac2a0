//! The simulation object: what it holds, and the order of a tick.

pub(crate) mod derived;
pub(crate) mod edit;
pub(crate) mod hash;
pub(crate) mod index;
pub(crate) mod mechanism;
pub(crate) mod nearby;
mod placement;
pub(crate) mod scratch;
mod shortlist;
#[cfg(feature = "serde")]
mod snapshot;
pub(crate) mod state;
mod waiting;

use alloc::{sync::Arc, vec::Vec};

use tile_map::Grid;

use self::{derived::Derived, scratch::Scratch, state::State};
use crate::{
    Agent, AgentId, Bullet, Bystander, BystanderId, Command, Decision, Event, Squad, SquadId, Target,
    TargetId, Tuning, Without,
};

/// A level with its targets, bullets and squads, all of them allied.
///
/// The same calls give the same bits on every platform. A clone shares the level, so it is cheap enough
/// to keep one for every tick. With the `serde` feature a `Sim` is its own snapshot, which is checked as it
/// is read.
#[derive(Clone, Debug)]
pub struct Sim {
    pub(crate) state: State,
    pub(crate) derived: Derived,
    pub(crate) scratch: Scratch,
    pub(crate) events: Vec<Event>,
    /// For each agent in order, the last time that the solver ran for it. Nothing in a tick reads it.
    pub(crate) decisions: Vec<Option<(AgentId, u64, Decision)>>,
    /// Kept up as doors move, so that a hash never has to read the whole map.
    walls_hash: u64,
}

impl Sim {
    /// Counts the changes to the rules after which the same input may give another state.
    pub const RULES_REVISION: u32 = 1;

    /// An empty level. Add squads and targets to it.
    pub fn new(grid: Grid, tuning: Tuning) -> Self {
        Self::experiment(grid, tuning, Without::default())
    }

    /// An empty level with some mechanisms switched off, to see what they are for.
    pub fn experiment(grid: Grid, tuning: Tuning, without: Without) -> Self {
        Self::from_state(State {
            tick: 0,
            grid: Arc::new(grid),
            tuning,
            without,
            squads: Vec::new(),
            targets: Vec::new(),
            bystanders: Vec::new(),
            bullets: Vec::new(),
            waiting: Default::default(),
            issued: Default::default(),
            friendly_hits: 0,
            swings: 0,
            aborted_swings: 0,
        })
    }

    fn from_state(state: State) -> Self {
        Self {
            derived: Derived::new(&state),
            walls_hash: hash::walls(&state.grid),
            state,
            scratch: Scratch::default(),
            events: Vec::new(),
            decisions: Vec::new(),
        }
    }

    /// Advances by one tick, and returns what happened.
    ///
    /// A squad with no command stands still, and a command for a squad that is not there is ignored.
    pub fn step(&mut self, commands: &[(SquadId, Command)]) -> &[Event] {
        self.events.clear();
        self.state.tick = self.state.tick.saturating_add(1);
        self.make_waiting_changes();
        self.prepare_scratch();

        self.obey_commands(commands);
        self.register_lanes();
        self.choose_posts();
        self.move_bodies();
        self.aim_and_fire();
        self.swing_blades();
        self.fly_bullets();
        self.tend_targets();
        &self.events
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The number of ticks so far.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The walls.
    pub fn grid(&self) -> &Grid {
        &self.state.grid
    }

    /// The tuning in effect.
    pub fn tuning(&self) -> &Tuning {
        &self.state.tuning
    }

    /// The tuning last asked for. It differs from [`Sim::tuning`] until the change is safe to make.
    pub fn requested_tuning(&self) -> &Tuning {
        self.state.requested_tuning()
    }

    /// The mechanisms that are switched off.
    pub fn without(&self) -> Without {
        self.state.without
    }

    /// The squads, in order of id.
    pub fn squads(&self) -> &[Squad] {
        &self.state.squads
    }

    /// One squad, unless it is gone or still waiting to enter.
    pub fn squad(&self, id: SquadId) -> Option<&Squad> {
        self.squads().get(self.squads().binary_search_by_key(&id, Squad::id).ok()?)
    }

    /// The agents of every squad, in order of id.
    pub fn agents(&self) -> impl Iterator<Item = &Agent> {
        self.state.agents()
    }

    /// One agent, unless it is gone or still waiting to enter.
    pub fn agent(&self, id: AgentId) -> Option<&Agent> {
        self.agents().find(|agent| agent.id == id)
    }

    /// The tick on which the solver last ran for an agent, and what it weighed. Snapshots leave this out.
    pub fn last_decision(&self, id: AgentId) -> Option<(u64, &Decision)> {
        let index = self.agents().position(|agent| agent.id == id)?;
        let (agent, tick, decision) = self.decisions.get(index)?.as_ref()?;
        (*agent == id).then_some((*tick, decision))
    }

    /// The targets, dead ones included, in order of id.
    pub fn targets(&self) -> &[Target] {
        &self.state.targets
    }

    /// One target, unless it was removed.
    pub fn target(&self, id: TargetId) -> Option<&Target> {
        state::find_target(self.targets(), id)
    }

    /// The bystanders, in order of id.
    pub fn bystanders(&self) -> &[Bystander] {
        &self.state.bystanders
    }

    /// One bystander, unless it is gone or still waiting to enter.
    pub fn bystander(&self, id: BystanderId) -> Option<&Bystander> {
        self.bystanders().get(self.bystanders().binary_search_by_key(&id, Bystander::id).ok()?)
    }

    /// The bullets in flight, oldest first.
    pub fn bullets(&self) -> &[Bullet] {
        &self.state.bullets
    }

    /// The number of shots so far.
    pub fn shots(&self) -> u64 {
        self.state.issued.bullets
    }

    /// The number of swings that blades have begun.
    pub fn swings(&self) -> u64 {
        self.state.swings
    }

    /// How many of those an ally aborted by stepping in.
    pub fn aborted_swings(&self) -> u64 {
        self.state.aborted_swings
    }

    /// The number of bullets that have hit an ally. With no mechanism switched off, it stays 0.
    pub fn friendly_hits(&self) -> u64 {
        self.state.friendly_hits
    }
}
