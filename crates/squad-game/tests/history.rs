//! Going back, taking over and opening something else lose nothing.

use squad_core::{Param, Vec2};
use squad_game::{Action, Clock, Control, Game, Sample};
use squad_scenario::{Options, Playable, Scenario};
use squad_view::{Frame, Notice, Overlay};

/// The player's squad, and another whose script walks it along its row for eight seconds.
const PAIR: &str = r#"{"version": 1, "level": {"rows": ["....................", "....................", "...................."]},
    "squads": [{"anchor": [1.5, 0.5], "agents": 1}, {"anchor": [1.5, 2.5], "agents": 1, "script": [{"seconds": 8, "move": [1, 0]}]}]}"#;

fn start(playable: Playable) -> Game {
    Game::new(playable, &Options::default()).unwrap()
}

fn scenario(json: &str) -> Game {
    start(Playable::Scenario(Box::new(Scenario::from_json(json).unwrap())))
}

fn hold(game: &mut Game, controls: &[Control], frames: u32) {
    game.hold(controls.iter().copied());
    (0..frames).for_each(|_| game.advance(Clock::TICK));
    game.hold([]);
}

/// Where the other squad's anchor is once its script is over.
fn others_end(game: &mut Game) -> Vec2 {
    hold(game, &[], 600);
    game.session().sim().squads()[1].anchor()
}

fn speed(game: &Game) -> f32 {
    game.session().sim().inspect().requested_tuning().get(Param::MoveSpeed)
}

#[test]
fn after_any_number_of_rewinds_and_resets_the_other_squad_finishes_its_script() {
    let (expected, mut game) = (others_end(&mut scenario(PAIR)), scenario(PAIR));
    for frames in [200, 20] {
        hold(&mut game, &[], frames);
        hold(&mut game, &[Control::Rewind], 30);
        hold(&mut game, &[Control::Up], 5);
    }
    game.act(Action::Reset);
    hold(&mut game, &[], 20);
    hold(&mut game, &[Control::Rewind], 30);
    hold(&mut game, &[Control::Up], 5);
    assert_eq!(others_end(&mut game), expected);
    game.act(Action::Reset);
    assert_eq!(others_end(&mut game), expected);
}

#[test]
fn taking_over_a_replay_leaves_the_other_squad_to_its_recording_even_after_a_reset() {
    let mut recorded = scenario(PAIR);
    hold(&mut recorded, &[Control::Right], 100);
    let (expected, mut game) =
        (others_end(&mut recorded), start(Playable::Replay(Box::new(recorded.session().replay().clone()))));
    hold(&mut game, &[], 1);
    for action in [Action::TakeOver, Action::Reset] {
        game.act(action);
        assert_eq!(others_end(&mut game), expected);
        assert!(game.squad().unwrap().anchor().x < 1.6);
    }
}

#[test]
fn the_players_tuning_outlasts_going_back_and_opening_something_else() {
    let mut game = scenario(PAIR);
    for value in [3.0, 4.0] {
        hold(&mut game, &[], 30);
        game.set_param(Param::MoveSpeed, value);
    }
    game.act(Action::StepBack);
    assert_eq!(speed(&game), 4.0);
    game.act(Action::Pause);
    hold(&mut game, &[Control::Rewind], 25);
    for _ in 0..100 {
        hold(&mut game, &[], 1);
        assert_eq!(speed(&game), 4.0);
    }
    game.open(Sample::Skirmish.playable().unwrap()).unwrap();
    assert_eq!(speed(&game), 4.0);
    game.act(Action::RestoreTuning);
    assert_eq!(speed(&game), speed(&start(Sample::Skirmish.playable().unwrap())));
}

#[test]
fn after_going_back_the_metrics_are_what_they_were_then() {
    let [straight, wound_back] = [(290, 0), (400, 55)].map(|(frames, back)| {
        let (mut game, mut screen) = (start(Sample::Station.playable().unwrap()), Frame::new(0, 0));
        game.act(Action::Toggle(Overlay::Metrics));
        hold(&mut game, &[Control::Right], 100);
        hold(&mut game, &[], frames - 100);
        hold(&mut game, &[Control::Rewind], back);
        game.act(Action::StepOn);
        game.draw(&mut screen, 2);
        // The panel's text is drawn in a few exact colours, over whatever is behind it.
        let rows = screen.pixels().chunks(960).take(130).flat_map(|row| &row[770..]);
        Vec::from_iter(rows.map(|&pixel| pixel == 0xD8E0EC))
    });
    assert!(straight == wound_back && straight.contains(&true));
}

#[test]
fn a_loss_is_announced_and_a_restart_clears_it() {
    let mut game = scenario(
        r#"{"version": 1, "bodies": {"frail": {"hp": 1}}, "squads": [{"agents": 1, "members": [{"body": "frail"}]}],
        "edits": [{"at": 0.1, "do": "damage", "agent": 0, "amount": 5}]}"#,
    );
    hold(&mut game, &[], 20);
    assert!(game.report().headlines[0].contains("lost"));
    game.act(Action::Reset);
    assert!(game.report().headlines.is_empty());
}

#[test]
fn the_status_and_the_messages_say_only_what_holds() {
    let mut game = scenario(PAIR);
    hold(&mut game, &[], 30);
    game.act(Action::StepBack);
    assert!(
        game.report().status.is_some_and(|status| status.contains("PAUSED") && !status.contains("TAKE OVER"))
    );

    let mut game = start(Playable::Replay(Box::new(game.session().replay().clone())));
    hold(&mut game, &[], 40);
    game.act(Action::Reset);
    game.send(Vec2::ONE);
    assert!(!game.is_paused() && game.report().notice.is_some());
    game.act(Action::TakeOver);
    assert_eq!(game.report().notice, None);

    game.act(Action::PickParam(1));
    game.notify(Notice::Fault("a fault".into()));
    assert_eq!([(); 3].map(|()| game.dismiss()), [true, true, false]);
}

#[test]
fn the_sample_game_rewinds_across_a_lift_and_its_offers_are_reported() {
    let mut game = start(Sample::Descent { seed: 0 }.playable().unwrap());
    game.set_param(Param::Damage, 500.0);
    game.send(game.session().descent().unwrap().lift());
    for _ in 0..600 {
        if game.report().offers.is_empty() {
            hold(&mut game, &[], 10);
        }
    }
    let (_, stand) = game.report().offers[2];
    hold(&mut game, &[Control::Rewind], 20);
    assert!(game.report().offers.is_empty());
    hold(&mut game, &[], 60);
    game.send(stand);
    hold(&mut game, &[], 240);
    assert!(game.report().headlines[0].starts_with("Floor 2") && game.report().roster.len() == 5);
}
