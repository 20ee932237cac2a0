//! What objects are taken for by their names.

use std::path::Path;

use level_files::{Disk, Error, Level, Names, Warning};
use tile_map::Cell;

use crate::{load, map_of, walls};

/// A layer with an object of each name, in the cells of the top row.
fn row(layer: &str, names: &[&str]) -> String {
    let object = |(x, name)| format!(r#"<object name="{name}" x="{}" width="8" height="8"/>"#, x * 8);
    map_of(&format!(
        r#"<objectgroup name="{layer}">{}</objectgroup>"#,
        names.iter().enumerate().map(object).collect::<String>()
    ))
}

fn choosing(map: &str, start: Option<&str>, targets: &[&str]) -> Result<Level, Error> {
    let mut names = Names::default();
    (names.start, names.targets) = (start.map(String::from), targets.iter().map(|&it| it.into()).collect());
    Level::parse(map, &Disk, Path::new("map.tmx"), names)
}

#[test]
fn named_things_among_named_walls_are_not_walls_and_furniture_alone_is() {
    let mixed = load(&row("Obstacles", &["wall", "ghoul", "", "Wall 2", "north wall", "medkit"])).unwrap();
    assert_eq!(walls(&mixed), [[0, 0], [2, 0], [3, 0], [4, 0]]);
    assert_eq!(load(&row("Obstacles", &["table", "chair", "wall clock"])).unwrap().grid.wall_count(), 3);

    let unused = vec!["ghoul".to_owned(), "medkit".to_owned()];
    assert_eq!(mixed.source.warnings, [Warning::NoStart(unused.clone()), Warning::NoTargets(unused)]);
    assert!(
        mixed.source.warnings[1]
            .to_string()
            .contains(r#"--targets NAME; its unused objects are ["ghoul", "medkit"]"#)
    );
}

#[test]
fn a_start_is_known_by_the_names_that_people_give_it() {
    let has_start = |name| load(&row("Things", &[name])).unwrap().start.is_some();
    for name in [
        "Spawn Point",
        "spawn_1",
        "StartPosition",
        "starting point",
        "Player 1 Start",
        "hero",
        "info_player_start",
    ] {
        assert!(has_start(name), "{name}");
    }
    for name in ["Enemy Spawn Point", "coin spawn", "restart", "player trap", "point"] {
        assert!(!has_start(name), "{name}");
    }
}

#[test]
fn the_user_may_choose_the_start_and_the_targets() {
    let map = row("Things", &["player", "door", "Ghoul 1", "ghoul_2", "rat", "enemy"]);
    let level = choosing(&map, Some("Door"), &["ghoul", "rat"]).unwrap();
    let columns: Vec<_> = level.start.iter().chain(&level.targets).map(|&pos| Cell::at(pos).x).collect();
    assert_eq!(columns, [1, 2, 3, 4]);
    let error = choosing(&map, None, &["goul"]).unwrap_err().to_string();
    assert!(error.contains(r#"no object named "goul""#) && error.contains("ghoul_2"), "{error}");
    assert!(choosing("S..T", Some("door"), &[]).unwrap_err().to_string().contains("not a Tiled map"));
}

#[test]
fn an_ldtk_project_is_named_with_the_way_to_use_it() {
    let error = load(r#"{"__header__": {}, "jsonVersion": "1.5.3", "levels": []}"#).unwrap_err().to_string();
    assert!(error.contains("LDtk") && error.contains("Tiled export"), "{error}");
}
