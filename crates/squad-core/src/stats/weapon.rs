//! A weapon's figures, with everything that follows the tuning filled in.

use super::Settings;
use crate::{
    kinds::weapon_def::WeaponDef,
    rules::{lane_rules::LaneRules, shot::Shot},
    time::to_exact_ticks,
    tuning::mechanism::Mechanism,
};

/// Room is made beforehand for at most this many shots in flight from each agent.
const SHOTS_IN_FLIGHT: u32 = 16;

/// Each agent has its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WeaponStats {
    pub rules: LaneRules,
    /// `None` for a gun.
    pub blade: Option<BladeStats>,
    /// In tiles a second. It is `None` if its bullets are instant, and for a blade.
    pub speed: Option<f32>,
    /// The seconds that a bullet takes over a tile.
    pub slowness: f32,
    /// Whether it is aimed where a moving foe will be.
    pub leads: bool,
    pub damage: f32,
    pub pellets: u32,
    /// In radians.
    pub spread: f32,
    pub magazine: Option<u32>,
    /// The times between two shots and of a reload, in ticks and parts of one.
    pub fire_ticks: f32,
    pub reload_ticks: f32,
    /// The further legs that each bullet sets out with.
    pub legs: Legs,
    /// How many of its bullets may be in flight at once.
    pub in_flight: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BladeStats {
    /// The ticks of the wind-up, the strike and the recovery.
    pub swing_ticks: [f32; 3],
    pub knockback: f32,
}

/// How a bullet may still go on, once it has stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Legs {
    pub pierce: u8,
    pub bounces: u8,
    pub chains: u8,
    pub chain_range: f32,
    /// How far it may fly from the start of its present leg, jumps aside. It is 0 for one that ends at its aim point.
    pub range: f32,
}

impl Legs {
    fn of(def: &WeaponDef, range: f32) -> Self {
        let flies_on = def.pierce + def.bounces > 0 || def.pellets > 1 && def.blast_radius == 0.0;
        Self {
            pierce: def.pierce as u8,
            bounces: def.bounces as u8,
            chains: def.chains as u8,
            chain_range: if def.chains > 0 { def.chain_range } else { 0.0 },
            range: if flies_on { range } else { 0.0 },
        }
    }
}

impl WeaponStats {
    pub fn new(def: &WeaponDef, settings: &Settings) -> Self {
        let (tuning, without) = (settings.tuning(), settings.without);
        // A bullet makes its first sweep before any body moves again, so no ally has a head start.
        let mut rules = LaneRules::of(def, tuning).with_step(0.0);
        rules.guarded_half_width = rules.half_width.max(settings.requested_tuning().lane_half_width());
        rules.without = without;
        let (interval, slowness) = (def.fire_interval.unwrap_or(tuning.fire_interval()), rules.shot.slowness);
        let shots_in_flight = ((rules.range * slowness / interval) as u32 + 2).min(SHOTS_IN_FLIGHT);

        // An experiment shows the guard a simpler gun than the one that fires.
        let mut guarded = *def;
        if without.contains(Mechanism::FanGuard) {
            guarded.spread = 0.0;
        }
        if without.contains(Mechanism::KindGuard) {
            guarded.bullet_speed = None;
        }
        rules.shot = Shot::new(&guarded, tuning);
        let swing_ticks = [
            def.wind_up.unwrap_or(tuning.blade_wind_up()),
            def.strike.unwrap_or(tuning.blade_strike()),
            def.recovery.unwrap_or(tuning.blade_recovery()),
        ]
        .map(to_exact_ticks);
        let knockback = def.knockback.unwrap_or(tuning.knockback());
        Self {
            legs: Legs::of(def, rules.range),
            rules,
            blade: def.blade.then_some(BladeStats { swing_ticks, knockback }),
            speed: def.bullet_speed_in(tuning).tiles_per_second().filter(|_| !def.blade),
            slowness,
            leads: tuning.lead_targets(),
            damage: def.damage.unwrap_or(if def.blade { tuning.blade_damage() } else { tuning.damage() }),
            pellets: def.pellets,
            spread: def.spread.to_radians(),
            magazine: def.magazine,
            fire_ticks: to_exact_ticks(interval),
            reload_ticks: to_exact_ticks(def.reload_time),
            in_flight: (shots_in_flight + def.pierce + def.bounces + def.chains) * def.pellets,
        }
    }
}

impl Default for WeaponStats {
    fn default() -> Self {
        Self::new(&WeaponDef::new(), &Settings::default())
    }
}
