//! Putting a map's tiles and objects on the level's grid.

use std::collections::BTreeMap;

use tile_map::{Cell, Vec2};

use super::{
    layers::{Leaf, MAX_CELLS, Wall},
    objects::{Placed, Role},
    projection::Projection,
    shape::Shape,
    tiles,
    tilesets::{TileRef, Tilesets},
};
use crate::{
    LayerSummary, Level,
    error::{Cause, Error, Locate},
    scenery::Decor,
};

/// An object in a wall moves to the nearest floor within this many cells.
const NUDGE: f32 = 2.0;
/// A tile's collision shapes count this far from its cell.
const SHAPE_REACH: i32 = 256;

pub(super) struct Builder {
    pub level: Level,
    projection: Projection,
    /// How many times a cell has been taken.
    work: usize,
}

/// What one tile adds to the level on one layer, in cells from where the file has it.
struct Stamp {
    walls: Vec<(Cell, Wall)>,
    decor: Option<(Cell, Decor)>,
}

impl Stamp {
    fn of(tile: Option<TileRef<'_>>, leaf: &Leaf<'_>, projection: Projection) -> Self {
        let (cell, own) = (shift(leaf, projection), tile.map(TileRef::build).unwrap_or_default());
        let words = [leaf.layer.name.trim(), &leaf.layer.class, tile.map_or("", TileRef::class)];
        let decor = words.into_iter().find_map(Decor::named).map(|decor| (cell, decor));
        let mut walls = Vec::from_iter(leaf.wall(own).map(|wall| (cell, wall)));
        if let Some(tile) = tile.filter(|_| walls.is_empty()) {
            let (fit, foot) =
                (tile.on_layer(tile.size(projection), projection), leaf.offset + projection.tile_foot());
            let reach = [-SHAPE_REACH, SHAPE_REACH].map(|by| cell.offset(by, by));
            for (shape, build) in tile.shapes(projection) {
                let cells =
                    shape.map(|corner| projection.screen_to_cells(foot + fit.place(corner))).cells(reach);
                walls.extend(cells.into_iter().filter_map(|cell| Some((cell, leaf.shape_wall(build, own)?))));
                walls.sort_by_key(|&(cell, wall)| (cell, wall as u8));
                walls.dedup_by_key(|&mut (cell, _)| cell);
            }
        }
        Self { walls, decor }
    }
}

/// How many cells a layer's offset moves its tiles. Each goes to the cell that its middle is drawn in.
pub(super) fn shift(leaf: &Leaf<'_>, projection: Projection) -> Cell {
    Cell::at(projection.screen_to_cells(leaf.offset) + 0.5)
}

impl Builder {
    pub fn new(level: Level, projection: Projection) -> Self {
        Self { level, projection, work: 0 }
    }

    pub fn add_tiles(&mut self, leaf: &Leaf<'_>, tilesets: &Tilesets) -> Result<(), Cause> {
        let mut summary = LayerSummary { name: leaf.path.clone(), ..LayerSummary::default() };
        let (mut stamps, origin) = (BTreeMap::new(), self.level.source.origin);
        tiles::for_each(leaf.layer, |own, gid| {
            let stamp =
                stamps.entry(gid.0).or_insert_with(|| Stamp::of(tilesets.find(gid), leaf, self.projection));
            summary.count(own, gid.is_flipped(), !stamp.walls.is_empty());
            let on_level = |by: Cell| {
                own.offset(by.x, by.y).offset(origin.x.saturating_neg(), origin.y.saturating_neg())
            };
            stamp
                .decor
                .into_iter()
                .try_for_each(|(by, decor)| self.take(on_level(by), Role::Decor(decor)))?;
            stamp.walls.iter().try_for_each(|&(by, wall)| self.take(on_level(by), Role::Wall(wall)))
        })?;
        self.level.source.layers.push(summary);
        Ok(())
    }

    /// Starts and targets come last, since they need all the walls. Of several starts, the first counts.
    pub fn add_objects(&mut self, mut objects: Vec<Placed>) -> Result<(), Error> {
        objects.sort_by_key(|object| match object.role {
            Role::Decor(_) | Role::Wall(_) | Role::Shape(_) => 0,
            Role::Start | Role::Target => 1,
            Role::Spawn => 2,
        });
        let origin = self.level.source.origin.corner();
        objects.into_iter().try_for_each(|Placed { role, shape, place }| {
            self.add_object(role, &shape.map(|corner| corner - origin)).at(place)
        })
    }

    fn add_object(&mut self, role: Role, shape: &Shape) -> Result<(), Cause> {
        match role {
            Role::Start | Role::Spawn if self.level.start.is_some() => {}
            Role::Start | Role::Spawn => self.level.start = Some(self.fitted(shape.centre())?),
            Role::Target => self.level.targets.push(self.fitted(shape.centre())?),
            Role::Decor(_) | Role::Wall(_) | Role::Shape(_) => {
                let last = Cell::new(self.level.grid.width() as i32 - 1, self.level.grid.height() as i32 - 1);
                let mut cells = shape.cells([Cell::default(), last]);
                // However small an object is, somebody put it there. A speck on a tile is only a detail.
                if cells.is_empty() && !matches!(role, Role::Shape(_)) {
                    cells.push(Cell::at(shape.centre()));
                }
                cells.into_iter().try_for_each(|cell| self.take(cell, role))?;
            }
        }
        Ok(())
    }

    fn fitted(&self, pos: Vec2) -> Result<Vec2, Cause> {
        let grid = &self.level.grid;
        tile_map::nearest_fit(pos, NUDGE, 0.25, |point| grid.fits(point, 0.25))
            .ok_or(if grid.contains(Cell::at(pos)) { Cause::InWall(pos) } else { Cause::OffMap(pos) })
    }

    /// A door stands in place of any wall, and a high wall in place of a low one. What is off the map is wall already.
    fn take(&mut self, cell: Cell, role: Role) -> Result<(), Cause> {
        self.work += 1;
        Cause::check_limit(self.work, MAX_CELLS, "cells in all walls and scenery together")?;
        let Level { grid, low_walls, doors, scenery, .. } = &mut self.level;
        match role {
            _ if !grid.contains(cell) => {}
            Role::Decor(decor) => scenery.add(decor, cell),
            Role::Wall(wall) | Role::Shape(wall) => {
                match wall {
                    Wall::Door => {
                        low_walls.remove(&cell);
                        doors.insert(cell);
                    }
                    Wall::High => _ = low_walls.remove(&cell),
                    Wall::Low => low_walls.extend((!grid.is_wall(cell)).then_some(cell)),
                }
                grid.set_wall(cell, true)?;
            }
            Role::Start | Role::Spawn | Role::Target => {}
        }
        Ok(())
    }
}
