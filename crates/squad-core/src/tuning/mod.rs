//! A full set of parameter values, always within their ranges.

pub(crate) mod mechanism;
mod params;

use core::{fmt, ops::RangeInclusive};

pub use params::Param;
use params::{DECLARATIONS, Declaration};

/// A named starting point for a [`Tuning`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Preset {
    /// A brisk squad with a long reach; Shift is a slow walk.
    Classic,
    /// A wary squad with a short reach; Shift is a dash.
    #[default]
    Horror,
    /// The numbers of `Classic`, with every refinement of the plain rules switched off.
    Strict,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Preset] = &[Self::Classic, Self::Horror, Self::Strict];

    /// The preset's name in files and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Horror => "horror",
            Self::Strict => "strict",
        }
    }
}

/// What a parameter is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// A distance.
    Tiles,
    /// A speed.
    TilesPerSecond,
    /// A duration, which the simulation rounds to whole ticks.
    Seconds,
    /// A rate.
    PerSecond,
    /// An angle.
    Degrees,
    /// A rate of turn.
    DegreesPerSecond,
    /// Health or damage.
    HitPoints,
    /// A term of the solver's score.
    Points,
    /// A plain multiplier.
    Factor,
    /// 0 for off, 1 for on.
    Switch,
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tiles => "tiles",
            Self::TilesPerSecond => "tiles/s",
            Self::Seconds => "s",
            Self::PerSecond => "1/s",
            Self::Degrees => "deg",
            Self::DegreesPerSecond => "deg/s",
            Self::HitPoints => "hp",
            Self::Points => "points",
            Self::Factor => "x",
            Self::Switch => "on/off",
        })
    }
}

impl Param {
    /// The parameter with this key.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|param| param.name() == name)
    }

    /// Its key in files and flags.
    pub fn name(self) -> &'static str {
        self.declaration().name
    }

    /// A sentence on what it does.
    pub fn help(self) -> &'static str {
        self.declaration().help.trim()
    }

    /// What it is measured in.
    pub fn unit(self) -> Unit {
        self.declaration().unit
    }

    /// The values that it may take.
    pub fn range(self) -> RangeInclusive<f32> {
        self.declaration().min..=self.declaration().max
    }

    /// A change that is small but can be felt, for an editor.
    pub fn step(self) -> f32 {
        self.declaration().step
    }

    fn declaration(self) -> &'static Declaration {
        &DECLARATIONS[self as usize]
    }
}

/// Why a value was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TuningError {
    /// The value is outside the parameter's range, or is not a number.
    #[error("{} must be from {} to {}, not {value}", param.name(), param.range().start(), param.range().end())]
    OutOfRange {
        /// The parameter.
        param: Param,
        /// The value that was refused.
        value: f32,
    },
    /// A switch was given something between off and on.
    #[error("{} is a switch: it must be 0 or 1, not {value}", param.name())]
    NotASwitch {
        /// The parameter.
        param: Param,
        /// The value that was refused.
        value: f32,
    },
}

/// A value for every [`Param`], each within its range.
#[derive(Clone, PartialEq)]
pub struct Tuning {
    values: [f32; Param::ALL.len()],
}

impl Tuning {
    /// The values of a preset.
    pub fn new(preset: Preset) -> Self {
        let value = |index: usize| match preset {
            Preset::Classic => DECLARATIONS[index].classic,
            Preset::Horror => DECLARATIONS[index].horror,
            Preset::Strict => DECLARATIONS[index].strict,
        };
        Self { values: core::array::from_fn(value) }
    }

    /// One value.
    #[inline]
    pub fn get(&self, param: Param) -> f32 {
        self.values[param as usize]
    }

    /// Changes one value. A refused value changes nothing.
    pub fn set(&mut self, param: Param, value: f32) -> Result<(), TuningError> {
        if !param.range().contains(&value) {
            return Err(TuningError::OutOfRange { param, value });
        }
        if param.unit() == Unit::Switch && value != 0.0 && value != 1.0 {
            return Err(TuningError::NotASwitch { param, value });
        }
        self.values[param as usize] = value;
        Ok(())
    }

    /// The same tuning with one value changed.
    pub fn with(mut self, param: Param, value: f32) -> Result<Self, TuningError> {
        self.set(param, value).map(|()| self)
    }

    /// Every parameter with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Param, f32)> {
        Param::ALL.iter().map(|&param| (param, self.get(param)))
    }

    /// The speed that no agent ever exceeds: the greater of its two paces.
    pub fn top_speed(&self) -> f32 {
        self.move_speed().max(self.shift_speed())
    }

    /// The parameters whose values are not those of [`Tuning::default`].
    pub(crate) fn changes(&self) -> impl Iterator<Item = (Param, f32)> {
        self.iter().filter(|&(param, value)| value != param.declaration().horror)
    }

    /// How far from the anchor a post may be.
    pub(crate) fn leash(&self) -> f32 {
        self.cohesion_radius() + self.post_leash()
    }

    /// How far away a target may be for one move to bring it into the rifle's range.
    pub(crate) fn reach(&self) -> f32 {
        self.weapon_range() + self.widest_ring()
    }

    pub(crate) fn widest_ring(&self) -> f32 {
        self.ring_inner().max(self.ring_middle()).max(self.ring_outer())
    }

    /// A distance that is meant for two plain bodies, for two whose radii add up to `width`. It never shrinks.
    #[inline]
    pub(crate) fn widened(&self, distance: f32, width: f32) -> f32 {
        distance + (width - 2.0 * self.body_radius()).max(0.0)
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::new(Preset::default())
    }
}

impl fmt::Debug for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(param, value)| (param.name(), value))).finish()
    }
}

/// A parameter is stored as its key, and a tuning as a map from key to number. So both still open after
/// parameters are added.
#[cfg(feature = "serde")]
mod stored {
    use alloc::{collections::BTreeMap, string::String};

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{Param, Tuning};

    impl Serialize for Param {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_str(self.name())
        }
    }

    impl<'de> Deserialize<'de> for Param {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let name = String::deserialize(deserializer)?;
            Self::from_name(&name).ok_or_else(|| D::Error::custom(format_args!("unknown parameter {name:?}")))
        }
    }

    impl Serialize for Tuning {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self.iter())
        }
    }

    impl<'de> Deserialize<'de> for Tuning {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let values = BTreeMap::<Param, f32>::deserialize(deserializer)?;
            let tuning = values
                .into_iter()
                .try_fold(Self::default(), |tuning, (param, value)| tuning.with(param, value));
            tuning.map_err(D::Error::custom)
        }
    }
}
