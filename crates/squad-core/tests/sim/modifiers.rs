//! Upgrades, buffs and curses.

use glam::vec2;
use proptest::{prelude::*, test_runner::RngSeed};
use squad_core::{
    AgentId, BodyDef, Command, EditError, Event, Fire, Grid, Modifier, NewAgent, Param, Preset, Sim, Stat,
    Vec2, WeaponDef, inspect::DefError,
};

use crate::{SQUAD, floor, gunner, play, tuning, wait};

/// One agent that stays where it is, four tiles from a target that nothing can kill.
fn range(weapon: WeaponDef) -> (Sim, AgentId) {
    let mut sim = floor(&[(Param::CohesionRadius, 0.0), (Param::PostLeash, 0.0)]);
    let agent = gunner(&mut sim, vec2(5.0, 5.0), weapon, BodyDef::new().with_hp(100.0));
    sim.add_target(vec2(9.0, 5.0)).unwrap();
    (sim, agent)
}

fn run(sim: &mut Sim, seconds: u32) {
    (0..60 * seconds).for_each(|_| _ = sim.step(&[]));
}

#[test]
fn each_of_a_hundred_upgrades_of_three_per_cent_gives_that_many_more_shots() {
    let (mut sim, agent) = range(WeaponDef::new().with_fire_interval(1.0).with_damage(0.0));
    for upgrade in 1..=100 {
        sim.modify(agent, Modifier::multiply(&format!("oil {upgrade}"), Stat::FireInterval, 0.97)).unwrap();
        let mut trial = sim.clone();
        run(&mut trial, 600);
        let expected = 600.0 / 0.97_f64.powi(upgrade);
        assert!((trial.shots() as f64 - expected).abs() <= 1.5, "{} of {expected}", trial.shots());
    }
}

#[test]
fn a_gun_fires_twice_in_a_tick_if_it_must_and_saves_up_no_shots() {
    let (mut sim, _) = range(WeaponDef::new().with_fire_interval(0.01));
    run(&mut sim, 10);
    assert!(sim.shots().abs_diff(1000) <= 1, "{}", sim.shots());
    play(&mut sim, Command::default().with_fire(Fire::Hold), 2.0);
    let events = play(&mut sim, Command::default().with_fire(Fire::Free), 1.0 / 60.0);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Shot { .. })).count(), 1);
}

#[test]
fn small_upgrades_of_reloads_and_swings_count_too() {
    let (mut sim, agent) = range(WeaponDef::new().with_fire_interval(0.01).with_magazine(1, 0.1));
    sim.modify(agent, Modifier::multiply("quick", Stat::ReloadTime, 0.97)).unwrap();
    run(&mut sim, 97);
    assert!(sim.shots().abs_diff(1000) <= 1, "{}", sim.shots());

    let swings = [1.0, 0.97].map(|factor| {
        let (mut sim, agent) =
            range(WeaponDef::BLADE.with_range(4.0).with_damage(0.0).with_swing(0.1, 0.1, 0.1));
        sim.modify(agent, Modifier::multiply("light", Stat::Knockback, 0.0)).unwrap();
        for stat in [Stat::WindUp, Stat::Strike, Stat::Recovery] {
            sim.modify(agent, Modifier::multiply("light", stat, factor)).unwrap();
        }
        run(&mut sim, 300);
        sim.inspect().tally().swings as f32
    });
    assert!((1.025..1.035).contains(&(swings[1] / swings[0])), "{swings:?}");
}

