//! Where to aim at something that moves.

use glam::Vec2;

/// No target is led by more than this many seconds, which is longer than any bullet flies. One that flees at
/// just under bullet speed would otherwise be aimed at from any distance.
const LONGEST_LEAD: f32 = 100.0;

/// Where a bullet meets a target that keeps its velocity, or where the target is now if it cannot.
#[inline]
pub(crate) fn aim_point(
    shooter: Vec2,
    muzzle_offset: f32,
    bullet_speed: f32,
    target: Vec2,
    velocity: Vec2,
) -> Vec2 {
    // |offset + velocity·t| = muzzle_offset + bullet_speed·t, squared, is a·t² + 2b·t + c = 0.
    let offset = target - shooter;
    let a = velocity.length_squared() - bullet_speed * bullet_speed;
    let b = offset.dot(velocity) - muzzle_offset * bullet_speed;
    let c = offset.length_squared() - muzzle_offset * muzzle_offset;
    let discriminant = b * b - a * c;
    let divisor = libm::sqrtf(discriminant.max(0.0)) - b;
    if discriminant < 0.0 || c <= 0.0 || divisor < 1e-3 {
        target
    } else {
        target + velocity * (c / divisor).min(LONGEST_LEAD)
    }
}
