#![doc = include_str!("../README.md")]

mod dice;
mod drivers;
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
pub use json_file::{Disk, Files, Printable, WholeFile, write_whole};
pub use level::{Level, LevelOptions, routes::Route};
pub use level_files::{LayerSummary, LevelFormat, LevelSource, Warning};
pub use open::{Playable, open, open_from};
pub use options::Options;
pub use replay::Replay;
pub use scenario::{Scenario, player::Player, unfinished::Unfinished};
pub use session::{Played, Session};
pub use snapshot::Snapshot;
pub use squad_core::Added;
pub use trace::Trace;
pub use tuning::TuningPatch;
pub use world::{LAB, Stride, Walker, lab, load_world, world_from_bytes};
