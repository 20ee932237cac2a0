//! Moving AI scenario files: pairs of cells, each with the length of the shortest path between them.

use std::path::Path;

use squad_core::Cell;

use super::text;
use crate::{
    error::{Cause, Error, Locate},
    file::read_text,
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
    /// Reads every row of a file.
    pub fn load_all(path: &Path) -> Result<Vec<Self>, Error> {
        let file = read_text(path)?;
        let rows = (1..)
            .zip(text::split_lines(&file))
            .filter(|(_, row)| !row.is_empty() && !row.starts_with("version"));
        let shape =
            || Cause::Rule("expected a bucket, a map, its width and height, a start, a goal and a length");
        let route = |(line, row)| Self::parse(line, row).ok_or_else(shape).at(format_args!("line {line}"));
        let routes: Vec<Self> = rows.map(route).collect::<Result<_, _>>().in_file(path)?;
        if routes.is_empty() { Err(Cause::Empty).in_file(path) } else { Ok(routes) }
    }

    /// From the right, since the map's name may have spaces in it.
    fn parse(line: usize, row: &str) -> Option<Self> {
        let [_, _, .., _, _, from_x, from_y, to_x, to_y, length] =
            row.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let cell = |x: &str, y: &str| Some(Cell::new(x.parse().ok()?, y.parse().ok()?));
        Some(Self { line, from: cell(from_x, from_y)?, to: cell(to_x, to_y)?, length: length.parse().ok()? })
    }
}
