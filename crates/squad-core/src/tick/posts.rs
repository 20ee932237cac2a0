//! The solver's turn: which agent looks for a better place to stand, and where it goes.

use alloc::vec::Vec;

use tile_map::Grid;

use super::{Frozen, aim::Sights, decisions::Decisions, scratch::Quarries};
use crate::{
    Agent, Decision, Errand, Event, Mechanism, Situation, Squad, Verdict, Weapon,
    near::{Crowd, Mark, Neighbours, Purpose},
    world::{derived::Derived, state::find_target},
};

/// An agent pushed this far beyond the leash is called back.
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
    let mut living = None;
    for (number, squad) in squads.iter_mut().enumerate() {
        let Some(index) = take_turn(squad, frozen.grid, frozen.derived) else { continue };
        let near = crowd.around_with_lanes(number, squad, Purpose::Solving, frozen.targets);
        let living = *living.get_or_insert_with(|| frozen.targets.iter().filter(|it| it.is_alive()).count());
        let decision = solve(frozen, near, living, quarries, squad, &squad.agents[index]);

        let agent = &mut squad.agents[index];
        let Some(decision) = decision else {
            if agent.errand != Errand::AtSlot {
                agent.recall();
            }
            continue;
        };
        if !frozen.derived.has(Mechanism::Solver) {
            continue;
        }
        if let Some(post) = decision.post() {
            let has_lane = decision.chosen().score.is_ok_and(|terms| terms.lane > 0.0);
            agent.commit(post, has_lane.then(|| decision.best_target()));
            events.push(Event::PostChosen { agent: agent.id, post });
        }
        decisions.keep(agent.id, frozen.tick, decision);
    }
}

fn solve(
    frozen: Frozen<'_>,
    near: &mut Neighbours,
    living_targets: usize,
    Quarries { aim_points, radii }: &mut Quarries,
    squad: &Squad,
    agent: &Agent,
) -> Option<Decision> {
    let Frozen { grid, derived, targets, .. } = frozen;
    // An ally on its way to a post counts as standing there too, or all would pick the same one.
    near.allies.extend(squad.agents.iter().filter_map(|ally| Some(ally.as_ally().at(ally.bound_for()?))));
    let sights = Sights::of(agent, derived);
    aim_points.clear();
    aim_points.extend(near.marks.iter().map(|mark| sights.on(mark).aim));
    radii.clear();
    radii.extend(near.marks.iter().map(|mark| mark.radius));

    let designated = squad.designated.and_then(|id| find_target(targets, id));
    let designated = designated.map(|target| sights.on(&Mark::of(target)));
    let tried = agent.tried.map(Option::unwrap_or_default);
    let situation = Situation {
        tried: &tried[..agent.tried.iter().flatten().count()],
        lanes: &near.lanes,
        total_targets: living_targets,
        radii,
        designated: designated.map(|target| target.aim),
        designated_radius: designated.map(|target| target.radius),
        ..Situation::new(agent.as_ally(), squad.anchor, &near.allies, aim_points)
    };
    let rules = &derived.gun(agent.weapon).rules;
    match agent.weapon() {
        Weapon::Rifle => situation.solve(&derived.tuning, rules, grid),
        Weapon::Blade => situation.close_in(&derived.tuning, rules, grid),
    }
}

/// Advances a squad's clocks, and picks the agent with no lane that has waited longest for the solver.
fn take_turn(squad: &mut Squad, grid: &Grid, derived: &Derived) -> Option<usize> {
    let (anchor, holding, tuning) = (squad.anchor, squad.is_holding(), &derived.tuning);
    let leash = squad.slack(tuning) + OVER_LEASH;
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
            && !agent.has_lane()
            && agent.swing.is_none()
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
