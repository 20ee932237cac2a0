//! A friendly body that the host moves.

use glam::Vec2;

use crate::{AllyId, Body, BystanderId, TICK};

/// A host that moves a bystander at exactly its top speed overshoots by up to this much through rounding.
const STRIDE_ROUNDING: f32 = 5e-4;

/// A friendly body of the agents' radius. The host moves it, and the trigger guard protects it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bystander {
    pub(crate) id: BystanderId,
    pub(crate) pos: Vec2,
    pub(crate) previous_pos: Vec2,
    /// Where the host last asked it to be after the coming step.
    pub(crate) next_pos: Vec2,
    pub(crate) top_speed: f32,
    pub(crate) damage_taken: f32,
}

impl Bystander {
    /// The greatest top speed that a bystander may declare, in tiles a second.
    pub const MAX_SPEED: f32 = 100.0;

    /// Which bystander it is.
    pub fn id(&self) -> BystanderId {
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

    /// The speed that it was declared never to exceed.
    pub fn top_speed(&self) -> f32 {
        self.top_speed
    }

    /// The damage that bullets have done to it.
    pub fn damage_taken(&self) -> f32 {
        self.damage_taken
    }

    /// The longest move that it may make in a tick.
    pub(crate) fn stride(&self) -> f32 {
        self.top_speed * TICK + STRIDE_ROUNDING
    }

    /// The guard allows for all of the stride, rounding included.
    pub(crate) fn body(&self) -> Body {
        Body::new(AllyId::Bystander(self.id), self.pos, self.stride() / TICK)
    }
}
