//! Movement: every agent steers on the same picture of the world, and then each takes its step.

use glam::Vec2;

use super::{
    route::{self, Intent},
    steering::{Obstacle, Surroundings},
};
use crate::{
    Agent, Errand, Sim, Squad, TICK,
    sim::{
        derived::Derived,
        nearby::{Neighbours, Purpose, World},
    },
};

/// An agent that makes less than this share of the headway that it wants is stalled.
const HEADWAY: f32 = 0.15;
/// A post is given up sooner than a slot, since pressing on to it would shove allies out of theirs.
const POST_HEADWAY: f32 = 0.6;
/// An agent that stalls this near to its slot takes the place where it stands as good enough.
const NEAR_ENOUGH: f32 = 1.2;
/// A shove lasts this many times as long as the stall that began it.
const SHOVE: u32 = 3;

impl Sim {
    pub(crate) fn move_bodies(&mut self) {
        self.steer_agents();
        let Self { state, derived, scratch, .. } = self;
        let mut index = 0;
        for (number, squad) in state.squads.iter_mut().enumerate() {
            let picks = scratch.nearby.picks(number, squad, Purpose::Moving);
            let world = World { bodies: &scratch.bodies, lanes: &[], targets: &state.targets };
            let obstacles = Obstacle::gather(Neighbours { world, picks }, derived, &mut scratch.obstacles);
            for agent in &mut squad.agents {
                let velocity = scratch.velocities[index];
                agent.previous_pos = agent.pos;
                // A standing agent still has to make room for a radius that is waiting to grow.
                if velocity != Vec2::ZERO || derived.room > derived.tuning.body_radius() {
                    let world = World { bodies: &scratch.bodies, lanes: &[], targets: &state.targets };
                    let near = Neighbours { world, picks };
                    let surroundings =
                        Surroundings { grid: &state.grid, derived, near, obstacles, lanes: &[] };
                    agent.pos = surroundings.resolve(agent, velocity * TICK);
                }
                agent.velocity = (agent.pos - agent.previous_pos) / TICK;
                scratch.bodies[index].pos = agent.pos;
                index += 1;
            }
        }
        for (bystander, body) in
            state.bystanders.iter_mut().zip(&mut scratch.bodies[scratch.velocities.len()..])
        {
            (bystander.previous_pos, bystander.pos) = (bystander.pos, bystander.next_pos);
            body.pos = bystander.pos;
        }
    }

    fn steer_agents(&mut self) {
        let Self { state, derived, scratch, .. } = self;
        let grid = &*state.grid;
        let world = World { bodies: &scratch.bodies, lanes: &scratch.lanes, targets: &state.targets };
        let acceleration = derived.tuning.top_speed() / derived.tuning.acceleration_time();
        scratch.velocities.clear();
        for (number, (squad, field)) in state.squads.iter_mut().zip(&mut scratch.fields).enumerate() {
            let mut intents = [Intent::default(); Squad::MAX_AGENTS];
            route::plan(squad, grid, field, derived, &mut intents);
            let near = Neighbours { world, picks: scratch.nearby.picks(number, squad, Purpose::Moving) };
            let obstacles = Obstacle::gather(near, derived, &mut scratch.obstacles);
            let surroundings =
                Surroundings { grid, derived, near, obstacles, lanes: near.lanes(&mut scratch.lanes_nearby) };
            for (agent, intent) in squad.agents.iter().zip(&intents) {
                let wanted = surroundings.steer(squad, agent, intent);
                scratch.velocities.push(agent.velocity.move_towards(wanted, acceleration * TICK));
            }
            let holding = squad.is_holding();
            for (agent, intent) in squad.agents.iter_mut().zip(&intents) {
                review_errand(agent, intent, holding, derived);
            }
        }
    }
}

/// Ends an errand that is done or hopeless, and has an agent that must not give up shoulder through.
fn review_errand(agent: &mut Agent, intent: &Intent, holding: bool, derived: &Derived) {
    // With a lane and its slot close by, there is nothing to gain by pressing on through its allies' lanes.
    let content = agent.has_lane() && !intent.in_file && agent.timers.since_commit >= derived.commit_ticks;
    let timers = &mut agent.timers;
    let headway = if agent.errand == Errand::ToPost { POST_HEADWAY } else { HEADWAY };
    let no_headway = agent.velocity.dot(intent.velocity) < headway * intent.velocity.length_squared();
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
