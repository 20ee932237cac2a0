//! The layers that turn an agent's intent into a velocity.

use glam::Vec2;
use tile_map::Grid;

use super::route::Intent;
use crate::{
    Agent, AllyId, Body, Errand, Lane, Mechanism, Squad, Weapon,
    near::{Neighbours, Obstacle},
    rules::{greater, guard},
    world::{
        body::{DOOR_RADIUS, PERSONAL_SPACE, SOLID},
        derived::Derived,
    },
};

/// A lane that lies between an agent and its slot holds it back fully up to this distance from the slot, and
/// not at all from twice as far.
const CROSSING: f32 = 1.0;
/// Pushes away from the anchor fade out over this last stretch of the leash.
const LEASH_EASE: f32 = 0.3;
/// The golden angle sends bodies that start on one spot in directions that are all different.
const SCATTER: f32 = 2.399_963;

#[inline]
pub(super) fn is_other_agent(body: &Body, agent: &Agent) -> bool {
    matches!(body.id, AllyId::Agent(_)) & (body.id != AllyId::Agent(agent.id))
}

/// All that pushes an agent about.
pub(super) struct Surroundings<'a> {
    pub grid: &'a Grid,
    pub derived: &'a Derived,
    pub near: &'a Neighbours,
}

impl Surroundings<'_> {
    /// The velocity that an agent would take if it had no inertia.
    pub fn steer(&self, squad: &Squad, agent: &Agent, intent: &Intent) -> Vec2 {
        let tuning = &self.derived.tuning;
        let mut velocity = intent.velocity + self.separation(agent) * agent.body.top_speed;
        if agent.timers.shoving == 0 && !intent.in_file && self.derived.has(Mechanism::LaneAvoidance) {
            velocity += self.lane_avoidance(agent, intent) * agent.body.top_speed;
        }
        velocity = self.avoid_obstacles(agent, intent, velocity);
        let standing = matches!(agent.errand, Errand::Standing | Errand::AtSlot);
        if agent.errand != Errand::ToSlot {
            velocity = self.keep_on_leash(squad, agent, velocity);
        }
        velocity = self.avoid_walls(agent, intent, velocity).clamp_length_max(agent.body.top_speed);
        let at_rest = standing && velocity.length() < tuning.rest_threshold() * agent.body.top_speed;
        if at_rest { Vec2::ZERO } else { velocity }
    }

    fn separation(&self, agent: &Agent) -> Vec2 {
        let tuning = &self.derived.tuning;
        let mut push = Vec2::ZERO;
        for other in &self.near.allies {
            let width = agent.body.room + other.room;
            let radius = greater(tuning.separation_radius(), PERSONAL_SPACE * width);
            if (other.pos.distance_squared(agent.body.pos) < radius * radius) & is_other_agent(other, agent) {
                let closeness = (radius - other.pos.distance(agent.body.pos)) / (radius - SOLID * width);
                let scatter = || Vec2::from_angle(SCATTER * (agent.id.0 % 1024) as f32);
                push += (agent.body.pos - other.pos).try_normalize().unwrap_or_else(scatter) * closeness;
            }
        }
        push * tuning.separation_weight()
    }

    /// Out of each ally's lane, and out of the reach of each ally's blast.
    fn lane_avoidance(&self, agent: &Agent, intent: &Intent) -> Vec2 {
        // A blade has to stand beside a target, where every lane to it ends. The guns move instead.
        if agent.weapon() == Weapon::Blade
            && (agent.has_lane() || agent.swing.is_some() || agent.errand == Errand::ToPost)
        {
            return Vec2::ZERO;
        }
        let Derived { tuning, lanes: rules, .. } = self.derived;
        let me = agent.as_ally();
        let (width, guarded) = (rules.width(&me), me.room + rules.berth() + tuning.guard_reserve());
        let mut push = Vec2::ZERO;
        for lane in self.near.lanes.iter().filter(|lane| lane.shooter != me.id) {
            let reserve = match lane.weapon {
                Weapon::Rifle => width * tuning.lane_reserve_scale(),
                Weapon::Blade => me.radius + rules.sector.reserve,
            };
            if rules.surely_aside(lane, &me, greater(reserve, guarded)) {
                continue;
            }
            // Two agents on each other's axis must part to opposite sides.
            let (_, across) = lane.path.locate(me.pos);
            let side = if across > 1e-4 || across > -1e-4 && me.id > lane.shooter { 1.0 } else { -1.0 };
            let (depth, out) = self.way_out(lane, &me, reserve, lane.path.direction().perp() * side);
            if depth <= 0.0 {
                continue;
            }
            let must_cross = lane.path.locate(intent.goal).1 * side < -1e-3;
            let heed = match agent.errand {
                Errand::ToPost if must_cross => 0.0,
                Errand::ToSlot if must_cross => (2.0 - intent.remaining / CROSSING).clamp(0.0, 1.0),
                _ => 1.0,
            };
            push += out * (heed * (depth / reserve.max(width)).min(1.0));
        }
        push * tuning.lane_weight()
    }

    /// How deep a body is in what a lane reserves, and the direction out: `aside` from a bullet or a blade, and
    /// straight away from the burst that it could most easily run into.
    #[inline]
    fn way_out(&self, lane: &Lane, me: &Body, reserve: f32, aside: Vec2) -> (f32, Vec2) {
        let Derived { tuning, lanes: rules, .. } = self.derived;
        let Lane { path, shot, .. } = lane;
        if lane.weapon == Weapon::Blade {
            return (reserve - path.distance_to(me.pos), aside);
        }
        let depth = reserve - libm::sqrtf(path.distance_squared_from(shot.locate(path, me.pos)));
        if !self.derived.has(Mechanism::TriggerGuard) {
            return (depth, aside);
        }
        let depth = depth.max(tuning.guard_reserve() - rules.bullet_room(lane, me));
        match rules.blast_room(lane, me).map(|room| tuning.guard_reserve() - room) {
            Some(in_blast) if in_blast > depth => {
                let burst = guard::tightest_point(
                    path.locate(me.pos),
                    (shot.arming, path.length()),
                    shot.ratio(me.top_speed),
                );
                // Leaning aside keeps a body on the axis from being driven along it.
                (in_blast, (me.pos - path.at(burst) + aside * me.radius).normalize_or(aside))
            }
            _ => (depth, aside),
        }
    }

    /// There are none for an agent that is squeezing through, so that one in a doorway cannot stop the squad.
    pub fn obstacles(&self, agent: &Agent) -> &[Obstacle] {
        if agent.timers.squeezing == 0 { &self.near.obstacles } else { &[] }
    }

    fn avoid_obstacles(&self, agent: &Agent, intent: &Intent, mut velocity: Vec2) -> Vec2 {
        let tuning = &self.derived.tuning;
        for &Obstacle { centre, radius } in self.obstacles(agent) {
            let contact = agent.body.room + radius;
            let outer = contact + tuning.target_margin();
            if centre.distance_squared(agent.body.pos) >= outer * outer {
                continue;
            }
            let closeness = ((outer - centre.distance(agent.body.pos)) / tuning.target_margin()).min(2.0);
            let away = (agent.body.pos - centre).normalize_or(Vec2::Y);
            let inward = (-velocity.dot(away)).max(0.0) * closeness.min(1.0);
            velocity +=
                away * (inward + closeness * closeness * tuning.target_weight() * agent.body.top_speed);
            if intent.velocity.dot(away) < 0.0 && intent.goal.distance(centre) > contact {
                velocity += away.perp() * if away.perp_dot(intent.velocity) < 0.0 { -inward } else { inward };
            }
        }
        velocity
    }

    fn keep_on_leash(&self, squad: &Squad, agent: &Agent, velocity: Vec2) -> Vec2 {
        let tautness =
            1.0 - (self.derived.tuning.leash() - agent.body.pos.distance(squad.anchor)) / LEASH_EASE;
        if tautness <= 0.0 {
            return velocity;
        }
        let outwards = (agent.body.pos - squad.anchor).normalize_or_zero();
        velocity - outwards * (velocity.dot(outwards).max(0.0) * tautness.min(1.0))
    }

    /// Turns speed towards the nearest wall into speed along it, and eases a walking agent away from it.
    fn avoid_walls(&self, agent: &Agent, intent: &Intent, velocity: Vec2) -> Vec2 {
        let (tuning, radius) = (&self.derived.tuning, agent.body.room);
        let margin = tuning.wall_margin().min(DOOR_RADIUS - radius).max(0.005);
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
