//! The seventeen checks on the lab. Each starts from a fresh one, and says what it measured.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use serde::Serialize;
use span_raster::{Owner, View};
use span_world::{Camera, Plan, Sprite, Vec2, Vec3, geometry::Part};
use squad_scenario::{Stride, Walker};

use super::lab::{Lab, color_at, lens, owned};

/// The lamps, by their places in the plan.
const RED: usize = 0;
const BY_THE_CARVING: usize = 1;
const BEYOND_THE_DOOR: usize = 2;
/// The floor under the bridge, and the deck above that.
const UNDER: Vec3 = Vec3::new(256.0, 70.0, 0.0);
const DECK: Vec3 = Vec3::new(256.0, 70.0, 112.0);
/// The floor of the hall: beside the bridge, just inside the door, and further in.
const BESIDE: Vec3 = Vec3::new(130.0, 90.0, 0.0);
const THRESHOLD: Vec3 = Vec3::new(495.0, 128.0, 0.0);
const FURTHER: Vec3 = Vec3::new(420.0, 128.0, 0.0);

type Measure = fn(&mut Lab) -> Result<(bool, String)>;

const CHECKS: [(&str, Measure); 17] = [
    ("two spans share one XY", stacked),
    ("a sprite stands on each storey", sprites_on_both),
    ("a moving red lamp lights the upper storey", moving_light),
    ("a solid floor stops its light", |lab| red_light(lab, UNDER, false)),
    ("an opening admits it", |lab| red_light(lab, BESIDE, true)),
    ("a door changes what is visible", door_and_sight),
    ("a door changes how light spreads", door_and_light),
    ("a door changes the shadow", door_and_shadow),
    ("a flash lights sprite, weapon, wall and floor, and expires", flash),
    ("the normal-mapped wall responds to light", relief),
    ("the emissive panel shows in the dark", panel),
    ("the corridor has its own fog", fog),
    ("the BSP view accounts for the cells", partition),
    ("the light view shows the cells affected", light_count),
    ("the depth view accounts for occlusion", occlusion),
    ("the counters show culling", culling),
    ("the application holds no drawing loop", one_call),
];

#[derive(Serialize)]
pub struct Finding {
    pub check: usize,
    pub title: &'static str,
    pub passed: bool,
    pub measured: String,
}

pub fn run(plan: &Plan) -> Vec<Finding> {
    (1..=CHECKS.len()).map(|check| run_one(plan, check)).collect()
}

fn run_one(plan: &Plan, check: usize) -> Finding {
    let (title, measure) = CHECKS[check - 1];
    let (passed, measured) = Lab::new(plan)
        .and_then(|mut lab| measure(&mut lab))
        .unwrap_or_else(|error| (false, format!("{error:#}")));
    Finding { check, title, passed, measured }
}

/// A camera that looks down at a point of a floor from the west.
fn above(point: Vec3) -> Camera {
    Camera::new(point + Vec3::new(-20.0, 0.0, 40.0), 0.0, -60.0)
}

fn stacked(lab: &mut Lab) -> Result<(bool, String)> {
    let (lower, upper, between) = (lab.span(UNDER)?, lab.span(DECK)?, lab.world.span_at(UNDER.with_z(100.0)));
    Ok((
        lower != upper && between.is_none(),
        format!(
            "spans {} and {}, with {} between",
            lower.index(),
            upper.index(),
            between.map_or("solid", |_| "free space")
        ),
    ))
}

fn sprites_on_both(lab: &mut Lab) -> Result<(bool, String)> {
    let (ids, camera) = ([lab.sprite("lower")?, lab.sprite("upper")?], lab.camera("start")?);
    let spans = ids.map(|id| lab.world.span_at(lab.world.sprite(id)?.pos));
    let picture = lab.draw(&camera, View::Final);
    let [lower, upper] = ids.map(|id| owned(picture, |owner| owner == Owner::Sprite(id)).len());
    Ok((
        spans == [lab.span(UNDER)?, lab.span(DECK)?].map(Some) && lower.min(upper) > 100,
        format!("{lower} and {upper} pixels"),
    ))
}

