//! The limits on what a host may ask for.

/// The most agents in one squad.
pub(crate) const MAX_AGENTS: usize = 16;
/// The greatest speed of any body, in tiles a second.
pub(crate) const MAX_SPEED: f32 = 100.0;
/// The greatest radius that passes a one-tile door, and so the greatest of an agent.
pub(crate) const DOOR_RADIUS: f32 = 0.49;
/// Damage and healing from the host are capped at this, which is more than any health.
pub(crate) const MAX_AMOUNT: f32 = 1e9;
/// How fast a cut knocks a body back, in tiles a second.
pub(crate) const KNOCK_SPEED: f32 = 5.0;
