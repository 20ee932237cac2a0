//! What tiles and objects inherit, and where their shapes are drawn.

use std::fs;

use level_files::{Disk, Level};

use crate::{load, load_among, map_of, walls};

/// One tile in cell (1, 1) of a layer, with more attributes for its tileset and some content for the tile.
fn one_tile(layer: &str, tileset: &str, tile: &str) -> String {
    let cells: Vec<_> = (0..64).map(|cell| if cell == 9 { "1" } else { "0" }).collect();
    map_of(&format!(
        r#"<tileset firstgid="1" {tileset}><tile id="0" {tile}</tile></tileset>
           <layer name="{layer}" width="8" height="8"><data encoding="csv">{}</data></layer>"#,
        cells.join(",")
    ))
}

fn with_property(layer: &str, property: &str) -> String {
    one_tile(
        layer,
        "",
        &format!(r#"><properties><property name="collision" {property}</property></properties>"#),
    )
}

#[test]
fn only_a_plain_no_exempts_a_tile() {
    let wall_counts = |property| {
        ["Walls", "Ground"].map(|layer| load(&with_property(layer, property)).unwrap().grid.wall_count())
    };
    for yes in [
        r#"propertytype="Kind" value="Solid">"#,
        r#"type="int" value="2">"#,
        r#"type="float" value="0.5">"#,
        r#"type="class" propertytype="Shape">"#,
        r#"type="class" propertytype="Shape"><properties><property name="layer" value="0"/></properties>"#,
        r#"type="list"><item value="player"/>"#,
        ">all\nsides",
    ] {
        assert_eq!(wall_counts(yes), [1, 1], "{yes}");
    }
    for no in [
        r#"type="bool" value="false">"#,
        r#"type="float" value="0.0">"#,
        r#"value="No">"#,
        r#"propertytype="Kind" value="None">"#,
    ] {
        assert_eq!(wall_counts(no), [0, 0], "{no}");
    }
    for silent in [r#"value="">"#, r#"type="int" propertytype="Kind" value="0">"#] {
        assert_eq!(wall_counts(silent), [1, 0], "{silent}");
    }
}

#[test]
fn a_project_beside_or_above_a_map_gives_class_defaults_and_the_names_of_enums() {
    let project = r#"{"propertyTypes": [
        {"name": "Crate", "type": "class", "useAs": ["tile", "layer"], "members": [{"name": "solid", "type": "bool", "value": true}]},
        {"name": "Hull", "type": "class", "useAs": ["property"], "members": [{"name": "solid", "type": "bool", "value": true}]},
        {"name": "Kind", "type": "enum", "storageType": "int", "values": ["Solid", "None"]}]}"#;
    let exempt = r#"type="Crate"><properties><property name="solid" value="false"/></properties>"#;
    for (map, walls) in [
        (one_tile("Ground", "", r#"type="Crate">"#), 1),
        (one_tile(r#"Ground" class="Crate"#, "", ">"), 1),
        (one_tile("Ground", "", exempt), 0),
        (one_tile("Ground", "", r#"type="Hull">"#), 0),
        (with_property("Ground", r#"type="int" propertytype="Kind" value="0">"#), 1),
        (with_property("Walls", r#"type="int" propertytype="Kind" value="1">"#), 0),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("maps/deck")).unwrap();
        fs::write(folder.path().join("game.tiled-project"), project).unwrap();
        for path in ["map.tmx", "maps/deck/map.tmx"].map(|name| folder.path().join(name)) {
            fs::write(&path, &map).unwrap();
            assert_eq!(Level::load(&Disk, &path, None).unwrap().grid.wall_count(), walls, "{map}");
        }
    }
}

#[test]
fn collision_shapes_are_scaled_as_their_tile_is_drawn() {
    let whole = r#"><objectgroup><object width="32" height="8"/></objectgroup>"#;
    let drawn = |attributes| {
        let map = one_tile("Ground", &format!(r#"tilewidth="32" tileheight="8" {attributes}"#), whole);
        walls(&load(&map).unwrap())
    };
    assert_eq!(drawn(""), [[1, 1], [2, 1], [3, 1], [4, 1]]);
    assert_eq!(drawn(r#"tilerendersize="grid""#), [[1, 1]]);

    let stretched_to_a_square = |attributes| {
        let map = map_of(&format!(
            r#"<tileset firstgid="1" tilewidth="32" tileheight="8" {attributes}><tile id="0" {whole}</tile></tileset>
               <objectgroup><object gid="1" y="24" width="32" height="24"/></objectgroup>"#
        ));
        walls(&load(&map).unwrap())
    };
    assert_eq!(stretched_to_a_square("").len(), 12);
    assert_eq!(stretched_to_a_square(r#"fillmode="preserve-aspect-fit""#), [[0, 1], [1, 1], [2, 1], [3, 1]]);
}

#[test]
fn a_capsule_has_round_ends_and_straight_sides() {
    let count = |shape| {
        let map = map_of(&format!(
            r#"<objectgroup name="Walls"><object width="64" height="32">{shape}</object></objectgroup>"#
        ));
        load(&map).unwrap().grid.wall_count()
    };
    assert_eq!([count(""), count("<capsule/>")], [32, 28]);
}

#[test]
fn a_collision_shape_may_come_from_a_template() {
    let map = one_tile("Ground", "", r#"><objectgroup><object template="box.tx"/></objectgroup>"#);
    let template = r#"<template><object width="16" height="8"/></template>"#;
    assert_eq!(walls(&load_among(&map, &[("box.tx", template)]).unwrap()), [[1, 1], [2, 1]]);
}

#[test]
fn an_instances_shape_replaces_its_templates() {
    let template = r#"<template><object><polygon points="0,0 64,0 64,64"/></object></template>"#;
    let map = map_of(
        r#"<objectgroup name="Walls"><object template="a.tx" x="1" y="4"><polyline points="0,0 12,0"/></object></objectgroup>"#,
    );
    assert_eq!(walls(&load_among(&map, &[("a.tx", template)]).unwrap()), [[0, 0], [1, 0]]);
}

#[test]
fn an_objects_class_replaces_its_tiles() {
    let count = |tile: &str, class: &str| {
        let map = map_of(&format!(
            r#"<tileset firstgid="1"><tile id="0" {tile}</tile></tileset>
               <objectgroup><object gid="1" y="8" type="{class}"/></objectgroup>"#
        ));
        load(&map).unwrap().grid.wall_count()
    };
    let floor = r#"><properties><property name="collides" value="false"/></properties>"#;
    assert_eq!(
        [count(r#"type="wall">"#, ""), count(r#"type="wall">"#, "poster"), count(floor, "wall")],
        [1, 0, 1]
    );
}
