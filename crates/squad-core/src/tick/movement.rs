//! Movement: every agent steers on the same picture of the world, and then each takes its step.

use alloc::vec::Vec;

use glam::Vec2;

use super::{
    Frozen,
    route::{self, Intent},
    scratch::Ways,
    solid::get_past,
    steering::Surroundings,
    throng,
    traffic::{Step, tangles, tickets},
};
use crate::{
    Agent, AllyId, BodyId, Bystander, Errand, Mechanism, Squad, TICK, TICKS_PER_SECOND, Weapon,
    near::{Crowd, Obstacle, Party, index::Area},
    rules::mix::mix,
    world::{allies::Allies, derived::Derived},
};

/// An agent that makes less than this share of the headway that it wants is stalled.
/// Fixed, since it defines a stall, and `stall_time` tunes what follows from one.
const HEADWAY: f32 = 0.15;
/// A post is given up sooner than a slot, since pressing on to it would shove allies out of theirs.
/// Fixed, since it defines a stall, as `HEADWAY` does.
const POST_HEADWAY: f32 = 0.6;
/// An agent that stalls this near to its slot takes the place where it stands as good enough.
/// Fixed, since it is just over a cell, which is as far as a wall can displace a slot.
const NEAR_ENOUGH: f32 = 1.2;
/// A shove lasts this many times as long as the stall that began it.
/// Fixed, since it scales `stall_time`.
const SHOVE: u32 = 3;
/// An agent that lanes have carried this far from its slot dashes back across them, for so many ticks.
/// Fixed, since no tuning may be able to scatter a squad.
const CARRIED_OFF: f32 = 5.5;
/// Fixed, since it must be long enough to cross a fan of lanes, whatever the tuning.
const DASH: u32 = TICKS_PER_SECOND;
/// A blade waits this many ticks to be let by.
/// Fixed, since no tuning may be able to leave a blade waiting for good.
const LET_BY: u32 = TICKS_PER_SECOND;
/// In traffic, an agent reaches top speed in no more than this many seconds, or it would overshoot its cell.
/// Fixed, since it is the floor that keeps `acceleration_time` from freezing traffic.
const BRISK: f32 = 0.14;
/// In traffic, an agent that is stalled for this many ticks squeezes through targets and bystanders.
/// Fixed, since no tuning may be able to freeze traffic.
const STEP_STALL: u32 = TICKS_PER_SECOND / 3;
/// So does every agent of a squad in traffic whose anchor has not got on for this many ticks. Going round and round a
/// bystander is no stall, and gets nowhere.
/// Fixed, since no tuning may be able to freeze traffic.
const OVERDUE: u32 = 3 * TICKS_PER_SECOND;
/// One that squeezes and stalls again is wedged. It steps off in some other direction for this many ticks.
/// Fixed, since no tuning may be able to freeze traffic.
const WRIGGLE: u32 = TICKS_PER_SECOND / 4;

