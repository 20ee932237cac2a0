//! The path that one of a crew follows.

use serde::{Deserialize, Serialize};
use squad_core::{Cell, Event, Sim, Vec2};

/// A walk ends this near to its goal.
const ARRIVED: f32 = 0.1;
/// How many cells ahead a walker looks for a short cut.
const SHORT_CUT: usize = 8;
/// The room beside its body that a walker wants before it cuts a corner.
const MARGIN: f32 = 0.2;

/// A body with that room counts as no wider than this, so that it fits a passage of one cell.
const WIDEST: f32 = 0.48;

/// A bystander's walk along the shortest path to a goal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Walk {
    goal: Vec2,
    /// The points still to pass, last first. `None` until the way is looked for.
    ahead: Option<Vec<Vec2>>,
}

impl Walk {
    pub fn to(goal: Vec2) -> Self {
        Self { goal, ahead: None }
    }

    /// The offset to the point to make for: zero while there is no way, and `None` on arrival.
    pub fn next(&mut self, from: Vec2, radius: f32, sim: &Sim) -> Option<Vec2> {
        let grid = sim.grid();
        let goal = grid.push_out(self.goal, radius);
        if from.distance(goal) < ARRIVED {
            return None;
        }
        if self.ahead.iter().flatten().next_back().is_some_and(|&next| !grid.sees(from, next)) {
            self.ahead = None;
        }
        let ahead = self.ahead.get_or_insert_with(|| {
            let Some(path) = grid.find_path(Cell::at(from), Cell::at(self.goal)) else { return Vec::new() };
            std::iter::once(goal).chain(path.cells().iter().rev().skip(1).map(|cell| cell.centre())).collect()
        });
        while let [.., after, next] = ahead[..]
            && (from.distance(next) < ARRIVED + MARGIN && grid.sees(from, after)
                || from.distance(after) < SHORT_CUT as f32
                    && grid.fits_along(from, after, (radius + MARGIN).min(WIDEST)))
        {
            ahead.pop();
        }
        Some(match ahead[..] {
            [] => Vec2::ZERO,
            [_] => goal - from,
            [.., next] => next - from,
        })
    }

    /// Takes in the tick that just ran.
    pub fn observe(&mut self, sim: &Sim) {
        // Doors move before anything flies.
        let mut events = sim.events().iter().take_while(|event| !matches!(event, Event::Flew { .. }));
        if events.any(|event| self.is_upset_by(event)) {
            self.ahead = None;
        }
    }

    /// Whether a door has closed on or beside the way, or has opened while there was none.
    fn is_upset_by(&self, event: &Event) -> bool {
        let (&Event::CellChanged { cell, tile, .. }, Some(ahead)) = (event, &self.ahead) else {
            return false;
        };
        let is_beside = |point: &Vec2| (*point - cell.centre()).abs().max_element() < 1.5;
        if tile.is_wall() { ahead.iter().any(is_beside) } else { ahead.is_empty() }
    }
}
