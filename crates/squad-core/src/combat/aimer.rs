//! How one agent sees a foe: where it would aim, whether it has a lane there, and how soon it could turn.

use glam::Vec2;

use super::foes::NearFoes;
use crate::{
    body::{
        BodyState,
        agent::{Agent, Sight},
    },
    command::order::Fire,
    ids::BodyId,
    map::Map,
    math::{greater, lesser},
    rules::{
        choice::Shooter,
        friends::{self, Friends},
        guard::ROUNDING,
        lane::{AimPoint, Body, Verdict},
        lane_rules::LaneRules,
        lead,
        segment::Segment,
        sight::{LineOfSight, Uniform, WallsAnd},
    },
    space::{Space, SquadExtremes, finder::Extremes, foe::NearFoe, index::Area},
    squad::Squad,
    stats::{
        config::Config,
        weapon::{BladeStats, WeaponStats},
    },
    time::TICK,
    tuning::mechanism::Mechanism,
};

/// The aim at a body that a wall is about to stop stays this share of its radius short of where it will stop. It
/// is then hit whether or not it gets there.
const SHORT_OF_THE_WALL: f32 = 0.7;

/// No more than this many other foes count towards a crowd.
const LARGEST_CROWD: u32 = 8;
/// A blade allows for a walk of at most this many seconds, which keeps the lead of one who cannot move finite.
const LONGEST_WALK: f32 = 100.0;

/// How an attack allows for a foe's movement.
#[derive(Clone, Copy)]
enum Lead {
    /// It goes for where the foe is.
    None,
    Bullet {
        speed: f32,
    },
    /// A cut lands this many seconds after the swing begins, and the wielder may be moving too.
    Swing {
        seconds: f32,
        own_velocity: Vec2,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Aimer<'a> {
    me: Body,
    is_blade: bool,
    rules: &'a LaneRules,
    lead: Lead,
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
            lead: match (weapon.speed, weapon.blade) {
                _ if !weapon.leads => Lead::None,
                (_, Some(BladeStats { swing_ticks: [wind_up, strike, _], .. })) => {
                    Lead::Swing { seconds: (wind_up + strike) * TICK, own_velocity: body.velocity }
                }
                (Some(speed), None) => Lead::Bullet { speed },
                (None, None) => Lead::None,
            },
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
        let (distance, slowness) = match self.lead {
            Lead::None => (self.reach() + ROUNDING, 0.0),
            Lead::Bullet { speed } => (self.reach() + ROUNDING, speed.recip()),
            Lead::Swing { .. } => (2.0 * self.reach() + ROUNDING, 0.0),
        };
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
        match self.lead {
            Lead::Swing { .. } => self.on(foe).aim,
            Lead::Bullet { speed } if foe.velocity != Vec2::ZERO => {
                lead::aim_point(self.me.pos, self.rules.muzzle_offset, speed, foe.pos, foe.velocity)
            }
            _ => foe.pos,
        }
    }

    /// The foe where a bullet or a cut would meet it.
    #[inline(always)]
    pub fn on(&self, foe: &NearFoe) -> AimPoint {
        if foe.velocity == Vec2::ZERO { AimPoint::at_rest(foe.pos, foe.radius) } else { self.on_moving(foe) }
    }

    fn on_moving(&self, foe: &NearFoe) -> AimPoint {
        if let Lead::Swing { seconds, own_velocity } = self.lead {
            return self.on_walker(foe, foe.velocity - own_velocity, seconds);
        }
        let (mut aim, wall_radius) = (self.lead(foe), foe.radius);
        if aim == foe.pos {
            return AimPoint::at_rest(aim, foe.radius);
        }
        // A bullet reaches the edge before the centre, and bodies move only once in a tick.
        let depth = AimPoint::SKIN + foe.velocity.length() * (TICK + foe.radius * self.rules.shot.slowness);
        let is_in_range = aim.distance(self.me.pos) <= self.reach() + (foe.radius - depth).max(0.0);
        if is_in_range
            && !self.walls.map.grid().sees(foe.pos, aim + foe.velocity.normalize_or_zero() * wall_radius)
        {
            let stop = self.walls.map.grid().slide(foe.pos, aim - foe.pos, wall_radius);
            aim = stop.move_towards(foe.pos, SHORT_OF_THE_WALL * foe.radius);
        }
        AimPoint { aim, radius: foe.radius, depth }
    }

