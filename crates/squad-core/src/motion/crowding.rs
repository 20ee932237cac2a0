//! Squads that stand in one place share it. Otherwise they would go on pushing one another out for ever.

use super::intent::Intent;
use crate::{
    body::agent::{Agent, Errand},
    space::{Space, index::Area},
    squad::{Journey, Squad, TRAFFIC_SPACING},
    tuning::Tuning,
};

/// Two squads stand in one place if their anchors are this near.
const SAME_PLACE: f32 = 3.0;
/// So do this many agents round an anchor, wherever their own are, if they are twice the squad's number.
const CROWD: usize = 16;

/// Notes which of a standing squad's agents are crowded out, of those that are held up or far out.
pub(super) fn note(squad: &Squad, agents: &[Agent], space: &Space, tuning: &Tuning, intents: &mut [Intent]) {
    for (agent, intent) in agents.iter().zip(intents) {
        intent.is_crowded_out = agent.errand == Errand::ToSlot
            && (agent.timers.stalled > 0 || agent.lag > squad.slack(agents, tuning))
            && is_crowded_out(squad, agent, space);
    }
}

/// Whether an agent is as near to its anchor as it can expect to get, given the friends who stand round that. It is
/// never so while its squad still has somewhere else to go.
pub(super) fn is_crowded_out(squad: &Squad, agent: &Agent, space: &Space) -> bool {
    let is_there = |journey: &Journey| journey.goal.distance(squad.anchor) <= SAME_PLACE;
    if !squad.is_holding() && !squad.journey.as_ref().is_some_and(is_there) {
        return false;
    }
    let (own, distance) = (squad.members.len(), agent.body.pos.distance(squad.anchor));
    let (reach, mut friends, mut guests) = (distance + SAME_PLACE, 0, 0);
    space.for_each_guarded(Area::around(squad.anchor, None).grown(reach), |index| {
        let other = &space.allies[index];
        let Some(anchor) = space.standing_anchor(index).filter(|_| squad.team.protects(other.team)) else {
            return;
        };
        let apart = other.pos.distance(squad.anchor);
        friends += usize::from(apart <= distance.max(SAME_PLACE));
        guests += usize::from(
            apart <= reach && !squad.owns(other.id) && anchor.distance(squad.anchor) <= SAME_PLACE,
        );
    });
    // At worst, those who share a place stand in file, and a crowd fills a corner.
    guests > 0 && distance <= TRAFFIC_SPACING * (own + guests) as f32
        || friends >= CROWD.max(2 * own) && distance <= TRAFFIC_SPACING * libm::sqrtf(friends as f32)
}
