//! The rules as pure functions. None of them needs a [`Sim`](crate::Sim).

mod aim_points;
pub(crate) mod choice;
pub(crate) mod formation;
pub(crate) mod friends;
pub(crate) mod guard;
pub(crate) mod lane;
pub(crate) mod lane_rules;
pub(crate) mod lead;
pub(crate) mod mix;
pub(crate) mod sector;
pub(crate) mod segment;
pub(crate) mod shot;
pub(crate) mod sight;
pub(crate) mod solver;

/// The greater of two numbers that are not NaN. Unlike `f32::max`, this is one instruction.
#[inline]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// The lesser of two numbers, of which the first is not NaN. Unlike `f32::min`, this is one instruction.
#[inline]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}
