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
    model::{self, Object, Template, Tile, Tileset},
    project::{Owner, Project},
    projection::Projection,
    shape::Shape,
    tiles::Gid,
    words::Build,
};
use crate::{
    LevelSource, MAX_MEBIBYTES, Warning,
    error::{Error, Locate},
};

/// Reads the files that a map names, and keeps a list of them.
pub(super) struct Reader<'a> {
    pub files: &'a dyn Files,
    pub source: LevelSource,
    pub project: Project,
    /// The templates of tiles' collision shapes.
    shape_templates: BTreeMap<PathBuf, Object>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a dyn Files, map: &Path) -> Result<Self, Error> {
        let mut source = LevelSource::default();
        let project = Project::find(files, map, &mut source)?;
        Ok(Self { files, source, project, shape_templates: BTreeMap::new() })
    }

    /// Gives a tile and its collision shapes what they inherit. `owner` is the file that the tile is in.
    fn complete(&mut self, tile: &mut Tile, owner: &Path) -> Result<(), Error> {
        tile.completed = self.project.complete(tile.properties.clone(), &tile.class, Owner::Tile);
        for shape in &mut tile.objectgroup.objects {
            if let Some(file) = shape.template.as_deref().map(|name| beside(owner, name)) {
                if !self.shape_templates.contains_key(&file) {
                    let template: Template = self.read(&file, Warning::MissingTemplate)?;
                    self.shape_templates.insert(file.clone(), template.object);
                }
                *shape = std::mem::take(shape).or(&self.shape_templates[&file]);
            }
            shape.properties =
                self.project.complete(shape.properties.clone(), shape.words()[1], Owner::Object);
        }
        Ok(())
    }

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
            set.properties = reader.project.complete(set.properties, &set.class, Owner::Tileset);
            for tile in set.tiles.values_mut() {
                reader.complete(tile, file.as_deref().unwrap_or(owner))?;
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

/// Where a tile's flipped picture is drawn, and how it is scaled.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub top_left: Vec2,
    pub scale: Vec2,
}

impl Fit {
    pub fn place(self, point: Vec2) -> Vec2 {
        self.top_left + point * self.scale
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
        let own = self.entry.map(|tile| Build::of(&tile.completed, &[&tile.class]));
        own.unwrap_or_default().or(self.tileset_build())
    }

    pub fn tileset_build(self) -> Build {
        Build::of(&self.set.properties, &[&self.set.class])
    }

    /// How a tile layer draws a picture of this size, from the bottom left of its cell.
    pub fn on_layer(self, picture: Vec2, projection: Projection) -> Fit {
        let room =
            self.gid.flip_size(if self.set.tilerendersize == "grid" { projection.tile } else { picture });
        self.fit(picture, -room * Vec2::Y, room)
    }

    /// How a picture of this size is drawn in a box.
    pub fn fit(self, picture: Vec2, corner: Vec2, room: Vec2) -> Fit {
        let flipped = self.gid.flip_size(picture);
        let mut scale = room / flipped;
        if self.set.fillmode == "preserve-aspect-fit" {
            scale = Vec2::splat(scale.min_element());
        }
        let margin = (room - flipped * scale) / 2.0;
        Fit { top_left: corner + margin + Vec2::from(self.set.tileoffset) * scale, scale }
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
            (shape, Build::of(&object.properties, &object.words()))
        })
    }
}
