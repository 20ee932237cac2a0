//! Random streams. Each is made from what it is for, so no draw depends on who drew before.

/// Keeps the streams of one person and one moment apart.
#[derive(Clone, Copy)]
pub(crate) enum Salt {
    Timetable,
    Names,
    Character,
    Margin,
    Leisure,
    Whim,
}

/// SplitMix64. It is written out here because a saved game's future depends on these very numbers.
pub(crate) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64, salt: Salt, person: u64, moment: u64) -> Self {
        [salt as u64, person, moment].into_iter().fold(Self(seed), |mut dice, part| Self(dice.next() ^ part))
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to, and not including, `bound`. It is 0 if `bound` is.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(bound)) >> 64) as u64
    }

    /// Both ends are possible.
    pub fn between(&mut self, [low, high]: [i64; 2]) -> i64 {
        low + self.below(high.abs_diff(low) + 1) as i64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}
