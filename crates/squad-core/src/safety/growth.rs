//! Changes of tuning, and bodies that grow or speed up. Each waits for the bullets in flight, and a radius for room.

use alloc::vec::Vec;

use super::Changing;
use crate::{
    body::{BodyState, Mover, SOLID, agent::Agent},
    event::Event,
    ids::BodyId,
    stats::BodyStats,
    time::TICKS_PER_SECOND,
};

/// A tuning waits for bodies to make room for no more than this many ticks. One that is hemmed in then keeps its
/// old radius until the new one fits.
const PATIENCE: u32 = TICKS_PER_SECOND;

impl Changing<'_> {
    pub(super) fn try_retune(&mut self, waited: u32, events: &mut Vec<Event>) -> bool {
        let (old, new) = (self.settings.tuning(), self.settings.requested_tuning());
        let has_room = || new.body_radius() <= old.body_radius() || waited > PATIENCE || self.everyone_fits();
        if !(self.is_tuning_safe() && has_room()) {
            return false;
        }
        if let Some(tuning) = self.settings.next_tuning.take() {
            self.settings.tuning = tuning;
            self.refit();
            events.push(Event::TuningChanged);
        }
        true
    }

    fn is_tuning_safe(&self) -> bool {
        let (old, new) = (self.settings.tuning(), self.settings.requested_tuning());
        self.bodies.guarded().all(|body| {
            let BodyStats { radius, top_speed, .. } = body.stats(self.settings, new);
            let is_riskier = top_speed > body.top_speed
                || radius > body.radius
                || new.lane_half_width() > old.lane_half_width();
            !is_riskier
                || self.is_safe_with(&BodyState { radius, top_speed, ..body.clone() }, new.lane_half_width())
        })
    }

    /// Whether every guarded body has room for the radius that it is waiting for.
    fn everyone_fits(&self) -> bool {
        let agents = &*self.bodies.agents;
        self.occupied().all(|(body, pos)| self.map.grid().fits(pos, body.room))
            && agents
                .iter()
                .enumerate()
                .all(|(index, a)| agents[..index].iter().all(|b| are_apart(a, b, a.room + b.room)))
    }

    /// Gives a body as much as is safe of the radius and the top speed that it is due, and says whether it has it all.
    pub fn try_grow(&mut self, id: BodyId) -> bool {
        let Some(mut body) = self.bodies.get(id).cloned() else { return true };
        let BodyStats { radius, top_speed, .. } = body.stats(self.settings, self.settings.tuning());
        // One that has not entered is checked against the bullets as it enters.
        let is_safe = |grown: BodyState| self.bodies.present(id).is_none() || self.is_safe(&grown);
        if top_speed > body.top_speed && is_safe(BodyState { top_speed, ..body.clone() }) {
            body.top_speed = top_speed;
        }
        if radius > body.radius && self.fits(&body, radius) && is_safe(BodyState { radius, ..body.clone() }) {
            body.radius = radius;
        }
        let is_grown = !body.is_growing();
        self.bodies.get_mut(id).into_iter().for_each(|old| *old = body.clone());
        is_grown
    }

    /// Whether a body has room for a radius, both where it is and wherever it is about to be.
    fn fits(&self, body: &BodyState, radius: f32) -> bool {
        let places =
            self.queue.places(self.bodies).filter(|(placed, _)| placed.id == body.id).map(|(_, pos)| pos);
        let is_among_agents = body.mover == Mover::Squad && self.bodies.present(body.id).is_some();
        let is_apart =
            |other: &Agent| other.body.id == body.id || are_apart(body, other, radius + other.radius);
        places.chain([body.pos]).chain(body.next_step()).all(|pos| self.map.grid().fits(pos, radius))
            && (!is_among_agents || self.bodies.agents.iter().all(is_apart))
    }
}

fn are_apart(a: &BodyState, b: &BodyState, width: f32) -> bool {
    a.pos.distance(b.pos) >= width * SOLID
}
