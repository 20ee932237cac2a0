//! Maps from the Tiled editor: which tiles and objects are walls, the start, targets and scenery.

#[cfg(feature = "pictures")]
pub(crate) mod art;
mod builder;
mod layers;
mod model;
mod objects;
mod projection;
mod properties;
mod shape;
mod tiles;
mod tilesets;
mod xml;

use std::{collections::BTreeSet, path::Path};

use json_file::Files;
use tile_map::{Cell, Grid, Vec2};

use self::{
    builder::Builder,
    layers::Leaf,
    model::Map,
    objects::{Placed, Templates},
    projection::Projection,
    tilesets::{Reader, Tilesets},
};
use crate::{
    LayerSummary, Level, LevelFormat, LevelSource, Warning,
    error::{Cause, Error, Locate},
};

pub(crate) fn parse(text: &str, files: &dyn Files, file: &Path, walls: Option<&str>) -> Result<Level, Error> {
    let mut map = model::parse_map(text)?;
    let projection = projection_of(&map)?;
    let mut reader = Reader { files, source: LevelSource::default() };
    let tilesets = Tilesets::load(std::mem::take(&mut map.tilesets), file, &mut reader)?;
    let leaves = layers::leaves(&map, walls)?;
    let templates = Templates::load(&leaves, file, &mut reader)?;
    let mut placed = Vec::new();
    for leaf in &leaves {
        for (object, tile) in leaf.layer.objects.iter().map(|object| templates.resolve(object, &tilesets)) {
            placed.extend(objects::place(&object, tile, leaf, projection));
        }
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
    let source = LevelSource { format, origin, ..reader.source };
    let mut builder = Builder::new(Level { source, ..Level::new(Grid::new(width, height)?) }, projection);
    for leaf in leaves.iter().filter(|leaf| leaf.layer.kind == "tilelayer") {
        builder.add_tiles(leaf, &tilesets).at(leaf.place())?;
    }
    builder.add_objects(placed)?;

    let mut level = builder.level;
    if level.grid.wall_count() == 0 {
        level.source.warnings.push(Warning::NoWalls(leaves.into_iter().map(|leaf| leaf.path).collect()));
    }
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
