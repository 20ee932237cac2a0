//! Something to shoot at.

use glam::Vec2;

use super::body::{BodyState, body_accessors};
use crate::TargetId;

/// Something to shoot at. It dies, and comes back where it was last placed.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub(crate) id: TargetId,
    pub(crate) body: BodyState,
    /// Where it was last placed.
    pub(crate) home: Vec2,
    /// How much further a cut is yet to knock it.
    pub(crate) knock: Vec2,
    /// How far cuts have knocked it from where it would be.
    pub(crate) displaced: Vec2,
    pub(crate) ticks_dead: u32,
}

impl Target {
    /// The greatest speed that a target may be given, in tiles a second.
    pub const MAX_SPEED: f32 = 100.0;

    pub(crate) fn new(id: TargetId, body: BodyState) -> Self {
        Self { id, home: body.pos, body, knock: Vec2::ZERO, displaced: Vec2::ZERO, ticks_dead: 0 }
    }

    /// Which target it is.
    pub fn id(&self) -> TargetId {
        self.id
    }

    body_accessors!();

    /// Its health, which is 0 while it is dead.
    pub fn hp(&self) -> f32 {
        self.body.hp
    }

    /// Whether it can be shot.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.body.is_alive()
    }
}
