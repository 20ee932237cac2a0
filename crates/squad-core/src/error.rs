//! Why an edit is refused.

use glam::Vec2;
use tile_map::Cell;

use crate::{
    ids::{BodyDefId, BodyId, BystanderId, SquadId, WeaponId, Who},
    kinds::DefError,
    limits::{DOOR_RADIUS, MAX_AGENTS},
    tuning::TuningError,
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
    #[error("a squad has from 1 to {max} agents, not {0}", max = MAX_AGENTS)]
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
    /// No body has this id, or has it any longer.
    #[error("there is no {0}")]
    NoSuchBody(BodyId),
    /// The edit does not apply to this kind of body, as when one agent is given another team than its squad's.
    #[error("that cannot be done to {0}")]
    DoesNotApply(Who),
    /// That cannot be done yet to a body or a squad that is waiting for bullets to pass before it enters.
    #[error("{0} has not entered yet")]
    NotEntered(Who),
    /// Every id of this kind has been used.
    #[error("all ids have been used")]
    OutOfIds,
    /// A value for a parameter was refused.
    #[error(transparent)]
    Tuning(#[from] TuningError),
    /// A definition or a modifier was refused.
    #[error(transparent)]
    Definition(#[from] DefError),
    /// No weapon has this id.
    #[error("there is no {0}")]
    NoSuchWeapon(WeaponId),
    /// No kind of body has this id.
    #[error("there is no {0}")]
    NoSuchBodyDef(BodyDefId),
    /// No squad has this id, or has it any longer.
    #[error("there is no {0}")]
    NoSuchSquad(SquadId),
    /// An agent was given a body that would not pass a one-tile door.
    #[error("an agent's radius must be at most {max}, not {radius}", max = DOOR_RADIUS)]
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
    #[error("{0} is no foe")]
    NotAFoe(BodyId),
    /// A squad was told to focus on a target that lies dead.
    #[error("{0} is dead")]
    Dead(BodyId),
    /// The cell is no door.
    #[error("cell {0} is no door")]
    NotADoor(Cell),
    /// A new level does not have one anchor for each squad.
    #[error("expected an anchor for each of {squads} squads, and there are {anchors}")]
    AnchorCount {
        /// How many were given.
        anchors: usize,
        /// How many squads are left.
        squads: usize,
    },
}
