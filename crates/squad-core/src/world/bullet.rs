//! A bullet in flight.

use glam::Vec2;

use crate::{AgentId, BulletId, Segment};

/// A bullet. It flies the segment that was checked, at the speed that it was fired with, and no further.
#[derive(Clone, Debug, PartialEq)]
pub struct Bullet {
    pub(crate) id: BulletId,
    pub(crate) by: AgentId,
    pub(crate) path: Segment,
    pub(crate) speed: f32,
    pub(crate) damage: f32,
    pub(crate) flown: f32,
}

impl Bullet {
    /// Which bullet it is.
    pub fn id(&self) -> BulletId {
        self.id
    }

    /// Who fired it: the only body that it cannot hit.
    pub fn by(&self) -> AgentId {
        self.by
    }

    /// Where it is.
    pub fn pos(&self) -> Vec2 {
        self.path.at(self.flown)
    }

    /// Its velocity, in tiles a second.
    pub fn velocity(&self) -> Vec2 {
        self.path.direction() * self.speed
    }

    /// Its whole way, from the muzzle to the aim point.
    pub fn path(&self) -> Segment {
        self.path
    }
}
