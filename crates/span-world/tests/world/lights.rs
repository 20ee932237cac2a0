use glam::vec3;
use serde_json::json;
use span_world::{Color, EditError, Light, Swing, Vec3, World};

use crate::{set_door, set_lift, world, world_with};

fn lamp(pos: Vec3, radius: f32) -> Light {
    Light::new(pos, radius, Color::hex(0xFF0033), 2.0)
}

/// Which of the four spans have a light in them.
fn reached(world: &World) -> [bool; 4] {
    [[5.0, 1.0], [15.0, 1.0], [15.0, 7.0], [25.0, 8.0]]
        .map(|[x, z]| world.lights_in(world.span_at(vec3(x, 5.0, z)).unwrap()).count() > 0)
}

#[test]
fn a_lamp_fades_with_the_square_of_what_is_left_of_its_radius() {
    let mut world = world();
    world.add_light(lamp(vec3(1.0, 5.0, 4.0), 8.0)).unwrap();
    let lighting = world.light_at(vec3(5.0, 5.0, 4.0));
    assert!(lighting.lamps.abs_diff_eq(vec3(0.5, 0.0, 0.1), 1e-6) && lighting.ambient == Vec3::splat(0.5));
}

#[test]
fn light_goes_only_through_openings_that_are_open_and_within_its_radius() {
    for shadows in [false, true] {
        let (mut world, mut light) = (world(), lamp(vec3(15.0, 5.0, 1.0), 4.9));
        light.shadows = shadows;
        let id = world.add_light(light).unwrap();
        assert_eq!(reached(&world), [false, true, false, false]);
        light.radius = 50.0;
        world.set_light(id, light).unwrap();
        assert_eq!(reached(&world), [true, true, false, false], "the storey above is at the wrong height");
        set_door(&mut world, 0.1);
        assert_eq!(reached(&world), [true, true, false, true]);
        set_lift(&mut world, 0.5);
        assert_eq!(reached(&world), [true, true, false, false]);
    }
}

#[test]
fn a_lamp_that_a_lift_buries_shines_again_when_it_is_uncovered() {
    let mut world = world();
    world.add_light(lamp(vec3(25.0, 5.0, 1.0), 9.0)).unwrap();
    let lit = [1.0, 0.0].map(|raised| {
        set_lift(&mut world, raised);
        reached(&world)[3]
    });
    assert_eq!(lit, [false, true]);
}

#[test]
fn each_limit_on_lights_is_kept_and_counted() {
    let (mut world, light) = (world(), lamp(vec3(5.0, 5.0, 4.0), 4.0).with_shadows());
    let ids: Vec<_> = (0..World::MAX_LIGHTS).map(|_| world.add_light(light).unwrap()).collect();
    assert_eq!(world.add_light(light), Err(EditError::Full { limit: 128 }));
    world.remove_light(ids[0]).unwrap();
    let totals = world.totals();
    assert_eq!(
        (totals.lights, totals.shadow_lights, totals.shadow_overflow, totals.lights_refused),
        (127, 16, 111, 1)
    );
    assert_eq!(world.light_at(vec3(4.0, 5.0, 4.0)).lit_by, 16);
    assert_eq!(world.set_light(ids[0], light), Err(EditError::Gone));
}

#[test]
fn a_swinging_lamp_turns_at_each_end() {
    let (mut world, mut light) = (world(), lamp(vec3(3.0, 5.0, 4.0), 4.0));
    light.swing = Some(Swing { to: vec3(9.0, 5.0, 4.0), back: vec3(1.0, 5.0, 4.0), speed: 2.0 });
    world.add_light(light).unwrap();
    let places = [2.0, 2.0, 4.0, 8001.0].map(|seconds| {
        world.advance(seconds);
        world.lights().next().unwrap().1.pos.x
    });
    assert_eq!(places, [7.0, 7.0, 3.0, 5.0]);
}

#[test]
fn the_light_at_a_point_is_from_the_strongest_there_whatever_their_order() {
    let mut world = world();
    (0..40).for_each(|_| _ = world.add_light(lamp(vec3(9.0, 9.0, 8.0), 3.0)).unwrap());
    world.add_light(lamp(vec3(1.0, 1.0, 1.0), 2.0)).unwrap();
    assert_eq!(world.light_at(vec3(2.0, 1.0, 1.0)).lamps.x, 0.5);
}

#[test]
fn a_large_lamp_in_an_open_grid_keeps_its_shadows_and_a_huge_one_the_near_ones() {
    // Each cell is 64 across, and the lamp is in (16, 16). Two are pillars.
    let open: Vec<[i32; 2]> =
        (0..32 * 32).map(|at| [at % 32, at / 32]).filter(|cell| ![[18, 16], [6, 6]].contains(cell)).collect();
    let mut world = world_with(|plan| {
        let name = |[x, y]: [i32; 2]| format!("{x},{y}");
        let cell = |&[x, y]: &[i32; 2]| json!({"name": name([x, y]), "min": [x * 64, y * 64], "max": [x * 64 + 64, y * 64 + 64], "spans": [{"floor": 0, "ceiling": 128}]});
        let pairs = open.iter().flat_map(|&[x, y]| [[[x, y], [x + 1, y]], [[x, y], [x, y + 1]]]);
        plan["cells"] = open.iter().map(cell).collect();
        plan["portals"] = pairs
            .filter(|[_, other]| open.contains(other))
            .map(|pair| json!({"cells": pair.map(name)}))
            .collect();
    });
    let source = vec3(1050.0, 1061.0, 60.0);
    let points = || open.iter().map(|&[x, y]| vec3(x as f32 * 64.0 + 21.0, y as f32 * 64.0 + 37.0, 9.0));
    for (radius, exact_within, cut_short) in [(800.0, 800.0, 0), (3000.0, 600.0, 1)] {
        let id = world.add_light(lamp(source, radius).with_shadows()).unwrap();
        assert_eq!(world.totals().shadows_cut_short, cut_short);
        assert_eq!(world.light_at(vec3(1250.0, 1056.0, 9.0)).lit_by, 0, "behind the near pillar");
        for point in points().filter(|point| point.distance(source) < radius) {
            let (is_lit, is_seen) = (world.light_at(point).lit_by == 1, world.sees(source, point));
            assert!(
                is_lit == is_seen || is_lit && point.distance(source) > exact_within,
                "{point} at {radius}"
            );
        }
        world.remove_light(id).unwrap();
    }
}
