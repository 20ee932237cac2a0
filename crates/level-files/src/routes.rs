//! Moving AI scenario files: pairs of cells, each with the length of the shortest path between them.

use std::path::Path;

use json_file::Files;
use tile_map::{Cell, Grid};

use crate::{
    MAX_MEBIBYTES,
    error::{Cause, Error, Locate},
    text,
};

/// One row of a Moving AI scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// Where it starts.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// The published length of the shortest path.
    pub length: f64,
}

impl Route {
    /// Reads every row of a file. Given the map, it refuses a file that is for one of another size.
    pub fn load_all(files: &dyn Files, path: &Path, map: Option<&Grid>) -> Result<Vec<Self>, Error> {
        let file = files.text(path, MAX_MEBIBYTES)?;
        let mut routes = Vec::new();
        for (line, row) in (1..).zip(text::split_lines(&file)).filter(|(_, row)| !row.is_empty()) {
            routes.extend(Self::parse(line, row, map).at(format_args!("line {line}")).in_file(path)?);
        }
        if routes.is_empty() { Err(Cause::Empty).in_file(path) } else { Ok(routes) }
    }

    /// `None` for the line that gives the version.
    fn parse(line: usize, row: &str, map: Option<&Grid>) -> Result<Option<Self>, Cause> {
        if let Some(version) = row.trim_start().strip_prefix("version").map(str::trim) {
            let unknown =
                || Cause::Unsupported(format!("only version 1 is known, and version {version:.20}"));
            return if version.parse() == Ok(1.0) { Ok(None) } else { Err(unknown()) };
        }
        let (route, size) = Self::from_columns(line, row).ok_or(Cause::Rule(
            "expected a bucket, a map, its width and height, a start, a goal and a length",
        ))?;
        match map.map(|map| [map.width(), map.height()]) {
            Some(actual) if actual != size => Err(Cause::OtherMap(size, actual)),
            _ => Ok(Some(route)),
        }
    }

    /// With the size of its map. From the right, since the map's name may have spaces in it.
    fn from_columns(line: usize, row: &str) -> Option<(Self, [usize; 2])> {
        let [_, _, .., width, height, from_x, from_y, to_x, to_y, length] =
            row.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let cell = |x: &str, y: &str| Some(Cell::new(x.parse().ok()?, y.parse().ok()?));
        let route =
            Self { line, from: cell(from_x, from_y)?, to: cell(to_x, to_y)?, length: length.parse().ok()? };
        Some((route, [width.parse().ok()?, height.parse().ok()?]))
    }
}
