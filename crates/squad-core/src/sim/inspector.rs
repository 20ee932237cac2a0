//! A view of what only tools need to read.

use tile_map::Cell;

use crate::{
    combat::{Tally, decisions::Decisions},
    ids::{AgentId, BodyDefId, WeaponId, Who},
    kinds::{body_def::BodyDef, weapon_def::WeaponDef},
    map::doors::{DoorMode, Opener},
    rules::solver::Decision,
    tuning::{Tuning, mechanism::Without},
    world::World,
};

/// What a simulation holds besides its bodies and its map. [`Sim::inspect`](crate::Sim::inspect) gives one.
#[derive(Clone, Copy, Debug)]
pub struct Inspector<'a> {
    pub(super) world: &'a World,
    pub(super) decisions: &'a Decisions,
}

impl<'a> Inspector<'a> {
    /// What has been counted since the start.
    pub fn tally(self) -> Tally {
        self.world.tally
    }

    /// Whether two teams have ever been in the world at once.
    pub fn has_teams(self) -> bool {
        self.world.bodies.has_teams
    }

    /// The fingerprint of the map alone, at no cost. It tells a host when what it built from the map is out of date.
    pub fn map_hash(self) -> u64 {
        self.world.map.hash() ^ self.world.doors.hash()
    }

    /// How many times the level has been changed. It tells a host when all that it knew of the map is out of date.
    pub fn level(self) -> u32 {
        self.world.level
    }

    /// When a door opens, and for whom. `None` if the cell is no door.
    pub fn door(self, cell: Cell) -> Option<(DoorMode, &'a [Opener])> {
        let doors = &self.world.doors;
        self.world.map.is_door(cell).then(|| (doors.mode(cell), doors.opens_for(cell)))
    }

    /// The tuning last asked for. It differs from the one in effect until the change is safe to make.
    pub fn requested_tuning(self) -> &'a Tuning {
        self.world.settings.requested_tuning()
    }

    /// The mechanisms that are switched off.
    pub fn without(self) -> Without {
        self.world.settings.without
    }

    /// Whether a squad or a body is waiting for bullets to pass before it enters, or a body before it is placed.
    pub fn is_waiting(self, who: impl Into<Who>) -> bool {
        let World { bodies, squads, queue, .. } = self.world;
        match who.into() {
            Who::Squad(id) => squads.waiting().iter().any(|squad| squad.id == id),
            Who::Body(id) => {
                bodies.entering().chain(queue.places(bodies).map(|(body, _)| body)).any(|body| body.id == id)
            }
        }
    }

    /// The tick on which the solver last ran for an agent, and what it weighed. Snapshots leave this out.
    pub fn last_decision(self, id: AgentId) -> Option<(u64, &'a Decision)> {
        self.decisions.get(id)
    }

    /// Every weapon with its name, in order of id. The first two are `rifle` and `blade`.
    pub fn weapons(self) -> impl Iterator<Item = (WeaponId, &'a str)> {
        (0..).map(WeaponId).zip(self.world.settings.weapons.iter().map(|(name, _)| name))
    }

    /// A weapon's name and definition.
    pub fn weapon(self, id: WeaponId) -> Option<(&'a str, WeaponDef)> {
        self.world.settings.weapons.get(id.0)
    }

    /// Every kind of body with its name, in order of id. The first is `plain`.
    pub fn body_defs(self) -> impl Iterator<Item = (BodyDefId, &'a str)> {
        (0..).map(BodyDefId).zip(self.world.settings.bodies.iter().map(|(name, _)| name))
    }

    /// A kind of body's name and definition.
    pub fn body_def(self, id: BodyDefId) -> Option<(&'a str, BodyDef)> {
        self.world.settings.bodies.get(id.0)
    }
}
