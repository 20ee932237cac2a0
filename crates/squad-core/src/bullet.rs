//! A bullet in flight.

use glam::Vec2;

use crate::{
    body::Side,
    event::{LegKind, Stop},
    ids::{Author, BodyId, BulletId, TeamId, WeaponId},
    rules::segment::Segment,
    stats::weapon::Legs,
};

/// A bullet. It flies the segment that was checked, at the speed that it was fired with, and no further.
#[derive(Clone, Debug, PartialEq)]
pub struct Bullet {
    pub(crate) id: BulletId,
    pub(crate) by: Author,
    pub(crate) side: Side,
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
    pub(crate) lobbed: bool,
    pub(crate) flown: f32,
    pub(crate) legs: Legs,
    /// How it came to be, unless it left a muzzle.
    pub(crate) leg: Option<LegKind>,
    /// The bullet that did leave the muzzle.
    pub(crate) first: BulletId,
    /// How many of the bodies that it has struck lie before its present straight run, and so can be hit again.
    pub(crate) struck_before: u8,
}

impl Bullet {
    /// Which bullet it is.
    pub fn id(&self) -> BulletId {
        self.id
    }

    /// Who fired it.
    pub fn by(&self) -> Author {
        self.by
    }

    /// What it was fired from. Its shooter may have another weapon by now, or be dead.
    pub fn weapon(&self) -> WeaponId {
        self.weapon
    }

    /// The team that it was fired for, which it cannot hit. It has none if its shooter had none.
    pub fn team(&self) -> Option<TeamId> {
        self.side.team()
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

    /// How far its blast reaches. It is 0 for a plain bullet.
    pub fn blast_radius(&self) -> f32 {
        self.blast_radius
    }

    /// Whether it is a shell that passes over bodies.
    pub fn is_lobbed(&self) -> bool {
        self.lobbed
    }

    /// How it went on from an earlier bullet, unless it left a muzzle.
    pub fn leg(&self) -> Option<LegKind> {
        self.leg
    }

    /// Whether it cannot hit a body because it started beside it. A further leg has no such exemption.
    #[inline]
    pub(crate) fn exempts(&self, body: BodyId) -> bool {
        self.by == Author::Body(body) && self.leg.is_none()
    }

    /// Whether it is a shell that bursts on stopping where it is.
    pub(crate) fn bursts(&self, stop: Stop) -> bool {
        self.blast_radius > 0.0 && if self.lobbed { stop == Stop::Range } else { self.flown >= self.arming }
    }
}
