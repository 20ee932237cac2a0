//! An agent as traffic sees it for one tick.

use core::ops::Range;

use glam::Vec2;
use tile_map::Cell;

use crate::{
    body::agent::{Agent, CellStep},
    ids::AgentId,
};

/// One cellmate is ahead of another if it lies at least this far along the move, as a share of their distance.
const AHEAD: f32 = 0.2;

/// Who goes first. The lesser does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// It has to come out of a dead end before anyone can go in.
    Cornered,
    Ticket {
        tick: u64,
        squad: usize,
    },
    /// Its squad has stood for a while, and it is only coming back to it.
    Rejoining {
        tick: u64,
        squad: usize,
    },
    /// Solid bodies leave it no way, so it must not hold up those who have one.
    Barred,
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    /// It has not had its turn.
    Open,
    /// It is having its turn, and is waiting to hear what those in front of it will do.
    Deciding,
    Waiting,
    /// It steps on along its own way.
    Walking(Cell),
    /// It steps out of somebody else's.
    Yielding(Cell),
}

#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub id: AgentId,
    /// The index of its squad among those of its team.
    pub squad: usize,
    pub pos: Vec2,
    pub cell: Cell,
    pub radius: f32,
    /// Whether it has lately failed to get on with a step.
    pub is_hindered: bool,
    /// Whether it is walking out of a heap. It is then no cell's occupant.
    pub is_tangled: bool,
    /// The next walker in the same cell.
    pub cellmate: Option<usize>,
    pub rank: Rank,
    /// Whether it makes for its squad's anchor. Two squadmates that do so queue, and never push each other aside.
    pub follows_anchor: bool,
    /// Where its next few cells are in the list of all ways. It is empty if it has nowhere to go.
    pub way: Range<usize>,
    /// A neighbour that also leads on, for when the first cell of its way is needed by somebody else.
    pub alternative: Option<Cell>,
    /// How much further it has to go than its squad's anchor.
    pub behind: f32,
    pub status: Status,
    /// The step that it began on an earlier tick, if it has yet to leave its cell.
    pub cell_step: Option<CellStep>,
    /// Whether its step was decided on an earlier tick, and it has yet to claim its way on this one.
    pub is_mid_step: bool,
    /// Whether it is as near to its anchor as it can get, so that the anchor need not wait for it.
    pub closed_up: bool,
    pub waiting_for: Option<usize>,
    /// Whether it was in somebody's way, or somebody in its.
    pub met: bool,
    /// A cell to get out to, if it was found to be cornered.
    pub refuge: Option<Cell>,
}

impl Walker {
    pub fn idle(agent: &Agent, squad: usize) -> Self {
        Self {
            id: agent.id(),
            squad,
            pos: agent.body.pos,
            cell: Cell::at(agent.body.pos),
            radius: agent.body.room,
            is_hindered: agent.timers.squeezing > 0,
            is_tangled: agent.tangled,
            cellmate: None,
            rank: Rank::Idle,
            follows_anchor: false,
            way: 0..0,
            alternative: None,
            behind: 0.0,
            status: Status::Open,
            cell_step: agent.cell_step.filter(|step| step.from == Cell::at(agent.body.pos) && !agent.tangled),
            is_mid_step: false,
            closed_up: false,
            waiting_for: None,
            met: false,
            refuge: None,
        }
    }

    /// Whether it loses nothing by stepping aside.
    pub fn is_at_leisure(&self) -> bool {
        self.way.is_empty() || self.closed_up
    }

    pub fn queues_with(&self, other: &Self) -> bool {
        self.squad == other.squad && self.follows_anchor && other.follows_anchor
    }

    pub fn step(&self) -> Option<Cell> {
        match self.status {
            Status::Walking(cell) | Status::Yielding(cell) => Some(cell),
            Status::Open | Status::Deciding | Status::Waiting => None,
        }
    }

    /// Whether another walker stands between this one and a neighbouring cell, or in that cell.
    pub fn is_blocked_by(&self, other: &Self, to: Cell) -> bool {
        let (forwards, offset) = (to.centre() - self.cell.centre(), other.pos - self.pos);
        other.cell == to || other.cell == self.cell && forwards.dot(offset) > AHEAD * offset.length()
    }
}
