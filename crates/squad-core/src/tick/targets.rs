//! Targets: they move, reel from cuts, die and come back.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{
    Event, Respawn, TICK, Target, Tuning,
    world::{body::BodyState, derived::Derived},
};

/// In tiles a second.
const KNOCK_SPEED: f32 = 5.0;

pub(crate) fn tend_targets(
    grid: &Grid,
    derived: &Derived,
    targets: &mut Vec<Target>,
    events: &mut Vec<Event>,
) {
    let is_cleared =
        |target: &Target| target.respawn == Respawn::Never && target.ticks_dead > derived.respawn_ticks;
    let mut any_cleared = false;
    for target in &mut *targets {
        target.body.previous_pos = target.body.pos;
        if !target.is_alive() {
            target.ticks_dead = target.ticks_dead.saturating_add(1);
            if is_cleared(target) {
                any_cleared = true;
                events.push(Event::CorpseCleared { target: target.id, at: target.body.pos });
            } else if target.ticks_dead > derived.respawn_ticks && target.come_back(grid) {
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
    if any_cleared {
        targets.retain(|target| target.is_alive() || !is_cleared(target));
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
    /// Comes back to life, unless a door has closed on the place, and says whether it did.
    fn come_back(&mut self, grid: &Grid) -> bool {
        let place = if let Respawn::At { pos } = self.respawn { pos } else { self.home };
        let open = !grid.is_wall(Cell::at(place));
        if open {
            self.body.jump_to(place);
            (self.home, self.body.hp, self.ticks_dead) = (place, self.body.full_hp, 0);
        }
        open
    }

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
