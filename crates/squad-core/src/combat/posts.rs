//! The solver's turn: which agent looks for a better place to stand, and where it goes.

use alloc::vec::Vec;

use tile_map::Grid;

use super::{
    CombatScratch,
    aimer::{Aimer, reach_of_shots, reach_to_friends},
    decisions::Decisions,
    foes::{NearFoes, measured_foe},
    lanes::{Lanes, widest_reserve},
};
use crate::{
    body::agent::{Agent, Errand},
    command::order::Fire,
    event::Event,
    math::greater,
    rules::{
        lane::{Body, Lane, Verdict},
        solver::{Decision, Situation},
    },
    scene::Scene,
    space::{
        Space,
        foe::NearFoe,
        near_squad::{AllyQuery, Asker},
        shortlist::Among,
    },
    squad::{Squad, formation, roster::Roster},
    stats::config::Config,
    time::TICK,
    tuning::mechanism::Mechanism,
};

/// An agent pushed this far beyond the leash is called back.
const OVER_LEASH: f32 = 0.1;

/// Runs the solver for at most one agent of each holding squad.
pub(crate) fn choose_posts(
    scene: Scene<'_>,
    (space, lanes): (&mut Space, &Lanes),
    scratch: &mut CombatScratch,
    roster: &mut Roster<'_>,
    decisions: &mut Decisions,
    events: &mut Vec<Event>,
) {
    for (squad, agents) in roster.iter_mut() {
        let Some(index) = take_turn(squad, agents, scene.grid, scene.config).filter(|_| !squad.is_asleep())
        else {
            continue;
        };
        let asker = space.asker(squad);
        let decision = if find_foes_of_posts(space, &asker, scene.config, &mut scratch.foes)
            || squad.designated.is_some()
        {
            gather_friends(space, lanes, &asker, agents, scene.config, scratch);
            solve(scene, space, scratch, squad, agents, &agents[index])
        } else {
            None
        };

        let agent = &mut agents[index];
        let Some(decision) = decision else {
            if agent.errand != Errand::AtSlot && !agent.has_lane() {
                agent.recall();
            }
            continue;
        };
        // An agent that has a lane gives it up only for a lane to something better.
        if !scene.config.has(Mechanism::Solver) || agent.has_lane() && !decision.has_lane() {
            continue;
        }
        if let Some(post) = decision.post() {
            agent.commit(post, decision.has_lane().then(|| decision.best_target()));
            events.push(Event::PostChosen { agent: agent.id(), post });
        }
        decisions.keep(agent.id(), scene.tick, decision);
    }
}

/// Lists the foes that a squad may move for, and says whether there are any.
#[inline]
pub(crate) fn find_foes_of_posts(
    space: &mut Space,
    asker: &Asker<'_>,
    config: &Config,
    foes: &mut NearFoes,
) -> bool {
    let (own, tuning) = (&asker.own, &config.tuning);
    foes.find(space, asker, |foe| {
        // A blade stands beside a foe that is beyond the leash, and minds any other foe that it would stand in.
        let cut = own.blade_reach + foe.radius + own.agents.radius;
        let to_post = tuning.leash() + greater(tuning.min_engage_distance(), 3.0 * cut);
        greater(reach_of_shots(own, foe, config) + tuning.widest_ring(), to_post) + foe.speed * TICK
    })
}

/// Copies the friends and lanes that matter at any post, and measures the gaps of the foes that were just found.
fn gather_friends(
    space: &mut Space,
    lanes: &Lanes,
    asker: &Asker<'_>,
    agents: &[Agent],
    config: &Config,
    CombatScratch { friends, foes, lanes: near_lanes, .. }: &mut CombatScratch,
) {
    let (leash, query) =
        (config.tuning.leash(), (AllyQuery::FriendsOfPosts, Among::FriendsOf(asker.squad.team)));
    space.collect_allies(
        asker,
        query,
        |friend| leash + reach_to_friends(&asker.own, friend, config),
        friends,
    );
    // An ally on its way to a post counts as standing there too, or all would pick the same one.
    friends.bodies.extend(agents.iter().filter_map(|ally| Some(ally.body.as_ally().at(ally.bound_for()?))));
    friends.pack(space);
    foes.pack(space);
    foes.measure_gaps(space, asker, &config.tuning);

    // A lane that is clear of the fastest agent at the anchor, by the leash, is clear of every post.
    let fastest = Body::new(agents[0].body.id, asker.area.middle(), space.most_of_agents.speed);
    let distance = widest_reserve(asker.own.agents.radius, space, config)
        + leash
        + asker.area.radius()
        + space.surplus();
    let may_matter =
        |lane: &Lane| if config.rifle.surely_aside(lane, &fastest, distance) { 0 } else { u32::MAX };
    lanes.collect(space, asker, (AllyQuery::ShootersOfPosts, leash), may_matter, near_lanes);
}

