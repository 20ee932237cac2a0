//! Movement: every agent steers on the same picture of the world, and then each takes its step.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::PathField;

use super::{
    Frozen,
    route::{self, Intent},
    steering::Surroundings,
};
use crate::{
    Agent, AllyId, Errand, Squad, TICK,
    near::{Crowd, Purpose},
    world::{allies::Allies, derived::Derived},
};

/// An agent that makes less than this share of the headway that it wants is stalled.
const HEADWAY: f32 = 0.15;
/// A post is given up sooner than a slot, since pressing on to it would shove allies out of theirs.
const POST_HEADWAY: f32 = 0.6;
/// An agent that stalls this near to its slot takes the place where it stands as good enough.
const NEAR_ENOUGH: f32 = 1.2;
/// A shove lasts this many times as long as the stall that began it.
const SHOVE: u32 = 3;

/// Works out the velocity that each agent means to take, from where everyone stands before anyone moves.
pub(crate) fn steer_agents(
    frozen: Frozen<'_>,
    crowd: &mut Crowd,
    fields: &mut [PathField],
    squads: &mut [Squad],
    velocities: &mut Vec<Vec2>,
) {
    let Frozen { grid, derived, targets, .. } = frozen;
    velocities.clear();
    for (number, (squad, field)) in squads.iter_mut().zip(fields).enumerate() {
        let mut intents = [Intent::default(); Squad::MAX_AGENTS];
        route::plan(squad, grid, field, derived, &mut intents);
        let near = crowd.around_with_lanes(number, squad, Purpose::Moving, targets);
        let surroundings = Surroundings { grid, derived, near };
        for (agent, intent) in squad.agents.iter().zip(&intents) {
            let wanted = surroundings.steer(squad, agent, intent);
            let acceleration = agent.body.top_speed / derived.tuning.acceleration_time();
            velocities.push(agent.body.velocity.move_towards(wanted, acceleration * TICK));
        }
        let holding = squad.is_holding();
        for (agent, intent) in squad.agents.iter_mut().zip(&intents) {
            review_errand(agent, intent, holding, derived);
        }
    }
}

/// Moves each agent in turn, and then the bystanders.
///
/// This is the one phase in which an agent sees what those before it did. If all moved on one frozen picture, two
/// could step into the same free space.
pub(crate) fn move_bodies(frozen: Frozen<'_>, velocities: &[Vec2], crowd: &mut Crowd, allies: &mut Allies) {
    let mut first = 0;
    for (number, squad) in allies.squads.iter_mut().enumerate() {
        move_squad(frozen, &velocities[first..], crowd, number, squad);
        for (agent, packed) in squad.agents.iter().zip(&mut crowd.allies[first..]) {
            packed.pos = agent.body.pos;
        }
        first += squad.agents.len();
    }
    for (bystander, packed) in allies.bystanders.iter_mut().zip(&mut crowd.allies[first..]) {
        bystander.body.step_to(bystander.next_pos);
        packed.pos = bystander.next_pos;
    }
}

fn move_squad(frozen: Frozen<'_>, velocities: &[Vec2], crowd: &mut Crowd, number: usize, squad: &mut Squad) {
    let Frozen { grid, derived, targets, .. } = frozen;
    // A standing agent still has to make room for a radius that is waiting to grow.
    let stays =
        |agent: &Agent, velocity: Vec2| velocity == Vec2::ZERO && agent.body.room <= agent.body.radius;
    if squad.agents.iter().zip(velocities).all(|(agent, &velocity)| stays(agent, velocity)) {
        return squad.agents.iter_mut().for_each(|agent| agent.body.step_to(agent.body.pos));
    }
    let near = crowd.around(number, squad, Purpose::Moving, targets);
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
fn review_errand(agent: &mut Agent, intent: &Intent, holding: bool, derived: &Derived) {
    // With a lane and its slot close by, there is nothing to gain by pressing on through its allies' lanes.
    let content = agent.has_lane() && !intent.in_file && agent.timers.since_commit >= derived.commit_ticks;
    let timers = &mut agent.timers;
    let headway = if agent.errand == Errand::ToPost { POST_HEADWAY } else { HEADWAY };
    let no_headway = agent.body.velocity.dot(intent.velocity) < headway * intent.velocity.length_squared();
    timers.stalled = if no_headway { timers.stalled.saturating_add(1) } else { 0 };
    timers.shoving = timers.shoving.saturating_sub(1);
    timers.squeezing = timers.squeezing.saturating_sub(1);

    let (arrived, stuck) =
        (intent.remaining < derived.tuning.arrive_radius(), timers.stalled > derived.stall_ticks);
    let settled = !agent.straggling && (arrived || (stuck || content) && intent.remaining < NEAR_ENOUGH);
    match agent.errand {
        Errand::ToPost if arrived || stuck => agent.errand = Errand::Standing,
        Errand::ToSlot if holding && settled => agent.errand = Errand::AtSlot,
        Errand::ToSlot if stuck => {
            if timers.shoving > 0 {
                timers.squeezing = SHOVE * derived.stall_ticks;
            }
            (timers.stalled, timers.shoving) = (0, SHOVE * derived.stall_ticks);
        }
        _ => {}
    }
}
