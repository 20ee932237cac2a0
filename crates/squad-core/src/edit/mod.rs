//! Changes to the world as values, so that a host can send, record and roll back a tick's whole input.

mod new;

pub(crate) use self::new::{Anchors, Places};
pub use self::new::{NewAgent, NewBystander, NewLevel, NewSquad, NewTarget};

use alloc::{string::String, vec::Vec};

use glam::Vec2;
use tile_map::Cell;

use crate::{
    body::Respawn,
    body::walk::Walk,
    command::Command,
    ids::Muzzle,
    ids::{AgentId, BodyDefId, BodyId, BystanderId, SquadId, TargetId, TeamId, WeaponId, Who},
    kinds::modifier::Modifier,
    kinds::{body_def::BodyDef, weapon_def::WeaponDef},
    map::Tile,
    map::doors::{DoorMode, Opener},
    tuning::Param,
};

/// All that enters a simulation in one tick. [`Sim::advance`](crate::Sim::advance) plays it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The edits, which are made in order before the step.
    pub edits: Vec<Edit>,
    /// What each squad is told.
    pub commands: Vec<(SquadId, Command)>,
}

/// A change between two steps. [`Sim::apply`](crate::Sim::apply) makes it, or refuses it and changes nothing.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Edit {
    /// Adds a squad. It enters at once if no bullet in flight could reach it, and otherwise as soon as none can.
    AddSquad {
        /// What it is like.
        squad: NewSquad,
    },
    /// Adds a target that stands still, at full health.
    AddTarget {
        /// What it is like.
        target: NewTarget,
    },
    /// Adds a bystander. It enters as a squad does.
    AddBystander {
        /// What it is like.
        bystander: NewBystander,
    },
    /// Removes a body for good. A squad goes with its last agent, and an agent's bullets fly on.
    Remove {
        /// Which one.
        body: BodyId,
    },
    /// Hands an agent another weapon, fully loaded. Any swing in progress is dropped.
    SetWeapon {
        /// Which agent.
        agent: AgentId,
        /// What it now carries.
        weapon: WeaponId,
    },
    /// Puts a target anywhere and gives it a velocity, which agents lead.
    ///
    /// It keeps that velocity, sliding along walls, until it dies or is moved again. For one with a team, a jump or a greater
    /// speed waits until it is safe.
    MoveTarget {
        /// Which one.
        target: TargetId,
        /// Where it is.
        pos: Vec2,
        /// In tiles a second, before its body's `speed_scale`.
        velocity: Vec2,
    },
    /// Has a bystander walk to a point in the next step. Of several moves between two steps, the last counts.
    MoveBystander {
        /// Which one.
        bystander: BystanderId,
        /// Where it goes, which is no further than its top speed takes it in a tick.
        to: Vec2,
    },
    /// Changes a cell's tile at the start of the next step. A wall waits until the cell is empty.
    SetTile {
        /// Which one.
        cell: Cell,
        /// What is to be there.
        tile: Tile,
    },
    /// Changes some parameters at the start of the next step, or later as [`Sim::set_tuning`](crate::Sim::set_tuning) says.
    SetTuning {
        /// The new values, which are laid over the tuning that was last asked for.
        values: Vec<(Param, f32)>,
    },
    /// Adds a kind of gun or blade. A simulation holds up to 256, and none can be changed or removed.
    DefineWeapon {
        /// From 1 to 40 characters, and not that of another weapon.
        name: String,
        /// What it is like.
        def: WeaponDef,
    },
    /// Adds a kind of body, under the same limits.
    DefineBody {
        /// From 1 to 40 characters, and not that of another body.
        name: String,
        /// What it is like.
        def: BodyDef,
    },
    /// Makes a body of another kind. It keeps its share of full health.
    ///
    /// An ally's greater radius or top speed waits until it is safe from the bullets in flight, and the radius also
    /// until it fits.
    SetBody {
        /// Which body.
        body: BodyId,
        /// Its new kind.
        def: BodyDefId,
    },
    /// Takes health from a body at the start of the next step, which reports it and any death.
    Damage {
        /// Which body.
        body: BodyId,
        /// How much. Infinity kills whatever can die.
        #[cfg_attr(feature = "serde", serde(serialize_with = "write_finite"))]
        amount: f32,
        /// The body to report as its author, such as a monster that bit.
        by: Option<BodyId>,
    },
    /// Gives health back to a living body at the start of the next step, up to its full health.
    Heal {
        /// Which body.
        body: BodyId,
        /// How much.
        #[cfg_attr(feature = "serde", serde(serialize_with = "write_finite"))]
        amount: f32,
    },
    /// Puts a body somewhere else, at rest.
    ///
    /// A target with no team goes at once. An ally goes at the start of the first step at which no bullet in flight could reach
    /// it there. An agent then walks back to its squad.
    Place {
        /// Which body.
        body: BodyId,
        /// Where it goes. It is eased out of any wall that it would touch.
        pos: Vec2,
    },
    /// Puts a squad's anchor somewhere else at once, and places each of its agents around it.
    PlaceSquad {
        /// Which squad.
        squad: SquadId,
        /// Where its anchor goes.
        anchor: Vec2,
    },
    /// Says what becomes of a target after it dies.
    SetRespawn {
        /// Which one.
        target: TargetId,
        /// What becomes of it.
        respawn: Respawn,
    },
    /// Changes a body's priority as a foe. Agents shoot a higher one first, and move to do so.
    SetPriority {
        /// Which one.
        body: BodyId,
        /// It is 0 unless it has been set, and may be negative.
        priority: i32,
    },
    /// Says whether a target or a bystander blocks agents, bystanders and other solid bodies, and is blocked by them.
    SetSolid {
        /// Which one. An agent is always solid.
        body: BodyId,
        /// Bodies that overlap it already can only move apart.
        solid: bool,
    },
    /// Moves a squad, a bystander or a target to another team, at the first step at which none of that team's bullets could reach
    /// it, and its own have landed. It holds its fire meanwhile, and no team fires at it.
    SetTeam {
        /// Which one.
        who: Who,
        /// Its new team. With `None` a bystander is neutral, and a target hostile to all. A squad always has a team.
        team: Option<TeamId>,
    },
    /// Has the agents that protect a bystander keep out of the line from wherever it is to a point, and out of its way.
    ReserveLane {
        /// Which bystander.
        bystander: BystanderId,
        /// The point, or `None` to give the lane up.
        to: Option<Vec2>,
        /// The gun whose bullets, fan or blast they leave room for.
        weapon: WeaponId,
    },
    /// Gives a modifier to a body, or to a squad and so to all who are or will be in it. It applies at once, except that an
    /// ally's greater speed waits until it is safe from the bullets in flight.
    Modify {
        /// Which body or squad.
        who: Who,
        /// It replaces any that they have of the same name and stat.
        modifier: Modifier,
    },
    /// Takes away a body's or a squad's modifiers of one name, if it has any.
    Unmodify {
        /// Which body or squad.
        who: Who,
        /// The name.
        name: String,
    },
    /// Adds an agent to a squad. It enters as a squad does, and walks to its place. If the squad dies first, it founds its own.
    AddAgent {
        /// Which squad.
        squad: SquadId,
        /// Where it enters.
        pos: Vec2,
        /// What it is like.
        agent: NewAgent,
    },
    /// Moves an agent to another squad, with its id, health, weapon and own modifiers. A move to another team then waits as
    /// [`Edit::SetTeam`] does.
    Transfer {
        /// Which agent.
        agent: AgentId,
        /// The squad, or `None` for a new one where the agent stands.
        squad: Option<SquadId>,
    },
    /// Moves every squad to another map at once. It keeps the definitions, the tuning, and the agents with their health,
    /// weapons and modifiers. It drops orders, bullets, targets, and the bystanders that are not named.
    SetLevel {
        /// The map, and who goes where on it.
        level: NewLevel,
    },
    /// Has a target or a bystander find its own way to a point, or chase somebody, until it is told otherwise.
    ///
    /// It replaces any velocity or step that the host gave it, and either of those replaces it. For a target with a team, a
    /// greater speed waits until it is safe from the bullets in flight.
    Send {
        /// Which one.
        body: BodyId,
        /// Where to, or `None` to stand.
        walk: Option<Walk>,
    },
    /// Fires one shot in the next step, after all movement. It flies towards a point, as far as the range and the first wall.
    ///
    /// It passes the lane test and the guard, or [`Event::ShotHeld`](crate::Event::ShotHeld) says why not. The rate of fire is
    /// the host's to keep.
    Fire {
        /// Who fires.
        from: Muzzle,
        /// Which gun. The shooter's modifiers apply to it.
        weapon: WeaponId,
        /// The point.
        to: Vec2,
    },
    /// Sets off a blast at the start of the next step, as for a barrel. It hurts whoever is there, and is no friendly hit.
    Blast {
        /// Where.
        pos: Vec2,
        /// How far it reaches, up to 64 tiles. A wall is cover.
        radius: f32,
        /// What it takes from each body.
        #[cfg_attr(feature = "serde", serde(serialize_with = "write_finite"))]
        damage: f32,
        /// The body to report as its author.
        by: Option<BodyId>,
    },
    /// Says when a door opens, and for whom.
    SetDoor {
        /// Which one. [`Edit::SetTile`] makes a cell a door.
        cell: Cell,
        /// When.
        mode: DoorMode,
        /// For whom, or `None` to leave that as it is.
        opens_for: Option<Vec<Opener>>,
    },
}

/// JSON has no infinity, and the largest finite amount has the same effect.
#[cfg(feature = "serde")]
fn write_finite<S: serde::Serializer>(amount: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f32(amount.clamp(f32::MIN, f32::MAX))
}

/// What an [`Edit`] added to the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Added {
    /// The edit was not one that adds.
    Nothing,
    /// A squad. [`Sim::members`](crate::Sim::members) gives its agents.
    Squad(SquadId),
    /// A target.
    Target(TargetId),
    /// A bystander.
    Bystander(BystanderId),
    /// A kind of weapon.
    Weapon(WeaponId),
    /// A kind of body.
    BodyDef(BodyDefId),
    /// An agent.
    Agent(AgentId),
}
