//! Throngs: squads that stand in one place share it. Otherwise they would go on pushing one another out for ever.

use super::route::Intent;
use crate::{
    Agent, Errand, Squad, Tuning,
    near::{Crowd, index::Area},
    world::{order::Journey, squad::TRAFFIC_SPACING},
};

/// Two squads stand in one place if their anchors are this near.
/// Fixed, since it is about the reach of a formation, and only decides who gives up first.
const SAME_PLACE: f32 = 3.0;
/// So do this many agents round an anchor, wherever their own are, if they are twice the squad's number.
/// Fixed, since it is about as many as the cells within that reach.
const THRONG: usize = 16;

/// Notes which of a standing squad's agents are thronged, of those that are held up or far out.
pub(super) fn note(squad: &Squad, crowd: &Crowd, tuning: &Tuning, intents: &mut [Intent]) {
    for (agent, intent) in squad.agents.iter().zip(intents) {
        intent.is_thronged = agent.errand == Errand::ToSlot
            && (agent.timers.stalled > 0 || agent.lag > squad.slack(tuning))
            && is_thronged(squad, agent, crowd);
    }
}

/// Whether an agent is as near to its anchor as it can expect to get, given the friends who stand round that. It is
/// never so while its squad still has somewhere else to go.
pub(super) fn is_thronged(squad: &Squad, agent: &Agent, crowd: &Crowd) -> bool {
    let is_there = |journey: &Journey| journey.goal.distance(squad.anchor) <= SAME_PLACE;
    if !squad.is_holding() && !squad.journey.as_ref().is_some_and(is_there) {
        return false;
    }
    let (own, distance) = (squad.agents.len(), agent.body.pos.distance(squad.anchor));
    let (reach, mut friends, mut guests) = (distance + SAME_PLACE, 0, 0);
    crowd.for_each_agent(Area::around(squad.anchor, None).grown(reach), |id, other, stands_at| {
        let Some(anchor) = stands_at.filter(|_| squad.team().protects(other.team)) else { return };
        let apart = other.pos.distance(squad.anchor);
        friends += usize::from(apart <= distance.max(SAME_PLACE));
        guests +=
            usize::from(apart <= reach && !squad.owns(id) && anchor.distance(squad.anchor) <= SAME_PLACE);
    });
    // At worst, those who share a place stand in file, and a throng fills a corner.
    guests > 0 && distance <= TRAFFIC_SPACING * (own + guests) as f32
        || friends >= THRONG.max(2 * own) && distance <= TRAFFIC_SPACING * libm::sqrtf(friends as f32)
}
