//! Maps from the Tiled editor: which tiles and objects are walls, the start, targets and scenery.

#[cfg(feature = "pictures")]
pub(crate) mod art;
mod builder;
mod layers;
mod model;
mod objects;
mod project;
mod projection;
mod properties;
mod shape;
mod templates;
mod tiles;
mod tilesets;
mod words;
mod xml;

use std::{collections::BTreeSet, path::Path};

use json_file::Files;
use tile_map::{Cell, Grid, Vec2};

pub(crate) use self::model::Outline;
use self::{
    builder::Builder,
    layers::Leaf,
    model::Map,
    objects::{Objects, Placed},
    projection::Projection,
    templates::Templates,
    tilesets::{Reader, Tilesets},
};
use crate::{
    LayerSummary, Level, LevelFormat, LevelSource, Names, Warning,
    error::{Cause, Error, Locate},
};

pub(crate) fn parse(text: &str, files: &dyn Files, file: &Path, names: &Names) -> Result<Level, Error> {
    let mut map = model::parse_map(text)?;
    let projection = projection_of(&map)?;
    let mut reader = Reader::new(files, file)?;
    reader.project.complete_layers(&mut map.layers);
    let tilesets = Tilesets::load(std::mem::take(&mut map.tilesets), file, &mut reader)?;
    let leaves = layers::leaves(&map, names.walls.as_deref())?;
    let templates = Templates::load(&leaves, file, &mut reader)?;
    let mut objects = Objects::new(names, projection);
    leaves.iter().for_each(|leaf| objects.add_layer(leaf, &templates, &tilesets));
    let Objects { placed, all_names, unused, .. } = objects;
    let is_unknown = |chosen: &&String| !all_names.iter().any(|name| words::is_chosen(name, chosen));
    if let Some(unknown) = names.start.iter().chain(&names.targets).find(is_unknown) {
        return Err(Cause::NoSuchObject(unknown.clone(), all_names.into_iter().collect()).into());
    }

    let (origin, width, height) = if map.infinite {
        extent(&leaves, &placed, projection)?
    } else {
        (Cell::default(), map.width, map.height)
    };
    let mut named = BTreeSet::new();
    reader.source.images.retain(|image| named.insert(image.clone()));
    let format =
        if projection.isometric { LevelFormat::TiledIsometric } else { LevelFormat::TiledOrthogonal };
    let source = LevelSource { format, origin, unused_names: unused.into_iter().collect(), ..reader.source };
    let mut builder = Builder::new(Level { source, ..Level::new(Grid::new(width, height)?) }, projection);
    for leaf in leaves.iter().filter(|leaf| leaf.layer.kind == "tilelayer") {
        builder.add_tiles(leaf, &tilesets).at(leaf.place())?;
    }
    builder.add_objects(placed)?;

    let mut level = builder.level;
    if level.grid.wall_count() == 0 {
        level.source.warnings.push(Warning::NoWalls(leaves.into_iter().map(|leaf| leaf.path).collect()));
    }
    let LevelSource { warnings, unused_names, .. } = &mut level.source;
    warnings.extend(level.start.is_none().then(|| Warning::NoStart(unused_names.clone())));
    warnings.extend(level.targets.is_empty().then(|| Warning::NoTargets(unused_names.clone())));
    Ok(level)
}

fn projection_of(map: &Map) -> Result<Projection, Cause> {
    let isometric = match &*map.orientation {
        "orthogonal" => false,
        "isometric" => true,
        other => return Err(Cause::Orientation(other.into())),
    };
    if !(map.tilewidth >= 1.0 && map.tileheight >= 1.0) {
        return Err(Cause::Rule("a tile must be at least one pixel each way"));
    }
    if !map.infinite {
        Grid::check_size(map.width, map.height)?;
    }
    Ok(Projection { isometric, tile: Vec2::new(map.tilewidth, map.tileheight) })
}

/// The first cell and the size of an infinite map. Its own size means nothing, so it is cut to what is on it.
fn extent(
    leaves: &[Leaf<'_>],
    placed: &[Placed],
    projection: Projection,
) -> Result<(Cell, usize, usize), Error> {
    let mut all = LayerSummary::default();
    for leaf in leaves {
        let shift = builder::shift(leaf, projection);
        let counted = tiles::for_each(leaf.layer, |cell, _| {
            all.count(cell.offset(shift.x, shift.y), false, false);
            Ok(())
        });
        counted.at(leaf.place())?;
    }
    placed.iter().flat_map(|object| object.shape.bounds()).for_each(|cell| all.count(cell, false, false));
    let [left, top, right, bottom] = all.bounds.ok_or(Cause::Rule("is an infinite map with no tiles"))?;
    Ok((Cell::new(left, top), left.abs_diff(right) as usize + 1, top.abs_diff(bottom) as usize + 1))
}
