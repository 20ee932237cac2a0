//! The length of a tick.

/// How many times [`Sim::step`](crate::Sim::step) runs in a simulated second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
pub(crate) const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The nearest whole number of ticks.
pub(crate) fn to_ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}
