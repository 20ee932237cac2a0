//! A command as plain bytes of one size.

use glam::Vec2;

use super::{
    Aim, Command, Formation,
    order::{Fire, Focus, Order},
};
use crate::ids::{AgentId, BodyId, BystanderId, TargetId};

/// A [`Command`] as 32 bytes, for networking that needs every input to have one size, as GGRS does.
///
/// It converts both ways with nothing lost, and is the same on every platform. All zeros are the default command.
/// Any bytes unpack to some command, since a choice that this version does not know counts as none.
///
/// ```
/// use squad_core::{Command, PackedCommand, Vec2};
///
/// let command = Command::engage(Vec2::new(20.5, 4.5)).with_shift(true);
/// let bytes = PackedCommand::from(command).to_bytes();
/// assert_eq!(Command::from(PackedCommand::from_bytes(bytes)), command);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[repr(transparent)]
pub struct PackedCommand([u8; 32]);

// Where each part begins. A choice takes one byte, in which 0 is none. Numbers are little-endian.
const SHIFT: usize = 0;
const CYCLE: usize = 1;
const FORMATION: usize = 2;
const AIM: usize = 3;
const ORDER: usize = 4;
const FIRE: usize = 5;
const FOCUS: usize = 6;
const DIRECTION: usize = 8;
const DEGREES: usize = 16;
const GOAL_OR_LEADER: usize = 20;
const FOE: usize = 28;

impl PackedCommand {
    /// The command that some bytes stand for.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }

    /// The bytes.
    pub const fn to_bytes(self) -> [u8; 32] {
        self.0
    }

    fn put(&mut self, at: usize, number: u32) {
        self.0[at..at + 4].copy_from_slice(&number.to_le_bytes());
    }

    fn put_point(&mut self, at: usize, point: Vec2) {
        self.put(at, point.x.to_bits());
        self.put(at + 4, point.y.to_bits());
    }

    fn number(&self, at: usize) -> u32 {
        u32::from_le_bytes(core::array::from_fn(|byte| self.0[at + byte]))
    }

    fn point(&self, at: usize) -> Vec2 {
        Vec2::new(f32::from_bits(self.number(at)), f32::from_bits(self.number(at + 4)))
    }
}

impl From<Command> for PackedCommand {
    fn from(Command { direction, shift, formation, aim, cycle, order, fire, focus }: Command) -> Self {
        let mut packed = Self::default();
        let (aim, degrees) = match aim {
            None => (0, 0.0),
            Some(Aim::Auto) => (1, 0.0),
            Some(Aim::Manual(degrees)) => (2, degrees),
        };
        let (focus, foe) = match focus {
            None => (0, 0),
            Some(Focus::Off) => (1, 0),
            Some(Focus::On { foe: BodyId::Target(id) }) => (2, id.0),
            Some(Focus::On { foe: BodyId::Agent(id) }) => (3, id.0),
            Some(Focus::On { foe: BodyId::Bystander(id) }) => (4, id.0),
        };
        match order {
            Some(Order::GoTo { goal } | Order::Engage { goal }) => packed.put_point(GOAL_OR_LEADER, goal),
            Some(Order::Follow { leader }) => packed.put(GOAL_OR_LEADER, leader.0),
            Some(Order::Stop) | None => {}
        }
        packed.0[ORDER] = match order {
            None => 0,
            Some(Order::GoTo { .. }) => 1,
            Some(Order::Stop) => 2,
            Some(Order::Engage { .. }) => 3,
            Some(Order::Follow { .. }) => 4,
        };
        (packed.0[SHIFT], packed.0[CYCLE], packed.0[AIM], packed.0[FOCUS]) =
            (shift.into(), cycle.into(), aim, focus);
        packed.0[FORMATION] = formation.map_or(0, |formation| formation as u8 + 1);
        packed.0[FIRE] = fire.map_or(0, |fire| fire as u8 + 1);
        packed.put_point(DIRECTION, direction);
        packed.put(DEGREES, degrees.to_bits());
        packed.put(FOE, foe);
        packed
    }
}

impl From<PackedCommand> for Command {
    fn from(packed: PackedCommand) -> Self {
        let (goal, leader, foe) =
            (packed.point(GOAL_OR_LEADER), BystanderId(packed.number(GOAL_OR_LEADER)), packed.number(FOE));
        let on = |foe: BodyId| Focus::On { foe };
        Self {
            direction: packed.point(DIRECTION),
            shift: packed.0[SHIFT] != 0,
            cycle: packed.0[CYCLE] != 0,
            formation: choice(packed.0[FORMATION], Formation::ALL),
            aim: choice(packed.0[AIM], &[Aim::Auto, Aim::Manual(f32::from_bits(packed.number(DEGREES)))]),
            order: choice(
                packed.0[ORDER],
                &[Order::GoTo { goal }, Order::Stop, Order::Engage { goal }, Order::Follow { leader }],
            ),
            fire: choice(packed.0[FIRE], &[Fire::Free, Fire::Hold]),
            focus: choice(
                packed.0[FOCUS],
                &[Focus::Off, on(TargetId(foe).into()), on(AgentId(foe).into()), on(BystanderId(foe).into())],
            ),
        }
    }
}

/// Choices count from 1.
fn choice<T: Copy>(byte: u8, choices: &[T]) -> Option<T> {
    choices.get(usize::from(byte).checked_sub(1)?).copied()
}
