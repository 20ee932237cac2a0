use std::time::Duration;

use ratatui::{Terminal, backend::TestBackend, crossterm::event::KeyCode};
use routine::Sim;
use routine_files::BuiltIn;

use crate::viewer::Viewer;

fn school_at(hour: u32, minute: u32) -> (Viewer, tempfile::TempDir) {
    let (mut sim, folder) = (Sim::new(BuiltIn::School.pack(), 0), tempfile::tempdir().unwrap());
    sim.advance_to(sim.now().date().at(hour, minute));
    (Viewer::new(sim, folder.path().join("save.json")), folder)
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
    while !shown(&viewer, 140, 50).contains(" Room 102: 19 ") {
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
