//! The lane test: may this shooter fire at that point, and if not, why not?

use glam::Vec2;

use super::{
    friends::Friends,
    guard,
    lane::{AS_TUNED, AimPoint, Body, Lane, Verdict},
    sector::Sector,
    segment::Segment,
    shot::Shot,
    sight::LineOfSight,
};
use crate::{
    kinds::{DefError, catalogue::Definition, weapon_def::WeaponDef},
    math::{greater, lesser},
    time::TICK,
    tuning::{
        Tuning,
        mechanism::{Mechanism, Without},
    },
};

/// The muzzle draws back from a target that is nearer than it, to leave a lane this long. With no length, a lane
/// would have no direction for the agent to face.
const SHORTEST_LANE: f32 = 0.02;

/// The lane test and the trigger guard, for one tuning and one gun.
///
/// A [`Verdict::Clear`] promises that no ally is hit, so long as the bullet is fired in the same tick,
/// flies only [`Lane::path`] at the gun's bullet speed, and no body outruns its [`Body::top_speed`].
/// A pellet may turn by up to [`Lane::spread`], and a shell may burst from [`Lane::arming_distance`] on.
#[derive(Clone, Debug, PartialEq)]
pub struct LaneRules {
    pub(crate) range: f32,
    pub(crate) muzzle_offset: f32,
    /// Its `arming` is the gun's own, which a shooter may have to lengthen.
    pub(crate) shot: Shot,
    /// The radius of a body that has none of its own.
    pub(crate) body_radius: f32,
    /// The top speed of a shooter that is not among the bodies.
    top_speed: f32,
    target_radius: f32,
    pub(super) tries_edges: bool,
    pub(crate) half_width: f32,
    /// The half width that the guard allows for, which is greater while the tuning's is waiting to grow.
    pub(crate) guarded_half_width: f32,
    pub(crate) safety_margin: f32,
    /// How long an ally may move before the bullet does.
    pub(crate) head_start: f32,
    pub(crate) without: Without,
    pub(crate) sector: Sector,
}

impl LaneRules {
    /// The rifle's rules, for a game that steps at 60 Hz or faster, moving bodies and bullets in either order.
    pub fn new(tuning: &Tuning) -> Self {
        Self::of(&WeaponDef::new(), tuning)
    }

    /// As [`LaneRules::new`], for another gun.
    pub fn for_weapon(weapon: &WeaponDef, tuning: &Tuning) -> Result<Self, DefError> {
        Definition::check(weapon).map(|()| Self::of(weapon, tuning))
    }

