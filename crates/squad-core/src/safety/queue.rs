//! The one queue of changes that have been accepted and not yet made.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use crate::{
    body::{BodyState, store::Bodies},
    ids::{AgentId, SquadId},
    ids::{BodyId, Who},
    ids::{Muzzle, TargetId, WeaponId},
    map::Tile,
    memory::clone_in_place,
    rules::lane::Body,
    stats::modifiers::Modifiers,
};

/// At the start of each tick they are tried in the order of [`Change::turn`], and otherwise as they were asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
pub(crate) enum Change {
    /// Damage from the host, which waits only for the next tick. A negative amount heals.
    Wound { body: BodyId, amount: f32, by: Option<BodyId> },
    /// New bodies enter once no bullet could reach them.
    Enter(Who),
    /// Bodies take their `next_side` once their own bullets have landed, and none of that side's could reach them.
    Sides(Who),
    /// A body jumps once no bullet could reach it there.
    Place { body: BodyId, pos: Vec2 },
    /// A cell opens at once, and closes once it is empty.
    Tile { cell: Cell, tile: Tile },
    /// The settings' `next_tuning` takes effect once it endangers nobody. It has waited this many ticks.
    Tuning { waited: u32 },
    /// A body takes on as much of a greater radius or top speed as is safe. These go in order of id.
    Grow(BodyId),
    /// A new agent enters, and joins a squad, once no bullet could reach it.
    Join { agent: AgentId, squad: SquadId },
    /// A target with a team comes back once no bullet could reach it there.
    Respawn { target: TargetId, pos: Vec2 },
    /// The host's blast, which waits only for the next tick.
    Blast { pos: Vec2, radius: f32, damage: f32, by: Option<BodyId> },
    /// A door's rule has been changed, which the ways through it have to hear of.
    Door(Cell),
    /// The host's shot, which waits only for the next tick's firing.
    Fire { from: Muzzle, weapon: WeaponId, to: Vec2 },
}

impl Change {
    fn turn(&self) -> (u8, Option<BodyId>) {
        match *self {
            Self::Wound { .. } | Self::Blast { .. } => (0, None),
            Self::Enter(_) | Self::Join { .. } => (1, None),
            Self::Sides(_) => (2, None),
            Self::Place { .. } | Self::Respawn { .. } => (3, None),
            Self::Tile { .. } | Self::Door(_) => (4, None),
            Self::Tuning { .. } => (5, None),
            Self::Grow(body) => (6, Some(body)),
            Self::Fire { .. } => (7, None),
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Queue {
    pub changes: Vec<Change>,
    /// No modifier ends by itself before the end of this tick.
    pub first_end: u64,
    /// Where the queue of walkers who want a waypoint goes on from, if the last tick could not serve them all.
    pub next_walker: u64,
}

clone_in_place!(Queue { changes, first_end, next_walker });

impl Queue {
    pub fn push(&mut self, change: Change) {
        let place = self.changes.partition_point(|other| other.turn() <= change.turn());
        let is_repeat = matches!(change, Change::Grow(_)) && self.changes[..place].last() == Some(&change);
        if !is_repeat {
            self.changes.insert(place, change);
        }
    }

    #[cfg(feature = "serde")]
    pub fn is_in_order(&self) -> bool {
        self.changes.is_sorted_by_key(Change::turn)
    }

    pub fn cancel(&mut self, is_cancelled: impl Fn(&Change) -> bool) {
        self.changes.retain(|change| !is_cancelled(change));
    }

    pub fn note_end(&mut self, modifiers: &Modifiers) {
        self.first_end = self.first_end.min(modifiers.first_end().unwrap_or(u64::MAX));
    }

    /// Each agent that is waiting to join a squad.
    pub fn recruits(&self) -> impl Iterator<Item = (AgentId, SquadId)> {
        self.changes.iter().filter_map(|change| {
            if let Change::Join { agent, squad } = *change { Some((agent, squad)) } else { None }
        })
    }

    /// Queues a change of tile, unless one is waiting for that cell.
    pub fn push_unless_waiting(&mut self, cell: Cell, tile: Tile) {
        if !self.changes.iter().any(|it| matches!(*it, Change::Tile { cell: waiting, .. } if waiting == cell))
        {
            self.push(Change::Tile { cell, tile });
        }
    }

    /// Takes out the host's damage, healing and blasts.
    pub fn take_wounds(&mut self) -> impl Iterator<Item = Change> {
        self.changes.drain(..self.changes.partition_point(|change| change.turn().0 == 0))
    }

    /// Takes out the host's shots.
    #[inline]
    pub fn take_shots(&mut self) -> impl Iterator<Item = (Muzzle, WeaponId, Vec2)> {
        let first = self.changes.partition_point(|change| !matches!(change, Change::Fire { .. }));
        self.changes.drain(first..).filter_map(|change| {
            if let Change::Fire { from, weapon, to } = change { Some((from, weapon, to)) } else { None }
        })
    }

    /// Each body that is waiting to be placed, with where it is to be.
    pub fn places<'a>(&'a self, bodies: &'a Bodies) -> impl Iterator<Item = (&'a BodyState, Vec2)> + Clone {
        self.changes.iter().filter_map(|change| match *change {
            Change::Place { body, pos } => Some((bodies.present(body)?, pos)),
            Change::Respawn { target, pos } => Some((bodies.present(target.into())?, pos)),
            _ => None,
        })
    }

    /// The same as the guard sees them.
    pub fn ghosts<'a>(&'a self, bodies: &'a Bodies) -> impl Iterator<Item = Body> {
        self.places(bodies).map(|(body, pos)| Body { pos, ghost: true, ..body.as_ally() })
    }
}
