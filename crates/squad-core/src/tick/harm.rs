//! What being hurt does to a body, whatever hurt it.

use alloc::vec::Vec;

use glam::Vec2;

use super::decisions::Decisions;
use crate::{BodyId, Event, Harm, world::state::State};

/// Deals the damage and the healing that the host asked for since the last step.
pub(crate) fn deal_wounds(state: &mut State, events: &mut Vec<Event>) {
    let mut wounds = core::mem::take(&mut state.waiting.wounds);
    for (victim, amount) in wounds.drain(..) {
        if amount > 0.0 {
            hurt(victim, Harm::Host, amount, state, events);
        } else if let Some(body) = state.body_mut(victim) {
            body.heal(-amount);
        }
    }
    state.waiting.wounds = wounds;
}

/// Takes health from a living body, and reports it and any death.
pub(super) fn hurt(victim: BodyId, harm: Harm, damage: f32, state: &mut State, events: &mut Vec<Event>) {
    let Some(body) = state.body_mut(victim).filter(|body| body.is_alive()) else { return };
    body.hurt(damage);
    let (def, at, team) = (body.def, body.pos, body.team);
    events.push(Event::Hurt { body: victim, harm, damage, at });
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
    events.push(Event::Killed { body: victim, def, harm, at, team });
}

/// Takes out the allies whose deaths are among some events. A dead target stays, as a corpse.
pub(crate) fn bury(events: &[Event], state: &mut State, decisions: &mut Decisions) {
    for event in events {
        if let Event::Killed { body, .. } = *event
            && body.ally().is_some()
        {
            state.remove(body);
            decisions.forget(body);
        }
    }
}
