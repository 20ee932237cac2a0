//! The tuning in the form that a tick uses, worked out when it changes.

use glam::Vec2;

use super::state::Settings;
use crate::{LaneRules, Mechanism, TICK, TICKS_PER_SECOND, Tuning, Without};

#[derive(Clone, Debug)]
pub(crate) struct Derived {
    pub tuning: Tuning,
    pub without: Without,
    pub lanes: LaneRules,
    pub aim_turn: Turn,
    pub heading_turn: Turn,
    pub cos_aim_tolerance: f32,
    pub cos_aim_cone: f32,
    pub fire_ticks: u32,
    /// A blade's wind-up, strike and recovery.
    pub swing_ticks: [u32; 3],
    pub hold_ticks: u32,
    pub solve_ticks: u32,
    pub commit_ticks: u32,
    pub retry_ticks: u32,
    pub stall_ticks: u32,
    pub respawn_ticks: u32,
}

impl Derived {
    pub fn new(settings: &Settings) -> Self {
        let (tuning, requested) = (settings.tuning(), settings.requested_tuning());
        let ticks = |seconds: f32| (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32;
        Self {
            tuning: tuning.clone(),
            without: settings.without,
            lanes: LaneRules {
                guarded_half_width: tuning.lane_half_width().max(requested.lane_half_width()),
                // A bullet makes its first sweep before any body moves again.
                head_start: 0.0,
                checks_allies: !settings.without.contains(Mechanism::LaneCheck),
                guards: !settings.without.contains(Mechanism::TriggerGuard),
                ..LaneRules::new(tuning)
            },
            aim_turn: Turn::new(tuning.aim_turn_rate()),
            heading_turn: Turn::new(tuning.heading_turn_rate()),
            cos_aim_tolerance: libm::cosf(tuning.aim_tolerance().to_radians()),
            cos_aim_cone: libm::cosf(tuning.aim_cone().to_radians()),
            fire_ticks: ticks(tuning.fire_interval()).max(1),
            swing_ticks: [tuning.blade_wind_up(), tuning.blade_strike(), tuning.blade_recovery()]
                .map(|time| ticks(time).max(1)),
            hold_ticks: ticks(tuning.hold_delay()),
            solve_ticks: ticks(tuning.solve_interval()).max(1),
            commit_ticks: ticks(tuning.commit_time()),
            retry_ticks: ticks(tuning.retry_time()),
            stall_ticks: ticks(tuning.stall_time()),
            respawn_ticks: ticks(tuning.respawn_time()),
        }
    }

    #[inline]
    pub fn has(&self, mechanism: Mechanism) -> bool {
        !self.without.contains(mechanism)
    }
}

/// The most that something turns in one tick, as a cosine and a sine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn(Vec2);

impl Turn {
    fn new(degrees_per_second: f32) -> Self {
        Self(Vec2::from_angle((degrees_per_second * TICK).to_radians()))
    }

    /// Turns one unit vector towards another.
    #[inline]
    pub fn towards(self, from: Vec2, to: Vec2) -> Vec2 {
        if from.dot(to) >= self.0.x {
            return to;
        }
        let sine = if from.perp_dot(to) < 0.0 { -self.0.y } else { self.0.y };
        Vec2::new(self.0.x, sine).rotate(from).normalize_or(to)
    }
}
