//! When a squad joins traffic, and when it leaves it.

use super::ways::CLOSE_BEHIND;
use crate::{
    body::agent::{Agent, Errand},
    motion::{intent::Intent, neighbours::Neighbours, steering::SIGHTED},
    rules::lane::Body,
    scene::Scene,
    squad::Squad,
    time::TICKS_PER_SECOND,
    tuning::{Tuning, mechanism::Mechanism},
};

/// A squad whose anchor has been waiting for this many ticks is held up, whatever the cause.
const LONG_WAIT: u32 = TICKS_PER_SECOND;
/// A squad gives up its ticket after this many ticks in nobody's way.
const CALM: u32 = TICKS_PER_SECOND;
/// Once in this many ticks, the planner looks for room nearer in for an agent that rests far from its anchor.
const LOOK_AGAIN: u64 = TICKS_PER_SECOND as u64;

/// Whether a squad needs a ticket though none of its agents is stuck yet: its anchor has long been waiting, or a file
/// sees a stranger ahead. In a squad that stands, only one who has been left behind asks strangers to make way.
pub(crate) fn is_held_up(
    squad: &Squad,
    agents: &[Agent],
    intents: &[Intent],
    near: &Neighbours,
    tuning: &Tuning,
) -> bool {
    let near = &near.allies.bodies;
    let meets_stranger = |(agent, intent): (&Agent, &Intent)| {
        let is_ahead = |other: &Body| {
            other.id.agent().is_some()
                && other.pos.distance(agent.pos) < agent.room + other.room + SIGHTED
                && (intent.goal - agent.pos).dot(other.pos - agent.pos) > 0.0
                && !squad.owns(other.id)
        };
        intent.in_file
            && (!squad.is_holding() || agent.lag > squad.slack(agents, tuning))
            && near.iter().any(is_ahead)
    };
    squad.slowed >= LONG_WAIT || near.len() > agents.len() && agents.iter().zip(intents).any(meets_stranger)
}

/// Whether an agent rests far from its anchor, perhaps because there was no room nearer in.
#[inline]
pub(crate) fn is_outlier(agent: &Agent, squad: &Squad, slack: impl FnOnce() -> f32) -> bool {
    agent.errand == Errand::AtSlot && agent.lag > CLOSE_BEHIND && (squad.is_column() || agent.lag > slack())
}

/// Whether the planner finds ways for a squad in this tick.
#[inline]
pub(super) fn is_planned(Scene { tick, config, .. }: Scene<'_>, squad: &Squad, agents: &[Agent]) -> bool {
    let looks_again =
        || tick.is_multiple_of(LOOK_AGAIN) && !squad.is_asleep() && config.has(Mechanism::Traffic);
    squad.is_in_traffic()
        || looks_again()
            && agents.iter().any(|agent| is_outlier(agent, squad, || squad.slack(agents, &config.tuning)))
}

/// Gives a squad a ticket, or has it keep the one that it has.
pub(crate) fn take(squad: &mut Squad, tick: u64) {
    (squad.ticket, squad.calm) = (squad.ticket.or(Some(tick)), 0);
}

/// Gives a squad on the move a ticket if it met somebody, and takes one away once it has been clear for a while.
pub(super) fn renew(squad: &mut Squad, tick: u64, met: bool) {
    if met && !squad.is_holding() {
        squad.ticket.get_or_insert(tick);
    }
    squad.calm = if met || squad.barred || squad.slowed > 0 || squad.ticket.is_none() {
        0
    } else {
        squad.calm.saturating_add(1)
    };
    if squad.calm > CALM {
        (squad.ticket, squad.calm) = (None, 0);
    }
}
