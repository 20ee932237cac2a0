//! Bullets that go on, and lobbed shells.

use glam::vec2;
use squad_core::{
    BodyDef, BulletSpeed, Cell, Command, EditError, Event, Fire, Grid, LegKind, Modifier, NewSquad, Param,
    Preset, Sim, Stat, Vec2, WeaponDef, WeaponId, inspect::DefError,
};

use crate::{SQUAD, gunner, tuning, wait};

const STAND: Vec2 = vec2(2.0, 5.0);
const SLOW_GUN: WeaponDef = WeaponDef::new().with_fire_interval(60.0).with_range(20.0);
const MORTAR: WeaponDef = SLOW_GUN.with_blast(1.0, 0.0).lobbed();

/// A room of 30×10 cells with one agent who stays where it is, and so fires one shot at the nearest target.
fn room(weapon: WeaponDef, targets: &[[f32; 2]]) -> Sim {
    let still = tuning(Preset::Classic, &[(Param::CohesionRadius, 0.0), (Param::PostLeash, 0.0)]);
    let mut sim = Sim::new(Grid::new(30, 10).unwrap(), still);
    gunner(&mut sim, STAND, weapon, BodyDef::new());
    targets.iter().for_each(|&pos| _ = sim.add_target(pos.into()).unwrap());
    sim
}

/// The targets that were hurt, in order.
fn victims(events: &[Event]) -> Vec<u32> {
    let victim = |event: &Event| if let Event::Hurt { body, .. } = event { body.target() } else { None };
    events.iter().filter_map(victim).map(|id| id.number()).collect()
}

fn legs(events: &[Event]) -> Vec<LegKind> {
    events
        .iter()
        .filter_map(|event| if let Event::Leg { kind, .. } = *event { Some(kind) } else { None })
        .collect()
}

#[test]
fn a_bullet_pierces_so_many_bodies_once_each_even_where_they_overlap() {
    for speed in [BulletSpeed::Instant, BulletSpeed::TilesPerSecond(9.0)] {
        let row = [6.0, 6.1, 6.2, 9.0, 12.0].map(|x| [x, 5.0]);
        let events = wait(&mut room(SLOW_GUN.with_pierce(3).with_bullet_speed(speed), &row), 3.0);
        assert_eq!((victims(&events), legs(&events)), (vec![0, 1, 2, 3], vec![LegKind::Pierce; 3]));
    }
}

#[test]
fn a_bullets_legs_add_up_to_its_range() {
    let events = wait(&mut room(SLOW_GUN.with_pierce(1).with_bounces(9), &[[4.0, 7.0]]), 3.0);
    let stretch =
        |event: &Event| if let Event::Flew { from, to, .. } = event { from.distance(*to) } else { 0.0 };
    assert!((events.iter().map(stretch).sum::<f32>() - 20.0).abs() < 0.01);
    assert_eq!(legs(&events), [LegKind::Pierce, LegKind::Bounce]);
}

#[test]
fn a_bullet_glances_off_a_wall_at_the_angle_at_which_it_came() {
    let events = wait(&mut room(SLOW_GUN.with_pierce(1).with_bounces(1), &[[4.0, 7.0], [11.0, 6.0]]), 3.0);
    assert_eq!(victims(&events), [0, 1]);
}

#[test]
fn a_chain_goes_to_the_nearest_foe_in_sight_that_it_has_not_hit() {
    let targets = [[6.0, 5.0], [10.0, 5.0], [7.5, 6.0], [7.5, 8.5], [20.0, 5.0]];
    let mut sim = room(SLOW_GUN.with_range(5.0).with_chains(9, 3.0), &targets);
    (6..9).for_each(|x| sim.set_wall(Cell::new(x, 7), true).unwrap());
    assert_eq!(victims(&wait(&mut sim, 3.0)), [0, 2, 1]);
}

#[test]
fn pellets_that_miss_fly_on_and_a_plain_bullet_does_not() {
    for (pellets, flies_on) in [(9, true), (1, false)] {
        let mut sim = room(SLOW_GUN.with_pellets(pellets, 20.0), &[[6.0, 5.0]]);
        sim.step(&[]);
        sim.remove(sim.targets()[0].id()).unwrap();
        assert_eq!(legs(&wait(&mut sim, 3.0)), vec![LegKind::Onward; if flies_on { 9 } else { 0 }]);
    }
}

#[test]
fn a_leg_that_a_friend_could_reach_is_held_back_and_says_for_whom() {
    let mut sim = room(SLOW_GUN.with_pierce(1), &[[6.0, 5.0], [12.0, 5.0]]);
    let friend = sim.add_bystander(vec2(10.0, 5.5), 2.0).unwrap().into();
    let events = wait(&mut sim, 3.0);
    assert!(events.iter().any(|event| matches!(*event, Event::LegHeld { ally, .. } if ally == friend)));
    assert_eq!((victims(&events), sim.inspect().tally().legs_held), (vec![0], 1));
}

#[test]
fn a_lobbed_shell_passes_over_friends_and_foes() {
    let mut sim = room(MORTAR, &[[4.5, 5.0], [14.0, 5.0]]);
    sim.add_squad_with(&NewSquad::at(vec2(7.0, 5.0), &[vec2(7.0, 5.0)])).unwrap();
    sim.set_weapon(sim.squads()[1].members()[0], WeaponId::BLADE).unwrap();
    let orders = [
        (SQUAD, Command::default().with_focus(sim.targets()[1].id())),
        (sim.squads()[1].id(), Command::default().with_fire(Fire::Hold)),
    ];
    sim.step(&orders);
    assert_eq!((victims(&wait(&mut sim, 3.0)), sim.friendly_hits()), (vec![1], 0));
}

#[test]
fn a_lobbed_shell_that_a_new_wall_stops_is_a_dud() {
    let mut sim = room(MORTAR, &[[14.0, 5.0]]);
    sim.step(&[]);
    sim.add_target(vec2(8.5, 5.0)).unwrap();
    (4..6).for_each(|y| sim.set_wall(Cell::new(9, y), true).unwrap());
    let events = wait(&mut sim, 3.0);
    assert!(
        sim.shots() == 1
            && !events.iter().any(|event| matches!(event, Event::Blast { .. } | Event::Hurt { .. }))
    );
}

#[test]
fn a_shell_has_no_legs_by_definition_or_by_modifier() {
    let mut sim = room(WeaponDef::LAUNCHER, &[]);
    let refusal = |sim: &mut Sim, def| sim.define_weapon("bad", def).unwrap_err();
    assert_eq!(
        refusal(&mut sim, WeaponDef::LAUNCHER.with_bounces(1)),
        DefError::ShellWithLegs("bounces").into()
    );
    assert_eq!(refusal(&mut sim, WeaponDef::new().lobbed()), DefError::LobWithoutBlast.into());
    assert_eq!(refusal(&mut sim, WeaponDef::BLADE.with_pierce(1)), DefError::WrongKind("pierce").into());
    assert!(matches!(
        refusal(&mut sim, SLOW_GUN.with_pierce(65)),
        EditError::Definition(DefError::OutOfRange { .. })
    ));

    let agent = sim.squads()[0].members()[0];
    sim.modify(agent, Modifier::add("drill", Stat::Pierce, 2.0)).unwrap();
    assert_eq!(sim.figure(agent, Stat::Pierce), Some(0.0));
}
