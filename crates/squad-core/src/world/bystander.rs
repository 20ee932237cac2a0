//! A friendly body that the host moves.

use glam::Vec2;

use super::body::{BodyState, ally_accessors};
use crate::BystanderId;

/// A friendly body that the host moves, and that the trigger guard protects.
#[derive(Clone, Debug, PartialEq)]
pub struct Bystander {
    pub(crate) id: BystanderId,
    pub(crate) body: BodyState,
    /// Where the host last asked it to be after the coming step.
    pub(crate) next_pos: Vec2,
}

impl Bystander {
    /// The greatest top speed that a bystander may declare, in tiles a second.
    pub const MAX_SPEED: f32 = 100.0;

    /// Which bystander it is.
    pub fn id(&self) -> BystanderId {
        self.id
    }

    ally_accessors!();
}
