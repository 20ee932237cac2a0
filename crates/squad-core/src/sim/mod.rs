//! The simulation object: what it holds, and the order of a tick.

mod add;
mod apply;
mod edit;
mod kinds;
mod placement;
mod questions;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use tile_map::{Cell, Grid};

use crate::{
    Agent, AgentId, AllyId, Bullet, Bystander, BystanderId, Command, Decision, Event, Input, Squad, SquadId,
    StateHash, Target, TargetId, TeamId, Tuning, Without,
    tick::{
        Frozen, aim, anchor, blades, bullets, claims, decisions::Decisions, fire, growth, harm, movement,
        orders, posts, registry, scratch::Scratch, sleep, targets, waiting,
    },
    world::{copy::clone_in_place, derived::Derived, level::Wall, state::State, targets::find_target},
};

/// A level with its targets, bullets, squads and bystanders.
///
/// The same calls give the same bits on every platform. A clone shares the level, so it is cheap enough
/// to keep one for every tick. [`Clone::clone_from`] goes back to one without allocating, unless more than 64
/// squads have been lost since. With the `serde` feature a `Sim` is its own snapshot, which is checked as it
/// is read.
#[derive(Debug)]
pub struct Sim {
    state: State,
    derived: Derived,
    scratch: Scratch,
    events: Vec<Event>,
    decisions: Decisions,
}

clone_in_place!(Sim { state, derived, scratch, events, decisions });

impl Sim {
    /// Counts the changes to the rules after which the same input may give another state or another hash.
    pub const RULES_REVISION: u32 = 3;

    /// An empty level. Add squads and targets to it.
    pub fn new(grid: Grid, tuning: Tuning) -> Self {
        Self::experiment(grid, tuning, Without::default())
    }

    /// An empty level with some mechanisms switched off, to see what they are for.
    pub fn experiment(grid: Grid, tuning: Tuning, without: Without) -> Self {
        Self::from_state(State::new(grid, tuning, without))
    }

    /// The same level with some of its walls made low. Cells that are not walls stay as they are.
    #[must_use]
    pub fn with_low_walls(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        for cell in cells {
            if self.grid().is_wall(cell) {
                self.state.level.set_wall(cell, Wall::Low);
            }
        }
        self
    }

    fn from_state(mut state: State) -> Self {
        let derived = Derived::new(&state.settings);
        state.allies.restore_lanes(&derived);
        Self {
            derived,
            state,
            scratch: Scratch::default(),
            events: Vec::new(),
            decisions: Decisions::default(),
        }
    }

    /// Advances by one tick, and returns what happened.
    ///
    /// A squad with no command goes on with its order or stands still, and a command for a squad that is not there is ignored.
    pub fn step(&mut self, commands: &[(SquadId, Command)]) -> &[Event] {
        self.events.clear();
        self.run_tick(commands);
        &self.events
    }

    /// Makes an input's edits and then steps on its commands. An edit that is refused becomes an event.
    pub fn advance(&mut self, input: &Input) -> &[Event] {
        self.events.clear();
        for (index, edit) in input.edits.iter().enumerate() {
            if let Err(error) = self.apply(edit) {
                self.events.push(Event::EditRefused { index, error });
            }
        }
        self.run_tick(&input.commands);
        &self.events
    }

    fn run_tick(&mut self, commands: &[(SquadId, Command)]) {
        let Self { state, derived, scratch, events, decisions } = self;
        state.tick = state.tick.saturating_add(1);
        harm::deal_wounds(state, events);
        harm::bury(events, state, decisions);
        waiting::admit_bodies(state);
        waiting::change_teams(state, events);
        waiting::place_bodies(state, events);
        waiting::change_cells(state, events);
        growth::change_tuning(state, derived, events);
        growth::grow_bodies(&mut scratch.picked, state);
        claims::count_claims(state);
        scratch.prepare(derived, state, events);
        decisions.make_room(scratch.crowd.allies.len());

        let Scratch {
            crowd,
            commands: dealt,
            doors,
            ways,
            traffic,
            velocities,
            quarries,
            ranking,
            in_cone,
            solids,
            picked,
        } = scratch;
        anchor::deal_commands(&state.allies, commands, dealt);
        orders::end_orders(state, events);
        orders::take_orders(dealt, state, events);
        let (walls, allies) = (&state.level, &mut state.allies);
        let frozen =
            Frozen { tick: state.tick, grid: walls.grid(), walls, doors, derived, targets: &state.targets };
        sleep::wake_for_news(frozen, crowd, dealt, &mut allies.squads);
        anchor::obey_commands(frozen, crowd, dealt, in_cone, allies, events);
        registry::register_lanes(frozen, allies, crowd);
        posts::choose_posts(frozen, crowd, quarries, &mut allies.squads, decisions, events);
        traffic.direct(frozen, crowd, solids, &mut ways.far, &mut allies.squads);
        sleep::wake_for_company(frozen, crowd, traffic.all_steps(), &mut allies.squads);
        movement::steer_agents(frozen, crowd, traffic.all_steps(), ways, &mut allies.squads, velocities);
        movement::move_bodies(frozen, velocities, crowd, solids, allies);
        aim::aim(frozen, crowd, ranking, &mut allies.squads);
        fire::fire(derived, state, events);
        blades::swing_blades(derived, crowd, picked, state, events);
        bullets::fly_bullets(crowd, picked, state, events);
        harm::bury(events, state, decisions);
        orders::end_orders(state, events);
        targets::tend_targets(state.level.grid(), derived, crowd, solids, &mut state.targets, events);
        if !crowd.is_plain {
            sleep::settle(&mut state.allies.squads);
        }
    }

