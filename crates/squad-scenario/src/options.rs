//! The choices that a user lays over a level or a scenario.

use std::path::PathBuf;

use squad_core::{Preset, Tuning, inspect::Mechanism};

use crate::{Error, TuningPatch};

/// Choices that override a scenario's own. With the `clap` feature they are command-line flags.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Options {
    /// Start from this preset [default: the scenario's, or horror]
    #[cfg_attr(feature = "clap", arg(long, value_parser = one_of(Preset::ALL, Preset::name)))]
    pub preset: Option<Preset>,

    /// Read parameters from a JSON file; it overrides the scenario's
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub tuning: Option<PathBuf>,

    /// Set one parameter; it overrides the tuning file, and may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "KEY=VALUE"))]
    pub set: Vec<TuningPatch>,

    /// Deal these weapons round each squad: `mixed`, or any of rifle, blade, shotgun, sniper, launcher and the scenario's own
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", value_delimiter = ','))]
    pub loadout: Vec<String>,

    /// Give blades to this many agents of each squad
    #[cfg_attr(feature = "clap", arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u8).range(..=16)))]
    pub blades: Option<u8>,

    /// Add the station's crew, who go about their day as bystanders
    #[cfg_attr(feature = "clap", arg(long))]
    pub crew: bool,

    /// Draw the level dark or lit; it changes only the picture [default: on for horror]
    #[cfg_attr(feature = "clap", arg(long, value_name = "on|off", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true))]
    pub darkness: Option<bool>,

    /// Switch mechanisms off, to see what they are for
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(value_parser = one_of(Mechanism::ALL, Mechanism::name)))]
    pub without: Vec<Mechanism>,
}

impl Options {
    /// The same choices with the tuning file read once and for all, for laying over many scenarios.
    pub fn preloaded(&self) -> Result<Self, Error> {
        let file = self.tuning.as_deref().map(TuningPatch::load).transpose()?;
        Ok(Self { tuning: None, set: file.into_iter().chain(self.set.clone()).collect(), ..self.clone() })
    }

    /// Lays the tuning file, and then each `set`, over a tuning.
    pub fn tune(&self, tuning: Tuning) -> Result<Tuning, Error> {
        Ok(self.preloaded()?.set.iter().fold(tuning, |tuning, patch| patch.apply(tuning)))
    }
}

#[cfg(feature = "clap")]
fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl clap::builder::TypedValueParser<Value = T> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    let find =
        move |given: String| all.iter().copied().find(|&value| name(value) == given).ok_or("unknown name");
    PossibleValuesParser::new(all.iter().map(move |&value| name(value))).try_map(find)
}
