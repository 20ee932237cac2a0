//! Bodies: circles that move, take sides and can be hurt.
//!
//! An agent, a bystander and a target are the same [`BodyState`] with different data. The rules read that data, and only
//! the store asks which kind of id a body has.

pub(crate) mod agent;
pub(crate) mod bystander;
pub(crate) mod gait;
pub(crate) mod store;
pub(crate) mod swing;
pub(crate) mod table;
pub(crate) mod target;
pub(crate) mod walk;

use glam::Vec2;

use crate::{
    body::walk::Walking,
    ids::{BodyDefId, BodyId, TeamId},
    kinds::body_def::BodyDef,
    limits::MAX_SPEED,
    map::doors::Opener,
    rules::lane::Body,
    stats::modifiers::{BodyTotals, Modifiers},
    stats::{BodyStats, Settings, UNDYING},
    time::TICK,
    tuning::Tuning,
};

/// No move brings two agents nearer than this share of the distance at which they touch. The give lets them squeeze by.
pub(crate) const SOLID: f32 = 0.77;
/// A host that moves a bystander at exactly its top speed overshoots by up to this much through rounding.
const STEP_ROUNDING: f32 = 5e-4;

/// What every agent, bystander and target has. Each of the three dereferences to it.
#[derive(Clone, Debug, PartialEq)]
pub struct BodyState {
    pub(crate) id: BodyId,
    pub(crate) def: BodyDefId,
    pub(crate) side: Side,
    /// The side that it joins once that is safe. It is `side` unless a change is waiting.
    pub(crate) next_side: Side,
    pub(crate) solid: bool,
    pub(crate) priority: i32,
    pub(crate) pos: Vec2,
    pub(crate) previous_pos: Vec2,
    pub(crate) velocity: Vec2,
    pub(crate) radius: f32,
    /// The speed that it never exceeds. A wild body is held to none, and has 0.
    pub(crate) top_speed: f32,
    /// The radius that it keeps clear and that the guard allows for. A greater one that is waiting counts.
    pub(crate) room: f32,
    /// The top speed that the guard allows for. A greater one that is waiting counts.
    pub(crate) guarded_speed: f32,
    /// The top speed that the host gave it, if any.
    pub(crate) declared_speed: f32,
    /// The factor on all of its paces.
    pub(crate) speed_scale: f32,
    /// The same without the passing effects on this body alone.
    pub(crate) usual_scale: f32,
    pub(crate) modifiers: Modifiers,
    /// What those and its squad's come to.
    pub(crate) totals: BodyTotals,
    pub(crate) hp: f32,
    pub(crate) full_hp: f32,
    pub(crate) damage_taken: f32,
    /// The damage of the bullets that are on course for it. Each tick counts it afresh.
    pub(crate) incoming: f32,
    pub(crate) mover: Mover,
    /// How it comes back. With `None` it leaves the world as it dies.
    pub(crate) spawn: Option<Spawn>,
}

/// Who may shoot a body, and who must not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Side {
    /// Every team shoots it.
    Wild,
    /// Every team protects it.
    Neutral,
    /// Its own team protects it, and the others shoot it.
    Team(TeamId),
}

impl Side {
    /// Whether this side's fire is guarded against a body that some side guards.
    #[inline]
    pub fn spares(self, body: &Body) -> bool {
        match self {
            Self::Team(team) => team.protects(body.team),
            Self::Wild => body.team.is_none(),
            Self::Neutral => body.team.is_none() || body.id.target().is_none(),
        }
    }

    pub fn opener(self) -> Opener {
        match self {
            Self::Team(team) => Opener::Team(team),
            Self::Neutral => Opener::Teams,
            Self::Wild => Opener::Targets,
        }
    }

