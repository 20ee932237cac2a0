//! What a tick reports.

use glam::Vec2;
use tile_map::Cell;

use crate::{AgentId, AllyId, BulletId, EditError, Segment, TargetId};

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An agent fired.
    #[non_exhaustive]
    Shot {
        /// The new bullet.
        bullet: BulletId,
        /// Who fired.
        by: AgentId,
        /// What it was fired at.
        target: TargetId,
        /// The segment that was checked.
        path: Segment,
    },
    /// A bullet flew a stretch. Every bullet reports one each tick, its last included.
    #[non_exhaustive]
    Flew {
        /// The bullet.
        bullet: BulletId,
        /// Who fired it.
        by: AgentId,
        /// Where it was.
        from: Vec2,
        /// Where it got to.
        to: Vec2,
    },
    /// A bullet hit a target.
    #[non_exhaustive]
    TargetHit {
        /// The target.
        target: TargetId,
        /// Who fired.
        by: AgentId,
        /// Where the bullet stopped.
        at: Vec2,
    },
    /// A bullet hit an ally. This takes a [`Mechanism`](crate::Mechanism) switched off.
    #[non_exhaustive]
    FriendlyHit {
        /// Who was hit.
        ally: AllyId,
        /// Who fired.
        by: AgentId,
        /// Where the bullet stopped.
        at: Vec2,
    },
    /// A bullet hit a door that closed after it was fired.
    #[non_exhaustive]
    WallHit {
        /// Where the bullet stopped.
        at: Vec2,
    },
    /// A blade began to wind up.
    SwingBegan(AgentId),
    /// An ally stepped into a blade's sector, and it broke off.
    SwingAborted(AgentId),
    /// A blade cut a target.
    #[non_exhaustive]
    TargetCut {
        /// The target.
        target: TargetId,
        /// Who swung.
        by: AgentId,
    },
    /// A target ran out of health.
    TargetKilled(TargetId),
    /// A dead target came back.
    TargetRespawned(TargetId),
    /// The solver gave an agent a new post.
    #[non_exhaustive]
    PostChosen {
        /// The agent.
        agent: AgentId,
        /// Where it is going.
        post: Vec2,
    },
    /// A cell opened or closed.
    #[non_exhaustive]
    CellChanged {
        /// The cell.
        cell: Cell,
        /// Whether it is now a wall.
        wall: bool,
    },
    /// A new tuning took effect.
    TuningChanged,
    /// One of the edits given to [`Sim::advance`](crate::Sim::advance) was refused, and changed nothing.
    #[non_exhaustive]
    EditRefused {
        /// Its place among the input's edits.
        index: usize,
        /// Why.
        error: EditError,
    },
}
