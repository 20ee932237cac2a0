//! What Tiled maps are read as.

mod inheriting;
mod kinds;
mod names;
#[cfg(feature = "pictures")]
mod pictures;
mod reading;
mod xml;

use std::{io::ErrorKind, path::Path};

use level_files::{Error, Level};
use tile_map::Cell;

/// A map of 8 by 8 cells, each of 8 by 8 pixels.
fn map_of(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="8" height="8" tilewidth="8" tileheight="8">{content}</map>"#
    )
}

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
