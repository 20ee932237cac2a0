//! Objects: what each is for, and where it is in cells.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use tile_map::Vec2;

use super::{
    layers::{Leaf, Wall},
    model::{Object, Template},
    projection::Projection,
    properties::{Build, plain},
    shape::{SQUARE, Shape},
    tiles::Gid,
    tilesets::{Reader, TileRef, Tilesets, beside},
};
use crate::{Warning, error::Error, scenery::Decor};

const STARTS: [&str; 5] = ["start", "squad", "player", "playerstart", "playerspawn"];

#[derive(Clone, Copy)]
pub(super) enum Role {
    Start,
    /// The start of a map that has nothing plainer.
    Spawn,
    Target,
    Decor(Decor),
    Wall(Wall),
    /// A collision shape in an object's tile.
    Shape(Wall),
}

/// Something that an object adds to the level.
pub(super) struct Placed {
    pub role: Role,
    /// In the file's cells.
    pub shape: Shape,
    /// What an error calls it.
    pub place: String,
}

/// Whether a name or a class stands for enemies, or for where they come in.
pub(super) fn is_enemy(word: &str) -> bool {
    let word = plain(word);
    let rest = ["targets", "target", "enemies", "enemy"].iter().find_map(|noun| word.strip_prefix(noun));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("spawn") || rest == "start")
}

/// Each template that a map's objects name, with its tileset.
pub(super) struct Templates<'a> {
    map_file: &'a Path,
    by_file: BTreeMap<PathBuf, (Object, Tilesets)>,
}

impl<'a> Templates<'a> {
    pub fn load(leaves: &[Leaf<'_>], map_file: &'a Path, reader: &mut Reader<'_>) -> Result<Self, Error> {
        let mut by_file = BTreeMap::new();
        for name in leaves.iter().flat_map(|leaf| &leaf.layer.objects).flat_map(|object| &object.template) {
            let file = beside(map_file, name);
            if !by_file.contains_key(&file) {
                let Template { object, tileset } = reader.read(&file, Warning::MissingTemplate)?;
                by_file.insert(file.clone(), (object, Tilesets::load(tileset, &file, reader)?));
            }
        }
        Ok(Self { map_file, by_file })
    }

    /// An object with its template taken into account, and its tile if it has one.
    pub fn resolve<'s>(&'s self, own: &Object, tilesets: &'s Tilesets) -> (Object, Option<TileRef<'s>>) {
        let template =
            own.template.as_deref().and_then(|name| self.by_file.get(&beside(self.map_file, name)));
        let object = template.map_or_else(|| own.clone(), |(template, _)| own.clone().or(template));
        let sets = template.filter(|_| own.gid.is_none()).map_or(tilesets, |(_, sets)| sets);
        let tile = object.gid.and_then(|gid| sets.find(Gid(gid)));
        (object, tile)
    }
}

/// What one object adds to the level. Text is only ever a label.
pub(super) fn place(
    object: &Object,
    tile: Option<TileRef<'_>>,
    leaf: &Leaf<'_>,
    projection: Projection,
) -> Vec<Placed> {
    if object.text.is_some() {
        return Vec::new();
    }
    let class = object.class.as_deref().filter(|class| !class.is_empty());
    let own =
        Build::of(&object.properties, class.as_slice()).or(tile.map(TileRef::build).unwrap_or_default());
    let picture = object.gid.map(|_| Picture::of(object, tile, projection));
    let placed = |role: Role, shape: Shape| Placed {
        role,
        shape: shape.map(|corner| projection.screen_to_cells(corner + leaf.offset)),
        place: format!("{}: object {}", leaf.place(), object.id),
    };
    match (mark(object, tile, leaf).or(leaf.wall(own).map(Role::Wall)), picture) {
        (Some(role), None) => vec![placed(role, Shape::of(object, projection))],
        (Some(role), Some(picture)) => {
            vec![placed(role, picture.floor(projection).placed(object, projection))]
        }
        (None, None) => Vec::new(),
        (None, Some(Picture { top_left, scale, .. })) => {
            let wall = |(shape, build): (Shape, Build)| {
                let shape = shape.map(|corner| top_left + corner * scale).placed(object, projection);
                Some(placed(Role::Shape(leaf.shape_wall(build, own)?), shape))
            };
            tile.into_iter().flat_map(|tile| tile.shapes(projection)).filter_map(wall).collect()
        }
    }
}

/// The role that an object has by its name, its class, a property or its layer, other than that of a wall.
fn mark(object: &Object, tile: Option<TileRef<'_>>, leaf: &Leaf<'_>) -> Option<Role> {
    let class = object.class.as_deref().filter(|class| !class.is_empty()).or(tile.map(TileRef::class));
    let words = [object.name.as_deref(), class].map(|word| word.unwrap_or_default().trim());
    let is_called = |known: &[&str]| words.iter().any(|word| known.contains(&&*plain(word)));
    let has =
        |name| object.properties.flag(name).or_else(|| tile?.entry?.properties.flag(name)) == Some(true);
    if words.into_iter().any(is_enemy) || has("target") {
        Some(Role::Target)
    } else if is_called(&STARTS) || has("start") {
        Some(Role::Start)
    } else if leaf.holds_enemies {
        Some(Role::Target)
    } else if is_called(&["spawn"]) {
        Some(Role::Spawn)
    } else {
        words.into_iter().find_map(Decor::named).map(Role::Decor)
    }
}

/// Where a tile object is drawn before it is turned, in pixels from its position.
pub(super) struct Picture {
    pub top_left: Vec2,
    pub size: Vec2,
    scale: Vec2,
}

impl Picture {
    pub fn of(object: &Object, tile: Option<TileRef<'_>>, projection: Projection) -> Self {
        let natural = tile.map_or(projection.tile, |tile| tile.gid.flip_size(tile.size(projection)));
        let size = Vec2::select(object.size().cmpgt(Vec2::ZERO), object.size(), natural);
        let alignment = match tile.map_or("", |tile| &tile.set.objectalignment) {
            "" | "unspecified" if projection.isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            given => given,
        };
        let share = |low, high| {
            0.5 + (f32::from(alignment.contains(high)) - f32::from(alignment.contains(low))) / 2.0
        };
        let (anchor, scale) = (Vec2::new(share("left", "right"), share("top", "bottom")), size / natural);
        let offset = tile.map_or(Vec2::ZERO, |tile| tile.set.tileoffset.into());
        Self { top_left: offset * scale - size * anchor, size, scale }
    }

    /// The floor under it.
    fn floor(&self, projection: Projection) -> Shape {
        // An isometric picture stands on the cell whose bottom corner is the middle of its bottom edge.
        let foot = self.top_left + self.size * Vec2::new(0.5, 1.0);
        Shape::closed(SQUARE.map(|corner| {
            if projection.isometric {
                foot - projection.cells_to_screen(corner)
            } else {
                self.top_left + corner * self.size
            }
        }))
    }
}
