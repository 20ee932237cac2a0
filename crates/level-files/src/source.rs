//! What a level's file held, besides the level.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use json_file::Printable;
use serde::Serialize;
use tile_map::Cell;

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
    /// The names of a Tiled map's objects that add nothing to the level, in order and once each.
    pub unused_names: Vec<String>,
    /// The images that a Tiled map's tilesets name.
    #[serde(skip)]
    pub images: Vec<PathBuf>,
    /// Every file that was read or looked for.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
    /// Why the level may not be what its designer meant. A program should show these.
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

impl LevelSource {
    /// Every file that the level is made of, its images included.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().chain(&self.images).map(PathBuf::as_path)
    }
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

impl LevelFormat {
    /// Whether it is one of Tiled's, and so has layers and objects to choose among.
    pub fn is_tiled(self) -> bool {
        matches!(self, Self::TiledOrthogonal | Self::TiledIsometric)
    }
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
    pub(crate) fn count(&mut self, Cell { x, y }: Cell, flipped: bool, wall: bool) {
        self.tiles += 1;
        self.flipped += usize::from(flipped);
        self.walls += usize::from(wall);
        let [left, top, right, bottom] = self.bounds.unwrap_or([x, y, x, y]);
        self.bounds = Some([left.min(x), top.min(y), right.max(x), bottom.max(y)]);
    }
}

/// Why a level that loaded may not be what its designer meant. It is safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// This tileset was not found.
    MissingTileset(PathBuf),
    /// This template was not found.
    MissingTemplate(PathBuf),
    /// Nothing in a Tiled map is a wall. These are its layers.
    NoWalls(Vec<String>),
    /// Nothing in a Tiled map is the start. These are the names of its unused objects.
    NoStart(Vec<String>),
    /// Nothing in a Tiled map is a target. These are the names of its unused objects.
    NoTargets(Vec<String>),
}

/// Some names in quotes. A long list is cut short.
pub(crate) struct Listed<'a>(pub &'a [String]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shown, rest) = self.0.split_at(self.0.len().min(40));
        write!(f, "{shown:?}")?;
        if rest.is_empty() { Ok(()) } else { write!(f, " and {} more", rest.len()) }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingTileset(file) => write!(
                f,
                "the tileset {} is missing, so its tiles have no properties, classes or collision shapes",
                Printable(file.display())
            ),
            Self::MissingTemplate(file) => write!(
                f,
                "the template {} is missing, so its objects have only what the map says of them",
                Printable(file.display())
            ),
            Self::NoWalls(layers) if layers.is_empty() => write!(f, "the map has no walls, and no layers"),
            Self::NoWalls(layers) => write!(
                f,
                "the map has no walls; name the layer that holds them with --walls LAYER; its layers are {layers:?}"
            ),
            Self::NoStart(unused) if unused.is_empty() => {
                write!(f, "the map has no start; add an object named start")
            }
            Self::NoStart(unused) => write!(
                f,
                "the map has no start; choose one with --start NAME; its unused objects are {}",
                Listed(unused)
            ),
            Self::NoTargets(unused) if unused.is_empty() => {
                write!(f, "the map has no targets; add objects named enemy, or use --scatter COUNT")
            }
            Self::NoTargets(unused) => write!(
                f,
                "the map has no targets; choose them with --targets NAME; its unused objects are {}",
                Listed(unused)
            ),
        }
    }
}
