//! A map with its start and its targets.

pub(crate) mod text;

use std::path::Path;

use squad_core::{Grid, Vec2};

use crate::{
    error::{Error, Locate},
    file::disk::read_text,
};

/// A map with its start and its targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) grid: Grid,
    pub(crate) start: Option<Vec2>,
    pub(crate) targets: Vec<Vec2>,
}

impl Level {
    /// The built-in level: an arena, pillars, two passages and twelve targets.
    pub fn station() -> Self {
        Self::from_text(include_str!("../../levels/station.txt")).expect("the station is a valid level")
    }

    /// Reads level text: `#` is a wall, `.` or a space is floor, `S` is the start and `T` a target.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        text::parse(&text::lines(text)?, "line")
    }

    /// Reads a level file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::from_text(&read_text(path)?).in_file(path)
    }

    /// The walls.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Where the level puts a squad, if it says.
    pub fn start(&self) -> Option<Vec2> {
        self.start
    }

    /// Where the level puts targets.
    pub fn targets(&self) -> &[Vec2] {
        &self.targets
    }
}
