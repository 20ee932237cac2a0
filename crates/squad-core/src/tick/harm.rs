//! What being hurt does to a body, whatever hurt it.

use alloc::vec::Vec;

use glam::Vec2;

use crate::{BodyId, Event, world::state::State};

/// Takes health from a body, and reports a kill.
pub(super) fn hurt(victim: BodyId, damage: f32, state: &mut State, events: &mut Vec<Event>) {
    let Some(body) = state.body_mut(victim) else { return };
    body.hurt(damage);
    if body.is_alive() {
        return;
    }
    body.velocity = Vec2::ZERO;
    if let BodyId::Target(id) = victim
        && let Some(target) = state.target_mut(id)
    {
        (target.knock, target.displaced) = (Vec2::ZERO, Vec2::ZERO);
        events.push(Event::TargetKilled(id));
    }
}
