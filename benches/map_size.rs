//! A tick and a frame on a large map, beside the same on the station.
//!
//! `SQUAD_BENCH_MAP` names the large map. Without it, the station is repeated to 1008×1008.

use std::hint::black_box;

use criterion::Criterion;
use serde_json::{Value, json};
use squad_core::{Cell, Grid, Vec2};
use squad_scenario::{Level, Player, Scenario, Session};
use squad_view::View;

/// Twelve targets around the start, and a minute of random input. Two agents begin behind a wall.
fn fight(grid: &Grid) -> (Session, Player) {
    let symbol = |x, y| if grid.is_wall(Cell::new(x as i32, y as i32)) { '#' } else { '.' };
    let rows: Vec<String> =
        (0..grid.height()).map(|y| (0..grid.width()).map(|x| symbol(x, y)).collect()).collect();
    let middle = Cell::new(grid.width() as i32 / 2, grid.height() as i32 / 2);
    let cut_off = |cell: Cell| {
        let other = cell.offset(7, 0);
        !grid.sees(cell.centre(), other.centre())
            && grid.find_path(cell, other).is_some_and(|path| (9.0..20.0).contains(&path.length()))
    };
    let start = tile_map::nearest_fit(middle.centre(), 500.0, 1.0, |pos| {
        grid.fits(pos, 1.0) && cut_off(Cell::at(pos))
    });
    let anchor = Cell::at(start.expect("the map has a wall to walk round")).centre();
    let target = |index: u8| {
        let ideal = anchor + Vec2::from_angle(f32::from(index) * 2.4) * (4.0 + f32::from(index));
        tile_map::nearest_fit(ideal, 100.0, 0.5, |pos| grid.fits(pos, 0.4))
    };
    let agents = [Vec2::ZERO, Vec2::Y * 0.6, Vec2::Y * -0.6, Vec2::new(7.0, 0.25), Vec2::new(7.0, -0.25)]
        .map(|offset| anchor + offset);
    let scenario: Value = json!({
        "version": 1, "level": {"rows": rows}, "targets": (0..12).map(target).collect::<Vec<_>>(),
        "squads": [{"anchor": anchor, "agents": agents, "script": [{"seconds": 4}, {"seconds": 56, "random": 1}]}],
    });
    Scenario::from_json(&scenario.to_string()).and_then(|scenario| scenario.start()).unwrap()
}

fn main() {
    let station = Level::station();
    let large = match std::env::var_os("SQUAD_BENCH_MAP") {
        Some(path) => Level::load(path.as_ref()).unwrap().grid().clone(),
        None => Grid::from_fn(1008, 1008, |cell| station.grid().is_wall(Cell::new(cell.x % 48, cell.y % 48)))
            .unwrap(),
    };
    let mut criterion = Criterion::default().configure_from_args();
    for (name, grid) in [("station", station.grid()), ("large", &large)] {
        let (mut session, mut player) = fight(grid);
        let (mut states, mut straggling) = (Vec::new(), 0);
        while player.advance(&mut session).unwrap() {
            straggling += u32::from(
                session.sim().agents().any(|agent| agent.gait() == squad_core::inspect::Gait::Straggling),
            );
            states.extend(session.position().is_multiple_of(60).then(|| session.sim().clone()));
        }
        println!(
            "{name}: {} shots, and a straggler in {straggling} of {} ticks",
            session.sim().shots(),
            session.position()
        );

        let begin = fight(grid);
        let (mut session, mut player) = begin.clone();
        criterion.bench_function(&format!("map size/tick/{name}"), |bencher| {
            bencher.iter(|| {
                if !player.advance(&mut session).unwrap() {
                    (session, player) = begin.clone();
                }
            });
        });
        let (mut view, mut states) = (View::new(&states[0]), states.iter().cycle());
        criterion.bench_function(&format!("map size/frame/{name}"), |bencher| {
            bencher.iter(|| {
                let sim = states.next().unwrap();
                view.cut_to(sim);
                view.draw(black_box(sim), 0.5).pixels()[0]
            });
        });
    }
    criterion.final_summary();
}