/// What the red lamp adds to a point of a floor, in the picture and in the world's own answer.
fn red_light(lab: &mut Lab, point: Vec3, should_reach: bool) -> Result<(bool, String)> {
    let (id, light) = lab.keep_light(RED)?;
    let (with, answer) =
        (lab.color(&above(point), View::LightLevel, point)?, lab.world.light_at(point).lamps);
    lab.world.remove_light(id)?;
    let gain = with - lab.color(&above(point), View::LightLevel, point)?;
    let passed = if should_reach {
        gain.x > 10.0 && gain.x > 3.0 * gain.y && answer.x > 0.1
    } else {
        gain == Vec3::ZERO && answer == Vec3::ZERO
    };
    Ok((
        passed && light.pos.distance(point) < light.radius,
        format!("red gains {} and green {}", gain.x, gain.y),
    ))
}

/// As the lamp swings, the end of the deck that it is over is the redder.
fn moving_light(lab: &mut Lab) -> Result<(bool, String)> {
    let mut swinging = Lab { world: lab.world.clone(), renderer: lab.renderer.clone() };
    let (is_lit, gains) = red_light(lab, DECK, true)?;
    swinging.keep_light(RED)?;
    let mut lead_after = |seconds| {
        swinging.world.advance(seconds);
        let [north, south] =
            [DECK, DECK.with_y(200.0)].map(|end| swinging.color(&above(end), View::LightLevel, end));
        anyhow::Ok(north?.x - south?.x)
    };
    let (first, later) = (lead_after(0.0)?, lead_after(3.0)?);
    Ok((is_lit && first > 10.0 && later < -10.0, format!("{gains}; north leads by {first}, then by {later}")))
}

fn door_and_sight(lab: &mut Lab) -> Result<(bool, String)> {
    let (camera, beyond) = (lab.camera("fog")?, lab.span(Vec3::new(570.0, 128.0, 10.0))?);
    let mut seen = |open| {
        lab.set_door(open)?;
        let picture = lab.draw(&camera, View::Final);
        anyhow::Ok((
            picture.counters().cells_visible,
            owned(picture, |owner| matches!(owner, Owner::Surface(span, _) if span == beyond)).len(),
        ))
    };
    let (shut, open) = (seen(0.0)?, seen(1.0)?);
    Ok((
        shut.0 < open.0 && shut.1 == 0 && open.1 > 100,
        format!("{} cells shut, and {} open", shut.0, open.0),
    ))
}

fn door_and_light(lab: &mut Lab) -> Result<(bool, String)> {
    lab.keep_light(BEYOND_THE_DOOR)?;
    let hall = lab.span(THRESHOLD)?;
    let mut reaches = |open| {
        lab.set_door(open)
            .map(|()| (lab.world.lights_in(hall).count(), lab.world.light_at(THRESHOLD).lamps.z))
    };
    let (shut, open) = (reaches(0.0)?, reaches(1.0)?);
    Ok((
        shut == (0, 0.0) && open.0 == 1 && open.1 > 0.1,
        format!("{:.2} in the hall shut, and {:.2} open", shut.1, open.1),
    ))
}

fn door_and_shadow(lab: &mut Lab) -> Result<(bool, String)> {
    lab.keep_light(BEYOND_THE_DOOR)?;
    let mut lit = |open, point| {
        lab.set_door(open)?;
        lab.color(&above(point), View::ShadowMask, point).map(|mask| mask == Vec3::splat(255.0))
    };
    let found = [lit(0.3, THRESHOLD)?, lit(0.3, FURTHER)?, lit(1.0, FURTHER)?];
    let [near, ajar, open] = found.map(|lit| if lit { "lit" } else { "dark" });
    Ok((found == [true, false, true], format!("ajar: {near} near and {ajar} further; open: {open}")))
}

