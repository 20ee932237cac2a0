//! What agents, targets and bystanders have in common: a circle that moves and can be hurt.

use glam::Vec2;

use crate::{AllyId, Body, BodyDef, BodyDefId, BodyId, Bystander, TICK, TeamId, Tuning};

/// The greatest radius that passes a one-tile door. A wider target meets walls as if it were this wide.
/// Fixed, since it follows from the size of a cell.
pub(crate) const DOOR_RADIUS: f32 = 0.49;
/// No move brings two agents nearer than this share of the distance at which they touch.
/// Fixed, since it scales with the radii, and leaves the give that lets two agents squeeze past each other.
pub(crate) const SOLID: f32 = 0.77;
/// Two agents that are nearer than this share of it are inside one another.
/// Fixed, since it must lie just below `SOLID`.
pub(crate) const TANGLED: f32 = 0.76;
/// Two agents push apart within this multiple of the distance at which they touch, whatever the tuning says.
/// Fixed, since it is the floor that keeps `separation_radius` from letting bodies overlap.
pub(crate) const PERSONAL_SPACE: f32 = 1.1;
/// An agent begins to deal with a stranger in its way when their edges are this near.
/// Fixed, since it is one cell, the step in which traffic is planned.
pub(crate) const SIGHTED: f32 = 1.0;
/// The health of a body that cannot die.
pub(crate) const UNDYING: f32 = f32::INFINITY;
/// More damage or healing from the host than this counts as this much, which is still more than any health.
pub(crate) const MAX_AMOUNT: f32 = 1e9;
/// A host that moves a bystander at exactly its top speed overshoots by up to this much through rounding.
const STRIDE_ROUNDING: f32 = 5e-4;

/// The body inside every agent, target and bystander. The rules see a friendly one as a [`Body`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BodyState {
    pub def: BodyDefId,
    /// An agent always has one, and a target never.
    pub team: Option<TeamId>,
    /// The team that it joins once that is safe. It is `team` unless a change is waiting.
    pub next_team: Option<TeamId>,
    pub pos: Vec2,
    pub previous_pos: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    /// The speed that it never exceeds. It is 0 for a target, which no guard protects.
    pub top_speed: f32,
    /// The top speed that the host gave a bystander. It is 0 for other bodies.
    pub declared_speed: f32,
    pub hp: f32,
    pub full_hp: f32,
    pub damage_taken: f32,
    /// The radius that it keeps clear and that the guard allows for: a greater one that is waiting counts.
    pub room: f32,
    /// The top speed that the guard allows for: a greater one that is waiting counts.
    pub guarded_speed: f32,
    /// A copy of its definition's.
    pub speed_scale: f32,
    /// The damage of the bullets that are on course for it. Each tick counts it afresh.
    pub incoming: f32,
}

/// The measurements that its definition and a tuning give a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Build {
    pub radius: f32,
    pub top_speed: f32,
    pub full_hp: f32,
    pub speed_scale: f32,
}

impl Build {
    pub fn of(id: BodyId, def: &BodyDef, declared_speed: f32, tuning: &Tuning) -> Self {
        let (radius, top_speed, full_hp) = match id {
            BodyId::Agent(_) => (tuning.body_radius(), tuning.top_speed(), UNDYING),
            BodyId::Bystander(_) => (tuning.body_radius(), declared_speed, UNDYING),
            BodyId::Target(_) => (tuning.target_radius(), 0.0, tuning.target_hp()),
        };
        Self {
            radius: def.radius.unwrap_or(radius),
            top_speed: (top_speed * def.speed_scale).min(Bystander::MAX_SPEED),
            full_hp: def.hp.unwrap_or(full_hp),
            speed_scale: def.speed_scale,
        }
    }
}

impl BodyState {
    /// A body at rest and unhurt, with no size until it is fitted to a build.
    pub fn new(def: BodyDefId, pos: Vec2) -> Self {
        Self {
            def,
            team: None,
            next_team: None,
            pos,
            previous_pos: pos,
            velocity: Vec2::ZERO,
            radius: 0.0,
            top_speed: 0.0,
            declared_speed: 0.0,
            hp: UNDYING,
            full_hp: UNDYING,
            damage_taken: 0.0,
            room: 0.0,
            guarded_speed: 0.0,
            speed_scale: 1.0,
            incoming: 0.0,
        }
    }

    pub fn on(self, team: Option<TeamId>) -> Self {
        Self { team, next_team: team, ..self }
    }

    /// Its team as the guard sees it. While it waits to change sides, all teams protect it.
    #[inline]
    pub fn guarded_team(&self) -> Option<TeamId> {
        self.team.filter(|_| self.team == self.next_team)
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.hp > 0.0
    }

    /// Whether the bullets that are on course for it will kill it.
    #[inline]
    pub fn is_doomed(&self) -> bool {
        self.incoming >= self.hp
    }

