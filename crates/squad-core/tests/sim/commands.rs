//! Engaging, following, holding fire and focusing, and how each ends or is refused.

use glam::vec2;
use proptest::{prelude::*, test_runner::RngSeed};
use squad_core::{
    AgentId, BodyDef, BodyId, BystanderId, Command, Edit, EditError, Ending, Event, Fire, NewBystander,
    NewSquad, NewTarget, Order, PackedCommand, Param, Preset, Respawn, Sim, TargetId, TeamId, Vec2, WeaponId,
};

use crate::{SQUAD, floor, kind, level, play, positions, tuning, wait};

fn squad_at(anchor: Vec2, changes: &[(Param, f32)]) -> Sim {
    let mut sim = floor(changes);
    sim.add_squad(anchor, 5).unwrap();
    sim
}

/// Why each order or focus ended.
fn endings(events: &[Event]) -> Vec<Ending> {
    let ending = |event: &Event| match *event {
        Event::OrderEnded { why, .. } | Event::FocusEnded { why, .. } => Some(why),
        _ => None,
    };
    events.iter().filter_map(ending).collect()
}

#[test]
fn a_squad_that_engages_kills_what_it_meets_and_one_that_goes_walks_by() {
    let goal = vec2(28.0, 15.0);
    for (command, kills) in [
        (Command::engage(goal), true),
        (Command::go_to(goal), false),
        (Command::engage(goal).with_fire(Fire::Hold), false),
    ] {
        let mut sim = squad_at(vec2(2.0, 15.0), &[(Param::TargetHp, 2000.0)]);
        sim.add_target_with(NewTarget::at(vec2(15.0, 10.0)).with_respawn(Respawn::Never)).unwrap();
        sim.step(&[(SQUAD, command)]);
        let events = wait(&mut sim, 30.0);
        assert!(events.iter().any(|event| matches!(event, Event::Arrived { .. })));
        assert_eq!(sim.targets().is_empty(), kills);
    }
}

#[test]
fn an_escort_follows_through_a_door_and_comes_to_rest_near_its_leader() {
    let rows = [
        "..........#...........",
        "..........#...........",
        "...S..................",
        "..........#...........",
        "..........#...........",
        "..........#...........",
        "..........#...........",
    ];
    for &preset in Preset::ALL {
        let mut sim = level(&rows, tuning(preset, &[]));
        let leader = sim.add_bystander(vec2(7.5, 2.5), 2.8).unwrap();
        sim.step(&[(SQUAD, Command::follow(leader))]);
        for goal in [vec2(12.5, 2.5), vec2(20.5, 6.0)] {
            while let Some(pos) = sim.bystander(leader).map(|it| it.pos()).filter(|&pos| pos != goal) {
                sim.move_bystander(leader, pos.move_towards(goal, 2.8 / 60.0)).unwrap();
                sim.step(&[]);
                assert!(sim.squads()[0].anchor().distance(pos) < 6.0);
            }
        }
        wait(&mut sim, 4.0);
        let at_rest = positions(&sim);
        wait(&mut sim, 1.0);
        assert!(
            positions(&sim) == at_rest
                && at_rest.iter().all(|pos| (1.0..6.0).contains(&pos.distance(vec2(20.5, 6.0))))
        );
        assert_eq!(sim.squads()[0].order(), Some(Order::Follow { leader }));
    }
}

#[test]
fn a_squad_that_holds_fire_takes_up_lanes_and_opens_fire_at_once() {
    let mut sim = squad_at(vec2(10.0, 15.0), &[]);
    sim.set_weapon(AgentId::from_number(4), WeaponId::BLADE).unwrap();
    sim.add_target(vec2(13.5, 15.0)).unwrap();
    sim.step(&[(SQUAD, Command::default().with_fire(Fire::Hold))]);
    wait(&mut sim, 4.0);
    assert_eq!((sim.shots(), sim.inspect().tally().swings), (0, 0));
    assert!(positions(&sim)[4].distance(vec2(13.5, 15.0)) > 2.0);
    sim.step(&[(SQUAD, Command::default().with_fire(Fire::Free))]);
    assert_eq!(sim.shots(), 4);
    wait(&mut sim, 3.0);
    assert!(sim.inspect().tally().swings > 0);
}

#[test]
fn a_focus_beats_priority_for_one_squad_and_ends_with_its_foe() {
    let mut sim = squad_at(vec2(10.0, 15.0), &[(Param::TargetHp, 600.0)]);
    let near = sim.add_target_with(NewTarget::at(vec2(7.0, 15.0)).with_priority(9)).unwrap();
    let far = sim.add_target(vec2(17.0, 15.0)).unwrap();
    sim.step(&[(SQUAD, Command::default().with_focus(far))]);
    let events = wait(&mut sim, 5.0);
    let died =
        |id: TargetId| events.iter().any(|it| matches!(*it, Event::Killed { body, .. } if body == id.into()));
    assert!(died(far) && !died(near));
    assert_eq!((endings(&events), sim.squads()[0].focus()), (vec![Ending::Died], None));
}