fn flash(lab: &mut Lab) -> Result<(bool, String)> {
    let mut walker = Walker::at(Camera::new(Vec3::new(190.0, 150.0, 48.0), 15.0, 0.0));
    let (camera, points) = (
        walker.camera(),
        [Vec3::new(256.0, 128.0, 30.0), Vec3::new(262.0, 256.0, 40.0), Vec3::new(270.0, 190.0, 0.0)],
    );
    let (swinging, _) = lab.keep_light(RED)?;
    lab.world.remove_light(swinging)?;
    let lower = lab.sprite("lower")?;
    let weapon = lab.world.placed_sprites().find(|(_, sprite)| sprite.parent == Some(lower));
    let weapon = Owner::Sprite(weapon.context("the lower sprite has no weapon")?.0);
    let [x, y] = *owned(lab.draw(&camera, View::LightLevel), |owner| owner == weapon)
        .first()
        .context("the weapon is not in sight")?;
    let levels = |lab: &mut Lab| {
        let [sprite, wall, floor] = points.map(|point| lab.color(&camera, View::LightLevel, point));
        anyhow::Ok([sprite?.x, color_at(lab.draw(&camera, View::LightLevel), x, y).x, wall?.x, floor?.x])
    };
    let before = levels(lab)?;
    walker.fire(&mut lab.world);
    let gains: Vec<f32> = levels(lab)?.iter().zip(&before).map(|(during, before)| during - before).collect();
    (0..12).for_each(|_| walker.step(&mut lab.world, Stride::default()));
    Ok((
        gains.iter().all(|&gain| gain > 10.0) && levels(lab)? == before,
        format!("they gain {gains:?} for under 0.2 s"),
    ))
}

/// With the lamp to the left, texels that face left are the brighter; with it to the right, the others are.
fn relief(lab: &mut Lab) -> Result<(bool, String)> {
    let ((id, mut light), camera) =
        (lab.keep_light(BY_THE_CARVING)?, Camera::new(Vec3::new(112.0, 30.0, 56.0), -90.0, 0.0));
    let normals = lab.draw(&camera, View::Normal).clone();
    let mut contrast = |x: f32| {
        light.pos = Vec3::new(x, 20.0, 56.0);
        lab.world.set_light(id, light)?;
        let picture = lab.draw(&camera, View::Final);
        let facing = |side: f32| {
            let pixels = owned(picture, |_| true)
                .into_iter()
                .filter(|&[x, y]| (color_at(&normals, x, y).x - 128.0) * side > 40.0);
            let (sum, count) = pixels
                .fold((0.0, 0.0), |(sum, count), [x, y]| (sum + color_at(picture, x, y).x, count + 1.0));
            sum / f32::max(count, 1.0)
        };
        anyhow::Ok(facing(-1.0) - facing(1.0))
    };
    let (left, right) = (contrast(40.0)?, contrast(184.0)?);
    Ok((left > 20.0 && right < -20.0, format!("left faces lead by {left:.0}, then by {right:.0}")))
}

fn panel(lab: &mut Lab) -> Result<(bool, String)> {
    let ((id, _), camera) = (lab.keep_light(RED)?, Camera::new(Vec3::new(70.0, 128.0, 56.0), 180.0, 0.0));
    lab.world.remove_light(id)?;
    let picture = lab.draw(&camera, View::Final);
    let brightest = |wanted: fn(Part) -> bool| {
        let pixels = owned(picture, |owner| matches!(owner, Owner::Surface(_, part) if wanted(part)));
        pixels.into_iter().map(|[x, y]| color_at(picture, x, y).max_element()).fold(0.0, f32::max)
    };
    let (panel, wall) =
        (brightest(|part| matches!(part, Part::Wall(_))), brightest(|part| part == Part::Side));
    Ok((panel > 200.0 && wall < 50.0, format!("{panel} on the panel, and {wall} round it")))
}

fn fog(lab: &mut Lab) -> Result<(bool, String)> {
    let (id, _) = lab.keep_light(RED)?;
    lab.world.remove_light(id)?;
    let mut blueness = |eye: Vec3, ahead: f32| {
        let color = lab.color(&Camera::new(eye, 0.0, 0.0), View::Final, eye.with_z(0.0) + Vec3::X * ahead)?;
        anyhow::Ok(color.z - color.x)
    };
    let (corridor, hall) = (Vec3::new(530.0, 115.0, 48.0), Vec3::new(20.0, 85.0, 48.0));
    let (near, far, outside) =
        (blueness(corridor, 90.0)?, blueness(corridor, 410.0)?, blueness(hall, 410.0)?);
    Ok((
        far > near + 20.0 && outside < 10.0,
        format!("blue leads by {near} near, {far} far, {outside} in the hall"),
    ))
}

