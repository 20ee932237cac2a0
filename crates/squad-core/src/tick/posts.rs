//! The lane registry, and the solver's turn: which agent looks for a better place to stand.

use crate::{
    Agent, AllyId, Body, Errand, Event, Lane, Mechanism, Sim, Situation, Squad, Verdict, Weapon,
    sim::{
        derived::Derived,
        nearby::{Neighbours, Purpose, World},
        state::find_target,
    },
    tick::fire::Mark,
};
use tile_map::Grid;

/// An agent pushed this far beyond the leash is called back.
const OVER_LEASH: f32 = 0.1;

impl Sim {
    /// Lists the lanes that agents keep out of.
    ///
    /// One that only an ally blocks counts too. Otherwise stepping into a lane would erase it, and nothing
    /// would move the blocker out again. An agent on its way to a post reserves the lane that it will have
    /// there, and not the ones that it sweeps through its allies as it walks.
    pub(crate) fn register_lanes(&mut self) {
        let Self { state, derived, scratch, .. } = self;
        let rules = &derived.lanes;
        let planned = |agent: &Agent, from, aim| {
            let path = if agent.weapon == Weapon::Blade {
                rules.sector.axis(from, aim)
            } else {
                rules.path(from, aim)
            };
            Some(Lane {
                shooter: AllyId::Agent(agent.id),
                weapon: agent.weapon,
                path,
                verdict: Verdict::Clear,
            })
        };
        let wanted = |agent: &Agent| match (agent.swing, agent.bound_for().zip(agent.post_aim)) {
            (Some(swing), _) if swing.is_live() => planned(agent, agent.pos, agent.pos + swing.direction),
            (_, Some((post, aim))) => planned(agent, post, aim),
            _ => {
                let (target, lane) = agent.sight?;
                let open = lane.verdict.is_clear() || lane.verdict.blocker().is_some();
                (open && find_target(&state.targets, target)?.is_alive()).then_some(lane)
            }
        };
        scratch.lanes.clear();
        state.squads.iter().for_each(|squad| scratch.lanes.extend(squad.agents.iter().map(wanted)));
        scratch.nearby.measure(
            World { bodies: &scratch.bodies, lanes: &scratch.lanes, targets: &state.targets },
            derived,
        );
    }

    /// Runs the solver for at most one agent of each holding squad.
    pub(crate) fn choose_posts(&mut self) {
        let Self { state, derived, scratch, events, decisions, .. } = self;
        let world = World { bodies: &scratch.bodies, lanes: &scratch.lanes, targets: &state.targets };
        let (mut first_agent, mut total_targets) = (0, None);
        for (number, squad) in state.squads.iter_mut().enumerate() {
            let decisions = &mut decisions[first_agent..][..squad.agents.len()];
            first_agent += squad.agents.len();
            let Some(index) = take_turn(squad, &state.grid, derived) else { continue };
            let near = Neighbours { world, picks: scratch.nearby.picks(number, squad, Purpose::Solving) };

            // An ally on its way to a post counts as standing there too, or all would pick the same one.
            let claim = |agent: &Agent| {
                Some(Body::new(AllyId::Agent(agent.id), agent.bound_for()?, derived.guarded_speed))
            };
            scratch.claims.clear();
            scratch.claims.extend(near.bodies().copied().chain(squad.agents.iter().filter_map(claim)));
            let agent = &mut squad.agents[index];

            let designated = squad.designated.and_then(|id| find_target(&state.targets, id));
            scratch.aim_points.clear();
            scratch
                .aim_points
                .extend(near.targets().map(|target| Mark::of(target).aim_point(agent, derived)));
            let body = Body::new(AllyId::Agent(agent.id), agent.pos, derived.guarded_speed);
            let tried = agent.tried.map(Option::unwrap_or_default);
            let situation = Situation {
                tried: &tried[..agent.tried.iter().flatten().count()],
                lanes: near.lanes(&mut scratch.lanes_nearby),
                total_targets: *total_targets
                    .get_or_insert_with(|| world.targets.iter().filter(|it| it.is_alive()).count()),
                designated: designated.map(|target| Mark::of(target).aim_point(agent, derived)),
                ..Situation::new(body, squad.anchor, &scratch.claims, &scratch.aim_points)
            };
            let decision = match agent.weapon {
                Weapon::Rifle => situation.solve(&derived.tuning, &derived.lanes, &*state.grid),
                Weapon::Blade => situation.close_in(&derived.tuning, &derived.lanes, &*state.grid),
            };

            let Some(decision) = decision else {
                if agent.errand != Errand::AtSlot {
                    agent.recall();
                }
                continue;
            };
            if !derived.has(Mechanism::Solver) {
                continue;
            }
            if let Some(post) = decision.post() {
                let has_lane = decision.chosen().score.is_ok_and(|terms| terms.lane > 0.0);
                agent.commit(post, has_lane.then(|| decision.best_target()));
                events.push(Event::PostChosen { agent: agent.id, post });
            }
            decisions[index] = Some((agent.id, state.tick, decision));
        }
    }
}

/// Advances a squad's clocks, and picks the agent with no lane that has waited longest for the solver.
fn take_turn(squad: &mut Squad, grid: &Grid, derived: &Derived) -> Option<usize> {
    let (anchor, holding, tuning) = (squad.anchor, squad.is_holding(), &derived.tuning);
    let leash = tuning.leash().max(tuning.column_spacing() * squad.agents.len() as f32) + OVER_LEASH;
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
            Errand::Standing if agent.pos.distance_squared(anchor) > leash * leash => agent.recall(),
            _ => {}
        }
    }
    // An agent on its way back rejoins the squad before it looks for a fight.
    let rejoined = |agent: &Agent| {
        agent.pos.distance(anchor) <= tuning.cohesion_radius() && grid.sees(agent.pos, anchor)
    };
    let due = |agent: &Agent| {
        holding
            && !agent.has_lane()
            && agent.swing.is_none()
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
