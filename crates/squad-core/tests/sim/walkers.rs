//! Targets and bystanders that find their own way.

use squad_core::{
    BodyDef, BodyId, Cell, Command, EditError, Event, Fire, Grid, NewTarget, Preset, Sim, TargetId, TeamId,
    Vec2, Walk, WalkStatus,
};

use crate::{SQUAD, floor, kind, level, play, tuning, wait};

const PREY: TeamId = TeamId::from_number(0);

/// Two rooms of 15×15, with gaps at some rows of the wall between them.
pub fn two_rooms(gaps: &[i32]) -> Sim {
    let grid = Grid::from_fn(31, 15, |cell| cell.x == 15 && !gaps.contains(&cell.y)).unwrap();
    Sim::new(grid, tuning(Preset::Classic, &[]))
}

/// Solid monsters of one radius, in rows of six from a corner.
pub fn horde(sim: &mut Sim, corner: Vec2, count: usize, radius: f32, walk: Walk) -> Vec<TargetId> {
    let body = kind(sim, BodyDef::new().with_radius(radius));
    let place =
        |index: usize| corner + Vec2::new((index % 6) as f32, (index / 6) as f32) * (2.0 * radius + 0.1);
    let monster = |index| NewTarget::at(place(index)).with_body(body).with_solid(true).with_walk(walk);
    (0..count).map(|index| sim.add_target_with(monster(index)).unwrap()).collect()
}

/// Plays on, and checks in each tick that no monster is in a wall or in another.
fn flow(sim: &mut Sim, seconds: u32) {
    for _ in 0..60 * seconds {
        sim.step(&[(SQUAD, Command::default().with_fire(Fire::Hold))]);
        for (index, one) in sim.targets().iter().enumerate() {
            assert!(sim.grid().fits(one.pos(), one.radius() - 1e-3), "{} is in a wall", one.id());
            let is_apart =
                |it: &squad_core::Target| it.pos().distance(one.pos()) > 0.75 * (it.radius() + one.radius());
            assert!(
                sim.targets()[..index].iter().all(is_apart),
                "{} is in another at {}",
                one.id(),
                sim.tick()
            );
        }
    }
}

fn is_still(sim: &Sim) -> bool {
    sim.targets().iter().all(|it| it.velocity() == Vec2::ZERO)
}

fn status(sim: &Sim, id: impl Into<BodyId>) -> WalkStatus {
    sim.body(id).unwrap().walking().unwrap().status()
}

#[test]
fn sixty_pour_through_one_door_and_come_to_rest() {
    let (mut sim, goal) = (two_rooms(&[7]), Vec2::new(23.5, 7.5));
    horde(&mut sim, Vec2::new(5.5, 3.9), 60, 0.35, Walk::to(goal, 2.0));
    flow(&mut sim, 45);
    assert!(sim.targets().iter().all(|it| it.pos().distance(goal) < 6.0) && is_still(&sim));
}

#[test]
fn two_crowds_pass_each_other_in_one_door() {
    let (mut sim, ends) = (two_rooms(&[7]), [Vec2::new(25.5, 7.5), Vec2::new(5.5, 7.5)]);
    let east = horde(&mut sim, Vec2::new(7.5, 6.5), 12, 0.35, Walk::to(ends[0], 2.0));
    let west = horde(&mut sim, Vec2::new(19.5, 6.5), 12, 0.35, Walk::to(ends[1], 2.0));
    flow(&mut sim, 60);
    for (ids, end) in [east, west].into_iter().zip(ends) {
        assert!(ids.iter().all(|&id| sim.target(id).unwrap().pos().distance(end) < 4.0));
    }
}

#[test]
fn a_brute_takes_the_gap_that_it_fits() {
    let (mut sim, goal) = (two_rooms(&[3, 11, 12, 13]), Vec2::new(22.5, 3.5));
    let brute = horde(&mut sim, Vec2::new(8.5, 3.5), 1, 0.9, Walk::to(goal, 2.0))[0];
    flow(&mut sim, 16);
    assert_eq!(status(&sim, brute), WalkStatus::There);
}

#[test]
fn a_brute_with_no_way_says_so_lets_the_rats_by_and_goes_on_when_the_wall_falls() {
    let (mut sim, walk) = (two_rooms(&[7]), Walk::to(Vec2::new(24.5, 7.5), 2.0));
    let brute = horde(&mut sim, Vec2::new(11.5, 7.5), 1, 0.9, walk)[0];
    let events = wait(&mut sim, 4.0);
    assert!(matches!(events[..], [Event::WalkChanged { status: WalkStatus::NoWay, .. }]));
    horde(&mut sim, Vec2::new(3.5, 6.5), 18, 0.3, walk);
    flow(&mut sim, 30);
    assert!(sim.targets().iter().all(|it| (it.pos().x > 16.0) == (it.id() != brute)) && is_still(&sim));
    sim.set_wall(Cell::new(15, 8), false).unwrap();
    flow(&mut sim, 10);
    assert!(sim.target(brute).unwrap().pos().x > 16.0);
}

#[test]
fn a_brute_that_fills_a_corridor_does_not_plug_it() {
    let rows = ["##############.....", "..............#....", "...................", "##############....."];
    let (mut sim, walk) = (level(&rows, tuning(Preset::Classic, &[])), Walk::to(Vec2::new(18.5, 2.0), 2.0));
    horde(&mut sim, Vec2::new(9.0, 2.0), 1, 0.9, walk);
    let ghouls = horde(&mut sim, Vec2::new(0.5, 1.5), 3, 0.35, walk);
    wait(&mut sim, 25.0);
    assert!(ghouls.iter().all(|&id| sim.target(id).unwrap().pos().x > 15.0));
}

