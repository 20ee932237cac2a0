//! Engaging, and how each kind of weapon gets to work.

use squad_core::{
    BodyDef, BodyDefId, BodyId, Command, Edit, Event, Fire, Grid, NewSquad, NewTarget, Param, Preset,
    Respawn, Sim, TeamId, Tuning, Vec2, WeaponDef,
};

use crate::{SQUAD, floor, gunner, kind, play, tuning, wait};

const START: Vec2 = Vec2::new(4.5, 7.5);
const END: Vec2 = Vec2::new(66.5, 7.5);

fn hall(tuning: Tuning) -> Sim {
    Sim::new(Grid::new(70, 15).unwrap(), tuning)
}

fn armed(sim: &mut Sim, mut squad: NewSquad, weapons: &[WeaponDef]) {
    for (index, &def) in weapons.iter().enumerate() {
        let weapon = sim.define_weapon(&format!("weapon {index}"), def).unwrap();
        squad = squad.with_member(weapon, BodyDefId::PLAIN);
    }
    sim.add_squad_with(&squad).unwrap();
}

fn hits_on(body: impl Into<BodyId>, events: &[Event]) -> usize {
    let victim = body.into();
    events.iter().filter(|event| matches!(event, Event::Hurt { body, .. } if *body == victim)).count()
}

fn has_arrived(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::Arrived { .. }))
}

#[test]
fn a_squad_closes_in_until_its_shortest_gun_works() {
    let mut sim = hall(tuning(Preset::Classic, &[]));
    armed(&mut sim, NewSquad::around(START, 3), &[WeaponDef::SNIPER, WeaponDef::SHOTGUN]);
    sim.add_target(Vec2::new(30.5, 7.5)).unwrap();
    let events = play(&mut sim, Command::engage(END), 20.0);
    for id in sim.squads()[0].members() {
        assert!(events.iter().any(|event| matches!(event, Event::Shot { by, .. } if by == id)), "{id}");
    }
}

#[test]
fn a_foe_that_flees_at_the_edge_of_range_is_run_down_and_few_bullets_miss() {
    let mut sim = hall(Tuning::new(Preset::Classic));
    sim.add_squad(START, 5).unwrap();
    let start = START + Vec2::X * 9.5;
    let runner = sim.add_target_with(NewTarget::at(start).with_respawn(Respawn::Never)).unwrap();
    sim.move_target(runner, start, Vec2::X * 2.0).unwrap();
    let events = play(&mut sim, Command::engage(END), 15.0);
    assert!(events.iter().any(|event| matches!(event, Event::Killed { .. })));
    assert!(hits_on(runner, &events) as u64 * 10 >= sim.shots() * 9, "{} shots", sim.shots());
}

#[test]
fn a_squad_moves_on_from_foes_that_only_respawn() {
    let mut sim = hall(tuning(Preset::Classic, &[(Param::TargetHp, 100.0), (Param::RespawnTime, 0.5)]));
    sim.add_squad(START, 5).unwrap();
    for y in [4.5, 10.5] {
        sim.add_target(Vec2::new(25.5, y)).unwrap();
    }
    assert!(has_arrived(&play(&mut sim, Command::engage(END), 35.0)));
}

#[test]
fn agents_move_to_shoot_a_focus_round_the_foe_in_front_of_it() {
    let mut sim = floor(&[]);
    sim.add_squad(START, 5).unwrap();
    let brute = kind(&mut sim, BodyDef::new().with_radius(0.9));
    let brute = sim.add_target_with(NewTarget::at(START + Vec2::X * 4.0).with_body(brute)).unwrap();
    let focus = sim.add_target(START + Vec2::X * 5.5).unwrap();
    play(&mut sim, Command::default().with_focus(focus), 3.0);
    let events = wait(&mut sim, 7.0);
    assert!(hits_on(focus, &events) > 40.max(hits_on(brute, &events)));
}