    pub(crate) fn of(weapon: &WeaponDef, tuning: &Tuning) -> Self {
        Self {
            // A blade closes in on whatever a rifle could shoot.
            range: if weapon.blade { tuning.weapon_range() } else { weapon.range_in(tuning) },
            muzzle_offset: tuning.muzzle_offset(),
            shot: Shot::new(weapon, tuning),
            body_radius: tuning.body_radius(),
            top_speed: tuning.top_speed(),
            target_radius: tuning.target_radius(),
            tries_edges: tuning.aim_at_edges(),
            half_width: tuning.lane_half_width(),
            guarded_half_width: tuning.lane_half_width(),
            safety_margin: tuning.safety_margin(),
            head_start: TICK,
            without: Without::default(),
            sector: Sector::new(if weapon.blade { weapon } else { &WeaponDef::BLADE }, tuning),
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
    /// `bodies` are all the friendly bodies. The shooter may be among them, and is the only one that its bullets
    /// ignore. A position or a speed that is not a number never gives a clear lane.
    #[inline]
    pub fn check<Id: Copy + PartialEq>(
        &self,
        shooter: Id,
        from: Vec2,
        aim: Vec2,
        bodies: &[Body<Id>],
        walls: &(impl LineOfSight + ?Sized),
    ) -> Lane<Id> {
        let shooter = self.shooter_among(shooter, from, bodies);
        self.check_shot(
            &shooter,
            AimPoint::at_rest(aim, self.target_radius),
            Friends::unpacked(bodies),
            walls,
        )
    }

    /// The shooter's body at a point: its own if it is listed, and otherwise a plain one.
    #[inline]
    pub(super) fn shooter_among<Id: Copy + PartialEq>(
        &self,
        id: Id,
        pos: Vec2,
        bodies: &[Body<Id>],
    ) -> Body<Id> {
        bodies
            .iter()
            .find(|body| body.id == id)
            .map_or(Body::new(id, pos, self.top_speed), |body| body.at(pos))
    }

    /// How near to a target's centre is too near. A short gun may go as much closer as it is shorter.
    #[inline]
    pub(crate) fn least_distance(&self, tuning: &Tuning) -> f32 {
        tuning.min_engage_distance() * (self.range / tuning.weapon_range()).min(1.0)
    }

    #[inline]
    pub(crate) fn check_shot<Id: Copy + PartialEq>(
        &self,
        shooter: &Body<Id>,
        target: AimPoint,
        friends: Friends<'_, Id>,
        walls: &(impl LineOfSight + ?Sized),
    ) -> Lane<Id> {
        let lane = self.plan(shooter, target.aim);
        Lane { verdict: self.judge(&lane, shooter, target, friends, walls), ..lane }
    }

    /// The verdict on a lane that a shooter has planned to a target.
    #[inline]
    pub(super) fn judge<Id: Copy + PartialEq>(
        &self,
        lane: &Lane<Id>,
        shooter: &Body<Id>,
        target: AimPoint,
        friends: Friends<'_, Id>,
        walls: &(impl LineOfSight + ?Sized),
    ) -> Verdict<Id> {
        let in_range = lane.path.length() <= self.range;
        // A shell stops at its target's near edge, and has to be armed by then.
        let armed_within = |length: f32| !lane.shot.bursts() || lane.shot.arming + target.radius <= length;
        if !in_range {
            Verdict::Range
        } else if !walls.sees(shooter.pos, target.aim) {
            // From the centre, since the muzzle may poke through a wall.
            Verdict::Wall
        } else if !armed_within(self.range) {
            Verdict::NeverArms
        } else if lane.shot.bursts() && !armed_within(shooter.pos.distance(target.aim) - self.muzzle_offset) {
            Verdict::TooClose
        } else {
            self.check_allies(lane, friends)
        }
    }

    /// The lane from the muzzle to an aim point, taken to be clear.
    #[inline(always)]
    pub(crate) fn plan<Id: Copy>(&self, shooter: &Body<Id>, aim: Vec2) -> Lane<Id> {
        let line = Segment::new(shooter.pos, aim);
        let muzzle = lesser(self.muzzle_offset, line.length() - SHORTEST_LANE).max(0.0);
        let path = Segment::new(line.at(muzzle), aim);
        Lane {
            shooter: shooter.id,
            is_swing: false,
            path,
            verdict: Verdict::Clear,
            shot: self.shot_by(shooter),
        }
    }

    /// The gun's shot, armed late enough that this shooter could not run into the blast.
    #[inline(always)]
    pub(crate) fn shot_by<Id>(&self, shooter: &Body<Id>) -> Shot {
        let shot = self.shot;
        if !shot.bursts() || self.without.contains(Mechanism::Arming) {
            return shot;
        }
        self.armed_for(shooter)
    }

    fn armed_for<Id>(&self, shooter: &Body<Id>) -> Shot {
        let shot = self.shot;
        // When the shell has flown `s`, it has drawn at least `lead + s - k·s` ahead of its shooter.
        let (k, lead) = (shot.ratio(shooter.top_speed), self.muzzle_offset * shot.fan.x);
        let needed = self.blast_width(&shot, shooter) + shooter.top_speed.abs() * self.head_start;
        let safe_from = if k < 1.0 && needed.is_finite() { (needed - lead) / (1.0 - k) } else { f32::MAX };
        Shot { arming: shot.arming.max(safe_from), ..shot }
    }

    /// The first ally in the lane, or failing that the first that could reach the bullet or its blast.
    #[inline]
    fn check_allies<Id: Copy + PartialEq>(&self, lane: &Lane<Id>, friends: Friends<'_, Id>) -> Verdict<Id> {
        let (mut verdict, margin) = (Verdict::Clear, self.margin());
        let in_the_lane = friends.find(
            |quad| quad.near_lane(lane, quad.room + margin),
            #[inline(always)]
            |ally| {
                let is_shooter = ally.id == lane.shooter && !ally.ghost;
                if is_shooter || self.surely_aside(lane, ally, self.room(ally) + margin) {
                    return None;
                }
                if self.stands_in(lane, ally) {
                    return Some(Verdict::Ally(ally.id));
                }
                if verdict.is_clear() && self.holds_trigger(lane, ally) {
                    verdict = Verdict::Guard(ally.id);
                }
                None
            },
        );
        in_the_lane.unwrap_or(verdict)
    }

    /// The trigger guard alone: whether a body at `pos` could touch a shot that now sets out along `path`.
    #[inline]
    pub fn could_reach(&self, path: &Segment, pos: Vec2, top_speed: f32) -> bool {
        let lane =
            Lane { shooter: (), is_swing: false, path: *path, verdict: Verdict::Clear, shot: self.shot };
        self.holds_trigger(&lane, &Body::new((), pos, top_speed))
    }

    /// Whether a body would keep a lane from being used. The lane may be another weapon's.
    #[inline]
    pub(crate) fn blocks<Id>(&self, lane: &Lane<Id>, body: &Body<Id>) -> bool {
        if lane.is_swing {
            return lane.path.distance_to(body.pos) < self.radius(body) + lane.shot.swing_reserve;
        }
        !self.surely_aside(lane, body, self.room(body) + self.margin())
            && (self.stands_in(lane, body) || self.holds_trigger(lane, body))
    }

    /// How far beyond its radius a body has to be, before it can neither stand in a lane nor touch its bullets.
    #[inline]
    pub(crate) fn margin(&self) -> f32 {
        self.guarded_half_width + greater(self.safety_margin, guard::ROUNDING)
    }

    /// How far beside a lane of some length a body of some top speed and radius can hold its trigger.
    #[inline]
    pub(crate) fn cone_width(
        &self,
        length: f32,
        (slowness, blast_radius): (f32, f32),
        (speed, radius): (f32, f32),
    ) -> f32 {
        let run = blast_radius + guard::ROUNDING + length * speed * slowness;
        radius + self.guarded_half_width + greater(self.safety_margin, run)
    }

    /// A quick test that is `true` only if no bullet or blast of a lane can come within `distance` of a body's centre.
    #[inline]
    pub(crate) fn surely_aside<Id>(&self, lane: &Lane<Id>, body: &Body<Id>, distance: f32) -> bool {
        let (Lane { path, shot, .. }, speed) = (lane, body.top_speed.abs());
        let least =
            guard::approach_at_least(shot.locate(path, body.pos), path.length(), speed * shot.slowness);
        least > distance + shot.blast_radius + speed * self.head_start
    }

    #[inline]
    fn stands_in<Id>(&self, lane: &Lane<Id>, body: &Body<Id>) -> bool {
        let distance_squared = lane.path.distance_squared_from(lane.shot.locate(&lane.path, body.pos));
        distance_squared < self.width(body) * self.width(body)
            && !lane.shot.lob
            && !self.without.contains(Mechanism::LaneCheck)
    }

    #[inline]
    pub(crate) fn holds_trigger<Id>(&self, lane: &Lane<Id>, body: &Body<Id>) -> bool {
        let safe =
            self.bullet_room(lane, body) > 0.0 && self.blast_room(lane, body).is_none_or(|room| room > 0.0);
        !safe && !self.without.contains(Mechanism::TriggerGuard)
    }

    /// How far outside the guard's cone round the bullets a body is; negative inside it. A lobbed shell has no cone.
    #[inline]
    pub(crate) fn bullet_room<Id>(&self, lane: &Lane<Id>, body: &Body<Id>) -> f32 {
        if lane.shot.lob {
            f32::INFINITY
        } else {
            self.closest_approach(lane, 0.0, body) - self.guard_width(body)
        }
    }

    /// The same for the blast, if there is one. An enemy or a closing door can stop a shell anywhere, so every
    /// point from where it arms counts. Walls are no cover, since a door can open.
    #[inline]
    pub(crate) fn blast_room<Id>(&self, lane: &Lane<Id>, body: &Body<Id>) -> Option<f32> {
        (lane.shot.bursts() && !self.without.contains(Mechanism::BlastGuard)).then(|| {
            self.closest_approach(lane, lane.shot.first_burst(&lane.path), body)
                - self.blast_width(&lane.shot, body)
        })
    }

    /// How near a body could come to any pellet, once that has flown `start`.
    #[inline]
    fn closest_approach<Id>(&self, Lane { path, shot, .. }: &Lane<Id>, start: f32, body: &Body<Id>) -> f32 {
        guard::closest_approach(
            shot.locate(path, body.pos),
            (start, path.length()),
            shot.ratio(body.top_speed),
        ) - body.top_speed.abs() * self.head_start
    }

    #[inline]
    pub(crate) fn radius<Id>(&self, body: &Body<Id>) -> f32 {
        if body.radius == AS_TUNED { self.body_radius } else { body.radius }
    }

    #[inline]
    fn room<Id>(&self, body: &Body<Id>) -> f32 {
        if body.room == AS_TUNED { self.body_radius } else { body.room }
    }

    /// A body whose centre is nearer to a lane than this blocks it.
    #[inline]
    pub(crate) fn width<Id>(&self, body: &Body<Id>) -> f32 {
        self.radius(body) + self.half_width + self.safety_margin
    }

    /// A body whose centre could come this near to a bullet holds the trigger.
    #[inline]
    fn guard_width<Id>(&self, body: &Body<Id>) -> f32 {
        self.room(body) + self.guarded_half_width + guard::ROUNDING
    }

    /// A body whose centre could come this near to an armed shell holds the trigger.
    #[inline]
    fn blast_width<Id>(&self, shot: &Shot, body: &Body<Id>) -> f32 {
        self.room(body) + shot.blast_radius + guard::ROUNDING
    }
}
