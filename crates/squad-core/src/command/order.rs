//! Orders that last.

use glam::Vec2;

use crate::ids::{BodyId, BystanderId};

/// Somewhere that a squad goes by itself, until it is done or is told otherwise.
///
/// With no way there, the squad reports [`Event::NoWay`](crate::Event::NoWay), goes as near as it can, and goes on
/// when one opens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Order {
    /// Go to a point by the shortest path, and report [`Event::Arrived`](crate::Event::Arrived).
    GoTo {
        /// A point on the map.
        goal: Vec2,
    },
    /// Drop any order.
    Stop,
    /// As [`Order::GoTo`], but close in on each foe that it meets, and fight it out. Foes that have respawned since
    /// the order was given do not stop it.
    Engage {
        /// A point on the map.
        goal: Vec2,
    },
    /// Keep a few tiles from a bystander, and out of its way, until it dies or leaves.
    Follow {
        /// The bystander.
        leader: BystanderId,
    },
}

/// Whether a squad may attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Fire {
    /// It attacks whatever it can.
    #[default]
    Free,
    /// Its guns take up lanes and do not fire, and its blades keep to their slots.
    Hold,
}

/// A foe that one squad puts above all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Focus {
    /// No foe.
    Off,
    /// This one has the highest priority, until it dies. Agents that cannot shoot it take others meanwhile.
    On {
        /// A living target, or an agent or a bystander of another team.
        foe: BodyId,
    },
}

/// Why an order ended before it was done, or why a focus ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The squad was steered by hand.
    Steered,
    /// The squad was given another, or told to drop it.
    Replaced,
    /// The body that it names died.
    Died,
    /// The body that it names was removed.
    Left,
    /// The foe is now a friend.
    ChangedSides,
}
