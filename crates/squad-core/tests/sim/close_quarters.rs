//! Solid targets, and what a squad does when they come near.

use glam::vec2;
use squad_core::{
    BodyDef, BodyDefId, Command, Event, NewSquad, NewTarget, Preset, Sim, TargetId, TeamId, Vec2, Walk,
    WeaponDef,
};

use crate::{floor, kind, level, play, positions, tuning, wait};

fn solid(sim: &mut Sim, pos: Vec2) -> TargetId {
    sim.add_target_with(NewTarget::at(pos).with_solid(true)).unwrap()
}

fn spread(sim: &Sim) -> f32 {
    let places = positions(sim);
    places.iter().flat_map(|a| places.iter().map(|b| a.distance(*b))).fold(0.0, f32::max)
}

/// The deepest that any two solid bodies overlap, if one of them is a target.
fn deepest_overlap(sim: &Sim) -> f32 {
    let targets: Vec<_> = sim.targets().iter().map(|it| (it.pos(), it.radius())).collect();
    let allies = sim.agents().map(|it| (it.pos(), it.radius()));
    let all: Vec<_> = targets
        .iter()
        .copied()
        .chain(allies)
        .chain(sim.bystanders().iter().map(|it| (it.pos(), it.radius())))
        .collect();
    let pairs =
        targets.iter().enumerate().flat_map(|(index, a)| all[index + 1..].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| a.1 + b.1 - a.0.distance(b.0)).fold(0.0, f32::max)
}

const TWO_DOORS: [&str; 9] = [
    "..........#..........",
    ".....................",
    "..........#..........",
    "..........#..........",
    "..........#..........",
    "..........#..........",
    "...S.................",
    "..........#..........",
    "..........#..........",
];
const GOAL: Vec2 = vec2(19.0, 6.5);

fn all_are_through(sim: &Sim) -> bool {
    sim.agents().all(|agent| agent.pos().x > 11.0)
}

#[test]
fn solid_targets_hold_the_doors_until_one_dies() {
    let mut sim = level(&TWO_DOORS, tuning(Preset::Classic, &[]));
    let [near, _] = [6.5, 1.5].map(|y| solid(&mut sim, vec2(10.5, y)));
    let events = play(&mut sim, Command::go_to(GOAL), 20.0);
    assert!(sim.agents().all(|agent| agent.pos().x < 10.2) && sim.shots() > 50);
    assert!(!events.iter().any(|event| matches!(event, Event::Arrived { .. })));
    sim.apply(&squad_core::Edit::Remove { body: near.into() }).unwrap();
    wait(&mut sim, 10.0);
    assert!(all_are_through(&sim));
}

#[test]
fn a_squad_goes_round_by_another_door() {
    for preset in Preset::ALL {
        let mut sim = level(&TWO_DOORS, tuning(*preset, &[]));
        solid(&mut sim, vec2(10.5, 6.5));
        play(&mut sim, Command::go_to(GOAL), 25.0);
        assert!(all_are_through(&sim) && sim.squads()[0].order().is_none(), "{:?}", positions(&sim));
    }
}

#[test]
fn a_target_that_is_not_solid_is_squeezed_past() {
    let mut sim = level(&TWO_DOORS, tuning(Preset::Classic, &[]));
    [6.5, 1.5].into_iter().for_each(|y| _ = sim.add_target(vec2(10.5, y)).unwrap());
    play(&mut sim, Command::go_to(GOAL), 20.0);
    assert!(all_are_through(&sim));
}

#[test]
fn a_squad_walks_round_a_pocket_of_solid_targets() {
    let mut sim = floor(&[]);
    sim.add_squad(vec2(4.0, 15.0), 5).unwrap();
    for step in -6..=6 {
        solid(&mut sim, vec2(12.0, 15.0) + Vec2::from_angle(step as f32 * 0.25) * 3.0);
    }
    play(&mut sim, Command::go_to(vec2(26.0, 15.0)), 20.0);
    assert!(sim.agents().all(|agent| agent.pos().x > 22.0), "{:?}", positions(&sim));
}

#[test]
fn a_solid_horde_overlaps_nobody_and_a_bystander_cannot_walk_through_it() {
    let mut sim = floor(&[]);
    sim.add_squad(vec2(13.0, 15.0), 5).unwrap();
    let hero = sim.add_bystander(vec2(16.0, 15.0), 3.0).unwrap();
    let brute = kind(&mut sim, BodyDef::new().with_radius(0.7));
    for index in 0..40 {
        let pos = vec2(15.0, 15.0) + Vec2::from_angle(index as f32 * 0.157) * 12.0;
        let target = NewTarget::at(pos).with_solid(true);
        sim.add_target_with(if index % 4 == 0 { target.with_body(brute) } else { target }).unwrap();
    }
    for tick in 0..900 {
        let pos = sim.bystander(hero).unwrap().pos();
        for target in sim.targets().to_vec() {
            sim.move_target(target.id(), target.pos(), (pos - target.pos()).normalize() * 3.0).unwrap();
        }
        if tick > 360 {
            sim.move_bystander(hero, pos + vec2(0.04, 0.0)).unwrap();
        }
        sim.step(&[]);
        assert!(deepest_overlap(&sim) < 0.03, "tick {tick}");
    }
    assert!(sim.bystander(hero).unwrap().pos().x < 20.0 && sim.friendly_hits() == 0 && sim.shots() > 100);
}

