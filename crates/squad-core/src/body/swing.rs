//! The course of a blade's swing.

use glam::Vec2;

/// How far a swing has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum SwingPhase {
    /// Drawing back.
    WindUp,
    /// Cutting. The damage is done at its end.
    Strike,
    /// Resting after a strike.
    Recovery,
    /// Resting after an ally stepped in.
    Aborted,
}

/// A blade's swing in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swing {
    pub(crate) direction: Vec2,
    pub(crate) phase: SwingPhase,
    pub(crate) elapsed: u32,
    pub(crate) duration: u32,
}

impl Swing {
    /// The unit vector along the middle of the sector. It does not change during the swing.
    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// How far it has got.
    pub fn phase(&self) -> SwingPhase {
        self.phase
    }

    /// The share of that phase that has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.elapsed as f32 / self.duration.max(1) as f32).min(1.0)
    }

    /// Whether an ally who stepped in now would abort it.
    pub(crate) fn is_live(&self) -> bool {
        matches!(self.phase, SwingPhase::WindUp | SwingPhase::Strike)
    }
}
