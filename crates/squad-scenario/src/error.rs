//! What is wrong with an input: which file, where in it, and why.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use json_file::Printable;
use squad_core::{EditError, Vec2, inspect::TuningError};
use tile_map::GridError;

/// Why an input cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The file cannot be read or written, or is not the JSON that it should be.
    #[error(transparent)]
    File(json_file::Fault),
    /// Something is past a stated limit.
    #[error("is past the limit of {limit} {unit}")]
    Limit {
        /// The most that is allowed.
        limit: u64,
        /// What is counted.
        unit: &'static str,
    },
    /// The file needs a feature of this crate that the program was built without.
    #[error("needs the `{0}` feature of squad-scenario, which this program was built without")]
    Feature(&'static str),
    /// A level cannot be read.
    #[error(transparent)]
    Level(level_files::Cause),
    /// No parameter has this key.
    #[error("unknown parameter {name:?}; the nearest is {nearest:?}")]
    Parameter {
        /// The key that was given.
        name: String,
        /// The known key that is most like it.
        nearest: &'static str,
    },
    /// No weapon or body has this name.
    #[error("unknown {kind} {name:?}; the nearest is {nearest:?}")]
    #[non_exhaustive]
    Name {
        /// What was looked for.
        kind: &'static str,
        /// The name that was given.
        name: String,
        /// The known name that is most like it.
        nearest: String,
    },
    /// No path leads to this point.
    #[error("no path leads to {0}")]
    Unreachable(Vec2),
    /// A rule of the format is broken.
    #[error("{0}")]
    Rule(&'static str),
    /// A tuning value was refused.
    #[error(transparent)]
    Tuning(#[from] TuningError),
    /// The map was refused.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The plan of a span world was refused.
    #[cfg(feature = "span-world")]
    #[error(transparent)]
    World(#[from] span_world::Fault),
    /// The simulation refused something that was placed or changed.
    #[error(transparent)]
    Edit(#[from] EditError),
}

/// An input that cannot be used. It prints as `file: place: cause`.
#[derive(Debug)]
pub struct Error {
    file: Option<PathBuf>,
    place: Option<String>,
    cause: Box<Cause>,
}

impl Error {
    /// The file at fault, if the input came from one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Where in the input the fault is: a line and column, or a path such as `squads[0].anchor`.
    pub fn place(&self) -> Option<&str> {
        self.place.as_deref()
    }

    /// What the fault is.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }
}

impl<C: Into<Cause>> From<C> for Error {
    fn from(cause: C) -> Self {
        Self { file: None, place: None, cause: Box::new(cause.into()) }
    }
}

impl From<json_file::Error> for Error {
    fn from(mut error: json_file::Error) -> Self {
        // Of this crate's files, only these two do not name their format.
        if let json_file::Fault::Kind { found, .. } = &mut error.fault {
            found.get_or_insert_with(|| "scenario or tuning".into());
        }
        Self { file: error.file, place: error.place, cause: Box::new(Cause::File(error.fault)) }
    }
}

impl From<level_files::Error> for Error {
    fn from(error: level_files::Error) -> Self {
        let cause = match *error.cause {
            level_files::Cause::File(fault) => Cause::File(fault),
            other => Cause::Level(other),
        };
        Self { file: error.file, place: error.place, cause: Box::new(cause) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", Printable(file.display()))?;
        }
        if let Some(place) = &self.place {
            write!(f, "{}: ", Printable(place))?;
        }
        Printable(&self.cause).fmt(f)
    }
}

impl std::error::Error for Error {}

/// Adds the place and the file to an error on its way out.
pub(crate) trait Locate<T> {
    /// Names the place, in front of any finer one.
    fn at(self, place: impl fmt::Display) -> Result<T, Error>;
    /// Names the file, unless the fault is in another file that this one refers to.
    fn in_file<'a>(self, file: impl Into<Option<&'a Path>>) -> Result<T, Error>;
}

impl<T, E: Into<Error>> Locate<T> for Result<T, E> {
    fn at(self, place: impl fmt::Display) -> Result<T, Error> {
        self.map_err(Into::into).map_err(|error| match (&error.file, &error.place) {
            (Some(_), _) => error,
            (None, Some(finer)) => Error { place: Some(format!("{place}: {finer}")), ..error },
            (None, None) => Error { place: Some(place.to_string()), ..error },
        })
    }

    fn in_file<'a>(self, file: impl Into<Option<&'a Path>>) -> Result<T, Error> {
        self.map_err(Into::into)
            .map_err(|error| Error { file: error.file.or(file.into().map(Path::to_owned)), ..error })
    }
}

/// A name that was not found, cut to a length that can be shown, and the known name that is most like it.
pub(crate) fn with_nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> (String, &'a str) {
    let name: String = name.chars().take(80).collect();
    let likeness = |known: &str| strsim::jaro_winkler(&known.to_lowercase(), &name.to_lowercase());
    let nearest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
    (name, nearest)
}

/// Refuses a count that is past a stated limit.
pub(crate) fn check_limit(count: usize, limit: usize, unit: &'static str) -> Result<(), Cause> {
    if count > limit { Err(Cause::Limit { limit: limit as u64, unit }) } else { Ok(()) }
}
