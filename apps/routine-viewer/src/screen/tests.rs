use std::time::Duration;

use ratatui::{Terminal, backend::TestBackend, crossterm::event::KeyCode};
use routine::Sim;
use routine_files::BuiltIn;

use crate::{
    slot::Slot,
    viewer::{Row, Viewer},
};

fn school_at(hour: u32, minute: u32) -> (Viewer, tempfile::TempDir) {
    let (mut sim, folder) = (Sim::new(BuiltIn::School.pack(), 0), tempfile::tempdir().unwrap());
    sim.advance_to(sim.now().date().at(hour, minute));
    (Viewer::new(sim, Slot::new(folder.path().join("save.json"))), folder)
}

fn shown(viewer: &Viewer, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| super::draw(frame, viewer)).unwrap();
    terminal.backend().to_string()
}

fn press(viewer: &mut Viewer, letters: &str) {
    letters.chars().for_each(|letter| viewer.press(KeyCode::Char(letter)));
}

#[test]
fn a_small_terminal_shows_the_clock_the_lists_and_the_whole_card() {
    let (viewer, _folder) = school_at(9, 0);
    let screen = shown(&viewer, 80, 24);
    for part in
        ["Mon 2025-09-01 09:00", "Everybody: ", "Room 101: Class hour", "% Toilet", "08:30-09:15", "Late "]
    {
        assert!(screen.contains(part), "{part:?} is not in\n{screen}");
    }
    assert!(screen.contains("Q quit") && screen.contains("(duty, 50.0)"), "{screen}");
}

#[test]
fn choosing_a_place_lists_only_those_in_it_and_the_card_follows_one_out() {
    let (mut viewer, _folder) = school_at(9, 0);
    while !shown(&viewer, 140, 50).contains(" Room 102: 19 of 19 ") {
        assert!(viewer.row + 1 < viewer.rows.len(), "18 pupils and a teacher should be in room 102");
        viewer.press(KeyCode::Down);
    }
    viewer.press(KeyCode::Right);
    viewer.press(KeyCode::Down);
    let chosen = viewer.listed().nth(1).map(|person| format!(" {}, 5B ", person.name())).unwrap();
    viewer.sim.advance_to(viewer.sim.now().date().at(20, 0));
    let screen = shown(&viewer, 140, 50);
    assert!(screen.contains(&chosen) && screen.contains(" Room 102: 0 "), "{screen}");
}

#[test]
fn time_runs_at_the_chosen_speed_however_it_is_cut_into_frames() {
    let (mut viewer, _folder) = school_at(7, 0);
    press(&mut viewer, "3");
    (0..64).for_each(|_| viewer.pass(Duration::from_secs(1) / 32));
    assert_eq!(viewer.sim.now().hour_minute(), (7, 30));
    press(&mut viewer, " ");
    viewer.pass(Duration::from_secs(1));
    press(&mut viewer, "..");
    assert_eq!(viewer.sim.now().hour_minute(), (7, 32));
}

#[test]
fn a_skip_is_offered_only_when_it_is_allowed_and_a_refusal_says_why() {
    let (mut viewer, _folder) = school_at(9, 0);
    press(&mut viewer, "n");
    let screen = shown(&viewer, 80, 24);
    assert!(screen.contains("cannot skip: somebody is inside") && !screen.contains("N skips"), "{screen}");
    viewer.sim.advance_to(viewer.sim.now().date().at(22, 0));
    assert!(shown(&viewer, 80, 24).contains("N skips to Tue 2025-09-02"));
    press(&mut viewer, "N");
    assert_eq!(viewer.sim.now().to_string(), "2025-09-02 06:00");
}

