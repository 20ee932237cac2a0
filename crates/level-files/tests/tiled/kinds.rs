//! Each way of drawing a wall, a start or a target, in both formats and both orientations.

use glam::vec2;
use level_files::{Level, Warning};
use serde_json::{Value, json};

use crate::{load, walls, xml};

/// Objects are placed in sixteenths of a cell in either orientation.
#[derive(Clone, Copy, Debug, PartialEq)]
enum View {
    Orthogonal,
    Isometric,
}

impl View {
    const BOTH: [Self; 2] = [Self::Orthogonal, Self::Isometric];

    /// Pixels on the screen that come to so many cells.
    fn pixels(self, [x, y]: [i32; 2]) -> [i32; 2] {
        if self == Self::Isometric { [(x - y) * 16, (x + y) * 8] } else { [x * 16, y * 16] }
    }

    /// Reads a 5×4 map with some more keys, as JSON and as XML, which must agree.
    fn read(self, mut map: Value) -> Level {
        let (orientation, width) =
            if self == Self::Isometric { ("isometric", 32) } else { ("orthogonal", 16) };
        let plain = json!({"orientation": orientation, "width": 5, "height": 4, "tilewidth": width, "tileheight": 16});
        map.as_object_mut().unwrap().extend(plain.as_object().unwrap().clone());
        let level = load(&map.to_string()).unwrap();
        assert_eq!(load(&xml::map(&map)).unwrap(), level);
        level
    }
}

/// A tile layer that is empty but for some tiles.
fn tiles(name: &str, placed: &[([usize; 2], u32)]) -> Value {
    let mut data = [0; 20];
    placed.iter().for_each(|&([x, y], gid)| data[y * 5 + x] = gid);
    json!({"type": "tilelayer", "name": name, "width": 5, "height": 4, "data": data})
}

fn objects(name: &str, objects: Value) -> Value {
    json!({"type": "objectgroup", "name": name, "objects": objects})
}

fn with(mut value: Value, key: &str, field: Value) -> Value {
    value[key] = field;
    value
}

#[test]
fn lines_and_thin_shapes_are_walls_and_text_is_not() {
    let corner = json!([{"x": 0, "y": 0}, {"x": 32, "y": 0}, {"x": 32, "y": 16}]);
    let cases = [
        (json!({"x": 8, "y": 8, "polyline": corner}), vec![[0, 0], [1, 0], [2, 0], [2, 1]]),
        (json!({"x": 16, "y": 34, "width": 32, "height": 2}), vec![[1, 2], [2, 2]]),
        (json!({"x": 61, "y": 0, "width": 2, "height": 32}), vec![[3, 0], [3, 1]]),
        (json!({"x": 66, "y": 50, "width": 2, "height": 2}), vec![[4, 3]]),
        (json!({"x": 0, "y": 0, "width": 64, "height": 32, "text": {"text": "Exit"}}), vec![]),
    ];
    for view in View::BOTH {
        for (object, wanted) in &cases {
            let level = view.read(json!({"layers": [objects("Walls", json!([object]))]}));
            assert_eq!(walls(&level), *wanted, "{view:?} {object}");
        }
    }
}

#[test]
fn a_class_or_the_collides_property_makes_walls_of_a_layer_a_tile_or_an_object() {
    let collides = json!([{"name": "collides", "type": "bool", "value": true}]);
    let set = json!({"firstgid": 1, "tiles": [{"id": 1, "type": "Wall"}, {"id": 2, "properties": collides}]});
    let block = json!({"x": 48, "y": 32, "width": 16, "height": 16});
    let layers = [
        with(tiles("rock", &[([0, 0], 1)]), "class", json!("Collision")),
        with(tiles("trees", &[([1, 0], 1)]), "properties", collides.clone()),
        tiles("ground", &[([0, 1], 1), ([1, 1], 2), ([2, 1], 3)]),
        objects("things", json!([with(block.clone(), "type", json!("solid")), with(block, "x", json!(0))])),
    ];
    for view in View::BOTH {
        let level = view.read(json!({"tilesets": [set], "layers": layers}));
        assert_eq!(walls(&level), [[0, 0], [1, 0], [1, 1], [2, 1], [3, 2]], "{view:?}");
    }
}

#[test]
fn collision_shapes_follow_their_tile_through_its_flips() {
    const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];
    // The picture is two cells each way and stands on the bottom left one. Its top right quarter is solid.
    let shapes = json!({"objects": [{"x": 16, "y": 0, "width": 16, "height": 16}]});
    let set = json!({"firstgid": 1, "tilewidth": 32, "tileheight": 32, "tiles": [{"id": 0, "objectgroup": shapes}]});
    for (flags, wanted) in [
        (0, [2, 1]),
        (FLIPS[0], [1, 1]),
        (FLIPS[1], [2, 2]),
        (FLIPS[2], [1, 2]),
        (FLIPS[0] | FLIPS[2], [2, 2]),
    ] {
        let as_object = objects("a", json!([{"gid": 1 | flags, "x": 16, "y": 48}]));
        for layer in [tiles("a", &[([1, 2], 1 | flags)]), as_object] {
            let level = View::Orthogonal.read(json!({"tilesets": [set], "layers": [layer]}));
            assert_eq!(walls(&level), [wanted], "{flags:x}");
        }
    }
}

