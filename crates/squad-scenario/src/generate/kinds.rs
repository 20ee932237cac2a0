//! Random weapons and bodies. Each is named for its trait, so that a soak can count shots by weapon.

use std::ops::RangeInclusive;

use squad_core::{BulletSpeed, WeaponDef};

use crate::{
    dice::Dice,
    scenario::format::{BodyPlan, Count, Named, SpeedPlan, WeaponPlan},
};

/// A `cluster` fires a fan of shells, a `slug` pierces and bounces, an `arc` chains, and a `mortar` lobs.
const WEAPONS: [&str; 9] = ["gun", "instant", "magazine", "fan", "shell", "cluster", "slug", "arc", "mortar"];
/// The first three fit an agent.
const BODIES: [&str; 4] = ["small", "medium", "nimble", "large"];

pub(super) fn weapons(dice: &mut Dice) -> Named<WeaponPlan> {
    Named(WEAPONS.map(|name| (name.into(), weapon(name, dice))).into())
}

pub(super) fn bodies(dice: &mut Dice) -> Named<BodyPlan> {
    let body = |name: &str| BodyPlan {
        radius: match name {
            "nimble" => None,
            "large" => Some(mostly(dice, 0.5..=0.9, 0.49..=2.0)),
            _ => Some(mostly(dice, 0.15..=0.45, 0.05..=0.49)),
        },
        speed_scale: (name == "nimble" || dice.chance(0.5)).then(|| mostly(dice, 0.6..=1.5, 0.1..=3.0)),
        hp: dice.chance(0.5).then(|| mostly(dice, 50.0..=600.0, 1.0..=2000.0)),
    };
    Named(BODIES.iter().map(|&name| name.to_owned()).zip(BODIES.map(body)).collect())
}

pub(super) fn any_weapon(dice: &mut Dice) -> String {
    match dice.whole(0..10) {
        0 => "rifle",
        1 => dice.pick(&["rifle", "blade"]),
        2 => dice.pick(WeaponDef::READY_MADE).0,
        _ => dice.pick(&WEAPONS),
    }
    .into()
}

pub(super) fn any_gun(dice: &mut Dice) -> String {
    dice.pick(&WEAPONS).into()
}

pub(super) fn small_body(dice: &mut Dice) -> String {
    if dice.chance(0.3) { "plain" } else { dice.pick(&BODIES[..3]) }.into()
}

pub(super) fn any_body(dice: &mut Dice) -> String {
    if dice.chance(0.25) { "large".into() } else { small_body(dice) }
}

fn weapon(name: &str, dice: &mut Dice) -> WeaponPlan {
    let mut plan = WeaponPlan {
        range: dice.chance(0.7).then(|| mostly(dice, 4.0..=14.0, 0.5..=64.0)),
        fire_interval: dice.chance(0.7).then(|| mostly(dice, 0.15..=1.2, 0.01..=3.0)),
        damage: dice.chance(0.5).then(|| dice.between(0.0..=40.0)),
        bullet_speed: dice
            .chance(0.7)
            .then(|| SpeedPlan(BulletSpeed::TilesPerSecond(mostly(dice, 10.0..=40.0, 4.0..=100.0)))),
        ..WeaponPlan::default()
    };
    if name == "instant" || name != "gun" && dice.chance(0.1) {
        plan.bullet_speed = Some(SpeedPlan(BulletSpeed::Instant));
    }
    if name == "magazine" || dice.chance(0.15) {
        plan.magazine = Some(Count(dice.whole(1..12) as u32));
        plan.reload_time = Some(dice.between(0.0..=3.0));
    }
    if matches!(name, "fan" | "cluster") {
        plan.pellets = Some(Count(mostly(dice, 1.0..=8.0, 1.0..=WeaponDef::MAX_PELLETS as f32) as u32));
        plan.spread = Some(mostly(dice, 2.0..=20.0, 0.0..=90.0));
    }
    if matches!(name, "shell" | "cluster" | "mortar") {
        plan.blast_radius = Some(mostly(dice, 0.3..=1.8, 0.01..=10.0));
        plan.arming_distance = dice.chance(0.5).then(|| dice.between(0.0..=4.0));
        plan.lob = name == "mortar" || dice.chance(0.2);
    } else {
        let mut count = |is_its_trait| {
            (is_its_trait || dice.chance(0.15))
                .then(|| Count(mostly(dice, 1.0..=4.0, 0.0..=WeaponDef::MAX_LEGS as f32) as u32))
        };
        (plan.pierce, plan.bounces, plan.chains) =
            (count(name == "slug"), count(name == "slug"), count(name == "arc"));
        plan.chain_range = Some(mostly(dice, 2.0..=7.0, 0.0..=64.0));
    }
    plan
}

/// A value from anywhere in `whole`, its ends included, but most often a `usual` one so that the squads still fight.
fn mostly(dice: &mut Dice, usual: RangeInclusive<f32>, whole: RangeInclusive<f32>) -> f32 {
    match dice.whole(0..10) {
        0 => dice.pick(&[*whole.start(), *whole.end()]),
        1 => dice.between(whole),
        _ => dice.between(usual),
    }
}