#[test]
fn a_figure_is_sums_then_products_within_its_range() {
    let (mut sim, agent) = range(WeaponDef::new().with_damage(10.0));
    sim.modify(SQUAD, Modifier::multiply("rage", Stat::Damage, 3.0)).unwrap();
    sim.modify(agent, Modifier::add("rounds", Stat::Damage, 9.0)).unwrap();
    sim.modify(agent, Modifier::add("rounds", Stat::Damage, 5.0)).unwrap();
    sim.modify(agent, Modifier::add("rounds", Stat::Pellets, 1000.0)).unwrap();
    assert_eq!(
        [Stat::Damage, Stat::Pellets, Stat::WindUp].map(|it| sim.figure(agent, it)),
        [Some(45.0), Some(32.0), None]
    );
    assert!(wait(&mut sim, 0.3).iter().any(|event| matches!(event, Event::Hurt { damage: 45.0, .. })));

    sim.unmodify(agent, "rounds").unwrap();
    assert_eq!([Stat::Damage, Stat::Pellets].map(|it| sim.figure(agent, it)), [Some(30.0), Some(1.0)]);
}

#[test]
fn a_timed_modifier_ends_on_time_and_health_keeps_its_share() {
    let (mut sim, agent) = range(WeaponDef::new());
    sim.damage(agent, 50.0).unwrap();
    sim.step(&[]);
    sim.modify(SQUAD, Modifier::add("shield", Stat::Hp, 100.0).lasting(2.0)).unwrap();
    run(&mut sim, 1);
    assert_eq!(sim.modifiers(SQUAD).map(|it| it.seconds).collect::<Vec<_>>(), [Some(1.0)]);
    run(&mut sim, 1);
    assert_eq!(sim.agent(agent).unwrap().hp(), Some(100.0));
    sim.step(&[]);
    assert_eq!((sim.agent(agent).unwrap().hp(), sim.modifiers(SQUAD).len()), (Some(50.0), 0));
}

#[test]
fn a_squads_modifier_covers_those_who_join() {
    let (mut sim, _) = range(WeaponDef::new());
    sim.modify(SQUAD, Modifier::add("scopes", Stat::Range, 2.0)).unwrap();
    let recruit = sim.add_agent(SQUAD, vec2(5.0, 7.0), &NewAgent::default()).unwrap();
    assert_eq!(sim.figure(recruit, Stat::Range), Some(11.0));
}

#[test]
fn a_longer_range_reaches_a_target_that_was_out_of_it() {
    let (mut sim, agent) = range(WeaponDef::new().with_range(2.0));
    run(&mut sim, 1);
    assert_eq!(sim.shots(), 0);
    sim.modify(agent, Modifier::multiply("scope", Stat::Range, 2.0)).unwrap();
    run(&mut sim, 1);
    assert_eq!(sim.shots(), 3);
}

#[test]
fn a_squad_does_not_wait_for_one_who_is_stunned_and_that_one_catches_up() {
    let mut sim = Sim::new(Grid::new(60, 15).unwrap(), tuning(Preset::Classic, &[]));
    sim.add_squad(vec2(5.0, 7.5), 5).unwrap();
    let (mut unhindered, victim) = (sim.clone(), sim.squads()[0].members()[2]);
    let start = sim.agent(victim).unwrap().pos();
    sim.modify(victim, Modifier::multiply("web", Stat::Speed, 0.0).lasting(4.0)).unwrap();
    [&mut sim, &mut unhindered].into_iter().for_each(|sim| _ = play(sim, Command::walk(Vec2::X), 4.0));
    assert_eq!(sim.agent(victim).unwrap().pos(), start);
    assert!(sim.squads()[0].anchor().x > unhindered.squads()[0].anchor().x - 0.5);
    wait(&mut sim, 6.0);
    assert!(sim.agent(victim).unwrap().pos().distance(sim.squads()[0].anchor()) < 2.5);
}

#[test]
fn a_squad_keeps_to_a_lasting_slowness_and_to_one_that_all_share() {
    let slow = Modifier::multiply("mud", Stat::Speed, 0.5);
    for (count, modifier) in [(1, slow.clone()), (5, slow.lasting(9.0))] {
        let mut sim = floor(&[]);
        sim.add_squad(vec2(5.0, 15.0), 5).unwrap();
        (0..count).for_each(|agent| sim.modify(AgentId::from_number(agent), modifier.clone()).unwrap());
        play(&mut sim, Command::walk(Vec2::X), 5.0);
        assert!((sim.squads()[0].anchor().x - (5.0 + 5.0 * 3.2 * 0.9 * 0.5)).abs() < 0.1);
    }
}

