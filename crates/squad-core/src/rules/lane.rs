//! The lane test: may this shooter fire at that point, and if not, why not?

use glam::Vec2;

use super::{guard, sector::Sector, segment::Segment, sight::LineOfSight};
use crate::{AllyId, TICK, Tuning, Weapon};

/// A friendly body, as the rules see it. `Id` is whatever names a body in your game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body<Id = AllyId> {
    /// Which body it is.
    pub id: Id,
    /// Its centre.
    pub pos: Vec2,
    /// The speed that it never exceeds, in tiles a second, pushes included.
    pub top_speed: f32,
    /// Its radius, or [`AS_TUNED`].
    pub(crate) radius: f32,
    /// The radius that the guard allows for, which is greater while the body is waiting to grow.
    pub(crate) room: f32,
}

/// Stands for the tuning's `body_radius`, in a body that was given no radius of its own.
const AS_TUNED: f32 = 0.0;

impl<Id> Body<Id> {
    /// A body of the tuning's `body_radius`.
    pub fn new(id: Id, pos: Vec2, top_speed: f32) -> Self {
        Self { id, pos, top_speed, radius: AS_TUNED, room: AS_TUNED }
    }

    /// The same body, standing somewhere else.
    #[inline]
    pub(crate) fn at(self, pos: Vec2) -> Self {
        Self { pos, ..self }
    }
}

/// A target as one agent sees it: the point to aim at, and the radius of the body round that point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quarry {
    pub aim: Vec2,
    pub radius: f32,
}

/// Whether a lane may be fired down, or the first reason against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Verdict<Id = AllyId> {
    /// No ally can be hit.
    Clear,
    /// The aim point is beyond the weapon's range.
    Range,
    /// A wall is in the way.
    Wall,
    /// This ally stands in the lane.
    Ally(Id),
    /// This ally is out of the lane, but could reach the bullet in time.
    Guard(Id),
}

impl<Id> Verdict<Id> {
    /// Whether the shot may be taken.
    #[inline]
    pub fn is_clear(&self) -> bool {
        matches!(self, Self::Clear)
    }

    /// The ally that has to move for the shot to be taken, if that is all that stops it.
    #[inline]
    pub fn blocker(&self) -> Option<&Id> {
        match self {
            Self::Ally(id) | Self::Guard(id) => Some(id),
            Self::Clear | Self::Range | Self::Wall => None,
        }
    }
}

/// A line of fire that has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Lane<Id = AllyId> {
    /// Whose lane it is.
    pub shooter: Id,
    /// What it is a lane for.
    #[cfg_attr(feature = "serde", serde(default))]
    pub weapon: Weapon,
    /// From the muzzle to the aim point: a bullet must fly this and no further. For a blade, the swing's axis.
    pub path: Segment,
    /// Whether it may be fired down.
    pub verdict: Verdict<Id>,
}

/// The lane test and the trigger guard, for one tuning.
///
/// A [`Verdict::Clear`] promises that no ally is hit, so long as the bullet is fired in the same tick,
/// flies only [`Lane::path`] at `bullet_speed`, and no body outruns its [`Body::top_speed`].
#[derive(Clone, Debug)]
pub struct LaneRules {
    pub(crate) range: f32,
    pub(crate) muzzle_offset: f32,
    pub(crate) bullet_speed: f32,
    pub(crate) per_bullet_speed: f32,
    /// The radius of a body that has none of its own.
    pub(crate) body_radius: f32,
    pub(crate) half_width: f32,
    /// The half width that the guard allows for, which is greater while the tuning's is waiting to grow.
    pub(crate) guarded_half_width: f32,
    pub(crate) safety_margin: f32,
    /// How long an ally may move before the bullet does.
    pub(crate) head_start: f32,
    pub(crate) checks_allies: bool,
    pub(crate) guards: bool,
    pub(crate) sector: Sector,
}

impl LaneRules {
    /// The rules for a game that steps at 60 Hz or faster, moving bodies and bullets in either order.
    pub fn new(tuning: &Tuning) -> Self {
        Self {
            range: tuning.weapon_range(),
            muzzle_offset: tuning.muzzle_offset(),
            bullet_speed: tuning.bullet_speed(),
            per_bullet_speed: tuning.bullet_speed().recip(),
            body_radius: tuning.body_radius(),
            half_width: tuning.lane_half_width(),
            guarded_half_width: tuning.lane_half_width(),
            safety_margin: tuning.safety_margin(),
            head_start: TICK,
            checks_allies: true,
            guards: true,
            sector: Sector::new(tuning),
        }
    }

    /// The same rules for a game whose longest step lasts `seconds`, which is the head start that an ally
    /// may have on a bullet.
    #[must_use]
    pub fn with_step(self, seconds: f32) -> Self {
        Self { head_start: seconds.abs(), ..self }
    }

