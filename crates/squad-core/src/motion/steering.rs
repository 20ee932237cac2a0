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
    rules::{lane::Body, segment::Segment},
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
/// A moving agent looks for bodies in its way up to this far beyond its slot.
const LOOKAHEAD: f32 = 1.5;
/// On the move, the speed at which lanes may push an agent away from its slot, for each tile of give that is left.
const GIVE_GAIN: f32 = 6.0;
/// Beyond that give, lanes leave an agent this share of the speed at which it closes on its slot.
const RETURNING: f32 = 0.3;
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
    let margin = if asker.squad.is_holding() {
        tuning.target_margin()
    } else {
        tuning.target_margin() + greater(tuning.target_margin(), LOOKAHEAD)
    };
    let gap = greater(greater(margin, own.speed * TICK), too_near);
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
        let swerved = (!intent.in_file && !squad.is_holding() && !self.near.obstacles.is_empty())
            .then(|| self.swerve(squad, agent, intent))
            .flatten();
        let mut velocity =
            swerved.unwrap_or(intent.velocity) + self.separation(agent, intent) * agent.body.top_speed;
        if self.near.allies.bodies.len() > agents.len()
            && !intent.in_file
            && self.config.has(Mechanism::Traffic)
        {
            velocity += self.sidestep(squad, agent, intent);
        }

        if !intent.in_file && self.config.has(Mechanism::LaneAvoidance) {
            let push = self.lane_avoidance(squad, agents, index, intent) * agent.body.top_speed;
            // Every lane to a target ends beside one who is passing it, and would push that one back behind it.
            let is_beside = |it: &Obstacle| {
                it.centre.distance(agent.body.pos)
                    < agent.body.room + it.radius + 2.0 * tuning.target_margin()
            };
            velocity = match squad.is_holding() || push == Vec2::ZERO {
                true => velocity + push,
                false if swerved.is_some() || self.near.obstacles.iter().any(is_beside) => velocity,
                false => self.keep_to_slot(squad, agent, velocity, push),
            };
            velocity += self.make_way_for_heroes(agent) * agent.body.top_speed;
        }
        let recoil = self.recoil(squad, agent);
        velocity +=
            (self.give_ground(squad, agents, agent, recoil) + intent.backing_off) * agent.body.top_speed;
        velocity = self.avoid_obstacles(agent, intent, velocity);
        velocity = self.stop_at_squadmates(agents, agent, recoil, velocity);

        if agent.errand != Errand::ToSlot {
            velocity = self.keep_on_leash(squad, agent, velocity);
        }
        velocity = self.avoid_walls(agent, intent, velocity).clamp_length_max(agent.body.top_speed);

        let at_rest =
            agent.is_resting() && velocity.length() < tuning.rest_threshold() * agent.body.top_speed;
        if at_rest { Vec2::ZERO } else { velocity }
    }

    /// Adds as much of the lanes' push to a velocity as keeps a moving agent within `slot_give` of its slot. The formation
    /// comes first, so a lane may stay blocked.
    fn keep_to_slot(&self, squad: &Squad, agent: &Agent, velocity: Vec2, push: Vec2) -> Vec2 {
        let (top_speed, drift) = (agent.body.top_speed, (squad.anchor - squad.previous_anchor) / TICK);
        let (outwards, distance) = (agent.body.pos - agent.slot).normalize_and_length();
        // One that is further out than that may step aside too, so long as it keeps coming back.
        let coming_back = RETURNING * (velocity.clamp_length_max(top_speed) - drift).dot(outwards);
        let allowed = drift.dot(outwards)
            + greater((self.config.tuning.slot_give() - distance) * GIVE_GAIN, coming_back);
        let pushed = (velocity + push).clamp_length_max(top_speed);
        if pushed.dot(outwards) <= allowed {
            return pushed;
        }
        let spare = libm::sqrtf((top_speed * top_speed - allowed * allowed).max(0.0));
        outwards * allowed + pushed.reject_from_normalized(outwards).clamp_length_max(spare)
    }

    /// The velocity that takes a moving agent round the nearest body in its way, by the tangent, so that it keeps up.
    fn swerve(&self, squad: &Squad, agent: &Agent, intent: &Intent) -> Option<Vec2> {
        let (pos, margin) = (agent.body.pos, self.config.tuning.target_margin());
        let way = Segment::new(pos, pos.move_towards(intent.goal + squad.heading * LOOKAHEAD, LOOKAHEAD));
        let clearance = |it: &Obstacle| agent.body.room + it.radius + margin / 2.0;
        let in_the_way = self
            .near
            .obstacles
            .iter()
            .filter(|it| way.locate(it.centre).0 > 0.0 && way.distance_to(it.centre) < clearance(it));
        let nearest = in_the_way.min_by_key(|it| it.centre.distance_squared(pos).to_bits())?;
        let (towards, distance) = (nearest.centre - pos).normalize_and_length();
        let sine = (clearance(nearest) / distance).min(1.0);
        let turn = Vec2::new(
            libm::sqrtf(1.0 - sine * sine),
            if way.locate(nearest.centre).1 > 0.0 { -sine } else { sine },
        );
        Some(turn.rotate(towards) * intent.velocity.length())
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

    /// Bends a velocity that the planner gave round each body in the way, and never slows it. So a body that is not solid
    /// cannot hold a door.
    pub fn brush_by_obstacles(&self, agent: &Agent, planned: Vec2) -> Vec2 {
        let margin = self.config.tuning.target_margin();
        let aside = |&Obstacle { centre, radius, solid }: &Obstacle| {
            let (away, distance) = (agent.body.pos - centre).normalize_and_length();
            let closeness = ((agent.body.room + radius + margin - distance) / margin).clamp(0.0, 1.0);
            let inward = (-planned.dot(away)).max(0.0) * closeness * if solid { 1.0 } else { 0.5 };
            away.perp() * if away.perp_dot(planned) < 0.0 { -inward } else { inward }
        };
        (planned + self.near.obstacles.iter().map(aside).sum::<Vec2>()).clamp_length_max(planned.length())
    }

    fn avoid_obstacles(&self, agent: &Agent, intent: &Intent, mut velocity: Vec2) -> Vec2 {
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
            let push = if solid { 0.0 } else { closeness * closeness * tuning.target_weight() };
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
