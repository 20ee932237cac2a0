//! More lights and shadows than a frame can afford.

use serde_json::{Value, json};
use span_raster::Renderer;
use span_world::World;

use crate::equations::{camera, pixel, room};

fn lamp(pos: [i32; 3], radius: u32, color: &str) -> Value {
    json!({"pos": pos, "radius": radius, "color": color, "intensity": 4, "shadows": true})
}

/// In a room with a screen that hides the left of the far wall from the first light.
fn lit_by(lights: &[Value]) -> World {
    room(|plan| {
        plan["lights"] = json!(lights);
        plan["walls"] = json!([{"from": [85, -30], "to": [85, -10], "bottom": -9, "top": 9}]);
    })
}

#[test]
fn a_lamp_in_view_keeps_its_light_and_its_shadow_behind_any_number_that_are_not() {
    let wanted = lamp([70, 0, 0], 100, "#ffffff");
    let behind = (0..100).map(|index| lamp([-300, index * 6 - 300, 0], 150, "#ff0000"));
    let (alone, crowded) =
        (lit_by(std::slice::from_ref(&wanted)), lit_by(&Vec::from_iter(behind.chain([wanted]))));
    let row = |world| Vec::from_iter((0..101).map(|x| pixel(world, &camera(0.0, 0.0), x, 50)));
    assert!(row(&alone)[28] == [0; 3] && row(&alone)[72] != [0; 3], "there is a shadow on the left");
    assert_eq!(row(&alone), row(&crowded));
}

#[test]
fn the_order_of_the_lights_changes_no_pixel_even_among_equals() {
    let colors = ["#ff0000", "#00ff00", "#0000ff"];
    let mut lights =
        Vec::from_iter((0..41).map(|index| lamp([70, index * 8 - 160, 0], 45, colors[index as usize % 3])));
    let mut renderer = Renderer::new(101, 101);
    let first = renderer.draw(&lit_by(&lights), &camera(0.0, 0.0)).clone();
    assert_eq!((first.counters().lights_relevant, first.counters().light_overflow), (16, 25));
    for turn in [1, 7, 20] {
        lights.rotate_left(turn);
        lights.reverse();
        assert!(renderer.draw(&lit_by(&lights), &camera(0.0, 0.0)).pixels() == first.pixels());
    }
}

#[test]
fn of_twenty_lamps_down_a_corridor_the_nearest_cast_shadows_from_either_end() {
    let world = room(|plan| {
        let cell = |at: i32| json!({"min": [at * 100, -50], "max": [at * 100 + 100, 50], "spans": [{"floor": -50, "ceiling": 50, "level": 0}]});
        let screen = |at: i32| json!({"from": [at * 100 + 30, 10], "to": [at * 100 + 70, 10], "bottom": -50, "top": 50});
        plan["cells"] = (0..20).map(cell).collect();
        plan["portals"] = (0..19).map(|at| json!({"cells": [at, at + 1]})).collect();
        plan["walls"] = (0..20).map(screen).collect();
        plan["lights"] = (0..20).map(|at| lamp([at * 100 + 50, 0, -30], 45, "#ffffff")).collect();
    });
    for (x, yaw) in [(5.0, 0.0), (1995.0, 180.0)] {
        let mut camera = camera(yaw, 0.0);
        camera.pos = [x, 25.0, -25.0].into();
        let mut renderer = Renderer::new(101, 101);
        assert_eq!(renderer.draw(&world, &camera).counters().shadows_left_out, 4);
        // The floor 45 ahead is behind the nearest screen.
        assert_eq!(pixel(&world, &camera, 50, 78), [0; 3]);
    }
}
