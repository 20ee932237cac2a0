//! Moving the bodies that are in no squad: by the host's steps, or by their velocity and the cuts that knock them back.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Grid;

use super::{
    collision::{get_past, limit_step},
    walls::move_among_walls,
};
use crate::{
    body::{BodyState, Drift, Mover, bystander::Bystander, table::Table, target::Target},
    ids::BodyId,
    limits::KNOCK_SPEED,
    scene::Scene,
    space::{Obstacle, Space, index::Area},
    time::TICK,
    tuning::Tuning,
};

/// The furthest that a knock, or the walk back from one, moves a body in a tick.
pub(super) const LONGEST_PUSH: f32 = 2.0 * KNOCK_SPEED * TICK;

/// Takes the step that the host asked of each bystander, sliding round solid bodies.
pub(crate) fn step_bystanders(
    grid: &Grid,
    space: &mut Space,
    solids: &mut Vec<(BodyId, Obstacle)>,
    bystanders: &mut [Bystander],
) {
    for (index, Bystander { body, .. }) in (space.agent_count..).zip(bystanders) {
        let (from, radius, Some(wanted)) = (body.pos, body.radius, body.next_step()) else { continue };
        let mut to = wanted;
        if space.has_solids() && wanted != from {
            find_in_the_way(body, from.distance(wanted), space, solids);
            to = get_past(from, wanted - from, radius, solids, |motion| {
                let to = from + motion;
                let is_allowed = || {
                    from.distance(to) <= from.distance(wanted) && grid.fits(to, radius) && grid.sees(from, to)
                };
                match motion == wanted - from {
                    true => wanted,
                    false if is_allowed() => to,
                    false => from,
                }
            });
        }
        body.mover = Mover::Host(to);
        body.step_to(to);
        space.note_step(index, body);
    }
}

/// Moves each target that has a team by its velocity. Like every guarded body, it moves before the bullets do.
pub(crate) fn drift_guarded(
    grid: &Grid,
    space: &mut Space,
    solids: &mut Vec<(BodyId, Obstacle)>,
    targets: &mut [Target],
) {
    let mut in_space = space.guarded_targets();
    for Target { body } in targets.iter_mut().filter(|it| it.is_guarded() && it.is_alive()) {
        let Mover::Drift(mut drift) = body.mover else { continue };
        (body.previous_pos, drift.held) = (body.pos, None);
        if body.velocity != Vec2::ZERO {
            solids.clear();
            if body.solid {
                find_in_the_way(body, body.velocity.length() * TICK, space, solids);
            }
            let (from, unhindered) = (body.pos, body.velocity);
            body.velocity = body.velocity.clamp_length_max(body.top_speed);
            let limited = body.velocity;
            glide(body, &mut drift, grid, solids);
            body.pos = limit_step(from, body.pos, body.top_speed * TICK);
            // A greater speed that is waiting for bullets to pass is not lost.
            if body.velocity == limited {
                body.velocity = unhindered;
            }
            space.note_step_among(&mut in_space, body);
        }
        body.mover = Mover::Drift(drift);
    }
}

/// Moves the other targets, one after another, so that two solid ones never step into the same free space.
pub(crate) fn drift_targets(
    Scene { grid, config, .. }: Scene<'_>,
    space: &mut Space,
    solids: &mut Vec<(BodyId, Obstacle)>,
    targets: &mut Table<Target>,
) {
    if space.has_solids() {
        targets.active().for_each(|index| space.note_wild(index, &targets[index]));
    }
    let mut next = 0;
    while let Some(index) = targets.next_active(next) {
        next = index + 1;
        let body = &mut targets.all_mut()[index].body;
        let (Mover::Drift(mut drift), false) = (body.mover, body.is_guarded()) else { continue };
        let (was_held, glides) = (drift.held.take().is_some(), body.velocity != Vec2::ZERO);
        let reels = drift.knock != Vec2::ZERO || drift.displaced != Vec2::ZERO;
        body.previous_pos = body.pos;
        if glides || reels {
            solids.clear();
            if body.solid {
                find_in_the_way(body, body.velocity.length() * TICK + LONGEST_PUSH, space, solids);
            }
            if glides {
                glide(body, &mut drift, grid, solids);
            }
            if reels {
                recoil(body, &mut drift, grid, solids, &config.tuning);
            }
            space.note_wild(index, body);
        }
        body.mover = Mover::Drift(drift);
        if body.is_alive() && !(glides || reels || was_held || body.incoming != 0.0 || space.no_shortcuts) {
            targets.deactivate(index);
        }
    }
}

/// Lists, in order of id, what could stop a body within some distance: the solid bodies, and if it is solid itself, the
/// guarded ones too.
fn find_in_the_way(body: &BodyState, distance: f32, space: &Space, found: &mut Vec<(BodyId, Obstacle)>) {
    let area = Area::around(body.pos, None).grown(body.radius + distance);
    space.find_solids(area, LONGEST_PUSH, found);
    if body.solid {
        space.add_allies(area, |_| true, found);
    }
    found.retain(|&(id, _)| id != body.id);
    found.sort_unstable_by_key(|&(id, _)| id);
    found.dedup_by_key(|&mut (id, _)| id);
}

/// Moves a body by its velocity, sliding along walls and round the bodies in its way.
fn glide(body: &mut BodyState, drift: &mut Drift, grid: &Grid, solids: &[(BodyId, Obstacle)]) {
    let (from, motion, speed) = (body.pos, body.velocity * TICK, body.velocity.length());
    let unhindered = move_among_walls(grid, from, motion, (body.radius, motion.length()));
    body.pos = if solids.is_empty() { unhindered } else { moved(body, motion, grid, solids) };
    // What a wall stops is lost, or agents would go on leading the target into the wall.
    if (unhindered - from).distance(motion) > 1e-3 {
        body.velocity = ((unhindered - from) / TICK).clamp_length_max(speed);
        drift.given = Vec2::ZERO;
    }
    // Another body may step aside, so this one keeps its velocity.
    if body.pos != unhindered {
        drift.held = Some(((body.pos - from) / TICK).clamp_length_max(speed));
    }
}

fn moved(body: &BodyState, motion: Vec2, grid: &Grid, solids: &[(BodyId, Obstacle)]) -> Vec2 {
    get_past(body.pos, motion, body.radius, solids, |motion| {
        move_among_walls(grid, body.pos, motion, (body.radius, motion.length()))
    })
}

/// Has a body fly back from a cut, and then walk to where it would have been.
fn recoil(
    body: &mut BodyState,
    drift: &mut Drift,
    grid: &Grid,
    solids: &[(BodyId, Obstacle)],
    tuning: &Tuning,
) {
    let motion = if drift.knock == Vec2::ZERO {
        -drift.displaced.clamp_length_max(tuning.target_return_speed() * TICK)
    } else {
        drift.knock.clamp_length_max(KNOCK_SPEED * TICK)
    };
    drift.knock = drift.knock.move_towards(Vec2::ZERO, KNOCK_SPEED * TICK);
    let before = body.pos;
    body.pos = moved(body, motion, grid, solids);
    drift.displaced += body.pos - before;
    // It is back, or a wall keeps it from getting any nearer.
    if drift.knock == Vec2::ZERO
        && (drift.displaced.length() < 1e-3 || body.pos.distance(before) < 0.1 * motion.length())
    {
        body.pos = body
            .spawn
            .map(|spawn| spawn.home)
            .filter(|&home| body.pos.distance(home) < 0.01)
            .unwrap_or(body.pos);
        drift.displaced = Vec2::ZERO;
    }
}
