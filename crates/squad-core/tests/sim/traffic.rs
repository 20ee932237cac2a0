//! Passing, giving way and taking turns.

use proptest::{prelude::*, test_runner::RngSeed};
use squad_core::{
    AgentId, Command, Grid, NewSquad, Param, Preset, Sim, Squad, SquadId, Vec2, WeaponId,
    inspect::{Mechanism, Without},
};

use crate::{floor, positions, tuning, wait};

const WEST: Vec2 = Vec2::new(4.5, 7.5);
const EAST: Vec2 = Vec2::new(25.5, 7.5);
const MIDDLE: Vec2 = Vec2::new(15.5, 7.5);

/// Two rooms, joined by a way that is ten tiles long and `width` wide.
fn two_rooms(width: i32, radius: f32, without: Without) -> Sim {
    let is_open = |y| (7 - (width - 1) / 2..=7 + width / 2).contains(&y);
    let grid = Grid::from_fn(30, 15, |cell| (10..20).contains(&cell.x) && !is_open(cell.y)).unwrap();
    Sim::experiment(grid, tuning(Preset::Classic, &[(Param::BodyRadius, radius)]), without)
}

/// Adds a squad for each trip and sends it off. Returns the seconds until all had arrived, if they did.
fn travel(sim: &mut Sim, agents: usize, trips: &[(Vec2, Vec2)], mut watch: impl FnMut(&Sim)) -> Option<f32> {
    let orders: Vec<_> =
        trips.iter().map(|&(from, to)| (sim.add_squad(from, agents).unwrap(), Command::go_to(to))).collect();
    sim.step(&orders);
    let all_arrived = |_| {
        sim.step(&[]);
        watch(sim);
        sim.squads().iter().all(|squad| squad.order().is_none())
    };
    (0..90 * 60).position(all_arrived).map(|ticks| ticks as f32 / 60.0)
}

/// The least distance between two agents.
fn closest(sim: &Sim) -> f32 {
    let all = positions(sim);
    (1..all.len())
        .flat_map(|later| all[..later].iter().map(|pos| pos.distance(all[later])).collect::<Vec<_>>())
        .fold(f32::MAX, f32::min)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn squads_of_any_size_pass_in_a_way_of_any_width(
        width in prop::sample::select(&[1, 2, 3, 15][..]),
        radius in Param::BodyRadius.range(),
        agents in 1..=8_usize,
    ) {
        let mut sim = two_rooms(width, radius, Without::default());
        let seconds = travel(&mut sim, agents, &[(WEST, EAST), (EAST, WEST)], |_| ());
        prop_assert!(seconds.is_some());
        wait(&mut sim, 15.0);
        for squad in sim.squads() {
            prop_assert!(sim.members(squad.id()).iter().all(|agent| agent.pos().distance(squad.anchor()) < 4.5));
        }
    }
}

#[test]
fn head_on_in_the_open_both_keep_to_their_right() {
    let mut sides = Vec2::ZERO;
    travel(&mut two_rooms(15, 0.28, Without::default()), 1, &[(WEST, EAST), (EAST, WEST)], |sim| {
        if let [eastbound, westbound] = positions(sim)[..]
            && eastbound.x < westbound.x
        {
            sides = Vec2::new(eastbound.y, westbound.y);
        }
    });
    assert!(sides.x > 7.6 && sides.y < 7.4, "{sides}");
}

#[test]
fn in_a_tunnel_one_wide_squad_waits_for_the_other_and_nobody_is_pressed() {
    let trips = [(WEST, EAST), (EAST, WEST)];
    let (mut waited, mut nearest) = ([0; 2], f32::MAX);
    let seconds = travel(&mut two_rooms(1, 0.4, Without::default()), 5, &trips, |sim| {
        for (ticks, squad) in waited.iter_mut().zip(sim.squads()) {
            *ticks += u32::from(sim.members(squad.id()).iter().any(|agent| agent.waiting_for().is_some()));
        }
        nearest = nearest.min(closest(sim));
    });
    assert!(seconds < Some(15.0) && seconds.is_some(), "{seconds:?}");
    assert!(waited[1] > 120 && waited[1] > waited[0] && nearest > 0.8 * 0.8, "{waited:?}, {nearest}");
    assert_eq!(
        travel(&mut two_rooms(1, 0.4, Without::from_iter([Mechanism::Traffic])), 5, &trips, |_| {}),
        None
    );
}

#[test]
fn an_idle_squad_comes_out_of_a_tunnel_and_then_goes_back() {
    let mut sim = two_rooms(1, 0.4, Without::default());
    sim.add_squad(MIDDLE, 5).unwrap();
    assert!(travel(&mut sim, 5, &[(WEST, EAST)], |_| {}).is_some());
    wait(&mut sim, 10.0);
    let idle = &sim.squads()[0];
    assert!(
        idle.anchor() == MIDDLE
            && sim.members(idle.id()).iter().all(|agent| agent.pos().distance(MIDDLE) < 3.0),
        "{:?}",
        positions(&sim)
    );
}

