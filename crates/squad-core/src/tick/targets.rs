//! Targets: they move, reel from cuts, die and come back.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{
    Event, TICK, Target, Tuning,
    world::{body::BodyState, derived::Derived},
};

/// In tiles a second.
const KNOCK_SPEED: f32 = 5.0;

pub(crate) fn tend_targets(grid: &Grid, derived: &Derived, targets: &mut [Target], events: &mut Vec<Event>) {
    for target in targets {
        target.body.previous_pos = target.body.pos;
        if !target.is_alive() {
            target.ticks_dead = target.ticks_dead.saturating_add(1);
            if target.ticks_dead > derived.respawn_ticks && !grid.is_wall(Cell::at(target.home)) {
                (target.body.pos, target.body.previous_pos) = (target.home, target.home);
                (target.body.hp, target.ticks_dead) = (target.body.full_hp, 0);
                events.push(Event::TargetRespawned(target.id));
            }
            continue;
        }
        if target.body.velocity != Vec2::ZERO {
            glide(&mut target.body, grid);
        }
        if target.knock != Vec2::ZERO || target.displaced != Vec2::ZERO {
            target.recoil(grid, &derived.tuning);
        }
    }
}

/// Moves a body by its velocity, sliding along walls.
fn glide(body: &mut BodyState, grid: &Grid) {
    let motion = body.velocity * TICK;
    body.pos = grid.slide(body.pos, motion, body.footing());
    // What a wall stops is lost, or agents would go on leading the target into the wall.
    let moved = body.pos - body.previous_pos;
    if moved.distance(motion) > 1e-3 {
        body.velocity = (moved / TICK).clamp_length_max(body.velocity.length());
    }
}

impl Target {
    /// Flies back from a cut, and then walks to where it would have been.
    fn recoil(&mut self, grid: &Grid, tuning: &Tuning) {
        let motion = if self.knock == Vec2::ZERO {
            -self.displaced.clamp_length_max(tuning.target_return_speed() * TICK)
        } else {
            self.knock.clamp_length_max(KNOCK_SPEED * TICK)
        };
        self.knock = self.knock.move_towards(Vec2::ZERO, KNOCK_SPEED * TICK);
        let before = self.body.pos;
        self.body.pos = grid.slide(before, motion, self.body.footing());
        self.displaced += self.body.pos - before;
        // It is back, or a wall keeps it from getting any nearer.
        if self.knock == Vec2::ZERO
            && (self.displaced.length() < 1e-3 || self.body.pos.distance(before) < 0.1 * motion.length())
        {
            if self.body.pos.distance(self.home) < 0.01 {
                self.body.pos = self.home;
            }
            self.displaced = Vec2::ZERO;
        }
    }
}
