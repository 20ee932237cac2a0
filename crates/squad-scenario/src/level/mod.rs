//! A map with its start and its targets, from any of the formats that people have.

mod siting;

use std::path::Path;

use json_file::{Disk, Files};
use level_files::{LevelSource, Names, Warning};
use squad_core::{Cell, Grid, Vec2};

use crate::error::{Error, Locate};

/// How to read a level, and what to add to it. With the `clap` feature these are command-line flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct LevelOptions {
    /// Take a Tiled map's walls from this layer or group alone
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER"))]
    pub walls: Option<String>,

    /// Start at the object of a Tiled map that has this name, class or layer
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub start: Option<String>,

    /// Take as targets the objects of a Tiled map that have these names, classes or layers
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", value_delimiter = ','))]
    pub targets: Vec<String>,

    /// Add this many targets that the squad can walk to, some of them near its start
    #[cfg_attr(feature = "clap", arg(long, value_name = "COUNT"))]
    pub scatter: Option<usize>,

    /// Picks where the scattered targets go [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SEED"))]
    pub scatter_seed: Option<u64>,
    /// Picks the floors of `descent`, the sample game
    #[cfg_attr(feature = "clap", arg(long))]
    pub seed: Option<u32>,
}

impl LevelOptions {
    pub(crate) fn names(&self) -> Names {
        let mut names = Names::from(self.walls.as_deref());
        (names.start, names.targets) = (self.start.clone(), self.targets.clone());
        names
    }
}

/// A map with its start and its targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) map: level_files::Level,
}

impl From<level_files::Level> for Level {
    fn from(map: level_files::Level) -> Self {
        Self { map }
    }
}

impl Level {
    /// The built-in level: an arena, pillars, two passages and twelve targets.
    pub fn station() -> Self {
        Self::from_text(include_str!("../../levels/station.txt")).expect("the station is a valid level")
    }

    /// Reads level text: `#` is a wall, `_` a low one, `D` a door, `.` or a space is floor, `S` is the start and `T` a target.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        Ok(level_files::Level::from_text(text)?.into())
    }

    /// Reads level text, a Tiled map or a Moving AI map, telling which by what is in the file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::load_with(path, &LevelOptions::default())
    }

    /// As [`Level::load`], with a choice of walls, start and targets.
    pub fn load_with(path: &Path, options: &LevelOptions) -> Result<Self, Error> {
        Self::load_from(&Disk, path, options)
    }

    /// As [`Level::load_with`], from a host's own files.
    pub fn load_from(files: &dyn Files, path: &Path, options: &LevelOptions) -> Result<Self, Error> {
        let mut level = Self::from(level_files::Level::load(files, path, options.names())?);
        level.map.targets.extend(level.scatter(level.start(), options).in_file(path)?);
        if !level.targets().is_empty() {
            level.map.source.warnings.retain(|warning| !matches!(warning, Warning::NoTargets(_)));
        }
        Ok(level)
    }

    /// The walls, high and low.
    pub fn grid(&self) -> &Grid {
        &self.map.grid
    }

    /// The walls that stop bodies, and not sight or bullets.
    pub fn low_walls(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.map.low_walls.iter().copied()
    }

    /// The doors. They are shut at first, and so among the walls of the grid.
    pub fn doors(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.map.doors.iter().copied()
    }

    /// The walls that are left when every door is open.
    pub(crate) fn with_doors_open(&self) -> Grid {
        let mut grid = self.map.grid.clone();
        self.doors().for_each(|cell| _ = grid.set_wall(cell, false));
        grid
    }

    /// Where a squad starts: where the level says, or else in the middle of its largest open region.
    ///
    /// `None` if it has no open cell.
    pub fn start(&self) -> Option<Vec2> {
        self.map.start.or_else(|| siting::start(&self.map.grid))
    }

    /// Whether the level itself says where a squad starts.
    pub fn has_own_start(&self) -> bool {
        self.map.start.is_some()
    }

    /// Where the level puts targets.
    pub fn targets(&self) -> &[Vec2] {
        &self.map.targets
    }

    /// What is only seen, for `squad_view::View::with_scenery`.
    pub fn scenery(&self) -> tile_map::TileMap {
        self.map.scenery.to_tile_map()
    }

    /// What its file held.
    pub fn source(&self) -> &LevelSource {
        &self.map.source
    }

    /// Places for the targets that the options ask for, which can be walked to from `start`.
    pub(crate) fn scatter(&self, start: Option<Vec2>, options: &LevelOptions) -> Result<Vec<Vec2>, Error> {
        let Some(count) = options.scatter else { return Ok(Vec::new()) };
        siting::scatter(self, start, count, options.scatter_seed.unwrap_or(0)).at("scatter")
    }
}

/// The walls as rows of `#` and `.`.
pub(crate) fn rows_of(grid: &Grid) -> Vec<String> {
    level_files::Level::new(grid.clone()).to_rows()
}
