//! Maps from the Tiled editor: which tiles and objects are walls, the start, targets and scenery.

mod model;
mod objects;
mod tiles;
mod xml;

use std::{collections::BTreeMap, path::Path};

use squad_core::{Cell, EditError, Grid, GridError, Vec2};

use self::{
    model::{Layer, Map},
    objects::{Placed, Placer, Projection},
    tiles::Tilesets,
};
use super::{LayerSummary, Level, LevelFormat, scenery::Decor};
use crate::error::{Cause, Error, Locate, check_limit};

const WALL_LAYERS: [&str; 7] = ["walls", "wall", "collision", "collisions", "solid", "solids", "obstacles"];
const LOW_LAYERS: [&str; 5] = ["low", "low walls", "low-walls", "low_walls", "lowwalls"];
const STARTS: [&str; 7] =
    ["start", "squad", "spawn", "player", "player-start", "player_start", "player start"];
const TARGETS: [&str; 4] = ["target", "targets", "enemy", "enemies"];
/// An object in a wall moves to the nearest floor within this many cells.
const NUDGE: f32 = 2.0;
/// Compression lets a small file hold very many, so this bounds the time that reading one takes.
const MAX_TILE_CELLS: usize = 8 * Grid::MAX_SIDE * Grid::MAX_SIDE;

/// A tile layer or an object layer, with what it inherits from its groups.
struct Leaf<'a> {
    layer: &'a Layer,
    path: String,
    /// Whether it is walls, if it or a group says either way.
    solid: Option<bool>,
    /// The same for low walls.
    low: Option<bool>,
    offset: Vec2,
}

pub(super) fn parse(text: &str, file: &Path, walls: Option<&str>) -> Result<Level, Error> {
    let mut map: Map = model::parse(text)?;
    let (format, isometric) = match &*map.orientation {
        "orthogonal" => (LevelFormat::TiledOrthogonal, false),
        "isometric" => (LevelFormat::TiledIsometric, true),
        other => return Err(Cause::Orientation(other.into()).into()),
    };
    if !(map.tilewidth >= 1.0 && map.tileheight >= 1.0) {
        return Err(Cause::Rule("a tile must be at least one pixel each way").into());
    }
    if !map.infinite {
        Grid::check_size(map.width, map.height)?;
    }
    let projection = Projection { isometric, tile: Vec2::new(map.tilewidth, map.tileheight) };
    let tilesets = Tilesets::load(std::mem::take(&mut map.tilesets), file)?;
    let leaves = leaves(&map, walls)?;

    let (origin, width, height) = extent(&map, &leaves)?;
    let mut builder = Builder {
        level: Level::bare(Grid::new(width, height)?),
        origin,
        chosen_walls: walls.is_some(),
        marks: Vec::new(),
    };
    let mut placer = Placer { map_file: file, projection, tilesets: &tilesets, templates: BTreeMap::new() };
    for leaf in &leaves {
        let place = format!("layer {:?}", leaf.path);
        if leaf.layer.kind == "tilelayer" {
            builder.add_tiles(leaf, &tilesets).at(&place)?;
        }
        for object in &leaf.layer.objects {
            let placed = placer.place(object, projection.screen_to_cells(leaf.offset) - origin.corner())?;
            builder.add_object(leaf, &placed, format!("{place}: object {}", object.id));
        }
    }

    let mut level = builder.finish()?;
    let template_files =
        placer.templates.into_iter().flat_map(|(file, (_, sets))| sets.files.into_iter().chain([file]));
    level.source.files = template_files.chain(tilesets.files.iter().cloned()).collect();
    (level.source.format, level.source.origin, level.source.images) = (format, origin, tilesets.images);
    Ok(level)
}

fn leaves<'a>(map: &'a Map, walls: Option<&str>) -> Result<Vec<Leaf<'a>>, Cause> {
    fn gather<'a>(
        layers: &'a [Layer],
        group: Option<&Leaf<'_>>,
        walls: Option<&str>,
        leaves: &mut Vec<Leaf<'a>>,
    ) {
        for layer in layers {
            let path =
                group.map_or_else(|| layer.name.clone(), |group| format!("{}/{}", group.path, layer.name));
            let solid = match walls {
                Some(walls) => {
                    [&path, &layer.name].iter().any(|name| name.eq_ignore_ascii_case(walls)).then_some(true)
                }
                None => {
                    layer.properties.flag("solid").or(is_one_of(&layer.name, &WALL_LAYERS).then_some(true))
                }
            };
            let offset =
                Vec2::new(layer.offsetx, layer.offsety) + group.map_or(Vec2::ZERO, |group| group.offset);
            let low = layer.properties.flag("low").or(is_one_of(&layer.name, &LOW_LAYERS).then_some(true));
            let (solid, low) =
                (solid.or(group.and_then(|group| group.solid)), low.or(group.and_then(|group| group.low)));
            let leaf = Leaf { layer, path, solid, low, offset };
            gather(&layer.layers, Some(&leaf), walls, leaves);
            leaves.extend(matches!(&*layer.kind, "tilelayer" | "objectgroup").then_some(leaf));
        }
    }
    let mut leaves = Vec::new();
    gather(&map.layers, None, walls, &mut leaves);
    if let Some(name) = walls.filter(|_| leaves.iter().all(|leaf| leaf.solid.is_none())) {
        return Err(Cause::NoSuchLayer {
            name: name.into(),
            known: leaves.into_iter().map(|leaf| leaf.path).collect(),
        });
    }
    let sizes = leaves.iter().flat_map(|Leaf { layer, .. }| {
        let whole = layer.data.iter().map(|_| (layer.width, layer.height));
        whole.chain(layer.chunks.iter().map(|chunk| (chunk.width, chunk.height)))
    });
    let cells =
        sizes.fold(0_usize, |cells, (width, height)| cells.saturating_add(width.saturating_mul(height)));
    check_limit(cells, MAX_TILE_CELLS, "cells in all layers together").map(|()| leaves)
}

