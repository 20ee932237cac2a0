//! The lane registry, and the solver's turn: which agent looks for a better place to stand.

use crate::{
    Agent, AllyId, Body, Errand, Event, Mechanism, Sim, Situation, Squad, Verdict,
    sim::{derived::Derived, state::find_target},
    tick::fire::aim_point,
};
use tile_map::Grid;

/// An agent pushed this far beyond the leash is called back.
const OVER_LEASH: f32 = 0.2;

impl Sim {
    /// Lists the lanes that agents keep out of.
    ///
    /// One that only an ally blocks counts too. Otherwise stepping into a lane would erase it, and nothing
    /// would move the blocker out again.
    pub(crate) fn register_lanes(&mut self) {
        let wanted = self.state.agents().filter_map(|agent| agent.sight).filter(|(target, lane)| {
            (lane.verdict.is_clear() || lane.verdict.blocker().is_some())
                && find_target(&self.state.targets, *target).is_some_and(|target| target.is_alive())
        });
        self.scratch.lanes.clear();
        self.scratch.lanes.extend(wanted.map(|(_, lane)| lane));
    }

    /// Runs the solver for at most one agent of each holding squad.
    pub(crate) fn choose_posts(&mut self) {
        let Self { state, derived, scratch, events, decisions, .. } = self;
        let mut first_agent = 0;
        for squad in &mut state.squads {
            let decisions = &mut decisions[first_agent..][..squad.agents.len()];
            first_agent += squad.agents.len();
            let Some(index) = take_turn(squad, &state.grid, derived) else { continue };
            let agent = &mut squad.agents[index];

            let living = state.targets.iter().filter(|target| target.is_alive());
            let designated = squad.designated.and_then(|id| find_target(&state.targets, id));
            scratch.aim_points.clear();
            scratch.aim_points.extend(living.map(|target| aim_point(agent.pos, target, derived)));
            let body = Body::new(AllyId::Agent(agent.id), agent.pos, derived.guarded_speed);
            let situation = Situation {
                lanes: &scratch.lanes,
                designated: designated.map(|target| aim_point(agent.pos, target, derived)),
                ..Situation::new(body, squad.anchor, &scratch.bodies, &scratch.aim_points)
            };
            let Some(decision) = situation.solve(&derived.tuning, &derived.lanes, &*state.grid) else {
                if agent.errand != Errand::AtSlot {
                    agent.recall();
                }
                continue;
            };
            if !derived.has(Mechanism::Solver) {
                continue;
            }
            if let Some(post) = decision.post() {
                (agent.errand, agent.post, agent.timers.since_commit) = (Errand::ToPost, Some(post), 0);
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
            && agent.timers.since_solve >= derived.solve_ticks
            && agent.timers.since_commit >= derived.commit_ticks
            && (agent.errand != Errand::ToSlot || rejoined(agent))
    };
    let waiting = squad.agents.iter_mut().enumerate().filter(|(_, agent)| due(agent));
    let (index, agent) = waiting.min_by_key(|(_, agent)| u32::MAX - agent.timers.since_solve)?;
    agent.timers.since_solve = 0;
    Some(index)
}
