//! Why an edit is refused.

use glam::Vec2;
use tile_map::Cell;

use super::body::DOOR_RADIUS;
use crate::{
    AgentId, BodyDefId, BodyId, BystanderId, DefError, Squad, SquadId, TargetId, TuningError, WeaponId,
    kinds::catalogue::{MAX_DEFINITIONS, MAX_NAME},
};

/// Why an edit or an order was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The point is outside the map, or is not a number.
    #[error("{0} is off the map")]
    OffMap(Vec2),
    /// The point is in a wall, or a body there would be.
    #[error("{0} is in a wall")]
    InWall(Vec2),
    /// The cell is outside the map.
    #[error("cell {0} is off the map")]
    CellOffMap(Cell),
    /// A squad was asked for with no agents or too many.
    #[error("a squad has from 1 to {max} agents, not {0}", max = Squad::MAX_AGENTS)]
    SquadSize(usize),
    /// The anchor is shut in with too little room for its agents.
    #[error("there is no room for the whole squad around {0}")]
    NoRoom(Vec2),
    /// A speed is negative, too great or not a number.
    #[error("a speed must be from 0 to {limit}, not {speed}")]
    Speed {
        /// The speed that was refused.
        speed: f32,
        /// The greatest that is allowed.
        limit: f32,
    },
    /// A bystander was asked to outrun its top speed.
    #[error("{bystander} can move {limit} in a tick, not {distance}")]
    TooFast {
        /// The bystander.
        bystander: BystanderId,
        /// How far it was asked to go.
        distance: f32,
        /// How far it can go.
        limit: f32,
    },
    /// No agent has this id, or has it any longer.
    #[error("there is no {0}")]
    NoSuchAgent(AgentId),
    /// No target has this id, or has it any longer.
    #[error("there is no {0}")]
    NoSuchTarget(TargetId),
    /// No bystander has this id, or has it any longer.
    #[error("there is no {0}")]
    NoSuchBystander(BystanderId),
    /// The bystander cannot move yet, because it is waiting for bullets to pass before it enters.
    #[error("{0} has not entered yet")]
    NotEntered(BystanderId),
    /// Every id of this kind has been used.
    #[error("all ids have been used")]
    OutOfIds,
    /// A value for a parameter was refused.
    #[error(transparent)]
    Tuning {
        /// Which one, and why.
        error: TuningError,
    },
    /// A field of a definition was refused.
    #[error(transparent)]
    Definition {
        /// Which one, and why.
        error: DefError,
    },
    /// The simulation holds as many definitions of this kind as it can.
    #[error("at most {MAX_DEFINITIONS} weapons and {MAX_DEFINITIONS} bodies can be defined")]
    TooManyDefinitions,
    /// A definition's name is empty or too long.
    #[error("a name has from 1 to {MAX_NAME} characters")]
    NameLength,
    /// Another definition of this kind has the name.
    #[error("the name is taken")]
    NameTaken,
    /// No weapon has this id.
    #[error("there is no {weapon}")]
    NoSuchWeapon {
        /// The id.
        weapon: WeaponId,
    },
    /// No kind of body has this id.
    #[error("there is no {def}")]
    NoSuchBodyDef {
        /// The id.
        def: BodyDefId,
    },
    /// No squad has this id, or has it any longer.
    #[error("there is no {squad}")]
    NoSuchSquad {
        /// The id.
        squad: SquadId,
    },
    /// An agent was given a body that would not pass a one-tile door.
    #[error("an agent's radius must be at most {DOOR_RADIUS}, not {radius}")]
    TooWide {
        /// The radius that was refused.
        radius: f32,
    },
    /// More members were described than the squad has agents.
    #[error("{members} members are described, and the squad has {agents} agents")]
    TooManyMembers {
        /// How many were described.
        members: usize,
        /// How many there are.
        agents: usize,
    },
    /// Damage or healing is negative, or is not a number.
    #[error("an amount must be 0 or more, not {amount}")]
    Amount {
        /// The amount that was refused.
        amount: f32,
    },
    /// A squad was told to focus on one of its own team, or on a neutral.
    #[error("{body} is no foe")]
    NotAFoe {
        /// The body.
        body: BodyId,
    },
    /// A squad was told to focus on a target that lies dead.
    #[error("{body} is dead")]
    Dead {
        /// The body.
        body: BodyId,
    },
}

impl EditError {
    pub(crate) fn no_such(body: BodyId) -> Self {
        match body {
            BodyId::Agent(id) => Self::NoSuchAgent(id),
            BodyId::Bystander(id) => Self::NoSuchBystander(id),
            BodyId::Target(id) => Self::NoSuchTarget(id),
        }
    }
}
