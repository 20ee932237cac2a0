//! Seeded chance that is the same on every platform.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};
use squad_core::Vec2;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "(u64, u64)", into = "(u64, u64)")]
pub(crate) struct Dice(oorandom::Rand32);

impl From<(u64, u64)> for Dice {
    /// The generator's increment is always odd. With an even one it could get stuck.
    fn from((state, increment): (u64, u64)) -> Self {
        Self(oorandom::Rand32::from_state((state, increment | 1)))
    }
}

impl From<Dice> for (u64, u64) {
    fn from(dice: Dice) -> Self {
        dice.0.state()
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.rand_u32().into()
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.rand_float() < probability
    }

    pub fn between(&mut self, range: RangeInclusive<f32>) -> f32 {
        (range.start() + (range.end() - range.start()) * self.0.rand_float()).min(*range.end())
    }

    pub fn whole(&mut self, range: Range<usize>) -> usize {
        self.0.rand_range(range.start as u32..range.end as u32) as usize
    }

    /// One item of a list that is not empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.whole(0..items.len())]
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0..=std::f32::consts::TAU))
    }
}
