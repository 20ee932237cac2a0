//! What a squad is told for one tick.

pub(crate) mod order;
pub(crate) mod packed;

use glam::Vec2;

use self::order::{Fire, Focus, Order};
use crate::ids::{BodyId, BystanderId};

/// The shape that a squad keeps where it has room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Formation {
    /// An arrowhead.
    #[default]
    Wedge,
    /// Abreast.
    Line,
    /// A circle around the anchor.
    Ring,
}

impl Formation {
    /// Every formation.
    pub const ALL: &[Formation] = &[Self::Wedge, Self::Line, Self::Ring];

    /// The formation's name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wedge => "wedge",
            Self::Line => "line",
            Self::Ring => "ring",
        }
    }
}

/// How a squad picks its targets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Aim {
    /// Each agent takes the best target to which it has a lane.
    #[default]
    Auto,
    /// The squad prefers a target in a cone from the anchor, at this many degrees from +x towards +y.
    Manual(f32),
}

/// What one squad is told for one tick. The default changes nothing: the squad stands, or goes on with its order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Command {
    /// Where the anchor goes, in world axes. A length below 1 is slower; one that is not finite is zero.
    #[cfg_attr(feature = "serde", serde(serialize_with = "finite::direction"))]
    pub direction: Vec2,
    /// Whether to go at `shift_speed` instead of `move_speed`.
    pub shift: bool,
    /// A formation to take and keep.
    pub formation: Option<Formation>,
    /// An aim to take and keep. An angle that is not finite is ignored.
    #[cfg_attr(feature = "serde", serde(serialize_with = "finite::aim"))]
    pub aim: Option<Aim>,
    /// Whether to designate the next target in the cone of a manual aim.
    pub cycle: bool,
    /// An order to take and keep. Giving the one that the squad has changes nothing, and any `direction` cancels it.
    #[cfg_attr(feature = "serde", serde(default, serialize_with = "finite::order"))]
    pub order: Option<Order>,
    /// Whether to hold fire from now on.
    #[cfg_attr(feature = "serde", serde(default))]
    pub fire: Option<Fire>,
    /// A focus to take and keep.
    #[cfg_attr(feature = "serde", serde(default))]
    pub focus: Option<Focus>,
}

impl Command {
    /// Moves the anchor and changes nothing else.
    pub fn walk(direction: Vec2) -> Self {
        Self { direction, ..Self::default() }
    }

    /// Sends the squad to a point, as [`Order::GoTo`] says. It goes on under the default command.
    pub fn go_to(goal: Vec2) -> Self {
        Self::default().with_order(Order::GoTo { goal })
    }

    /// Sends the squad to a point, fighting what it meets, as [`Order::Engage`] says.
    pub fn engage(goal: Vec2) -> Self {
        Self::default().with_order(Order::Engage { goal })
    }

    /// Has the squad escort a bystander, as [`Order::Follow`] says.
    pub fn follow(leader: BystanderId) -> Self {
        Self::default().with_order(Order::Follow { leader })
    }

    /// The same command, also holding or freeing fire.
    #[must_use]
    pub fn with_fire(self, fire: Fire) -> Self {
        Self { fire: Some(fire), ..self }
    }

    /// The same command, also focusing on a foe.
    #[must_use]
    pub fn with_focus(self, foe: impl Into<BodyId>) -> Self {
        Self { focus: Some(Focus::On { foe: foe.into() }), ..self }
    }

    /// The same command, also dropping any focus.
    #[must_use]
    pub fn without_focus(self) -> Self {
        Self { focus: Some(Focus::Off), ..self }
    }

    /// The same command, also giving an order.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order: Some(order), ..self }
    }

    /// The same command with Shift held or not.
    #[must_use]
    pub fn with_shift(self, shift: bool) -> Self {
        Self { shift, ..self }
    }

    /// The same command, also changing formation.
    #[must_use]
    pub fn with_formation(self, formation: Formation) -> Self {
        Self { formation: Some(formation), ..self }
    }

    /// The same command, also changing aim.
    #[must_use]
    pub fn with_aim(self, aim: Aim) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// The same command, designating the next target or not.
    #[must_use]
    pub fn with_cycle(self, cycle: bool) -> Self {
        Self { cycle, ..self }
    }

    /// A command with the same effect whose numbers are all finite, so that JSON can hold it. This is the one that is
    /// obeyed, and the one that is serialized.
    #[must_use]
    pub fn to_finite(self) -> Self {
        // Adding zero removes the sign of a negative zero, which `==` cannot see and some JSON tools drop.
        let finite_or = |point: Vec2, otherwise| if point.is_finite() { point + 0.0 } else { otherwise };
        let aim = match self.aim {
            Some(Aim::Manual(degrees)) => degrees.is_finite().then_some(Aim::Manual(degrees + 0.0)),
            other => other,
        };
        let order = self.order.map(|order| match order {
            Order::GoTo { goal } => Order::GoTo { goal: finite_or(goal, Vec2::MAX) },
            Order::Engage { goal } => Order::Engage { goal: finite_or(goal, Vec2::MAX) },
            other => other,
        });
        Self { direction: finite_or(self.direction, Vec2::ZERO), aim, order, ..self }
    }

    /// The same command, with the lasting parts of an earlier one that it does not replace.
    pub(crate) fn after(self, earlier: Self) -> Self {
        Self {
            formation: self.formation.or(earlier.formation),
            aim: self.aim.or(earlier.aim),
            order: self.order.or(earlier.order).filter(|_| self.steering().is_none()),
            fire: self.fire.or(earlier.fire),
            focus: self.focus.or(earlier.focus),
            ..self
        }
    }

    /// The direction that it steers in by hand, if it does.
    #[inline]
    pub(crate) fn steering(&self) -> Option<Vec2> {
        Some(self.direction.clamp_length_max(1.0)).filter(|it| it.is_finite() && it.length() > 1e-3)
    }
}

/// Writes each of a command's fields as [`Command::to_finite`] has it.
#[cfg(feature = "serde")]
mod finite {
    use serde::{Serialize, Serializer};

    use super::{Aim, Command, Order, Vec2};

    pub fn direction<S: Serializer>(&direction: &Vec2, serializer: S) -> Result<S::Ok, S::Error> {
        Command { direction, ..Command::default() }.to_finite().direction.serialize(serializer)
    }

    pub fn aim<S: Serializer>(&aim: &Option<Aim>, serializer: S) -> Result<S::Ok, S::Error> {
        Command { aim, ..Command::default() }.to_finite().aim.serialize(serializer)
    }

    pub fn order<S: Serializer>(&order: &Option<Order>, serializer: S) -> Result<S::Ok, S::Error> {
        Command { order, ..Command::default() }.to_finite().order.serialize(serializer)
    }
}
