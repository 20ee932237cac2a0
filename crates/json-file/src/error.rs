//! What is wrong with a file.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

use crate::Printable;

/// Why a file cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file cannot be read.
    #[error("cannot be read: {0}")]
    Read(io::Error),
    /// The file cannot be written.
    #[error("cannot be written: {0}")]
    Write(io::Error),
    /// The bytes are not text.
    #[error("is not text in UTF-8, or in UTF-16 with a byte-order mark")]
    Encoding,
    /// There is nothing in it.
    #[error("is empty")]
    Empty,
    /// It stops in the middle.
    #[error("is cut short: {0}")]
    Truncated(serde_json::Error),
    /// It is not JSON.
    #[error("malformed JSON: {0}")]
    Syntax(serde_json::Error),
    /// The JSON has the wrong shape.
    #[error("{0}")]
    Shape(serde_json::Error),
    /// It is of a version that this build does not know.
    #[error("has version {found}, and this build reads version {known}")]
    Version {
        /// The version in the file.
        found: u64,
        /// The newest that this build reads.
        known: u64,
    },
    /// It is another kind of file.
    #[error("is {}, and a {wanted} is needed here", found.as_ref().map_or("a file with no format".into(), |found| format!("a {found} file")))]
    Kind {
        /// What the file says that it is.
        found: Option<String>,
        /// What was asked for.
        wanted: &'static str,
    },
    /// Its checksum does not match what it holds.
    #[error("has been altered or damaged: its checksum does not match")]
    Altered,
    /// It holds more than this many mebibytes.
    #[error("is past the limit of {0} MiB")]
    TooLarge(u64),
    /// It would hold more than this many mebibytes.
    #[error("is not written, since it would be past the limit of {0} MiB and could not be opened")]
    WouldBeTooLarge(u64),
    /// Writing it would replace this input.
    #[error("is not written, since that would replace the input {}", .0.display())]
    IsInput(PathBuf),
    /// Two outputs are one file.
    #[error("is given for two outputs, and one would replace the other")]
    WrittenTwice,
    /// It must be new, and is not.
    #[error("exists already, and an export overwrites nothing")]
    Exists,
}

/// A fault, and where it is. It prints as `file: place: fault`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Error {
    /// The file, if the text came from one.
    pub file: Option<PathBuf>,
    /// A path within the JSON, such as `squads[0].anchor`.
    pub place: Option<String>,
    /// What is wrong.
    pub fault: Fault,
}

impl Error {
    /// The same error, in a file.
    pub fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.to_owned()), ..self }
    }
}

impl Fault {
    pub(crate) fn in_file(self, path: &Path) -> Error {
        Error::from(self).in_file(path)
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self { file: None, place: None, fault }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.iter().map(|file| file.display().to_string());
        let parts: Vec<String> = file.chain(self.place.clone()).chain([self.fault.to_string()]).collect();
        Printable(parts.join(": ")).fmt(f)
    }
}

impl std::error::Error for Error {}
