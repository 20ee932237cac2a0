//! Something to shoot at.

use glam::Vec2;

use crate::TargetId;

/// Something to shoot at. It dies, and comes back where it was last placed.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Target {
    pub(crate) id: TargetId,
    pub(crate) pos: Vec2,
    pub(crate) previous_pos: Vec2,
    pub(crate) home: Vec2,
    pub(crate) velocity: Vec2,
    /// How much further a cut is yet to knock it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) knock: Vec2,
    /// How far cuts have knocked it from where it would be.
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) displaced: Vec2,
    pub(crate) hp: f32,
    pub(crate) ticks_dead: u32,
}

impl Target {
    /// The greatest speed that a target may be given, in tiles a second.
    pub const MAX_SPEED: f32 = 100.0;

    /// Which target it is.
    pub fn id(&self) -> TargetId {
        self.id
    }

    /// Its centre.
    pub fn pos(&self) -> Vec2 {
        self.pos
    }

    /// Its centre a tick ago, for drawing between ticks.
    pub fn previous_pos(&self) -> Vec2 {
        self.previous_pos
    }

    /// Its velocity, in tiles a second.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Its health, which is 0 while it is dead.
    pub fn hp(&self) -> f32 {
        self.hp
    }

    /// Whether it can be shot.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.hp > 0.0
    }
}
