//! A path from cell to cell for a squad or a straggler, at a bounded cost.

use alloc::vec::Vec;

use tile_map::{Cell, Grid, Regions};

use super::{layers::Layer, router::Router};

/// A search for the shortest path gives up after this many turns.
const MOST_TURNS: u32 = 3000;
/// A path that goes only part of the way ends one of these numbers of regions on: the first that a search can find.
const PART_WAY: [usize; 2] = [4, 1];

/// A shortest path, or the start of a good one.
pub(crate) struct Stretch {
    /// It begins with the cell that it was asked from.
    pub cells: Vec<Cell>,
    /// About how long the whole way is.
    pub length: f32,
}

impl Router {
    /// The way to a cell that is connected to the first. It is the shortest, if the two are within `exact` tiles and a short
    /// search finds it. Otherwise it ends some regions on.
    pub fn path(&mut self, layer: &Layer, from: Cell, to: Cell, exact: f32) -> Option<Stretch> {
        let (grid, regions) = (&*layer.grid, &*layer.regions);
        if from.centre().distance(to.centre()) <= exact
            && let Some(whole) = self.shortest_path(grid, from, to)
        {
            return Some(whole);
        }
        let (start, goal) = (regions.at(grid, from)?, regions.at(grid, to)?);
        let hops = self.hops(layer, &[goal]);
        let count = hops.at(regions, start).unwrap_or(0) as usize;
        let ahead = PART_WAY.map(|steps| (steps, hops.way(regions, start, to).take(steps).last()));
        let part_way = ahead.into_iter().filter(|&(steps, _)| steps < count).find_map(|(steps, region)| {
            let rank = |cell: &Cell| {
                (cell.centre().distance(from.centre()) + cell.centre().distance(to.centre())).to_bits()
            };
            let stretch = self.shortest_path(grid, from, regions.cells(grid, region?).min_by_key(rank)?)?;
            Some(Stretch {
                length: stretch.length + ((count - steps) * Regions::CHUNK as usize) as f32,
                ..stretch
            })
        });
        // What is left lies within a chunk or two, so the search is short however it winds.
        part_way.or_else(|| {
            let next = ahead[1].1.filter(|_| count > 1).and_then(|region| regions.cells(grid, region).next());
            grid.find_path(from, next.unwrap_or(to)).map(Stretch::of)
        })
    }

    /// `None` if there is none, or if a short search does not find it.
    pub fn shortest_path(&mut self, grid: &Grid, from: Cell, to: Cell) -> Option<Stretch> {
        let mut turns_left = MOST_TURNS;
        let path = grid.find_path_within(from, to, &mut turns_left);
        self.effort
            .spend((MOST_TURNS - turns_left) as usize / 2 + grid.width() * grid.height() / 100_000 + 1);
        path.map(Stretch::of)
    }
}

impl Stretch {
    fn of(path: tile_map::Path) -> Self {
        Self { length: path.length() as f32, cells: path.cells().to_vec() }
    }
}
