//! The solver's turn: which agent looks for a better place to stand, and where it goes.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::{
    CombatScratch,
    aimer::{Aimer, reach_of_shots, reach_to_friends},
    decisions::Decisions,
    foes::{NearFoes, measured_foe},
    lanes::{Lanes, widest_reserve},
};
use crate::{
    body::agent::{Agent, Errand, Sight},
    command::order::Fire,
    event::Event,
    map::is_narrow,
    math::greater,
    rules::{
        lane::{Body, Lane, Verdict},
        solver::{Decision, Situation},
    },
    scene::Scene,
    space::{
        Space, SquadExtremes,
        finder::Extremes,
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
        for Agent { clocks, .. } in &mut *agents {
            clocks.since_solve = clocks.since_solve.saturating_add(1);
            clocks.since_commit = clocks.since_commit.saturating_add(1);
        }
        if squad.is_asleep() {
            continue;
        }
        review_stands(squad, agents, scene.config);
        let waiting = agents.iter().enumerate().filter(|(_, agent)| is_due(scene, squad, agent));
        let Some((index, _)) = waiting.min_by_key(|(_, agent)| u32::MAX - agent.clocks.since_solve) else {
            continue;
        };
        let asker = space.asker(squad);
        if !find_foes_of_posts(space, &asker, scene.config, &mut scratch.foes) && squad.designated.is_none() {
            // No turn is used up, so that a squad with nothing to fight can sleep.
            agents.iter_mut().filter(|agent| is_due(scene, squad, agent)).for_each(go_back);
            continue;
        }
        gather_friends(space, lanes, &asker, agents, scene.config, scratch);
        let decision = solve(scene, space, scratch, squad, agents, &agents[index]);
        let place_behind = place_of_one_it_silences(scene.grid, agents, &agents[index]);
        let agent = &mut agents[index];
        agent.clocks.since_solve = 0;
        let Some(decision) = decision else {
            go_back(agent);
            continue;
        };
        // An agent that has a lane gives it up only for a lane to something better.
        if !scene.config.has(Mechanism::Solver) || agent.has_lane() && !decision.has_lane() {
            continue;
        }
        if let Some(post) = place_behind.filter(|_| !decision.has_lane()).or(decision.post()) {
            agent.commit(post, decision.has_lane().then(|| decision.best_target()));
            events.push(Event::PostChosen { agent: agent.id(), post });
        }
        decisions.keep(agent.id(), scene.tick, decision);
    }
}

/// Sends an agent that has nothing to move for back to its slot.
fn go_back(agent: &mut Agent) {
    if agent.errand != Errand::AtSlot && !agent.has_lane() {
        agent.recall();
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
    let reach = |foe: Extremes| {
        // A blade leads a foe, stands beside one that is beyond the leash, and minds any other foe that it would stand in.
        let cut = own.blade_reach + foe.radius + own.agents.radius;
        let to_post = tuning.leash() + greater(tuning.min_engage_distance(), 4.0 * cut);
        let after_a_move = SquadExtremes { range: own.range + tuning.widest_ring(), ..*own };
        greater(reach_of_shots(&after_a_move, foe, config), to_post) + foe.speed * TICK
    };
    // A search may find more than it was asked for, and how much more must not change the answer.
    let is_near = |foe: &NearFoe| {
        asker.area.is_near(foe.pos, reach(Extremes { speed: foe.velocity.length(), radius: foe.radius }))
    };
    foes.find(space, asker, reach) && foes.list.iter().any(is_near)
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
    let designated =
        squad.designated.and_then(|id| space.foe(id, squad)).map(|foe| aimer.on_from_a_post(&foe));
    let standing = |foe: &NearFoe| foe.as_foe(current).standing(&config.tuning);
    shapes.clear();
    shapes.extend(near.list.iter().map(|foe| aimer.on_from_a_post(foe)));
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
        target_count: space.target_count(),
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

/// A launcher that cannot fire from the head of a file trades places with the squadmate whose lane it blocks.
fn place_of_one_it_silences(grid: &Grid, agents: &[Agent], agent: &Agent) -> Option<Vec2> {
    if !agent.cannot_arm() || !is_narrow(grid, Cell::at(agent.pos)) {
        return None;
    }
    let silenced = agents
        .iter()
        .filter(|mate| mate.lane().is_some_and(|lane| lane.verdict.blocker() == Some(&agent.body.id)));
    let offset =
        silenced.map(|mate| mate.pos - agent.pos).min_by_key(|offset| offset.length_squared().to_bits())?;
    // It has to be in another cell, for traffic to find a way there.
    Some(agent.pos + offset.clamp_length_min(1.0)).filter(|&place| grid.sees(agent.pos, place))
}

/// Has an agent at rest stand and fight once it has a foe, and calls back one that has been pushed too far.
fn review_stands(squad: &Squad, agents: &mut [Agent], config: &Config) {
    let leash = squad.slack(agents, &config.tuning) + OVER_LEASH;
    for agent in agents {
        if !squad.is_holding() || agent.clocks.since_commit > config.retry_ticks {
            agent.tried.fill(None);
        }
        let is_on_leash = agent.body.pos.distance_squared(squad.anchor) <= leash * leash;
        match agent.errand {
            Errand::AtSlot
                if is_on_leash && agent.lane().is_some_and(|lane| lane.verdict != Verdict::Range) =>
            {
                agent.errand = Errand::Standing
            }
            Errand::Standing if !is_on_leash => agent.recall(),
            _ => {}
        }
    }
}

/// Whether an agent wants a better place, and may look for one now.
#[inline]
fn is_due(Scene { grid, config, .. }: Scene<'_>, squad: &Squad, agent: &Agent) -> bool {
    let tuning = &config.tuning;
    let could_be_better = |sight: &Sight| {
        !sight.lane.verdict.is_clear() || tuning.improve_posts() && (sight.outranked || sight.to_edge)
    };
    // An agent on its way back rejoins the squad before it looks for a fight.
    let has_rejoined = || {
        agent.body.pos.distance(squad.anchor) <= tuning.cohesion_radius()
            && grid.sees(agent.body.pos, squad.anchor)
    };
    squad.is_holding()
        && (squad.fire == Fire::Free || !agent.has_blade())
        && agent.sight.as_ref().is_none_or(could_be_better)
        && agent.swing.is_none_or(|swing| agent.has_lane() && !swing.is_live())
        && agent.timers.giving_way == 0
        && agent.tried.contains(&None)
        && agent.clocks.since_solve >= config.solve_ticks
        && agent.clocks.since_commit >= config.commit_ticks
        && (agent.errand != Errand::ToSlot || has_rejoined())
}
