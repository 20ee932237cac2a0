//! Damage and death, whatever caused them.

use alloc::vec::Vec;

use glam::Vec2;

use super::decisions::Decisions;
use crate::{
    body::BodyState,
    body::Side,
    body::{Mover, store::Bodies, table::Table},
    event::{Event, Harm},
    ids::BodyId,
    map::Map,
    squad::{Squad, orders, roster},
};

/// Damage on its way to a body.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub harm: Harm,
    pub damage: f32,
    pub direction: Vec2,
    /// The side that it was dealt for, unless the host dealt it.
    pub side: Option<Side>,
}

impl Blow {
    /// Takes health from a living body, and reports that and any death.
    pub fn land(self, victim: BodyId, bodies: &mut Bodies, events: &mut Vec<Event>) {
        let Self { harm, damage, direction, side } = self;
        let Some(body) = bodies.get_mut(victim).filter(|body| body.is_alive()) else { return };
        body.damage_taken += damage;
        body.hp = if body.hp > damage { body.hp - damage } else { 0.0 };
        let (friendly, team) = (side.is_some_and(|side| body.is_friend_of(side)), side.and_then(Side::team));
        events.push(Event::Hurt { body: victim, harm, damage, at: body.pos, direction, team, friendly });
        if !body.is_alive() {
            body.jump_to(body.pos);
            if let Mover::Drift(drift) = &mut body.mover {
                (drift.knock, drift.displaced, drift.given) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
            }
            events.push(Event::Killed { body: victim, def: body.def, harm, at: body.pos, team: body.team() });
            bodies.has_dead = true;
        }
    }
}

/// Deals damage that the host asked for. A negative amount heals, though not the dead.
pub(crate) fn wound(
    victim: BodyId,
    amount: f32,
    by: Option<BodyId>,
    bodies: &mut Bodies,
    events: &mut Vec<Event>,
) {
    if amount > 0.0 {
        let ends = by.and_then(|by| bodies.get(by)).zip(bodies.get(victim));
        let direction = ends.map_or(Vec2::ZERO, |(from, to)| (to.pos - from.pos).normalize_or_zero());
        Blow { harm: Harm::Host { by }, damage: amount, direction, side: None }.land(victim, bodies, events);
    } else if let Some(body) = bodies.get_mut(victim).filter(|body| body.is_alive()) {
        body.hp = (body.hp - amount).min(body.full_hp);
    }
}

/// Sets off a blast that the host asked for. It hurts whoever it touches that no wall hides.
pub(crate) fn blast(
    map: &Map,
    (at, radius): (Vec2, f32),
    (damage, by): (f32, Option<BodyId>),
    bodies: &mut Bodies,
    events: &mut Vec<Event>,
) {
    events.push(Event::HostBlast { at, radius });
    for index in 0.. {
        let Some(id) = bodies.id_at(index) else { break };
        let is_reached = |body: &&BodyState| {
            body.pos.distance(at) < radius + body.radius && map.opaque().sees(at, body.pos)
        };
        if let Some(body) = bodies.present(id).filter(is_reached) {
            Blow {
                harm: Harm::Host { by },
                damage,
                direction: (body.pos - at).normalize_or_zero(),
                side: None,
            }
            .land(id, bodies, events);
        }
    }
}

/// Ends the orders that concern the newly dead, and takes out those who leave no corpse.
pub(crate) fn remove_dead(
    bodies: &mut Bodies,
    squads: &mut Table<Squad>,
    decisions: &mut Decisions,
    events: &mut Vec<Event>,
) {
    if !core::mem::take(&mut bodies.has_dead) {
        return;
    }
    orders::end_lapsed(bodies, squads.present_mut(), events);
    let agents = bodies.agents.all().len();
    bodies.remove_dead();
    if bodies.agents.all().len() < agents {
        roster::close_ranks(squads, &mut bodies.agents);
        decisions.retain(&bodies.agents);
    }
}