fn solve(
    Scene { map, config, .. }: Scene<'_>,
    space: &Space,
    CombatScratch { friends, foes: near, lanes, centres, shapes, standings, .. }: &mut CombatScratch,
    squad: &Squad,
    agents: &[Agent],
    agent: &Agent,
) -> Option<Decision> {
    let (aimer, current) = (Aimer::of(agent, map), agent.foe());
    let designated = squad.designated.and_then(|id| space.foe(id, squad)).map(|foe| aimer.on(&foe));
    let standing = |foe: &NearFoe| foe.as_foe(current).standing(&config.tuning);
    shapes.clear();
    shapes.extend(near.list.iter().map(|foe| aimer.on(foe)));
    centres.clear();
    centres.extend(shapes.iter().map(|shape| shape.aim));
    standings.clear();
    standings.extend(near.list.iter().map(standing));

    let is_content = agent.sight.is_some_and(|sight| sight.lane.verdict.is_clear() && !sight.to_edge);
    // Its foe may have been placed far away since it last aimed, and so be missing from the foes.
    let content_with =
        current.filter(|_| is_content).and_then(|id| measured_foe(space, id, squad, &config.tuning));
    let tried = agent.tried.map(Option::unwrap_or_default);
    let situation = Situation {
        tried: &tried[..agent.tried.iter().flatten().count()],
        lanes: &lanes.lanes,
        reserved: &lanes.reserved,
        standings,
        shapes,
        designated: designated.map(|target| target.aim),
        designated_shape: designated,
        content_with: content_with.as_ref().map(standing),
        huddle: formation::huddle(squad.pressed, agents, agent, &config.tuning),
        quads: &friends.quads,
        screen: near.is_horde(space, agents).then(|| map.opaque()),
        ..Situation::new(agent.body.as_ally(), squad.anchor, &friends.bodies, centres)
    };
    let rules = &agent.weapon.rules;
    if agent.has_blade() {
        situation.close_in(&config.tuning, rules, map)
    } else {
        situation.solve(&config.tuning, rules, map)
    }
}

/// Advances a squad's clocks, and picks the agent that has waited longest of those with no lane to the best target.
fn take_turn(squad: &Squad, agents: &mut [Agent], grid: &Grid, config: &Config) -> Option<usize> {
    let (anchor, holding, tuning) = (squad.anchor, squad.is_holding(), &config.tuning);
    let (leash, fire) = (squad.slack(agents, tuning) + OVER_LEASH, squad.fire);
    for agent in &mut *agents {
        agent.clocks.since_solve = agent.clocks.since_solve.saturating_add(1);
        agent.clocks.since_commit = agent.clocks.since_commit.saturating_add(1);
        if !holding || agent.clocks.since_commit > config.retry_ticks {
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
            && (fire == Fire::Free || !agent.has_blade())
            && agent
                .sight
                .is_none_or(|sight| sight.outranked || sight.to_edge || !sight.lane.verdict.is_clear())
            && agent.swing.is_none_or(|swing| agent.has_lane() && !swing.is_live())
            && agent.timers.giving_way == 0
            && agent.tried.contains(&None)
            && agent.clocks.since_solve >= config.solve_ticks
            && agent.clocks.since_commit >= config.commit_ticks
            && (agent.errand != Errand::ToSlot || rejoined(agent))
    };
    let waiting = agents.iter_mut().enumerate().filter(|(_, agent)| due(agent));
    let (index, agent) = waiting.min_by_key(|(_, agent)| u32::MAX - agent.clocks.since_solve)?;
    agent.clocks.since_solve = 0;
    Some(index)
}
