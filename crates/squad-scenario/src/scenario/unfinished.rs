//! What a scenario asked for and did not get.

use std::fmt;

use squad_core::{BodyId, Cell, TICKS_PER_SECOND, Vec2};

/// A part of a scenario that did not happen, though nothing was refused. [`Player::warnings`](crate::Player::warnings)
/// lists them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unfinished {
    /// A `go_to` step ran out of time before its squad arrived.
    Walk {
        /// The squad's index in the scenario.
        squad: usize,
        /// The step's index in its script.
        step: usize,
        /// Where it was going.
        goal: Vec2,
        /// How far the anchor was from there, in tiles.
        distance: f32,
    },
    /// A `set_wall` never closed its cell, because the cell was never empty.
    Wall {
        /// The edit's index in the scenario.
        edit: usize,
        /// The cell.
        cell: Cell,
    },
    /// A target or a bystander had no path to the point that it was sent to.
    NoPath {
        /// The first such body.
        body: BodyId,
        /// The point.
        goal: Vec2,
        /// How many others there are.
        more: usize,
    },
    /// The run ended before something was due.
    Timed {
        /// The place in the scenario of the earliest such thing, such as `edits[2]`.
        place: String,
        /// Its tick.
        tick: u64,
        /// How many others there are.
        more: usize,
    },
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let others = |more: usize| if more > 0 { format!(" and {more} more") } else { String::new() };
        match self {
            Self::Walk { squad, step, goal, distance } => write!(
                f,
                "squads[{squad}].script[{step}]: go_to ran out of time {distance:.1} tiles from {goal}; give it more seconds"
            ),
            Self::Wall { edit, cell } => {
                write!(
                    f,
                    "edits[{edit}]: set_wall never closed {cell}, because a body or an anchor was in it"
                )
            }
            Self::NoPath { body, goal, more } => {
                write!(f, "{body}{}: go_to has no path to {goal}", others(*more))
            }
            Self::Timed { place, tick, more } => {
                let others = others(*more);
                let seconds = *tick as f64 / f64::from(TICKS_PER_SECOND);
                write!(f, "{place}{others} never happened: the run ended before {seconds:.2} s")
            }
        }
    }
}
