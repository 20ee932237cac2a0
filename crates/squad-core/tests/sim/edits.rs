use glam::vec2;
use squad_core::{AgentId, Cell, Command, EditError, Event, NewSquad, Param, Sim, Vec2};

use crate::{floor, play, wait};

/// One agent at (5, 10) that keeps three slow bullets in the air, on their way to a target at (13, 10).
fn firing_range() -> Sim {
    let mut sim = floor(&[(Param::BulletSpeed, 8.0), (Param::MoveSpeed, 1.0), (Param::ShiftSpeed, 1.0)]);
    sim.add_squad_with(&NewSquad::at(vec2(5.0, 10.0), &[vec2(5.0, 10.0)])).unwrap();
    sim.add_target(vec2(13.0, 10.0)).unwrap();
    wait(&mut sim, 1.1);
    assert!(sim.bullets().len() >= 2);
    sim
}

fn retune(sim: &mut Sim, param: Param, value: f32) {
    sim.set_tuning(sim.inspect().requested_tuning().clone().with(param, value).unwrap());
}

#[test]
fn a_body_added_in_front_of_bullets_waits_for_them_and_holds_new_fire() {
    let mut sim = firing_range();
    let safe = sim.add_bystander(vec2(9.0, 20.0), 1.0).unwrap();
    let endangered = sim.add_bystander(vec2(12.0, 10.0), 1.0).unwrap();
    let squad = sim.add_squad(vec2(10.0, 10.0), 3).unwrap();
    assert!(
        sim.bystander(safe).is_some() && sim.bystander(endangered).is_none() && sim.squad(squad).is_none()
    );
    assert_eq!(
        sim.move_bystander(endangered, vec2(12.0, 10.0)),
        Err(EditError::NotEntered(endangered.into()))
    );
    wait(&mut sim, 1.0);
    assert!(sim.bystander(endangered).is_some() && sim.squad(squad).is_some());
    assert_eq!(sim.friendly_hits(), 0);
}

#[test]
fn a_greater_speed_or_width_waits_for_bullets_and_a_lesser_one_does_not() {
    for (param, value, waits) in [
        (Param::ShiftSpeed, 10.0, true),
        (Param::LaneHalfWidth, 1.0, true),
        (Param::LaneHalfWidth, 0.0, false),
    ] {
        let mut sim = firing_range();
        sim.add_squad_with(&NewSquad::at(vec2(12.0, 11.0), &[vec2(12.0, 11.0) + Vec2::Y * 0.26])).unwrap();
        retune(&mut sim, param, value);
        assert_eq!(sim.step(&[]).contains(&Event::TuningChanged), !waits, "{param:?}");
        wait(&mut sim, 1.0);
        assert_eq!((sim.tuning().get(param), sim.friendly_hits()), (value, 0));
    }
}

#[test]
fn a_greater_radius_waits_until_the_agents_have_made_room() {
    let mut sim = floor(&[]);
    sim.add_target(vec2(5.0, 5.0)).unwrap();
    sim.add_squad_with(&NewSquad::at(
        vec2(1.0, 1.0),
        &[vec2(0.28, 0.28), vec2(0.84, 0.28), vec2(0.28, 0.84)],
    ))
    .unwrap();
    retune(&mut sim, Param::BodyRadius, 0.49);
    assert!(!sim.step(&[]).contains(&Event::TuningChanged));
    assert!((0..120).any(|_| sim.step(&[]).contains(&Event::TuningChanged)));
    assert!(sim.agents().all(|agent| sim.grid().fits(agent.pos(), 0.49)));
}

#[test]
fn a_door_does_not_close_on_a_body() {
    let mut sim = floor(&[]);
    sim.add_squad(vec2(5.5, 5.5), 1).unwrap();
    let door = Cell::new(5, 5);
    sim.set_wall(door, true).unwrap();
    wait(&mut sim, 1.0);
    assert!(!sim.grid().is_wall(door));
    play(&mut sim, Command::walk(Vec2::X), 1.0);
    assert!(sim.grid().is_wall(door));
}

#[test]
fn a_bystander_gets_one_stride_a_step_however_often_it_is_moved() {
    let mut sim = floor(&[]);
    let id = sim.add_bystander(vec2(5.0, 5.0), 6.0).unwrap();
    sim.move_bystander(id, vec2(5.1, 5.0)).unwrap();
    assert!(matches!(sim.move_bystander(id, vec2(5.2, 5.0)), Err(EditError::TooFast { .. })));
    sim.step(&[]);
    assert!(sim.bystander(id).unwrap().pos().distance(vec2(5.1, 5.0)) < 1e-4);
}

#[test]
fn stale_ids_and_bad_places_are_errors_that_change_nothing() {
    let mut sim = floor(&[]);
    let (target, bystander) =
        (sim.add_target(Vec2::ONE).unwrap(), sim.add_bystander(Vec2::ONE, 1.0).unwrap());
    let (squad, agent) = (sim.add_squad(Vec2::ONE, 1).unwrap(), AgentId::from_number(0));
    sim.remove(target).and(sim.remove(bystander)).and(sim.remove(agent)).unwrap();
    assert!(sim.squad(squad).is_none(), "a squad goes with its last agent");

    let hash = sim.hash();
    assert_eq!(sim.remove(target), Err(EditError::NoSuchBody(target.into())));
    assert_eq!(sim.move_target(target, Vec2::ONE, Vec2::ZERO), Err(EditError::NoSuchBody(target.into())));
    assert_eq!(sim.move_bystander(bystander, Vec2::ONE), Err(EditError::NoSuchBody(bystander.into())));
    assert_eq!(sim.remove(agent), Err(EditError::NoSuchBody(agent.into())));
    assert_eq!(sim.add_squad(Vec2::ONE, 17), Err(EditError::SquadSize(17)));
    assert_eq!(sim.add_squad(Vec2::ONE, 0), Err(EditError::SquadSize(0)));
    assert_eq!(sim.add_target(vec2(30.0, 1.0)), Err(EditError::OffMap(vec2(30.0, 1.0))));
    assert_eq!(sim.set_wall(Cell::new(-1, 0), true), Err(EditError::CellOffMap(Cell::new(-1, 0))));
    assert!(matches!(sim.add_squad_with(&NewSquad::at(Vec2::ONE, &[Vec2::NAN])), Err(EditError::OffMap(_))));
    assert!(matches!(sim.add_bystander(Vec2::ONE, f32::NAN), Err(EditError::Speed { .. })));
    assert_eq!(sim.hash(), hash);

    sim.step(&[(squad, Command::walk(Vec2::X))]);
    assert_ne!(sim.add_target(Vec2::ONE), Ok(target), "an id is never used twice");
}
