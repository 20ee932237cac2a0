//! A weapon's fields by [`Stat`], for checking them, showing them and applying modifiers.

use core::ops::RangeInclusive;

use super::{
    modifier::Stat,
    weapon_def::{BulletSpeed, WeaponDef},
};
use crate::tuning::{Param, Tuning};

impl WeaponDef {
    /// One of its figures under a tuning. It is `None` if this weapon has no such number, as a gun has no `wind_up` and
    /// an instant bullet no speed.
    pub fn figure(&self, stat: Stat, tuning: &Tuning) -> Option<f32> {
        let (applies, follows) = match stat {
            Stat::Range => (true, Some(if self.blade { Param::BladeReach } else { Param::WeaponRange })),
            Stat::Damage => (true, Some(if self.blade { Param::BladeDamage } else { Param::Damage })),
            Stat::FireInterval => (!self.blade, Some(Param::FireInterval)),
            Stat::BulletSpeed => (!self.blade, self.bullet_speed.is_none().then_some(Param::BulletSpeed)),
            Stat::HalfAngle => (self.blade, Some(Param::BladeHalfAngle)),
            Stat::WindUp => (self.blade, Some(Param::BladeWindUp)),
            Stat::Strike => (self.blade, Some(Param::BladeStrike)),
            Stat::Recovery => (self.blade, Some(Param::BladeRecovery)),
            Stat::Knockback => (self.blade, Some(Param::Knockback)),
            _ => (!self.blade, None),
        };
        self.field(stat).or(follows.map(|param| tuning.get(param))).filter(|_| applies)
    }

    /// The same weapon with some figures changed. `change` is given each that it has, with its range.
    pub(crate) fn changed(
        mut self,
        tuning: &Tuning,
        change: impl Fn(Stat, f32, RangeInclusive<f32>) -> f32,
    ) -> Self {
        let may_burst = self.first_leg_stat().is_none();
        for &stat in Stat::ALL.iter().filter(|&&stat| stat != Stat::BlastRadius || may_burst) {
            if let Some(value) = self.figure(stat, tuning) {
                self.set(stat, change(stat, value, self.range_of(stat)));
            }
        }
        if self.blast_radius > 0.0 {
            Self { pierce: 0, bounces: 0, chains: 0, ..self }
        } else {
            Self { lob: false, ..self }
        }
    }

    pub(super) fn range_of(&self, stat: Stat) -> RangeInclusive<f32> {
        if self.blade && stat == Stat::Range { Param::BladeReach.range() } else { stat.range() }
    }

    /// The first field that gives its bullets further legs.
    pub(super) fn first_leg_stat(&self) -> Option<Stat> {
        [Stat::Pierce, Stat::Bounces, Stat::Chains].into_iter().find(|&stat| self.field(stat) != Some(0.0))
    }

    /// The number in a field, if it holds one.
    pub(super) fn field(&self, stat: Stat) -> Option<f32> {
        match stat {
            Stat::Speed | Stat::Hp => None,
            Stat::Range => self.range,
            Stat::Damage => self.damage,
            Stat::FireInterval => self.fire_interval,
            Stat::BulletSpeed => self.bullet_speed?.tiles_per_second(),
            Stat::Pellets => Some(self.pellets as f32),
            Stat::Spread => Some(self.spread),
            Stat::Magazine => Some(self.magazine? as f32),
            Stat::ReloadTime => Some(self.reload_time),
            Stat::BlastRadius => Some(self.blast_radius),
            Stat::ArmingDistance => Some(self.arming_distance),
            Stat::Pierce => Some(self.pierce as f32),
            Stat::Bounces => Some(self.bounces as f32),
            Stat::Chains => Some(self.chains as f32),
            Stat::ChainRange => Some(self.chain_range),
            Stat::HalfAngle => self.half_angle,
            Stat::WindUp => self.wind_up,
            Stat::Strike => self.strike,
            Stat::Recovery => self.recovery,
            Stat::Knockback => self.knockback,
        }
    }

    fn set(&mut self, stat: Stat, value: f32) {
        let count = (value + 0.5) as u32;
        match stat {
            Stat::Speed | Stat::Hp => {}
            Stat::Range => self.range = Some(value),
            Stat::Damage => self.damage = Some(value),
            Stat::FireInterval => self.fire_interval = Some(value),
            Stat::BulletSpeed => self.bullet_speed = Some(BulletSpeed::TilesPerSecond(value)),
            Stat::Pellets => self.pellets = count,
            Stat::Spread => self.spread = value,
            Stat::Magazine => self.magazine = Some(count),
            Stat::ReloadTime => self.reload_time = value,
            Stat::BlastRadius => self.blast_radius = value,
            Stat::ArmingDistance => self.arming_distance = value,
            Stat::Pierce => self.pierce = count,
            Stat::Bounces => self.bounces = count,
            Stat::Chains => self.chains = count,
            Stat::ChainRange => self.chain_range = value,
            Stat::HalfAngle => self.half_angle = Some(value),
            Stat::WindUp => self.wind_up = Some(value),
            Stat::Strike => self.strike = Some(value),
            Stat::Recovery => self.recovery = Some(value),
            Stat::Knockback => self.knockback = Some(value),
        }
    }
}