    /// As [`Aimer::on`], for choosing a post. A blade allows for the time that it takes to walk to the foe, too.
    pub fn on_from_a_post(&self, foe: &NearFoe) -> AimPoint {
        match self.lead {
            Lead::Swing { seconds, .. } => {
                let walk = lesser(foe.pos.distance(self.me.pos) / self.me.top_speed, LONGEST_WALK);
                self.on_walker(foe, foe.velocity, seconds + walk)
            }
            _ => self.on(foe),
        }
    }

    /// A foe as a blade expects it after some seconds. It is led no further than the blade reaches, and not past the wielder
    /// or into a wall.
    fn on_walker(&self, foe: &NearFoe, velocity: Vec2, seconds: f32) -> AimPoint {
        let offset = foe.pos - self.me.pos;
        let room = if offset.dot(velocity) < 0.0 {
            (offset.length() - foe.radius - self.me.radius).max(0.0)
        } else {
            f32::MAX
        };
        let aim = foe.pos + (velocity * seconds).clamp_length_max(room.min(self.reach()));
        let is_open = aim != foe.pos
            && self.walls.map.grid().sees(foe.pos, aim)
            && self.walls.map.sees(self.me.pos, foe.pos);
        AimPoint::at_rest(if is_open { aim } else { foe.pos }, foe.radius)
    }

    /// Whether a shell that burst on one foe would catch another.
    fn blast_catches(&self, foe: &NearFoe, other: &NearFoe) -> bool {
        other.id != foe.id
            && !other.doomed
            && other.pos.distance(foe.pos) < self.rules.shot.blast_radius + other.radius
            && self.walls.map.sees(foe.pos, other.pos)
    }

    /// How many other foes a shell would catch with one that the agent sees. `each_near` shows those that may be in an area.
    #[inline]
    pub fn crowd_round(&self, foe: &NearFoe, each_near: impl FnOnce(Area, &mut dyn FnMut(NearFoe))) -> u32 {
        let mut crowd = 0;
        if self.rules.shot.bursts() && self.walls.map.sees(self.me.pos, foe.pos) {
            let area = Area::around(foe.pos, None).grown(self.rules.shot.blast_radius);
            each_near(area, &mut |other| {
                crowd += u32::from(crowd < LARGEST_CROWD && self.blast_catches(foe, &other))
            });
        }
        crowd
    }

    /// Checks an open lane to a foe against the foes of lower priority. If one would stop the bullet short, it tries the foe's
    /// edges, and failing those names that one.
    #[inline]
    pub fn mind_lesser_foes(
        &self,
        sight: &mut Sight,
        foe: &NearFoe,
        friends: Friends<'_>,
        (space, squad): (&Space, &Squad),
    ) {
        if foe.priority <= space.lowest_priority
            || self.is_blade
            || self.rules.shot.lob
            || !sight.lane.verdict.is_open()
        {
            return;
        }
        let target = self.on(foe);
        let in_front = |from: Vec2, to: Vec2| {
            let (path, mut first) = (Segment::new(from, to), None::<BodyId>);
            space.for_each_foe(Area::around(from, [to]), squad.team, |other| {
                if other.with_focus(squad.focus).priority < foe.priority
                    && target.is_behind(&path, other.pos, other.radius)
                {
                    first = Some(first.map_or(other.id, |first| first.min(other.id)));
                }
            });
            first
        };
        let Some(blocker) = in_front(sight.lane.path.start(), sight.lane.path.end()) else { return };
        let walls = WallsAnd(self.walls.map, |from, to| in_front(from, to).is_some());
        sight.lane = self.rules.best_lane(&self.me, target, friends, &walls);
        sight.to_edge = sight.lane.path.end() != target.aim;
        if sight.lane.verdict == Verdict::Wall {
            sight.lane.verdict = Verdict::Foe(blocker);
        }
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
        let until_ready = ((agent.weapon.fire_ticks + 0.5) as u32).saturating_sub(clocks.since_shot);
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
