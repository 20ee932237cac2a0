//! The solver's turn: which agent looks for a better place to stand, and where it goes.

use alloc::vec::Vec;

use tile_map::Grid;

use super::{Frozen, close_quarters, decisions::Decisions, scratch::Quarries, sights::Sights};
use crate::{
    Agent, Decision, Errand, Event, Fire, Mechanism, Situation, Squad, Verdict, Weapon,
    near::{Crowd, Mark, Party},
    world::derived::Derived,
};

/// An agent pushed this far beyond the leash is called back.
/// Fixed, since it is only a dead band on `post_leash`.
const OVER_LEASH: f32 = 0.1;

/// Runs the solver for at most one agent of each holding squad.
pub(crate) fn choose_posts(
    frozen: Frozen<'_>,
    crowd: &mut Crowd,
    quarries: &mut Quarries,
    squads: &mut [Squad],
    decisions: &mut Decisions,
    events: &mut Vec<Event>,
) {
    for (number, squad) in squads.iter_mut().enumerate() {
        let Some(index) = take_turn(squad, frozen.grid, frozen.derived) else { continue };
        if squad.is_asleep() {
            continue;
        }
        let party = Party::new(number, squad);
        let decision = if crowd.find_marks_of_posts(party) || squad.designated.is_some() {
            crowd.pack_for_solving(party, frozen.derived);
            solve(frozen, crowd, quarries, squad, &squad.agents[index])
        } else {
            None
        };

        let agent = &mut squad.agents[index];
        let Some(decision) = decision else {
            if agent.errand != Errand::AtSlot && !agent.has_lane() {
                agent.recall();
            }
            continue;
        };
        // An agent that has a lane gives it up only for a lane to something better.
        if !frozen.derived.has(Mechanism::Solver) || agent.has_lane() && !decision.has_lane() {
            continue;
        }
        if let Some(post) = decision.post() {
            agent.commit(post, decision.has_lane().then(|| decision.best_target()));
            events.push(Event::PostChosen { agent: agent.id, post });
        }
        decisions.keep(agent.id, frozen.tick, decision);
    }
}

fn solve(
    frozen: Frozen<'_>,
    crowd: &Crowd,
    Quarries { aim_points, shapes, standings }: &mut Quarries,
    squad: &Squad,
    agent: &Agent,
) -> Option<Decision> {
    let Frozen { walls, derived, .. } = frozen;
    let (sights, current) = (Sights::of(agent, derived, walls), agent.foe());
    let designated = squad.designated.and_then(|id| crowd.mark(id, squad)).map(|mark| sights.on(&mark));
    let near = &crowd.neighbours;
    let standing = |mark: &Mark| mark.as_foe(current).standing(&derived.tuning);
    shapes.clear();
    shapes.extend(near.marks.iter().map(|mark| sights.on(mark)));
    aim_points.clear();
    aim_points.extend(shapes.iter().map(|shape| shape.aim));
    standings.clear();
    standings.extend(near.marks.iter().map(standing));

    let is_content = agent.sight.is_some_and(|sight| sight.lane.verdict.is_clear() && !sight.to_edge);
    // Its foe may have been placed far away since it last aimed, and so be missing from the marks.
    let content_with = current.filter(|_| is_content).and_then(|id| crowd.measured_mark(id, squad, derived));
    let tried = agent.tried.map(Option::unwrap_or_default);
    let situation = Situation {
        tried: &tried[..agent.tried.iter().flatten().count()],
        lanes: &near.lanes,
        reserved: &near.reserved,
        standings,
        shapes,
        designated: designated.map(|target| target.aim),
        designated_shape: designated,
        content_with: content_with.as_ref().map(standing),
        huddle: close_quarters::huddle(squad, agent, &derived.tuning),
        quads: near.friends().quads,
        screen: crowd.is_horde(squad).then(|| walls.opaque()),
        ..Situation::new(agent.as_ally(), squad.anchor, &near.allies, aim_points)
    };
    let rules = &derived.gun(agent.weapon).rules;
    match agent.weapon() {
        Weapon::Rifle => situation.solve(&derived.tuning, rules, walls),
        Weapon::Blade => situation.close_in(&derived.tuning, rules, walls),
    }
}

/// Advances a squad's clocks, and picks the agent that has waited longest of those with no lane to the best target.
fn take_turn(squad: &mut Squad, grid: &Grid, derived: &Derived) -> Option<usize> {
    let (anchor, holding, tuning) = (squad.anchor, squad.is_holding(), &derived.tuning);
    let (leash, fire) = (squad.slack(tuning) + OVER_LEASH, squad.fire);
    for agent in &mut squad.agents {
        agent.timers.since_solve = agent.timers.since_solve.saturating_add(1);
        agent.timers.since_commit = agent.timers.since_commit.saturating_add(1);
        if !holding || agent.timers.since_commit > derived.retry_ticks {
            agent.tried.fill(None);
        }
        match agent.errand {
            Errand::AtSlot if agent.lane().is_some_and(|lane| lane.verdict != Verdict::Range) => {
                agent.errand = Errand::Standing;
            }
            Errand::Standing if agent.body.pos.distance_squared(anchor) > leash * leash => agent.recall(),
            _ => {}
        }
    }
    // An agent on its way back rejoins the squad before it looks for a fight.
    let rejoined = |agent: &Agent| {
        agent.body.pos.distance(anchor) <= tuning.cohesion_radius() && grid.sees(agent.body.pos, anchor)
    };
    let due = |agent: &Agent| {
        holding
            && (fire == Fire::Free || agent.weapon() == Weapon::Rifle)
            && agent
                .sight
                .is_none_or(|sight| sight.outranked || sight.to_edge || !sight.lane.verdict.is_clear())
            && agent.swing.is_none_or(|swing| agent.has_lane() && !swing.is_live())
            && agent.timers.giving_way == 0
            && agent.tried.contains(&None)
            && agent.timers.since_solve >= derived.solve_ticks
            && agent.timers.since_commit >= derived.commit_ticks
            && (agent.errand != Errand::ToSlot || rejoined(agent))
    };
    let waiting = squad.agents.iter_mut().enumerate().filter(|(_, agent)| due(agent));
    let (index, agent) = waiting.min_by_key(|(_, agent)| u32::MAX - agent.timers.since_solve)?;
    agent.timers.since_solve = 0;
    Some(index)
}
