//! What Tiled maps are read as.

mod kinds;
#[cfg(feature = "pictures")]
mod pictures;
mod reading;
mod xml;

use std::{io::ErrorKind, path::Path};

use level_files::{Error, Level};
use tile_map::Cell;

fn load(map: &str) -> Result<Level, Error> {
    load_among(map, &[])
}

/// Reads a map that has some other files beside it.
fn load_among(map: &str, others: &[(&str, &str)]) -> Result<Level, Error> {
    let files = |path: &Path| {
        let found = others
            .iter()
            .chain(&[("MAP.TMX", map)])
            .find(|(name, _)| Path::new(name) == path)
            .map(|(_, text)| text.as_bytes().to_vec());
        found.ok_or(ErrorKind::NotFound.into())
    };
    Level::load(&files, Path::new("MAP.TMX"), None)
}

fn walls(level: &Level) -> Vec<[i32; 2]> {
    level.grid.cells().filter(|&cell| level.grid.is_wall(cell)).map(Cell::into).collect()
}