#[test]
fn loading_returns_to_the_save_and_a_failed_load_loses_nothing() {
    let (mut viewer, folder) = school_at(9, 17);
    let saved = viewer.sim.hash();
    press(&mut viewer, "l");
    assert!(shown(&viewer, 200, 24).contains("cannot be read") && viewer.sim.hash() == saved);
    press(&mut viewer, "s...l");
    assert_eq!(viewer.sim.hash(), saved);

    routine_files::save(&Sim::new(BuiltIn::Station.pack(), 0), &folder.path().join("save.json")).unwrap();
    viewer.press(KeyCode::End);
    press(&mut viewer, "l");
    assert!(shown(&viewer, 140, 50).contains("Hydroponics"));
}

#[test]
fn no_size_of_terminal_is_too_small_to_draw() {
    let (mut viewer, _folder) = school_at(9, 17);
    [KeyCode::End, KeyCode::Right, KeyCode::End].into_iter().for_each(|key| viewer.press(key));
    for (width, height) in [(1, 0), (1, 1), (2, 40), (200, 2), (20, 5), (119, 3)] {
        assert!(shown(&viewer, width, height).lines().count() <= height.into());
    }
}

#[test]
fn a_room_counts_who_is_there_against_who_is_expected_and_a_truants_card_says_why() {
    let (mut viewer, _folder) = school_at(13, 0);
    let truant = viewer.sim.people().find(|it| it.truancy().is_some() && it.place().is_some()).unwrap();
    let (pack, room) = (viewer.sim.pack(), truant.expected_at().unwrap());
    let class = viewer.sim.people().filter(|it| it.group() == truant.group()).count();
    let there = viewer.sim.people().filter(|it| it.place() == Some(room)).count();
    assert!(there <= class, "the class and its teacher, less the truant");
    let wanted = [
        format!(" {}: {there} of {} ", pack.name(room), class + 1),
        format!("skipping, {}: ", pack.name(truant.place().unwrap())),
        format!("Skipping {}: whim ", pack.name(truant.truancy().unwrap().duty().work)),
    ];
    viewer.person = Some(truant.id());
    viewer.row =
        viewer.rows.iter().position(|row| matches!(row, Row::Place { id, .. } if *id == room)).unwrap();
    let screen = shown(&viewer, 160, 50);
    assert!(wanted.iter().all(|part| screen.contains(part)), "{wanted:?}\n{screen}");
}

#[test]
fn the_game_is_saved_every_half_minute_and_never_over_a_file_that_was_not_opened() {
    let (mut viewer, folder) = school_at(7, 0);
    let [theirs, also_theirs, ours] =
        ["save.json", "save-2.json", "save-3.json"].map(|it| folder.path().join(it));
    [&theirs, &also_theirs].into_iter().for_each(|path| std::fs::write(path, "theirs").unwrap());
    viewer.pass(Duration::from_secs(29));
    assert!(!ours.exists());
    for seconds in [1, 30] {
        viewer.pass(Duration::from_secs(seconds));
        assert_eq!(routine_files::load(&ours).unwrap().hash(), viewer.sim.hash());
    }
    press(&mut viewer, ".s");
    assert_eq!(routine_files::load(&ours).unwrap().hash(), viewer.sim.hash());
    assert_eq!([theirs, also_theirs].map(|path| std::fs::read_to_string(path).unwrap()), ["theirs"; 2]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_named_file_that_holds_another_game_is_replaced_only_once_it_is_ours() {
    let (Viewer { sim, .. }, folder) = school_at(7, 0);
    let path = folder.path().join("mine.json");
    std::fs::write(&path, "old").unwrap();
    let mut viewer = Viewer::new(sim.clone(), Slot::new(path.clone()));
    assert_eq!(viewer.autosave().unwrap(), folder.path().join("mine-2.json"));
    press(&mut viewer, ".s");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(routine_files::load(&folder.path().join("mine-2.json")).unwrap().hash(), viewer.sim.hash());

    assert_eq!(Viewer::new(sim.clone(), Slot::owning(path.clone())).autosave().unwrap(), path);
    assert_eq!(routine_files::load(&path).unwrap().hash(), sim.hash());
}
