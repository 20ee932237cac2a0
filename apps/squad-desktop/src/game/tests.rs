use std::{fs, time::Duration};

use minifb::Key;
use squad_core::{Aim, Param};
use squad_scenario::{Options, Played, Session};
use squad_view::Notice;

use super::{Game, Source};
use crate::{clock::TICK, controls::Action, keyboard::Keyboard, window::Screen};

fn open(source: Source, options: Options) -> anyhow::Result<Game> {
    source.read().and_then(|playable| Game::start(source, playable, options))
}

fn station() -> Game {
    open(Source::default(), Options::default()).unwrap()
}

fn hold(game: &mut Game, keys: &[Key], frames: u32) {
    let mut keyboard = Keyboard::default();
    keys.iter().for_each(|&key| keyboard.set(key, true));
    (0..frames).for_each(|_| game.update(TICK, &mut keyboard));
}

#[test]
fn a_play_with_tuning_changes_a_reset_and_a_rewind_replays_exactly() {
    let mut game = station();
    hold(&mut game, &[Key::D], 50);
    [Action::PickParam(1), Action::AdjustParam(1.0), Action::ToggleAim]
        .into_iter()
        .for_each(|action| game.act(action));
    hold(&mut game, &[Key::Right], 50);
    game.act(Action::Reset);
    hold(&mut game, &[Key::W], 80);
    hold(&mut game, &[Key::Backspace], 15);
    hold(&mut game, &[Key::A], 10);
    assert_eq!(game.session.replay().ticks(), 160);
    assert_eq!(game.sim().tuning().get(Param::MoveSpeed), 2.1);

    let mut again = Session::from_replay(game.session.replay().clone()).unwrap();
    assert!(std::iter::from_fn(|| again.play_recorded()).all(|played| played == Played::Same));
    assert_eq!(again.sim().hash(), game.sim().hash());
}

#[test]
fn stepping_back_and_on_again_returns_to_the_same_state() {
    let mut game = station();
    hold(&mut game, &[Key::S], 100);
    let hash = game.sim().hash();
    (0..70).for_each(|_| game.act(Action::StepBack));
    hold(&mut game, &[], 30);
    assert_eq!(game.session.position(), 30, "stepping pauses");
    (0..70).for_each(|_| game.act(Action::StepOn));
    assert_eq!(game.sim().hash(), hash);
}

#[test]
fn slow_motion_runs_a_fifth_of_the_ticks() {
    let mut game = station();
    game.act(Action::SlowMotion);
    hold(&mut game, &[], 101);
    assert_eq!(game.session.position(), 20);
}

#[test]
fn a_manual_aim_starts_on_a_target_and_turns_with_the_arrows() {
    let mut game = station();
    hold(&mut game, &[], 30);
    game.act(Action::ToggleAim);
    hold(&mut game, &[], 1);
    let Aim::Manual(first) = game.squad().unwrap().aim() else { panic!("the aim is not manual") };
    assert!(game.squad().unwrap().designated().is_some());
    hold(&mut game, &[Key::Right], 45);
    assert_eq!(game.squad().unwrap().aim(), Aim::Manual((first + 90.0) % 360.0));
}

#[test]
fn a_saved_tuning_file_is_reloaded_and_a_broken_one_leaves_the_old_values() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tuning.json");
    fs::write(&path, r#"{"damage": 1}"#).unwrap();
    let mut options = Options::default();
    options.tuning = Some(path.clone());
    let mut game = open(Source::default(), options).unwrap();
    let mut damage_after_saving = |text: &str| {
        fs::write(&path, text).unwrap();
        game.update(Duration::from_secs(1), &mut Keyboard::default());
        (game.sim().tuning().get(Param::Damage), game.hud.notice.clone())
    };

    assert_eq!(damage_after_saving(r#"{"damage": 40}"#).0, 40.0);
    let (damage, notice) = damage_after_saving(r#"{"damage": -500}"#);
    assert_eq!(damage, 40.0);
    assert!(matches!(notice, Some(Notice::Fault(text)) if text.contains("damage must be from 0")));
    assert_eq!(damage_after_saving("{}").0, 12.0);
}

#[test]
fn a_saved_level_is_reloaded_and_a_broken_one_leaves_the_old_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.txt");
    fs::write(&path, "S.....").unwrap();
    let mut game =
        open(Source { file: Some(path.clone()), ..Source::default() }, Options::default()).unwrap();
    [Action::PickParam(1), Action::AdjustParam(1.0)].into_iter().for_each(|action| game.act(action));
    for (text, width, fault) in [("S.......", 8, false), ("S..?", 8, true), ("S........T", 10, false)] {
        fs::write(&path, text).unwrap();
        game.update(Duration::from_secs(1), &mut Keyboard::default());
        assert_eq!(
            (game.sim().grid().width(), matches!(game.hud.notice, Some(Notice::Fault(_)))),
            (width, fault)
        );
        assert_eq!(game.sim().tuning().get(Param::MoveSpeed), 2.1);
    }
}

#[test]
fn the_blade_key_arms_one_more_agent_each_time_and_then_none() {
    let mut game = station();
    let blades = [(); 6].map(|()| {
        game.act(Action::Weapon);
        game.sim().agents().filter(|agent| agent.weapon() == squad_core::Weapon::Blade).count()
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
        let held = game.sim().agents().next().unwrap().weapon_id();
        game.sim().weapon(held).unwrap().0.to_owned()
    });
    assert_eq!(names, ["blade", "shotgun", "sniper", "launcher", "rifle", "blade", "shotgun"]);
    let mut again = Session::from_replay(game.session.replay().clone()).unwrap();
    assert!(std::iter::from_fn(|| again.play_recorded()).all(|played| played == Played::Same));
}

#[test]
fn the_helmet_camera_changes_nothing_in_the_simulation() {
    let [plain, filmed] = [0, 2].map(|presses| {
        let (mut game, mut screen) = (station(), squad_view::Frame::new(0, 0));
        (0..presses).for_each(|_| game.act(Action::Helmet));
        for _ in 0..10 {
            hold(&mut game, &[Key::D], 10);
            game.draw(&mut screen);
        }
        (game.sim().hash(), screen)
    });
    assert!(plain.0 == filmed.0 && plain.1 != filmed.1);
}

#[test]
fn in_the_skirmish_a_key_holds_fire_and_the_keys_never_pass_to_an_enemy() {
    let mut game =
        open(Source { file: Some("skirmish".into()), ..Source::default() }, Options::default()).unwrap();
    game.act(Action::ToggleFire);
    hold(&mut game, &[], 7200);
    let own = game.metrics.teams().next().unwrap().1;
    assert_eq!((own.shots, own.losses), (0, 5));
    assert!(game.squad().is_none() && !game.sim().squads().is_empty());
}
