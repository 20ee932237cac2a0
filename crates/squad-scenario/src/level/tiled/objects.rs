//! Objects: what each is for, and where it is in cells.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use squad_core::{Cell, Vec2};

use super::{
    model::{self, Object, Properties, Template},
    tiles::{Gid, Tilesets, beside},
};
use crate::{
    error::{Error, Locate},
    file::read_text,
};

/// How a map's pixels lie on its cells.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub isometric: bool,
    pub tile: Vec2,
}

impl Projection {
    /// An object's coordinates. On an isometric map both run along the grid, in units of the tile's height.
    fn to_cells(self, position: Vec2) -> Vec2 {
        position / if self.isometric { Vec2::splat(self.tile.y) } else { self.tile }
    }

    /// An offset on the screen, in cells.
    pub fn screen_to_cells(self, offset: Vec2) -> Vec2 {
        let tiles = offset / self.tile;
        if self.isometric { Vec2::new(tiles.y + tiles.x, tiles.y - tiles.x) } else { tiles }
    }

    fn cells_to_screen(self, cells: Vec2) -> Vec2 {
        self.tile * if self.isometric { Vec2::new(cells.x - cells.y, cells.x + cells.y) / 2.0 } else { cells }
    }
}

/// An object with its template and its tile taken into account.
pub(super) struct Placed {
    /// Its name and its class, in lower case.
    words: [String; 2],
    pub properties: Properties,
    /// Its outline in cells. A point has all of its corners in one place.
    corners: Vec<Vec2>,
}

impl Placed {
    /// Whether its name or class is one of some words, or the first of them is a property that is set.
    pub fn is(&self, words: &[&str]) -> bool {
        self.words.iter().any(|own| words.contains(&&**own)) || self.properties.flag(words[0]) == Some(true)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    pub fn centre(&self) -> Vec2 {
        self.corners.iter().sum::<Vec2>() / self.corners.len().max(1) as f32
    }

    /// The cell of its centre, and each cell between two others whose middle it covers.
    pub fn cells(&self, first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
        let low = Cell::at(
            self.corners.iter().fold(last.centre(), |low, &corner| low.min(corner)).max(first.centre()),
        );
        let high = Cell::at(
            self.corners.iter().fold(first.centre(), |high, &corner| high.max(corner)).min(last.centre()),
        );
        let mut covered = Cell::between(low, high).filter(|cell| self.covers(cell.centre())).peekable();
        let too_small = covered.peek().is_none().then(|| Cell::at(self.centre()));
        covered.chain(too_small)
    }

    /// A point is inside if a ray from it crosses the outline an odd number of times.
    fn covers(&self, point: Vec2) -> bool {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let crossed = edges.filter(|(a, b)| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
        });
        crossed.count() % 2 == 1
    }
}

/// Places a map's objects, reading each template once.
pub(super) struct Placer<'a> {
    pub map_file: &'a Path,
    pub projection: Projection,
    pub tilesets: &'a Tilesets,
    pub templates: BTreeMap<PathBuf, (Object, Tilesets)>,
}

impl Placer<'_> {
    /// `offset` is that of the object's layer, in cells.
    pub fn place(&mut self, own: &Object, offset: Vec2) -> Result<Placed, Error> {
        let file = own.template.as_deref().map(|template| beside(self.map_file, template));
        if let Some(file) = file.as_ref().filter(|file| !self.templates.contains_key(*file)) {
            let Template { object, tileset } = model::parse(&read_text(file)?).in_file(&**file)?;
            self.templates.insert(file.clone(), (object, Tilesets::load(tileset, file)?));
        }
        let (template, template_sets) =
            file.map_or((own, self.tilesets), |file| (&self.templates[&file].0, &self.templates[&file].1));
        let tile = own.gid.map(|gid| (self.tilesets, gid)).or(template.gid.map(|gid| (template_sets, gid)));
        let (set, entry) = tile.and_then(|(sets, gid)| sets.find(Gid(gid))).unzip();
        let entry = entry.flatten();

        let word = |words: [Option<&String>; 3]| {
            words.into_iter().flatten().find(|word| !word.is_empty()).map(|word| word.trim().to_lowercase())
        };
        let name = word([own.name.as_ref(), template.name.as_ref(), None]);
        let class = word([own.class.as_ref(), template.class.as_ref(), entry.map(|tile| &tile.class)]);
        let inherited =
            [Some(&own.properties), Some(&template.properties), entry.map(|tile| &tile.properties)];

        let size = Vec2::new(
            own.width.or(template.width).unwrap_or(0.0),
            own.height.or(template.height).unwrap_or(0.0),
        );
        let outline = match tile {
            Some(_) => self.tile_outline(size, set.map_or("", |set| &set.objectalignment)),
            None => shape_outline(own, template, size)
                .into_iter()
                .map(|corner| self.projection.to_cells(corner))
                .collect(),
        };
        // Tiled turns an object on the screen, about its position.
        let turn = Vec2::from_angle(own.rotation.or(template.rotation).unwrap_or(0.0).to_radians());
        let (projection, position) =
            (self.projection, self.projection.to_cells(Vec2::new(own.x, own.y)) + offset);
        let placed = |corner: Vec2| {
            position + projection.screen_to_cells(turn.rotate(projection.cells_to_screen(corner)))
        };
        Ok(Placed {
            words: [name, class].map(Option::unwrap_or_default),
            properties: Properties(
                inherited.into_iter().flatten().flat_map(|properties| properties.0.clone()).collect(),
            ),
            corners: outline.into_iter().map(placed).collect(),
        })
    }

    /// The floor under a tile object, in cells from its position.
    fn tile_outline(&self, size: Vec2, alignment: &str) -> Vec<Vec2> {
        let Projection { isometric, .. } = self.projection;
        let alignment = match alignment {
            "" | "unspecified" if isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            given => given,
        };
        let share = |low: &str, high: &str| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let top_left = -size * Vec2::new(share("left", "right"), share("top", "bottom"));
        if isometric {
            // The picture stands on the cell whose bottom corner is the middle of its bottom edge.
            let foot = self.projection.screen_to_cells(top_left + size * Vec2::new(0.5, 1.0));
            return SQUARE.map(|corner| foot - corner).into();
        }
        SQUARE.map(|corner| self.projection.screen_to_cells(top_left + corner * size)).into()
    }
}

const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];

/// An outline from the object's position, in its own coordinates.
fn shape_outline(own: &Object, template: &Object, size: Vec2) -> Vec<Vec2> {
    match own.polygon.as_ref().or(template.polygon.as_ref()) {
        Some(points) => points.iter().map(|point| Vec2::new(point.x, point.y)).collect(),
        None if own.ellipse || template.ellipse => (0..32_u8)
            .map(|step| (Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 32.0) + 1.0) * size / 2.0)
            .collect(),
        None => SQUARE.map(|corner| corner * size).into(),
    }
}
