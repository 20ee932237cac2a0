//! How a run begins, in a form that does not depend on any other file or on the rules.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;
use squad_core::{Cell, Edit, Grid, Sim, Tuning, inspect::Mechanism};

use crate::{
    error::{Error, Locate},
    level::rows_of,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Setup {
    /// An empty level, and the edits that fill it.
    Level {
        #[serde(serialize_with = "as_rows", deserialize_with = "from_rows_or_words")]
        grid: Grid,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        low: Vec<Cell>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        doors: Vec<Cell>,
        tuning: Box<Tuning>,
        without: Vec<Mechanism>,
        edits: Vec<Edit>,
    },
    /// The middle of a fight.
    Snapshot(Box<Sim>),
}

impl Setup {
    /// The simulation at its first tick. A `tuning` replaces the setup's own.
    pub fn build(&self, tuning: Option<&Tuning>) -> Result<Sim, Error> {
        match self {
            Self::Level { grid, low, doors, tuning: own, without, edits } => {
                let tuning = tuning.unwrap_or(own).clone();
                let mut sim = Sim::experiment(grid.clone(), tuning, without.iter().copied().collect())
                    .with_low_walls(low.iter().copied())
                    .with_doors(doors.iter().copied());
                for (index, edit) in edits.iter().enumerate() {
                    sim.apply(edit).at(format_args!("setup edit {index}"))?;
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

fn as_rows<S: Serializer>(grid: &Grid, serializer: S) -> Result<S::Ok, S::Error> {
    rows_of(grid).serialize(serializer)
}

/// Version 1 of the replay held an object with the walls as 64-bit words.
fn from_rows_or_words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Grid, D::Error> {
    let stored = Value::deserialize(deserializer)?;
    if stored.is_object() {
        return Grid::deserialize(stored).map_err(de::Error::custom);
    }
    let rows = Vec::<String>::deserialize(stored).map_err(de::Error::custom)?;
    level_files::Level::from_rows(&rows).map(|level| level.grid).map_err(de::Error::custom)
}
