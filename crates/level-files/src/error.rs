//! What is wrong with a level: which file, where in it, and why.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use json_file::Printable;
use tile_map::{GridError, Vec2};

use crate::source::Listed;

/// Why a level cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The file cannot be read, or is not the JSON that it should be.
    #[error(transparent)]
    File(json_file::Fault),
    /// It has nothing in it.
    #[error("is empty")]
    Empty,
    /// There are more than so many of something.
    #[error("is past the limit of {0} {1}")]
    Limit(usize, &'static str),
    /// A character is not one of those that the format has.
    #[error("unknown character {0:?}; the known ones are {1}")]
    Symbol(char, &'static str),
    /// The file promises one count of something, and holds another. Counting may stop at one too many.
    #[error("expected {} {unit}, and found {}", counts[0], if counts[1] > counts[0] { "more".into() } else { counts[1].to_string() })]
    Count {
        /// What was promised, and what was found.
        counts: [usize; 2],
        /// What is counted.
        unit: &'static str,
    },
    /// Something inside the file is not in the encoding that it should be in.
    #[error("malformed {0}: {1}")]
    Malformed(&'static str, Box<dyn std::error::Error + Send + Sync>),
    /// The file uses something that is not supported.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// A Tiled map's cells are not a square grid.
    #[error("{0} maps cannot be played; only orthogonal and isometric ones can")]
    Orientation(String),
    /// A Tiled map has no layer of the first name, and has the others.
    #[error("has no layer named {0:?}; its layers are {1:?}")]
    NoSuchLayer(String, Vec<String>),
    /// A Tiled map has no object of the first name, and has objects or object layers of the others.
    #[error("has no object named {:?}; its objects and their layers are named {}", .0, Listed(.1))]
    NoSuchObject(String, Vec<String>),
    /// A start or a target is deep in a wall.
    #[error("{0} is in a wall")]
    InWall(Vec2),
    /// A start or a target is off the map.
    #[error("{0} is off the map")]
    OffMap(Vec2),
    /// A list of routes is for a map of the first size, and the map has the second.
    #[error("is for a map of {}×{} cells, and this one has {}×{}", .0[0], .0[1], .1[0], .1[1])]
    OtherMap([usize; 2], [usize; 2]),
    /// A rule of the format is broken.
    #[error("{0}")]
    Rule(&'static str),
    /// The grid was refused.
    #[error(transparent)]
    Grid(#[from] GridError),
}

impl Cause {
    pub(crate) fn expect_count(expected: usize, found: usize, unit: &'static str) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::Count { counts: [expected, found], unit }) }
    }

    pub(crate) fn check_limit(count: usize, limit: usize, unit: &'static str) -> Result<(), Self> {
        if count > limit { Err(Self::Limit(limit, unit)) } else { Ok(()) }
    }
}

/// A level that cannot be read. It prints as `file: place: cause`, and is safe on a terminal.
#[derive(Debug)]
#[non_exhaustive]
pub struct Error {
    /// The file at fault, which may be a tileset or a template.
    pub file: Option<PathBuf>,
    /// A line and column, or a layer and an object.
    pub place: Option<String>,
    /// What is wrong.
    pub cause: Box<Cause>,
}

impl<C: Into<Cause>> From<C> for Error {
    fn from(cause: C) -> Self {
        Self { file: None, place: None, cause: Box::new(cause.into()) }
    }
}

impl From<json_file::Error> for Error {
    fn from(error: json_file::Error) -> Self {
        Self { file: error.file, place: error.place, cause: Box::new(Cause::File(error.fault)) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| file.display().to_string());
        file.iter().chain(&self.place).try_for_each(|part| write!(f, "{}: ", Printable(part)))?;
        Printable(&self.cause).fmt(f)
    }
}

impl std::error::Error for Error {}

/// Adds the place and the file to an error on its way out, unless it has them.
pub(crate) trait Locate<T> {
    fn at(self, place: impl fmt::Display) -> Result<T, Error>;
    fn in_file(self, file: &Path) -> Result<T, Error>;
}

impl<T, E: Into<Error>> Locate<T> for Result<T, E> {
    fn at(self, place: impl fmt::Display) -> Result<T, Error> {
        self.map_err(Into::into)
            .map_err(|error| Error { place: error.place.or(Some(place.to_string())), ..error })
    }

    fn in_file(self, file: &Path) -> Result<T, Error> {
        self.map_err(Into::into).map_err(|error| Error { file: error.file.or(Some(file.into())), ..error })
    }
}
