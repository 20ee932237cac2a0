//! The trigger guard: could an ally touch a bullet, whatever it does next?

use glam::Vec2;

use super::segment::Segment;

/// Room for rounding between what the guard allows and what counts as a hit.
pub(crate) const ROUNDING: f32 = 0.01;

/// The least distance that can ever separate a bullet on `path` from a body that starts at `body`.
///
/// `k` is the body's top speed over the bullet's. When the bullet has flown `s`, the body is somewhere
/// within `k·s` of its start, so this is the least of `distance(body, path.at(s)) - k·s`. That is convex
/// in `s`, and flat where the body would meet the bullet by running at the angle whose sine is `k`.
#[inline]
pub(crate) fn closest_approach(path: &Segment, body: Vec2, k: f32) -> f32 {
    let (along, across) = path.locate(body);
    let s = if k < 1.0 {
        (along + across.abs() * k / libm::sqrtf(1.0 - k * k)).max(0.0).min(path.length())
    } else {
        path.length()
    };
    Vec2::new(along - s, across).length() - k * s
}

/// A lower bound on [`closest_approach`] that takes no root, with room for rounding.
///
/// The distance is at least its share along any one direction: here across the cone's edge, back along the
/// path, and forwards along it.
#[inline]
pub(crate) fn approach_at_least(path: &Segment, body: Vec2, k: f32) -> f32 {
    let (along, across) = path.locate(body);
    let greater = |a: f32, b: f32| if b > a { b } else { a };
    let beside = across.abs() * (1.0 - k * k) - k * along;
    let least = greater(greater(beside, -along), along - (1.0 + k) * path.length());
    if k < 1.0 { least - ROUNDING } else { f32::NEG_INFINITY }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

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
            k in prop_oneof![0.0_f32..0.5, 0.5_f32..2.5, Just(1.0), Just(0.999_999)],
        ) {
            let path = Segment::new(from, to);
            let gap = |i: u16| {
                let s = path.length() * f32::from(i) / 2000.0;
                path.at(s).distance(body) - k * s
            };
            let sampled = (0..=2000).map(gap).fold(f32::MAX, f32::min);
            let closed = closest_approach(&path, body, k);
            prop_assert!(closed <= sampled + 1e-4, "it promises more room than there is");
            prop_assert!(closed >= sampled - 0.02, "it holds fire for no reason");
            prop_assert!(approach_at_least(&path, body, k) < closed.min(path.distance_to(body)) - 0.005);
        }
    }
}
