//! The layers that turn an agent's intent into a velocity.

use glam::{Vec2, Vec4};
use tile_map::Grid;

use super::{intent::Intent, neighbours::Neighbours};
use crate::{
    body::{
        SOLID,
        agent::{Agent, Errand},
    },
    ids::BodyId,
    limits::DOOR_RADIUS,
    math::{greater, lesser},
    rules::lane::Body,
    space::{Obstacle, Space, finder::Extremes, near_squad::Asker},
    squad::Squad,
    stats::config::Config,
    time::TICK,
    tuning::{Tuning, mechanism::Mechanism},
};

/// Two agents push apart within this multiple of the distance at which they touch, whatever the tuning says.
const PERSONAL_SPACE: f32 = 1.1;
/// An agent begins to deal with a stranger in its way when their edges are this near.
pub(super) const SIGHTED: f32 = 1.0;
/// Pushes away from the anchor fade out over this last stretch of the leash.
const LEASH_EASE: f32 = 0.3;
/// A stranger whose centre is within this share of two bodies' width from an agent's line is met head-on.
const HEAD_ON: f32 = 0.25;
/// In file, agents push apart within no more than this distance.
const IN_FILE: f32 = 0.8;
/// The golden angle sends bodies that start on one spot in directions that are all different.
const SCATTER: f32 = 2.399_963;

/// Copies every body that is near enough to push or stop one of a squad's agents.
#[inline]
pub(crate) fn find_neighbours(space: &mut Space, asker: &Asker<'_>, tuning: &Tuning, near: &mut Neighbours) {
    let own = asker.own.agents;
    let too_near = if space.has_solids() { greater(tuning.min_engage_distance(), SIGHTED) } else { 0.0 };
    let gap = greater(greater(tuning.target_margin(), own.speed * TICK), too_near);
    let to_ally = |other: Extremes| {
        let width = own.radius + other.radius;
        greater(greater(tuning.separation_radius(), PERSONAL_SPACE * width), width + greater(gap, SIGHTED))
    };
    near.collect_bodies(space, asker, to_ally, |other| own.radius + other.radius + gap);
}

#[inline]
pub(super) fn is_other_agent(body: &Body, agent: &Agent) -> bool {
    matches!(body.id, BodyId::Agent(_)) & (body.id != agent.body.id)
}

/// All that pushes an agent about.
pub(super) struct Surroundings<'a> {
    pub grid: &'a Grid,
    pub config: &'a Config,
    pub near: &'a Neighbours,
}

