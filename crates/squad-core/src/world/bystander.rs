//! A friendly body that the host moves.

use glam::Vec2;

use super::body::{BodyState, ally_accessors};
use crate::{BystanderId, TeamId, WeaponId};

/// A body that the host moves. The trigger guard protects it from its own team, or from all if it has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Bystander {
    pub(crate) id: BystanderId,
    pub(crate) body: BodyState,
    /// Where the host last asked it to be after the coming step.
    pub(crate) next_pos: Vec2,
    /// The point to which it has reserved a lane, and for which gun.
    pub(crate) reserved: Option<(Vec2, WeaponId)>,
}

impl Bystander {
    /// The greatest top speed that a bystander may declare, in tiles a second.
    pub const MAX_SPEED: f32 = 100.0;

    /// Which bystander it is.
    pub fn id(&self) -> BystanderId {
        self.id
    }

    ally_accessors!();

    /// The side that it is on, or `None` if it is neutral.
    pub fn team(&self) -> Option<TeamId> {
        self.body.team
    }

    /// The point to which it has [reserved a lane](crate::Edit::ReserveLane).
    pub fn reserved_lane(&self) -> Option<Vec2> {
        self.reserved.map(|(to, _)| to)
    }
}
