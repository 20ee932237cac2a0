//! The map as each kind of traveller sees it: which doors are walls, which gaps are too narrow, and what is connected.

use alloc::{sync::Arc, vec::Vec};

use glam::Vec2;
use tile_map::{Cell, Grid, Regions};

use crate::{
    map::{
        Map, Tile,
        doors::{Doors, Opener},
    },
    math::mix,
};

/// All that decides where a body can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traveller {
    /// How many cells across it is.
    size: u8,
    opener: Opener,
}

impl Traveller {
    #[inline]
    pub fn new(radius: f32, opener: Opener, (map, doors): (&Map, &Doors)) -> Self {
        // Those whom no door tells apart share a layer.
        let is_told_apart = map.has_doors() && (opener == Opener::Targets || !doors.rules().is_empty());
        let size = (2.0 * radius - 1e-4) as u8 + 1;
        Self { size, opener: if is_told_apart { opener } else { Opener::Teams } }
    }
}

/// Clones of a simulation share its grid and its regions until a tile changes.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    traveller: Traveller,
    /// The walls, without the doors that the traveller may open.
    pub grid: Arc<Grid>,
    pub regions: Arc<Regions>,
    /// It differs from that of any other layer, and of this one before any change. Caches go by it.
    pub stamp: u64,
}

impl Layer {
    /// Where the centre of a body is that stands at a cell.
    #[inline]
    pub fn point_of(&self, cell: Cell) -> Vec2 {
        cell.corner() + f32::from(self.traveller.size) / 2.0
    }

    #[inline]
    pub fn is_wide(&self) -> bool {
        self.traveller.size > 1
    }

    /// The cell at which a body at a point stands, whether or not it fits there.
    #[inline]
    pub fn cell_under(&self, point: Vec2) -> Cell {
        Cell::at(point - f32::from(self.traveller.size - 1) / 2.0)
    }

    /// The nearest cell to a point at which a body fits, and from which it sees the point.
    #[inline]
    pub fn cell_near(&self, point: Vec2) -> Option<Cell> {
        let rank = |cell: &Cell| self.point_of(*cell).distance_squared(point).to_bits();
        Some(self.cell_under(point))
            .filter(|&cell| self.fits(cell))
            .or_else(|| self.cells_touching(point).min_by_key(rank))
    }

    /// Each cell at which a body fits and is at a point, or as good as. A wide body cannot stand everywhere, so for that one
    /// it is enough to be beside the point.
    pub fn cells_touching(&self, point: Vec2) -> impl Iterator<Item = Cell> {
        let (middle, size) = (self.cell_under(point), self.traveller.size);
        let reach = if self.is_wide() && !self.fits(middle) { i32::from(size) / 2 + 1 } else { 0 };
        let is_beside = move |cell| reach == 0 || self.grid.sees(self.point_of(cell), point);
        Cell::between(middle.offset(-reach, -reach), middle.offset(reach, reach))
            .filter(move |&it| self.fits(it) && is_beside(it))
    }

    #[inline]
    fn fits(&self, cell: Cell) -> bool {
        if self.is_wide() {
            self.grid.room_in_row(cell, self.traveller.size) & 1 == 1
        } else {
            !self.grid.is_wall(cell)
        }
    }
}

/// A layer for each kind of traveller that has been seen. They follow from the map, so snapshots leave them out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    layers: Vec<Layer>,
    /// The hash of the map and the doors that they are for.
    made_for: u64,
    stamps: u64,
}

impl Layers {
    /// The layer has to have been prepared.
    #[inline]
    pub fn of(&self, traveller: Traveller) -> &Layer {
        self.layers.iter().find(|layer| layer.traveller == traveller).unwrap_or(&self.layers[0])
    }

    /// Makes a traveller's layer, unless there is one. The edits do this too, so that a tick seldom has to.
    #[inline]
    pub fn prepare(&mut self, traveller: Traveller, (map, doors): (&Map, &Doors)) {
        if self.layers.iter().all(|layer| layer.traveller != traveller) {
            self.follow((map, doors));
            let mut grid = map.grid().clone();
            open_doors(&mut grid, traveller, (map, doors));
            let regions = Arc::new(Regions::new(&grid, traveller.size));
            self.stamps += 1;
            self.layers.push(Layer { traveller, grid: Arc::new(grid), regions, stamp: self.stamps });
        }
    }

    /// Starts again if the map is not the one that they were made for, as after a rollback or on a new level.
    #[inline]
    pub fn follow(&mut self, (map, doors): (&Map, &Doors)) {
        if core::mem::replace(&mut self.made_for, mix(map.hash(), doors.hash())) == self.made_for {
            return;
        }
        for layer in &mut self.layers {
            let grid = Arc::make_mut(&mut layer.grid);
            grid.copy_from(map.grid());
            open_doors(grid, layer.traveller, (map, doors));
            Arc::make_mut(&mut layer.regions).rebuild(grid);
            self.stamps += 1;
            layer.stamp = self.stamps;
        }
    }

    /// Repairs them after some cells of the map that they followed have changed.
    pub fn repair(&mut self, changed: &[(Cell, Tile)], (map, doors): (&Map, &Doors)) {
        self.made_for = mix(map.hash(), doors.hash());
        for layer in &mut self.layers {
            let is_wall = |cell| !doors.is_passable(map, cell, layer.traveller.opener);
            let cells = changed.iter().map(|&(cell, _)| cell);
            if cells.clone().any(|cell| layer.grid.is_wall(cell) != is_wall(cell)) {
                let grid = Arc::make_mut(&mut layer.grid);
                cells.clone().for_each(|cell| _ = grid.set_wall(cell, is_wall(cell)));
                Arc::make_mut(&mut layer.regions).update(grid, cells);
                self.stamps += 1;
                layer.stamp = self.stamps;
            }
        }
    }
}

fn open_doors(grid: &mut Grid, traveller: Traveller, (map, doors): (&Map, &Doors)) {
    map.doors()
        .filter(|&cell| doors.lets_in(cell, traveller.opener))
        .for_each(|cell| _ = grid.set_wall(cell, false));
}
