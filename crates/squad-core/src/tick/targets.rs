//! Targets: they move, die and come back.

use glam::Vec2;
use tile_map::Cell;

use crate::{Event, Sim, TICK, Target};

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
            } else if target.velocity != Vec2::ZERO {
                let motion = target.velocity * TICK;
                target.pos = state.grid.slide(target.pos, motion, state.tuning.target_radius().min(0.49));
                // What a wall stops is lost, or agents would go on leading the target into the wall.
                let moved = target.pos - target.previous_pos;
                if moved.distance(motion) > 1e-3 {
                    target.velocity = (moved / TICK).clamp_length_max(target.velocity.length());
                }
            }
        }
    }
}

impl Target {
    /// Takes health away, and reports a kill.
    pub(super) fn hurt(&mut self, damage: f32) -> Option<Event> {
        self.hp = if self.hp > damage { self.hp - damage } else { 0.0 };
        if self.is_alive() {
            return None;
        }
        self.velocity = Vec2::ZERO;
        Some(Event::TargetKilled(self.id))
    }
}
