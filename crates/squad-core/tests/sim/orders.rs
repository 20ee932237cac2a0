//! The order to go to a place.

use squad_core::{Cell, Command, Event, Formation, Grid, NewSquad, Order, Param, Preset, Sim, Vec2};

use crate::{SQUAD, floor, level, play, tuning, wait};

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
fn a_squad_takes_another_door_then_rests_with_no_way_and_goes_on_when_one_opens() {
    let mut sim = two_doors();
    send(&mut sim, GOAL, 0.1);
    sim.set_wall(NEAR_DOOR, true).unwrap();
    assert!(news(&wait(&mut sim, 0.1)).is_empty() && goes_by(&sim, FAR_DOOR));

    sim.set_wall(FAR_DOOR, true).unwrap();
    assert_eq!(news(&wait(&mut sim, 3.0)), ["no way"]);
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
