//! Movement: every agent steers on the same picture of the world, and then each takes its step.

use glam::Vec2;

use super::{
    MotionScratch, crowding,
    intent::{self, Intent},
    steering::{Surroundings, find_neighbours},
    traffic::{steps::Step, tangles, tickets},
};
use crate::{
    body::agent::{Agent, Errand},
    combat::lanes::Lanes,
    limits::MAX_AGENTS,
    math::mix,
    nav::Nav,
    scene::Scene,
    space::Space,
    squad::{Squad, roster::Roster},
    stats::config::Config,
    time::{TICK, TICKS_PER_SECOND},
    tuning::mechanism::Mechanism,
};

/// An agent that makes less than this share of the headway that it wants is stalled.
const HEADWAY: f32 = 0.15;
/// A post is given up sooner than a slot, since pressing on to it would shove allies out of theirs.
const POST_HEADWAY: f32 = 0.6;
/// An agent that stalls this near to its slot takes the place where it stands as good enough.
const NEAR_ENOUGH: f32 = 1.2;
/// A shove lasts this many times as long as the stall that began it.
const SHOVE: u32 = 3;
/// An agent that lanes have carried this far from its slot dashes back across them, for so many ticks.
const CARRIED_OFF: f32 = 5.5;
const DASH: u32 = TICKS_PER_SECOND;
/// A blade waits this many ticks to be let by.
const LET_BY: u32 = TICKS_PER_SECOND;
/// In traffic, an agent reaches top speed in no more than this many seconds, or it would overshoot its cell.
const BRISK: f32 = 0.14;
/// In traffic, an agent that is stalled for this many ticks squeezes through targets and bystanders.
const STEP_STALL: u32 = TICKS_PER_SECOND / 3;
/// So does every agent of a squad in traffic whose anchor has not got on for this many ticks. Going round and round a
/// bystander is no stall, and gets nowhere.
const OVERDUE: u32 = 3 * TICKS_PER_SECOND;
/// One that squeezes and stalls again is wedged. It steps off in some other direction for this many ticks.
const WRIGGLE: u32 = TICKS_PER_SECOND / 4;

/// Works out the velocity that each agent means to take, from where everyone stands before anyone moves.
pub(crate) fn steer(
    scene: Scene<'_>,
    (space, lanes): (&mut Space, &Lanes),
    nav: &mut Nav,
    MotionScratch { near, traffic, velocities, .. }: &mut MotionScratch,
    roster: &mut Roster<'_>,
) {
    let Scene { grid, config, .. } = scene;
    velocities.resize(roster.agent_count(), Vec2::ZERO);
    for (squad, agents) in roster.awake() {
        let mut intents = [Intent::default(); MAX_AGENTS];
        intent::plan(
            squad,
            agents,
            grid,
            &mut nav.squad_fields[squad.index],
            &mut nav.far_paths,
            config,
            &mut intents,
        );
        if squad.is_holding() {
            crowding::note(squad, agents, space, &config.tuning, &mut intents);
        }
        let asker = space.asker(squad);
        find_neighbours(space, &asker, &config.tuning, near);
        near.collect_lanes(space, lanes, &asker, config);
        let surroundings = Surroundings { grid, config, near };
        surroundings.note_pressure(squad, agents);
        if !squad.is_in_traffic()
            && config.has(Mechanism::Traffic)
            && tickets::is_held_up(squad, agents, &intents, near, grid, &config.tuning)
        {
            squad.ticket = Some(scene.tick);
        }
        if squad.is_in_traffic() && squad.slowed.max(squad.idle_ticks) >= OVERDUE {
            let walking = agents.iter_mut().filter(|agent| agent.cell_step.is_some());
            walking.for_each(|agent| agent.timers.squeezing = agent.timers.squeezing.max(STEP_STALL));
        }
        for (index, intent) in intents[..agents.len()].iter().enumerate() {
            velocities[squad.first + index] = match traffic.step_of_agent(squad.first + index) {
                Some(step) => take_step(&surroundings, scene.tick, step, &mut agents[index]),
                None => run_errand(&surroundings, intent, index, squad, agents),
            };
        }
        if config.has(Mechanism::Traffic) {
            tangles::note(scene.tick, &near.allies.bodies, squad, agents);
        }
    }
}

fn run_errand(
    surroundings: &Surroundings<'_>,
    intent: &Intent,
    index: usize,
    squad: &Squad,
    agents: &mut [Agent],
) -> Vec2 {
    let (config, agent, holding) = (surroundings.config, &agents[index], squad.is_holding());
    let velocity = accelerate(
        agent,
        surroundings.steer(squad, agents, index, intent),
        config.tuning.acceleration_time(),
    );
    // Among strangers there may be no room in its slot at all, so anywhere near the anchor will do.
    let crowded_out = holding
        && agent.timers.stalled > 0
        && (agent.lag <= squad.slack(agents, &config.tuning) || intent.is_crowded_out)
        && tickets::is_crowded(squad, agent, intent, surroundings.near);
    // A blade that is held up keeps its post, since the others are about to let it by.
    let is_let_by = squad.is_in_traffic() && agent.has_blade() && agent.errand == Errand::ToPost;
    if is_let_by && agent.timers.stalled < LET_BY && intent.remaining >= config.tuning.arrive_radius() {
        count_stall(&mut agents[index], intent, HEADWAY);
    } else {
        review_errand(&mut agents[index], intent, holding, crowded_out, config);
    }
    velocity
}

