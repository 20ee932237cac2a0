#![doc = include_str!("../README.md")]

mod dice;
mod drivers;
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
mod upgrade;
#[cfg(feature = "span-world")]
mod world;

pub use error::{Cause, Error};
pub use file::read_json;
pub use generate::{maze::maze_scenario, random_scenario, team_scenario, wild_scenario};
pub use json_file::{Disk, Files};
pub use level::{Level, LevelOptions};
pub use level_files::{LevelSource, Warning};
pub use open::{Playable, open, open_from};
pub use options::Options;
pub use replay::Replay;
pub use scenario::{Scenario, player::Player, unfinished::Unfinished};
pub use session::{Played, Session};
pub use snapshot::Snapshot;
pub use trace::Trace;
pub use tuning::TuningPatch;
#[cfg(feature = "span-world")]
pub use world::{LAB, Stride, Walker, lab, load_world, world_from_bytes};
