//! Changes of tuning, and bodies that grow or speed up. Each waits for the bullets in flight, and a radius for room.

use alloc::vec::Vec;

use super::waiting::{Prospect, occupied};
use crate::{
    AllyId, BodyId, Event, TICKS_PER_SECOND,
    world::{
        body::{BodyState, SOLID},
        derived::Derived,
        state::State,
    },
};

/// A tuning waits for bodies to make room for no more than this many ticks. One that is hemmed in then keeps its
/// old radius until the new one fits.
/// Fixed, since it only ends a wait that could otherwise last for ever.
const PATIENCE: u32 = TICKS_PER_SECOND;

pub(crate) fn change_tuning(state: &mut State, derived: &mut Derived, events: &mut Vec<Event>) {
    if state.settings.waiting_tuning.is_none() {
        return;
    }
    state.settings.waited = state.settings.waited.saturating_add(1);
    let (old, new) = (state.settings.tuning(), state.settings.requested_tuning());
    let has_room =
        || new.body_radius() <= old.body_radius() || state.settings.waited > PATIENCE || everyone_fits(state);
    if tuning_is_safe(state)
        && has_room()
        && let Some(tuning) = state.settings.waiting_tuning.take()
    {
        (state.settings.tuning, state.settings.waited) = (tuning, 0);
        state.refit_bodies();
        derived.refresh(&state.settings);
        events.push(Event::TuningChanged);
    }
}

fn tuning_is_safe(state: &State) -> bool {
    let half_width = state.settings.requested_tuning().lane_half_width();
    state.allies.bodies().all(|(id, body)| {
        let (now, build) = (Prospect::of(id, body, state), state.settings.coming_build(id.into(), body));
        let then = Prospect { radius: build.radius, top_speed: build.top_speed, half_width, ..now };
        let riskier =
            then.top_speed > now.top_speed || then.radius > now.radius || then.half_width > now.half_width;
        !riskier || then.is_safe(state)
    })
}

/// Whether every ally has room for the radius that it is waiting for.
fn everyone_fits(state: &State) -> bool {
    let agents = || state.allies.agents().map(|agent| &agent.body);
    occupied(state).all(|(pos, body)| state.grid().fits(pos, body.room))
        && agents()
            .enumerate()
            .all(|(index, a)| agents().take(index).all(|b| are_apart(a, b, a.room + b.room)))
}

fn are_apart(a: &BodyState, b: &BodyState, width: f32) -> bool {
    a.pos.distance(b.pos) >= width * SOLID
}

/// Gives each ally as much as is safe of the radius and the top speed that its definition and the tuning call for.
pub(crate) fn grow_bodies(growing: &mut Vec<BodyId>, state: &mut State) {
    growing.clear();
    for allies in [&state.allies, &state.waiting.allies] {
        for squad in allies.squads.iter().filter(|squad| !squad.is_asleep()) {
            growing
                .extend(squad.agents.iter().filter(|it| it.body.is_growing()).map(|it| BodyId::from(it.id)));
        }
        growing
            .extend(allies.bystanders.iter().filter(|it| it.body.is_growing()).map(|it| BodyId::from(it.id)));
    }
    for &id in &*growing {
        if let Some(grown) = id.ally().and_then(|id| grown(id, state))
            && let Some(body) = state.body_mut(id)
        {
            (body.radius, body.top_speed) = (grown.radius, grown.top_speed);
        }
    }
}

fn grown(id: AllyId, state: &State) -> Option<Prospect> {
    let body = state.body(id.into())?;
    let (mut ally, build) = (Prospect::of(id, body, state), state.settings.build(id.into(), body));
    // One that has not entered is checked against the bullets as it enters.
    let is_safe = |ally: Prospect| state.allies.body(id).is_none() || ally.is_safe(state);
    if build.top_speed > ally.top_speed && is_safe(Prospect { top_speed: build.top_speed, ..ally }) {
        ally.top_speed = build.top_speed;
    }
    if build.radius > ally.radius
        && fits(id, body, build.radius, state)
        && is_safe(Prospect { radius: build.radius, ..ally })
    {
        ally.radius = build.radius;
    }
    Some(ally)
}

/// Whether a body has room for a radius, both where it is and wherever it is about to be.
fn fits(id: AllyId, body: &BodyState, radius: f32, state: &State) -> bool {
    let fits_at = |pos| state.grid().fits(pos, radius);
    fits_at(body.pos)
        && state.ghosts().all(|(placed, pos, _)| placed != id || fits_at(pos))
        && match id {
            AllyId::Bystander(id) => state.allies.bystander(id).is_none_or(|it| fits_at(it.next_pos)),
            AllyId::Agent(id) => {
                state.allies.agent(id).is_none()
                    || state.allies.agents().all(|other| {
                        other.id == id || are_apart(body, &other.body, radius + other.body.radius)
                    })
            }
        }
}
