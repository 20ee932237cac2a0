//! Movement: every agent steers on the same picture of the world, and then each takes its step.

use alloc::vec::Vec;

use glam::Vec2;

use super::{
    MotionScratch, close_quarters, errands,
    intent::{self, Intent},
    steering::{Surroundings, find_neighbours},
    traffic::{tangles, tickets},
};
use crate::{
    body::agent::Agent, combat::lanes::Lanes, event::Event, limits::MAX_AGENTS, nav::Nav, scene::Scene,
    space::Space, squad::roster::Roster, time::TICK, tuning::mechanism::Mechanism,
};

/// In traffic, an agent reaches top speed in no more than this many seconds, or it would overshoot its cell.
const BRISK: f32 = 0.14;

/// Works out the velocity that each agent means to take, from where everyone stands before anyone moves.
pub(crate) fn steer(
    scene: Scene<'_>,
    (space, lanes): (&mut Space, &Lanes),
    nav: &mut Nav,
    MotionScratch { near, traffic, velocities, goals, .. }: &mut MotionScratch,
    roster: &mut Roster<'_>,
    events: &mut Vec<Event>,
) {
    let Scene { grid, config, .. } = scene;
    velocities.resize(roster.agent_count(), Vec2::ZERO);
    goals.resize(roster.agent_count(), Vec2::ZERO);
    for (squad, agents) in roster.awake() {
        let mut intents = [Intent::default(); MAX_AGENTS];
        intent::plan(scene, nav, squad, agents, &mut intents, events);
        close_quarters::back_launchers_off(space, squad, agents, &mut intents);
        let asker = space.asker(squad);
        find_neighbours(space, &asker, &config.tuning, near);
        near.collect_lanes(space, lanes, &asker, config);
        let surroundings = Surroundings { grid, config, near };
        surroundings.note_pressure(squad, agents);

        let mut is_stuck = false;
        for (index, intent) in intents[..agents.len()].iter().enumerate() {
            goals[squad.first + index] = intent.goal;
            velocities[squad.first + index] = match traffic.velocity_of_agent(squad.first + index) {
                Some(planned) => {
                    let wanted = surroundings.brush_by_obstacles(&agents[index], planned);
                    accelerate(&agents[index], wanted, config.tuning.acceleration_time().min(BRISK))
                }
                None => {
                    let wanted = surroundings.steer(squad, agents, index, intent);
                    is_stuck |= errands::review(&mut agents[index], intent, squad, scene);
                    accelerate(&agents[index], wanted, config.tuning.acceleration_time())
                }
            };
        }
        if config.has(Mechanism::Traffic) {
            if is_stuck
                || !squad.is_in_traffic()
                    && tickets::is_held_up(squad, agents, &intents, near, &config.tuning)
            {
                tickets::take(squad, scene.tick);
            }
            tangles::note(scene.tick, &near.allies.bodies, squad, agents);
        }
    }
}

#[inline]
fn accelerate(agent: &Agent, wanted: Vec2, seconds_to_top_speed: f32) -> Vec2 {
    agent.body.velocity.move_towards(wanted, agent.body.top_speed / seconds_to_top_speed * TICK)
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
                // Far from the origin, rounding would swallow a slow agent's first steps, and it would never get up to speed.
                if to.distance(agent.body.previous_pos + velocity * TICK) <= to.max_element() * f32::EPSILON {
                    agent.body.velocity = velocity;
                }
                near.allies.bodies[first + index].pos = to;
            }
        }
        squad.range().zip(agents).for_each(|(index, agent)| space.note_step(index, agent));
    }
}
