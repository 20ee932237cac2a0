//! How one agent sees a foe: where it would aim, whether it has a lane there, and how soon it could turn.

use glam::Vec2;

use super::foes::NearFoes;
use crate::{
    body::{
        BodyState,
        agent::{Agent, Sight},
    },
    command::order::Fire,
    limits::DOOR_RADIUS,
    map::Map,
    math::greater,
    rules::{
        choice::Shooter,
        friends::{self, Friends},
        guard::ROUNDING,
        lane::{AimPoint, Body},
        lane_rules::LaneRules,
        lead,
        sight::{LineOfSight, Uniform},
    },
    space::{SquadExtremes, finder::Extremes, foe::NearFoe},
    squad::Squad,
    stats::{config::Config, weapon::WeaponStats},
    time::TICK,
    tuning::mechanism::Mechanism,
};

/// The aim at a body that a wall is about to stop stays this share of its radius short of where it will stop. It
/// is then hit whether or not it gets there.
const SHORT_OF_THE_WALL: f32 = 0.7;

#[derive(Clone, Copy)]
pub(crate) struct Aimer<'a> {
    me: Body,
    is_blade: bool,
    rules: &'a LaneRules,
    /// `None` for a blade or an instant bullet, which go for where the foe is.
    bullet_speed: Option<f32>,
    walls: Recalled<'a>,
}

/// The walls, with one ray that is known to pass them.
#[derive(Clone, Copy)]
struct Recalled<'a> {
    map: &'a Map,
    clear: Option<(Vec2, Vec2)>,
}

impl LineOfSight for Recalled<'_> {
    #[inline]
    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.clear == Some((from, to)) || self.map.sees(from, to)
    }
}

impl<'a> Aimer<'a> {
    #[inline]
    pub fn of(agent: &'a Agent, map: &'a Map) -> Self {
        Self::with(&agent.body, &agent.weapon, map)
    }

    /// The same from an agent's parts, so that its sight can be changed meanwhile.
    #[inline]
    pub fn with(body: &BodyState, weapon: &'a WeaponStats, map: &'a Map) -> Self {
        Self {
            me: body.as_ally(),
            is_blade: weapon.blade.is_some(),
            rules: &weapon.rules,
            bullet_speed: weapon.speed,
            walls: Recalled { map, clear: None },
        }
    }

    /// Keeps the ray along an agent's last lane, if that was open. The agent has just taken its step, and no wall
    /// has changed since it last aimed.
    #[inline]
    pub fn recall_ray(&mut self, previous_pos: Vec2, sight: Option<&Sight>) {
        let lane = sight.map(|sight| &sight.lane).filter(|lane| !lane.is_swing && lane.verdict.is_open());
        self.walls.clear = lane.map(|lane| (previous_pos, lane.path.end()));
    }

    /// A quick test that is `false` only if a lane to a foe would be out of range.
    #[inline(always)]
    pub fn may_reach(&self, foe: &NearFoe) -> bool {
        let reach = foe.radius + ROUNDING + self.reach();
        let is_within = |point: Vec2| point.distance_squared(self.me.pos) <= reach * reach;
        is_within(foe.pos) || foe.velocity != Vec2::ZERO && is_within(self.lead(foe))
    }

    /// Shows `visit` each foe that [`Aimer::may_reach`], with its index, until it returns something.
    #[inline(always)]
    pub fn find_in_reach<'n, T>(
        &self,
        near: &'n NearFoes,
        mut visit: impl FnMut(usize, &'n NearFoe) -> Option<T>,
    ) -> Option<T> {
        let (distance, slowness) = (self.reach() + ROUNDING, self.bullet_speed.map_or(0.0, f32::recip));
        friends::find(
            &near.list,
            &near.quads,
            |quad| quad.in_reach(self.me.pos, distance, slowness),
            #[inline(always)]
            |index, foe| if self.may_reach(foe) { visit(index, foe) } else { None },
        )
    }

    #[inline]
    fn reach(&self) -> f32 {
        if self.is_blade { self.rules.sector.reach } else { self.rules.range + self.rules.muzzle_offset }
    }

    #[inline]
    fn lead(&self, foe: &NearFoe) -> Vec2 {
        match self.bullet_speed {
            Some(speed) if foe.velocity != Vec2::ZERO => {
                lead::aim_point(self.me.pos, self.rules.muzzle_offset, speed, foe.pos, foe.velocity)
            }
            _ => foe.pos,
        }
    }

    /// The foe where a bullet would meet it. If that is out of range, the foe where it is.
    #[inline(always)]
    pub fn on(&self, foe: &NearFoe) -> AimPoint {
        if foe.velocity == Vec2::ZERO { AimPoint::at_rest(foe.pos, foe.radius) } else { self.on_moving(foe) }
    }

