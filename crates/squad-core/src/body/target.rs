//! A body that is there to be shot.

use core::ops::Deref;

use super::{BodyState, Respawn};
use crate::ids::TargetId;

/// Something to shoot at.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub(crate) body: BodyState,
}

impl Target {
    /// Which target it is.
    pub fn id(&self) -> TargetId {
        TargetId(self.body.id.number())
    }

    /// Its health, which is 0 while it is dead.
    pub fn hp(&self) -> f32 {
        self.body.hp
    }

    /// What becomes of it after it dies.
    pub fn respawn(&self) -> Respawn {
        self.body.spawn.map_or(Respawn::Never, |spawn| spawn.respawn)
    }
}

impl Deref for Target {
    type Target = BodyState;

    #[inline]
    fn deref(&self) -> &BodyState {
        &self.body
    }
}
