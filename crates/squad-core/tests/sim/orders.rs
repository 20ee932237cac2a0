//! The order to go to a place.

use squad_core::{
    BodyDef, Cell, Command, Edit, Event, Formation, Grid, NewSquad, NewTarget, Order, Param, Preset, Sim,
    Vec2, WeaponId,
};

use crate::{SQUAD, floor, kind, level, play, tuning, wait};

const GOAL: Vec2 = Vec2::new(12.5, 1.5);
const NEAR_DOOR: Cell = Cell::new(7, 1);
const FAR_DOOR: Cell = Cell::new(7, 7);

fn two_doors() -> Sim {
    let (door, wall) = ("...............", ".......#.......");
    level(&[wall, door, wall, "..S....#.......", wall, wall, wall, door], tuning(Preset::Classic, &[]))
}

/// Gives the order once, and leaves the squad to it.
fn send(sim: &mut Sim, goal: Vec2, seconds: f32) -> Vec<Event> {
    [sim.step(&[(SQUAD, Command::go_to(goal))]).to_vec(), wait(sim, seconds)].concat()
}

fn news(events: &[Event]) -> Vec<&'static str> {
    let name = |event: &Event| match event {
        Event::Arrived { .. } => Some("arrived"),
        Event::NoWay { .. } => Some("no way"),
        Event::WayOpened { .. } => Some("way opened"),
        Event::CutOff { .. } => Some("cut off"),
        Event::WayBackOpened { .. } => Some("way back"),
        _ => None,
    };
    events.iter().filter_map(name).collect()
}

fn goes_by(sim: &Sim, door: Cell) -> bool {
    sim.squads()[0].path().any(|point| Cell::at(point) == door)
}

fn furthest_from(sim: &Sim, point: Vec2) -> f32 {
    sim.agents().map(|agent| agent.pos().distance(point)).fold(0.0, f32::max)
}

#[test]
fn a_squad_goes_by_itself_and_reports_its_arrival_once() {
    let mut sim = two_doors();
    send(&mut sim, GOAL, 0.1);
    assert!(sim.squads()[0].order() == Some(Order::GoTo { goal: GOAL }) && goes_by(&sim, NEAR_DOOR));
    assert_eq!(news(&wait(&mut sim, 10.0)), ["arrived"]);
    assert!(sim.squads()[0].anchor().distance(GOAL) < 0.1 && furthest_from(&sim, GOAL) < 2.5);
    assert_eq!(sim.squads()[0].order(), None);
}

#[test]
fn steering_or_a_stop_ends_the_order_and_a_goal_that_is_not_finite_is_ignored() {
    let stop = Command::default().with_order(Order::Stop);
    for (command, kept) in [(Command::walk(Vec2::Y), false), (stop, false), (Command::go_to(Vec2::NAN), true)]
    {
        let mut sim = two_doors();
        send(&mut sim, GOAL, 0.1);
        play(&mut sim, command, 0.1);
        assert_eq!(sim.squads()[0].order(), kept.then_some(Order::GoTo { goal: GOAL }));
    }
}

#[test]
fn a_goal_in_a_wall_has_no_way_and_one_off_the_map_is_refused() {
    assert_eq!(news(&send(&mut two_doors(), Vec2::new(7.5, 3.5), 1.0)), ["no way"]);
    for goal in [-3.0, f32::MAX, f32::MIN, f32::NAN].map(Vec2::splat) {
        assert!(matches!(send(&mut two_doors(), goal, 1.0)[..], [Event::OrderRefused { .. }]), "{goal}");
    }
}

#[test]
fn a_squad_takes_another_door_then_goes_as_near_as_it_can_and_goes_on_when_one_opens() {
    let mut sim = two_doors();
    send(&mut sim, GOAL, 0.1);
    sim.set_wall(NEAR_DOOR, true).unwrap();
    assert!(news(&wait(&mut sim, 0.1)).is_empty() && goes_by(&sim, FAR_DOOR));

    sim.set_wall(FAR_DOOR, true).unwrap();
    assert_eq!(news(&wait(&mut sim, 6.0)), ["no way"]);
    assert_eq!(Cell::at(sim.squads()[0].anchor()), NEAR_DOOR.offset(-1, 0));
    assert!(sim.squads()[0].has_no_way() && sim.agents().all(|agent| agent.pos() == agent.previous_pos()));

    sim.set_wall(NEAR_DOOR, false).unwrap();
    assert_eq!(news(&wait(&mut sim, 10.0)), ["way opened", "arrived"]);
}

