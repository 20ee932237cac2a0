//! The length of a tick.

/// How many times [`Sim::step`](crate::Sim::step) runs in a simulated second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
pub(crate) const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The nearest whole number of ticks.
pub(crate) fn to_ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

/// A time in ticks and parts of one. One that is meant to be whole is, whatever the rounding of its seconds.
pub(crate) fn to_exact_ticks(seconds: f32) -> f32 {
    let (exact, whole) = (seconds * TICKS_PER_SECOND as f32, to_ticks(seconds) as f32);
    if (exact - whole).abs() < 1e-5 * whole { whole } else { exact }
}

/// A whole number of ticks for one of a series of waits. What rounding gains or loses is carried to the next.
pub(crate) fn round_carrying(ticks: f32, carried: &mut f32) -> u32 {
    let whole = ((ticks + *carried + 0.5) as u32).max(1);
    *carried = (ticks + *carried - whole as f32).max(-0.5);
    whole
}
