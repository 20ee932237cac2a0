use glam::vec2;
use squad_core::{AgentId, Cell, Event, NewSquad, Param, Sim, Vec2, WeaponId};

use crate::{floor, wait};

const BLADE: AgentId = AgentId::from_number(0);
const STAND: Vec2 = vec2(10.0, 10.5);

/// One blade that faces +x, and a target some way along that.
fn duel(distance: f32, changes: &[(Param, f32)]) -> Sim {
    let mut sim = floor(changes);
    sim.add_squad_with(&NewSquad::at(STAND, &[STAND])).unwrap();
    sim.set_weapon(BLADE, WeaponId::BLADE).unwrap();
    sim.add_target(STAND + Vec2::X * distance).unwrap();
    sim
}

fn damage(sim: &Sim) -> Vec<f32> {
    sim.targets().iter().map(|target| 1e6 - target.hp()).collect()
}

#[test]
fn a_swing_takes_three_tenths_of_a_second_and_cuts_only_what_is_in_its_sector() {
    let mut sim = duel(1.0, &[]);
    for degrees in [60.0_f32, 75.0, 180.0] {
        sim.add_target(STAND + Vec2::from_angle(degrees.to_radians()) * 1.2).unwrap();
    }
    assert_eq!(sim.step(&[]), [Event::SwingBegan(BLADE)]);
    wait(&mut sim, 0.3 - 1.0 / 60.0);
    assert_eq!(damage(&sim), [0.0; 4]);
    sim.step(&[]);
    // At 60° a target's centre is outside the sector, but its body is not.
    assert_eq!((damage(&sim), sim.shots()), (vec![45.0, 45.0, 0.0, 0.0], 0));
}

#[test]
fn a_cut_knocks_a_target_back_and_it_returns_home() {
    let mut sim = duel(1.0, &[(Param::BladeRecovery, 10.0)]);
    wait(&mut sim, 0.37);
    assert!((sim.targets()[0].pos().x - 11.3).abs() < 0.01, "{}", sim.targets()[0].pos());
    wait(&mut sim, 0.5);
    assert_eq!(sim.targets()[0].pos(), vec2(11.0, 10.5));
}

#[test]
fn a_blade_closes_in_on_a_target_within_the_leash_and_on_no_other() {
    for (distance, closes) in [(4.5, true), (6.0, false)] {
        let mut sim = duel(distance, &[]);
        wait(&mut sim, 4.0);
        assert_eq!(
            (sim.inspect().tally().swings > 0, sim.agent(BLADE).unwrap().pos() != STAND),
            (closes, closes)
        );
    }
}

/// Walks a bystander in a straight line, and returns the swings begun and aborted.
fn crossed_by(start: Vec2, velocity: Vec2, sets_off_at: u64) -> (u64, u64, Vec<f32>) {
    let mut sim = duel(1.2, &[(Param::SolveInterval, 60.0), (Param::TargetWeight, 0.0)]);
    let ally = sim.add_bystander(STAND + start, 6.0).unwrap();
    while sim.tick() < 20 {
        let pos = sim.bystander(ally).unwrap().pos();
        sim.move_bystander(ally, if sim.tick() < sets_off_at { pos } else { pos + velocity / 60.0 }).unwrap();
        sim.step(&[]);
    }
    assert_eq!((sim.bystander(ally).unwrap().damage_taken(), sim.friendly_hits()), (0.0, 0));
    (sim.inspect().tally().swings, sim.inspect().tally().aborted_swings, damage(&sim))
}

#[test]
fn an_ally_who_is_in_the_sector_or_on_the_way_stops_a_swing_and_one_who_steps_in_aborts_it() {
    let (aside, inwards) = (vec2(0.7, 1.5), vec2(0.0, -3.0));
    assert_eq!(crossed_by(aside, Vec2::ZERO, 0), (1, 0, vec![45.0]));
    assert_eq!(crossed_by(vec2(0.7, 0.7), Vec2::ZERO, 0), (0, 0, vec![0.0]));
    assert_eq!(crossed_by(aside, inwards, 0), (0, 0, vec![0.0]));
    assert_eq!(crossed_by(aside, inwards, 3), (1, 1, vec![0.0]));
}

#[test]
fn a_blade_never_cuts_through_a_wall() {
    let mut sim = duel(2.5, &[(Param::BladeReach, 4.0), (Param::SolveInterval, 60.0)]);
    sim.step(&[]);
    sim.set_wall(Cell::new(11, 10), true).unwrap();
    wait(&mut sim, 2.0);
    assert_eq!((sim.inspect().tally().swings, damage(&sim)), (1, vec![0.0]));
}
