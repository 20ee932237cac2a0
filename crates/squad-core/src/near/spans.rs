//! How far the rules look. Each distance here is an upper bound, so leaving out what is further changes no result.

use glam::Vec2;

use super::finder::{ByTier, Extremes};
use crate::{
    Lane, Mechanism, TICK, WeaponId,
    rules::{choice::STILL_A_THREAT, greater, guard::ROUNDING},
    world::{
        body::{PERSONAL_SPACE, SIGHTED},
        derived::{Derived, Gun},
    },
};

/// Agents keep off no more than this much of the way ahead of a hero.
/// Fixed, since it bounds the search for neighbours.
pub(super) const LONGEST_STRIDE: f32 = 2.5;

/// The greatest measurements of one squad's agents and guns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arms {
    pub agents: Extremes,
    range: f32,
    /// The seconds that a bullet takes over a tile.
    slowness: f32,
    blast_radius: f32,
}

impl Arms {
    /// The rifle always counts, since the solver looks as far for a short gun as for that.
    #[inline]
    pub fn rifle(derived: &Derived) -> Self {
        let rules = &derived.gun(WeaponId::RIFLE).rules;
        Self {
            agents: Extremes::default(),
            range: rules.range,
            slowness: rules.shot.slowness,
            blast_radius: 0.0,
        }
    }

    #[inline]
    pub fn add(&mut self, gun: &Gun) {
        self.range = greater(self.range, gun.rules.range);
        self.slowness = greater(self.slowness, gun.slowness);
        self.blast_radius = greater(self.blast_radius, gun.rules.shot.blast_radius);
    }
}

/// The greatest measurements of everyone in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Census {
    pub allies: ByTier<Extremes>,
    pub targets: ByTier<Extremes>,
    pub agents: Extremes,
    /// Whether any target is solid, or any agent is an enemy, who is solid too.
    pub has_solids: bool,
    pub has_teams: bool,
    pub bystanders: usize,
}

/// How far from a squad's agents and anchor something can be, and still matter to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spans {
    /// What they were worked out for.
    pub arms: Arms,
    /// The agents and bystanders that can push its agents or stop them.
    pub bodies: ByTier<f32>,
    /// The targets that can.
    pub obstacles: ByTier<f32>,
    /// The foes that it may aim at, or that outrank those and are within a move.
    pub foes: FoeSpans,
    /// The foes that it may move for.
    pub foes_of_posts: FoeSpans,
    /// The friends that can block a lane from where an agent stands.
    pub friends: ByTier<f32>,
    /// The same, from any post.
    pub friends_of_posts: ByTier<f32>,
    /// The friends that can make an ordinary foe a threat.
    pub threatened: ByTier<f32>,
    /// The greatest span and radius of an ordinary foe.
    pub ordinary_foe: (f32, f32),
    /// How far from a lane one of its agents can be pushed by it.
    pub lane_reserve: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FoeSpans {
    pub targets: ByTier<f32>,
    pub enemies: ByTier<f32>,
}

impl FoeSpans {
    fn of(census: &Census, span: impl Fn(Extremes) -> f32) -> Self {
        Self { targets: census.targets.map(&span), enemies: census.allies.map(&span) }
    }
}