/// Works out the velocity that each agent means to take, from where everyone stands before anyone moves.
///
/// `steps` has what traffic has decided for each agent, or is empty if there is no traffic.
pub(crate) fn steer_agents(
    frozen: Frozen<'_>,
    crowd: &mut Crowd,
    steps: &[Option<Step>],
    Ways { fields, far }: &mut Ways,
    squads: &mut [Squad],
    velocities: &mut Vec<Vec2>,
) {
    let Frozen { grid, derived, .. } = frozen;
    velocities.clear();
    for (number, (squad, field)) in squads.iter_mut().zip(fields).enumerate() {
        if squad.is_asleep() {
            velocities.resize(velocities.len() + squad.agents.len(), Vec2::ZERO);
            continue;
        }
        let mut intents = [Intent::default(); Squad::MAX_AGENTS];
        route::plan(squad, grid, field, far, derived, &mut intents);
        if squad.is_holding() {
            throng::note(squad, crowd, &derived.tuning, &mut intents);
        }
        let near = crowd.pack_for_steering(Party::new(number, squad));
        let surroundings = Surroundings { grid, derived, near };
        surroundings.note_pressure(squad);
        if !squad.is_in_traffic()
            && derived.has(Mechanism::Traffic)
            && tickets::is_held_up(squad, &intents, near, grid, &derived.tuning)
        {
            squad.ticket = Some(frozen.tick);
        }
        if squad.is_in_traffic() && squad.slowed.max(squad.idle_ticks) >= OVERDUE {
            let walking = squad.agents.iter_mut().filter(|agent| agent.stride.is_some());
            walking.for_each(|agent| agent.timers.squeezing = agent.timers.squeezing.max(STEP_STALL));
        }
        for (index, intent) in intents[..squad.agents.len()].iter().enumerate() {
            let velocity = match steps.get(velocities.len()) {
                Some(&Some(step)) => take_step(&surroundings, frozen.tick, step, &mut squad.agents[index]),
                _ => run_errand(&surroundings, intent, index, squad),
            };
            velocities.push(velocity);
        }
        if derived.has(Mechanism::Traffic) {
            tangles::note(frozen.tick, &near.allies, squad);
        }
    }
}

fn run_errand(surroundings: &Surroundings<'_>, intent: &Intent, index: usize, squad: &mut Squad) -> Vec2 {
    let (derived, agent, holding) = (surroundings.derived, &squad.agents[index], squad.is_holding());
    let velocity =
        accelerate(agent, surroundings.steer(squad, index, intent), derived.tuning.acceleration_time());
    // Among strangers there may be no room in its slot at all, so anywhere near the anchor will do.
    let crowded_out = holding
        && agent.timers.stalled > 0
        && (agent.lag <= squad.slack(&derived.tuning) || intent.is_thronged)
        && tickets::is_crowded(squad, agent, intent, surroundings.near);
    // A blade that is held up keeps its post, since the others are about to let it by.
    let is_let_by =
        squad.is_in_traffic() && agent.weapon() == Weapon::Blade && agent.errand == Errand::ToPost;
    if is_let_by && agent.timers.stalled < LET_BY && intent.remaining >= derived.tuning.arrive_radius() {
        count_stall(&mut squad.agents[index], intent, HEADWAY);
    } else {
        review_errand(&mut squad.agents[index], intent, holding, crowded_out, derived);
    }
    velocity
}

