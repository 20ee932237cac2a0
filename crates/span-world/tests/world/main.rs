//! What a world accepts, and what it answers.

mod lights;
mod plans;
mod queries;

use serde_json::{Value, json};
use span_world::{Plan, World};

/// From west to east, each 10 long and 10 wide: a hall, two storeys, and behind a door a room with a lift.
fn document() -> Value {
    let plain = json!({"pattern": {"kind": "plain", "size": [1, 1], "colors": ["#808080", "#808080"]}});
    json!({
        "format": "span-world", "version": 1,
        "textures": [{"name": "grey", "image": plain}],
        "materials": [{"name": "stone", "albedo": "grey"}, {"name": "glass", "albedo": 0, "blend": "translucent"}],
        "cells": [
            {"name": "hall", "min": [0, 0], "max": [10, 10], "spans": [{"floor": 0, "ceiling": 9, "level": 0.5}]},
            {"min": [10, 0], "max": [20, 10], "spans": [{"floor": 0, "ceiling": 3}, {"floor": 6, "ceiling": 9}]},
            {"min": [20, 0], "max": [30, 10], "spans": [{"floor": 0, "ceiling": 9, "lift": {"name": "lift", "travel": 6}}]},
        ],
        "portals": [
            {"cells": ["hall", 1]},
            {"cells": [1, 2], "along": [3, 7], "openings": [{"bottom": 0, "top": 3, "door": {"name": "door"}}, {"bottom": 6, "top": 9}]},
        ],
        "walls": [], "lights": [], "sprites": [],
    })
}

fn plan_with(change: impl FnOnce(&mut Value)) -> Plan {
    let mut document = document();
    change(&mut document);
    serde_json::from_value(document).unwrap()
}

fn world_with(change: impl FnOnce(&mut Value)) -> World {
    World::new(&plan_with(change)).unwrap()
}

fn world() -> World {
    world_with(|_| {})
}

fn set_door(world: &mut World, open: f32) {
    let (door, ..) = world.doors().next().unwrap();
    world.set_door(door, open).unwrap();
}

fn set_lift(world: &mut World, raised: f32) {
    let (lift, ..) = world.lifts().next().unwrap();
    world.set_lift(lift, raised).unwrap();
}
