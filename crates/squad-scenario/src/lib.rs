#![doc = include_str!("../README.md")]

mod dice;
mod edit;
mod error;
mod file;
mod generate;
mod level;
mod open;
mod options;
mod replay;
mod scenario;
mod session;
mod setup;
mod snapshot;
mod trace;
mod tuning;
mod world;

pub use edit::Edit;
pub use error::{Cause, Error};
pub use file::read_json;
pub use generate::{random_scenario, team_scenario, wild_scenario};
pub use json_file::{Printable, WholeFile, write_whole};
pub use level::{LayerSummary, Level, LevelFormat, LevelOptions, LevelSource, routes::Route};
pub use open::{Playable, open};
pub use options::Options;
pub use replay::Replay;
pub use scenario::{Scenario, player::Player};
pub use session::{Played, Session};
pub use snapshot::Snapshot;
pub use squad_core::Added;
pub use trace::Trace;
pub use tuning::TuningPatch;
pub use world::{LAB, Stride, Walker, lab, load_world};
