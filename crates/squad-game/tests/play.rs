//! The game, played as a frontend plays it.

use squad_core::{Aim, Metrics, Param, Vec2};
use squad_game::{Action, Clock, Control, Game, Hints, Pointer, Request, SaveKind};
use squad_scenario::{Level, Options, Playable, Played, Scenario, Session, TuningPatch};
use squad_view::{Frame, Look, LookParam, Overlay};

/// The camera starts on the anchor.
const MIDDLE: Vec2 = Vec2::new(240.0, 135.0);

fn start(scenario: Scenario) -> Game {
    let game = Game::new(Playable::Scenario(Box::new(scenario)), &Options::default()).unwrap();
    game.with_hints(Hints { main_keys: &["some keys"], ..Hints::default() })
}

fn station() -> Game {
    start(Scenario::from_level(Level::station()))
}

/// One agent in the middle of an empty room.
fn room() -> Game {
    let rows = vec![".".repeat(21); 21];
    let squads = r#"[{"anchor": [10.5, 10.5], "agents": [[10.5, 10.5]]}]"#;
    start(
        Scenario::from_json(&format!(
            r#"{{"version": 1, "level": {{"rows": {rows:?}}}, "squads": {squads}}}"#
        ))
        .unwrap(),
    )
}

fn hold(game: &mut Game, controls: &[Control], frames: u32) {
    game.hold(controls.iter().copied());
    (0..frames).for_each(|_| game.advance(Clock::TICK));
    game.hold([]);
}

fn picture(game: &mut Game) -> Frame {
    let mut screen = Frame::new(0, 0);
    game.draw(&mut screen, 2);
    screen
}

fn saved(game: &mut Game) -> Vec<(SaveKind, Vec<u8>)> {
    game.act(Action::SaveTuning);
    let file = |request| if let Request::Save { kind, bytes } = request { Some((kind, bytes)) } else { None };
    game.take_requests().filter_map(file).collect()
}

#[test]
fn a_play_with_tuning_changes_a_reset_and_a_rewind_replays_exactly() {
    let mut game = station();
    hold(&mut game, &[Control::Right], 50);
    [Action::PickParam(1), Action::AdjustParam(1), Action::ToggleAim]
        .into_iter()
        .for_each(|action| game.act(action));
    hold(&mut game, &[Control::TurnRight], 50);
    game.act(Action::Reset);
    hold(&mut game, &[Control::Up], 80);
    hold(&mut game, &[Control::Rewind], 15);
    hold(&mut game, &[Control::Left], 10);
    assert_eq!(game.session().replay().ticks(), 160);
    assert_eq!(game.session().sim().tuning().get(Param::MoveSpeed), 2.1);

    let mut again = Session::from_replay(game.session().replay().clone()).unwrap();
    assert!(std::iter::from_fn(|| again.play_recorded()).all(|played| played == Played::Same));
    assert_eq!(again.sim().hash(), game.session().sim().hash());
}

#[test]
fn stepping_back_and_on_again_returns_to_the_same_state() {
    let mut game = station();
    hold(&mut game, &[Control::Down], 100);
    let hash = game.session().sim().hash();
    (0..70).for_each(|_| game.act(Action::StepBack));
    hold(&mut game, &[], 30);
    assert_eq!(game.session().position(), 30, "stepping pauses");
    (0..70).for_each(|_| game.act(Action::StepOn));
    assert_eq!(game.session().sim().hash(), hash);
}

#[test]
fn slow_motion_runs_a_fifth_of_the_ticks() {
    let mut game = station();
    game.act(Action::SlowMotion);
    hold(&mut game, &[], 101);
    assert_eq!(game.session().position(), 20);
}

#[test]
fn a_manual_aim_starts_on_a_target_and_turns_with_the_arrows() {
    let mut game = station();
    hold(&mut game, &[], 30);
    game.act(Action::ToggleAim);
    hold(&mut game, &[], 1);
    let Aim::Manual(first) = game.squad().unwrap().aim() else { panic!("the aim is not manual") };
    assert!(game.squad().unwrap().designated().is_some());
    hold(&mut game, &[Control::TurnRight], 45);
    assert_eq!(game.squad().unwrap().aim(), Aim::Manual((first + 90.0) % 360.0));
}

