//! The tuning and the weapons in the form that a tick uses, worked out when they change.

use alloc::vec::Vec;

use glam::Vec2;

use super::{copy::clone_in_place, state::Settings};
use crate::{
    LaneRules, Mechanism, TICK, TICKS_PER_SECOND, Tuning, WeaponDef, WeaponId, Without, rules::shot::Shot,
};

/// Room is made beforehand for no more than this many shots in flight from each agent.
const SHOTS_IN_FLIGHT: usize = 16;

#[derive(Debug)]
pub(crate) struct Derived {
    /// How many times it has been worked out again.
    pub edition: u64,
    pub tuning: Tuning,
    pub without: Without,
    /// The rifle's rules. They also judge where a body stands towards any other weapon's lane.
    pub lanes: LaneRules,
    /// In order of id.
    guns: Vec<Gun>,
    pub aim_turn: Turn,
    pub heading_turn: Turn,
    pub cos_aim_tolerance: f32,
    pub cos_aim_cone: f32,
    /// A blade's wind-up, strike and recovery.
    pub swing_ticks: [u32; 3],
    pub hold_ticks: u32,
    pub solve_ticks: u32,
    pub commit_ticks: u32,
    pub retry_ticks: u32,
    pub stall_ticks: u32,
    pub respawn_ticks: u32,
}

clone_in_place!(Derived {
    edition,
    tuning,
    without,
    lanes,
    guns,
    aim_turn,
    heading_turn,
    cos_aim_tolerance,
    cos_aim_cone,
    swing_ticks,
    hold_ticks,
    solve_ticks,
    commit_ticks,
    retry_ticks,
    stall_ticks,
    respawn_ticks
});

impl Derived {
    pub fn new(settings: &Settings) -> Self {
        Self::reusing(Vec::new(), settings)
    }

    /// Works everything out again. Unless a weapon was defined, this allocates nothing.
    pub fn refresh(&mut self, settings: &Settings) {
        *self =
            Self { edition: self.edition + 1, ..Self::reusing(core::mem::take(&mut self.guns), settings) };
    }

    fn reusing(mut guns: Vec<Gun>, settings: &Settings) -> Self {
        let tuning = settings.tuning();
        guns.clear();
        guns.extend(settings.weapons.iter().map(|(_, def)| Gun::new(&def, settings)));
        Self {
            edition: 0,
            tuning: tuning.clone(),
            without: settings.without,
            lanes: Gun::new(&WeaponDef::new(), settings).rules,
            guns,
            aim_turn: Turn::new(tuning.aim_turn_rate()),
            heading_turn: Turn::new(tuning.heading_turn_rate()),
            cos_aim_tolerance: libm::cosf(tuning.aim_tolerance().to_radians()),
            cos_aim_cone: libm::cosf(tuning.aim_cone().to_radians()),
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

    /// The blade has the rifle's entry, and fires nothing with it.
    #[inline]
    pub fn gun(&self, weapon: WeaponId) -> &Gun {
        &self.guns[usize::from(weapon.0)]
    }
}

/// A weapon's definition, with everything that follows the tuning filled in.
#[derive(Clone, Debug)]
pub(crate) struct Gun {
    pub rules: LaneRules,
    /// In tiles a second, or `None` if its bullets are instant.
    pub speed: Option<f32>,
    /// The seconds that a bullet takes over a tile.
    pub slowness: f32,
    pub damage: f32,
    pub pellets: u32,
    /// In radians.
    pub spread: f32,
    pub magazine: Option<u32>,
    pub fire_ticks: u32,
    pub reload_ticks: u32,
    /// How many of one agent's bullets may be in flight at once.
    pub in_flight: usize,
}

impl Gun {
    fn new(def: &WeaponDef, settings: &Settings) -> Self {
        let (tuning, without) = (settings.tuning(), settings.without);
        // A bullet makes its first sweep before any body moves again, so no ally has a head start.
        let mut rules = LaneRules::of(def, tuning).with_step(0.0);
        rules.guarded_half_width = rules.half_width.max(settings.requested_tuning().lane_half_width());
        rules.without = without;
        let interval = def.fire_interval.unwrap_or(tuning.fire_interval());
        let slowness = rules.shot.slowness;
        let shots_in_flight = ((rules.range * slowness / interval) as usize + 2).min(SHOTS_IN_FLIGHT);

        // An experiment shows the guard a simpler gun than the one that fires.
        let mut guarded = *def;
        if without.contains(Mechanism::FanGuard) {
            guarded.spread = 0.0;
        }
        if without.contains(Mechanism::KindGuard) {
            guarded.bullet_speed = None;
        }
        rules.shot = Shot::new(&guarded, tuning);
        Self {
            rules,
            speed: def.bullet_speed_in(tuning).tiles_per_second(),
            slowness,
            damage: def.damage.unwrap_or(tuning.damage()),
            pellets: def.pellets,
            spread: def.spread.to_radians(),
            magazine: def.magazine,
            fire_ticks: ticks(interval).max(1),
            reload_ticks: ticks(def.reload_time).max(1),
            in_flight: shots_in_flight * def.pellets as usize,
        }
    }
}

fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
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