#[test]
fn agents_back_away_from_a_solid_target_and_keep_firing() {
    for is_solid in [true, false] {
        let mut sim = floor(&[]);
        sim.add_squad_with(&NewSquad::at(vec2(15.0, 15.0), &[vec2(15.0, 15.0)])).unwrap();
        let target = sim.add_target_with(NewTarget::at(vec2(16.0, 15.0)).with_solid(is_solid)).unwrap();
        wait(&mut sim, 2.0);
        let distance = positions(&sim)[0].distance(sim.target(target).unwrap().pos());
        assert!(if is_solid { distance > 1.9 } else { distance == 1.0 }, "{distance}");
        assert_eq!(sim.shots(), 6);
    }
}

/// How wide a squad gets while solid monsters chase its agents, of which the first comes from some angle.
fn widest_when_charged(preset: Preset, monsters: u8, angle: f32) -> f32 {
    let mut sim = Sim::new(squad_core::Grid::new(30, 30).unwrap(), tuning(preset, &[]));
    sim.add_squad(vec2(15.0, 15.0), 5).unwrap();
    for index in 0..monsters {
        solid(&mut sim, vec2(15.0, 15.0) + Vec2::from_angle(angle + f32::from(index) * 0.8) * 5.0);
    }
    let mut widest: f32 = 0.0;
    for tick in 0..900 {
        for target in sim.targets().to_vec() {
            let prey = positions(&sim)
                .into_iter()
                .min_by(|a, b| a.distance(target.pos()).total_cmp(&b.distance(target.pos())));
            sim.move_target(target.id(), target.pos(), (prey.unwrap() - target.pos()).normalize() * 2.0)
                .unwrap();
        }
        sim.step(&[]);
        if tick > 150 {
            widest = widest.max(spread(&sim));
        }
    }
    assert!(sim.shots() > 160, "{preset:?}, {monsters}: {} shots", sim.shots());
    widest
}

/// Eight monsters sometimes pin one agent apart from the rest, so this goes by the median of several charges.
#[test]
fn a_squad_that_is_charged_stays_together_and_keeps_firing() {
    for (preset, monsters) in Preset::ALL.iter().flat_map(|&preset| [1, 3, 8].map(|count| (preset, count))) {
        let mut widths =
            [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6].map(|angle| widest_when_charged(preset, monsters, angle));
        widths.sort_by(f32::total_cmp);
        assert!(widths[3] < 4.5, "{preset:?}, {monsters}: {widths:?}");
    }
}

#[test]
fn two_agents_who_back_into_a_dead_end_can_still_shoot_what_follows_them() {
    for step in 0..8u8 {
        let mut sim = level(&["############", "#..........#", "############"], tuning(Preset::Horror, &[]));
        let places = [vec2(2.0, 1.5), vec2(2.8 + 0.1 * f32::from(step), 1.5)];
        sim.add_squad_with(&NewSquad::at(vec2(3.5, 1.5), &places)).unwrap();
        let rat = sim.define_body("rat", BodyDef::new().with_radius(0.2).with_hp(1e6)).unwrap();
        let hunt = squad_core::Walk::to(squad_core::TeamId::default(), 3.0).keeping(0.1);
        let nest = vec2(9.5, 1.3 + 0.05 * f32::from(step));
        sim.add_target_with(NewTarget::at(nest).with_body(rat).with_solid(true).with_walk(hunt)).unwrap();
        wait(&mut sim, 10.0);
        let before = sim.shots();
        wait(&mut sim, 5.0);
        assert!(
            sim.shots() >= before + 10,
            "step {step}: {} shots from {:?}",
            sim.shots() - before,
            positions(&sim)
        );
    }
}

#[test]
fn a_launcher_keeps_firing_at_a_slower_foe_that_chases_it() {
    for (agents, speed, solid) in
        [(1, 0.5, true), (1, 1.2, true), (1, 1.2, false), (2, 0.5, true), (5, 0.5, true)]
    {
        let mut sim = floor(&[]);
        let launcher = sim.define_weapon("launcher", WeaponDef::LAUNCHER).unwrap();
        let brute = kind(&mut sim, BodyDef::new().with_radius(0.48).with_hp(1e6));
        sim.add_squad_with(
            &NewSquad::around(vec2(15.0, 15.0), agents).with_member(launcher, BodyDefId::PLAIN),
        )
        .unwrap();
        let chaser = NewTarget::at(vec2(17.5, 15.0)).with_body(brute).with_solid(solid);
        sim.add_target_with(chaser.with_walk(Walk::to(TeamId::default(), speed).keeping(0.1))).unwrap();

        // It has time for 30.
        let blasts = wait(&mut sim, 60.0).iter().filter(|event| matches!(event, Event::Blast { .. })).count();
        assert!(blasts >= 24, "{blasts} with {agents} agents, against {speed}, solid: {solid}");
        assert_eq!(sim.friendly_hits(), 0);
    }
}
