//! When a squad joins traffic, and when it leaves it.

use tile_map::{Cell, Grid};

use super::{floor::is_narrow, ways::post_of_blade};
use crate::{
    body::agent::{Agent, Errand},
    ids::BodyId,
    motion::{intent::Intent, neighbours::Neighbours, steering::SIGHTED},
    rules::lane::Body,
    squad::Squad,
    time::TICKS_PER_SECOND,
    tuning::Tuning,
};

/// An agent that has made no headway for this many ticks is held up, whatever `stall_time` says.
const STALL: u32 = TICKS_PER_SECOND / 4;
/// So is a squad whose anchor has been waiting for this many, whatever the cause.
const LONG_WAIT: u32 = TICKS_PER_SECOND;
/// A squad gives up its ticket after this many ticks in nobody's way.
const CALM: u32 = TICKS_PER_SECOND;
/// Two agents whose edges are this near are pressed together.
const PRESSED: f32 = 0.25;

/// Whether a squad that has no ticket needs one.
pub(crate) fn is_held_up(
    squad: &Squad,
    agents: &[Agent],
    intents: &[Intent],
    neighbours: &Neighbours,
    grid: &Grid,
    tuning: &Tuning,
) -> bool {
    let near = &neighbours.allies.bodies;
    let has_company = near.len() > agents.len();
    let is_held = |(agent, intent): (&Agent, &Intent)| {
        let stalled = agent.timers.stalled >= STALL;
        if stalled && post_of_blade(agent).is_some() {
            return is_narrow(grid, Cell::at(agent.body.pos))
                && ahead(agent, intent, near, PRESSED).next().is_some();
        }
        let meets = |within| has_company && ahead(agent, intent, near, within).any(|id| !squad.owns(id));
        // In a squad that stands, only one who has been left behind asks others to make way.
        agent.errand == Errand::ToSlot
            && (intent.in_file && meets(SIGHTED)
                || stalled && (squad.is_holding() || is_crowded(squad, agent, intent, neighbours)))
            && (!squad.is_holding() || agent.lag > squad.slack(agents, tuning) && !intent.is_crowded_out)
    };
    squad.slowed >= LONG_WAIT || agents.iter().zip(intents).any(is_held)
}

/// Whether a stranger or something solid is pressed against an agent, in the way that it wants to go.
pub(crate) fn is_crowded(squad: &Squad, agent: &Agent, intent: &Intent, near: &Neighbours) -> bool {
    let (pos, room) = (agent.body.pos, agent.body.room);
    ahead(agent, intent, &near.allies.bodies, PRESSED).any(|id| !squad.owns(id))
        || near.obstacles.iter().any(|it| {
            it.solid
                && it.centre.distance(pos) < room + it.radius + PRESSED
                && (intent.goal - pos).dot(it.centre - pos) > 0.0
        })
}

/// The agents in front of one, whose edges are within a distance of its own.
fn ahead(agent: &Agent, intent: &Intent, near: &[Body], within: f32) -> impl Iterator<Item = BodyId> {
    let (pos, forwards) = (agent.body.pos, intent.goal - agent.body.pos);
    near.iter().filter_map(move |other| {
        other.id.agent()?;
        let is_near = other.pos.distance(pos) < agent.body.room + other.room + within;
        (is_near && forwards.dot(other.pos - pos) > 0.0).then_some(other.id)
    })
}

/// Gives a squad on the move a ticket if it met somebody, and takes one away once it has been clear for a while.
pub(super) fn renew(squad: &mut Squad, tick: u64, met: bool) {
    if met && !squad.is_holding() {
        squad.ticket.get_or_insert(tick);
    }
    squad.calm =
        if met || squad.slowed > 0 || squad.ticket.is_none() { 0 } else { squad.calm.saturating_add(1) };
    if squad.calm > CALM {
        (squad.ticket, squad.calm) = (None, 0);
    }
}
