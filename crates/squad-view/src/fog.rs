//! The fog of war: what the squad has never seen, what it remembers, and what is in view.

use arrayvec::ArrayVec;
use squad_core::{Cell, Grid, Sim, TeamId, Vec2};

use crate::{
    effects::Effects,
    lamp::Lamps,
    lighting::{blast_centre, blast_light_radius},
    look::{Look, LookParam},
};

/// Agents and blasts further than this from the camera uncover nothing.
const NEAR: f32 = 26.0;
/// A light shows a place out to this share of its radius. Beyond that it is too faint.
const USEFUL: f32 = 0.85;
/// Only this many agents, the first that are near the camera, are asked what they see.
const WATCHERS: usize = 20;
/// No more cells than this are in view of one squad.
const ROOM: usize = 2048;
/// Room is made beforehand for this many cells to have been seen.
const HISTORY: usize = 1 << 16;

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
    /// The cells that `seen` marks, in order, each with the tick at which it was first seen.
    history: Vec<(u64, Cell)>,
    now: u64,
}

impl Fog {
    pub fn new(grid: &Grid) -> Self {
        let blank = Grid::new(grid.width(), grid.height()).expect("another grid has this size");
        let history = Vec::with_capacity((grid.width() * grid.height()).min(HISTORY));
        Self { seen: blank.clone(), in_view: blank, marked: Vec::with_capacity(ROOM), history, now: 0 }
    }

    /// Covers again what was first seen after a tick.
    pub fn rewind_to(&mut self, tick: u64) {
        while let Some((_, cell)) = self.history.pop_if(|&mut (first_seen, _)| first_seen > tick) {
            _ = self.seen.set_wall(cell, false);
        }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Sight {
        if !self.has_seen(cell) {
            Sight::Unseen
        } else if self.in_view.is_wall(cell) {
            Sight::InView
        } else {
            Sight::Remembered
        }
    }

    #[inline]
    pub fn has_seen(&self, cell: Cell) -> bool {
        self.seen.contains(cell) && self.seen.is_wall(cell)
    }

    /// Whether a cell is open and has never been seen.
    #[inline(always)]
    pub fn hides_floor(&self, cell: Cell, walls: &Grid) -> bool {
        !(self.seen.is_wall(cell) || walls.is_wall(cell))
    }

    /// An open cell is in view if an agent of a team sees it and a torch, a glow, a lamp or a blast lights it.
    pub fn observe(
        &mut self,
        sim: &Sim,
        lamps: &Lamps,
        effects: &Effects,
        focus: Vec2,
        team: TeamId,
        look: &Look,
    ) {
        let [torch, glow, sight] =
            [LookParam::TorchRadius, LookParam::GlowRadius, LookParam::FogSight].map(|it| look.get(it));
        self.now = sim.tick();
        let grid = sim.opaque_grid();
        self.marked.drain(..).for_each(|cell| _ = self.in_view.set_wall(cell, false));
        let near = sim.agents().filter(|agent| agent.team() == team && agent.pos().distance(focus) < NEAR);
        let watchers: ArrayVec<(Vec2, Vec2), WATCHERS> =
            near.take(WATCHERS).map(|it| (it.pos(), it.facing())).collect();
        let (throw, beam) = (torch * USEFUL, look.torch_half_angle().cos());
        // From the middle of a beam, its furthest points are the far ends of its edges.
        let round_the_beam = throw * (1.25 - beam).sqrt() + 0.01;
        for &(pos, facing) in &watchers {
            self.reveal(pos, glow * USEFUL, |point| grid.sees(pos, point));
            self.reveal(pos + facing * (throw / 2.0), round_the_beam, |point| {
                let distance = point.distance(pos);
                distance < throw && facing.dot(point - pos) > beam * distance && grid.sees(pos, point)
            });
        }
        let lamps = lamps.around(focus, sight as i32 + 4).map(|lamp| (lamp.pos, lamp.radius));
        let blasts = effects
            .blasts()
            .map(|(blast, radius)| (blast_centre(sim, blast.pos), blast_light_radius(radius)));
        for (pos, radius) in lamps.chain(blasts.filter(|(pos, _)| pos.distance(focus) < NEAR)) {
            let eyes = watchers.iter().map(|&(eye, _)| eye).filter(|eye| eye.distance(pos) < sight + radius);
            let eyes: ArrayVec<Vec2, WATCHERS> = eyes.collect();
            if !eyes.is_empty() {
                self.reveal(pos, radius * USEFUL, |point| {
                    let mut near =
                        eyes.iter().filter(|eye| eye.distance_squared(point) < sight * sight).peekable();
                    near.peek().is_some() && grid.sees(pos, point) && near.any(|&eye| grid.sees(eye, point))
                });
            }
        }
    }

    /// Marks the cells that are within some reach of a point and that `shown` accepts.
    fn reveal(&mut self, from: Vec2, reach: f32, shown: impl Fn(Vec2) -> bool) {
        let (first, last) = (Cell::at(from - reach), Cell::at(from + reach));
        for y in first.y..last.y + 1 {
            for cell in (first.x..last.x + 1).map(|x| Cell::new(x, y)) {
                let point = cell.centre();
                if from.distance_squared(point) < reach * reach && !self.in_view.is_wall(cell) && shown(point)
                {
                    self.mark(cell);
                }
            }
        }
    }

    /// The cell is on the map.
    fn mark(&mut self, cell: Cell) {
        if !self.seen.is_wall(cell) {
            self.history.push((self.now, cell));
            _ = self.seen.set_wall(cell, true);
        }
        _ = self.in_view.set_wall(cell, true);
        self.marked.push(cell);
    }
}

#[cfg(test)]
mod tests {
    use squad_core::Tuning;

    use super::*;

    #[test]
    fn a_torch_of_any_width_shows_all_the_floor_in_its_beam() {
        let mut sim = Sim::new(Grid::new(50, 50).unwrap(), Tuning::default());
        sim.add_squad(Vec2::new(25.3, 25.1), 1).unwrap();
        let agent = sim.agents().next().unwrap();
        for degrees in [2.0, 24.0, 45.0, 70.0_f32] {
            let mut look = Look::default();
            look.set(LookParam::TorchRadius, 20.0);
            look.set(LookParam::TorchAngle, degrees);
            let mut fog = Fog::new(sim.grid());
            fog.observe(&sim, &Lamps::default(), &Effects::default(), agent.pos(), agent.team(), &look);
            for cell in sim.grid().cells() {
                let offset = cell.centre() - agent.pos();
                let in_beam = offset.length() < 20.0 * USEFUL
                    && agent.facing().angle_to(offset).abs() < degrees.to_radians();
                let in_glow = offset.length() < look.get(LookParam::GlowRadius) * USEFUL;
                assert_eq!(fog.at(cell) == Sight::InView, in_beam || in_glow, "{cell} at {degrees}°");
            }
        }
    }
}
