//! Changes to the world as values, so that a host can send, record and roll back a tick's whole input.

use alloc::{string::String, vec::Vec};

use glam::Vec2;
use tile_map::Cell;

use crate::{
    body::Respawn,
    command::Command,
    ids::{AgentId, BodyDefId, BodyId, BystanderId, SquadId, TargetId, TeamId, WeaponId, Who},
    kinds::{body_def::BodyDef, weapon_def::WeaponDef},
    map::Tile,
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
    /// It keeps that velocity, sliding along walls, until it dies or is moved again.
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
    /// A target goes at once. An ally goes at the start of the first step at which no bullet in flight could reach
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
    /// Moves a squad or a bystander to another team, at the first step at which none of that team's bullets could reach
    /// it, and its own have landed. It holds its fire meanwhile, and no team fires at it.
    SetTeam {
        /// Which squad or bystander.
        who: Who,
        /// Its new team. With `None` a bystander is neutral. A squad always has a team.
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
}

/// A squad that is yet to be added.
#[derive(Clone, Debug, PartialEq)]
pub struct NewSquad {
    pub(crate) anchor: Vec2,
    pub(crate) agents: Places,
    /// The first agents, in order. The rest are plain.
    pub(crate) members: Vec<Member>,
    pub(crate) team: TeamId,
    pub(crate) heading: Vec2,
}

/// What one of a new squad's agents is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Member {
    pub weapon: WeaponId,
    pub body: BodyDefId,
}

/// Where a new squad's agents stand.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Places {
    /// This many, in formation around the anchor.
    Around(usize),
    At(Vec<Vec2>),
}

impl NewSquad {
    /// A number of agents in formation around an anchor. One whose place another agent has takes the nearest free cell.
    pub fn around(anchor: Vec2, agents: usize) -> Self {
        Self {
            anchor,
            agents: Places::Around(agents),
            members: Vec::new(),
            team: TeamId::default(),
            heading: Vec2::X,
        }
    }

    /// An agent at each position. They may overlap; one that touches a wall is eased out.
    pub fn at(anchor: Vec2, agents: &[Vec2]) -> Self {
        Self { agents: Places::At(agents.to_vec()), ..Self::around(anchor, 0) }
    }

    /// The same squad on another team than team 0.
    #[must_use]
    pub fn with_team(self, team: TeamId) -> Self {
        Self { team, ..self }
    }

    /// The same squad facing another way than +x. A direction that is zero or not finite counts as +x.
    #[must_use]
    pub fn with_heading(self, direction: Vec2) -> Self {
        Self { heading: direction.normalize_or(Vec2::X), ..self }
    }

    /// The same squad with its next agent described. Those that are not described have a rifle and a plain body.
    #[must_use]
    pub fn with_member(mut self, weapon: WeaponId, body: BodyDefId) -> Self {
        self.members.push(Member { weapon, body });
        self
    }
}

/// A target that is yet to be added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewTarget {
    pub(crate) pos: Vec2,
    pub(crate) body: BodyDefId,
    pub(crate) respawn: Respawn,
    pub(crate) priority: i32,
    pub(crate) solid: bool,
}

impl NewTarget {
    /// A target at a point.
    pub fn at(pos: Vec2) -> Self {
        Self { pos, body: BodyDefId::PLAIN, respawn: Respawn::WhereLastPlaced, priority: 0, solid: false }
    }

    /// The same target with another kind of body.
    #[must_use]
    pub fn with_body(self, body: BodyDefId) -> Self {
        Self { body, ..self }
    }

    /// The same target with another fate after it dies.
    #[must_use]
    pub fn with_respawn(self, respawn: Respawn) -> Self {
        Self { respawn, ..self }
    }

    /// The same target with a priority, as in [`Edit::SetPriority`].
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// The same target, solid or not, as in [`Edit::SetSolid`].
    #[must_use]
    pub fn with_solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }
}

/// A bystander that is yet to be added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewBystander {
    pub(crate) pos: Vec2,
    pub(crate) top_speed: f32,
    pub(crate) team: Option<TeamId>,
    pub(crate) body: BodyDefId,
}

impl NewBystander {
    /// A bystander at a point, who will never move faster than `top_speed` tiles a second.
    pub fn at(pos: Vec2, top_speed: f32) -> Self {
        Self { pos, top_speed, team: None, body: BodyDefId::PLAIN }
    }

    /// The same bystander on a team. That team protects it and the others shoot it, where all protect a neutral.
    #[must_use]
    pub fn with_team(self, team: TeamId) -> Self {
        Self { team: Some(team), ..self }
    }

    /// The same bystander with another kind of body, whose `speed_scale` multiplies its top speed.
    #[must_use]
    pub fn with_body(self, body: BodyDefId) -> Self {
        Self { body, ..self }
    }
}
