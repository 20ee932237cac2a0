//! A battle of any size at one density, under random input.

use serde_json::json;
use squad_scenario::{Player, Scenario, Session};

/// Each squad has a square of this side, with twelve targets in it.
const PLOT: usize = 26;

pub fn battle(columns: usize, rows: usize, seed: usize) -> (Session, Player) {
    let mut dice = oorandom::Rand32::new(1 + seed as u64);
    let near_start = |at: usize| (at % PLOT).abs_diff(PLOT / 2) <= 2;
    let mut symbol =
        |x, y| if dice.rand_float() < 0.05 && !(near_start(x) && near_start(y)) { '#' } else { '.' };
    let level: Vec<String> =
        (0..rows * PLOT).map(|y| (0..columns * PLOT).map(|x| symbol(x, y)).collect()).collect();
    let squad = |index: usize| {
        let anchor = [index % columns, index / columns].map(|plot| (plot * PLOT + PLOT / 2) as f32 + 0.5);
        json!({"anchor": anchor, "script": [{"seconds": 60, "random": seed * columns * rows + index}]})
    };
    let squads: Vec<_> = (0..columns * rows).map(squad).collect();
    let scenario =
        json!({"version": 1, "level": {"rows": level}, "scatter": 12 * squads.len(), "squads": squads});
    Scenario::from_json(&scenario.to_string()).and_then(|scenario| scenario.start()).unwrap()
}
