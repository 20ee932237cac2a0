//! Targets: they move, reel from cuts, die and come back.

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{Event, Sim, TICK, Target, Tuning};

/// In tiles a second.
const KNOCK_SPEED: f32 = 5.0;

impl Sim {
    pub(crate) fn tend_targets(&mut self) {
        let Self { state, derived, events, .. } = self;
        for target in &mut state.targets {
            target.previous_pos = target.pos;
            if !target.is_alive() {
                target.ticks_dead = target.ticks_dead.saturating_add(1);
                if target.ticks_dead > derived.respawn_ticks && !state.grid.is_wall(Cell::at(target.home)) {
                    (target.pos, target.previous_pos) = (target.home, target.home);
                    (target.hp, target.ticks_dead) = (state.tuning.target_hp(), 0);
                    events.push(Event::TargetRespawned(target.id));
                }
                continue;
            }
            if target.velocity != Vec2::ZERO {
                let motion = target.velocity * TICK;
                target.pos = state.grid.slide(target.pos, motion, state.tuning.target_radius().min(0.49));
                // What a wall stops is lost, or agents would go on leading the target into the wall.
                let moved = target.pos - target.previous_pos;
                if moved.distance(motion) > 1e-3 {
                    target.velocity = (moved / TICK).clamp_length_max(target.velocity.length());
                }
            }
            if target.knock != Vec2::ZERO || target.displaced != Vec2::ZERO {
                target.recoil(&state.grid, &state.tuning);
            }
        }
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
        let before = self.pos;
        self.pos = grid.slide(before, motion, tuning.target_radius().min(0.49));
        self.displaced += self.pos - before;
        // It is back, or a wall keeps it from getting any nearer.
        if self.knock == Vec2::ZERO
            && (self.displaced.length() < 1e-3 || self.pos.distance(before) < 0.1 * motion.length())
        {
            if self.pos.distance(self.home) < 0.01 {
                self.pos = self.home;
            }
            self.displaced = Vec2::ZERO;
        }
    }

    /// Takes health away, and reports a kill.
    pub(super) fn hurt(&mut self, damage: f32) -> Option<Event> {
        self.hp = if self.hp > damage { self.hp - damage } else { 0.0 };
        if self.is_alive() {
            return None;
        }
        (self.velocity, self.knock, self.displaced) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
        Some(Event::TargetKilled(self.id))
    }
}
