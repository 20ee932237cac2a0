//! What a body is like.

use core::ops::RangeInclusive;

use super::{DefError, catalogue::Definition, check};
use crate::tuning::Param;

const SPEED_SCALES: RangeInclusive<f32> = 0.1..=3.0;

/// A kind of body, for an agent, a target or a bystander. The default follows the [`Tuning`](crate::Tuning), live.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDef {
    /// From 0.05 to 2 tiles. An agent's is at most 0.49, so that it passes a one-tile door.
    pub radius: Option<f32>,
    /// From 0.1 to 3. It multiplies the speed that the body would otherwise have: an agent's paces, a bystander's
    /// declared top speed, or the velocity that a target is given.
    pub speed_scale: f32,
    /// Its full health. With `None`, a target has `target_hp`, and an agent or a bystander cannot die.
    pub hp: Option<f32>,
}

impl BodyDef {
    /// A body that follows the tuning in everything.
    pub const fn new() -> Self {
        Self { radius: None, speed_scale: 1.0, hp: None }
    }

    /// The same body with a radius of its own.
    #[must_use]
    pub const fn with_radius(self, tiles: f32) -> Self {
        Self { radius: Some(tiles), ..self }
    }

    /// The same body, faster or slower.
    #[must_use]
    pub const fn with_speed_scale(self, speed_scale: f32) -> Self {
        Self { speed_scale, ..self }
    }

    /// The same body with a full health of its own.
    #[must_use]
    pub const fn with_hp(self, hp: f32) -> Self {
        Self { hp: Some(hp), ..self }
    }
}

impl Default for BodyDef {
    fn default() -> Self {
        Self::new()
    }
}

impl Definition for BodyDef {
    const BUILT_IN: &[(&str, Self)] = &[("plain", Self::new())];

    fn check(&self) -> Result<(), DefError> {
        check("radius", self.radius, Param::TargetRadius.range())?;
        check("speed_scale", Some(self.speed_scale), SPEED_SCALES)?;
        check("hp", self.hp, Param::TargetHp.range())
    }
}