    fn on_moving(&self, foe: &NearFoe) -> AimPoint {
        let (mut aim, wall_radius) = (self.lead(foe), foe.radius.min(DOOR_RADIUS));
        if aim == foe.pos {
            return AimPoint::at_rest(aim, foe.radius);
        }
        // A bullet reaches the edge before the centre, and bodies move only once in a tick.
        let depth = AimPoint::SKIN + foe.velocity.length() * (TICK + foe.radius * self.rules.shot.slowness);
        if aim.distance(self.me.pos) > self.reach() + (foe.radius - depth).max(0.0) {
            aim = foe.pos;
        } else if !self.walls.map.grid().sees(foe.pos, aim + foe.velocity.normalize_or_zero() * wall_radius) {
            let stop = self.walls.map.grid().slide(foe.pos, aim - foe.pos, wall_radius);
            aim = stop.move_towards(foe.pos, SHORT_OF_THE_WALL * foe.radius);
        }
        AimPoint { aim, radius: foe.radius, depth }
    }

    #[inline]
    pub fn at(&self, foe: &NearFoe, friends: Friends<'_>) -> Sight {
        let (Self { me, rules, walls, .. }, target) = (self, self.on(foe));
        let lane = if self.is_blade {
            rules.sector.check(me.id, me.pos, target, friends.bodies, walls)
        } else {
            rules.best_lane(me, target, friends, walls)
        };
        let to_edge = !self.is_blade && lane.path.end() != target.aim;
        Sight { foe: foe.id, lane, outranked: false, to_edge }
    }

    /// As [`Aimer::at`], in place. Most agents do only this in a tick, and a sight is costly to copy.
    #[inline]
    pub fn renew(&self, sight: &mut Sight, foe: &NearFoe, friends: Friends<'_>) {
        if self.is_blade {
            sight.lane = self.at(foe, friends).lane;
            return;
        }
        let target = self.on(foe);
        sight.lane = self.rules.plan(&self.me, target.aim);
        self.rules.make_best(&mut sight.lane, &self.me, target, friends, &self.walls);
        sight.to_edge = sight.lane.path.end() != target.aim;
    }

    /// As [`Aimer::at`], for a foe of which no part can be seen.
    pub fn at_hidden(&self, foe: &NearFoe) -> Sight {
        let (Self { me, rules, .. }, target) = (self, self.on(foe));
        let lane = if self.is_blade {
            rules.sector.check(me.id, me.pos, target, &[], &Uniform::BLIND)
        } else {
            rules.check_shot(me, target, Friends::NONE, &Uniform::BLIND)
        };
        Sight { foe: foe.id, lane, outranked: false, to_edge: false }
    }
}

/// An agent as the choice sees it. `lined_up` is whether it has a clear lane to a foe that needs another shot.
#[inline]
pub(crate) fn as_shooter(squad: &Squad, agent: &Agent, lined_up: bool) -> Shooter {
    let (clocks, mut shooter) = (&agent.clocks, Shooter::new(agent.body.pos, agent.facing));
    // Straight after a shot it is free to turn however slowly, or it could never leave a target.
    if lined_up && squad.fire == Fire::Free && clocks.since_shot > 0 && !agent.has_blade() {
        let until_ready = agent.weapon.fire_ticks.saturating_sub(clocks.since_shot);
        shooter.time_to_spare = until_ready.max(agent.timers.reloading).max(1) as f32 * TICK;
    }
    shooter
}

/// How far from a squad's agents a foe can be that they may shoot. A moving foe may be further than the point aimed at.
#[inline]
pub(super) fn reach_of_shots(own: &SquadExtremes, foe: Extremes, config: &Config) -> f32 {
    (own.range + config.rifle.muzzle_offset + foe.radius) * (1.0 + foe.speed * own.slowness)
}

/// How far from them a friend can be that blocks a lane, a swing or a post.
#[inline]
pub(super) fn reach_to_friends(own: &SquadExtremes, friend: Extremes, config: &Config) -> f32 {
    let Config { tuning, rifle, .. } = config;
    let plain = Extremes { speed: tuning.top_speed(), radius: tuning.body_radius() };
    let Extremes { speed, radius } =
        if config.has(Mechanism::KindGuard) { friend } else { friend.and(plain) };
    let beside = rifle.cone_width(own.range, (own.slowness, own.blast_radius), (speed, radius));
    greater(
        rifle.muzzle_offset + own.range + beside,
        radius + greater(own.blade_reach, tuning.post_clearance() + own.agents.radius),
    )
}