#[test]
fn the_blade_key_arms_one_more_agent_each_time_and_then_none() {
    let mut game = station();
    let blades = [(); 6].map(|()| {
        game.act(Action::Weapon);
        game.session().sim().agents().filter(|agent| agent.weapon() == squad_core::WeaponId::BLADE).count()
    });
    assert_eq!(blades, [1, 2, 3, 4, 5, 0]);
}

#[test]
fn the_weapon_key_takes_the_inspected_agent_through_every_weapon_and_that_replays() {
    let mut game = station();
    game.act(Action::Inspect);
    let names = [(); 7].map(|()| {
        game.act(Action::Weapon);
        hold(&mut game, &[], 20);
        let held = game.session().sim().agents().next().unwrap().weapon();
        game.session().sim().inspect().weapon(held).unwrap().0.to_owned()
    });
    assert_eq!(names, ["blade", "shotgun", "sniper", "launcher", "rifle", "blade", "shotgun"]);
    let mut again = Session::from_replay(game.session().replay().clone()).unwrap();
    assert!(std::iter::from_fn(|| again.play_recorded()).all(|played| played == Played::Same));
}

#[test]
fn the_helmet_camera_changes_nothing_in_the_simulation() {
    let [plain, filmed] = [0, 2].map(|presses| {
        let (mut game, mut screen) = (station(), Frame::new(0, 0));
        (0..presses).for_each(|_| game.act(Action::Helmet));
        for _ in 0..10 {
            hold(&mut game, &[Control::Right], 10);
            game.draw(&mut screen, 2);
        }
        (game.session().sim().hash(), screen)
    });
    assert!(plain.0 == filmed.0 && plain.1 != filmed.1);
}

#[test]
fn in_the_skirmish_a_key_holds_fire_and_the_keys_never_pass_to_an_enemy() {
    let mut game = start(Scenario::skirmish());
    game.act(Action::ToggleFire);
    let mut metrics = Metrics::default();
    for _ in 0..7200 {
        hold(&mut game, &[], 1);
        metrics.observe(game.session().sim());
    }
    let own = metrics.teams().next().unwrap().1;
    assert_eq!((own.shots, own.losses), (0, 5));
    assert!(game.squad().is_none() && !game.session().sim().squads().is_empty());
}

#[test]
fn one_action_hides_all_that_is_drawn_over_the_picture_and_brings_it_back() {
    let mut game = station();
    let with_reminder = picture(&mut game);
    game.act(Action::ToggleAll);
    assert!(game.shows(Overlay::Debug));
    [Action::Toggle(Overlay::Lanes), Action::Inspect, Action::PickParam(1)]
        .into_iter()
        .for_each(|action| game.act(action));
    let busy = picture(&mut game);

    game.act(Action::ToggleAll);
    let mut bare =
        Game::new(Playable::Scenario(Box::new(Scenario::from_level(Level::station()))), &Options::default())
            .unwrap();
    assert!(picture(&mut game) == picture(&mut bare) && picture(&mut game) != with_reminder);
    game.act(Action::ToggleAll);
    assert!(picture(&mut game) == busy);

    game.act(Action::ToggleAll);
    game.act(Action::Toggle(Overlay::Lanes));
    assert!(game.shows(Overlay::Lanes) && !game.shows(Overlay::Debug));
}

#[test]
fn the_editor_reaches_the_look_which_changes_only_the_picture_and_is_saved_once_edited() {
    let mut game = station();
    assert_eq!(saved(&mut game).len(), 1);
    let (before, hash) = (picture(&mut game), game.session().sim().hash());
    game.act(Action::PickParam(Param::ALL.len() as isize + 1));
    game.act(Action::AdjustParam(-10));
    game.act(Action::PickParam(LookParam::ALL.len() as isize));
    assert!(!game.is_editing() && picture(&mut game) != before && game.session().sim().hash() == hash);

    let [(SaveKind::Tuning, _), (SaveKind::Look, look)] = &saved(&mut game)[..] else {
        panic!("expected two files")
    };
    assert_eq!(serde_json::from_slice::<Look>(look).unwrap().get(LookParam::TorchRadius), 4.5);
}

