//! Chance that follows from a run's seed.

use std::ops::RangeInclusive;

pub struct Dice(oorandom::Rand32);

impl Dice {
    /// Each `purpose`, such as a floor's number, has dice of its own. So a seed gives the same floors however they are played.
    pub fn new(seed: u32, purpose: u64) -> Self {
        Self(oorandom::Rand32::new_inc(seed.into(), purpose))
    }

    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.0.rand_range(0..range.end().abs_diff(*range.start()) + 1) as i32
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.roll(0..=items.len() as i32 - 1) as usize])
    }
}
