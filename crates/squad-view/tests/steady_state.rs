//! What a view keeps from frame to frame saves time, and never shows.

use squad_core::{AgentId, Cell, Command, Grid, Metrics, Param, Sim, Tuning, Vec2, WeaponId};
use squad_view::{Frame, Hud, Notice, Overlay, Timing, View};
use tile_map::{TileId, TileMap};

const SIDE: usize = 90;

fn level() -> (Sim, TileMap) {
    let grid = Grid::from_fn(SIDE, SIDE, |cell| cell.x % 7 == 3 && cell.y % 5 < 2).unwrap();
    let mut sim = Sim::new(
        grid,
        Tuning::default().with(Param::TargetHp, 100.0).unwrap().with(Param::MoveSpeed, 8.0).unwrap(),
    );
    sim.add_squad(Vec2::new(6.0, 8.0), 5).unwrap();
    sim.set_weapon(AgentId::from_number(1), WeaponId::BLADE).unwrap();
    (1..14_u8).for_each(|step| {
        _ = sim.add_target(Vec2::new(1.5 + 7.0 * f32::from(step % 12), 3.5 + 5.0 * f32::from(step))).unwrap()
    });
    let mut scenery = TileMap::default();
    for (name, every) in [("lamp", 41), ("beacon", 97), ("mesh", 5), ("coolant", 11)] {
        let mut layer = tile_map::Layer::new(SIDE, SIDE).unwrap();
        let cells = sim.grid().cells().filter(|cell| (cell.x * 3 + cell.y * 8) % every == 0);
        cells.for_each(|cell| layer.set(cell, TileId(1)).unwrap());
        layer.name = name.into();
        scenery.add_layer(layer).unwrap();
    }
    (sim, scenery)
}

/// The squad crosses the level and comes back, while a wall beside it keeps coming and going.
fn advance(sim: &mut Sim) {
    let way = if sim.tick() % 1600 < 800 { 1.0 } else { -1.0 };
    let direction = if sim.tick() % 200 < 160 { Vec2::new(1.0, 0.9) * way } else { Vec2::ZERO };
    let door = Cell::at(sim.squads()[0].anchor()).offset(3, -2);
    if sim.tick().is_multiple_of(90) {
        _ = sim.set_wall(door, !sim.grid().is_wall(door));
    }
    sim.step(&[(sim.squads()[0].id(), Command::walk(direction))]);
}

#[test]
fn a_view_that_has_been_drawing_gives_the_pixels_of_one_that_has_not() {
    for dark in [false, true] {
        let (mut sim, scenery) = level();
        let mut drawing = View::new(&sim).with_scenery(scenery);
        drawing.set_darkness(dark, &sim);
        let mut idle = drawing.clone();
        for tick in 0..1600 {
            advance(&mut sim);
            [&mut drawing, &mut idle].into_iter().for_each(|view| view.observe(&sim));
            let frame = drawing.draw(&sim, 0.5);
            assert!(tick % 31 != 0 || frame == idle.clone().draw(&sim, 0.5), "tick {tick}, dark {dark}");
        }
    }
}

#[test]
fn a_frame_with_every_overlay_allocates_nothing_after_the_first() {
    let (mut sim, scenery) = level();
    let (mut view, mut metrics, mut screen) =
        (View::new(&sim).with_scenery(scenery), Metrics::default(), Frame::new(0, 0));
    view.set_darkness(true, &sim);
    let (mut hud, mut timing) = (Hud::default(), Timing::default());
    timing.frame = std::time::Duration::from_millis(16);
    (hud.overlays, hud.inspected, hud.editing) =
        (Overlay::ALL.to_vec(), Some(AgentId::from_number(0)), Some(Param::MoveSpeed));
    (hud.timing, hud.status, hud.notice) =
        (Some(timing), Some("PAUSED".into()), Some(Notice::Done("saved ".repeat(50))));
    let mut frame = |sim: &mut Sim| {
        for _ in 0..8 {
            advance(sim);
            metrics.observe(sim);
            view.observe(sim);
        }
        view.draw_with_hud(sim, 0.5, &metrics, &hud, &mut screen);
    };
    assert!(allocation_counter::measure(|| frame(&mut sim)).count_total > 0, "the counter counts");
    assert_eq!(allocation_counter::measure(|| (0..200).for_each(|_| frame(&mut sim))).count_total, 0);
    assert!(sim.shots() > 50);
}
