use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use span_raster::{Renderer, View};
use span_world::{Vec2, World};
use squad_scenario::{LAB, Stride, Walker, lab, load_world};

/// Turns to each point in turn and walks at it, for at most five seconds each.
fn walk(walker: &mut Walker, world: &mut World, route: &[[f32; 2]]) {
    for &point in route {
        for _ in 0..300 {
            let offset = Vec2::from(point) - walker.feet().truncate();
            let turn = Vec2::from_angle(walker.camera().yaw.to_radians()).angle_to(offset);
            if offset.length() > 3.0 {
                walker.step(
                    world,
                    Stride::new(
                        Vec2::X * f32::from(turn.abs() < 0.1),
                        Vec2::X * (10.0 * turn).clamp(-2.0, 2.0),
                    ),
                );
            }
        }
    }
}

fn work(walker: &mut Walker, world: &mut World) {
    walker.work(world).unwrap();
    (0..70).for_each(|_| walker.step(world, Stride::default()));
}

#[test]
fn the_lab_can_be_walked_up_the_stairs_down_the_lift_and_through_the_door() {
    let mut world = World::new(&lab()).unwrap();
    let mut walker = Walker::new(&world);
    walk(&mut walker, &mut world, &[[28.0, 288.0], [256.0, 288.0], [256.0, 30.0]]);
    assert!(walker.feet().abs_diff_eq([256.0, 30.0, 112.0].into(), 3.0), "on the bridge: {}", walker.feet());
    work(&mut walker, &mut world);
    walk(&mut walker, &mut world, &[[256.0, -32.0]]);
    assert_eq!(walker.feet().z, 112.0, "on the lift");
    work(&mut walker, &mut world);
    walk(&mut walker, &mut world, &[[256.0, 128.0], [600.0, 128.0]]);
    assert!(
        walker.feet().abs_diff_eq([500.0, 128.0, 0.0].into(), 3.0),
        "at the shut door: {}",
        walker.feet()
    );
    work(&mut walker, &mut world);
    walk(&mut walker, &mut world, &[[1100.0, 128.0]]);
    assert!(walker.feet().x > 1090.0, "in the yard: {}", walker.feet());
}

#[test]
fn the_first_version_of_the_format_still_opens_whole() {
    let totals =
        load_world(concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/formats/world-1.json").as_ref())
            .unwrap()
            .totals();
    assert_eq!(
        [totals.cells, totals.spans, totals.portals, totals.surfaces, totals.lights, totals.sprites],
        [20, 21, 29, 141, 4, 5]
    );
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(items) => items.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

#[test]
fn hostile_numbers_in_a_world_file_never_panic() {
    let hostile =
        [0.0, -0.0, 1e-45, 1e-7, 0.01, 0.5, -1.0, 90.0, 255.0, 999_999.0, -1e6, 1e6, 3e38, 1e39, -1e308]
            .map(|number| json!(number));
    let whole = [0_u64, 1, 2, 255, 1024, 65_535, 1 << 32, u64::MAX].map(|number| json!(number));
    let changes = prop::collection::vec(
        (any::<prop::sample::Index>(), prop::sample::select([&hostile[..], &whole].concat())),
        1..4,
    );
    let mut original: Value = serde_json::from_str(LAB).unwrap();
    // The sky is by far the slowest texture to paint.
    original["textures"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .filter(|it| it["name"] == "clouds")
        .for_each(|it| it["image"]["pattern"]["size"] = json!([8, 8]));
    let built = std::cell::Cell::new(0);
    let config = ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(config, |(changes in changes, view in prop::sample::select(View::ALL))| {
        let mut document = original.clone();
        let mut places = numbers(&mut document);
        changes.into_iter().for_each(|(place, number)| **place.get_mut(&mut places) = number);
        let Some(mut world) = json_file::from_value(document).ok().and_then(|plan| World::new(&plan).ok()) else { return Ok(()) };
        built.set(built.get() + 1);
        let (mut walker, mut renderer) = (Walker::new(&world), Renderer::new(24, 16));
        renderer.set_view(view);
        walker.fire(&mut world);
        (0..3).for_each(|_| walker.step(&mut world, Stride::new(Vec2::splat(9.0), Vec2::ONE)));
        for camera in world.cameras().map(|(_, camera)| camera).chain([walker.camera()]) {
            prop_assert!(renderer.draw(&world, &camera).pixels().iter().all(|pixel| pixel >> 24 == 0));
        }
    });
    assert!(built.get() > 200, "only {built:?} were accepted, which tests little but the checks");
}