#[test]
fn a_door_off_the_way_costs_no_search() {
    let mut sim = two_doors();
    send(&mut sim, GOAL, 0.2);
    // A search allocates, and nothing else in a tick does.
    let toggle = |sim: &mut Sim| {
        for wall in [true, false] {
            sim.set_wall(FAR_DOOR, wall).unwrap();
            sim.step(&[]);
        }
    };
    toggle(&mut sim);
    assert_eq!(allocation_counter::measure(|| toggle(&mut sim)).count_total, 0);
}

#[test]
fn a_straggler_finds_its_way_back_round_a_very_long_wall() {
    let grid = Grid::from_fn(120, 9, |cell| cell.y == 4 && cell.x < 117).unwrap();
    let (mut sim, anchor) = (Sim::new(grid, tuning(Preset::Classic, &[])), Vec2::new(3.5, 1.5));
    sim.add_squad_with(&NewSquad::at(anchor, &[anchor, Vec2::new(3.5, 7.5)])).unwrap();
    wait(&mut sim, 80.0);
    assert!(furthest_from(&sim, anchor) < 2.0);
}

#[test]
fn no_tuning_at_either_end_of_its_range_freezes_a_squad() {
    let ends = Param::ALL
        .iter()
        .flat_map(|&param| <[f32; 2]>::from(param.range().into_inner()).map(|end| vec![(param, end)]));
    let known = [vec![(Param::SlotSpacing, 2.8)], vec![(Param::BulletSpeed, 4.0), (Param::ShiftSpeed, 10.0)]];
    let (room, passage) = ("........####........", "....................");
    let rows = [room, room, room, "...S................", passage, room, "........####....T...", room];
    for changes in ends.chain(known) {
        let mut sim = level(&rows, tuning(Preset::Classic, &changes));
        let mut command = Command::go_to(Vec2::new(16.5, 3.5)).with_shift(true);
        command.formation = Some(Formation::Line);
        let arrives = (0..120 * 60).any(|_| news(sim.step(&[(SQUAD, command)])) == ["arrived"]);
        assert!(arrives, "{changes:?}: the anchor is at {}", sim.squads()[0].anchor());
    }
}

#[test]
fn slow_bullets_do_not_scatter_a_running_squad() {
    let mut sim = floor(&[(Param::BulletSpeed, 4.0), (Param::ShiftSpeed, 10.0)]);
    sim.add_squad(Vec2::new(3.5, 15.5), 5).unwrap();
    sim.add_target(Vec2::new(15.5, 12.5)).unwrap();
    let command = Command::go_to(Vec2::new(27.5, 15.5)).with_shift(true);
    let mut widest = 0.0;
    let arrives = (0..6 * 60).any(|_| {
        widest = furthest_from(&sim, sim.squads()[0].anchor()).max(widest);
        news(sim.step(&[(SQUAD, command)])) == ["arrived"]
    });
    assert!(
        arrives && widest < 5.0,
        "the anchor is at {}, and an agent was {widest} from it",
        sim.squads()[0].anchor()
    );
}

#[test]
fn a_squad_has_arrived_only_when_its_last_agent_has() {
    let (mut sim, anchor) = (floor(&[]), Vec2::splat(25.5));
    sim.add_squad_with(&NewSquad::at(anchor, &[anchor, Vec2::splat(2.5)])).unwrap();
    let command = Command::go_to(anchor);
    assert!((0..30 * 60).any(|_| news(sim.step(&[(SQUAD, command)])) == ["arrived"]));
    assert!(furthest_from(&sim, anchor) < 2.5);
}