impl Surroundings<'_> {
    /// The velocity that the agent at an index of a squad would take if it had no inertia.
    pub fn steer(&self, squad: &Squad, agents: &[Agent], index: usize, intent: &Intent) -> Vec2 {
        let (tuning, agent) = (&self.config.tuning, &agents[index]);
        let mut velocity = intent.velocity + self.separation(agent, intent) * agent.body.top_speed;
        if self.near.allies.bodies.len() > agents.len()
            && !intent.in_file
            && self.config.has(Mechanism::Traffic)
        {
            velocity += self.sidestep(squad, agent, intent);
        }
        if agent.timers.shoving == 0 && !intent.in_file && self.config.has(Mechanism::LaneAvoidance) {
            velocity += (self.lane_avoidance(squad, agents, index, intent) + self.make_way_for_heroes(agent))
                * agent.body.top_speed;
        }
        velocity += self.give_ground(squad, agents, agent) * agent.body.top_speed;
        velocity = self.avoid_obstacles(agent, intent, velocity);
        let standing = matches!(agent.errand, Errand::Standing | Errand::AtSlot);
        if agent.errand != Errand::ToSlot {
            velocity = self.keep_on_leash(squad, agent, velocity);
        }
        velocity = self.avoid_walls(agent, intent, velocity).clamp_length_max(agent.body.top_speed);
        let at_rest = standing && velocity.length() < tuning.rest_threshold() * agent.body.top_speed;
        if at_rest { Vec2::ZERO } else { velocity }
    }

    /// Aside from the nearest stranger in the way. Head-on, both keep to their right.
    fn sidestep(&self, squad: &Squad, agent: &Agent, intent: &Intent) -> Vec2 {
        let (forwards, speed) = intent.velocity.normalize_and_length();
        let (mut nearest, mut push) = (f32::MAX, Vec2::ZERO);
        for other in
            self.near.allies.bodies.iter().filter(|other| other.id.agent().is_some() && !squad.owns(other.id))
        {
            let (offset, width) = (other.pos - agent.body.pos, agent.body.room + other.room);
            let (ahead, aside, margin) =
                (forwards.dot(offset), forwards.perp_dot(offset), PERSONAL_SPACE * width);
            if ahead > 0.0 && ahead < nearest && offset.length() < width + SIGHTED && aside.abs() < margin {
                let side = if aside > HEAD_ON * width { -1.0 } else { 1.0 };
                (nearest, push) =
                    (ahead, forwards.perp() * (side * speed * (1.0 - aside.abs() / margin).max(HEAD_ON)));
            }
        }
        push
    }

    fn separation(&self, agent: &Agent, intent: &Intent) -> Vec2 {
        let tuning = &self.config.tuning;
        // A file has a spacing of its own, and a wider push would keep it out of a passage.
        let wanted =
            if intent.in_file { tuning.separation_radius().min(IN_FILE) } else { tuning.separation_radius() };
        let mut push = Vec2::ZERO;
        let reach = |room: Vec4| ((room + agent.body.room) * PERSONAL_SPACE).max(Vec4::splat(wanted));
        self.near.allies.friends().for_each(
            |quad| quad.near(agent.body.pos, reach(quad.room)),
            #[inline(always)]
            |other| {
                let width = agent.body.room + other.room;
                let radius = greater(wanted, PERSONAL_SPACE * width);
                if (other.pos.distance_squared(agent.body.pos) < radius * radius)
                    & is_other_agent(other, agent)
                {
                    let closeness = (radius - other.pos.distance(agent.body.pos)) / (radius - SOLID * width);
                    let scatter = || Vec2::from_angle(SCATTER * (agent.id().0 % 1024) as f32);
                    push += (agent.body.pos - other.pos).try_normalize().unwrap_or_else(scatter) * closeness;
                }
            },
        );
        push * tuning.separation_weight()
    }

    /// An agent that is squeezing through heeds none, so that one in a doorway cannot stop the squad unless it is solid.
    pub fn avoid_obstacles(&self, agent: &Agent, intent: &Intent, mut velocity: Vec2) -> Vec2 {
        if agent.timers.squeezing > 0 {
            return velocity;
        }
        let tuning = &self.config.tuning;
        for &Obstacle { centre, radius, solid } in &self.near.obstacles {
            let contact = agent.body.room + radius;
            let outer = contact + tuning.target_margin();
            if centre.distance_squared(agent.body.pos) >= outer * outer {
                continue;
            }
            let closeness = ((outer - centre.distance(agent.body.pos)) / tuning.target_margin()).min(2.0);
            let away = (agent.body.pos - centre).normalize_or(Vec2::Y);
            let inward = (-velocity.dot(away)).max(0.0) * closeness.min(1.0);
            // A solid body keeps agents out by itself. If it pushed them too, it could herd one off from its squad.
            // Nor may anything push one back from a step in traffic, or it would bounce to and fro.
            let push = if solid || agent.cell_step.is_some() {
                0.0
            } else {
                closeness * closeness * tuning.target_weight()
            };
            velocity += away * (inward + push * agent.body.top_speed);
            if intent.velocity.dot(away) < 0.0 && intent.goal.distance(centre) > contact {
                velocity += away.perp() * if away.perp_dot(intent.velocity) < 0.0 { -inward } else { inward };
            }
        }
        velocity
    }

    fn keep_on_leash(&self, squad: &Squad, agent: &Agent, velocity: Vec2) -> Vec2 {
        let tautness =
            1.0 - (self.config.tuning.leash() - agent.body.pos.distance(squad.anchor)) / LEASH_EASE;
        if tautness <= 0.0 {
            return velocity;
        }
        let outwards = (agent.body.pos - squad.anchor).normalize_or_zero();
        velocity - outwards * (velocity.dot(outwards).max(0.0) * tautness.min(1.0))
    }

    /// Turns speed towards the nearest wall into speed along it, and eases a walking agent away from it.
    fn avoid_walls(&self, agent: &Agent, intent: &Intent, velocity: Vec2) -> Vec2 {
        let (tuning, radius) = (&self.config.tuning, agent.body.room);
        let margin = lesser(tuning.wall_margin(), DOOR_RADIUS - radius).max(0.005);
        let Some(wall) = self.grid.nearest_wall(agent.body.pos, radius + margin) else { return velocity };
        let closeness = ((radius + margin - wall.distance(agent.body.pos)) / margin).min(1.0);
        let away = (agent.body.pos - wall).normalize_or_zero();
        let inward = (-velocity.dot(away)).max(0.0);
        let eased = velocity + away * (inward * closeness);
        if intent.velocity == Vec2::ZERO {
            return eased;
        }
        let along = velocity.reject_from_normalized(away).clamp_length_max(inward);
        eased + (along + away * (tuning.wall_weight() * intent.velocity.length())) * closeness
    }
}
