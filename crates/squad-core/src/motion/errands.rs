//! The end of an errand: an agent arrives, settles for where it is, or is found to be stuck.

use glam::Vec2;
use tile_map::Cell;

use super::intent::Intent;
use crate::{
    body::agent::{Agent, Errand},
    map::is_narrow,
    scene::Scene,
    squad::Squad,
    time::TICK,
};

/// An agent that makes less than this share of the headway that it wants is stalled.
pub(crate) const HEADWAY: f32 = 0.15;
/// A post is given up sooner than a slot, since pressing on to it would shove allies out of theirs.
const POST_HEADWAY: f32 = 0.6;

/// Ends a steering agent's errand if it is done, and says whether the agent is stuck and needs the planner.
pub(super) fn review(
    agent: &mut Agent,
    intent: &Intent,
    squad: &Squad,
    Scene { grid, config, .. }: Scene<'_>,
) -> bool {
    let (tuning, is_holding) = (&config.tuning, squad.is_holding());
    let share = if agent.errand == Errand::ToPost { POST_HEADWAY } else { HEADWAY };
    let gets_on = |ground: Vec2| {
        (agent.body.velocity - ground).dot(intent.velocity - ground)
            >= share * intent.velocity.distance_squared(ground)
    };
    // Closing on a slot that moves is headway too.
    let drift = if intent.in_file { Vec2::ZERO } else { (squad.anchor - squad.previous_anchor) / TICK };
    agent.timers.stalled = if !gets_on(Vec2::ZERO) && !gets_on(drift) {
        agent.timers.stalled.saturating_add(1)
    } else if is_holding && agent.errand == Errand::ToSlot {
        // One who bounces off something makes headway by turns, and would shiver there for ever.
        agent.timers.stalled
    } else {
        0
    };

    let (is_stuck, has_arrived) =
        (agent.timers.stalled > config.stall_ticks, intent.remaining < tuning.arrive_radius());
    let is_committed = agent.clocks.since_commit < config.commit_ticks;
    let is_near = has_arrived || intent.remaining < tuning.settle_distance();
    let (is_done, needs_planner) = match agent.errand {
        Errand::ToSlot => {
            // With a lane and its slot close by, there is nothing to gain by pressing on through its allies' lanes.
            let is_content = agent.has_lane() && !intent.in_file && !is_committed;
            let is_there = is_near && (has_arrived || is_stuck || is_content) || is_stuck && agent.cut_off;
            // One who keeps up with its slot is not stuck, however lanes push it. A file heeds no lanes.
            let keeps_up = is_near && !(intent.in_file && squad.anchor != squad.previous_anchor);
            (is_there && is_holding, is_stuck && !agent.cut_off && !keeps_up)
        }
        Errand::ToPost => {
            let insists = is_stuck
                && agent.urgent_post().is_some()
                && (squad.is_in_traffic() || is_narrow(grid, Cell::at(agent.body.pos)));
            (has_arrived || is_stuck && !insists && (tuning.give_up_posts() || !is_committed), insists)
        }
        Errand::AtSlot | Errand::Standing => (false, false),
    };
    if is_done {
        agent.rest();
    }
    needs_planner && !is_done
}