#[test]
fn an_agent_that_is_shut_out_says_so_and_comes_back_when_it_can() {
    let mut sim = two_doors();
    let body = sim.squads()[0].members()[0].into();
    sim.apply(&Edit::Place { body, pos: Vec2::new(13.5, 4.5) }).unwrap();
    [NEAR_DOOR, FAR_DOOR].into_iter().for_each(|door| sim.set_wall(door, true).unwrap());
    assert_eq!(news(&send(&mut sim, Vec2::new(2.5, 6.0), 6.0)), ["cut off", "arrived"]);
    sim.set_wall(FAR_DOOR, false).unwrap();
    assert_eq!(news(&wait(&mut sim, 10.0)), ["way back"]);
    assert!(furthest_from(&sim, sim.squads()[0].anchor()) < 2.5);
}

#[test]
fn a_squad_plans_again_when_it_is_placed_or_a_much_shorter_way_opens() {
    let mut sim = two_doors();
    sim.set_wall(NEAR_DOOR, true).unwrap();
    send(&mut sim, GOAL, 0.2);
    let mut placed = sim.clone();
    placed.apply(&Edit::PlaceSquad { squad: SQUAD, anchor: Vec2::new(12.5, 4.5) }).unwrap();
    assert_eq!(news(&wait(&mut placed, 2.0)), ["arrived"]);

    assert!(goes_by(&sim, FAR_DOOR));
    sim.set_wall(NEAR_DOOR, false).unwrap();
    wait(&mut sim, 0.1);
    assert!(goes_by(&sim, NEAR_DOOR));
}

#[test]
fn a_very_slow_squad_moves_far_from_the_origin() {
    let slow = tuning(Preset::Classic, &[(Param::MoveSpeed, 0.5), (Param::ShiftSpeed, 0.5)]);
    let (mut sim, start) = (Sim::new(Grid::new(4096, 8).unwrap(), slow), Vec2::new(4080.5, 4.0));
    let snail = kind(&mut sim, BodyDef::new().with_speed_scale(0.1));
    sim.add_squad_with(&NewSquad::around(start, 1).with_member(WeaponId::RIFLE, snail)).unwrap();
    assert_eq!(news(&send(&mut sim, start + Vec2::X * 2.0, 60.0)), ["arrived"]);
    assert!(furthest_from(&sim, start + Vec2::X * 2.0) < 0.3);
}

#[test]
fn a_squad_that_has_pushed_at_a_monster_turns_back_at_once() {
    let mut sim = Sim::new(Grid::new(30, 1).unwrap(), tuning(Preset::Horror, &[]));
    sim.add_squad(Vec2::new(10.5, 0.5), 5).unwrap();
    sim.add_target_with(NewTarget::at(Vec2::new(18.5, 0.5)).with_solid(true)).unwrap();
    let middle = |sim: &Sim| sim.agents().map(|agent| agent.pos().x).sum::<f32>() / 5.0;
    play(&mut sim, Command::walk(Vec2::X), 8.0);
    let before = middle(&sim);
    play(&mut sim, Command::walk(Vec2::NEG_X), 0.7);
    assert!(middle(&sim) < before - 0.5, "from {before} to {}", middle(&sim));
}

#[test]
fn two_pillars_are_no_passage() {
    let grid = Grid::from_fn(30, 20, |cell| cell.x == 15 && [9, 12].contains(&cell.y)).unwrap();
    let mut sim = Sim::new(grid, tuning(Preset::Horror, &[]));
    sim.add_squad(Vec2::new(4.5, 11.0), 5).unwrap();
    let command = Command::go_to(Vec2::new(25.5, 11.0));
    while news(sim.step(&[(SQUAD, command)])).is_empty() {
        assert!(!sim.squads()[0].is_column() && sim.tick() < 15 * 60);
    }
}

#[test]
fn an_escort_keeps_up_with_a_hero_as_fast_as_itself() {
    let mut sim = Sim::new(Grid::new(130, 15).unwrap(), tuning(Preset::Classic, &[]));
    sim.add_squad(Vec2::new(3.5, 7.5), 5).unwrap();
    let (mut pos, speed) = (Vec2::new(6.5, 7.5), sim.tuning().top_speed());
    let hero = sim.add_bystander(pos, speed).unwrap();
    while pos.x < 125.0 {
        pos.x += speed / 60.0;
        sim.move_bystander(hero, pos).unwrap();
        sim.step(&[(SQUAD, Command::follow(hero))]);
    }
    assert!(furthest_from(&sim, pos) < 7.0, "{}", furthest_from(&sim, pos));
}
