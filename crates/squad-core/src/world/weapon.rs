//! What an agent fights with, and the course of a blade's swing.

use glam::Vec2;

use crate::WeaponId;

/// Which way a weapon fights. [`WeaponId`] tells one gun from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Weapon {
    /// It fires bullets down a lane. Every gun counts as this.
    #[default]
    Rifle,
    /// It closes in and cuts through a sector. It never hurts a friend: one who steps in aborts the swing.
    Blade,
}

impl From<Weapon> for WeaponId {
    fn from(weapon: Weapon) -> Self {
        match weapon {
            Weapon::Rifle => Self::RIFLE,
            Weapon::Blade => Self::BLADE,
        }
    }
}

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
