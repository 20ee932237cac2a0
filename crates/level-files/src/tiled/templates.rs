//! What an object inherits from its template, its tile and its class.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    layers::Leaf,
    model::{Object, Template},
    project::{Owner, Project},
    tiles::Gid,
    tilesets::{Reader, TileRef, Tilesets, beside},
    words::{Build, SOLID_PROPERTIES},
};
use crate::{Warning, error::Error};

/// Each template that a map's objects name, with its tileset.
pub(super) struct Templates<'a> {
    map_file: &'a Path,
    by_file: BTreeMap<PathBuf, (Object, Tilesets)>,
    project: Project,
}

impl<'a> Templates<'a> {
    /// This is the last reading that a map needs, so it takes the project from the reader.
    pub fn load(leaves: &[Leaf<'_>], map_file: &'a Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let mut by_file = BTreeMap::new();
        for name in leaves.iter().flat_map(|leaf| &leaf.layer.objects).flat_map(|object| &object.template) {
            let file = beside(map_file, name);
            if !by_file.contains_key(&file) {
                let Template { object, tileset } = reader.read(&file, Warning::MissingTemplate)?;
                by_file.insert(file.clone(), (object, Tilesets::load(tileset, &file, reader)?));
            }
        }
        Ok(Self { map_file, by_file, project: std::mem::take(&mut reader.project) })
    }

    /// An object as the editor shows it, and its tile if it has one. As in Tiled, its own properties come first, then
    /// those of its template, of its tile and of its class.
    pub fn resolve<'s>(&'s self, own: &Object, tilesets: &'s Tilesets) -> (Object, Option<TileRef<'s>>) {
        let template =
            own.template.as_deref().and_then(|name| self.by_file.get(&beside(self.map_file, name)));
        let mut object = template.map_or_else(|| own.clone(), |(template, _)| own.clone().or(template));
        let sets = template.filter(|_| own.gid.is_none()).map_or(tilesets, |(_, sets)| sets);
        let tile = object.gid.and_then(|gid| sets.find(Gid(gid)));
        let mut owner = Owner::Object;
        if let Some(entry) = tile.and_then(|tile| tile.entry) {
            let mut inherited = entry.properties.clone();
            // An object that is called a wall is one, even if its picture is that of a floor tile.
            if Build::called(&object.words()).is_wall() {
                inherited.0.retain(|it| !SOLID_PROPERTIES.contains(&&*it.name.to_lowercase()));
            }
            if object.words()[1].is_empty() {
                (object.class, owner) = (Some(entry.class.clone()), Owner::Tile);
            }
            object.properties = object.properties.or(inherited);
        }
        object.properties = self.project.complete(object.properties.clone(), object.words()[1], owner);
        (object, tile)
    }

    /// Whether an object's name or class, and not a property of its own, makes it a wall.
    pub fn is_called_a_wall(&self, object: &Object) -> bool {
        let defaults = self.project.complete(Default::default(), object.words()[1], Owner::Object);
        Build::of(&defaults, &object.words()).is_wall()
    }
}
