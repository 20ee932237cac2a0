use serde_json::{Value, json};
use span_world::{
    Plan, Vec2, Vec3, World,
    plan::{CellPlan, SpanPlan},
};

use crate::{document, plan_with, world};

#[test]
fn a_faulty_plan_is_refused_with_its_item_and_leaves_the_old_world_in_place() {
    let wall = |to: [u8; 2], top: u8| json!([{"from": [1, 1], "to": to, "bottom": 0, "top": top}]);
    let cases: [(&str, Value, &str); 26] = [
        ("/version", json!(2), "version: is 2, and this build reads version 1"),
        ("/cells", json!([]), "cells: there must be at least one"),
        ("/cells/1/min/0", json!(9), "cells[1]: overlaps cells[0]"),
        ("/cells/1/max/1", json!(0), "cells[1]: max must be beyond min"),
        ("/cells/2/max/0", json!(1e39), "cells[2]: min and max must be from -1000000 to 1000000"),
        ("/cells/1/spans/1/floor", json!(2), "cells[1].spans[1]: overlaps or is below"),
        (
            "/cells/1/spans/1/floor",
            json!({"corner": 6, "rise": [-4, 0]}),
            "cells[1].spans[1]: overlaps or is below",
        ),
        (
            "/cells/0/spans/0/floor",
            json!({"corner": 0, "rise": [5, 5]}),
            "cells[0].spans[0]: its ceiling must be above",
        ),
        (
            "/cells/0/spans/0/floor",
            json!({"corner": 0, "rise": [-500, 0]}),
            "cells[0].spans[0]: the rise for each unit",
        ),
        (
            "/cells/0/spans/0",
            json!({"floor": 0, "ceiling": 9, "materials": [0, "glass", 0]}),
            "must be opaque or sky",
        ),
        ("/cells/2/spans/0/lift/travel", json!(9), "cells[2].spans[0]: its lift would reach the ceiling"),
        ("/portals/0/cells/0", json!("hal"), "portals[0]: there is no cell \"hal\""),
        ("/portals/0/cells/1", json!(3), "portals[0]: there is no cell 3"),
        ("/portals/0/cells/1", json!(2), "portals[0]: its cells share no side"),
        ("/portals/0/cells", json!([2, 1]), "portals[1]: overlaps portals[0]"),
        ("/portals/1/along/1", json!(11), "portals[1]: along must be from 0 to 10"),
        (
            "/portals/1/openings/0/top",
            json!(4),
            "portals[1].openings[0]: is not within one span on each side",
        ),
        (
            "/portals/1/openings/1",
            json!({"bottom": 1, "top": 2}),
            "portals[1].openings[1]: overlaps or is below",
        ),
        ("/walls", wall([1, 1], 3), "walls[0]: has no length"),
        ("/walls", wall([2, 1], 0), "walls[0]: its top must be above its bottom"),
        ("/materials/1/name", json!("stone"), "materials[1]: the name \"stone\" is used twice"),
        ("/materials/1/albedo", json!("gray"), "materials[1]: there is no texture \"gray\""),
        (
            "/textures/0/image/pattern/size/0",
            json!(60000),
            "textures[0]: its width and height must be from 1 to 1024",
        ),
        (
            "/textures/0/image",
            json!({"drawing": {"palette": {}, "rows": ["x"]}}),
            "no colour in its palette for \"x\"",
        ),
        (
            "/lights",
            json!([{"pos": [15, 5, 4], "radius": 9, "color": "#ffffff", "intensity": 1}]),
            "lights[0]: is not inside any span",
        ),
        (
            "/sprites",
            json!([{"material": 0, "pos": [1, 1, 1], "size": [1, 1], "parent": 0}]),
            "sprites[0]: there is no earlier sprite 0",
        ),
    ];
    let mut world = world();
    let before = format!("{world:?}");
    for (pointer, value, expected) in cases {
        let error = world
            .replace(&plan_with(|document| *document.pointer_mut(pointer).unwrap() = value))
            .unwrap_err();
        assert!(error.to_string().contains(expected), "{pointer}: {error}");
    }
    assert!(format!("{world:?}") == before);
}

#[test]
fn a_list_past_its_limit_is_refused_while_it_is_read() {
    let mut document = document();
    document["materials"] = vec![document["materials"][0].clone(); 65].into();
    assert!(
        serde_json::from_value::<Plan>(document)
            .unwrap_err()
            .to_string()
            .contains("past the limit of 64 items")
    );
}

#[test]
fn a_plan_survives_being_written_and_read() {
    let plan = plan_with(|_| {});
    assert_eq!(serde_json::from_str::<Plan>(&serde_json::to_string(&plan).unwrap()).unwrap(), plan);
}

#[test]
fn the_largest_world_finds_each_of_its_cells_and_one_more_is_refused() {
    let mut plan = plan_with(|document| document["portals"] = json!([]));
    let corner = |index: usize| Vec2::new((index % 256) as f32, (index / 256) as f32) * 3.0;
    let cell = |index| CellPlan::new(corner(index), corner(index) + 3.0, [SpanPlan::new(0.0, 1.0)]);
    plan.cells = (0..World::MAX_ITEMS).map(cell).collect();
    let world = World::new(&plan).unwrap();
    assert!(
        (0..World::MAX_ITEMS)
            .all(|index| world.span_at(Vec3::from((corner(index), 0.0))).unwrap().index() == index)
    );
    plan.cells.push(cell(World::MAX_ITEMS));
    assert_eq!(World::new(&plan).unwrap_err().to_string(), "cells: is past the limit of 65536 cells");
}
