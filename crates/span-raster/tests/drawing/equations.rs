//! Single pixels, against arithmetic that can be followed by hand.

use std::time::Duration;

use glam::vec3;
use serde_json::{Value, json};
use span_raster::{Lens, Owner, Renderer};
use span_world::{Camera, Projection, Vec2, World, geometry::Part};

/// With a field of 90°, the focal length is half the height. The middle pixel is on the axis.
const SIDE: u16 = 101;

/// A room whose east wall is 100 ahead of the camera. It is all (100, 50, 200), with no light of its own.
pub fn room(change: impl FnOnce(&mut Value)) -> World {
    let drawn = |name, palette: Value, rows: &[&str]| json!({"name": name, "image": {"drawing": {"palette": palette, "rows": rows}}});
    let plain = |name, color: &str| drawn(name, json!({"x": color}), &["x"]);
    let mut plan = json!({
        "format": "span-world", "version": 1,
        "textures": [
            plain("base", "#6432c8"), plain("dim", "#141414"), plain("red", "#ff000080"), plain("green", "#00ff0080"),
            drawn("stripes", json!({"w": "#ffffff", "k": "#000000"}), &["wk"]),
        ],
        "materials": [
            {"name": "base", "albedo": "base"}, {"name": "stripes", "albedo": "stripes", "size": [40, 40]},
            {"name": "red", "albedo": "red", "blend": "translucent"}, {"name": "green", "albedo": "green", "blend": "translucent"},
            {"name": "glow", "albedo": "dim", "blend": "additive"},
        ],
        "cells": [{"min": [-400, -400], "max": [100, 400], "spans": [{"floor": -50, "ceiling": 400, "level": 0}]}],
        "shading": {},
    });
    change(&mut plan);
    World::new(&serde_json::from_value(plan).unwrap()).unwrap()
}

pub fn camera(yaw: f32, pitch: f32) -> Camera {
    let mut camera = Camera::new(vec3(0.0, 0.0, 0.0), yaw, pitch);
    camera.projection = Projection::Perspective(90.0);
    camera
}

pub fn pixel(world: &World, camera: &Camera, x: u16, y: u16) -> [u8; 3] {
    let [_, red, green, blue] =
        Renderer::new(SIDE, SIDE).draw(world, camera).pixels()[usize::from(y * SIDE + x)].to_be_bytes();
    [red, green, blue]
}

fn middle(change: impl FnOnce(&mut Value)) -> [u8; 3] {
    pixel(&room(change), &camera(0.0, 0.0), 50, 50)
}

fn lit(plan: &mut Value) {
    plan["cells"][0]["spans"][0]["level"] = json!(1);
    plan["shading"] = json!({"distance_scale": 0, "orientation_strength": 0});
}

#[test]
fn yaw_0_faces_x_with_y_to_the_right_and_a_positive_pitch_looks_up() {
    let project = |camera, point| Lens::new(&camera, 200, 100).unwrap().project(point).unwrap();
    let (screen, depth) = project(camera(0.0, 0.0), vec3(100.0, 40.0, 20.0));
    assert!(screen.abs_diff_eq(Vec2::new(120.0, 40.0), 1e-3) && depth == 100.0);
    assert!(project(camera(90.0, 45.0), vec3(0.0, 100.0, 100.0)).0.abs_diff_eq(Vec2::new(100.0, 50.0), 1e-3));
}

#[test]
fn a_spans_light_depends_on_depth_and_on_the_way_that_a_surface_faces() {
    let world = room(|plan| plan["cells"][0]["spans"][0]["level"] = json!(1));
    // 1.06 / 1.1 to the east, 0.94 / 1.4 to the south, and 1 / 1.05 below.
    let seen = [camera(0.0, 0.0), camera(90.0, 0.0), camera(0.0, -90.0)]
        .map(|camera| pixel(&world, &camera, 50, 50));
    assert_eq!(seen, [[96, 48, 193], [67, 34, 134], [95, 48, 190]]);
}

#[test]
fn a_lamp_then_emissive_then_fog() {
    // It is 50 away out of 100, and n·l is 0.6: 4 × 0.25 × 0.6.
    let lamp = |plan: &mut Value| {
        plan["lights"] = json!([{"pos": [70, 40, 0], "radius": 100, "color": "#ffffff", "intensity": 4}])
    };
    let glow = |plan: &mut Value| plan["materials"][0]["emissive"] = json!("dim");
    // Half is left after 70 units.
    let fog = |plan: &mut Value| {
        plan["cells"][0]["spans"][0]["fog"] =
            json!({"color": "#00c800", "density": 2.0_f32.ln() / 70.0, "start": 30})
    };
    assert_eq!(middle(lamp), [60, 30, 120]);
    assert_eq!(middle(glow), [20, 20, 20]);
    assert_eq!(middle(|plan| [lamp, glow, fog].iter().for_each(|change| change(plan))), [40, 125, 70]);
}

#[test]
fn glass_and_glows_are_laid_on_from_the_back_whatever_their_order() {
    let pane = |x: u8, material: &str| json!({"from": [x, -9], "to": [x, 9], "bottom": -9, "top": 9, "material": material});
    for order in [[0, 1, 2], [2, 0, 1]] {
        let walls = [pane(60, "red"), pane(40, "green"), pane(20, "glow")];
        let seen = middle(|plan| {
            lit(plan);
            plan["walls"] = json!(order.map(|index| &walls[index]));
        });
        // Each pane takes 129/256: (178, 24, 99), then (88, 140, 49), and then 20 more of each.
        assert_eq!(seen, [108, 160, 69]);
    }
}

