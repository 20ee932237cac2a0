//! The hard limits on a move, which hold whatever the steering asked for.

use glam::Vec2;

use super::steering::{Surroundings, is_other_agent};
use crate::{Agent, Body, TICK, world::body::SOLID};

/// Agents slide on one another a little further out than they are solid, so that rounding seldom costs a whole move.
pub(super) const SLIDING: f32 = 0.78;

impl Surroundings<'_> {
    /// Where an agent ends up when it tries to move by `motion`: out of walls and other agents, and within
    /// one stride at top speed. If no such move is found it stays, which is always allowed.
    pub fn resolve(&self, agent: &Agent, mut motion: Vec2) -> Vec2 {
        let (from, stride) = (agent.body.pos, agent.body.top_speed * TICK);
        let width = |other: &Body| agent.body.radius + other.radius;
        let near = |centre: Vec2, contact: f32| {
            centre.distance_squared(from) < (contact + stride) * (contact + stride)
        };
        let mut slide_on = |centre: Vec2, contact: f32| {
            let towards = (centre - from).normalize_or_zero();
            motion -= towards * (motion.dot(towards) - (centre.distance(from) - contact).max(0.0)).max(0.0);
        };
        let is_neighbour = |other: &Body| near(other.pos, width(other)) & is_other_agent(other, agent);
        let mut crowded = false;
        for other in &self.near.allies {
            if is_neighbour(other) {
                slide_on(other.pos, width(other) * SLIDING);
                crowded = true;
            }
        }
        for obstacle in self.obstacles(agent) {
            let (centre, contact) = (obstacle.centre, agent.body.room + obstacle.radius);
            if near(centre, contact) {
                slide_on(centre, contact);
            }
        }
        let to = limit_stride(from, self.grid.slide(from, motion, agent.body.room), stride);
        let presses = |other: &Body| {
            is_neighbour(other) && other.pos.distance(to) < other.pos.distance(from).min(width(other) * SOLID)
        };
        if self.grid.fits(to, agent.body.radius) && !(crowded && self.near.allies.iter().any(presses)) {
            to
        } else {
            from
        }
    }
}

/// Shortens a move to `stride`. The bound holds for the positions as stored, rounding included.
fn limit_stride(from: Vec2, to: Vec2, stride: f32) -> Vec2 {
    let shortened = |share: f32| from + (to - from).clamp_length_max(stride * share);
    let within = |to: &Vec2| from.distance(*to) <= stride;
    if within(&to) {
        to
    } else {
        [0.9999, 0.999, 0.99, 0.9].into_iter().map(shortened).find(within).unwrap_or(from)
    }
}