#[test]
fn an_isometric_tiles_collision_shape_takes_the_floor_under_it_on_either_grid() {
    let diamond = json!([{"x": 16, "y": 0}, {"x": 32, "y": 8}, {"x": 16, "y": 16}, {"x": 0, "y": 8}]);
    let set = |shape: Value| json!({"firstgid": 1, "tilewidth": 32, "tileheight": 48, "tiles": [{"id": 0, "objectgroup": {"objects": [shape]}}]});
    let on_the_picture = set(json!({"x": 0, "y": 32, "polygon": diamond}));
    let grid = json!({"orientation": "isometric", "width": 32, "height": 16});
    let on_the_floor = with(set(json!({"x": 0, "y": 0, "width": 16, "height": 16})), "grid", grid);
    for set in [on_the_picture, on_the_floor] {
        let layer = tiles("a", &[([3, 1], 1), ([0, 2], 1 | 1 << 31)]);
        assert_eq!(
            walls(&View::Isometric.read(json!({"tilesets": [set], "layers": [layer]}))),
            [[3, 1], [0, 2]]
        );
    }
}

#[test]
fn the_offsets_of_a_layer_and_its_groups_add_up() {
    for view in View::BOTH {
        let moved = |layer: Value, by| {
            let [x, y] = view.pixels(by);
            with(with(layer, "offsetx", json!(x)), "offsety", json!(y))
        };
        let start = objects("marks", json!([{"name": "start", "x": 8, "y": 8}]));
        let inside = [moved(tiles("walls", &[([0, 0], 1)]), [1, 2]), moved(start, [0, 1])];
        let level = view.read(json!({"layers": [moved(json!({"type": "group", "layers": inside}), [2, 0])]}));
        assert_eq!((walls(&level), level.start), (vec![[3, 2]], Some(vec2(2.5, 1.5))), "{view:?}");
    }
}

#[test]
fn a_tile_object_with_no_size_is_as_large_as_its_tile_and_moves_with_the_tile_offset() {
    for (view, wanted) in [(View::Orthogonal, vec2(3.5, 2.5)), (View::Isometric, vec2(2.5, 2.5))] {
        let [x, y] = view.pixels([1, 1]);
        let set = json!({"firstgid": 1, "tileoffset": {"x": x, "y": y}});
        let layer = objects("targets", json!([{"gid": 1, "x": 32, "y": 32}]));
        assert_eq!(view.read(json!({"tilesets": [set], "layers": [layer]})).targets, [wanted]);
    }
}

#[test]
fn an_infinite_map_reaches_to_its_objects_and_an_enemy_spawn_is_no_start() {
    let chunk = json!({"x": 0, "y": 0, "width": 2, "height": 1, "data": [1, 1]});
    let marks = json!([{"name": "Enemy Spawn", "type": "spawn", "x": -24, "y": 8}, {"name": "spawn", "x": 8, "y": 88}]);
    let layers = [json!({"type": "tilelayer", "name": "walls", "chunks": [chunk]}), objects("marks", marks)];
    for view in View::BOTH {
        let level = view.read(json!({"infinite": true, "layers": layers}));
        assert_eq!((<[i32; 2]>::from(level.source.origin), walls(&level)), ([-2, 0], vec![[2, 0], [3, 0]]));
        assert_eq!((level.start, level.targets), (Some(vec2(2.5, 5.5)), vec![vec2(0.5, 0.5)]));
    }
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties() {
    let set =
        json!({"firstgid": 1, "tileproperties": {"1": {"solid": "true"}}, "tiles": {"2": {"type": "wall"}}});
    let layers = [
        tiles("a", &[([0, 0], 1), ([1, 0], 2), ([2, 0], 3)]),
        with(tiles("b", &[([0, 1], 1)]), "properties", json!({"collides": true})),
    ];
    let map = json!({"orientation": "orthogonal", "width": 5, "height": 4, "tilewidth": 16, "tileheight": 16, "tilesets": [set], "layers": layers});
    assert_eq!(walls(&load(&map.to_string()).unwrap()), [[1, 0], [2, 0], [0, 1]]);
}

#[test]
fn a_map_with_no_walls_lists_its_layers() {
    let level = View::Orthogonal
        .read(json!({"layers": [tiles("Ground", &[([0, 0], 1)]), objects("Props", json!([]))]}));
    assert_eq!(level.source.warnings[0], Warning::NoWalls(vec!["Ground".into(), "Props".into()]));
    assert!(level.source.warnings[0].to_string().contains("--walls"));
}

#[test]
fn tileds_other_files_are_refused_by_name() {
    for (text, kind) in [
        (r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}]}"#, "world"),
        (r#"{"patterns": [], "type": "world"}"#, "world"),
        (r#"<tileset name="a" tilewidth="8" tileheight="8"/>"#, "tileset"),
        (r#"{"tilewidth": 8, "tileheight": 8, "tilecount": 4}"#, "tileset"),
        (r#"<template><object name="a"/></template>"#, "object template"),
    ] {
        let error = load(text).unwrap_err().to_string();
        assert!(error.contains(&format!("is a Tiled {kind}")), "{error}");
    }
}
