//! Why a pack or a save cannot be used.

use std::path::PathBuf;

use json_file::Printable;
use routine::PackError;

/// A file or folder that cannot be used. It prints with its name first, and is safe on a terminal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written, or has the wrong shape.
    #[error(transparent)]
    File(#[from] json_file::Error),
    /// A definition in this file or folder is at fault.
    #[error("{}: {}", Printable(.0.display()), Printable(.1))]
    Pack(PathBuf, PackError),
    /// This folder holds no definitions.
    #[error("{}: has no .json file", Printable(.0.display()))]
    NoFiles(PathBuf),
    /// This folder holds more files than the limit.
    #[error("{}: is past the limit of {} .json files", Printable(.0.display()), .1)]
    TooManyFiles(PathBuf, usize),
    /// An export would overwrite this file.
    #[error("{}: exists already, and an export overwrites nothing", Printable(.0.display()))]
    Exists(PathBuf),
}
