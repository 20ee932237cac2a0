//! Aiming at what can be hit: the points of a body that are tried when its centre cannot be shot.

use glam::Vec2;

use super::{
    friends::Friends,
    lane::{AimPoint, Body, Lane, Verdict},
    lane_rules::LaneRules,
    sight::{LineOfSight, Uniform},
};

/// Each flank is this far round from the near edge: the cosine and the sine of 75°.
const FLANK: Vec2 = Vec2::new(0.258_819, 0.965_926);

impl LaneRules {
    /// As [`LaneRules::check`], for a round body at rest. If its centre is hidden, guarded or out of range, this
    /// tries its near edge and then its flanks.
    ///
    /// A lane to the near edge ends there, which is what lets a shooter hit a monster that has reached a friend.
    pub fn check_body<Id: Copy + PartialEq>(
        &self,
        shooter: Id,
        from: Vec2,
        (centre, radius): (Vec2, f32),
        bodies: &[Body<Id>],
        walls: &(impl LineOfSight + ?Sized),
    ) -> Lane<Id> {
        self.best_lane(
            &self.shooter_among(shooter, from, bodies),
            AimPoint::at_rest(centre, radius),
            Friends::unpacked(bodies),
            walls,
        )
    }

    /// The first clear lane to a point of a body. Failing that, the first that only an ally blocks, or the centre's.
    #[inline]
    pub(crate) fn best_lane<Id: Copy + PartialEq>(
        &self,
        shooter: &Body<Id>,
        target: AimPoint,
        friends: Friends<'_, Id>,
        walls: &(impl LineOfSight + ?Sized),
    ) -> Lane<Id> {
        let mut lane = self.plan(shooter, target.aim);
        self.make_best(&mut lane, shooter, target, friends, walls);
        lane
    }

    /// Turns the lane that was planned to a body's centre into its [`LaneRules::best_lane`].
    #[inline]
    pub(crate) fn make_best<Id: Copy + PartialEq>(
        &self,
        lane: &mut Lane<Id>,
        shooter: &Body<Id>,
        target: AimPoint,
        friends: Friends<'_, Id>,
        walls: &(impl LineOfSight + ?Sized),
    ) {
        lane.verdict = self.judge(lane, shooter, target, friends, walls);
        let never_arms = || lane.shot.bursts() && lane.shot.arming + target.radius > self.range;
        if self.tries_edges && !matches!(lane.verdict, Verdict::Clear | Verdict::TooClose) && !never_arms() {
            self.try_edges(lane, shooter, target, friends, walls);
        }
    }

    #[inline(never)]
    fn try_edges<Id: Copy + PartialEq>(
        &self,
        best: &mut Lane<Id>,
        shooter: &Body<Id>,
        target: AimPoint,
        friends: Friends<'_, Id>,
        walls: &(impl LineOfSight + ?Sized),
    ) {
        let (back, distance) = (shooter.pos - target.aim).normalize_and_length();
        let rim = target.radius - target.depth;
        if rim <= 0.0 || distance <= target.radius || distance - rim > self.range + self.muzzle_offset {
            return;
        }
        // A wall that hides the centre either hides the near edge too, or stands inside the body.
        let turns = [Vec2::X, FLANK, Vec2::new(FLANK.x, -FLANK.y)];
        for &turn in &turns[usize::from(best.verdict == Verdict::Wall)..] {
            let aim = target.aim + back.rotate(turn) * rim;
            if !walls.sees(shooter.pos, aim) {
                continue;
            }
            let lane = self.check_shot(
                shooter,
                AimPoint::at_rest(aim, target.radius - rim * turn.x),
                friends,
                &Uniform::OPEN,
            );
            let is_better = lane.verdict.is_clear() || lane.verdict.is_open() && !best.verdict.is_open();
            // A wide body may reach through a wall, and is not to be shot on the far side of it.
            if is_better && walls.sees(target.aim, aim) {
                *best = lane;
            }
            if best.verdict.is_clear() {
                break;
            }
        }
    }
}
