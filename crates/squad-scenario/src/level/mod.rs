//! A map with its start and its targets, from any of the formats that people have.

mod moving_ai;
pub(crate) mod routes;
pub(crate) mod scenery;
mod siting;
pub(crate) mod text;
mod tiled;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use serde::Serialize;
use squad_core::{Cell, Grid, Vec2};

use self::scenery::Scenery;
use crate::{
    error::{Cause, Error, Locate},
    file::read_text,
};

/// How to read a level, and what to add to it. With the `clap` feature these are command-line flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct LevelOptions {
    /// Take a Tiled map's walls from this layer or group alone
    #[cfg_attr(feature = "clap", arg(long, value_name = "LAYER"))]
    pub walls: Option<String>,

    /// Add this many targets that the squad can walk to, some of them near its start
    #[cfg_attr(feature = "clap", arg(long, value_name = "COUNT"))]
    pub scatter: Option<usize>,

    /// Picks where the scattered targets go [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "SEED"))]
    pub scatter_seed: Option<u64>,
}

/// A map with its start and its targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub(crate) grid: Grid,
    /// The walls of the grid that are low.
    pub(crate) low: BTreeSet<Cell>,
    pub(crate) start: Option<Vec2>,
    pub(crate) targets: Vec<Vec2>,
    pub(crate) scenery: Scenery,
    pub(crate) source: LevelSource,
}

/// What a level's file held, besides the level.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LevelSource {
    /// Its format.
    pub format: LevelFormat,
    /// The file's own coordinates of cell (0, 0). Only an infinite Tiled map has others.
    pub origin: Cell,
    /// A Tiled map's tile layers. Other formats have one, `walls`.
    pub layers: Vec<LayerSummary>,
    /// The images that a Tiled map's tilesets name. The game never reads them.
    #[serde(skip)]
    pub images: Vec<PathBuf>,
    /// Every file that was read.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
}

/// The formats that a level can be read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LevelFormat {
    /// Level text.
    #[default]
    Text,
    /// A map from the Moving AI benchmarks.
    MovingAi,
    /// An orthogonal Tiled map.
    TiledOrthogonal,
    /// An isometric Tiled map.
    TiledIsometric,
}

/// What one tile layer held.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LayerSummary {
    /// Its name, after those of the groups that it is in: `group/layer`.
    pub name: String,
    /// How many cells have a tile.
    pub tiles: usize,
    /// How many of those are flipped or turned.
    pub flipped: usize,
    /// How many of those are walls.
    pub walls: usize,
    /// The least x and y and the greatest x and y of its tiles, in the file's coordinates.
    pub bounds: Option<[i32; 4]>,
}

impl LayerSummary {
    fn count(&mut self, Cell { x, y }: Cell, flipped: bool, wall: bool) {
        self.tiles += 1;
        self.flipped += usize::from(flipped);
        self.walls += usize::from(wall);
        let [left, top, right, bottom] = self.bounds.unwrap_or([x, y, x, y]);
        self.bounds = Some([left.min(x), top.min(y), right.max(x), bottom.max(y)]);
    }
}

impl Level {
    /// The built-in level: an arena, pillars, two passages and twelve targets.
    pub fn station() -> Self {
        Self::from_text(include_str!("../../levels/station.txt")).expect("the station is a valid level")
    }

    /// Reads level text: `#` is a wall, `_` a low one, `.` or a space is floor, `S` is the start and `T` a target.
    pub fn from_text(text: &str) -> Result<Self, Error> {
        text::parse(&text::lines(text)?, "line")
    }

    /// Reads level text, a Tiled map or a Moving AI map, telling which by what is in the file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::load_with(path, &LevelOptions::default())
    }

    /// As [`Level::load`], with a choice of wall layer and scattered targets.
    pub fn load_with(path: &Path, options: &LevelOptions) -> Result<Self, Error> {
        let mut level = Self::parse(&read_text(path)?, path, options.walls.as_deref())?;
        level.targets.extend(level.scatter(level.start(), options).in_file(path)?);
        Ok(level)
    }

    pub(crate) fn parse(text: &str, path: &Path, walls: Option<&str>) -> Result<Self, Error> {
        let mut level = if text.trim_start().starts_with(['<', '{']) {
            tiled::parse(text, path, walls)
        } else if walls.is_some() {
            Err(Cause::Rule("is not a Tiled map, so it has no layer to take walls from").into())
        } else if text.trim_start().starts_with("type") {
            moving_ai::parse(text)
        } else {
            Self::from_text(text)
        }
        .in_file(path)?;
        level.source.files.push(path.to_owned());
        Ok(level)
    }

    /// A level of nothing but walls.
    pub(crate) fn bare(grid: Grid) -> Self {
        Self {
            grid,
            low: BTreeSet::new(),
            start: None,
            targets: Vec::new(),
            scenery: Scenery::default(),
            source: LevelSource::default(),
        }
    }

    /// Describes the walls as one layer, for a format that has none.
    fn with_wall_layer(mut self) -> Self {
        let mut layer = LayerSummary { name: "walls".into(), ..LayerSummary::default() };
        self.grid
            .cells()
            .filter(|&cell| self.grid.is_wall(cell))
            .for_each(|cell| layer.count(cell, false, true));
        self.source.layers = vec![layer];
        self
    }

    /// The walls, high and low.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The walls that stop bodies, and not sight or bullets.
    pub fn low_walls(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.low.iter().copied()
    }

    /// Where a squad starts: where the level says, or else in the middle of its largest open region.
    ///
    /// `None` if it has no open cell.
    pub fn start(&self) -> Option<Vec2> {
        self.start.or_else(|| siting::start(&self.grid))
    }

    /// Whether the level itself says where a squad starts.
    pub fn has_own_start(&self) -> bool {
        self.start.is_some()
    }

    /// Where the level puts targets.
    pub fn targets(&self) -> &[Vec2] {
        &self.targets
    }

    /// What is only seen, for `squad_view::View::with_scenery`.
    pub fn scenery(&self) -> tile_map::TileMap {
        self.scenery.to_tile_map()
    }

    /// What its file held.
    pub fn source(&self) -> &LevelSource {
        &self.source
    }

    /// Places for the targets that the options ask for, which can be walked to from `start`.
    pub(crate) fn scatter(&self, start: Option<Vec2>, options: &LevelOptions) -> Result<Vec<Vec2>, Error> {
        let Some(count) = options.scatter else { return Ok(Vec::new()) };
        siting::scatter(self, start, count, options.scatter_seed.unwrap_or(0)).at("scatter")
    }
}