/// From above, the partition finds every floor's own cell, and the view has one colour for each leaf.
fn partition(lab: &mut Lab) -> Result<(bool, String)> {
    let mut camera = Camera::new(Vec3::new(640.0, 128.0, 1000.0), -90.0, -90.0);
    camera.projection = span_world::Projection::Orthographic(800.0);
    let (picture, lens) = (lab.draw(&camera, View::Bsp).clone(), lens(&camera)?);
    let (mut cells, mut pairs, mut wrong) = (BTreeSet::new(), BTreeSet::new(), 0);
    for [x, y] in owned(&picture, |owner| matches!(owner, Owner::Surface(_, Part::Floor))) {
        let Some(Owner::Surface(span, _)) = picture.owner_at(x, y) else { continue };
        let (point, cell) = (
            lens.unproject(Vec2::new(x.into(), y.into()) + 0.5, 1.0).truncate(),
            lab.world.span(span).map(|span| span.cell()),
        );
        wrong += usize::from(lab.world.cell_at(point) != cell);
        cells.insert(cell);
        pairs.insert((lab.world.leaf_at(point), color_at(&picture, x, y).to_array().map(f32::to_bits)));
    }
    let (leaves, colors) = (
        BTreeSet::from_iter(pairs.iter().map(|pair| pair.0)).len(),
        BTreeSet::from_iter(pairs.iter().map(|pair| pair.1)).len(),
    );
    let all = lab.world.totals().cells;
    Ok((
        wrong == 0 && cells.len() == all && leaves > 1 && [leaves, colors] == [pairs.len(); 2],
        format!("{} of {all} cells, in {leaves} leaves of {colors} colours", cells.len()),
    ))
}

fn light_count(lab: &mut Lab) -> Result<(bool, String)> {
    lab.keep_light(RED)?;
    let camera = lab.camera("storeys")?;
    let (picture, mut lit) = (lab.draw(&camera, View::DynamicLightCount).clone(), BTreeMap::new());
    for [x, y] in owned(&picture, |_| true) {
        if let Some(Owner::Surface(span, _)) = picture.owner_at(x, y) {
            *lit.entry(span).or_insert(false) |= color_at(&picture, x, y) != Vec3::ZERO;
        }
    }
    let count = lit.values().filter(|&&lit| lit).count();
    let explained = lit.iter().all(|(&span, &lit)| !lit || lab.world.lights_in(span).count() == 1);
    let storeys = [lab.span(UNDER)?, lab.span(DECK)?].map(|span| lit.get(&span).copied());
    Ok((
        explained && storeys == [Some(false), Some(true)],
        format!("{count} of {} spans in view are lit", lit.len()),
    ))
}

/// Each surface pixel's depth is a ray's, the view shows that depth, and the deck hides part of the lower sprite.
fn occlusion(lab: &mut Lab) -> Result<(bool, String)> {
    let (camera, lower) = (lab.camera("occlusion")?, lab.sprite("lower")?);
    let (picture, lens) = (lab.draw(&camera, View::Depth).clone(), lens(&camera)?);
    let mut worst = 0.0_f32;
    for [x, y] in owned(&picture, |_| true).into_iter().step_by(7) {
        let depth = picture.depth_at(x, y).context("a pixel has no depth")?;
        let point = |depth| lens.unproject(Vec2::new(x.into(), y.into()) + 0.5, depth);
        let first = lab.world.sees(camera.pos, point(depth - 1.0));
        worst = worst.max(if first {
            (color_at(&picture, x, y).x - 255.0 * 256.0 / (256.0 + depth)).abs()
        } else {
            255.0
        });
    }
    let head = lab
        .world
        .sprite(lower)
        .map(|sprite| sprite.pos + Vec3::Z * (0.9 * sprite.size.y))
        .and_then(|head| lens.project(head));
    let (head, depth) = head.context("the lower sprite is out of view")?;
    let (shown, cover) = (
        owned(&picture, |owner| owner == Owner::Sprite(lower)).len(),
        picture.depth_at(head.x as u16, head.y as u16),
    );
    let hidden = cover.is_some_and(|cover| cover < depth - 20.0);
    Ok((
        worst <= 1.0 && shown > 20 && hidden,
        format!(
            "within {worst:.1} of the rays; the sprite's head is {}",
            if hidden { "hidden" } else { "seen" }
        ),
    ))
}

fn culling(lab: &mut Lab) -> Result<(bool, String)> {
    let camera = lab.camera("corridor")?;
    let it = *lab.draw(&camera, View::Final).counters();
    let pairs = [
        (it.cells_visible, it.world.cells),
        (it.surfaces_drawn, it.world.surfaces),
        (it.lights_relevant, it.world.lights),
        (it.sprites_drawn, it.world.sprites),
    ];
    let [cells, surfaces, lights, sprites] = pairs.map(|(some, all)| format!("{some}/{all}"));
    Ok((
        it.portal_culling && pairs.iter().all(|&(some, all)| 2 * some < all),
        format!("{cells} cells, {surfaces} surfaces, {lights} lights, {sprites} sprites"),
    ))
}

