//! Targets: they move, reel from cuts, die and come back.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::solid::get_past;
use crate::{
    BodyId, Event, Respawn, TICK, Target, Tuning,
    near::{Crowd, Obstacle, index::Area},
    world::{derived::Derived, target::KNOCK_SPEED, targets::Targets},
};

/// Targets move one after another, so that two solid ones never step into the same free space.
pub(crate) fn tend_targets(
    grid: &Grid,
    derived: &Derived,
    crowd: &Crowd,
    solids: &mut Vec<(BodyId, Obstacle)>,
    targets: &mut Targets,
    events: &mut Vec<Event>,
) {
    let is_cleared =
        |target: &Target| target.respawn == Respawn::Never && target.ticks_dead > derived.respawn_ticks;
    let (mut any_cleared, mut any_due) = (false, false);
    let mut next = 0;
    while let Some(index) = targets.next_astir(next) {
        next = index + 1;
        let target = targets.stir(index);
        let was_held = target.held.is_some();
        if !target.begin_step() {
            if target.body.incoming == 0.0 && !was_held && !crowd.is_plain {
                targets.settle(index);
            }
            continue;
        }
        if !target.is_alive() {
            target.ticks_dead = target.ticks_dead.saturating_add(1);
            any_due |= target.ticks_dead > derived.respawn_ticks;
            if is_cleared(target) {
                any_cleared = true;
                events.push(Event::CorpseCleared { target: target.id, at: target.body.pos });
            }
            continue;
        }
        let (glides, reels) = (
            target.body.velocity != Vec2::ZERO,
            target.knock != Vec2::ZERO || target.displaced != Vec2::ZERO,
        );
        solids.clear();
        if target.solid {
            find_in_the_way(&targets[index], crowd, targets, solids);
        }
        if glides {
            targets.stir(index).glide(grid, solids);
        }
        if reels {
            targets.stir(index).recoil(grid, solids, &derived.tuning);
        }
    }
    if !any_due {
        return;
    }
    // The dead come back last, since the index of targets does not know where.
    targets.for_each_astir(|target| {
        let is_due = target.ticks_dead > derived.respawn_ticks && !target.is_alive() && !is_cleared(target);
        if is_due && target.come_back(grid) {
            events.push(Event::TargetRespawned(target.id));
        }
    });
    if any_cleared {
        targets.retain(|target| target.is_alive() || !is_cleared(target));
    }
}

/// Lists, in order of id, the bodies that a solid target could run into in this tick.
fn find_in_the_way(target: &Target, crowd: &Crowd, targets: &[Target], found: &mut Vec<(BodyId, Obstacle)>) {
    let body = &target.body;
    let area =
        Area::around(body.pos, None).grown(body.radius + (body.velocity.length() + 2.0 * KNOCK_SPEED) * TICK);
    crowd.find_solids(area, targets, found);
    found.retain(|&(id, _)| id != BodyId::Target(target.id));
    crowd.for_each_ally(area, |it| {
        found.push((it.id.into(), Obstacle { centre: it.pos, radius: it.radius, solid: true }))
    });
    found.sort_unstable_by_key(|&(id, _)| id);
}

impl Target {
    /// Forgets its last step, and says whether it needs tending: it is dead, or it moves.
    #[inline]
    fn begin_step(&mut self) -> bool {
        (self.body.previous_pos, self.held) = (self.body.pos, None);
        let bits = |vector: Vec2| u64::from(vector.y.to_bits()) << 32 | u64::from(vector.x.to_bits());
        !self.is_alive() | (bits(self.body.velocity) | bits(self.knock) | bits(self.displaced) != 0)
    }

    /// Moves by its velocity, sliding along walls and round the bodies in its way.
    fn glide(&mut self, grid: &Grid, solids: &[(BodyId, Obstacle)]) {
        let (from, motion, speed) = (self.body.pos, self.body.velocity * TICK, self.body.velocity.length());
        let unhindered = grid.slide(from, motion, self.body.footing());
        self.body.pos = if solids.is_empty() { unhindered } else { self.moved(motion, grid, solids) };
        // What a wall stops is lost, or agents would go on leading the target into the wall.
        if (unhindered - from).distance(motion) > 1e-3 {
            self.body.velocity = ((unhindered - from) / TICK).clamp_length_max(speed);
        }
        // A body may step aside, so the target presses on.
        if self.body.pos != unhindered {
            self.held = Some(((self.body.pos - from) / TICK).clamp_length_max(speed));
        }
    }

    fn moved(&self, motion: Vec2, grid: &Grid, solids: &[(BodyId, Obstacle)]) -> Vec2 {
        let body = &self.body;
        get_past(body.pos, motion, body.radius, solids, |motion| grid.slide(body.pos, motion, body.footing()))
    }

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
    fn recoil(&mut self, grid: &Grid, solids: &[(BodyId, Obstacle)], tuning: &Tuning) {
        let motion = if self.knock == Vec2::ZERO {
            -self.displaced.clamp_length_max(tuning.target_return_speed() * TICK)
        } else {
            self.knock.clamp_length_max(KNOCK_SPEED * TICK)
        };
        self.knock = self.knock.move_towards(Vec2::ZERO, KNOCK_SPEED * TICK);
        let before = self.body.pos;
        self.body.pos = self.moved(motion, grid, solids);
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
