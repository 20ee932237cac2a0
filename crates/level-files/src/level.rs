//! A map with its start and its targets, from any of the formats that people have.

use std::{collections::BTreeSet, path::Path};

use json_file::Files;
use tile_map::{Cell, Grid, Vec2};

use crate::{
    LayerSummary, LevelSource, MAX_MEBIBYTES, Scenery,
    error::{Cause, Error, Locate},
    moving_ai, text, tiled,
};

/// Which parts of a Tiled map to use, where its own names do not say. A choice replaces the usual names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Names {
    /// The one layer or group to take walls from.
    pub walls: Option<String>,
    /// The name, class or layer of the object that is the start.
    pub start: Option<String>,
    /// The names, classes or layers of the objects that are targets.
    pub targets: Vec<String>,
}

/// Only the wall layer, or no choice at all.
impl From<Option<&str>> for Names {
    fn from(walls: Option<&str>) -> Self {
        Self { walls: walls.map(String::from), ..Self::default() }
    }
}

/// A map with its start and its targets. Positions are in cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The walls, high and low, and the doors.
    pub grid: Grid,
    /// The walls of the grid that are low.
    pub low_walls: BTreeSet<Cell>,
    /// The walls of the grid that are doors.
    pub doors: BTreeSet<Cell>,
    /// Where play starts, if the file says.
    pub start: Option<Vec2>,
    /// Where the file puts targets.
    pub targets: Vec<Vec2>,
    /// What is only seen.
    pub scenery: Scenery,
    /// What else the file held.
    pub source: LevelSource,
}

impl Level {
    /// A level of nothing but walls.
    pub fn new(grid: Grid) -> Self {
        let (low_walls, doors, targets, scenery, source) = Default::default();
        Self { grid, low_walls, doors, start: None, targets, scenery, source }
    }

    /// Reads level text, a Tiled map or a Moving AI map. `names` is `None`, or the [`Names`] to look for in a Tiled map.
    pub fn load(files: &dyn Files, path: &Path, names: impl Into<Names>) -> Result<Self, Error> {
        Self::parse(&files.text(path, MAX_MEBIBYTES)?, files, path, names)
    }

    /// Whether some JSON is from a map editor, and so for [`Level::parse`] to read or to refuse by name.
    pub fn is_from_an_editor(json: &str) -> Result<bool, json_file::Error> {
        json_file::parse(json).map(|outline: tiled::Outline| outline.is_from_an_editor())
    }

    /// As [`Level::load`], for a file whose text has been read.
    pub fn parse(text: &str, files: &dyn Files, path: &Path, names: impl Into<Names>) -> Result<Self, Error> {
        let names = names.into();
        let mut level = if text.trim_start().starts_with(['<', '{']) {
            tiled::parse(text, files, path, &names)
        } else if names.walls.is_some() {
            Err(Cause::Rule("is not a Tiled map, so it has no layer to take walls from").into())
        } else if names != Names::default() {
            Err(Cause::Rule("is not a Tiled map, so it has no named objects to choose from").into())
        } else if text.trim_start().starts_with("type") {
            moving_ai::parse(text)
        } else {
            Self::from_text(text)
        }
        .in_file(path)?;
        level.source.files.push(path.to_owned());
        Ok(level)
    }

    /// Reads level text: `#` is a wall, `_` a low one, `D` a door, `.` or a space is floor, `S` is the start and `T` a target.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        text::parse(&text::lines(text)?, "line")
    }

    /// As [`Level::from_text`], from its rows.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        text::parse(rows, "row")
    }

    /// The walls and the scenery as rows of level text, without the start and the targets.
    pub fn to_rows(&self) -> Vec<String> {
        text::rows_of(self)
    }

    /// Describes the walls as one layer, for a format that has none.
    pub(crate) fn with_wall_layer(mut self) -> Self {
        let mut layer = LayerSummary { name: "walls".into(), ..LayerSummary::default() };
        self.grid
            .cells()
            .filter(|&cell| self.grid.is_wall(cell))
            .for_each(|cell| layer.count(cell, false, true));
        self.source.layers = vec![layer];
        self
    }
}
