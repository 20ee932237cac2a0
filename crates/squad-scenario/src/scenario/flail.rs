//! A stand-in for a player who presses keys at random.

use serde::{Deserialize, Serialize};
use squad_core::{Aim, Command, Formation, Vec2};

use crate::dice::Dice;

/// Seeded input: moves, stops, reversals, Shift, formations and aim.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Flail {
    dice: Dice,
    held: Command,
    ticks_left: usize,
}

impl Flail {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), held: Command::default(), ticks_left: 0 }
    }

    pub fn next(&mut self) -> Command {
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            return self.held;
        }
        let dice = &mut self.dice;
        let direction = match dice.whole(0..10) {
            0..3 => Vec2::ZERO,
            3..5 if self.held.direction != Vec2::ZERO => -self.held.direction,
            _ => dice.direction(),
        };
        self.ticks_left = if dice.chance(0.2) { dice.whole(1..12) } else { dice.whole(12..150) };
        self.held = Command::walk(direction).with_shift(dice.chance(0.3));

        let mut command = self.held.with_cycle(dice.chance(0.2));
        command.formation = dice.chance(0.2).then(|| dice.pick(Formation::ALL));
        command.aim = match dice.whole(0..10) {
            0 => Some(Aim::Manual(dice.between(0.0..=360.0))),
            1..5 => Some(Aim::Auto),
            _ => None,
        };
        command
    }
}
