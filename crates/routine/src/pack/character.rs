//! The numbers of behaviour: the rules, and the needs, traits and skills of people.

use alloc::string::String;

use super::{
    names::Names,
    units::{self, FULL, ONE, POINT},
};
use crate::{
    Fault, TICKS_PER_MINUTE, TraitId,
    definitions::{NeedDef, RulesDef, SkillDef, TraitDef},
    id::RoleId,
};

/// The most minutes by which anybody is early or late of their own accord.
const MARGINS: [f64; 2] = [-120.0, 120.0];

/// A set of roles, with one bit for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roles(u64);

impl Roles {
    /// An empty list means everybody.
    pub(super) fn new(list: &[String], names: &Names) -> Result<Self, Fault> {
        let bits = names.all::<RoleId>(list)?.iter().map(|role| 1 << role.index()).sum();
        Ok(Self(if list.is_empty() { u64::MAX } else { bits }))
    }

    pub fn has(self, role: RoleId) -> bool {
        self.0 >> role.index() & 1 == 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub duty_weight: i64,
    pub meal_weight: i64,
    pub leisure_weight: i64,
    pub switch_margin: i64,
    pub arrival_margin: [i64; 2],
    pub lead: u64,
    pub late_after: u64,
    pub learning_per_hour: i64,
    /// The most that a whim adds to the urge to skip a duty.
    pub truancy_whim: i64,
    pub truant_roles: Roles,
}

impl Rules {
    pub(super) fn new(def: &RulesDef, names: &Names) -> Result<Self, Fault> {
        let minute = TICKS_PER_MINUTE as i64;
        Ok(Self {
            duty_weight: units::weight("duty_weight", def.duty_weight)?,
            meal_weight: units::weight("meal_weight", def.meal_weight)?,
            leisure_weight: units::weight("leisure_weight", def.leisure_weight)?,
            switch_margin: units::weight("switch_margin", def.switch_margin)?,
            arrival_margin: units::range(
                "arrival_margin_minutes",
                def.arrival_margin_minutes,
                MARGINS,
                minute,
            )?,
            truancy_whim: units::weight("truancy_whim", def.truancy_whim)?,
            truant_roles: Roles::new(&def.truant_roles, names)?,
            lead: units::ticks("lead_minutes", def.lead_minutes, 0.0)?,
            late_after: units::ticks("late_after_minutes", def.late_after_minutes, 0.0)?,
            learning_per_hour: units::scaled(
                "learning_per_hour",
                def.learning_per_hour,
                [0.0, 1000.0],
                POINT,
            )?,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Need {
    /// The slowest and the fastest that anybody's falls in a tick.
    pub decay: [i64; 2],
    pub away_gain: i64,
    pub threshold: i64,
    /// At the threshold, and at zero.
    weight: [i64; 2],
    pub learning_when_low: i64,
    /// What it adds to the urge to skip a duty when it is empty.
    pub truancy: i64,
}

impl Need {
    pub(super) fn new(def: &NeedDef) -> Result<Self, Fault> {
        let decay = units::rate("decay_per_hour", def.decay_per_hour)?;
        let spread = decay * units::scaled("spread", def.spread, [0.0, 1.0], ONE)? / ONE;
        Ok(Self {
            decay: [decay - spread, decay + spread],
            away_gain: units::rate("away_gain_per_hour", def.away_gain_per_hour)?,
            threshold: units::scaled("threshold", def.threshold, [0.01, 1.0], FULL)?,
            weight: units::range("weight", def.weight, [0.0, 1000.0], ONE)?,
            learning_when_low: units::factor("learning_when_low", def.learning_when_low)?,
            truancy: units::weight("truancy", def.truancy)?,
        })
    }

    /// `None` above the threshold.
    pub fn weight_at(&self, level: i64) -> Option<i64> {
        let [least, most] = self.weight;
        (level <= self.threshold).then(|| least + (most - least) * (self.threshold - level) / self.threshold)
    }

    /// The highest level at which this need outweighs a given weight, or `None` if it never does.
    pub fn level_that_outweighs(&self, weight: i64) -> Option<i64> {
        let [least, most] = self.weight;
        match weight + 1 - least {
            _ if most <= weight => None,
            ..=0 => Some(self.threshold),
            more => Some(self.threshold - (more * self.threshold + most - least - 1) / (most - least)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trait {
    pub share: i64,
    /// One bit for each trait.
    pub excludes: u32,
    pub margin: i64,
    pub learning: i64,
    /// What it adds to the urge to skip a duty, which may be below zero.
    pub truancy: i64,
}

impl Trait {
    pub(super) fn new(def: &TraitDef, names: &Names) -> Result<Self, Fault> {
        Ok(Self {
            share: units::scaled("share", def.share, [0.0, 1.0], ONE)?,
            excludes: names.all::<TraitId>(&def.excludes)?.iter().map(|other| 1 << other.index()).sum(),
            margin: units::scaled("margin_minutes", def.margin_minutes, MARGINS, TICKS_PER_MINUTE as i64)?,
            learning: units::factor("learning", def.learning)?,
            truancy: units::scaled("truancy", def.truancy, [-1000.0, 1000.0], ONE)?,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Skill {
    pub min: i64,
    pub max: i64,
}

impl Skill {
    pub(super) fn new(def: &SkillDef) -> Result<Self, Fault> {
        let [min, max] = units::range("range", def.range, [-1e6, 1e6], POINT)?;
        Ok(Self { min, max })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(8), ..Default::default() })]

        #[test]
        fn the_level_that_outweighs_is_the_first_at_which_the_weight_does(
            threshold in 60_000..=FULL, least in 0..50_000i64, span in 0..100_000i64, rival in 0..160_000i64,
        ) {
            let weight = [least, least + span];
            let need = Need { decay: [0; 2], away_gain: 0, threshold, weight, learning_when_low: ONE, truancy: 0 };
            let outweighs = |level| need.weight_at(level).is_some_and(|weight| weight > rival);
            match need.level_that_outweighs(rival) {
                Some(level) => prop_assert!(level >= 0 && outweighs(level) && !outweighs(level + 1)),
                None => prop_assert!(!outweighs(0)),
            }
        }
    }
}
