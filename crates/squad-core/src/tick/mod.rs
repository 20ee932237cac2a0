//! The phases of a tick. Each finishes for every agent before the next begins.
//!
//! A phase's signature says what it reads and what it writes. For each squad, it works on a packed copy of what is
//! near that squad.

pub(crate) mod aim;
pub(crate) mod anchor;
pub(crate) mod blades;
pub(crate) mod bullets;
mod chooser;
pub(crate) mod claims;
mod close_quarters;
pub(crate) mod decisions;
mod designation;
mod far_ways;
pub(crate) mod fire;
pub(crate) mod growth;
pub(crate) mod harm;
mod journey;
mod lane_avoidance;
pub(crate) mod movement;
pub(crate) mod orders;
pub(crate) mod posts;
pub(crate) mod registry;
mod route;
pub(crate) mod scratch;
pub(crate) mod sights;
pub(crate) mod sleep;
pub(crate) mod slots;
mod solid;
mod steering;
pub(crate) mod targets;
mod throng;
pub(crate) mod traffic;
pub(crate) mod waiting;

use tile_map::{Cell, Grid};

use crate::{
    Target,
    world::{derived::Derived, level::Level},
};

/// What the phases from commands to firing all read, and none of them changes.
#[derive(Clone, Copy)]
pub(crate) struct Frozen<'a> {
    pub tick: u64,
    /// What stops bodies.
    pub grid: &'a Grid,
    /// The same level for the rules, which see across its low walls.
    pub walls: &'a Level,
    /// The cells that changed at the start of this tick, and whether each is now a wall.
    pub doors: &'a [(Cell, bool)],
    pub derived: &'a Derived,
    pub targets: &'a [Target],
}
