//! Looking outwards for the nearest place where something fits.

use core::f32::consts::TAU;

use glam::Vec2;

/// A search gives up after this many rings, however small its step.
const MAX_RINGS: f32 = 1024.0;

/// The first point that `fits` accepts: `point` itself, and then rings around it that are `step` apart, as far
/// as `max_distance`.
///
/// Each ring has a point about every `step`, and at least eight, from +x towards +y.
pub fn nearest_fit(
    point: Vec2,
    max_distance: f32,
    step: f32,
    mut fits: impl FnMut(Vec2) -> bool,
) -> Option<Vec2> {
    let rings = if step > 0.0 { (max_distance / step + 1e-4).clamp(0.0, MAX_RINGS) as u32 } else { 0 };
    let around = (1..=rings).flat_map(|ring| {
        let count = ((TAU * ring as f32) as u32 + 1).max(8);
        (0..count).map(move |index| {
            point + Vec2::from_angle(TAU * index as f32 / count as f32) * (ring as f32 * step)
        })
    });
    core::iter::once(point).chain(around).find(|&point| fits(point))
}
