//! Objects: what each is for, and where it is in cells.

use std::collections::BTreeSet;

use tile_map::Vec2;

use super::{
    layers::{Leaf, Wall},
    model::Object,
    projection::Projection,
    shape::{SQUARE, Shape},
    templates::Templates,
    tilesets::{Fit, TileRef, Tilesets},
    words::{Build, is_chosen, is_enemy, is_spawn, is_start, mentions_wall},
};
use crate::{Names, scenery::Decor};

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

/// Gathers what the objects of a map add to its level.
pub(super) struct Objects<'a> {
    names: &'a Names,
    projection: Projection,
    pub placed: Vec<Placed>,
    /// The name and the class of every object, and the name of every layer that has one.
    pub all_names: BTreeSet<String>,
    /// The name, or else the class, of each object that adds nothing.
    pub unused: BTreeSet<String>,
}

impl<'a> Objects<'a> {
    pub fn new(names: &'a Names, projection: Projection) -> Self {
        Self { names, projection, placed: Vec::new(), all_names: BTreeSet::new(), unused: BTreeSet::new() }
    }

    pub fn add_layer(&mut self, leaf: &Leaf<'_>, templates: &Templates<'_>, tilesets: &Tilesets) {
        // Text is only ever a label.
        let objects = leaf.layer.objects.iter().map(|object| templates.resolve(object, tilesets));
        let objects: Vec<_> = objects.filter(|(object, _)| object.text.is_none()).collect();
        // A layer whose walls say that they are walls also holds things that are not, such as monsters and pickups.
        let is_mixed = objects.iter().any(|(object, _)| templates.is_called_a_wall(object));
        let unnamed_leaf = leaf.ignoring_names();
        for (object, tile) in &objects {
            let name = object.words().into_iter().find(|word| !word.is_empty());
            let is_a_thing = is_mixed && name.is_some() && !object.words().into_iter().any(mentions_wall);
            let may_be_a_wall = Build::of(&object.properties, &object.words()).is_wall();
            let placed =
                self.place(object, *tile, if is_a_thing && !may_be_a_wall { &unnamed_leaf } else { leaf });
            self.unused.extend(name.filter(|_| placed.is_empty()).map(String::from));
            self.all_names.extend(words(object, leaf).filter(|word| !word.is_empty()).map(String::from));
            self.placed.extend(placed);
        }
    }

    fn place(&self, object: &Object, tile: Option<TileRef<'_>>, leaf: &Leaf<'_>) -> Vec<Placed> {
        let projection = self.projection;
        let own = Build::of(&object.properties, &object.words())
            .or(tile.map(TileRef::tileset_build).unwrap_or_default());
        let picture = object.gid.map(|_| Picture::of(object, tile, projection));
        let placed = |role: Role, shape: Shape| Placed {
            role,
            shape: shape.map(|corner| projection.screen_to_cells(corner + leaf.offset)),
            place: format!("{}: object {}", leaf.place(), object.id),
        };
        match (self.chosen_role(object, leaf).or_else(|| self.usual_role(object, leaf, own)), picture) {
            (Some(role), None) => vec![placed(role, Shape::of(object, projection))],
            (Some(role), Some(picture)) => {
                vec![placed(role, picture.floor(projection).placed(object, projection))]
            }
            (None, None) => Vec::new(),
            (None, Some(Picture { fit, .. })) => {
                let wall = |(shape, build): (Shape, Build)| {
                    let shape = shape.map(|corner| fit.place(corner)).placed(object, projection);
                    Some(placed(Role::Shape(leaf.shape_wall(build, own)?), shape))
                };
                tile.into_iter().flat_map(|tile| tile.shapes(projection)).filter_map(wall).collect()
            }
        }
    }

    /// The role that the user gave to an object's name, class or layer.
    fn chosen_role(&self, object: &Object, leaf: &Leaf<'_>) -> Option<Role> {
        let is_named = |chosen: &String| words(object, leaf).any(|word| is_chosen(word, chosen));
        if self.names.start.iter().any(is_named) {
            Some(Role::Start)
        } else {
            self.names.targets.iter().any(is_named).then_some(Role::Target)
        }
    }

    /// The role that an object has by its name, its class, a property or its layer, unless the user gave that role
    /// to other objects.
    fn usual_role(&self, object: &Object, leaf: &Leaf<'_>, own: Build) -> Option<Role> {
        let (words, layer) = (object.words(), &*leaf.layer.name);
        let has = |name| object.properties.flag(name) == Some(true);
        let (takes_start, takes_targets) = (self.names.start.is_none(), self.names.targets.is_empty());
        if words.into_iter().any(is_enemy) || has("target") {
            takes_targets.then_some(Role::Target)
        } else if words.into_iter().any(is_start) || has("start") {
            takes_start.then_some(Role::Start)
        } else if leaf.holds_enemies {
            takes_targets.then_some(Role::Target)
        } else if words.into_iter().any(is_spawn)
            || (words == [""; 2] && (is_start(layer) || is_spawn(layer)))
        {
            takes_start.then_some(Role::Spawn)
        } else {
            words.into_iter().find_map(Decor::named).map(Role::Decor).or(leaf.wall(own).map(Role::Wall))
        }
    }
}

/// The words by which a user may choose an object.
fn words<'a>(object: &'a Object, leaf: &'a Leaf<'_>) -> impl Iterator<Item = &'a str> {
    object.words().into_iter().chain([leaf.layer.name.trim()])
}

/// Where a tile object is drawn before it is turned, in pixels from its position.
pub(super) struct Picture {
    pub fit: Fit,
    pub size: Vec2,
}

impl Picture {
    pub fn of(object: &Object, tile: Option<TileRef<'_>>, projection: Projection) -> Self {
        let natural = tile.map_or(projection.tile, |tile| tile.gid.flip_size(tile.size(projection)));
        let room = Vec2::select(object.size().cmpgt(Vec2::ZERO), object.size(), natural);
        let alignment = match tile.map_or("", |tile| &tile.set.objectalignment) {
            "" | "unspecified" if projection.isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            given => given,
        };
        let share = |low, high| {
            0.5 + (f32::from(alignment.contains(high)) - f32::from(alignment.contains(low))) / 2.0
        };
        let corner = -room * Vec2::new(share("left", "right"), share("top", "bottom"));
        let stretched = Fit { top_left: corner, scale: room / natural };
        let fit = tile.map_or(stretched, |tile| tile.fit(tile.size(projection), corner, room));
        Self { fit, size: natural * fit.scale }
    }

    /// The floor under it.
    fn floor(&self, projection: Projection) -> Shape {
        // An isometric picture stands on the cell whose bottom corner is the middle of its bottom edge.
        let foot = self.fit.top_left + self.size * Vec2::new(0.5, 1.0);
        Shape::closed(SQUARE.map(|corner| {
            if projection.isometric {
                foot - projection.cells_to_screen(corner)
            } else {
                self.fit.top_left + corner * self.size
            }
        }))
    }
}
