use glam::vec3;
use serde_json::json;
use span_world::{Body, EditError, Sprite, Vec2, Vec3, World, geometry::Part};

use crate::{set_door, set_lift, world, world_with};

const BODY: Body = Body::new(0.5, 2.0, 0.5);

#[test]
fn a_boundary_belongs_to_what_lies_east_south_and_above_in_every_query() {
    let world = world();
    let cases = [
        ([10.0, 5.0, 0.0], Some(1)),
        ([10.0, 5.0, 3.0], None),
        ([10.0, 5.0, 6.0], Some(2)),
        ([10.0, 5.0, 9.0], None),
        ([0.0, 0.0, 0.0], Some(0)),
        ([5.0, 10.0, 1.0], None),
        ([30.0, 5.0, 1.0], None),
        ([f32::NAN, 5.0, 1.0], None),
    ];
    for (point, span) in cases.map(|(point, span)| (Vec3::from(point), span)) {
        assert_eq!(world.span_at(point).map(|span| span.index()), span, "{point}");
        assert_eq!(
            [world.sees(point, point), world.light_at(point).ambient != Vec3::ZERO],
            [span.is_some(); 2],
            "{point}"
        );
        assert_eq!(
            world.support(point, Body::new(0.5, 0.1, 0.0)).map(|support| support.span.index()),
            span,
            "{point}"
        );
    }
}

#[test]
fn support_takes_account_of_the_feet_the_step_and_the_headroom() {
    let world = world();
    let floor = |height: f32, body| world.support(vec3(15.0, 5.0, height), body).map(|support| support.floor);
    assert_eq!(
        [0.0, 0.9, 1.5, 5.4, 5.5, 6.9].map(|height| floor(height, BODY)),
        [Some(0.0), Some(0.0), None, None, Some(6.0), Some(6.0)]
    );
    assert_eq!(floor(0.0, Body::new(0.5, 3.1, 0.5)), None);
}

#[test]
fn a_body_slides_along_a_wall_across_the_seam_between_cells() {
    let feet = world().slide(vec3(5.0, 1.0, 0.0), Vec2::new(10.0, -10.0), BODY);
    assert!(feet.abs_diff_eq(vec3(15.0, 0.5, 0.0), 0.01), "{feet}");
}

#[test]
fn a_body_walks_up_a_slope_and_no_speed_takes_it_through_a_wall() {
    let world = world_with(|document| {
        document["cells"][0]["spans"][0]["floor"] = json!({"corner": 0, "rise": [6, 0]});
    });
    let feet = world.slide(vec3(1.0, 1.0, 0.6), Vec2::X * 1e9, BODY);
    assert!(feet.abs_diff_eq(vec3(19.5, 1.0, 6.0), 0.01), "{feet}");
}

#[test]
fn one_move_of_a_door_changes_collision_and_rays_together() {
    let mut world = world();
    let mut through = |open| {
        set_door(&mut world, open);
        let sees = |height| world.sees(vec3(15.0, 5.0, height), vec3(25.0, 5.0, height));
        (sees(0.5), sees(2.5), world.slide(vec3(15.0, 5.0, 0.0), Vec2::X * 10.0, BODY).x > 20.0)
    };
    assert_eq!(
        [0.0, 0.5, 0.7, 1.0].map(&mut through),
        [(false, false, false), (true, false, false), (true, false, true), (true, true, true)]
    );
}

#[test]
fn a_lift_raises_its_floor_and_closes_the_openings_below_it() {
    let mut world = world();
    set_door(&mut world, 1.0);
    set_lift(&mut world, 1.0);
    let hit = world.raycast(vec3(15.0, 5.0, 1.0), vec3(25.0, 5.0, 1.0)).unwrap();
    assert!((hit.distance - 5.0).abs() < 1e-4 && hit.surface.unwrap().1.part == Part::Side);
    assert_eq!(world.span_at(vec3(25.0, 5.0, 5.9)), None);
    assert!(world.slide(vec3(15.0, 5.0, 6.0), Vec2::X * 10.0, BODY).abs_diff_eq(vec3(25.0, 5.0, 6.0), 0.01));
}

#[test]
fn glass_stops_bodies_and_rays_but_not_sight_and_smoke_stops_nothing() {
    for (material, passable, expected) in
        [("stone", false, [false; 3]), ("glass", false, [true, false, false]), ("glass", true, [true; 3])]
    {
        let wall = json!([{"from": [4, -5], "to": [6, 15], "bottom": 0, "top": 9, "material": material, "passable": passable}]);
        let world = world_with(|document| document["walls"] = wall);
        for (from, to) in
            [(vec3(2.0, 5.0, 1.0), vec3(8.0, 5.0, 1.0)), (vec3(8.0, 5.0, 1.0), vec3(2.0, 5.0, 1.0))]
        {
            let walked = world.slide(from.with_z(0.0), (to - from).truncate(), BODY);
            assert_eq!(
                [world.sees(from, to), world.raycast(from, to).is_none(), (walked.x - to.x).abs() < 0.01],
                expected
            );
        }
    }
}

#[test]
fn an_attached_sprite_moves_turns_and_goes_with_its_parent() {
    let mut world = world();
    let mut body = Sprite::new(world.material_named("stone").unwrap(), vec3(5.0, 5.0, 1.0), Vec2::ONE);
    let (parent, mut gun) = (world.add_sprite(body).unwrap(), body);
    (gun.parent, gun.pos) = (Some(parent), vec3(2.0, 1.0, 0.5));
    let gun = world.add_sprite(gun).unwrap();
    (body.yaw, body.lifetime) = (90.0, Some(1.0));
    world.set_sprite(parent, body).unwrap();
    assert!(world.placed_sprites().last().unwrap().1.pos.abs_diff_eq(vec3(4.0, 7.0, 1.5), 1e-5));
    world.advance(1.0);
    world.add_sprite(body).unwrap();
    assert_eq!(
        [world.remove_sprite(parent), world.remove_sprite(gun)],
        [Err(EditError::Gone), Err(EditError::Gone)]
    );
}

#[test]
fn decals_are_bounded_and_expire() {
    let mut world = world();
    let (hit, stone) =
        (world.raycast(Vec3::ONE, Vec3::NEG_ONE).unwrap(), world.material_named("stone").unwrap());
    (0..World::MAX_DECALS + 2)
        .for_each(|number| world.add_decal(&hit, stone, 1.0, 1.0 + number as f32).unwrap());
    assert_eq!((world.totals().decals, world.totals().decals_replaced), (128, 2));
    world.advance(100.0);
    assert_eq!(world.totals().decals, 30);
}
