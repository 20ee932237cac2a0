//! Agents who are wedged among walls, solid bodies and one another get free.

use glam::vec2;
use squad_core::{
    BodyDef, Cell, Command, Edit, Fire, Grid, NewSquad, NewTarget, Preset, Sim, SquadId, Vec2, WeaponId,
};

use crate::{kind, positions, tuning, wait};

/// A floor of 20×20 with some walls, and solid targets that are each a centre and a radius.
fn clutter(walls: &[[i32; 2]], solids: &[(Vec2, f32)]) -> Sim {
    let grid = Grid::from_fn(20, 20, |Cell { x, y }| walls.contains(&[x, y])).unwrap();
    let mut sim = Sim::new(grid, tuning(Preset::Classic, &[]));
    for &(pos, radius) in solids {
        let body = kind(&mut sim, BodyDef::new().with_radius(radius));
        sim.add_target_with(NewTarget::at(pos).with_body(body).with_solid(true)).unwrap();
    }
    sim
}

fn all_but(is_open: impl Fn(&[i32; 2]) -> bool) -> Vec<[i32; 2]> {
    (0..400).map(|cell| [cell % 20, cell / 20]).filter(|cell| !is_open(cell)).collect()
}

/// Adds a squad whose agents are each a centre and a radius.
fn squad(sim: &mut Sim, anchor: Vec2, agents: &[(Vec2, f32)]) -> SquadId {
    let mut new = NewSquad::at(anchor, &Vec::from_iter(agents.iter().map(|&(pos, _)| pos)));
    for &(_, radius) in agents {
        new = new.with_member(WeaponId::RIFLE, kind(sim, BodyDef::new().with_radius(radius)));
    }
    sim.add_squad_with(&new).unwrap()
}

fn send(sim: &mut Sim, squad: SquadId, goal: Vec2) {
    sim.step(&[(squad, Command::go_to(goal).with_fire(Fire::Hold))]);
}

#[track_caller]
fn assert_arrives(sim: &mut Sim, squad: SquadId, goal: Vec2) {
    send(sim, squad, goal);
    wait(sim, 20.0);
    assert!(sim.squad(squad).unwrap().order().is_none(), "{:?}", positions(sim));
}

#[test]
fn an_agent_goes_round_a_gap_that_is_too_narrow_between_a_wall_and_a_solid_body() {
    for (wall, solid, agent, goal) in [
        ([2, 11], (vec2(1.35, 12.35), 0.35), (vec2(1.96, 12.27), 0.264), vec2(1.5, 2.5)),
        ([12, 18], (vec2(13.51, 16.49), 0.862), (vec2(13.31, 17.72), 0.409), vec2(2.5, 12.5)),
        ([4, 7], (vec2(3.83, 5.87), 0.43), (vec2(3.77, 6.68), 0.39), vec2(18.5, 6.5)),
    ] {
        let mut sim = clutter(&[wall], &[solid]);
        let squad = squad(&mut sim, agent.0.move_towards(goal, 6.0), &[agent]);
        assert_arrives(&mut sim, squad, goal);
    }
}

#[test]
fn two_agents_who_are_wedged_between_two_corners_come_apart() {
    let mut sim = clutter(&[[8, 1], [9, 1], [7, 2], [9, 3]], &[]);
    let first = squad(&mut sim, vec2(8.5, 9.5), &[(vec2(8.85, 2.65), 0.378)]);
    let second = squad(&mut sim, vec2(15.5, 2.5), &[(vec2(8.57, 2.255), 0.252)]);
    send(&mut sim, second, vec2(19.5, 2.5));
    assert_arrives(&mut sim, first, vec2(8.5, 18.5));
}

#[test]
fn an_agent_with_no_room_to_grow_can_still_walk_away() {
    let mut sim = clutter(&[], &[(vec2(0.74, 3.2), 0.5)]);
    let squad = squad(&mut sim, vec2(0.5, 11.5), &[(vec2(0.29, 3.84), 0.28)]);
    let body = sim.members(sim.squads()[0].id())[0].id().into();
    let def = kind(&mut sim, BodyDef::new().with_radius(0.49));
    sim.apply(&Edit::SetBody { body, def }).unwrap();
    assert_arrives(&mut sim, squad, vec2(0.5, 18.5));
}

#[test]
fn a_squad_that_a_solid_body_shuts_in_lets_another_by() {
    // A tunnel with a branch. A solid body stops the far end of the branch, and the file for it reaches into the tunnel.
    let is_open =
        |&[x, y]: &[i32; 2]| !(3..17).contains(&x) && y < 10 || y == 5 || x == 10 && y > 5 || y > 10;
    let mut sim = clutter(&all_but(is_open), &[(vec2(10.5, 7.5), 0.45)]);
    let shut_in = squad(&mut sim, vec2(8.5, 5.5), &[6.5, 7.5, 8.5, 9.5].map(|x| (vec2(x, 5.5), 0.4)));
    let other = squad(&mut sim, vec2(18.5, 5.5), &[(vec2(18.5, 5.5), 0.4)]);
    send(&mut sim, shut_in, vec2(10.5, 18.5));
    wait(&mut sim, 8.0);
    assert_arrives(&mut sim, other, vec2(0.5, 0.5));
}

#[test]
fn a_bystander_beside_the_way_does_not_bounce_an_agent_to_and_fro() {
    let mut sim = clutter(&[[4, 8], [6, 8], [7, 9], [4, 5], [5, 5], [3, 6], [2, 7], [2, 9]], &[]);
    sim.add_bystander(vec2(5.72, 9.03), 2.0).unwrap();
    let squad = squad(&mut sim, vec2(11.3, 5.5), &[(vec2(5.04, 9.58), 0.431)]);
    assert_arrives(&mut sim, squad, vec2(18.5, 0.5));
}