#[test]
fn the_wheel_changes_the_picked_parameter_and_nothing_while_none_is() {
    let mut game = station();
    game.point(Pointer::Wheel(1), MIDDLE);
    assert!(!game.is_editing());
    game.act(Action::PickParam(1));
    game.point(Pointer::Wheel(3), MIDDLE);
    let tuning = TuningPatch::from_bytes(&saved(&mut game)[0].1).unwrap().apply(Default::default());
    assert_eq!(tuning.get(Param::MoveSpeed), 2.3);
}

#[test]
fn a_second_button_or_a_tap_sends_the_squad_to_the_floor_under_it() {
    for events in [&[Pointer::Sent][..], &[Pointer::Down, Pointer::Lifted]] {
        let mut game = room();
        // A tile along x is 16 pixels to the right and 8 down.
        events.iter().for_each(|&event| game.point(event, MIDDLE + Vec2::new(64.0, 32.0)));
        hold(&mut game, &[], 240);
        assert!(game.squad().unwrap().anchor().distance(Vec2::new(14.5, 10.5)) < 0.2);
    }
}

#[test]
fn a_click_inspects_the_agent_under_it_and_one_on_the_floor_nobody() {
    let (mut game, mut by_action) = (room(), room());
    let plain = picture(&mut game);
    by_action.act(Action::Inspect);
    for (place, expected) in [(MIDDLE - Vec2::new(0.0, 8.0), picture(&mut by_action)), (MIDDLE + 50.0, plain)]
    {
        game.point(Pointer::Down, place);
        game.point(Pointer::Up, place);
        assert!(picture(&mut game) == expected);
    }
}

#[test]
fn a_drag_aims_until_it_ends_and_a_manual_aim_follows_the_pointer() {
    let mut game = room();
    let aim_after = |game: &mut Game, pointer, offset: [f32; 2]| {
        game.point(pointer, MIDDLE + Vec2::from(offset));
        hold(game, &[], 1);
        game.squad().unwrap().aim()
    };
    assert_eq!(aim_after(&mut game, Pointer::Moved, [64.0, 32.0]), Aim::Auto);
    assert_eq!(aim_after(&mut game, Pointer::Down, [64.0, 32.0]), Aim::Auto);
    assert_eq!(aim_after(&mut game, Pointer::Moved, [-64.0, 32.0]), Aim::Manual(90.0));
    assert_eq!(aim_after(&mut game, Pointer::Moved, [f32::NAN, 0.0]), Aim::Manual(90.0));
    assert_eq!(aim_after(&mut game, Pointer::Up, [-64.0, 32.0]), Aim::Auto);
    game.act(Action::ToggleAim);
    assert_eq!(aim_after(&mut game, Pointer::Moved, [-64.0, -32.0]), Aim::Manual(180.0));
}

#[test]
fn letting_go_ends_a_walk_and_a_drag() {
    let mut game = room();
    game.hold([Control::Up]);
    game.point(Pointer::Down, MIDDLE);
    game.point(Pointer::Moved, MIDDLE + 40.0);
    game.advance(Clock::TICK);
    game.let_go();
    (0..120).for_each(|_| game.advance(Clock::TICK));
    let squad = game.squad().unwrap();
    assert!(squad.aim() == Aim::Auto && squad.anchor().distance(Vec2::splat(10.5)) < 0.2);
}

#[test]
fn a_squad_sent_just_off_the_map_goes_to_its_edge() {
    let mut game = room();
    game.point(Pointer::Sent, MIDDLE + Vec2::new(16.0, 8.0) * 12.0);
    hold(&mut game, &[], 480);
    assert!(game.squad().unwrap().anchor().distance(Vec2::new(20.5, 10.5)) < 0.2);
}