#[test]
fn a_blade_cuts_a_foe_that_walks_away() {
    let mut sim = hall(tuning(Preset::Classic, &[]));
    armed(&mut sim, NewSquad::around(START, 1), &[WeaponDef::BLADE]);
    let walker = sim.add_target(START + Vec2::X * 2.0).unwrap();
    sim.move_target(walker, START + Vec2::X * 2.0, Vec2::X).unwrap();
    assert!(hits_on(walker, &play(&mut sim, Command::engage(END), 14.0)) >= 10);
}

#[test]
fn a_launcher_with_a_wall_at_its_back_goes_round() {
    let mut sim = floor(&[]);
    gunner(&mut sim, Vec2::new(0.4, 7.5), WeaponDef::LAUNCHER, BodyDef::new());
    let target = sim.add_target(Vec2::new(2.0, 7.5)).unwrap();
    assert!(hits_on(target, &wait(&mut sim, 12.0)) >= 4);
}

#[test]
fn a_launcher_keeps_its_distance_from_what_plugs_a_door_and_then_goes_through() {
    let grid = Grid::from_fn(30, 15, |cell| cell.x == 15 && cell.y != 7).unwrap();
    let mut sim = Sim::new(grid, Tuning::default());
    armed(&mut sim, NewSquad::around(START, 1), &[WeaponDef::LAUNCHER]);
    let plug = NewTarget::at(Vec2::new(15.5, 7.5)).with_solid(true).with_respawn(Respawn::Never);
    sim.add_target_with(plug).unwrap();
    assert!(has_arrived(&play(&mut sim, Command::go_to(Vec2::new(25.5, 7.5)), 50.0)));
}

#[test]
fn a_launcher_prefers_a_crowd_to_a_nearer_loner() {
    for (bonus, wanted) in [(3.0, false), (0.0, true)] {
        let mut sim = floor(&[(Param::CrowdBonus, bonus)]);
        gunner(&mut sim, START, WeaponDef::LAUNCHER, BodyDef::new());
        let loner = sim.add_target(START + Vec2::new(4.0, -3.0)).unwrap();
        for y in [1.0, 1.8, 2.6] {
            sim.add_target(START + Vec2::new(7.0, y)).unwrap();
        }
        assert_eq!(hits_on(loner, &wait(&mut sim, 8.0)) > 0, wanted);
    }
}

#[test]
fn a_launcher_leaves_the_head_of_a_file_that_it_silences() {
    let mut sim = Sim::new(Grid::new(20, 1).unwrap(), tuning(Preset::Classic, &[]));
    let [third, second, first, foe] = [8.5, 9.5, 10.5, 12.2].map(|x| Vec2::new(x, 0.5));
    armed(&mut sim, NewSquad::at(second, &[first, second, third]), &[WeaponDef::LAUNCHER]);
    let target = sim.add_target_with(NewTarget::at(foe).with_solid(true)).unwrap();
    assert!(hits_on(target, &wait(&mut sim, 20.0)) > 35);
}

#[test]
fn a_squad_that_changes_sides_waits_for_its_own_bullets() {
    let (mut sim, other) = (floor(&[]), TeamId::from_number(1));
    sim.add_squad(START, 1).unwrap();
    let enemy = sim.add_squad_with(&NewSquad::around(START + Vec2::X * 8.0, 1).with_team(other)).unwrap();
    while sim.bullets().is_empty() {
        sim.step(&[(enemy, Command::default().with_fire(Fire::Hold))]);
    }
    sim.apply(&Edit::SetTeam { who: SQUAD.into(), team: Some(other) }).unwrap();
    let events = wait(&mut sim, 2.0);
    let hurt = events.iter().rposition(|event| matches!(event, Event::Hurt { .. }));
    let changed = events.iter().position(|event| matches!(event, Event::TeamChanged { .. }));
    assert!(hurt.is_some() && hurt < changed && sim.shots() == 1, "{events:?}");
}