fn take_step(surroundings: &Surroundings<'_>, tick: u64, step: Step, agent: &mut Agent) -> Vec2 {
    let intent =
        Intent { velocity: step.velocity, goal: agent.body.pos + step.velocity, ..Intent::default() };
    let wanted = if is_wedged(agent) {
        let began = tick.wrapping_sub(agent.timers.stalled.into());
        Vec2::from_angle(f32::from(mix(began, agent.id.0.into()) as u8)) * step.velocity.length()
    } else if step.velocity == Vec2::ZERO {
        Vec2::ZERO
    } else {
        surroundings.avoid_obstacles(agent, &intent, step.velocity)
    };
    let velocity = accelerate(
        agent,
        wanted.clamp_length_max(agent.body.top_speed),
        surroundings.derived.tuning.acceleration_time().min(BRISK),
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

/// Whether an agent in traffic cannot get on with its stride even by squeezing, as between a corner and another agent.
fn is_wedged(agent: &Agent) -> bool {
    agent.stride.is_some() && agent.timers.squeezing > 0 && agent.timers.stalled > STEP_STALL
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

/// Moves each agent in turn, and then the bystanders.
///
/// In this phase an agent sees what those before it did. If all moved on one frozen picture, two
/// could step into the same free space.
pub(crate) fn move_bodies(
    frozen: Frozen<'_>,
    velocities: &[Vec2],
    crowd: &mut Crowd,
    solids: &mut Vec<(BodyId, Obstacle)>,
    allies: &mut Allies,
) {
    let mut first = 0;
    for (number, squad) in allies.squads.iter_mut().enumerate() {
        if !squad.is_asleep() {
            move_squad(frozen, &velocities[first..], crowd, number, squad);
            for (index, Agent { body, .. }) in (first..).zip(&squad.agents) {
                (crowd.allies[index].pos, crowd.vitals[index].velocity) = (body.pos, body.velocity);
            }
        }
        first += squad.agents.len();
    }
    for (index, bystander) in (first..).zip(&mut allies.bystanders) {
        if crowd.has_solids() && bystander.next_pos != bystander.body.pos {
            keep_off_solids(frozen, crowd, solids, bystander);
        }
        bystander.body.step_to(bystander.next_pos);
        (crowd.allies[index].pos, crowd.vitals[index].velocity) =
            (bystander.body.pos, bystander.body.velocity);
    }
}

/// Shortens the step that the host asked for, so that it slides round solid targets.
fn keep_off_solids(
    frozen: Frozen<'_>,
    crowd: &Crowd,
    solids: &mut Vec<(BodyId, Obstacle)>,
    bystander: &mut Bystander,
) {
    let (from, wanted, radius) = (bystander.body.pos, bystander.next_pos, bystander.body.radius);
    crowd.find_solids(Area::around(from, None).grown(radius + from.distance(wanted)), frozen.targets, solids);
    bystander.next_pos = get_past(from, wanted - from, radius, solids, |motion| {
        let to = from + motion;
        if motion == wanted - from {
            wanted
        } else if from.distance(to) <= from.distance(wanted)
            && frozen.grid.fits(to, radius)
            && frozen.grid.sees(from, to)
        {
            to
        } else {
            from
        }
    });
}

fn move_squad(frozen: Frozen<'_>, velocities: &[Vec2], crowd: &mut Crowd, number: usize, squad: &mut Squad) {
    let Frozen { grid, derived, .. } = frozen;
    // A standing agent still has to make room for a radius that is waiting to grow.
    let stays =
        |agent: &Agent, velocity: Vec2| velocity == Vec2::ZERO && agent.body.room <= agent.body.radius;
    if squad.agents.iter().zip(velocities).all(|(agent, &velocity)| stays(agent, velocity)) {
        return squad.agents.iter_mut().for_each(|agent| agent.body.step_to(agent.body.pos));
    }
    let near = crowd.pack_for_moving(Party::new(number, squad));
    // A squad's own agents are always among its neighbours, side by side and in order.
    let leader = AllyId::Agent(squad.agents[0].id);
    let first = near.allies.iter().position(|ally| ally.id == leader).unwrap_or_default();
    for (index, (agent, &velocity)) in squad.agents.iter_mut().zip(velocities).enumerate() {
        let to = if stays(agent, velocity) {
            agent.body.pos
        } else {
            Surroundings { grid, derived, near }.resolve(agent, velocity * TICK)
        };
        agent.body.step_to(to);
        near.allies[first + index].pos = to;
    }
}

/// Ends an errand that is done or hopeless, and has an agent that must not give up shoulder through.
fn review_errand(agent: &mut Agent, intent: &Intent, holding: bool, crowded_out: bool, derived: &Derived) {
    // With a lane and its slot close by, there is nothing to gain by pressing on through its allies' lanes.
    let content = agent.has_lane() && !intent.in_file && agent.timers.since_commit >= derived.commit_ticks;
    let stalled_before = agent.timers.stalled;
    count_stall(agent, intent, if agent.errand == Errand::ToPost { POST_HEADWAY } else { HEADWAY });
    let timers = &mut agent.timers;
    // One who bounces off something on the way to its slot makes headway by turns, and would shiver there for ever.
    if holding && agent.errand == Errand::ToSlot {
        timers.stalled = timers.stalled.max(stalled_before.saturating_sub(1));
    }

    let (arrived, stuck) =
        (intent.remaining < derived.tuning.arrive_radius(), timers.stalled > derived.stall_ticks);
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
                timers.squeezing = SHOVE * derived.stall_ticks;
            }
            (timers.stalled, timers.shoving) = (0, SHOVE * derived.stall_ticks);
        }
        _ => {}
    }
}
