//! Target choice: how much one shooter wants to shoot at one foe.

use core::cmp::Ordering;

use glam::Vec2;

use crate::tuning::Tuning;

/// Something that may be shot at, as the choice sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Foe {
    /// Its centre.
    pub pos: Vec2,
    /// A higher one goes first.
    pub priority: i32,
    /// Whether the bullets that are already on course for it will kill it.
    pub doomed: bool,
    /// The distance from its edge to the edge of the nearest friend.
    pub gap_to_friend: f32,
    /// Whether the shooter is aiming at it already.
    pub is_current: bool,
    /// How many other foes the shooter's blast would catch with it.
    pub crowd: u32,
}

impl Foe {
    /// A foe of priority 0 that threatens nobody, and that nobody has fired at.
    pub fn new(pos: Vec2) -> Self {
        Self { pos, priority: 0, doomed: false, gap_to_friend: f32::INFINITY, is_current: false, crowd: 0 }
    }

    #[inline]
    pub(crate) fn standing(&self, tuning: &Tuning) -> Standing {
        let threatens_within =
            tuning.threat_distance() + if self.is_current { tuning.keep_threat() } else { 0.0 };
        Standing {
            needed: !self.doomed,
            priority: self.priority,
            threat: self.gap_to_friend.max(0.0) < threatens_within,
        }
    }
}

/// One who chooses a target.
///
/// ```
/// use squad_core::{Shooter, Tuning, Vec2, rules::Foe};
///
/// let (shooter, tuning) = (Shooter::new(Vec2::ZERO, Vec2::X), Tuning::default());
/// let (near, mut far) = (Foe::new(Vec2::new(3.0, 0.0)), Foe::new(Vec2::new(6.0, 0.0)));
/// assert!(shooter.weigh(&near, &tuning).compare(&shooter.weigh(&far, &tuning)).is_gt());
/// far.gap_to_friend = 0.2;
/// assert!(shooter.weigh(&near, &tuning).compare(&shooter.weigh(&far, &tuning)).is_lt());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shooter {
    /// Its centre.
    pub pos: Vec2,
    /// The unit vector along its barrel.
    pub facing: Vec2,
    /// For how many seconds it can turn without putting off a shot that it has lined up. With none, it is infinite.
    pub time_to_spare: f32,
}

impl Shooter {
    /// A shooter with no shot lined up.
    pub fn new(pos: Vec2, facing: Vec2) -> Self {
        Self { pos, facing, time_to_spare: f32::INFINITY }
    }

    /// Every term of the choice. Of the foes to which it has a lane, a shooter takes the one of greatest merit.
    #[inline]
    pub fn weigh(&self, foe: &Foe, tuning: &Tuning) -> Merit {
        let distance = self.pos.distance(foe.pos);
        let cosine = if distance > 0.0 { self.facing.dot(foe.pos - self.pos) / distance } else { 1.0 };
        let degrees = libm::acosf(cosine.clamp(-1.0, 1.0)).to_degrees();
        let seconds = (degrees - tuning.aim_tolerance()).max(0.0) / tuning.aim_turn_rate();
        Merit {
            standing: foe.standing(tuning),
            in_time: foe.is_current || seconds <= self.time_to_spare || !tuning.keep_lined_up(),
            distance: 0.0 - distance,
            turn: 0.0 - seconds * tuning.cost_turn(),
            kept: if foe.is_current { tuning.keep_target() } else { 0.0 },
            crowd: foe.crowd as f32 * tuning.crowd_bonus(),
        }
    }
}

/// What makes a foe worth moving for, wherever the shooter is. The greater goes first, field by field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Standing {
    /// Whether it takes another shot to kill it.
    pub needed: bool,
    /// Its priority.
    pub priority: i32,
    /// Whether it is within `threat_distance` of a friend.
    pub threat: bool,
}

impl Default for Standing {
    fn default() -> Self {
        Self { needed: true, priority: 0, threat: false }
    }
}

/// How much a shooter wants a foe, term by term. The last four are in tiles, and costs are negative.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Merit {
    /// What does not depend on where the shooter is.
    pub standing: Standing,
    /// Whether the shooter can turn to it without putting off a shot.
    pub in_time: bool,
    /// For the distance to it.
    pub distance: f32,
    /// For the time that it takes to turn to it.
    pub turn: f32,
    /// For being the target that the shooter has.
    pub kept: f32,
    /// For the other foes that a blast would catch.
    pub crowd: f32,
}

impl Merit {
    /// The sum of the terms that are in tiles.
    #[inline]
    pub fn total(&self) -> f32 {
        self.distance + self.turn + self.kept + self.crowd
    }

    /// The greater is the better. The first of these that differs decides: whether it is needed, its priority,
    /// whether it is in time, whether it is a threat, and the total.
    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }

    /// A number below 2^67 that sorts as [`Merit::compare`] says.
    #[inline]
    pub(crate) fn rank(&self) -> u128 {
        const SIGN: u32 = 1 << 31;
        let (Standing { needed, priority, threat }, total) = (self.standing, self.total().to_bits());
        let tiers = u64::from(needed) << 34
            | u64::from(priority.cast_unsigned() ^ SIGN) << 2
            | u64::from(self.in_time) << 1
            | u64::from(threat);
        u128::from(tiers) << 32 | u128::from(if total < SIGN { total | SIGN } else { !total })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn any_merit() -> impl Strategy<Value = Merit> {
        let priority = prop_oneof![-1..2, Just(i32::MIN), Just(i32::MAX)];
        (any::<[bool; 3]>(), priority, prop_oneof![Just(0.0), -9.0_f32..9.0]).prop_map(
            |([needed, in_time, threat], priority, kept)| Merit {
                standing: Standing { needed, priority, threat },
                in_time,
                distance: 0.0,
                crowd: 0.0,
                turn: 0.0,
                kept,
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn the_first_term_that_differs_decides(a in any_merit(), b in any_merit()) {
            let terms = |it: Merit| (it.standing.needed, it.standing.priority, it.in_time, it.standing.threat, it.total());
            prop_assert_eq!(Some(a.compare(&b)), terms(a).partial_cmp(&terms(b)));
        }
    }
}