#[test]
fn a_steered_squad_gets_through_an_idle_one() {
    let mut sim = two_rooms(1, 0.28, Without::default());
    let [steered, _] = [WEST, MIDDLE].map(|anchor| sim.add_squad(anchor, 5).unwrap());
    (0..15 * 60).for_each(|_| _ = sim.step(&[(steered, Command::walk(Vec2::X))]));
    assert!(sim.members(sim.squads()[0].id()).iter().all(|agent| agent.pos().x > 24.0));
}

#[test]
fn a_blade_gets_past_two_rifles_in_a_tunnel() {
    for radius in [0.2, 0.28, 0.4] {
        let mut sim = two_rooms(1, radius, Without::default());
        sim.add_squad_with(&NewSquad::at(
            Vec2::new(13.5, 7.5),
            &[12.5, 13.5, 14.5].map(|x| Vec2::new(x, 7.5)),
        ))
        .unwrap();
        sim.set_weapon(AgentId::from_number(0), WeaponId::BLADE).unwrap();
        sim.add_target(Vec2::new(16.5, 7.5)).unwrap();
        wait(&mut sim, 20.0);
        assert!(sim.inspect().tally().swings > 0, "at radius {radius}: {:?}", positions(&sim));
    }
}

#[test]
fn ninety_six_agents_on_one_spot_untangle() {
    let (mut sim, spot) = (floor(&[]), Vec2::splat(15.0));
    let squads: Vec<SquadId> =
        (0..6).map(|_| sim.add_squad_with(&NewSquad::at(spot, &[spot; 16])).unwrap()).collect();
    wait(&mut sim, 3.0);
    assert!(closest(&sim) > 0.75 * 0.56, "{}", closest(&sim));

    let goal = |index: u8| spot + Vec2::from_angle(f32::from(index)) * 11.0;
    sim.step(&Vec::from_iter(squads.into_iter().zip((0..).map(goal).map(Command::go_to))));
    wait(&mut sim, 20.0);
    assert!(sim.squads().iter().all(|squad| squad.order().is_none()));
}

#[test]
fn squads_that_are_added_round_one_anchor_start_apart() {
    for anchor in [Vec2::splat(0.5), WEST, MIDDLE] {
        let mut sim = two_rooms(1, 0.4, Without::default());
        (0..13).for_each(|_| _ = sim.add_squad(anchor, 5).unwrap());
        assert!(closest(&sim) >= 0.8, "{} at {anchor}", closest(&sim));
        assert!(sim.agents().all(|agent| sim.grid().fits(agent.pos(), 0.4)));
    }
}

#[test]
fn a_heap_comes_apart_in_a_corner_or_a_tunnel_with_or_without_orders() {
    for (spot, is_sent) in
        [(Vec2::splat(0.5), false), (Vec2::splat(0.5), true), (MIDDLE, false), (MIDDLE, true)]
    {
        let mut sim = two_rooms(1, 0.4, Without::default());
        let goals = [WEST, EAST].into_iter().cycle().take(10);
        let orders = Vec::from_iter(goals.map(|goal| {
            (sim.add_squad_with(&NewSquad::at(spot, &[spot; 5])).unwrap(), Command::go_to(goal))
        }));
        sim.step(if is_sent { &orders } else { &[] });
        wait(&mut sim, 6.0);
        assert!(closest(&sim) > 0.75 * 0.8, "{} at {spot}, sent: {is_sent}", closest(&sim));
        assert!(travel(&mut sim, 5, &[], |_| ()).is_some(), "at {spot}");
    }
}

/// Whether squads arrive that start in the middle of a long passage, each some way east of one spot, and go opposite ways.
fn leave_a_passage(radius: f32, offsets: &[f32]) -> bool {
    let grid =
        Grid::from_fn(100, 41, |cell| (10..90).contains(&cell.x) && !(20..22).contains(&cell.y)).unwrap();
    let mut sim = Sim::new(grid, tuning(Preset::Classic, &[(Param::BodyRadius, radius)]));
    let goals = [[2.5, 1.5], [94.5, 1.5], [2.5, 5.5], [94.5, 5.5]].map(Vec2::from);
    let empty = sim.clone();
    let mut orders = Vec::new();
    for (offset, goal) in offsets.iter().zip(goals) {
        // Each stands where it would if it were alone, and so inside the others.
        let (anchor, mut alone) = (Vec2::new(50.5 + offset, 20.5), empty.clone());
        alone.add_squad(anchor, 5).unwrap();
        orders.push((
            sim.add_squad_with(&NewSquad::at(anchor, &positions(&alone))).unwrap(),
            Command::go_to(goal),
        ));
    }
    sim.step(&orders);
    travel(&mut sim, 5, &[], |_| ()).is_some()
}

