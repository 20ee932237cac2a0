//! The fog of war: what the squad has never seen, what it remembers, and what is in view.

use squad_core::{Cell, Grid, Sim, TeamId, Vec2};

use crate::{
    effects::Effects,
    lamp::Lamps,
    lighting::{GLOW_RADIUS, TORCH_HALF_ANGLE, TORCH_RADIUS, blast_centre, blast_light_radius},
};

/// An agent makes out a lamp's light this many tiles away.
const SIGHT: i32 = 13;
/// A light shows a place out to this share of its radius. Beyond that it is too faint.
const USEFUL: f32 = 0.85;
/// Only this many agents, the first that are near the camera, are asked what they see.
const WATCHERS: usize = 20;
/// No more cells than this are in view of one squad.
const ROOM: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sight {
    Unseen,
    Remembered,
    InView,
}

/// Each grid marks its cells as walls.
#[derive(Clone, Debug)]
pub(crate) struct Fog {
    seen: Grid,
    in_view: Grid,
    /// The cells that `in_view` marks, so that clearing it does not depend on the size of the map.
    marked: Vec<Cell>,
}

impl Fog {
    pub fn new(grid: &Grid) -> Self {
        let blank = Grid::new(grid.width(), grid.height()).expect("another grid has this size");
        Self { seen: blank.clone(), in_view: blank, marked: Vec::with_capacity(ROOM) }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Sight {
        match (self.seen.contains(cell) && self.seen.is_wall(cell), self.in_view.is_wall(cell)) {
            (false, _) => Sight::Unseen,
            (true, false) => Sight::Remembered,
            (true, true) => Sight::InView,
        }
    }

    /// An open cell is in view if an agent of a team sees it and a torch, a glow, a lamp or a blast lights it.
    pub fn observe(&mut self, sim: &Sim, lamps: &Lamps, effects: &Effects, focus: Vec2, team: TeamId) {
        let grid = sim.opaque_grid();
        self.marked.drain(..).for_each(|cell| _ = self.in_view.set_wall(cell, false));
        let watchers = || {
            sim.agents()
                .filter(|agent| agent.team() == team && agent.pos().distance(focus) < 2.0 * SIGHT as f32)
                .take(WATCHERS)
        };
        let beam = TORCH_HALF_ANGLE.cos();
        for agent in watchers() {
            self.reveal(grid, agent.pos(), TORCH_RADIUS, |point| {
                let offset = point - agent.pos();
                offset.length() < GLOW_RADIUS * USEFUL || agent.facing().dot(offset) > beam * offset.length()
            });
        }
        let lamps = lamps.around(focus, SIGHT + 4).map(|lamp| (lamp.pos, lamp.radius));
        let blasts = effects
            .blasts()
            .map(|(blast, radius)| (blast_centre(sim, blast.pos), blast_light_radius(radius)));
        for (pos, radius) in lamps.chain(blasts.filter(|(pos, _)| pos.distance(focus) < 2.0 * SIGHT as f32)) {
            self.reveal(grid, pos, radius, |point| {
                watchers()
                    .any(|agent| agent.pos().distance(point) < SIGHT as f32 && grid.sees(agent.pos(), point))
            });
        }
    }

    /// Marks the cells that a light reaches and `shown` accepts.
    fn reveal(&mut self, grid: &Grid, from: Vec2, radius: f32, shown: impl Fn(Vec2) -> bool) {
        for cell in Cell::between(Cell::at(from - radius), Cell::at(from + radius)) {
            let point = cell.centre();
            if !self.in_view.is_wall(cell)
                && from.distance(point) < radius * USEFUL
                && grid.sees(from, point)
                && shown(point)
            {
                self.marked.extend(
                    self.in_view.set_wall(cell, true).and(self.seen.set_wall(cell, true)).map(|()| cell),
                );
            }
        }
    }
}
