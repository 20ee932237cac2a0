//! Orders that last, and the journey that one of them sends a squad on.

use alloc::sync::Arc;

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{BodyId, BystanderId};

/// Somewhere that a squad goes by itself, until it is done or is told otherwise.
///
/// With no way there, the squad reports [`Event::NoWay`](crate::Event::NoWay), holds, and goes on when one opens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Order {
    /// Take the anchor to a point by the shortest path, and report [`Event::Arrived`](crate::Event::Arrived).
    GoTo {
        /// A point on the map.
        goal: Vec2,
    },
    /// Drop any order.
    Stop,
    /// As [`Order::GoTo`], but stop and fight for as long as any agent has a clear lane.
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Journey {
    /// It is never [`Order::Stop`].
    pub order: Order,
    /// The order's goal, or where its leader is.
    pub goal: Vec2,
    /// `None` while there is no way.
    pub trail: Option<Trail>,
    /// For how many more ticks the squad stands to fight.
    pub pause: u32,
}

/// What is left of a path from cell to cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trail {
    /// The cells at which the whole path turns, and its last. Clones of a simulation share them.
    pub turns: Arc<[Cell]>,
    /// The cell that the anchor makes for.
    pub next: Cell,
    /// The index of the turn that `next` leads to.
    pub leg: u32,
}

impl Trail {
    pub fn find(grid: &Grid, from: Cell, to: Cell) -> Option<Self> {
        let path = grid.find_path(from, to)?;
        let turns = path
            .cells()
            .windows(3)
            .filter(|three| towards(three[0], three[1]) != towards(three[1], three[2]));
        Some(Self { turns: turns.map(|three| three[1]).chain([to]).collect(), next: from, leg: 0 })
    }

    /// The cells from `next` to the end.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        core::iter::successors(Some((self.next, self.leg)), |&place| self.after(place)).map(|(cell, _)| cell)
    }

    /// Makes for the cell after `next`, if there is one.
    pub fn advance(&mut self) {
        (self.next, self.leg) = self.after((self.next, self.leg)).unwrap_or((self.next, self.leg));
    }

    /// Whether a wall at a cell would block what is left. A diagonal move needs both cells beside it.
    pub fn needs(&self, cell: Cell) -> bool {
        let ends = self.turns.iter().skip(self.leg as usize);
        [&self.next].into_iter().chain(ends.clone()).zip(ends).any(|(a, b)| {
            let within = |a: i32, b: i32, at: i32| (a.min(b)..=a.max(b)).contains(&at);
            let is_straight = a.x == b.x || a.y == b.y;
            within(a.x, b.x, cell.x)
                && within(a.y, b.y, cell.y)
                && (is_straight || cell.x.abs_diff(a.x).abs_diff(cell.y.abs_diff(a.y)) <= 1)
        })
    }

    fn after(&self, (cell, leg): (Cell, u32)) -> Option<(Cell, u32)> {
        let (leg, &turn) = (leg..).zip(self.turns.get(leg as usize..)?).find(|&(_, &turn)| turn != cell)?;
        let (dx, dy) = towards(cell, turn);
        Some((cell.offset(dx, dy), leg))
    }
}

/// The move that leads from one cell towards another.
pub(crate) fn towards(from: Cell, to: Cell) -> (i32, i32) {
    ((to.x - from.x).signum(), (to.y - from.y).signum())
}