#[test]
fn a_texture_is_in_perspective_on_a_slope() {
    let world = room(|plan| {
        lit(plan);
        plan["cells"][0]["spans"][0]["materials"] = json!(["stripes", 0, 0]);
        plan["cells"][0]["spans"][0]["floor"] = json!({"corner": -130, "rise": [100, 0]});
    });
    for row in 67..SIDE {
        // The floor is at 0.2·x - 50, and this row's ray falls by (row - 50) / 50.5 for each unit.
        let x = 50.0 / (0.2 + f32::from(row - 50) / 50.5);
        assert_eq!(
            pixel(&world, &camera(0.0, 0.0), 50, row),
            if x % 40.0 < 20.0 { [255; 3] } else { [0; 3] },
            "row {row}"
        );
    }
}

#[test]
fn a_sprite_and_a_wall_share_one_depth_and_the_near_plane_cuts_both() {
    let world = room(|plan| {
        plan["walls"] = json!([{"from": [10, -20], "to": [50, 20], "bottom": -9, "top": 9}]);
        plan["sprites"] = json!([{"name": "it", "material": 0, "pos": [30, 0, -9], "size": [30, 18]}]);
    });
    let (mut renderer, mut camera, sprite) =
        (Renderer::new(SIDE, SIDE), camera(0.0, 0.0), Owner::Sprite(world.sprite_named("it").unwrap()));
    let picture = renderer.draw(&world, &camera);
    assert!(matches!(picture.owner_at(49, 50), Some(Owner::Surface(_, Part::Wall(0)))));
    assert!(
        picture.owner_at(51, 50) == Some(sprite) && (picture.depth_at(51, 50).unwrap() - 30.0).abs() < 1e-4
    );
    camera.near = 31.0;
    let picture = renderer.draw(&world, &camera);
    assert!(matches!(
        [49, 55].map(|x| picture.owner_at(x, 50)),
        [Some(Owner::Surface(_, Part::Side)), Some(Owner::Surface(_, Part::Wall(0)))]
    ));
}

#[test]
fn a_decal_is_lit_with_its_wall_and_keeps_to_its_size() {
    let mut world = room(lit);
    let hit = world.raycast(vec3(0.0, 0.0, 0.0), vec3(200.0, 0.0, 0.0)).unwrap();
    world.add_decal(&hit, world.material_named("red").unwrap(), 20.0, 1.0).unwrap();
    assert_eq!([55, 56].map(|x| pixel(&world, &camera(0.0, 0.0), x, 50)), [[178, 25, 100], [100, 50, 200]]);
}

#[test]
fn a_faulty_camera_or_an_empty_picture_draws_nothing() {
    let world = room(lit);
    assert_eq!(pixel(&world, &camera(f32::NAN, 0.0), 50, 50), [0; 3]);
    assert!(Renderer::new(0, 9).draw(&world, &camera(0.0, 0.0)).pixels().is_empty());
}

#[test]
fn a_sprite_with_a_normal_map_is_lit_on_the_side_that_faces_the_lamp() {
    // The left half of the sprite faces left, and the right half right.
    let halves = json!({"drawing": {"palette": {"l": "#008080", "r": "#ff8080"}, "rows": ["lr"]}});
    let seen = |normal: Value, lamp_y: f32| {
        let world = room(|plan| {
            plan["textures"].as_array_mut().unwrap().push(json!({"name": "halves", "image": halves}));
            plan["materials"][1] = json!({"name": "it", "albedo": "base", "normal": normal});
            plan["sprites"] = json!([{"material": "it", "pos": [50.5, 0, -10], "size": [20, 20]}]);
            plan["lights"] =
                json!([{"pos": [50.5, lamp_y, 0], "radius": 100, "color": "#ffffff", "intensity": 2}]);
        });
        [45, 55].map(|x| pixel(&world, &camera(0.0, 0.0), x, 50)[0])
    };
    // The lit pixel is 50 from the lamp, out of 100: 100 × 2 × 0.25.
    assert_eq!([seen(json!("halves"), -55.0), seen(json!("halves"), 55.0)], [[50, 0], [0, 50]]);
    assert_eq!(seen(Value::Null, 50.0), [50, 50]);
}

#[test]
fn each_phase_is_timed_by_the_hosts_clock_in_milliseconds() {
    let (world, mut renderer, mut readings) = (room(lit), Renderer::new(SIDE, SIDE), 0);
    let mut clock = || {
        readings += 1;
        Duration::from_micros(500 * readings * readings)
    };
    let timed = json!(renderer.draw_timed(&world, &camera(0.0, 0.0), &mut clock).counters());
    let wanted = json!({"visibility": 1.5, "lights": 2.5, "faces": 3.5, "depth": 4.5, "shading": 5.5, "layering": 6.5});
    assert_eq!(timed["timings"], wanted);
    assert_eq!(renderer.draw(&world, &camera(0.0, 0.0)).counters().timings, Default::default());
}
