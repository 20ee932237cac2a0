//! Doors open for those who may pass, and shut behind them.

use squad_core::{
    Cell, Command, DoorMode, Edit, EditError, Event, NewLevel, Opener, Sim, TeamId, Tile, Vec2, Walk,
    WalkStatus,
};

use crate::{
    SQUAD, play, wait,
    walkers::{horde, two_rooms},
};

const DOOR: Cell = Cell::new(15, 7);
const WEST: Vec2 = Vec2::new(10.5, 7.5);
const EAST: Vec2 = Vec2::new(22.5, 7.5);

fn rooms() -> Sim {
    two_rooms(&[]).with_doors([DOOR])
}

fn set(sim: &mut Sim, mode: DoorMode, opens_for: &[Opener]) {
    sim.apply(&Edit::SetDoor { cell: DOOR, mode, opens_for: Some(opens_for.into()) }).unwrap();
}

fn moves(events: &[Event]) -> Vec<Tile> {
    events
        .iter()
        .filter_map(|event| if let Event::CellChanged { tile, .. } = event { Some(*tile) } else { None })
        .collect()
}

fn is_through(sim: &Sim) -> bool {
    sim.agents().all(|agent| agent.pos().x > 16.0)
}

#[test]
fn a_door_is_hung_in_a_gap_as_in_a_wall_but_never_on_a_body() {
    let with_gap = || two_rooms(&[DOOR.y]);
    assert_eq!(with_gap().tile(DOOR), Tile::Floor);
    assert_eq!(with_gap().with_doors([DOOR]).hash(), rooms().hash());

    let mut sim = with_gap();
    sim.set_level(&NewLevel::around(with_gap().grid().clone(), WEST).with_doors([DOOR])).unwrap();
    assert_eq!(sim.tile(DOOR), Tile::Door);

    let mut sim = with_gap();
    sim.add_squad(DOOR.centre(), 1).unwrap();
    let mut sim = sim.with_doors([DOOR]);
    wait(&mut sim, 1.0);
    assert!(!sim.tile(DOOR).is_wall());
    play(&mut sim, Command::go_to(EAST), 10.0);
    assert!(is_through(&sim) && sim.tile(DOOR) == Tile::Door);
}

#[test]
fn a_door_opens_once_for_a_whole_squad_of_any_size_and_shuts_behind_it() {
    for agents in [1, 5, 16] {
        let mut sim = rooms();
        sim.add_squad(WEST, agents).unwrap();
        assert_eq!(
            moves(&play(&mut sim, Command::go_to(EAST), 20.0)),
            [Tile::OpenDoor, Tile::Door],
            "{agents}"
        );
        assert!(is_through(&sim));
    }
}

#[test]
fn a_squad_that_is_steered_at_a_door_opens_it_and_one_that_walks_by_does_not() {
    let mut sim = rooms();
    sim.add_squad(Vec2::new(14.5, 2.5), 5).unwrap();
    assert!(moves(&play(&mut sim, Command::walk(Vec2::Y), 3.5)).is_empty());
    play(&mut sim, Command::go_to(WEST), 6.0);
    play(&mut sim, Command::walk(Vec2::X), 4.0);
    wait(&mut sim, 4.0);
    assert!(is_through(&sim) && sim.tile(DOOR) == Tile::Door);
}

#[test]
fn a_shut_door_stops_sight_and_one_that_is_held_open_does_not() {
    let mut sim = rooms();
    sim.add_squad(Vec2::new(12.5, 7.5), 1).unwrap();
    sim.add_target(Vec2::new(18.5, 7.5)).unwrap();
    wait(&mut sim, 2.0);
    assert_eq!(sim.shots(), 0);
    set(&mut sim, DoorMode::Open, &[]);
    wait(&mut sim, 2.0);
    assert!(sim.shots() > 0 && sim.tile(DOOR) == Tile::OpenDoor);
}

