//! The object that a host holds.

mod add;
mod apply;
mod edits;
mod hordes;
pub(crate) mod inspector;
mod level;
mod modifiers;
mod placement;
mod questions;
mod roster;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use tile_map::{Cell, Grid};

use self::inspector::Inspector;
use crate::{
    body::{BodyState, agent::Agent, bystander::Bystander, target::Target},
    bullet::Bullet,
    combat::decisions::Decisions,
    command::Command,
    edit::Input,
    event::Event,
    ids::{AgentId, BodyId, BystanderId, SquadId, TargetId, TeamId},
    map::{Map, Tile},
    memory::clone_in_place,
    squad::Squad,
    stats::{Settings, Tuned, config::Config},
    step::{self, Memory, Work},
    store::hash::StateHash,
    tuning::{Tuning, mechanism::Without},
    world::World,
};

/// A map with its targets, bullets, squads and bystanders.
///
/// The same calls give the same bits on every platform. A clone shares the map, so it is cheap enough to keep one
/// for every tick, and [`Clone::clone_from`] goes back to one without allocating. With the `serde` feature a `Sim` is
/// its own snapshot, which is checked as it is read.
#[derive(Debug)]
pub struct Sim {
    world: World,
    memory: Memory,
    events: Vec<Event>,
}

clone_in_place!(Sim { world, memory, events });

impl Sim {
    /// Counts the changes to the rules after which the same input may give another state or another hash.
    pub const RULES_REVISION: u32 = 5;

    /// An empty map. Add squads and targets to it.
    pub fn new(grid: Grid, tuning: Tuning) -> Self {
        Self::experiment(grid, tuning, Without::default())
    }

    /// An empty map with some mechanisms switched off, to see what they are for.
    pub fn experiment(grid: Grid, tuning: Tuning, without: Without) -> Self {
        Self::of(World::new(
            Map::new(grid),
            Settings { tuning: Tuned(tuning), without, ..Settings::default() },
        ))
    }

    /// The same map with some of its walls made low. Cells that are not walls stay as they are.
    #[must_use]
    pub fn with_low_walls(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.world.map.lower_walls(cells);
        self
    }

    /// The same map with a shut door in each of some cells, whether it was wall or floor.
    ///
    /// Once there are bodies, a door on the floor waits until its cell is clear, as [`Edit::SetTile`](crate::Edit::SetTile) does.
    #[must_use]
    pub fn with_doors(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let has_bodies = self.world.bodies.iter().chain(self.world.bodies.entering()).next().is_some();
        for cell in cells {
            match self.world.map.tile(cell) {
                Tile::Door | Tile::OpenDoor => {}
                Tile::Floor if has_bodies => _ = self.queue_tile(cell, Tile::Door),
                _ => _ = self.world.map.set_tile(cell, Tile::Door),
            }
        }
        self
    }

    fn of(world: World) -> Self {
        let memory = Memory {
            config: Config::new(&world.settings),
            decisions: Decisions::default(),
            work: Work::default(),
        };
        let mut sim = Self { world, memory, events: Vec::new() };
        sim.prepare_layers();
        sim
    }

    /// Does between ticks what the next one would otherwise have to, since that takes long on a large map.
    fn prepare_layers(&mut self) {
        let layers = &mut self.memory.work.layers;
        layers.follow((&self.world.map, &self.world.doors));
        self.world.prepare_layers(layers);
    }

    /// Advances by one tick, and returns what happened.
    ///
    /// A squad with no command goes on with its order or stands still. One that is waiting to enter keeps what it is told
    /// until it does, and a command for a squad that is gone is ignored.
    pub fn step(&mut self, commands: &[(SquadId, Command)]) -> &[Event] {
        self.events.clear();
        step::step(&mut self.world, commands, &mut self.memory, &mut self.events);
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
        step::step(&mut self.world, &input.commands, &mut self.memory, &mut self.events);
        &self.events
    }

    /// The fingerprint of the present state. Its cost does not depend on the size of the map.
    pub fn hash(&self) -> StateHash {
        StateHash::of(&self.world)
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The number of ticks so far.
    pub fn tick(&self) -> u64 {
        self.world.tick
    }

    /// The walls that stop bodies, high and low.
    pub fn grid(&self) -> &Grid {
        self.world.map.grid()
    }

    /// The walls that stop sight and bullets, which are all but the low ones.
    pub fn opaque_grid(&self) -> &Grid {
        self.world.map.opaque()
    }

    /// What stands in a cell.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.world.map.tile(cell)
    }

    /// The tuning in effect.
    pub fn tuning(&self) -> &Tuning {
        self.world.settings.tuning()
    }

    /// Each team that has a living body left, in order. Those waiting to enter count.
    pub fn teams(&self) -> impl Iterator<Item = TeamId> {
        let bodies = self.world.bodies.guarded().chain(self.world.bodies.entering());
        let after =
            move |last| bodies.clone().filter_map(BodyState::team).filter(|&team| Some(team) > last).min();
        core::iter::successors(after(None), move |&last| after(Some(last)))
    }

    /// The squads, in order of id.
    pub fn squads(&self) -> &[Squad] {
        &self.world.squads
    }

    /// One squad, unless it is gone or still waiting to enter.
    pub fn squad(&self, id: SquadId) -> Option<&Squad> {
        self.world.squads.find_present(id.0)
    }

    /// A squad's agents, even while it is waiting to enter. A squad that is gone has none.
    pub fn members(&self, id: SquadId) -> &[Agent] {
        self.world.squads.find(id.0).map_or(&[], |squad| &self.world.bodies.agents.all()[squad.range()])
    }

    /// The agents, squad by squad.
    pub fn agents(&self) -> core::slice::Iter<'_, Agent> {
        self.world.bodies.agents.iter()
    }

    /// One agent, unless it is gone or still waiting to enter.
    pub fn agent(&self, id: AgentId) -> Option<&Agent> {
        self.world.bodies.agents.find_present(id.0)
    }

    /// The targets, dead ones included, in order of id.
    pub fn targets(&self) -> &[Target] {
        &self.world.bodies.targets
    }

    /// One target, unless it is gone.
    pub fn target(&self, id: TargetId) -> Option<&Target> {
        self.world.bodies.targets.find_present(id.0)
    }

    /// The bystanders, in order of id.
    pub fn bystanders(&self) -> &[Bystander] {
        &self.world.bodies.bystanders
    }

    /// One bystander, unless it is gone or still waiting to enter.
    pub fn bystander(&self, id: BystanderId) -> Option<&Bystander> {
        self.world.bodies.bystanders.find_present(id.0)
    }

    /// Any body, unless it is gone or still waiting to enter.
    pub fn body(&self, id: impl Into<BodyId>) -> Option<&BodyState> {
        self.world.bodies.present(id.into())
    }

    /// The bullets in flight, oldest first.
    pub fn bullets(&self) -> &[Bullet] {
        &self.world.bullets
    }

    /// The number of bullets so far. Each pellet of a fan counts, and so does each further leg.
    pub fn shots(&self) -> u64 {
        self.world.tally.shots
    }

    /// The number of times that a bullet or a blast has hit its own team or a neutral. With no mechanism switched off,
    /// it stays 0.
    pub fn friendly_hits(&self) -> u64 {
        self.world.tally.friendly_hits
    }

    /// The definitions, the waiting changes, the counts and the solver's reasons.
    pub fn inspect(&self) -> Inspector<'_> {
        Inspector { world: &self.world, decisions: &self.memory.decisions }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Sim {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::store::snapshot::write(&self.world, serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Sim {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::store::snapshot::read(deserializer).map(Self::of)
    }
}
