//! Encodings, the files that a map names, and maps that are refused.

use std::{io::Write, path::Path};

use base64::Engine;
use glam::vec2;
use level_files::{Level, Warning};
use serde_json::json;

use crate::{load, load_among, walls};

/// A 3×2 map with tiles of 32×32 pixels, in which tile 3 is solid.
fn tmx(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
        <tileset firstgid="1"><tile id="2"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
        {layers}</map>"#
    )
}

fn csv(name: &str, numbers: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{numbers}</data></layer>"#)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let level = flate2::Compression::fast();
    let mut out = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, level).write_all(bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, level).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(bytes, &mut out, ruzstd::encoding::CompressionLevel::Fastest),
        _ => out.extend(bytes),
    }
    base64::engine::general_purpose::STANDARD.encode(out)
}

#[test]
fn every_encoding_in_both_formats_gives_the_same_tiles_with_all_four_flag_bits_stripped() {
    // Tile 3 flipped three ways, tile 1 with the fourth flag, and tile 3 with the fourth flag.
    let numbers = [3_758_096_387_u32, 268_435_457, 0, 0, 268_435_459, 1];
    let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let layer = |data: String| tmx(&format!(r#"<layer name="a" width="3" height="2">{data}</layer>"#));
    let tmj = |mut layer: serde_json::Value| {
        [("type", json!("tilelayer")), ("width", json!(3)), ("height", json!(2))]
            .into_iter()
            .for_each(|(key, value)| layer[key] = value);
        let tileset =
            json!({"firstgid": 1, "tiles": [{"id": 2, "properties": [{"name": "solid", "value": true}]}]});
        json!({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 32, "tileheight": 32, "tilesets": [tileset], "layers": [layer]}).to_string()
    };
    let mut maps = vec![
        tmx(&csv("a", &numbers.map(|number| number.to_string()).join(",\r\n"))),
        layer(format!(
            "<data>{}</data>",
            numbers
                .map(|gid| if gid == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{gid}"/>"#) })
                .join("\n")
        )),
        tmj(json!({"data": numbers})),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &bytes);
        maps.push(layer(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data>"
        )));
        maps.push(tmj(json!({"data": data, "encoding": "base64", "compression": compression})));
    }
    for map in maps {
        let level = load(&map).unwrap();
        let layer = &level.source.layers[0];
        assert_eq!((walls(&level), layer.tiles, layer.flipped), (vec![[0, 0], [1, 1]], 4, 3), "{map}");
    }
}

#[test]
fn an_infinite_map_is_as_large_as_its_tiles_whatever_it_says() {
    let chunk = |x, y, data: [u32; 4]| json!({"x": x, "y": y, "width": 2, "height": 2, "data": data});
    let map = json!({
        "orientation": "orthogonal", "infinite": true, "width": 10, "height": 10, "tilewidth": 8, "tileheight": 8,
        "layers": [
            {"type": "tilelayer", "name": "Walls", "chunks": [chunk(-6, -10, [0, 0, 0, 1]), chunk(14, 14, [1, 0, 0, 0])]},
            {"type": "objectgroup", "objects": [{"name": "start", "x": 4, "y": -4}]},
        ],
    });
    let level = load(&map.to_string()).unwrap();
    assert_eq!(
        (level.grid.width(), level.grid.height(), level.source.layers[0].bounds),
        (20, 24, Some([-5, -9, 14, 14]))
    );
    assert_eq!((walls(&level), level.start), (vec![[0, 0], [19, 23]], Some(vec2(5.5, 8.5))));
}

#[test]
fn objects_land_on_the_right_cells_in_both_orientations() {
    let objects = r#"<objectgroup><object name="Start" x="56" y="88"><point/></object>
        <object type="target" gid="1" x="32" y="48" width="32" height="48"/></objectgroup>"#;
    let isometric = load(&format!(
        r#"<map orientation="isometric" width="8" height="8" tilewidth="32" tileheight="16">{objects}</map>"#
    ))
    .unwrap();
    assert_eq!((isometric.start, &isometric.targets[..]), (Some(vec2(3.5, 5.5)), &[vec2(1.5, 2.5)][..]));

    let objects = r#"<objectgroup name="Targets"><object gid="1" x="0" y="32" width="32" height="32"/></objectgroup>
        <group offsetx="32"><objectgroup offsety="32"><object class="enemy" x="32" y="0" width="32" height="32"/></objectgroup></group>"#;
    assert_eq!(load(&tmx(objects)).unwrap().targets, [vec2(0.5, 0.5), vec2(2.5, 1.5)]);
}

#[test]
fn walls_come_from_a_name_a_property_a_shape_or_the_flag() {
    let marked = r#"<group name="rocks"><properties><property name="solid" value="true"/></properties>"#;
    let shapes = r#"<objectgroup name="Collision"><object x="64" y="32" width="32" height="32" rotation="90"/></objectgroup>"#;
    let map = tmx(&[
        &csv("WALLS", "1,0,0,0,0,0"),
        marked,
        &csv("big", "0,1,0,0,0,0"),
        "</group>",
        &csv("decor", "0,0,3,1,0,0"),
        shapes,
    ]
    .concat());
    assert_eq!(walls(&load(&map).unwrap()), [[0, 0], [1, 0], [2, 0], [1, 1]]);

    let with_walls = |layer| Level::parse(&map, &level_files::Disk, Path::new("map.tmx"), Some(layer));
    assert_eq!(walls(&with_walls("decor").unwrap()), [[2, 0], [0, 1]]);
    assert_eq!(walls(&with_walls("rocks/big").unwrap()), [[1, 0]]);
    assert!(with_walls("roks").unwrap_err().to_string().contains(r#"its layers are ["WALLS", "rocks/big""#));
}

#[test]
fn tilesets_templates_and_images_are_found_beside_the_file_that_names_them() {
    let map = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
        <tileset firstgid="5" source="art/set.tsj"/>LAYER
        <objectgroup><object template="art/grunt.tx" x="64" y="64"/></objectgroup></map>"#;
    let (map, art) = (map.replace("LAYER", &csv("ground", "5,6,5,5,5,5")), Path::new("art"));
    let missing =
        [Warning::MissingTileset(art.join("set.tsj")), Warning::MissingTemplate(art.join("grunt.tx"))];
    assert_eq!(load(&map).unwrap().source.warnings[..2], missing);

    let set = json!({"image": "sheet.png", "tiles": [{"id": 1, "properties": [{"name": "solid", "value": true}]}, {"id": 2, "type": "target"}]});
    let grunt = r#"<template><tileset firstgid="1" source="set.tsj"/><object gid="3" width="32" height="32"/></template>"#;
    let level = load_among(&map, &[("art/set.tsj", &set.to_string()), ("art/grunt.tx", grunt)]).unwrap();
    assert_eq!(level.source.warnings, [Warning::NoStart(Vec::new())]);
    assert_eq!(
        (walls(&level), &level.targets[..], &level.source.images),
        (vec![[1, 0]], &[vec2(2.5, 1.5)][..], &vec![art.join("sheet.png")])
    );
    assert!(level.source.files.contains(&art.join("grunt.tx")));
}

#[test]
fn a_start_in_a_wall_moves_to_the_nearest_floor() {
    let level =
        load(&tmx(&(csv("walls", "1,0,0,1,0,0")
            + r#"<objectgroup><object name="start" x="24" y="32"/></objectgroup>"#)))
        .unwrap();
    assert_eq!(level.start, Some(vec2(1.25, 1.0)));
}

#[test]
fn a_map_that_cannot_be_played_is_refused_by_name() {
    let good = tmx(&csv("a", "1,1,1,1,1,1"));
    let bomb = format!(
        r#"<layer name="a" width="3" height="2"><data encoding="base64" compression="zlib">{}</data></layer>"#,
        packed("zlib", &vec![0; 1 << 22])
    );
    let cases = [
        (good.replace("orthogonal", "hexagonal"), "hexagonal maps cannot be played"),
        (good.replace("orthogonal", "staggered"), "staggered maps cannot be played"),
        (good.replacen(r#"width="3""#, r#"width="100000""#, 1), "each side must be from 1 to 4096"),
        (good.replace(r#"name="a" width="3""#, r#"name="a" width="4000000000""#), "past the limit"),
        (good.replace(r#"tilewidth="32""#, r#"tilewidth="0""#), "at least one pixel"),
        (good.replace(r#"tilewidth="32""#, r#"tilewidth="wide""#), "tilewidth: invalid type"),
        (good.replace("</map>", ""), "line 3: is cut short"),
        (good.replace("</layer>", "</group>"), "line 3: malformed XML"),
        (good.replace("csv", "morse"), r#"the encoding "morse" is not supported"#),
        (tmx(&csv("a", "1,1,1")), r#"layer "a": expected 6 tiles, and found 3"#),
        (tmx(&bomb), "expected 6 tiles, and found more"),
        (tmx(&"<group>".repeat(10_000)), "limit of 100 elements"),
        (
            tmx(r#"<objectgroup name="o"><object id="7" name="target" x="900" y="0"/></objectgroup>"#),
            "object 7: [28.125, 0] is off the map",
        ),
    ];
    for (map, message) in cases {
        let error = load(&map).unwrap_err().to_string();
        assert!(error.contains("MAP.TMX: ") && error.contains(message), "{error}");
    }
}

#[test]
fn a_wall_is_low_by_its_layers_name_or_a_property_unless_a_high_one_shares_its_cell() {
    let low = r#"<properties><property name="low" type="bool" value="true"/></properties>"#;
    let object =
        format!(r#"<objectgroup><object x="64" y="32" width="32" height="32">{low}</object></objectgroup>"#);
    let crates = csv("Crates", "0,0,0,1,0,0").replace("<data", &format!("{low}<data"));
    let level = load(&tmx(&[
        csv("walls", "1,0,0,0,0,0"),
        csv("Low", "1,1,1,0,0,0"),
        csv("walls", "0,0,1,0,0,0"),
        crates,
        object,
    ]
    .concat()))
    .unwrap();
    assert_eq!(walls(&level), [[0, 0], [1, 0], [2, 0], [0, 1], [2, 1]]);
    assert_eq!(level.low_walls.len(), 3);
    assert!(level.low_walls.iter().all(|&cell| [[1, 0], [0, 1], [2, 1]].contains(&cell.into())));
}

#[test]
fn a_door_is_one_by_its_layer_its_class_or_a_property_even_in_a_wall() {
    let object = |x: u32, more: &str, inside: &str| {
        format!(
            r#"<objectgroup><object x="{x}" y="32" width="32" height="32" {more}>{inside}</object></objectgroup>"#
        )
    };
    let property =
        |value| format!(r#"<properties><property name="door" type="bool" value="{value}"/></properties>"#);
    let layers = [
        csv("Doors", "1,0,0,0,0,0"),
        csv("walls", "1,1,0,0,0,0"),
        object(0, r#"class="Door""#, ""),
        object(32, "", &property(true)),
        object(64, r#"class="Door""#, &property(false)),
    ];
    let level = load(&tmx(&layers.concat())).unwrap();
    assert_eq!(level.to_rows(), ["D#.", "DD."]);
    assert_eq!(level_files::Level::from_rows(&level.to_rows()).unwrap().doors, level.doors);
}
