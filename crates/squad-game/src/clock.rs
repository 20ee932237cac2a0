//! Turning the time between frames into whole ticks.

use std::time::Duration;

use squad_core::TICKS_PER_SECOND;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
/// After a stall, time beyond this many ticks is dropped. Catching it all up would stall the next frame too.
const MAX_BURST: u32 = 6;

/// Turns the time between frames into whole ticks.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// Less than a tick.
    owed: Duration,
}

impl Clock {
    /// How long a tick lasts.
    pub const TICK: Duration = TICK;

    /// The number of ticks to run now.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        self.owed += elapsed.min(TICK * MAX_BURST);
        let ticks = (self.owed.as_nanos() / TICK.as_nanos()) as u32;
        self.owed -= TICK * ticks;
        ticks
    }

    /// How far the picture is from the tick before last to the last one: at least 0 and less than 1.
    pub fn blend(&self) -> f32 {
        self.owed.div_duration_f32(TICK).min(1.0_f32.next_down())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stall_gives_one_short_burst_and_then_the_usual_rate() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_secs(10)), MAX_BURST);
        let mut ticks = 0;
        for _ in 0..60 {
            ticks += clock.advance(Duration::from_secs_f64(1.0 / 60.0));
            assert!((0.0..1.0).contains(&clock.blend()));
        }
        assert!((59..=61).contains(&ticks), "{ticks}");
    }

    #[test]
    fn the_blend_stays_below_one_a_nanosecond_short_of_a_tick() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(TICK - Duration::from_nanos(1)), 0);
        assert!(clock.blend() < 1.0);
    }
}