fn take_step(surroundings: &Surroundings<'_>, tick: u64, step: Step, agent: &mut Agent) -> Vec2 {
    let intent =
        Intent { velocity: step.velocity, goal: agent.body.pos + step.velocity, ..Intent::default() };
    let wanted = if is_wedged(agent) {
        let began = tick.wrapping_sub(agent.timers.stalled.into());
        Vec2::from_angle(f32::from(mix(began, agent.id().0.into()) as u8)) * step.velocity.length()
    } else if step.velocity == Vec2::ZERO {
        Vec2::ZERO
    } else {
        surroundings.avoid_obstacles(agent, &intent, step.velocity)
    };
    let velocity = accelerate(
        agent,
        wanted.clamp_length_max(agent.body.top_speed),
        surroundings.config.tuning.acceleration_time().min(BRISK),
    );
    if is_wedged(agent) {
        agent.timers.stalled = agent.timers.stalled.saturating_add(1);
    } else {
        count_stall(agent, &intent, HEADWAY);
    }
    if agent.timers.stalled > STEP_STALL + if is_wedged(agent) { WRIGGLE } else { 0 } {
        (agent.timers.stalled, agent.timers.squeezing) = (0, SHOVE * STEP_STALL);
    }
    if step.closed_up {
        agent.lag = 0.0;
    }
    velocity
}

/// Whether an agent in traffic cannot get on with its step even by squeezing, as between a corner and another agent.
fn is_wedged(agent: &Agent) -> bool {
    agent.cell_step.is_some() && agent.timers.squeezing > 0 && agent.timers.stalled > STEP_STALL
}

#[inline]
fn accelerate(agent: &Agent, wanted: Vec2, seconds_to_top_speed: f32) -> Vec2 {
    agent.body.velocity.move_towards(wanted, agent.body.top_speed / seconds_to_top_speed * TICK)
}

/// Counts the ticks for which an agent has made less than some share of the headway that it wants.
#[inline]
fn count_stall(agent: &mut Agent, intent: &Intent, share: f32) {
    let timers = &mut agent.timers;
    let no_headway = agent.body.velocity.dot(intent.velocity) < share * intent.velocity.length_squared();
    timers.stalled = if no_headway { timers.stalled.saturating_add(1) } else { 0 };
    timers.shoving = timers.shoving.saturating_sub(1);
    timers.squeezing = timers.squeezing.saturating_sub(1);
}

/// Moves each agent in turn.
///
/// In this phase an agent sees what those before it did. If all moved on one frozen picture, two
/// could step into the same free space.
pub(crate) fn take_steps(
    Scene { grid, config, .. }: Scene<'_>,
    space: &mut Space,
    MotionScratch { near, velocities, .. }: &mut MotionScratch,
    roster: &mut Roster<'_>,
) {
    // A standing agent still has to make room for a radius that is waiting to grow.
    let stays =
        |agent: &Agent, velocity: Vec2| velocity == Vec2::ZERO && agent.body.room <= agent.body.radius;
    for (squad, agents) in roster.awake() {
        let velocities = &velocities[squad.range()];
        if agents.iter().zip(velocities).all(|(agent, &velocity)| stays(agent, velocity)) {
            agents.iter_mut().for_each(|agent| agent.body.step_to(agent.body.pos));
        } else {
            find_neighbours(space, &space.asker(squad), &config.tuning, near);
            // A squad's own agents are always among its neighbours, side by side and in order.
            let first =
                near.allies.bodies.iter().position(|ally| ally.id == agents[0].body.id).unwrap_or_default();
            for (index, (agent, &velocity)) in agents.iter_mut().zip(velocities).enumerate() {
                let surroundings = Surroundings { grid, config, near };
                let to = if stays(agent, velocity) {
                    agent.body.pos
                } else {
                    surroundings.resolve(agent, velocity * TICK)
                };
                agent.body.step_to(to);
                near.allies.bodies[first + index].pos = to;
            }
        }
        squad.range().zip(agents).for_each(|(index, agent)| space.note_step(index, agent));
    }
}

/// Ends an errand that is done or hopeless, and has an agent that must not give up shoulder through.
fn review_errand(agent: &mut Agent, intent: &Intent, holding: bool, crowded_out: bool, config: &Config) {
    // With a lane and its slot close by, there is nothing to gain by pressing on through its allies' lanes.
    let content = agent.has_lane() && !intent.in_file && agent.clocks.since_commit >= config.commit_ticks;
    let stalled_before = agent.timers.stalled;
    count_stall(agent, intent, if agent.errand == Errand::ToPost { POST_HEADWAY } else { HEADWAY });
    let timers = &mut agent.timers;
    // One who bounces off something on the way to its slot makes headway by turns, and would shiver there for ever.
    if holding && agent.errand == Errand::ToSlot {
        timers.stalled = timers.stalled.max(stalled_before.saturating_sub(1));
    }

    let (arrived, stuck) =
        (intent.remaining < config.tuning.arrive_radius(), timers.stalled > config.stall_ticks);
    let settled = !agent.straggling && (arrived || (stuck || content) && intent.remaining < NEAR_ENOUGH);
    match agent.errand {
        Errand::ToPost if arrived || stuck => agent.errand = Errand::Standing,
        Errand::ToSlot if holding && settled || stuck && crowded_out => agent.errand = Errand::AtSlot,
        Errand::ToSlot
            if !holding
                && !stuck
                && !intent.in_file
                && timers.shoving == 0
                && intent.remaining > CARRIED_OFF =>
        {
            timers.shoving = DASH
        }
        Errand::ToSlot if stuck => {
            if timers.shoving > 0 {
                timers.squeezing = SHOVE * config.stall_ticks;
            }
            (timers.stalled, timers.shoving) = (0, SHOVE * config.stall_ticks);
        }
        _ => {}
    }
}
