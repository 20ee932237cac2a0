//! What the lane test takes and gives: bodies, lanes and verdicts.

use glam::Vec2;

use super::{segment::Segment, shot::Shot};
use crate::ids::{BodyId, TeamId};

/// A friendly body, as the rules see it. `Id` is whatever names a body in your game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body<Id = BodyId> {
    /// Which body it is.
    pub id: Id,
    /// Its centre.
    pub pos: Vec2,
    /// The speed that it never exceeds, in tiles a second, pushes included.
    pub top_speed: f32,
    /// Its radius, or [`AS_TUNED`].
    pub(crate) radius: f32,
    /// The radius that the guard allows for, which is greater while the body is waiting to grow.
    pub(crate) room: f32,
    /// Whether this is only where the body is about to be placed. A shooter is not exempt there.
    pub(crate) ghost: bool,
    /// Whether it blocks other bodies.
    pub(crate) solid: bool,
    /// The only team that protects it, or `None` if all do. The rules protect every body that they are given.
    pub(crate) team: Option<TeamId>,
}

/// Stands for the tuning's `body_radius`, in a body that was given no radius of its own.
pub(super) const AS_TUNED: f32 = 0.0;

impl<Id> Body<Id> {
    /// A body of the tuning's `body_radius`.
    pub fn new(id: Id, pos: Vec2, top_speed: f32) -> Self {
        Self { id, pos, top_speed, radius: AS_TUNED, room: AS_TUNED, ghost: false, solid: false, team: None }
    }

    /// The same body with a radius of its own.
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        let radius = radius.abs() + f32::MIN_POSITIVE;
        Self { radius, room: radius, ..self }
    }

    /// The same body, standing somewhere else.
    #[inline]
    pub(crate) fn at(self, pos: Vec2) -> Self {
        Self { pos, ..self }
    }
}

/// A target as one agent sees it: the point to aim at, and the radius of the body round that point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AimPoint {
    pub aim: Vec2,
    pub radius: f32,
    /// How far inside its edge a bullet has to end, to be sure of hitting it.
    pub depth: f32,
}

impl AimPoint {
    /// The depth for a body that does not move.
    pub const SKIN: f32 = 0.02;

    #[inline]
    pub fn at_rest(aim: Vec2, radius: f32) -> Self {
        Self { aim, radius, depth: Self::SKIN }
    }

    /// Whether a bullet along a path would touch a circle before it touched this target.
    pub fn is_behind(&self, path: &Segment, centre: Vec2, radius: f32) -> bool {
        path.enters(centre, radius)
            .is_some_and(|stop| path.enters(self.aim, self.radius).is_none_or(|hit| stop < hit))
    }
}

/// Whether a lane may be fired down, or the first reason against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Verdict<Id = BodyId> {
    /// No ally can be hit.
    Clear,
    /// The aim point is beyond the weapon's range.
    Range,
    /// A wall is in the way.
    Wall,
    /// This ally stands in the lane.
    Ally(Id),
    /// This ally is out of the lane, but could reach the bullet or its blast in time.
    Guard(Id),
    /// The shell would hit its target before it had armed.
    TooClose,
    /// The shell cannot arm within its range, usually because its shooter could run into the blast.
    NeverArms,
    /// This foe, of a lower priority, would stop the bullet short.
    Foe(Id),
}

impl<Id> Verdict<Id> {
    /// Whether the shot may be taken.
    #[inline]
    pub fn is_clear(&self) -> bool {
        matches!(self, Self::Clear)
    }

    /// Whether nothing but an ally is against the shot.
    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.is_clear() || self.blocker().is_some()
    }

    /// The ally that has to move for the shot to be taken, if that is all that stops it.
    #[inline]
    pub fn blocker(&self) -> Option<&Id> {
        match self {
            Self::Ally(id) | Self::Guard(id) => Some(id),
            Self::Clear | Self::Range | Self::Wall | Self::TooClose | Self::NeverArms | Self::Foe(_) => None,
        }
    }
}

/// A line of fire that has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lane<Id = BodyId> {
    /// Whose lane it is.
    pub shooter: Id,
    /// Whether it is a blade's.
    pub is_swing: bool,
    /// From the muzzle to the aim point: a bullet must fly this and no further. For a blade, the swing's axis.
    pub path: Segment,
    /// Whether it may be fired down.
    pub verdict: Verdict<Id>,
    pub(crate) shot: Shot,
}

impl<Id> Lane<Id> {
    /// How many degrees to each side of `path` a pellet may fly.
    pub fn spread(&self) -> f32 {
        self.shot.fan.to_angle().to_degrees()
    }

    /// How far from where it stops a shell does damage. It is 0 for a plain bullet.
    pub fn blast_radius(&self) -> f32 {
        self.shot.blast_radius
    }

    /// Whether it is a shell that passes over bodies. It must then burst only at the end of `path`.
    pub fn is_lobbed(&self) -> bool {
        self.shot.lob
    }

    /// How far along `path` this shooter's shell arms. One that is stopped sooner must not burst.
    pub fn arming_distance(&self) -> f32 {
        self.shot.arming
    }
}
