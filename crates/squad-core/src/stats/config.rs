//! The settings in the form that a tick uses, worked out whenever they change.

use glam::Vec2;

use super::{Settings, weapon::WeaponStats};
use crate::{
    kinds::weapon_def::WeaponDef,
    rules::lane_rules::LaneRules,
    time::{TICK, to_ticks},
    tuning::{
        Tuning,
        mechanism::{Mechanism, Without},
    },
};

#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub tuning: Tuning,
    pub without: Without,
    /// The rifle's rules. They also judge where a body stands towards any other weapon's lane.
    pub rifle: LaneRules,
    pub aim_turn: Turn,
    pub heading_turn: Turn,
    pub cos_aim_tolerance: f32,
    pub cos_aim_cone: f32,
    pub hold_ticks: u32,
    pub solve_ticks: u32,
    pub commit_ticks: u32,
    pub retry_ticks: u32,
    pub stall_ticks: u32,
    pub respawn_ticks: u32,
    pub reconsider_ticks: u64,
}

impl Config {
    pub fn new(settings: &Settings) -> Self {
        let tuning = settings.tuning();
        Self {
            tuning: tuning.clone(),
            without: settings.without,
            rifle: WeaponStats::new(&WeaponDef::new(), settings).rules,
            aim_turn: Turn::new(tuning.aim_turn_rate()),
            heading_turn: Turn::new(tuning.heading_turn_rate()),
            cos_aim_tolerance: libm::cosf(tuning.aim_tolerance().to_radians()),
            cos_aim_cone: libm::cosf(tuning.aim_cone().to_radians()),
            hold_ticks: to_ticks(tuning.hold_delay()),
            solve_ticks: to_ticks(tuning.solve_interval()).max(1),
            commit_ticks: to_ticks(tuning.commit_time()),
            retry_ticks: to_ticks(tuning.retry_time()),
            stall_ticks: to_ticks(tuning.stall_time().min(1.0)),
            reconsider_ticks: to_ticks(tuning.reconsider_interval()).max(1).into(),
            respawn_ticks: to_ticks(tuning.respawn_time()),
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
