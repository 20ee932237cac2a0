//! Moving AI scenario files: pairs of cells, each with the length of the shortest path between them.

use std::path::Path;

use json_file::{Disk, Files};
use squad_core::{Cell, Grid};

use crate::Error;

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
        Self::load_all_from(&Disk, path, None)
    }

    /// As [`Route::load_all`], from a host's own files. Given the map, it refuses routes for one of another size.
    pub fn load_all_from(files: &dyn Files, path: &Path, map: Option<&Grid>) -> Result<Vec<Self>, Error> {
        let own = |level_files::Route { line, from, to, length, .. }| Self { line, from, to, length };
        Ok(level_files::Route::load_all(files, path, map)?.into_iter().map(own).collect())
    }
}
