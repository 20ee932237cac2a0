//! Why an edit is refused.

use glam::Vec2;
use tile_map::Cell;

use crate::{AgentId, BodyId, BystanderId, Squad, TargetId, TuningError};

/// Why an edit was refused.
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
