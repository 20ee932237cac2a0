#![doc = include_str!("../README.md")]

mod error;
mod level;
mod moving_ai;
mod routes;
mod scenery;
mod source;
mod text;
mod tiled;

pub use error::{Cause, Error};
pub use json_file::{Disk, Files};
pub use level::{Level, Names};
pub use routes::Route;
pub use scenery::Scenery;
pub use source::{LayerSummary, LevelFormat, LevelSource, Warning};
#[cfg(feature = "pictures")]
pub use tiled::art::MapPicture;

/// The size of the largest file that is read.
const MAX_MEBIBYTES: u64 = 256;
