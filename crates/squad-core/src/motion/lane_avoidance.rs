//! The push that keeps agents out of each other's lanes.

use glam::Vec2;

use super::{intent::Intent, steering::Surroundings};
use crate::{
    body::agent::{Agent, Errand},
    math::greater,
    rules::{
        guard,
        lane::{Body, Lane},
    },
    squad::Squad,
    stats::config::Config,
    tuning::mechanism::Mechanism,
};

/// In a squad that stands, a lane that lies between an agent and its slot holds it back fully up to this distance
/// from the slot, and not at all from twice as far.
const CROSSING: f32 = 1.0;

/// How a body stands in what a lane reserves.
struct Intrusion {
    /// How deep it is, from 0 to 1.
    depth: f32,
    out: Vec2,
    /// The side of the axis that it is on: 1 for the right, and -1 for the left.
    side: f32,
}

impl Surroundings<'_> {
    /// Out of each ally's lane, and out of the reach of each ally's blast, as a share of top speed.
    pub(super) fn lane_avoidance(
        &self,
        squad: &Squad,
        agents: &[Agent],
        index: usize,
        intent: &Intent,
    ) -> Vec2 {
        let agent = &agents[index];
        if ignores_lanes(agent) {
            return Vec2::ZERO;
        }
        let (me, moving) = (agent.body.as_ally(), squad.anchor != squad.previous_anchor);
        let mut push = Vec2::ZERO;
        let lanes = self.near.lanes.lanes.iter().zip(&self.near.lanes.pushed);
        for (lane, _) in lanes.filter(|&(_, pushed)| pushed >> index & 1 == 1) {
            let Some(Intrusion { depth, out, side }) = self.intrusion(lane, &me) else { continue };
            let must_cross = lane.path.locate(intent.goal).1 * side < -1e-3;
            let heed = match agent.errand {
                _ if moving => self.heed_on_the_move(lane, &me),
                Errand::ToPost if must_cross => 0.0,
                Errand::ToSlot if must_cross => (2.0 - intent.remaining / CROSSING).clamp(0.0, 1.0),
                _ => 1.0,
            };
            push += out * (heed * depth);
        }
        if moving && self.config.tuning.shooter_yields() {
            push += self.shooters_share(agents, agent);
        }
        push * self.config.tuning.lane_weight()
    }

    /// Out of the lanes that heroes have reserved, and off the floor that they are about to cross, as a share of top
    /// speed.
    pub(super) fn make_way_for_heroes(&self, agent: &Agent) -> Vec2 {
        let (me, mut push) = (agent.body.as_ally(), Vec2::ZERO);
        for Intrusion { depth, out, .. } in
            self.near.lanes.reserved.iter().filter_map(|lane| self.intrusion(lane, &me))
        {
            push += out * depth;
        }
        for (walk, radius) in &self.near.lanes.walks {
            let (width, (along, across)) =
                (radius + me.room + self.config.tuning.hero_margin(), walk.locate(me.pos));
            if along > 0.0 {
                let depth = (1.0 - walk.distance_to(me.pos) / width).max(0.0);
                push += walk.direction().perp() * if across < 0.0 { -depth } else { depth };
            }
        }
        push * (self.config.tuning.hero_weight() * self.config.tuning.lane_weight())
    }

    /// A shooter moves its own lane off its squadmates. Otherwise one caught between two lanes could not leave either.
    fn shooters_share(&self, agents: &[Agent], agent: &Agent) -> Vec2 {
        let is_wanted =
            |lane: &&Lane| !lane.is_swing && (lane.verdict.is_clear() || lane.verdict.blocker().is_some());
        let Some(lane) = agent.lane().filter(is_wanted) else { return Vec2::ZERO };
        let is_in_front = |mate: &&Agent| lane.path.direction().dot(mate.body.pos - lane.path.start()) > 0.0;
        let pushed = self.near.pushed_by(lane);
        let mates = agents.iter().enumerate().filter(|(index, _)| pushed >> index & 1 == 1);
        mates
            .map(|(_, mate)| mate)
            .filter(is_in_front)
            .filter_map(|mate| self.intrusion(lane, &mate.body.as_ally()))
            .map(|it| -it.out * it.depth)
            .sum::<Vec2>()
            * self.heed_on_the_move(lane, &agent.body.as_ally())
    }

    /// On the move there is no solver to help, so lanes push harder. That fades to nothing as bullets slow to the speed
    /// of bodies, since no step aside could then leave the guard's cone.
    #[inline]
    fn heed_on_the_move(&self, lane: &Lane, body: &Body) -> f32 {
        self.config.tuning.lane_weight_moving()
            * (2.0 - 2.0 * lane.shot.ratio(body.top_speed)).clamp(0.0, 1.0)
    }

    #[inline(always)]
    fn intrusion(&self, lane: &Lane, body: &Body) -> Option<Intrusion> {
        let Config { tuning, rifle: rules, .. } = self.config;
        let (width, guarded) = (rules.width(body), body.room + rules.margin() + tuning.guard_reserve());
        let reserve = if lane.is_swing {
            body.radius + lane.shot.swing_reserve
        } else {
            width * tuning.lane_reserve_scale()
        };
        if rules.surely_aside(lane, body, greater(reserve, guarded)) {
            return None;
        }
        // Two agents on each other's axis must part to opposite sides.
        let (_, across) = lane.path.locate(body.pos);
        let side = if across > 1e-4 || across > -1e-4 && body.id > lane.shooter { 1.0 } else { -1.0 };
        let (depth, out) = self.way_out(lane, body, reserve, lane.path.direction().perp() * side);
        (depth > 0.0).then(|| Intrusion { depth: (depth / greater(reserve, width)).min(1.0), out, side })
    }

    /// How deep a body is in what a lane reserves, and the direction out: `aside` from a bullet or a blade, and
    /// straight away from the burst that it could most easily run into.
    #[inline]
    fn way_out(&self, lane: &Lane, body: &Body, reserve: f32, aside: Vec2) -> (f32, Vec2) {
        let Config { tuning, rifle: rules, .. } = self.config;
        let Lane { path, shot, .. } = lane;
        if lane.is_swing {
            return (reserve - path.distance_to(body.pos), aside);
        }
        let depth = if shot.lob {
            0.0
        } else {
            reserve - libm::sqrtf(path.distance_squared_from(shot.locate(path, body.pos)))
        };
        if !self.config.has(Mechanism::TriggerGuard) {
            return (depth, aside);
        }
        let depth = greater(depth, tuning.guard_reserve() - rules.bullet_room(lane, body));
        match rules.blast_room(lane, body).map(|room| tuning.guard_reserve() - room) {
            Some(in_blast) if in_blast > depth => {
                let burst = guard::tightest_point(
                    path.locate(body.pos),
                    (shot.first_burst(path), path.length()),
                    shot.ratio(body.top_speed),
                );
                // Leaning aside keeps a body on the axis from being driven along it.
                (in_blast, (body.pos - path.at(burst) + aside * body.radius).normalize_or(aside))
            }
            _ => (depth, aside),
        }
    }
}

/// A blade has to stand beside a target, where every lane to it ends. The guns move instead.
fn ignores_lanes(agent: &Agent) -> bool {
    agent.has_blade() && (agent.has_lane() || agent.swing.is_some() || agent.errand == Errand::ToPost)
}