    /// The fingerprint of the present state. Its cost does not depend on the size of the map.
    pub fn hash(&self) -> StateHash {
        StateHash::of(&self.state)
    }

    /// The fingerprint of the walls alone, at no cost. It tells a host when what it built from them is out of date.
    pub fn walls_hash(&self) -> u64 {
        self.state.level.hash()
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The number of ticks so far.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The walls that stop bodies, high and low.
    pub fn grid(&self) -> &Grid {
        self.state.grid()
    }

    /// The walls that stop sight and bullets, which are all but the low ones.
    pub fn opaque_grid(&self) -> &Grid {
        self.state.level.opaque()
    }

    /// Whether a cell has a low wall.
    pub fn is_low_wall(&self, cell: Cell) -> bool {
        self.state.level.wall(cell) == Wall::Low
    }

    /// Whether two teams have ever been in the world at once.
    pub fn has_teams(&self) -> bool {
        self.state.tally.has_teams
    }

    /// Each team that has an agent or a bystander left, in order. Those waiting to enter count.
    pub fn teams(&self) -> impl Iterator<Item = TeamId> {
        let after = |last: Option<TeamId>| {
            let bodies = self.state.allies.bodies().chain(self.state.waiting.allies.bodies());
            bodies.filter_map(|(_, body)| body.team).filter(|&team| Some(team) > last).min()
        };
        core::iter::successors(after(None), move |&last| after(Some(last)))
    }

    /// The tuning in effect.
    pub fn tuning(&self) -> &Tuning {
        self.state.settings.tuning()
    }

    /// The tuning last asked for. It differs from [`Sim::tuning`] until the change is safe to make.
    pub fn requested_tuning(&self) -> &Tuning {
        self.state.settings.requested_tuning()
    }

    /// The mechanisms that are switched off.
    pub fn without(&self) -> Without {
        self.state.settings.without
    }

    /// The squads, in order of id.
    pub fn squads(&self) -> &[Squad] {
        &self.state.allies.squads
    }

    /// One squad, unless it is gone or still waiting to enter.
    pub fn squad(&self, id: SquadId) -> Option<&Squad> {
        self.squads().get(self.state.allies.squad_index(id)?)
    }

    /// The agents of every squad, in order of id.
    pub fn agents(&self) -> impl Iterator<Item = &Agent> {
        self.state.allies.agents()
    }

    /// One agent, unless it is gone or still waiting to enter.
    pub fn agent(&self, id: AgentId) -> Option<&Agent> {
        self.state.allies.agent(id)
    }

    /// The tick on which the solver last ran for an agent, and what it weighed. Snapshots leave this out.
    pub fn last_decision(&self, id: AgentId) -> Option<(u64, &Decision)> {
        self.decisions.get(id)
    }

    /// The targets, dead ones included, in order of id.
    pub fn targets(&self) -> &[Target] {
        &self.state.targets
    }

    /// One target, unless it was removed.
    pub fn target(&self, id: TargetId) -> Option<&Target> {
        find_target(self.targets(), id)
    }

    /// The bystanders, in order of id.
    pub fn bystanders(&self) -> &[Bystander] {
        &self.state.allies.bystanders
    }

    /// One bystander, unless it is gone or still waiting to enter.
    pub fn bystander(&self, id: BystanderId) -> Option<&Bystander> {
        self.state.allies.bystander(id)
    }

    /// Whether an ally is waiting for bullets to pass before it enters, or before it is placed elsewhere.
    pub fn is_waiting(&self, id: AllyId) -> bool {
        let waiting = &self.state.waiting;
        waiting.allies.body(id).is_some() || waiting.places.iter().any(|&(placed, _)| placed == id)
    }

    /// The bullets in flight, oldest first.
    pub fn bullets(&self) -> &[Bullet] {
        &self.state.bullets
    }

    /// The number of bullets so far. Each pellet of a fan counts.
    pub fn shots(&self) -> u64 {
        self.state.issued.bullets
    }

    /// The number of swings that blades have begun.
    pub fn swings(&self) -> u64 {
        self.state.tally.swings
    }

    /// How many of those an ally aborted by stepping in.
    pub fn aborted_swings(&self) -> u64 {
        self.state.tally.aborted_swings
    }

    /// The number of times that a bullet or a blast has hit its own team or a neutral. With no mechanism switched off,
    /// it stays 0.
    pub fn friendly_hits(&self) -> u64 {
        self.state.tally.friendly_hits
    }

    /// The number of times that a bullet or a blast has hit an agent or a bystander of another team.
    pub fn enemy_hits(&self) -> u64 {
        self.state.tally.enemy_hits
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Sim {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::store::snapshot::write(&self.state, serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Sim {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::store::snapshot::read(deserializer).map(Self::from_state)
    }
}