    /// Checks a shot by `shooter`, standing at `from`, at the point `aim`.
    ///
    /// `bodies` are all the friendly bodies. The shooter may be among them, and is the only one ignored.
    /// A position or a speed that is not a number never gives a clear lane.
    #[inline]
    pub fn check<Id: Copy + PartialEq>(
        &self,
        shooter: Id,
        from: Vec2,
        aim: Vec2,
        bodies: &[Body<Id>],
        walls: &(impl LineOfSight + ?Sized),
    ) -> Lane<Id> {
        let path = self.path(from, aim);
        let verdict = if !self.in_range(&path) {
            Verdict::Range
        } else if !walls.sees(from, aim) {
            // From the centre, since the muzzle may poke through a wall.
            Verdict::Wall
        } else {
            self.check_allies(shooter, &path, bodies)
        };
        Lane { shooter, weapon: Weapon::Rifle, path, verdict }
    }

    #[inline]
    fn in_range(&self, path: &Segment) -> bool {
        path.length() <= self.range
    }

    /// The first ally in the lane, or failing that the first that could reach the bullet.
    #[inline]
    fn check_allies<Id: Copy + PartialEq>(
        &self,
        shooter: Id,
        path: &Segment,
        bodies: &[Body<Id>],
    ) -> Verdict<Id> {
        let mut verdict = Verdict::Clear;
        for ally in bodies {
            if self.surely_aside(path, ally, self.width(ally), 0.0) | (ally.id == shooter) {
                continue;
            }
            if self.stands_in(path, ally) {
                return Verdict::Ally(ally.id);
            }
            if verdict.is_clear() && self.holds_trigger(path, ally) {
                verdict = Verdict::Guard(ally.id);
            }
        }
        verdict
    }

    /// A quick test that is `true` only if a body is beyond `distance` from a path and has more than `room`
    /// outside the guard's cone.
    #[inline]
    pub(crate) fn surely_aside<Id>(&self, path: &Segment, body: &Body<Id>, distance: f32, room: f32) -> bool {
        let speed = body.top_speed.abs();
        let least = guard::approach_at_least(path, body.pos, speed * self.per_bullet_speed);
        (least > distance) & (least > room + speed * self.head_start + self.guard_width(body))
    }

    /// The trigger guard alone: whether a body at `pos` could touch a bullet that now sets out along `path`.
    #[inline]
    pub fn could_reach(&self, path: &Segment, pos: Vec2, top_speed: f32) -> bool {
        self.holds_trigger(path, &Body::new((), pos, top_speed))
    }

    #[inline]
    fn holds_trigger<Id>(&self, path: &Segment, body: &Body<Id>) -> bool {
        let safe = self.guard_room(path, body) > 0.0;
        self.guards && !safe
    }

    /// Whether a body would keep a lane from being used.
    #[inline]
    pub(crate) fn blocks<Id>(&self, lane: &Lane<Id>, body: &Body<Id>) -> bool {
        match lane.weapon {
            Weapon::Rifle => {
                !self.surely_aside(&lane.path, body, self.width(body), 0.0)
                    && (self.stands_in(&lane.path, body) || self.holds_trigger(&lane.path, body))
            }
            Weapon::Blade => lane.path.distance_to(body.pos) < self.radius(body) + self.sector.reserve,
        }
    }

    /// From the muzzle to the aim point.
    #[inline]
    pub(crate) fn path(&self, from: Vec2, aim: Vec2) -> Segment {
        Segment::new(Segment::new(from, aim).at(self.muzzle_offset), aim)
    }

    #[inline]
    pub(crate) fn radius<Id>(&self, body: &Body<Id>) -> f32 {
        if body.radius == AS_TUNED { self.body_radius } else { body.radius }
    }

    /// A body whose centre is nearer to a lane than this blocks it.
    #[inline]
    pub(crate) fn width<Id>(&self, body: &Body<Id>) -> f32 {
        self.radius(body) + self.half_width + self.safety_margin
    }

    /// A body whose centre could come this near to a bullet holds the trigger.
    #[inline]
    pub(crate) fn guard_width<Id>(&self, body: &Body<Id>) -> f32 {
        let room = if body.room == AS_TUNED { self.body_radius } else { body.room };
        room + self.guarded_half_width + guard::ROUNDING
    }

    #[inline]
    fn stands_in<Id>(&self, path: &Segment, body: &Body<Id>) -> bool {
        self.checks_allies && path.distance_squared_to(body.pos) < self.width(body) * self.width(body)
    }

    /// How far outside the guard's cone a body is; negative inside it.
    #[inline]
    pub(crate) fn guard_room<Id>(&self, path: &Segment, body: &Body<Id>) -> f32 {
        let speed = body.top_speed.abs();
        guard::closest_approach(path, body.pos, speed / self.bullet_speed)
            - speed * self.head_start
            - self.guard_width(body)
    }
}
