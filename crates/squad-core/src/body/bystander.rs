//! A guarded body that the host moves.

use core::ops::Deref;

use glam::Vec2;

use super::BodyState;
use crate::ids::{BystanderId, WeaponId};

/// A body that the host moves. The trigger guard protects it from its own team, or from all if it has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Bystander {
    pub(crate) body: BodyState,
    /// The point to which it has reserved a lane, and for which gun.
    pub(crate) reserved: Option<(Vec2, WeaponId)>,
}

impl Bystander {
    /// Which bystander it is.
    pub fn id(&self) -> BystanderId {
        BystanderId(self.body.id.number())
    }

    /// The point to which it has [reserved a lane](crate::Edit::ReserveLane).
    pub fn reserved_lane(&self) -> Option<Vec2> {
        self.reserved.map(|(to, _)| to)
    }
}

impl Deref for Bystander {
    type Target = BodyState;

    #[inline]
    fn deref(&self) -> &BodyState {
        &self.body
    }
}
