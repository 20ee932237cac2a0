//! Something to shoot at.

use glam::Vec2;

use super::body::{BodyState, body_accessors};
use crate::TargetId;

/// How fast a cut knocks a target back, in tiles a second. None returns faster than twice this.
/// Fixed, since it bounds the search for neighbours, and `knockback` tunes the distance.
pub(crate) const KNOCK_SPEED: f32 = 5.0;

/// What becomes of a target once it has been dead for `respawn_time`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Respawn {
    /// It comes back where it was added, or last moved or placed.
    #[default]
    WhereLastPlaced,
    /// It comes back at one point, wherever it has been since.
    At {
        /// The point.
        pos: Vec2,
    },
    /// Its corpse is cleared away, and its id names nothing from then on.
    Never,
}

/// Something to shoot at.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub(crate) id: TargetId,
    pub(crate) body: BodyState,
    /// Where it was last placed.
    pub(crate) home: Vec2,
    pub(crate) respawn: Respawn,
    /// How much further a cut is yet to knock it.
    pub(crate) knock: Vec2,
    /// How far cuts have knocked it from where it would be.
    pub(crate) displaced: Vec2,
    pub(crate) ticks_dead: u32,
    pub(crate) priority: i32,
    pub(crate) solid: bool,
    /// How it really moved in the last tick, if other bodies held it back.
    pub(crate) held: Option<Vec2>,
}

impl Target {
    /// The greatest speed that a target may be given, in tiles a second.
    pub const MAX_SPEED: f32 = 100.0;

    pub(crate) fn new(id: TargetId, body: BodyState, respawn: Respawn) -> Self {
        Self {
            id,
            home: body.pos,
            body,
            respawn,
            knock: Vec2::ZERO,
            displaced: Vec2::ZERO,
            ticks_dead: 0,
            priority: 0,
            solid: false,
            held: None,
        }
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

    /// What becomes of it after it dies.
    pub fn respawn(&self) -> Respawn {
        self.respawn
    }

    /// Agents shoot a target of higher priority first, and move to do so.
    pub fn priority(&self) -> i32 {
        self.priority
    }

    /// Whether it blocks other bodies while it lives.
    pub fn is_solid(&self) -> bool {
        self.solid
    }

    /// The velocity that agents expect it to keep.
    #[inline]
    pub(crate) fn course(&self) -> Vec2 {
        self.held.unwrap_or(self.body.velocity)
    }

    /// Whether it can be shot.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.body.is_alive()
    }
}
