//! Battles of any size at one density: each squad has a square plot of the level, and random input.

use serde_json::{Value, json};
use squad_scenario::{Player, Scenario, Session};

/// A level of plots, with a squad in the middle of each.
#[derive(Clone, Copy)]
pub struct Plots {
    pub columns: usize,
    pub rows: usize,
    /// The side of a plot, in tiles.
    pub side: usize,
    /// The share of cells that are walls.
    pub walls: f32,
    /// How many targets there are for each squad.
    pub targets: usize,
    pub seconds: u32,
    pub seed: usize,
}

impl Plots {
    /// The plain battle, which all others are measured against.
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows, side: 26, walls: 0.05, targets: 12, seconds: 60, seed: 0 }
    }

    pub fn scenario(self) -> Value {
        let Self { columns, rows, side, walls, targets, seconds, seed } = self;
        let mut dice = oorandom::Rand32::new(1 + seed as u64);
        let near_start = |at: usize| (at % side).abs_diff(side / 2) <= 2;
        let mut symbol =
            |x, y| if dice.rand_float() < walls && !(near_start(x) && near_start(y)) { '#' } else { '.' };
        let level: Vec<String> =
            (0..rows * side).map(|y| (0..columns * side).map(|x| symbol(x, y)).collect()).collect();
        let squad = |index: usize| {
            let anchor = [index % columns, index / columns].map(|plot| (plot * side + side / 2) as f32 + 0.5);
            json!({"anchor": anchor, "script": [{"seconds": seconds, "random": seed * columns * rows + index}]})
        };
        let squads: Vec<_> = (0..columns * rows).map(squad).collect();
        json!({"version": 1, "level": {"rows": level}, "scatter": targets * squads.len(), "squads": squads})
    }
}

pub fn start(scenario: &Value) -> (Session, Player) {
    Scenario::from_json(&scenario.to_string()).and_then(|scenario| scenario.start()).unwrap()
}
