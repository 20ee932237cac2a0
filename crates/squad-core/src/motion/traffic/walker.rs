//! An agent as traffic sees it for one tick.

use core::ops::Range;

use glam::Vec2;
use tile_map::Cell;

use crate::{
    body::{
        agent::Agent,
        gait::{CellStep, StepKind},
    },
    ids::AgentId,
    time::TICKS_PER_SECOND,
};

/// One cellmate is ahead of another if it lies at least this far along the move, as a share of their distance.
const AHEAD: f32 = 0.2;
/// A walker that has made no headway with its step for this many ticks is hindered.
const HINDERED: u32 = TICKS_PER_SECOND / 4;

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
    Stepping(CellStep),
}

#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub id: AgentId,
    /// The index of its squad among those of its team.
    pub squad: usize,
    pub pos: Vec2,
    pub cell: Cell,
    pub radius: f32,
    /// For how many ticks it has made no headway.
    pub stalled: u32,
    /// How far it has to walk to its anchor.
    pub lag: f32,
    /// Whether it stands at the end of its errand, in a squad that stands.
    pub is_resting: bool,
    /// Its squad's anchor, if that stands.
    pub home: Option<Vec2>,
    /// Whether the planner finds it no better place, so that it may rest.
    pub may_rest: bool,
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
    /// The step that it began on an earlier tick.
    pub begun: Option<CellStep>,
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
            stalled: agent.timers.stalled,
            lag: agent.lag,
            is_resting: agent.is_resting(),
            home: None,
            may_rest: false,
            is_tangled: agent.is_tangled(),
            cellmate: None,
            rank: Rank::Idle,
            follows_anchor: false,
            way: 0..0,
            alternative: None,
            behind: 0.0,
            status: Status::Open,
            begun: agent.gait.step(),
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

    /// The cell that it steps into.
    pub fn step(&self) -> Option<Cell> {
        if let Status::Stepping(step) = self.status { Some(step.to) } else { None }
    }

    pub fn step_kind(&self) -> Option<StepKind> {
        if let Status::Stepping(step) = self.status { Some(step.kind) } else { None }
    }

    /// Whether its step is one that nobody may turn it from.
    pub fn is_under_way(&self) -> bool {
        self.step_kind().is_some_and(|kind| kind != StepKind::Aside)
    }

    /// Whether it has been slow to get on with its step.
    pub fn is_hindered(&self) -> bool {
        self.stalled > HINDERED
    }

    /// Whether another walker stands between this one and a neighbouring cell, or in that cell.
    pub fn is_blocked_by(&self, other: &Self, to: Cell) -> bool {
        let (forwards, offset) = (to.centre() - self.cell.centre(), other.pos - self.pos);
        other.cell == to || other.cell == self.cell && forwards.dot(offset) > AHEAD * offset.length()
    }
}
