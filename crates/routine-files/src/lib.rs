#![doc = include_str!("../README.md")]

mod built_in;
mod error;
mod folder;
mod save;

pub use built_in::BuiltIn;
pub use error::Error;
pub use folder::load_pack;
pub use save::{load, save};