    #[inline]
    pub fn team(self) -> Option<TeamId> {
        if let Self::Team(team) = self { Some(team) } else { None }
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Mover {
    /// It steers with its squad.
    Squad,
    /// The host gives it each step. This is where the next one ends.
    Host(Vec2),
    /// It keeps the velocity that the host gave it.
    Drift(Drift),
    /// It finds its own way to where the host has sent it.
    Walk(Walking),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Drift {
    /// How it really moved in the last tick, if other bodies held it back.
    pub held: Option<Vec2>,
    /// How much further a cut is yet to knock it.
    pub knock: Vec2,
    /// How far cuts have knocked it from where it would be.
    pub displaced: Vec2,
    /// Its velocity before its speed multiplies it, if that has changed or is 0. Otherwise this is zero.
    pub given: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spawn {
    pub respawn: Respawn,
    /// Where the body was last put.
    pub home: Vec2,
    pub ticks_dead: u32,
    /// The tick on which it last came back, or 0.
    pub back_at: u64,
}

/// What becomes of a target once it has been dead for `respawn_time`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Respawn {
    /// It comes back where it was added, or last moved or placed.
    #[default]
    WhereLastPlaced,
    /// It comes back at one point, wherever it has been since.
    At {
        /// The point.
        pos: Vec2,
    },
    /// Its corpse is cleared away, and its id names nothing from then on.
    Never,
}

impl BodyState {
    /// Which body it is.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// Its kind of body.
    pub fn body_def(&self) -> BodyDefId {
        self.def
    }

    /// Its team. A neutral bystander has none, and nor has a target unless it was given one.
    #[inline]
    pub fn team(&self) -> Option<TeamId> {
        self.side.team()
    }

    /// Its centre.
    pub fn pos(&self) -> Vec2 {
        self.pos
    }

    /// Its centre a tick ago, for drawing between ticks.
    pub fn previous_pos(&self) -> Vec2 {
        self.previous_pos
    }

    /// Its velocity, in tiles a second.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Its radius. A greater one that is waiting until it is safe does not count yet.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The speed that it never exceeds, in tiles a second. A target has the speed that it was last sent at, or 0,
    /// and is held to that only if it has a team.
    pub fn top_speed(&self) -> f32 {
        self.top_speed
    }

    /// Its health, or `None` if it cannot die.
    pub fn hp(&self) -> Option<f32> {
        Some(self.hp).filter(|hp| hp.is_finite())
    }

    /// The share of its full health that it has, from 0 to 1. A body that cannot die has all of it.
    pub fn health(&self) -> f32 {
        if self.hp == UNDYING { 1.0 } else { self.hp / self.full_hp }
    }

    /// All the damage that it has taken.
    pub fn damage_taken(&self) -> f32 {
        self.damage_taken
    }

    /// Whether it has health left. A dead target stays as a corpse, and any other dead body leaves at once.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.hp > 0.0
    }

    /// Whether it blocks other bodies while it lives.
    pub fn is_solid(&self) -> bool {
        self.solid
    }

    /// Agents shoot a foe of higher priority first, and move to do so.
    pub fn priority(&self) -> i32 {
        self.priority
    }

    /// Where it has been [sent](crate::Sim::send), and how that stands.
    #[inline]
    pub fn walking(&self) -> Option<&Walking> {
        if let Mover::Walk(walking) = &self.mover { Some(walking) } else { None }
    }

    /// Whether a cut will knock it back in the coming tick, or it is still on its way back from one.
    pub fn is_knocked(&self) -> bool {
        match self.mover {
            Mover::Walk(Walking { knock, .. }) => knock != Vec2::ZERO,
            Mover::Drift(Drift { knock, displaced, .. }) => knock != Vec2::ZERO || displaced != Vec2::ZERO,
            _ => false,
        }
    }

    /// Sets how far a cut is yet to knock a body that the core moves.
    pub(crate) fn set_knock(&mut self, by: Vec2) {
        if let Mover::Drift(Drift { knock, .. }) | Mover::Walk(Walking { knock, .. }) = &mut self.mover {
            *knock = by;
        }
    }

    /// A body at rest and unhurt. It has no size until [`BodyState::fitted`] gives it one.
    pub(crate) fn new(id: BodyId, def: BodyDefId, side: Side, mover: Mover, pos: Vec2) -> Self {
        Self {
            id,
            def,
            side,
            next_side: side,
            solid: mover == Mover::Squad,
            priority: 0,
            pos,
            previous_pos: pos,
            velocity: Vec2::ZERO,
            radius: 0.0,
            top_speed: 0.0,
            room: 0.0,
            guarded_speed: 0.0,
            declared_speed: 0.0,
            speed_scale: 1.0,
            usual_scale: 1.0,
            modifiers: Modifiers::default(),
            totals: BodyTotals::default(),
            hp: UNDYING,
            full_hp: UNDYING,
            damage_taken: 0.0,
            incoming: 0.0,
            mover,
            spawn: None,
        }
    }

    /// The same body at its full size and speed, for one that is not in the world yet.
    pub(crate) fn fitted(mut self, settings: &Settings) -> Self {
        self.refit(settings);
        let stats = self.stats(settings, settings.tuning());
        Self { radius: stats.radius, top_speed: stats.top_speed, ..self }
    }

    pub(crate) fn stats(&self, settings: &Settings, tuning: &Tuning) -> BodyStats {
        let def = settings.bodies.get(self.def.0).map_or(BodyDef::new(), |(_, def)| def);
        BodyStats::new(self.id, &def, (self.declared_speed, self.totals), tuning)
    }

    /// Works its figures out again. A smaller radius or speed applies at once. For a guarded body, a larger one only
    /// raises the values that the guard uses, until the queue of waiting changes finds it safe.
    pub(crate) fn refit(&mut self, settings: &Settings) {
        let (now, next) =
            (self.stats(settings, settings.tuning()), self.stats(settings, settings.requested_tuning()));
        (self.radius, self.top_speed) = if self.is_guarded() {
            (self.radius.min(now.radius), self.top_speed.min(now.top_speed))
        } else {
            (now.radius, now.top_speed)
        };
        (self.room, self.guarded_speed) = (now.radius.max(next.radius), now.top_speed.max(next.top_speed));
        (self.speed_scale, self.usual_scale) = (now.speed_scale, now.usual_scale);
        if self.full_hp != now.full_hp {
            // A share that is rounded to millionths comes through any number of changes, in any order, bit for bit.
            let millionths = libm::round(f64::from(self.health()) * 1e6).max(1.0);
            self.hp = if self.is_alive() { (millionths * f64::from(now.full_hp) / 1e6) as f32 } else { 0.0 };
            self.full_hp = now.full_hp;
        }
    }

    /// Whether a passing effect slows it. Its squad does not wait for it meanwhile.
    #[inline]
    pub(crate) fn is_slowed(&self) -> bool {
        self.speed_scale < self.usual_scale
    }

    /// Gives a drifting body a velocity, which its speed then multiplies.
    pub(crate) fn set_course(&mut self, given: Vec2) {
        let given = if self.is_alive() { given } else { Vec2::ZERO };
        self.velocity = (given * self.speed_scale).clamp_length_max(MAX_SPEED);
        if let Mover::Drift(drift) = &mut self.mover {
            drift.given = if self.speed_scale < f32::EPSILON { given } else { Vec2::ZERO };
        }
    }

    /// Adjusts what the host has asked of it, after its speed has changed from `old_scale`.
    pub(crate) fn keep_to_speed(&mut self, old_scale: f32) {
        match self.mover {
            Mover::Host(to) if self.pos.distance(to) > longest_step(self.top_speed) => {
                self.mover = Mover::Host(self.pos)
            }
            Mover::Drift(drift) if old_scale != self.speed_scale => {
                let is_known = drift.given != Vec2::ZERO || old_scale < f32::EPSILON;
                let given = if is_known {
                    drift.given
                } else {
                    (self.velocity / old_scale).clamp_length_max(MAX_SPEED)
                };
                self.set_course(given);
                self.mover = Mover::Drift(Drift { given, ..drift });
            }
            _ => {}
        }
    }

    /// Whether it is waiting for a greater radius or top speed.
    #[inline]
    pub(crate) fn is_growing(&self) -> bool {
        self.is_guarded() && (self.radius < self.room || self.top_speed < self.guarded_speed)
    }

    /// Whether the trigger guard protects it from any team.
    #[inline]
    pub(crate) fn is_guarded(&self) -> bool {
        self.side != Side::Wild || self.next_side != Side::Wild
    }

    #[inline]
    pub(crate) fn is_friend_of(&self, side: Side) -> bool {
        self.side != Side::Wild && side.spares(&Body { team: self.team(), ..self.as_ally() })
    }

    /// Its team as the guard sees it. While it waits to change sides, all teams protect it.
    #[inline]
    pub(crate) fn guarded_team(&self) -> Option<TeamId> {
        self.team().filter(|_| self.side == self.next_side)
    }

    /// Whether the bullets that are on course for it will kill it.
    #[inline]
    pub(crate) fn is_doomed(&self) -> bool {
        self.incoming >= self.hp
    }

    /// The velocity that a shooter expects it to keep.
    #[inline]
    pub(crate) fn course(&self) -> Vec2 {
        if let Mover::Drift(Drift { held: Some(held), .. }) = self.mover { held } else { self.velocity }
    }

    /// How fast it could really go with some top speed. The host's steps may overshoot by a rounding error.
    #[inline]
    pub(crate) fn speed_limit(&self, top_speed: f32) -> f32 {
        if let BodyId::Bystander(_) = self.id { longest_step(top_speed) / TICK } else { top_speed }
    }

    /// Where the host has asked it to be after the coming step.
    pub(crate) fn next_step(&self) -> Option<Vec2> {
        if let Mover::Host(to) = self.mover { Some(to) } else { None }
    }

    /// Moves to where this tick's step ends.
    #[inline]
    pub(crate) fn step_to(&mut self, pos: Vec2) {
        (self.previous_pos, self.pos) = (self.pos, pos);
        self.velocity = (self.pos - self.previous_pos) / TICK;
    }

    /// Appears at a point, at rest.
    pub(crate) fn jump_to(&mut self, pos: Vec2) {
        (self.previous_pos, self.pos, self.velocity) = (pos, pos, Vec2::ZERO);
        match &mut self.mover {
            Mover::Host(to) => *to = pos,
            Mover::Walk(walking) => {
                *walking = Walking { status: walking.status, ..Walking::new(walking.walk, pos) }
            }
            _ => {}
        }
    }

    /// Comes back to life at a point.
    pub(crate) fn come_back(&mut self, pos: Vec2, tick: u64) {
        self.jump_to(pos);
        self.hp = self.full_hp;
        self.spawn = self.spawn.map(|spawn| Spawn { home: pos, ticks_dead: 0, back_at: tick, ..spawn });
    }

    /// The body as the lane test and the guard see it.
    #[inline]
    pub(crate) fn as_ally(&self) -> Body {
        let Self { id, pos, radius, room, solid, .. } = *self;
        let top_speed = self.speed_limit(self.guarded_speed);
        Body { id, pos, top_speed, radius, room, solid, ghost: false, team: self.guarded_team() }
    }
}

/// The longest move that the host may ask of a body in one tick.
#[inline]
pub(crate) fn longest_step(top_speed: f32) -> f32 {
    top_speed * TICK + STEP_ROUNDING
}
