use glam::vec2;
use squad_core::{
    AgentId, BodyId, Cell, Command, Event, Grid, NewSquad, Param, Preset, Sim, Stop, Vec2,
    inspect::Mechanism, rules::Verdict,
};

use crate::{SQUAD, floor, level, tuning, wait};

const SHOOTER: AgentId = AgentId::from_number(0);

/// One agent that stays where it is put, and one target.
fn duel(grid: Grid, shooter: Vec2, target: Vec2, changes: &[(Param, f32)]) -> Sim {
    let without =
        [Mechanism::Solver, Mechanism::LaneCheck, Mechanism::TriggerGuard, Mechanism::LaneAvoidance];
    let mut sim = Sim::experiment(grid, tuning(Preset::Classic, changes), without.into_iter().collect());
    sim.add_squad_with(&NewSquad::at(shooter, &[shooter])).unwrap();
    sim.add_target(target).unwrap();
    sim
}

fn until_it_fires(sim: &mut Sim) {
    assert!((0..60).any(|_| sim.step(&[]).iter().any(|event| matches!(event, Event::Shot { .. }))));
}

#[test]
fn a_muzzle_in_a_wall_does_not_fire() {
    for muzzle_offset in [0.3, 1.0] {
        let grid = Grid::from_fn(8, 8, |cell| cell == Cell::new(2, 2)).unwrap();
        let mut sim = duel(grid, vec2(1.72, 2.5), vec2(4.5, 2.5), &[(Param::MuzzleOffset, muzzle_offset)]);
        wait(&mut sim, 2.0);
        assert_eq!((sim.agent(SHOOTER).unwrap().lane().unwrap().verdict, sim.shots()), (Verdict::Wall, 0));
    }
}

#[test]
fn no_shot_goes_between_diagonal_walls() {
    let corners = [vec2(0.5, 0.5), vec2(1.5, 0.5), vec2(1.5, 1.5), vec2(0.5, 1.5)];
    for turn in 0..4 {
        let (shooter, target) = (corners[turn], corners[(turn + 2) % 4]);
        let grid = Grid::from_fn(2, 2, |cell| ![shooter, target].contains(&cell.centre())).unwrap();
        let mut sim = duel(grid, shooter, target, &[]);
        wait(&mut sim, 2.0);
        assert_eq!(sim.shots(), 0);
    }
}

#[test]
fn a_bullet_stops_at_the_corner_of_a_door_that_closed_after_it_was_fired() {
    // The lane passes (1.9, 2.2) and clips the corner of cell (2, 2) for less than one tick's flight.
    let mut sim = duel(Grid::new(8, 8).unwrap(), vec2(0.4, 3.7), vec2(3.6, 0.5), &[]);
    until_it_fires(&mut sim);
    sim.set_wall(Cell::new(2, 2), true).unwrap();
    let stop = wait(&mut sim, 0.3).into_iter().find_map(|event| {
        if let Event::Spent { at, stop: Stop::Wall { .. }, .. } = event { Some(at) } else { None }
    });
    assert!(stop.unwrap().distance(vec2(2.0, 2.1)) < 1e-4);
}

#[test]
fn a_body_grazed_between_two_ticks_is_hit_and_hurt() {
    // The bullet is seen at x = 4.47 and then at 6.13, each more than 0.8 from the bystander.
    for (aside, hits) in [(0.37, 1), (0.39, 0)] {
        let mut sim =
            duel(Grid::new(12, 8).unwrap(), vec2(2.5, 4.0), vec2(10.5, 4.0), &[(Param::BulletSpeed, 100.0)]);
        let bystander = sim.add_bystander(vec2(5.3, 4.0 + aside), 0.0).unwrap();
        let events = wait(&mut sim, 0.2);
        let hit = |event: &&Event| matches!(event, Event::Hurt { body, friendly: true, .. } if *body == BodyId::Bystander(bystander));
        assert_eq!((events.iter().filter(hit).count(), sim.friendly_hits()), (hits, hits as u64));
        assert_eq!(sim.bystander(bystander).unwrap().damage_taken(), 12.0 * hits as f32);
    }
}

#[test]
fn a_bullet_whose_target_is_gone_ends_at_its_aim_point() {
    let mut sim = duel(Grid::new(12, 8).unwrap(), vec2(2.5, 4.0), vec2(7.5, 4.0), &[]);
    until_it_fires(&mut sim);
    sim.remove(sim.targets()[0].id()).unwrap();
    let last = wait(&mut sim, 1.0)
        .into_iter()
        .rev()
        .find_map(|event| if let Event::Flew { to, .. } = event { Some(to) } else { None });
    assert_eq!(last, Some(vec2(7.5, 4.0)));
}

#[test]
fn a_target_dies_and_is_back_three_seconds_later() {
    let mut sim = level(
        &["........", "........", ".S....T.", "........", "........"],
        tuning(Preset::Classic, &[(Param::TargetHp, 24.0)]),
    );
    let target = sim.targets()[0].id();
    let mut tick_of = |is_it: &dyn Fn(&Event) -> bool| {
        (0..600).find_map(|_| sim.step(&[]).iter().any(is_it).then(|| sim.tick())).unwrap()
    };
    let (killed, respawned) = (
        tick_of(&|it| matches!(it, Event::Killed { .. })),
        tick_of(&|it| *it == Event::TargetRespawned(target)),
    );
    assert_eq!((respawned - killed, sim.targets()[0].hp()), (180, 24.0));
}

#[test]
fn agents_lead_a_moving_target() {
    let mut sim = floor(&[]);
    sim.add_squad_with(&NewSquad::at(vec2(10.0, 15.0), &[vec2(10.0, 15.0)])).unwrap();
    let target = sim.add_target(vec2(16.0, 10.0)).unwrap();
    // Aimed straight at it, every shot would pass more than a tile behind.
    sim.move_target(target, vec2(16.0, 10.0), vec2(0.0, 5.0)).unwrap();
    let hits = wait(&mut sim, 2.0)
        .iter()
        .filter(|event| {
            matches!(event, Event::Spent { stop: Stop::Body { body: BodyId::Target(_), .. }, .. })
        })
        .count();
    assert!(
        hits >= 5 && (hits + sim.bullets().len()) as u64 == sim.shots(),
        "{hits} hits in {} shots",
        sim.shots()
    );
}

#[test]
fn a_command_that_is_not_a_number_is_no_command() {
    let mut sim =
        level(&[".......", ".......", "..S..T.", ".......", "......."], tuning(Preset::Horror, &[]));
    let mut twin = sim.clone();
    for direction in [Vec2::NAN, Vec2::INFINITY, vec2(-0.0, 0.0)] {
        sim.step(&[(SQUAD, Command::walk(direction).with_aim(squad_core::Aim::Manual(f32::NAN)))]);
        twin.step(&[]);
    }
    assert_eq!(sim.hash(), twin.hash());
}
