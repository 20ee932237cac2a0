//! The trigger guard: could an ally touch a bullet, whatever it does next?

use glam::Vec2;

use crate::math::{greater, lesser};

/// Room for rounding between what the guard allows and what counts as a hit.
pub(crate) const ROUNDING: f32 = 0.01;

/// The least distance that can ever separate a body from a bullet, over the stretch of its flight that begins
/// `start` from the muzzle and ends `end` from it. The body starts `along` the bullet's line, and `across` from it.
///
/// `k` is the body's top speed over the bullet's. When the bullet has flown `s`, the body is somewhere
/// within `k·s` of its start, so this is the least of `distance(body, bullet at s) - k·s`.
#[inline]
pub(crate) fn closest_approach((along, across): (f32, f32), (start, end): (f32, f32), k: f32) -> f32 {
    let s = tightest_point((along, across), (start, end), k);
    Vec2::new(along - s, across).length() - k * s
}

/// The `s` at which [`closest_approach`] is reached. What it minimises is convex in `s`, and flat where the body
/// would meet the bullet by running at the angle whose sine is `k`.
#[inline]
pub(crate) fn tightest_point((along, across): (f32, f32), (start, end): (f32, f32), k: f32) -> f32 {
    if k < 1.0 {
        lesser(greater(start, along + across.abs() * k / libm::sqrtf(1.0 - k * k)), end)
    } else {
        end
    }
}

/// A lower bound on [`closest_approach`] over a whole flight that takes no root, with room for rounding.
///
/// The distance is at least its share along any one direction: here across the cone's edge, back along the
/// path, and forwards along it.
#[inline]
pub(crate) fn approach_at_least((along, across): (f32, f32), length: f32, k: f32) -> f32 {
    let beside = across.abs() * (1.0 - k * k) - k * along;
    let least = greater(greater(beside, -along), along - (1.0 + k) * length);
    if k < 1.0 { least - ROUNDING } else { f32::NEG_INFINITY }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::{
        kinds::weapon_def::WeaponDef,
        rules::{segment::Segment, shot::Shot},
        tuning::Tuning,
    };

    fn any_point() -> impl Strategy<Value = Vec2> {
        [-9.0_f32..9.0, -9.0_f32..9.0].prop_map(Vec2::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn the_closed_form_agrees_with_sampling(
            from in any_point(), to in any_point(), body in any_point(),
            k in prop_oneof![Just(0.0), 0.0_f32..0.5, 0.5_f32..2.5, Just(1.0), Just(0.999_999)],
            armed_from in prop_oneof![Just(0.0), 0.0_f32..1.0],
        ) {
            let path = Segment::new(from, to);
            let (start, end) = (path.length() * armed_from, path.length());
            let gap = |i: u16| {
                let s = start + (end - start) * f32::from(i) / 2000.0;
                path.at(s).distance(body) - k * s
            };
            let sampled = (0..=2000).map(gap).fold(f32::MAX, f32::min);
            let closed = closest_approach(path.locate(body), (start, end), k);
            prop_assert!(closed <= sampled + 1e-4, "it promises more room than there is");
            prop_assert!(closed >= sampled - 0.02, "it holds fire for no reason");
            prop_assert!(approach_at_least(path.locate(body), end, k) < closed.min(path.distance_to(body)) - 0.005);
        }

        #[test]
        fn a_fan_is_as_close_as_its_closest_pellet(
            to in any_point(), body in any_point(), k in 0.0_f32..1.5, spread in prop_oneof![0.0_f32..90.0, Just(90.0)],
        ) {
            let shot = Shot::new(&WeaponDef::new().with_pellets(2, spread), &Tuning::default());
            let flight = (0.0, to.length());
            let pellet = |i: i16| {
                let end = Vec2::from_angle((spread * f32::from(i) / 500.0).to_radians()).rotate(to);
                closest_approach(Segment::new(Vec2::ZERO, end).locate(body), flight, k)
            };
            let sampled = (-500..=500).map(pellet).fold(f32::MAX, f32::min);
            let closed = closest_approach(shot.locate(&Segment::new(Vec2::ZERO, to), body), flight, k);
            prop_assert!(closed <= sampled + 1e-4, "it promises more room than there is");
            prop_assert!(closed >= sampled - 0.03, "it holds fire for no reason");
        }
    }
}