#[test]
fn a_moving_target_stops_while_it_is_stunned_and_then_goes_on() {
    let mut sim = floor(&[]);
    let target = sim.add_target(vec2(5.0, 5.0)).unwrap();
    sim.move_target(target, vec2(5.0, 5.0), Vec2::X).unwrap();
    sim.modify(target, Modifier::multiply("ice", Stat::Speed, 0.0).lasting(2.0)).unwrap();
    run(&mut sim, 5);
    assert!((sim.target(target).unwrap().pos().x - 8.0).abs() < 0.01);
}

#[test]
fn a_bad_modifier_is_refused_and_changes_nothing() {
    let (mut sim, agent) = range(WeaponDef::new());
    for index in 0..Modifier::MAX_HELD {
        sim.modify(agent, Modifier::add(&index.to_string(), Stat::Damage, 1.0)).unwrap();
    }
    assert_eq!(sim.figure(agent, Stat::Damage), Some(12.0 + 4096.0));
    let before = sim.hash();
    let plain = Modifier::add("0", Stat::Damage, 1.0);
    let out_of_range = [
        Modifier::add("0", Stat::Damage, f32::NAN),
        Modifier::multiply("0", Stat::Damage, -1.0),
        Modifier::multiply("0", Stat::Damage, f32::INFINITY),
        plain.clone().lasting(f32::NAN),
    ];
    for modifier in out_of_range {
        assert!(matches!(
            sim.modify(agent, modifier),
            Err(EditError::Definition(DefError::OutOfRange { .. }))
        ));
    }
    assert_eq!(sim.modify(agent, Modifier::add("", Stat::Hp, 1.0)), Err(DefError::NameLength.into()));
    assert_eq!(
        sim.modify(agent, Modifier::add("more", Stat::Hp, 1.0)),
        Err(DefError::TooManyModifiers.into())
    );
    assert!(matches!(sim.modify(AgentId::from_number(9), plain), Err(EditError::NoSuchBody(_))));
    assert_eq!(sim.hash(), before);

    sim.step(&[]);
    let ticks = allocation_counter::measure(|| (0..100).for_each(|_| _ = (sim.step(&[]).len(), sim.hash())));
    assert_eq!(ticks.count_total, 0);
}

#[test]
fn a_long_run_of_large_factors_is_undone_by_small_ones() {
    let (mut sim, agent) = range(WeaponDef::new());
    for (prefix, factor) in [("a", 1024.0), ("b", 1.0 / 1024.0)] {
        (0..500).for_each(|n| {
            sim.modify(agent, Modifier::multiply(&format!("{prefix}{n}"), Stat::Damage, factor)).unwrap()
        });
    }
    assert_eq!(sim.figure(agent, Stat::Damage), Some(12.0));
}

fn some_modifiers() -> impl Strategy<Value = Vec<Modifier>> {
    let parts = (prop::sample::select(Stat::ALL), -3.0_f32..3.0, 0.3_f32..3.0);
    prop::collection::vec(parts, 1..40).prop_map(|all| {
        let modifier = |(index, (stat, add, multiply)): (usize, _)| {
            let mut modifier = Modifier::add(&index.to_string(), stat, add);
            modifier.multiply = multiply;
            modifier
        };
        all.into_iter().enumerate().map(modifier).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_order_in_which_modifiers_are_given_changes_no_bit(
        (given, shuffled) in some_modifiers().prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle())),
        wound in 0.0_f32..90.0,
    ) {
        let [first, second] = [given, shuffled].map(|modifiers| {
            let (mut sim, agent) = range(WeaponDef::new().with_magazine(9, 1.0));
            sim.damage(agent, wound).unwrap();
            run(&mut sim, 1);
            modifiers.into_iter().for_each(|modifier| sim.modify(agent, modifier).unwrap());
            run(&mut sim, 2);
            sim.hash()
        });
        prop_assert_eq!(first, second);
    }
}
