#![doc = include_str!("../README.md")]

mod built_in;
mod error;
mod folder;
mod mods;
mod save;

pub use built_in::BuiltIn;
pub use error::Error;
pub use folder::{load_pack, load_pack_from, pack_files};
pub use json_file::Files;
pub use mods::{apply_mod, apply_mod_from};
pub use save::{load, load_from_bytes, save, save_to_bytes};
