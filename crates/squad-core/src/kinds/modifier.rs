//! Upgrades, buffs and curses as data.

use alloc::sync::Arc;
use core::{fmt, ops::RangeInclusive};

use super::{DefError, check, check_name, weapon_def::WeaponDef};
use crate::tuning::Param;

/// No modifier adds, multiplies by or lasts more than this.
const LARGEST: f32 = 1e6;

macro_rules! stats {
    ($($(#[$doc:meta])* $stat:ident $name:literal $range:expr;)*) => {
        /// A figure that a [`Modifier`] can change: any number of a weapon, or a body's speed or health.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        #[non_exhaustive]
        pub enum Stat {
            $($(#[$doc])* $stat,)*
        }

        impl Stat {
            /// Every stat.
            pub const ALL: &[Stat] = &[$(Self::$stat),*];

            /// Its name in files.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$stat => $name,)*
                }
            }

            /// The values that it is kept within. A blade's range is kept within that of `blade_reach`.
            pub fn range(self) -> RangeInclusive<f32> {
                match self {
                    $(Self::$stat => $range,)*
                }
            }
        }
    };
}

// Binary formats and the hash go by this order, so a new stat goes last.
stats! {
    /// A factor on all of a body's paces. It starts at the body's `speed_scale`, and 0 roots the body to the spot.
    Speed "speed" 0.0..=10.0;
    /// Full health. The body keeps its share of it, and one that cannot die stays so.
    Hp "hp" Param::TargetHp.range();
    /// [`WeaponDef::range`]
    Range "range" Param::WeaponRange.range();
    /// [`WeaponDef::damage`]
    Damage "damage" Param::Damage.range();
    /// [`WeaponDef::fire_interval`]
    FireInterval "fire_interval" Param::FireInterval.range();
    /// [`WeaponDef::bullet_speed`]. An instant bullet stays instant.
    BulletSpeed "bullet_speed" Param::BulletSpeed.range();
    /// [`WeaponDef::pellets`]
    Pellets "pellets" 1.0..=WeaponDef::MAX_PELLETS as f32;
    /// [`WeaponDef::spread`]
    Spread "spread" 0.0..=90.0;
    /// [`WeaponDef::magazine`]. A gun with none gains none.
    Magazine "magazine" 1.0..=10_000.0;
    /// [`WeaponDef::reload_time`]
    ReloadTime "reload_time" 0.0..=60.0;
    /// [`WeaponDef::blast_radius`]. A gun that is defined with further legs gains no blast.
    BlastRadius "blast_radius" 0.0..=10.0;
    /// [`WeaponDef::arming_distance`]
    ArmingDistance "arming_distance" 0.0..=64.0;
    /// [`WeaponDef::pierce`]. A shell gains none.
    Pierce "pierce" 0.0..=WeaponDef::MAX_LEGS as f32;
    /// [`WeaponDef::bounces`]. A shell gains none.
    Bounces "bounces" 0.0..=WeaponDef::MAX_LEGS as f32;
    /// [`WeaponDef::chains`]. A shell gains none.
    Chains "chains" 0.0..=WeaponDef::MAX_LEGS as f32;
    /// [`WeaponDef::chain_range`]
    ChainRange "chain_range" 0.0..=64.0;
    /// [`WeaponDef::half_angle`]
    HalfAngle "half_angle" Param::BladeHalfAngle.range();
    /// [`WeaponDef::wind_up`]
    WindUp "wind_up" Param::BladeWindUp.range();
    /// [`WeaponDef::strike`]
    Strike "strike" Param::BladeStrike.range();
    /// [`WeaponDef::recovery`]
    Recovery "recovery" Param::BladeRecovery.range();
    /// [`WeaponDef::knockback`]
    Knockback "knockback" Param::Knockback.range();
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A change to one figure of a body, or of every agent of a squad.
///
/// A figure is `(its definition's + every add) × every multiply`, kept within [`Stat::range`]. A count is rounded to the
/// nearest whole number. The order in which modifiers were given changes nothing.
///
/// ```
/// # use squad_core::{Grid, Modifier, Sim, Stat, Tuning, Vec2};
/// # let mut sim = Sim::new(Grid::new(9, 9)?, Tuning::default());
/// # let squad = sim.add_squad(Vec2::splat(4.5), 5)?;
/// let agent = sim.members(squad)[0].id();
/// sim.modify(squad, Modifier::multiply("rage", Stat::Damage, 2.0).lasting(10.0))?;
/// sim.modify(agent, Modifier::add("heavy rounds", Stat::Damage, 3.0))?;
/// assert_eq!(sim.figure(agent, Stat::Damage), Some((12.0 + 3.0) * 2.0));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Modifier {
    /// From 1 to 40 characters. A modifier replaces one of the same name and stat.
    pub name: Arc<str>,
    /// What it changes.
    pub stat: Stat,
    /// From -1,000,000 to 1,000,000.
    pub add: f32,
    /// From 0 to 1,000,000.
    pub multiply: f32,
    /// How long it lasts, up to 1,000,000 seconds. With `None` it lasts until it is removed.
    pub seconds: Option<f32>,
}

impl Modifier {
    /// The most that one body, or one squad, holds.
    pub const MAX_HELD: usize = 4096;

    /// One that adds to a figure.
    pub fn add(name: &str, stat: Stat, amount: f32) -> Self {
        Self { name: name.into(), stat, add: amount, multiply: 1.0, seconds: None }
    }

    /// One that multiplies a figure.
    pub fn multiply(name: &str, stat: Stat, factor: f32) -> Self {
        Self { multiply: factor, ..Self::add(name, stat, 0.0) }
    }

    /// The same modifier, ending by itself after some seconds.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..self }
    }

    /// Whether a simulation would accept it.
    pub fn check(&self) -> Result<(), DefError> {
        check_name(&self.name)?;
        check("add", Some(self.add), -LARGEST..=LARGEST)?;
        check("multiply", Some(self.multiply), 0.0..=LARGEST)?;
        check("seconds", self.seconds, 0.0..=LARGEST)
    }
}