#[test]
fn a_locked_door_or_another_teams_leaves_no_way_until_it_is_freed() {
    let others = [Opener::Team(TeamId::from_number(1)), Opener::Targets];
    for (mode, opens_for) in [(DoorMode::Locked, &[Opener::Teams][..]), (DoorMode::Automatic, &others)] {
        let mut sim = rooms();
        sim.add_squad(WEST, 5).unwrap();
        set(&mut sim, mode, opens_for);
        let events = play(&mut sim, Command::go_to(EAST), 6.0);
        assert!(moves(&events).is_empty() && sim.squad(SQUAD).unwrap().has_no_way());
        set(&mut sim, DoorMode::Automatic, &[Opener::Team(TeamId::default())]);
        wait(&mut sim, 10.0);
        assert!(is_through(&sim));
    }
}

#[test]
fn monsters_open_only_the_doors_that_are_theirs() {
    let mut sim = rooms();
    horde(&mut sim, Vec2::new(8.5, 6.5), 12, 0.35, Walk::to(EAST, 2.0));
    assert!(moves(&wait(&mut sim, 8.0)).is_empty());
    assert!(sim.targets().iter().all(|it| it.walking().unwrap().status() == WalkStatus::NoWay));
    set(&mut sim, DoorMode::Automatic, &[Opener::Targets]);
    assert_eq!(moves(&wait(&mut sim, 20.0)), [Tile::OpenDoor, Tile::Door]);
    assert!(sim.targets().iter().all(|it| it.pos().x > 16.0));
}

#[test]
fn a_door_never_shuts_on_a_body_even_once_it_is_locked() {
    let mut sim = rooms();
    let hero = sim.add_bystander(WEST, 3.0).unwrap();
    sim.send(hero, Walk::to(DOOR.centre(), 3.0)).unwrap();
    wait(&mut sim, 4.0);
    set(&mut sim, DoorMode::Locked, &[]);
    assert!(moves(&wait(&mut sim, 2.0)).is_empty() && Cell::at(sim.body(hero).unwrap().pos()) == DOOR);
    sim.send(hero, Walk::to(EAST, 3.0)).unwrap();
    assert_eq!(moves(&wait(&mut sim, 4.0)), [Tile::Door]);
}

#[test]
fn only_a_door_can_be_set() {
    let cell = Cell::new(15, 2);
    assert_eq!(
        rooms().apply(&Edit::SetDoor { cell, mode: DoorMode::Open, opens_for: None }),
        Err(EditError::NotADoor(cell))
    );
}

#[test]
fn both_leaves_of_a_double_door_wait_for_a_body_in_either() {
    let mut sim = two_rooms(&[]).with_doors([DOOR, DOOR.offset(0, 1)]);
    let hero = sim.add_bystander(WEST, 3.0).unwrap();
    sim.send(hero, Walk::to(Vec2::new(15.5, 7.35), 3.0)).unwrap();
    assert_eq!(moves(&wait(&mut sim, 4.0)), [Tile::OpenDoor; 2]);
    sim.send(hero, Walk::to(EAST, 3.0)).unwrap();
    assert_eq!(moves(&wait(&mut sim, 4.0)), [Tile::Door; 2]);
}

#[test]
fn a_door_waits_for_a_bullet_unless_it_is_locked() {
    for (mode, hits) in [(DoorMode::Automatic, 1), (DoorMode::Locked, 0)] {
        let mut sim = rooms();
        let hero = sim.add_bystander(WEST, 3.0).unwrap();
        let aim = Vec2::new(18.5, 7.5);
        sim.add_target(aim).unwrap();
        set(&mut sim, DoorMode::Open, &[]);
        wait(&mut sim, 0.1);
        sim.fire(hero, squad_core::WeaponId::RIFLE, aim).unwrap();
        set(&mut sim, mode, &[]);
        let events = wait(&mut sim, 1.0);
        assert_eq!(events.iter().filter(|it| matches!(it, Event::Hurt { .. })).count(), hits, "{mode:?}");
        assert_eq!(moves(&events), [Tile::Door]);
    }
}