/// Sprites that are only registered are all drawn by the one call that draws the surfaces.
fn one_call(lab: &mut Lab) -> Result<(bool, String)> {
    let (camera, material) = (
        Camera::new(Vec3::new(10.0, 128.0, 48.0), 0.0, 0.0),
        lab.world.material_named("brick").context("there is no brick")?,
    );
    let sprite = |index: u8| {
        Sprite::new(
            material,
            Vec3::new(90.0, 80.0 + 10.0 * f32::from(index % 10), 20.0 + 10.0 * f32::from(index / 10)),
            Vec2::splat(6.0),
        )
    };
    let ids = (0..50).map(|index| lab.world.add_sprite(sprite(index))).collect::<Result<Vec<_>, _>>()?;
    let picture = lab.draw(&camera, View::Final);
    let shown =
        ids.iter().filter(|&&id| !owned(picture, |owner| owner == Owner::Sprite(id)).is_empty()).count();
    Ok((
        shown == ids.len(),
        format!("one call drew {} surfaces and {shown} of 50 new sprites", picture.counters().surfaces_drawn),
    ))
}

#[cfg(test)]
mod tests {
    use span_world::{
        Color,
        plan::{CellPlan, Height, SpanPlan, WallPlan},
    };

    use super::*;

    fn screen(plan: &mut Plan, from: [f32; 2], to: [f32; 2]) {
        plan.walls.push(WallPlan::new(from.into(), to.into(), 0.0, 256.0, "brick"));
    }

    /// For each check in order, a change to the lab that it must notice.
    const SPOILERS: [fn(&mut Plan); CHECKS.len()] = [
        |plan| plan.cells[1].spans[0].ceiling = Height::Level(112.0),
        |plan| plan.sprites[2].pos = Vec3::new(256.0, 60.0, 0.0),
        |plan| plan.lights[RED].color = Color::WHITE,
        |plan| plan.lights[RED].pos.z = 60.0,
        |plan| plan.portals[0].openings.truncate(1),
        |plan| screen(plan, [500.0, 20.0], [500.0, 240.0]),
        |plan| plan.lights[BEYOND_THE_DOOR].pos.x = 500.0,
        |plan| plan.lights[BEYOND_THE_DOOR].shadows = false,
        |plan| plan.sprites.truncate(0),
        |plan| plan.materials.iter_mut().for_each(|material| material.normal = None),
        |plan| plan.materials.iter_mut().for_each(|material| material.emissive = None),
        |plan| plan.cells.iter_mut().for_each(|cell| cell.spans[0].fog = None),
        |plan| {
            plan.cells.push(CellPlan::new(
                Vec2::splat(5000.0),
                Vec2::splat(5100.0),
                [SpanPlan::new(0.0, 9.0)],
            ))
        },
        |plan| plan.lights[RED].pos.z = 60.0,
        |plan| plan.sprites[0].pos.x = 210.0,
        |plan| {
            plan.cameras
                .values_mut()
                .for_each(|camera| camera.projection = span_world::Projection::Orthographic(300.0))
        },
        |plan| screen(plan, [60.0, 100.0], [60.0, 128.0]),
    ];

    #[test]
    fn a_lamp_that_stands_still_and_a_sentry_with_no_weapon_are_noticed() {
        let mut plan = squad_scenario::lab();
        plan.lights[RED].swing = None;
        plan.sprites.remove(1);
        assert!(!run_one(&plan, 3).passed);
        assert_eq!(run_one(&plan, 9).measured, "the lower sprite has no weapon");
    }

    #[test]
    fn each_check_passes_on_the_lab_and_fails_when_what_it_checks_is_spoiled() {
        for (check, spoil) in (1..).zip(SPOILERS) {
            let mut plan = squad_scenario::lab();
            let Finding { passed, measured, .. } = run_one(&plan, check);
            assert!(passed, "check {check} failed: {measured}");
            spoil(&mut plan);
            assert!(Lab::new(&plan).is_ok() && !run_one(&plan, check).passed, "check {check} did not notice");
        }
    }
}
