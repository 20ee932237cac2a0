//! Turning each walker's choice of cell into a velocity.

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::{
    Traffic, passing,
    walker::{Status, Walker},
};
use crate::body::gait::{CellStep, StepKind};

/// The speed for each tile of free space, towards the middle of a cell or towards whoever is in front.
const GAIN: f32 = 7.0;
/// The gap that a walker keeps to the one in front.
const HEADROOM: f32 = 0.12;
/// One who shares a cell keeps moving at this share of its speed.
const CREEP: f32 = 0.25;
/// A walker that waits is in the middle of its cell if it is this near to it, or does not stick out of it.
const CENTRED: f32 = 0.02;
/// A walker who is no further behind the anchor than this keeps the anchor's pace, and does not hurry.
const LEVEL: f32 = 0.5;

impl Traffic {
    /// The velocity of a walker that traffic is moving, or is keeping where it is. `level` is its anchor's speed.
    pub(super) fn velocity_of(&self, grid: &Grid, index: usize, [level, passing, hurry]: [f32; 3]) -> Vec2 {
        let walker = &self.walkers[index];
        let Status::Stepping(step @ CellStep { to, kind, .. }) = walker.status else {
            return self.settle(index).clamp_length_max(hurry);
        };
        if let StepKind::Past(_) = kind {
            return passing::velocity(walker, step, passing).clamp_length_max(hurry);
        }
        let is_level = walker.follows_anchor && walker.behind <= LEVEL && kind == StepKind::Onward;
        let speed = self.safe_speed(index, to, hurry).min(if is_level { level } else { hurry });
        let onwards = (self.cut_corner(grid, index, to).centre() - walker.pos).normalize_or_zero() * speed;
        // One who is held up astride two files can stop the other file, and so those whom it waits for.
        if walker.is_hindered() && speed.abs() < CREEP * hurry {
            (onwards + into_file(walker, to) * GAIN).clamp_length_max(hurry)
        } else {
            onwards
        }
    }

    /// The speed that keeps a walker off those in front. It is below zero if it has to back away from them.
    fn safe_speed(&self, index: usize, to: Cell, hurry: f32) -> f32 {
        let walker = &self.walkers[index];
        let behind = |other: &Walker| {
            let gap = walker.pos.distance(other.pos) - walker.radius - other.radius;
            if other.cell == walker.cell {
                // Two in one cell may each be in the other's way, and then they have to slide past.
                (GAIN * (gap - HEADROOM)).max(CREEP * hurry)
            } else {
                GAIN * (gap - gap.clamp(0.0, HEADROOM))
            }
        };
        self.blockers(index, to).map(|other| behind(&self.walkers[other])).fold(hurry, f32::min).max(-hurry)
    }

    /// One who waits draws into its own cell, but first backs off from anyone that it is pressed against.
    fn settle(&self, index: usize) -> Vec2 {
        let walker = &self.walkers[index];
        let offset = walker.cell.centre() - walker.pos;
        let mut draw_in = if offset.abs().max_element() > play(walker) { offset } else { Vec2::ZERO };
        let mut back_off = Vec2::ZERO;
        for other in
            self.around(walker.cell).filter(|&other| other != index).map(|other| &self.walkers[other])
        {
            let (away, distance) = (walker.pos - other.pos).normalize_and_length();
            let overlap = walker.radius + other.radius - distance;
            if overlap > CENTRED {
                back_off += away * overlap;
                if let Some(to) = other.step().filter(|_| other.cell == walker.cell) {
                    back_off += (other.cell.centre() - to.centre() + away) * overlap;
                    draw_in = Vec2::ZERO;
                }
            }
        }
        (draw_in + back_off) * GAIN
    }

    /// The cell after the next, if the way turns there and nothing is on the diagonal. Otherwise the next.
    /// Whatever has hindered a walker may be on the diagonal too.
    fn cut_corner(&self, grid: &Grid, index: usize, next: Cell) -> Cell {
        let walker = &self.walkers[index];
        let &[first, second, ..] = &self.ways[walker.way.clone()] else { return next };
        let inside = walker.cell.offset(second.x - first.x, second.y - first.y);
        let is_free = |cell: Cell| {
            let spot = self.floor.at(cell);
            !grid.is_wall(cell)
                && spot.occupant.is_none()
                && spot.entering.is_none_or(|other| other == index)
                && !self.is_claimed_against(cell, walker)
        };
        let turns = walker.step_kind() == Some(StepKind::Onward) && next == first && inside != first;
        if turns && !walker.is_hindered() && [first, second, inside].into_iter().all(is_free) {
            second
        } else {
            next
        }
    }
}

/// The way sideways to the middle of a walker's cell, if it sticks out of the file in which it steps to the next.
fn into_file(walker: &Walker, to: Cell) -> Vec2 {
    let sideways = (to.centre() - walker.cell.centre()).perp();
    let offset = sideways.dot(walker.cell.centre() - walker.pos);
    if offset.abs() > play(walker) { sideways * offset } else { Vec2::ZERO }
}

/// How far a walker can be from the middle of its cell, and not stick out of it.
fn play(walker: &Walker) -> f32 {
    (0.5 - walker.radius).max(CENTRED)
}