#[test]
fn one_who_is_held_up_astride_two_files_lets_the_other_file_by() {
    assert!(leave_a_passage(0.4, &[0.0; 4]));
}

#[test]
fn a_ring_of_agents_who_each_step_into_the_next_ones_cell_is_broken() {
    for (radius, offsets) in
        [(0.4, &[0.3, 0.3][..]), (0.4, &[0.07, 0.09][..]), (0.28, &[0.03, 0.22, 0.1][..])]
    {
        assert!(leave_a_passage(radius, offsets), "{offsets:?}");
    }
}

#[test]
fn a_heap_comes_apart_with_no_separation() {
    let (mut sim, spot) =
        (floor(&[(Param::SeparationWeight, 0.0), (Param::RestThreshold, 1.0)]), Vec2::splat(15.0));
    sim.add_squad_with(&NewSquad::at(spot, &[spot; 16])).unwrap();
    wait(&mut sim, 3.0);
    assert!(closest(&sim) > 0.75 * 0.56, "{}", closest(&sim));
}

#[test]
fn a_heap_with_no_room_to_come_apart_stays_within_its_walls() {
    let (grid, spot) = (Grid::from_rows(&[".#.."]).unwrap(), Vec2::splat(0.5));
    let mut sim = Sim::new(grid, tuning(Preset::Classic, &[]));
    sim.add_squad_with(&NewSquad::at(spot, &[spot; 16])).unwrap();
    wait(&mut sim, 3.0);
    assert!(sim.agents().all(|agent| agent.pos().x < 1.0 && sim.grid().fits(agent.pos(), 0.27)));
}

#[test]
fn squads_that_are_sent_to_one_place_all_arrive_and_come_to_rest() {
    for goal in [Vec2::new(10.5, 15.5), Vec2::splat(0.5)] {
        let mut sim = floor(&[(Param::BodyRadius, 0.4)]);
        let start =
            |index: u8| Vec2::new(21.5 + 5.0 * f32::from(index / 5), 4.5 + 5.0 * f32::from(index % 5));
        let seconds = travel(&mut sim, 5, &Vec::from_iter((0..10).map(|index| (start(index), goal))), |_| ());
        assert!(seconds.is_some_and(|seconds| seconds < 45.0), "{seconds:?}");
        wait(&mut sim, 20.0);
        assert!(
            sim.agents().all(|agent| agent.velocity() == Vec2::ZERO && agent.pos().distance(goal) < 10.0),
            "{:?}",
            sim.agents()
                .filter(|a| a.velocity() != Vec2::ZERO || a.pos().distance(goal) >= 10.0)
                .map(|a| (a.pos(), a.velocity(), a.errand()))
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn two_squads_that_stand_in_one_tunnel_share_it() {
    let mut sim = two_rooms(1, 0.4, Without::default());
    assert!(travel(&mut sim, 5, &[(WEST, MIDDLE), (WEST + 3.0 * Vec2::Y, MIDDLE)], |_| ()).is_some());
    wait(&mut sim, 20.0);
    let before = positions(&sim);
    wait(&mut sim, 5.0);
    assert!(before.iter().zip(positions(&sim)).all(|(then, now)| then.distance(now) < 0.2), "{before:?}");
    assert!(sim.squads().iter().all(|squad| !squad.is_in_traffic()));
}

#[test]
fn a_squad_whose_anchor_has_arrived_keeps_its_turn_until_its_tail_is_through() {
    let mut sim = two_rooms(1, 0.4, Without::default());
    assert!(travel(&mut sim, 5, &[(WEST, EAST), (EAST, WEST)], |_| ()).is_some());
    wait(&mut sim, 4.0);
    let is_together = |squad: &Squad| {
        sim.members(squad.id()).iter().all(|agent| agent.pos().distance(squad.anchor()) < 3.5)
    };
    assert!(sim.squads().iter().all(is_together), "{:?}", positions(&sim));
}

#[test]
fn thin_squads_trade_places_in_a_dead_end_with_no_fork_and_come_to_rest() {
    let mut sim = Sim::new(Grid::new(14, 1).unwrap(), tuning(Preset::Horror, &[]));
    let [west, east] = [1.5, 12.5].map(|x| Vec2::new(x, 0.5));
    assert!(travel(&mut sim, 5, &[(west, east), (east, west)], |_| ()).is_some());
    wait(&mut sim, 5.0);
    for agent in sim.agents() {
        let anchor = sim.squad(agent.squad()).unwrap().anchor();
        assert!(
            agent.velocity() == Vec2::ZERO && agent.pos().distance(anchor) < 5.0,
            "{:?}",
            positions(&sim)
        );
    }
}