impl Spans {
    pub fn of(arms: Arms, census: &Census, derived: &Derived) -> Self {
        let (Derived { tuning, lanes: rules, .. }, own) = (derived, arms.agents);
        let margin = greater(tuning.target_margin(), own.speed * TICK);
        let too_near = if census.has_solids { greater(tuning.min_engage_distance(), SIGHTED) } else { 0.0 };
        let to_body = |body: Extremes| {
            let width = own.radius + body.radius;
            greatest([
                tuning.separation_radius(),
                PERSONAL_SPACE * width,
                width + greatest([margin, SIGHTED, too_near]),
            ])
        };
        let to_obstacle = |target: Extremes| own.radius + target.radius + greater(margin, too_near);
        // A moving foe may be further away than the point that is aimed at.
        let to_shot = |foe: Extremes| {
            (arms.range + rules.muzzle_offset + foe.radius) * (1.0 + foe.speed * arms.slowness)
        };
        let to_foe = |foe: Extremes| {
            greatest([to_shot(foe), rules.sector.reach + foe.radius, arms.range + tuning.widest_ring()])
        };
        let to_foe_of_post = |foe: Extremes| {
            // A blade stands beside a foe that is beyond the leash, and minds any other foe that it would stand in.
            let cut = rules.sector.reach + foe.radius + own.radius;
            let to_post = tuning.leash() + greater(tuning.min_engage_distance(), 3.0 * cut);
            greatest([to_shot(foe) + tuning.widest_ring(), to_post, to_obstacle(foe)]) + foe.speed * TICK
        };
        let foes_of_posts @ FoeSpans { targets, enemies } = FoeSpans::of(census, to_foe_of_post);
        let ordinary_foe = if census.has_teams {
            (greater(targets[0], enemies[0]), greater(census.targets[0].radius, census.allies[0].radius))
        } else {
            (targets[0], census.targets[0].radius)
        };
        let to_threatened =
            |friend: Extremes| ordinary_foe.0 + ordinary_foe.1 + threat_gap(derived) + friend.radius;
        let plain = Extremes { speed: tuning.top_speed(), radius: tuning.body_radius() };
        let to_blocker = |friend: Extremes| {
            let friend = if derived.has(Mechanism::KindGuard) { friend } else { friend.and(plain) };
            let beside = cone(arms.range, arms.slowness, arms.blast_radius, friend, derived);
            greatest([
                rules.muzzle_offset + arms.range + beside,
                rules.sector.reach + friend.radius,
                tuning.post_clearance() + own.radius + friend.radius,
            ])
        };
        Self {
            arms,
            bodies: census.allies.map(to_body),
            obstacles: census.targets.map(to_obstacle),
            foes: FoeSpans::of(census, to_foe),
            foes_of_posts,
            friends: census.allies.map(to_blocker),
            friends_of_posts: census.allies.map(|it| tuning.leash() + to_blocker(it)),
            threatened: census.allies.map(to_threatened),
            ordinary_foe,
            lane_reserve: reserve(own.radius, derived),
        }
    }
}

/// The greatest measurements of the lanes whose shooters are in one tier.
#[derive(Default)]
pub(super) struct LaneExtremes {
    length: f32,
    /// How far along each axis any lies from its shooter.
    extent: Vec2,
    slowness: f32,
    blast_radius: f32,
}

impl LaneExtremes {
    #[inline]
    pub fn add(&mut self, lane @ Lane { path, shot, .. }: &Lane, shooter: Vec2) {
        let axis = (path.start() - shooter).abs().max((path.end() - shooter).abs());
        self.extent = self.extent.max(axis + scatter(lane));
        self.length = greater(self.length, path.length());
        self.slowness = greater(self.slowness, shot.slowness);
        self.blast_radius = greater(self.blast_radius, shot.blast_radius);
    }

    /// How far from an agent one of these lanes can be, and still push it.
    pub fn berth(&self, census: &Census, derived: &Derived) -> f32 {
        let beside = cone(self.length, self.slowness, self.blast_radius, census.agents, derived);
        greater(reserve(census.agents.radius, derived), beside + derived.tuning.guard_reserve())
    }

    /// How far from an agent one of these shooters can be, whose lane or stride pushes it.
    pub fn span(&self, berth: f32, shooters: Extremes, census: &Census) -> f32 {
        let to_hero = LONGEST_STRIDE + shooters.radius + census.agents.radius + SIGHTED;
        greater(self.extent.max_element() + berth, if census.bystanders > 0 { to_hero } else { 0.0 })
    }
}

/// How far from the aim point a pellet may end.
#[inline]
pub(super) fn scatter(Lane { path, shot, .. }: &Lane) -> f32 {
    2.0 * shot.fan.y * path.length()
}

/// A foe whose edge is further than this from every friend's is no threat.
#[inline]
pub(super) fn threat_gap(derived: &Derived) -> f32 {
    derived.tuning.threat_distance() + STILL_A_THREAT
}

/// How far beside a lane a body can hold its trigger.
fn cone(length: f32, slowness: f32, blast_radius: f32, body: Extremes, derived: &Derived) -> f32 {
    let rules = &derived.lanes;
    let run = blast_radius + ROUNDING + length * body.speed * slowness;
    body.radius + rules.guarded_half_width + greater(rules.safety_margin, run)
}

/// How far from any bullet, blast or blade a body of some radius is pushed out of the way.
fn reserve(radius: f32, derived: &Derived) -> f32 {
    let Derived { tuning, lanes: rules, .. } = derived;
    let width = radius + rules.berth();
    greatest([
        width * tuning.lane_reserve_scale(),
        width + tuning.guard_reserve(),
        radius + rules.sector.reserve,
    ])
}

#[inline]
fn greatest([a, b, c]: [f32; 3]) -> f32 {
    greater(greater(a, b), c)
}