/// The first cell and the size. An infinite map's own size means nothing, so it is cut to its tiles.
fn extent(map: &Map, leaves: &[Leaf<'_>]) -> Result<(Cell, usize, usize), Error> {
    if !map.infinite {
        return Ok((Cell::default(), map.width, map.height));
    }
    let mut all = LayerSummary::default();
    for leaf in leaves {
        let counted = tiles::for_each(leaf.layer, |cell, _| {
            all.count(cell, false, false);
            Ok(())
        });
        counted.at(format_args!("layer {:?}", leaf.path))?;
    }
    let [left, top, right, bottom] = all.bounds.ok_or(Cause::Rule("is an infinite map with no tiles"))?;
    Ok((Cell::new(left, top), left.abs_diff(right) as usize + 1, top.abs_diff(bottom) as usize + 1))
}

fn is_one_of(name: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(name.trim()))
}

#[derive(Clone, Copy)]
enum Wall {
    High,
    Low,
}

struct Builder {
    level: Level,
    origin: Cell,
    /// Whether the user named the wall layer, which leaves `solid` properties no say.
    chosen_walls: bool,
    /// Whether each is the start, where it is, and what an error calls it. They wait for all the walls.
    marks: Vec<(bool, Vec2, String)>,
}

impl Builder {
    /// What a tile or an object builds, given its own properties. A layer that is marked as not solid has no walls. On
    /// any other, the own word comes first, and whatever is low is solid unless it says otherwise.
    fn wall(&self, leaf: &Leaf<'_>, own: impl Fn(&str) -> Option<bool>) -> Option<Wall> {
        let low = own("low").or(leaf.low) == Some(true);
        let solid = own("solid").or(low.then_some(true)).filter(|_| !self.chosen_walls).or(leaf.solid);
        (leaf.solid != Some(false) && solid == Some(true)).then_some(if low { Wall::Low } else { Wall::High })
    }

    /// Where a high wall and a low one share a cell, the high one stands.
    fn build(&mut self, cell: Cell, wall: Wall) -> Result<(), GridError> {
        match wall {
            Wall::High => _ = self.level.low.remove(&cell),
            Wall::Low if !self.level.grid.is_wall(cell) => _ = self.level.low.insert(cell),
            Wall::Low => {}
        }
        self.level.grid.set_wall(cell, true)
    }

    fn add_tiles(&mut self, leaf: &Leaf<'_>, tilesets: &Tilesets) -> Result<(), Cause> {
        let mut summary = LayerSummary { name: leaf.path.clone(), ..LayerSummary::default() };
        let layer_decor = Decor::named(leaf.layer.name.trim());
        tiles::for_each(leaf.layer, |own, gid| {
            let (cell, wall) = (
                Cell::new(own.x - self.origin.x, own.y - self.origin.y),
                self.wall(leaf, |name| tilesets.flag(gid, name)),
            );
            summary.count(own, gid.is_flipped(), wall.is_some());
            let decor = layer_decor.or_else(|| Decor::named(&tilesets.find(gid)?.1?.class));
            decor.into_iter().for_each(|decor| self.level.scenery.add(decor, cell));
            Ok(wall.map_or(Ok(()), |wall| self.build(cell, wall))?)
        })?;
        self.level.source.layers.push(summary);
        Ok(())
    }

    fn add_object(&mut self, leaf: &Leaf<'_>, object: &Placed, place: String) {
        let last = Cell::new(self.level.grid.width() as i32 - 1, self.level.grid.height() as i32 - 1);
        if object.is(&STARTS) {
            self.marks.push((true, object.centre(), place));
        } else if object.is(&TARGETS) || is_one_of(&leaf.layer.name, &TARGETS) {
            self.marks.push((false, object.centre(), place));
        } else if let Some(decor) = object.words().find_map(Decor::named) {
            object.cells(Cell::default(), last).for_each(|cell| self.level.scenery.add(decor, cell));
        } else if let Some(wall) = self.wall(leaf, |name| object.properties.flag(name)) {
            // The part of a wall that is off the map is wall already.
            object.cells(Cell::default(), last).for_each(|cell| _ = self.build(cell, wall));
        }
    }

    /// A map made for another game may have several starts. The first one counts.
    fn finish(mut self) -> Result<Level, Error> {
        for (is_start, pos, place) in self.marks {
            let grid = &self.level.grid;
            let fitted = tile_map::nearest_fit(pos, NUDGE, 0.25, |point| grid.fits(point, 0.25));
            let refusal =
                if grid.contains(Cell::at(pos)) { EditError::InWall(pos) } else { EditError::OffMap(pos) };
            match (is_start, self.level.start) {
                (true, Some(_)) => {}
                (true, None) => self.level.start = Some(fitted.ok_or(refusal).at(place)?),
                (false, _) => self.level.targets.push(fitted.ok_or(refusal).at(place)?),
            }
        }
        Ok(self.level)
    }
}