#[test]
fn an_order_that_ends_early_says_why() {
    let (leader, enemy) = (BystanderId::from_number(0), AgentId::from_number(5));
    let (follow, focus) = (Command::follow(leader), Command::default().with_focus(enemy));
    let defection = Edit::SetTeam { who: SQUAD.into(), team: Some(TeamId::from_number(1)) };
    for (given, edit, next, why) in [
        (follow, None, Command::walk(Vec2::X), Ending::Steered),
        (follow, None, Command::go_to(vec2(3.0, 3.0)), Ending::Replaced),
        (follow, Some(Edit::Remove { body: leader.into() }), Command::default(), Ending::Left),
        (
            follow,
            Some(Edit::Damage { body: leader.into(), amount: 50.0, by: None }),
            Command::default(),
            Ending::Died,
        ),
        (focus, None, Command::default().without_focus(), Ending::Replaced),
        (focus, Some(Edit::Remove { body: enemy.into() }), Command::default(), Ending::Left),
        (focus, Some(defection), Command::default(), Ending::ChangedSides),
    ] {
        let mut sim = squad_at(vec2(5.0, 5.0), &[]);
        let mortal = kind(&mut sim, BodyDef::new().with_hp(10.0));
        sim.add_bystander_with(NewBystander::at(vec2(20.0, 5.0), 1.0).with_body(mortal)).unwrap();
        sim.add_squad_with(&NewSquad::around(vec2(25.0, 25.0), 1).with_team(TeamId::from_number(1))).unwrap();
        assert_eq!(endings(&play(&mut sim, given, 0.5)), []);
        edit.iter().for_each(|edit| _ = sim.apply(edit).unwrap());
        assert_eq!(endings(&play(&mut sim, next, 0.1)), [why]);
    }
}

#[test]
fn an_order_that_names_something_missing_is_refused_and_the_old_one_stands() {
    let mut sim = squad_at(vec2(5.0, 5.0), &[(Param::TargetHp, 5.0)]);
    let corpse = sim.add_target(vec2(25.0, 25.0)).unwrap();
    sim.damage(corpse, 5.0).unwrap();
    sim.step(&[(SQUAD, Command::go_to(vec2(25.0, 5.0)))]);
    let (nobody, nothing, own) =
        (BystanderId::from_number(3), TargetId::from_number(3), BodyId::from(AgentId::from_number(1)));
    for (command, cause) in [
        (Command::follow(nobody), EditError::NoSuchBody(nobody.into())),
        (Command::engage(vec2(-1.0, 5.0)), EditError::OffMap(vec2(-1.0, 5.0))),
        (Command::default().with_focus(nothing), EditError::NoSuchBody(nothing.into())),
        (Command::default().with_focus(corpse), EditError::Dead(corpse.into())),
        (Command::default().with_focus(own), EditError::NotAFoe(own)),
    ] {
        assert!(
            matches!(sim.step(&[(SQUAD, command)]), [Event::OrderRefused { error, .. }] if *error == cause),
            "{cause}"
        );
        assert_eq!(sim.squads()[0].order(), Some(Order::GoTo { goal: vec2(25.0, 5.0) }));
    }
}

#[test]
fn a_packed_command_keeps_its_bytes_from_version_to_version() {
    let command = Command::follow(BystanderId::from_number(7))
        .with_shift(true)
        .with_fire(Fire::Hold)
        .with_focus(AgentId::from_number(258));
    let mut bytes = [0; 32];
    [(0, 1), (4, 4), (5, 2), (6, 3), (20, 7), (28, 2), (29, 1)]
        .into_iter()
        .for_each(|(at, byte)| bytes[at] = byte);
    assert_eq!(PackedCommand::from(command).to_bytes(), bytes);
    assert_eq!(Command::from(PackedCommand::default()), Command::default());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_bytes_are_a_command_that_packs_again_and_can_be_played(choices in any::<[u8; 8]>(), mut bytes in any::<[u8; 32]>()) {
        bytes[..8].copy_from_slice(&choices.map(|choice| choice % 6));
        let command = Command::from(PackedCommand::from_bytes(bytes));
        // Debug text tells apart all that equality does, and also lets NaN equal itself.
        prop_assert_eq!(format!("{:?}", Command::from(PackedCommand::from(command))), format!("{command:?}"));
        let mut sim = squad_at(vec2(5.0, 5.0), &[]);
        play(&mut sim, command, 0.1);
        prop_assert!(positions(&sim).iter().all(|pos| pos.is_finite()));
    }
}
