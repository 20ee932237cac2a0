//! Small functions on numbers.

/// Stirs a number into a hash. Every hash in this crate is made of these steps.
#[inline]
pub(crate) const fn mix(hash: u64, number: u64) -> u64 {
    let mixed = (hash ^ number).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ mixed >> 29
}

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
