use level_files::Route;
use squad_core::{Cell, Vec2};
use squad_scenario::{Level, LevelOptions, Scenario};

use crate::{LEVEL, file};

#[test]
fn the_station_has_twelve_targets_that_can_all_be_reached() {
    let station = Level::station();
    let reachable = |target: &&Vec2| {
        station.grid().find_path(Cell::at(station.start().unwrap()), Cell::at(**target)).is_some()
    };
    assert_eq!(
        (station.grid().width(), station.grid().height(), station.targets().iter().filter(reachable).count()),
        (48, 48, 12)
    );
}

#[test]
fn a_level_is_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{LEVEL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        LEVEL.replace('\n', "\r\n"),
        LEVEL.replace('\n', "\r"),
        format!("\u{feff}{LEVEL}\n \n"),
        LEVEL.replace('\n', " \t\n"),
        LEVEL.replace('.', " "),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let (_folder, path) = file("LEVEL.TXT", bytes);
        let (saved, clean) = (Level::load(&path).unwrap(), Level::from_text(LEVEL).unwrap());
        assert_eq!(
            (saved.grid(), saved.start(), saved.targets()),
            (clean.grid(), clean.start(), clean.targets())
        );
    }
}

#[test]
fn a_bad_level_names_its_line_and_column_and_never_prints_a_control_character() {
    let cases = [
        ("##\n#x", "line 2, column 2: unknown character 'x'"),
        ("S\n\u{1b}", "'\\u{1b}'"),
        ("SS", "a second start"),
        (" \n", "is empty"),
    ];
    for (text, message) in cases {
        let error = Level::from_text(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(Level::from_text(&".\n".repeat(4097)).unwrap_err().to_string().contains("limit of 4096 rows"));
    assert!(Level::from_text(&".".repeat(4097)).unwrap_err().to_string().contains("4097×1"));
}

#[test]
fn a_short_row_ends_in_floor() {
    assert_eq!(
        Level::from_text("####\n#\n\n####").unwrap().grid(),
        Level::from_text("####\n#...\n....\n####").unwrap().grid()
    );
}

#[test]
fn a_moving_ai_map_has_its_own_letters_and_must_be_the_size_that_it_says() {
    let load = |text: &str| Level::load(&file("a.MAP", text).1);
    let level = load("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\n\r\nOTW.").unwrap();
    assert_eq!(level.grid(), Level::from_text("...#\n###.").unwrap().grid());
    assert!(level.targets().is_empty() && !level.has_own_start());
    let cases = [
        ("height 2\nwidth 2\nmap\n..\n.x", "line 6, column 2: unknown character 'x'"),
        ("height 3\nwidth 2\nmap\n..\n..", "expected 3 rows, and found 2"),
        ("height 1\nwidth 2\nmap\n..\n..", "expected 1 rows, and found more"),
        ("height 2\nwidth 2\nmap\n..\n.", "line 6: expected 2 cells, and found 1"),
        ("height 99999999\nwidth 99999999\nmap\n.", "each side must be from 1 to 4096"),
        ("height -1\nwidth 2\nmap", "line 2: expected"),
    ];
    for (text, message) in cases {
        let error = load(&format!("type octile\n{text}")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_route_is_read_from_the_right_with_tabs_or_spaces() {
    let load = |text: &str| Route::load_all(&level_files::Disk, &file("a.scen", text).1, None);
    let routes = load("version 1\r\n\r\n0\tmy map.map\t9\t9\t1\t2\t3\t4\t2.83\r\n0 m 9 9 5 6 7 8 3").unwrap();
    assert_eq!(
        (routes.len(), routes[0].line, routes[0].from, routes[0].to, routes[0].length),
        (2, 3, Cell::new(1, 2), Cell::new(3, 4), 2.83)
    );
    assert!(load("version 1\n0 m 9 9 1 2 3").unwrap_err().to_string().contains("line 2: expected"));
}

#[test]
fn a_level_with_no_start_gets_one_in_its_largest_region_and_targets_are_scattered_there() {
    let (_folder, path) = file("rooms.txt", ["...#........#..\n"; 7].concat());
    let scattered = |count, seed| {
        let mut options = LevelOptions::default();
        (options.scatter, options.scatter_seed) = (Some(count), Some(seed));
        Level::load_with(&path, &options)
    };
    let level = scattered(12, 1).unwrap();
    assert_eq!(level.start(), Some(Vec2::new(7.5, 3.5)));
    assert!(level.targets().len() == 12 && level.targets().iter().all(|pos| (4.0..12.0).contains(&pos.x)));
    assert!(scattered(12, 1).unwrap() == level && scattered(12, 2).unwrap() != level);
    assert!(
        scattered(100, 1).unwrap_err().to_string().contains("limit of 32 targets that this map has room for")
    );
    assert_eq!(Scenario::from_level(level).start().unwrap().0.sim().agents().count(), 5);
    assert!(
        Scenario::from_level(Level::from_text("##").unwrap())
            .start()
            .unwrap_err()
            .to_string()
            .contains("no open cell")
    );
}

#[test]
fn a_squad_is_fitted_into_a_cramped_start_with_nobody_overlapping() {
    for text in ["S.\n..", "S.......", "S.#\n#..\n##.\n..."] {
        let (session, _) = Scenario::from_level(Level::from_text(text).unwrap()).start().unwrap();
        let places: Vec<Vec2> = session.sim().agents().map(|agent| agent.pos()).collect();
        assert!(
            places
                .iter()
                .enumerate()
                .all(|(index, a)| places[..index].iter().all(|b| a.distance(*b) >= 0.56)),
            "{text}"
        );
    }
}
