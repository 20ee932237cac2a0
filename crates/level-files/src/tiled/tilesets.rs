//! Tilesets, and what they say of a tile.

use std::{
    collections::BTreeMap,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use json_file::{Fault, Files};
use serde::de::DeserializeOwned;
use tile_map::Vec2;

use super::{
    model::{self, Tile, Tileset},
    projection::Projection,
    properties::Build,
    shape::Shape,
    tiles::Gid,
};
use crate::{
    LevelSource, MAX_MEBIBYTES, Warning,
    error::{Error, Locate},
};

/// Reads the files that a map names, and keeps a list of them.
pub(super) struct Reader<'a> {
    pub files: &'a dyn Files,
    pub source: LevelSource,
}

impl Reader<'_> {
    /// A file that is missing is read as an empty one, with a warning.
    pub fn read<T: DeserializeOwned + Default>(
        &mut self,
        file: &Path,
        missing: fn(PathBuf) -> Warning,
    ) -> Result<T, Error> {
        let is_new = !self.source.files.iter().any(|known| known == file);
        self.source.files.extend(is_new.then(|| file.into()));
        match self.files.text(file, MAX_MEBIBYTES) {
            Err(json_file::Error { fault: Fault::Read(error), .. })
                if error.kind() == ErrorKind::NotFound =>
            {
                self.source.warnings.extend(is_new.then(|| missing(file.into())));
                Ok(T::default())
            }
            text => model::parse(&text?).in_file(file),
        }
    }
}

/// A path is from the folder of the file that names it.
pub(super) fn beside(owner: &Path, relative: &Path) -> PathBuf {
    owner.parent().unwrap_or(Path::new("")).join(relative)
}

/// The tilesets of a map or a template, by the first number of each.
pub(super) struct Tilesets(BTreeMap<u32, Tileset>);

impl Tilesets {
    pub fn load(
        listed: impl IntoIterator<Item = Tileset>,
        owner: &Path,
        reader: &mut Reader<'_>,
    ) -> Result<Self, Error> {
        let mut sets = BTreeMap::new();
        for listed in listed {
            let (first, file) =
                (listed.firstgid, listed.source.as_deref().map(|source| beside(owner, source)));
            let mut set =
                file.as_deref().map_or(Ok(listed), |file| reader.read(file, Warning::MissingTileset))?;
            for (id, properties) in std::mem::take(&mut set.tileproperties) {
                set.tiles.entry(id).or_default().properties = properties;
            }
            for image in set.image.iter_mut().chain(set.tiles.values_mut().flat_map(|tile| &mut tile.image)) {
                *image = beside(file.as_deref().unwrap_or(owner), image).into();
                reader.source.images.push(image.to_path_buf());
            }
            sets.insert(first, set);
        }
        Ok(Self(sets))
    }

    pub fn find(&self, gid: Gid) -> Option<TileRef<'_>> {
        let (first, set) = self.0.range(..=gid.id()).next_back()?;
        let id = gid.id() - first;
        Some(TileRef { gid, set, id, entry: set.tiles.get(&id) })
    }
}

/// A tile as a map uses it.
#[derive(Clone, Copy)]
pub(super) struct TileRef<'a> {
    pub gid: Gid,
    pub set: &'a Tileset,
    /// Its number in that tileset.
    #[cfg_attr(not(feature = "pictures"), allow(dead_code))]
    pub id: u32,
    /// Most tiles have nothing of their own to say.
    pub entry: Option<&'a Tile>,
}

impl<'a> TileRef<'a> {
    pub fn class(self) -> &'a str {
        self.entry.map_or("", |tile| &tile.class)
    }

    /// What the tile says, or else its whole tileset.
    pub fn build(self) -> Build {
        let own = self.entry.map(|tile| Build::of(&tile.properties, &[&tile.class]));
        own.unwrap_or_default().or(Build::of(&self.set.properties, &[&self.set.class]))
    }

    /// The size of its picture before any flip. A tileset that does not say has tiles of the map's size.
    pub fn size(self, projection: Projection) -> Vec2 {
        let width = self.entry.and_then(|tile| tile.width.or(tile.imagewidth)).or(self.set.tilewidth);
        let height = self.entry.and_then(|tile| tile.height.or(tile.imageheight)).or(self.set.tileheight);
        Vec2::new(width.unwrap_or(projection.tile.x), height.unwrap_or(projection.tile.y)).max(Vec2::ONE)
    }

    /// Its collision shapes, in pixels from the top left of its flipped picture, each with what it says of itself.
    pub fn shapes(self, projection: Projection) -> impl Iterator<Item = (Shape, Build)> + 'a {
        let size = self.size(projection);
        // The shapes are drawn on a map of one cell, on which the picture stands.
        let grid = self.set.grid.as_ref().filter(|grid| grid.orientation == "isometric");
        let cell = Projection {
            isometric: grid.is_some(),
            tile: grid.map_or(size, |grid| Vec2::new(grid.width, grid.height).max(Vec2::ONE)),
        };
        let top_left = cell.tile_foot() - size * Vec2::Y;
        let objects = self.entry.into_iter().flat_map(|tile| &tile.objectgroup.objects);
        objects.filter(|object| object.text.is_none()).map(move |object| {
            let shape = Shape::of(object, cell).map(|corner| self.gid.flip(corner - top_left, size));
            (shape, Build::of(&object.properties, &[object.class.as_deref().unwrap_or_default()]))
        })
    }
}
