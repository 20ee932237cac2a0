//! The hard limits on a move, which hold whatever the steering asked for.

use glam::Vec2;
use tile_map::Grid;

use crate::{AllyId, Body, TICK, sim::derived::Derived};

/// No move brings two agents nearer than this share of their width.
pub(crate) const SOLID: f32 = 0.77;
/// Agents slide on one another a little further out, so that rounding seldom costs a whole move.
const SLIDING: f32 = 0.78;

/// Where an agent ends up when it tries to move by `motion`: out of walls and other agents, and within one
/// stride at top speed. If no such move is found it stays, which is always allowed.
pub(super) fn resolve(
    agent: Body,
    mut motion: Vec2,
    bodies: &[Body],
    grid: &Grid,
    derived: &Derived,
) -> Vec2 {
    let (radius, stride) = (derived.tuning.body_radius(), derived.tuning.top_speed() * TICK);
    let near = 2.0 * radius + stride;
    let neighbours = || {
        let others = bodies.iter().filter(|other| other.pos.distance_squared(agent.pos) < near * near);
        others
            .filter(|other| other.id != agent.id && matches!(other.id, AllyId::Agent(_)))
            .map(|other| other.pos)
    };
    for other in neighbours() {
        let towards = (other - agent.pos).normalize_or_zero();
        let gap = (other.distance(agent.pos) - 2.0 * radius * SLIDING).max(0.0);
        motion -= towards * (motion.dot(towards) - gap).max(0.0);
    }
    let to = limit_stride(agent.pos, grid.slide(agent.pos, motion, derived.room), stride);
    let keeps_clear = |other: Vec2| other.distance(to) >= other.distance(agent.pos).min(2.0 * radius * SOLID);
    if grid.fits(to, radius) && neighbours().all(keeps_clear) { to } else { agent.pos }
}

/// Shortens a move to `stride`. The bound holds for the positions as stored, rounding included.
pub(crate) fn limit_stride(from: Vec2, to: Vec2, stride: f32) -> Vec2 {
    let shortened = |share: f32| from + (to - from).clamp_length_max(stride * share);
    let mut tries = core::iter::once(to).chain([0.9999, 0.99, 0.9].into_iter().map(shortened));
    tries.find(|to| from.distance(*to) <= stride).unwrap_or(from)
}
