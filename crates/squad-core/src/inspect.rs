//! What an overlay, a debugger or a test reads. A game needs none of it. Start from [`Sim::inspect`](crate::Sim::inspect).

pub use crate::{
    body::{
        agent::Errand,
        gait::{CellStep, Gait, StepKind},
        swing::{Swing, SwingPhase},
    },
    combat::Tally,
    kinds::DefError,
    metrics::{Metrics, TeamMetrics, Uptime},
    sim::inspector::Inspector,
    squad::SquadState,
    store::hash::StateHash,
    tuning::{
        TuningError, Unit,
        mechanism::{Mechanism, Without},
    },
};
