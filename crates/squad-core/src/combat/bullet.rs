//! A bullet in flight.

use glam::Vec2;

use crate::{
    ids::{AgentId, BodyId, BulletId, TeamId, WeaponId},
    rules::segment::Segment,
};

/// A bullet. It flies the segment that was checked, at the speed that it was fired with, and no further.
#[derive(Clone, Debug, PartialEq)]
pub struct Bullet {
    pub(crate) id: BulletId,
    pub(crate) by: AgentId,
    pub(crate) team: TeamId,
    pub(crate) weapon: WeaponId,
    /// What it was fired at. A bullet from a version 1 snapshot does not know.
    pub(crate) foe: Option<BodyId>,
    pub(crate) path: Segment,
    /// It is infinite for an instant bullet, which never outlives its tick.
    pub(crate) speed: f32,
    pub(crate) damage: f32,
    /// It is 0 for a plain bullet.
    pub(crate) blast_radius: f32,
    /// How far from the muzzle it arms, if it is a shell.
    pub(crate) arming: f32,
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

    /// What it was fired from. Its shooter may have another weapon by now, or be dead.
    pub fn weapon(&self) -> WeaponId {
        self.weapon
    }

    /// The team that it was fired for, which it cannot hit.
    pub fn team(&self) -> TeamId {
        self.team
    }

    /// Where it is.
    pub fn pos(&self) -> Vec2 {
        self.path.at(self.flown)
    }

    /// Its velocity, in tiles a second.
    pub fn velocity(&self) -> Vec2 {
        self.path.direction() * self.speed
    }

    /// Its whole way, from the muzzle to the aim point, or for a pellet to a point beside that.
    pub fn path(&self) -> Segment {
        self.path
    }

    /// Whether it is a shell that would burst if it stopped now.
    pub(crate) fn is_armed(&self) -> bool {
        self.blast_radius > 0.0 && self.flown >= self.arming
    }
}
