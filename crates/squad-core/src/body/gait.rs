//! How an agent moves.

use tile_map::Cell;

use crate::ids::AgentId;

/// What moves an agent. It steers by itself where there is room, and traffic's planner has it wherever there is not.
///
/// There is one way to recover from being stuck: an agent that makes no headway hands its squad to the planner, which
/// either finds it a way or lets it rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Gait {
    /// It steers to its slot or its post, or stands.
    Steering,
    /// A wall hides its slot, so it steers along a path back.
    Straggling,
    /// The planner has it step to the next cell.
    Stepping(CellStep),
    /// The planner keeps it in its cell, for somebody else.
    Waiting,
    /// The planner keeps it in its cell, since it is as far on as it needs to be.
    ClosedUp,
    /// It was found inside a friend, and the planner walks it through its friends to where it has room.
    Tangled,
}

/// A step from one cell to the next. Once begun it is finished, unless it gets nowhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellStep {
    /// The cell that it leaves.
    pub from: Cell,
    /// The cell that it enters.
    pub to: Cell,
    /// Why.
    pub kind: StepKind,
}

/// What a step is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum StepKind {
    /// It leads along the agent's own way.
    Onward,
    /// It leads out of somebody else's.
    Aside,
    /// The agent trades cells with this one, each pressed to its right.
    Past(AgentId),
}

impl Gait {
    /// Whether the planner has the agent.
    #[inline]
    pub(crate) fn is_planned(self) -> bool {
        !matches!(self, Self::Steering | Self::Straggling)
    }

    pub(crate) fn step(self) -> Option<CellStep> {
        if let Self::Stepping(step) = self { Some(step) } else { None }
    }
}