#[test]
fn a_team_is_chased_by_walking_distance_and_the_gap_is_kept() {
    let mut sim = two_rooms(&[14]);
    let [_, nearer_on_foot] = [17.5, 3.5].map(|x| sim.add_squad(Vec2::new(x, 1.5), 1).unwrap());
    let spitter = horde(&mut sim, Vec2::new(13.5, 1.5), 1, 0.35, Walk::to(PREY, 2.0).keeping(4.0))[0];
    flow(&mut sim, 6);
    let (prey, monster) = (&sim.members(nearer_on_foot)[0], sim.target(spitter).unwrap());
    let gap = prey.pos().distance(monster.pos()) - prey.radius() - monster.radius();
    assert!((3.9..4.15).contains(&gap), "{gap}");
    assert_eq!(Vec::from_iter(sim.catches()), [(spitter.into(), prey.id().into())]);
}

#[test]
fn events_say_when_a_chaser_catches_up_and_falls_behind() {
    let mut sim = floor(&[]);
    sim.add_squad(Vec2::new(10.5, 15.5), 1).unwrap();
    horde(&mut sim, Vec2::new(5.5, 15.5), 1, 0.35, Walk::to(PREY, 1.5).keeping(0.5));
    let hold = Command::default().with_fire(Fire::Hold);
    let events =
        [play(&mut sim, hold, 5.0), play(&mut sim, Command::walk(Vec2::X), 2.0), wait(&mut sim, 6.0)]
            .concat();
    let changes = events
        .iter()
        .filter_map(|event| if let Event::WalkChanged { status, .. } = event { Some(*status) } else { None });
    assert_eq!(Vec::from_iter(changes), [WalkStatus::There, WalkStatus::Walking, WalkStatus::There]);
}

#[test]
fn a_crowd_surrounds_its_prey_and_rests() {
    let mut sim = floor(&[]);
    sim.add_squad(Vec2::new(20.5, 15.5), 1).unwrap();
    horde(&mut sim, Vec2::new(3.5, 12.5), 40, 0.3, Walk::to(PREY, 3.0));
    flow(&mut sim, 25);
    let prey = sim.agents().next().unwrap().pos();
    assert!(
        sim.targets().iter().any(|it| it.pos().x > prey.x + 0.4)
            && sim.catches().count() >= 4
            && is_still(&sim)
    );
}

#[test]
fn a_walker_crosses_a_large_winding_map() {
    let is_wall = |cell: Cell| cell.x % 40 == 39 && cell.y != if cell.x % 80 == 39 { 99 } else { 0 };
    let mut sim = Sim::new(Grid::from_fn(200, 100, is_wall).unwrap(), tuning(Preset::Classic, &[]));
    let hero = sim.add_bystander(Vec2::splat(1.5), 12.0).unwrap();
    sim.send(hero, Walk::to(Vec2::new(190.5, 50.5), 50.0)).unwrap();
    // The shortest way is 490 tiles.
    wait(&mut sim, 1.15 * 490.0 / 12.0);
    assert_eq!(status(&sim, hero), WalkStatus::There);
}

#[test]
fn a_heap_from_one_spawn_point_spreads_out() {
    let (mut sim, walk) = (floor(&[]), Walk::to(Vec2::splat(20.0), 3.0));
    (0..150).for_each(|_| {
        _ = sim.add_target_with(NewTarget::at(Vec2::splat(8.0)).with_solid(true).with_walk(walk)).unwrap()
    });
    wait(&mut sim, 8.0);
    flow(&mut sim, 1);
}

#[test]
fn squads_from_one_anchor_cover_the_ground() {
    let mut sim = Sim::new(Grid::new(60, 60).unwrap(), tuning(Preset::Classic, &[]));
    (0..100).for_each(|_| _ = sim.add_squad(Vec2::splat(30.0), 5).unwrap());
    assert!(sim.bodies_near(Vec2::splat(30.0), 5.0).count() < 100);
}

#[test]
fn a_squad_goes_round_a_door_that_a_crowd_has_plugged() {
    let (mut sim, goal) = (two_rooms(&[3, 13]), Vec2::new(22.5, 3.5));
    sim.add_squad(Vec2::new(8.5, 3.5), 5).unwrap();
    for x in [14.5, 15.5, 16.5] {
        sim.add_target_with(NewTarget::at(Vec2::new(x, 3.5)).with_solid(true)).unwrap();
    }
    let events = play(&mut sim, Command::go_to(goal).with_fire(Fire::Hold), 25.0);
    assert!(events.iter().any(|event| matches!(event, Event::Arrived { .. })));
}

#[test]
fn a_bad_walk_is_refused_and_changes_nothing() {
    let mut sim = floor(&[]);
    let (squad, target) =
        (sim.add_squad(Vec2::splat(5.0), 1).unwrap(), sim.add_target(Vec2::splat(20.0)).unwrap());
    let (agent, before) = (sim.members(squad)[0].id(), sim.hash());
    let bad = [
        Walk::to(Vec2::NAN, 2.0),
        Walk::to(Vec2::splat(31.0), 2.0),
        Walk::to(PREY, f32::NAN),
        Walk::to(PREY, 2.0).keeping(-1.0),
        Walk::to(target, 2.0),
        Walk::to(TargetId::from_number(9), 2.0),
    ];
    bad.into_iter().for_each(|walk| assert!(sim.send(target, walk).is_err(), "{walk:?}"));
    assert_eq!(sim.send(agent, Walk::to(PREY, 2.0)), Err(EditError::DoesNotApply(agent.into())));
    assert_eq!(sim.hash(), before);
}
