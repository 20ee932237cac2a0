//! How a run begins, in a form that does not depend on any other file or on the rules.

use serde::{Deserialize, Serialize};
use squad_core::{Grid, Mechanism, Sim, Tuning};

use crate::{
    Edit,
    error::{Error, Locate},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Setup {
    /// An empty level, and the edits that fill it.
    Level { grid: Grid, tuning: Box<Tuning>, without: Vec<Mechanism>, edits: Vec<Edit> },
    /// The middle of a fight.
    Snapshot(Box<Sim>),
}

impl Setup {
    /// The simulation at its first tick. A `tuning` replaces the setup's own.
    pub fn build(&self, tuning: Option<&Tuning>) -> Result<Sim, Error> {
        match self {
            Self::Level { grid, tuning: own, without, edits } => {
                let tuning = tuning.unwrap_or(own).clone();
                let mut sim = Sim::experiment(grid.clone(), tuning, without.iter().copied().collect());
                for (index, edit) in edits.iter().enumerate() {
                    edit.apply(&mut sim).at(format_args!("setup edit {index}"))?;
                }
                Ok(sim)
            }
            Self::Snapshot(sim) => {
                let mut sim = Sim::clone(sim);
                tuning.into_iter().for_each(|tuning| sim.set_tuning(tuning.clone()));
                Ok(sim)
            }
        }
    }
}
