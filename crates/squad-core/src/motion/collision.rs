//! The hard limits on a move, which hold whatever the steering asked for.

use glam::Vec2;

use super::steering::{Surroundings, is_other_agent};
use crate::{
    body::{BodyState, SOLID, agent::Agent},
    ids::BodyId,
    rules::lane::Body,
    space::Obstacle,
    time::TICK,
};

/// Agents slide on one another a little further out than they are solid, so that rounding seldom costs a whole move.
pub(super) const SLIDING: f32 = 0.78;
/// No move brings a body nearer to a solid target than this share of the distance at which they touch.
pub(super) const FIRM: f32 = 0.98;

impl Surroundings<'_> {
    /// Where an agent ends up when it tries to move by `motion`: out of walls and other agents, and within
    /// one step at top speed. If no such move is found it stays, which is always allowed.
    pub fn resolve(&self, agent: &Agent, motion: Vec2) -> Vec2 {
        let BodyState { pos, radius, room, .. } = agent.body;
        // One that has no room to grow into must still be able to leave, at the size that it has.
        self.try_move(agent, motion, room)
            .or_else(|| (room > radius).then(|| self.try_move(agent, motion, radius))?)
            .unwrap_or(pos)
    }

    /// The end of a move that keeps `room` from walls and obstacles, if it is allowed.
    #[inline]
    fn try_move(&self, agent: &Agent, mut motion: Vec2, room: f32) -> Option<Vec2> {
        let (from, step) = (agent.body.pos, agent.body.top_speed * TICK);
        let width = |other: &Body| agent.body.radius + other.radius;
        let near =
            |centre: Vec2, contact: f32| centre.distance_squared(from) < (contact + step) * (contact + step);
        // A tangled agent walks through its friends.
        let passes = |other: &Body| agent.is_tangled() && other.team == agent.body.team();
        let is_neighbour =
            |other: &Body| near(other.pos, width(other)) & is_other_agent(other, agent) && !passes(other);
        let mut crowded = false;
        for other in &self.near.allies.bodies {
            if is_neighbour(other) {
                motion = slide_on(from, motion, other.pos, width(other) * SLIDING);
                crowded = true;
            }
        }
        for obstacle in self.near.obstacles.iter().filter(|it| it.solid || !agent.gait.is_planned()) {
            let (centre, contact) = (obstacle.centre, room + obstacle.radius);
            if near(centre, contact) {
                motion = slide_on(from, motion, centre, contact);
                crowded |= obstacle.solid;
            }
        }
        let to = limit_step(from, self.grid.slide(from, motion, room), step);
        let presses = |other: &Body| {
            is_neighbour(other) && other.pos.distance(to) < other.pos.distance(from).min(width(other) * SOLID)
        };
        let is_barred = || {
            self.near.allies.bodies.iter().any(presses)
                || self
                    .near
                    .obstacles
                    .iter()
                    .any(|it| it.solid && pushes_into(from, to, agent.body.radius, it))
        };
        (self.grid.fits(to, agent.body.radius) && !(crowded && is_barred())).then_some(to)
    }
}

/// Where a target or a bystander ends up when it tries to move among solid bodies. `walls` turns a motion into
/// where the walls let it end.
pub(super) fn get_past(
    from: Vec2,
    motion: Vec2,
    radius: f32,
    solids: &[(BodyId, Obstacle)],
    walls: impl Fn(Vec2) -> Vec2,
) -> Vec2 {
    let within_reach = |it: &&Obstacle| it.centre.distance(from) < radius + it.radius + motion.length();
    let near = solids.iter().map(|(_, solid)| solid).filter(within_reach);
    let to =
        walls(near.clone().fold(motion, |motion, it| slide_on(from, motion, it.centre, radius + it.radius)));
    if near.into_iter().any(|it| pushes_into(from, to, radius, it)) { from } else { to }
}

/// A motion, less whatever would bring it nearer to a point than `contact`.
#[inline]
fn slide_on(from: Vec2, motion: Vec2, centre: Vec2, contact: f32) -> Vec2 {
    let towards = (centre - from).normalize_or_zero();
    motion - towards * (motion.dot(towards) - (centre.distance(from) - contact).max(0.0)).max(0.0)
}

#[inline]
fn pushes_into(from: Vec2, to: Vec2, radius: f32, solid: &Obstacle) -> bool {
    solid.centre.distance(to) < solid.centre.distance(from).min((radius + solid.radius) * FIRM)
}

/// Shortens a move to `step`. The bound holds for the positions as stored, rounding included.
#[inline]
pub(super) fn limit_step(from: Vec2, to: Vec2, step: f32) -> Vec2 {
    let shortened = |share: f32| from + (to - from).clamp_length_max(step * share);
    let within = |to: &Vec2| from.distance(*to) <= step;
    if within(&to) {
        to
    } else {
        [0.9999, 0.999, 0.99, 0.9, 0.7].into_iter().map(shortened).find(within).unwrap_or(from)
    }
}