    /// The share of its full health that it has. A body that cannot die always has all of it.
    pub fn health(&self) -> f32 {
        if self.hp == UNDYING { 1.0 } else { self.hp / self.full_hp }
    }

    pub fn hurt(&mut self, damage: f32) {
        self.damage_taken += damage;
        self.hp = if self.hp > damage { self.hp - damage } else { 0.0 };
    }

    /// The dead stay dead.
    pub fn heal(&mut self, amount: f32) {
        if self.is_alive() {
            self.hp = (self.hp + amount).min(self.full_hp);
        }
    }

    /// Takes on whatever endangers nobody of the build that is in effect, and makes room for the rest of it
    /// and of the build that is `coming`.
    pub fn refit(&mut self, build: Build, coming: Build) {
        (self.radius, self.top_speed) = (self.radius.min(build.radius), self.top_speed.min(build.top_speed));
        self.room = build.radius.max(coming.radius);
        self.guarded_speed = build.top_speed.max(coming.top_speed);
        self.speed_scale = build.speed_scale;
        if self.full_hp != build.full_hp {
            self.hp = if self.is_alive() { self.health() * build.full_hp } else { 0.0 };
            self.full_hp = build.full_hp;
        }
    }

    /// Takes on the radius and the top speed of a build. For an ally, the caller has made sure that this is safe.
    pub fn grow(&mut self, build: Build) {
        (self.radius, self.top_speed) = (build.radius, build.top_speed);
    }

    /// Whether it is waiting for a greater radius or top speed.
    #[inline]
    pub fn is_growing(&self) -> bool {
        (self.radius < self.room) | (self.top_speed < self.guarded_speed)
    }

    /// Moves to where this tick's step ends.
    #[inline]
    pub fn step_to(&mut self, pos: Vec2) {
        (self.previous_pos, self.pos) = (self.pos, pos);
        self.velocity = (self.pos - self.previous_pos) / TICK;
    }

    /// Appears at a point, with no step that leads there.
    pub fn jump_to(&mut self, pos: Vec2) {
        (self.previous_pos, self.pos) = (pos, pos);
    }

    /// The radius with which it meets walls, if it is a target.
    #[inline]
    pub fn footing(&self) -> f32 {
        self.radius.min(DOOR_RADIUS)
    }

    /// The body as the lane test and the guard see it.
    #[inline]
    pub fn as_ally(&self, id: AllyId) -> Body {
        let top_speed = speed_limit(id, self.guarded_speed);
        Body {
            id,
            pos: self.pos,
            top_speed,
            radius: self.radius,
            room: self.room,
            ghost: false,
            team: self.guarded_team(),
        }
    }
}

/// The longest move that a bystander may make in a tick.
#[inline]
pub(crate) fn stride(top_speed: f32) -> f32 {
    top_speed * TICK + STRIDE_ROUNDING
}

/// How fast an ally can really go. A bystander is allowed its host's rounding, and so the guard allows for it.
#[inline]
pub(crate) fn speed_limit(id: AllyId, top_speed: f32) -> f32 {
    match id {
        AllyId::Agent(_) => top_speed,
        AllyId::Bystander(_) => stride(top_speed) / TICK,
    }
}

/// The accessors that agents, targets and bystanders share.
macro_rules! body_accessors {
    () => {
        /// Its centre.
        pub fn pos(&self) -> Vec2 {
            self.body.pos
        }

        /// Its centre a tick ago, for drawing between ticks.
        pub fn previous_pos(&self) -> Vec2 {
            self.body.previous_pos
        }

        /// Its velocity, in tiles a second.
        pub fn velocity(&self) -> Vec2 {
            self.body.velocity
        }

        /// Its radius. A greater one that is waiting until it is safe does not count yet.
        pub fn radius(&self) -> f32 {
            self.body.radius
        }

        /// Its kind of body.
        pub fn body_def(&self) -> crate::BodyDefId {
            self.body.def
        }

        /// The share of its full health that it has, from 0 to 1. A body that cannot die has all of it.
        pub fn health(&self) -> f32 {
            self.body.health()
        }

        /// All the damage that it has taken.
        pub fn damage_taken(&self) -> f32 {
            self.body.damage_taken
        }
    };
}
pub(crate) use body_accessors;

/// The accessors that agents and bystanders share.
macro_rules! ally_accessors {
    () => {
        $crate::world::body::body_accessors!();

        /// The speed that it never exceeds, in tiles a second.
        pub fn top_speed(&self) -> f32 {
            self.body.top_speed
        }

        /// Its health, or `None` if it cannot die. At 0 it dies, and leaves the simulation.
        pub fn hp(&self) -> Option<f32> {
            Some(self.body.hp).filter(|hp| hp.is_finite())
        }
    };
}
pub(crate) use ally_accessors;
