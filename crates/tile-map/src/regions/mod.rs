//! What is connected to what, for walkers of one size, without a search.
//!
//! The map is cut into square chunks, and each chunk into the regions that are connected within it. So a map of millions
//! of cells becomes a graph of thousands of regions, and a wall that changes alters only its own chunk. Size is
//! Harabor and Botea's clearance: a walker is a square of cells, and stands at the cell at its top left.

mod chunk;
mod hops;

use alloc::vec::Vec;

use self::chunk::{Bits, Chunk, SIDE, SIDES, on_rim, ones};
pub use self::hops::Hops;
use crate::{Cell, Grid};

const UNLABELLED: u32 = u32::MAX;

/// The id of a connected area within one chunk. It is stale once the walls have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region {
    chunk: u32,
    /// From 1 for one that touches its chunk's rim. One that does not has [`Region::POCKET`] and its first cell.
    number: u16,
}

impl Region {
    const POCKET: u16 = 1 << 15;

    /// A number that tells it from the other regions of its map.
    pub fn to_bits(self) -> u32 {
        self.chunk << 16 | u32::from(self.number)
    }

    fn is_pocket(self) -> bool {
        self.number >= Self::POCKET
    }
}

/// The regions of one grid. Each method takes that grid, and [`Regions::update`] has to hear of every change to it.
///
/// ```
/// # use tile_map::{Cell, Grid, Regions};
/// let grid = Grid::from_rows(&["..#..", ".....", "..#.."])?;
/// let [thin, wide] = [1, 2].map(|size| Regions::new(&grid, size));
/// let (west, east) = (Cell::new(0, 0), Cell::new(3, 0));
/// assert!(thin.are_connected(&grid, west, east) && !wide.are_connected(&grid, west, east));
/// # Ok::<(), tile_map::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Regions {
    size: u8,
    columns: i32,
    chunks: Vec<Chunk>,
    /// For each side of each chunk, the cells at which its regions lead into the next chunk's.
    gates: Vec<[u32; 4]>,
    /// For each chunk, how many regions those before it have.
    before: Vec<u32>,
    /// The connected component of each region.
    islands: Vec<u32>,
    stack: Vec<Region>,
}

impl Regions {
    /// The side of a chunk, in cells.
    pub const CHUNK: i32 = SIDE;
    /// The side of the largest walker, in cells.
    pub const MAX_SIZE: u8 = 16;

    /// For walkers that are `size` cells across, from 1 to [`Regions::MAX_SIZE`].
    pub fn new(grid: &Grid, size: u8) -> Self {
        let (chunks, gates, before, islands, stack) = Default::default();
        let mut regions =
            Self { size: size.clamp(1, Self::MAX_SIZE), columns: 0, chunks, gates, before, islands, stack };
        regions.rebuild(grid);
        regions
    }

    /// Starts again from any grid, in the same memory.
    pub fn rebuild(&mut self, grid: &Grid) {
        self.columns = grid.width().div_ceil(SIDE as usize) as i32;
        let count = self.columns as usize * grid.height().div_ceil(SIDE as usize);
        self.chunks.resize(count, Chunk::default());
        self.gates.resize(count, [0; 4]);
        (0..count as u32)
            .for_each(|chunk| self.chunks[chunk as usize] = Chunk::of(&self.open_cells(grid, chunk)));
        (0..count as u32).for_each(|chunk| self.find_gates(chunk));
        self.label();
    }

    /// Updates the regions after these cells have changed. It reads only their chunks.
    pub fn update(&mut self, grid: &Grid, changed: impl IntoIterator<Item = Cell>) {
        let (back, mut is_relinked) = (1 - i32::from(self.size), false);
        for cell in changed {
            let mut chunks = [(0, 0), (back, 0), (0, back), (back, back)]
                .map(|(dx, dy)| self.chunk_at(cell.offset(dx, dy)));
            chunks.sort_unstable();
            for chunk in chunks.chunk_by(PartialEq::eq).filter_map(|same| same[0]) {
                let fresh = Chunk::of(&self.open_cells(grid, chunk));
                if core::mem::replace(&mut self.chunks[chunk as usize], fresh) != fresh {
                    let beside = [0, 1, 2, 3].map(|side| self.beside(chunk, side));
                    beside.into_iter().flatten().chain([chunk]).for_each(|chunk| self.find_gates(chunk));
                    is_relinked = true;
                }
            }
        }
        if is_relinked {
            self.label();
        }
    }

    /// How many cells across its walkers are.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// How many regions touch a chunk's rim, which is how much work it is to go through them all.
    pub fn count(&self) -> usize {
        self.islands.len()
    }

    /// The region of a cell, unless a walker does not fit there.
    pub fn at(&self, grid: &Grid, cell: Cell) -> Option<Region> {
        let (chunk, x, y) = (self.chunk_at(cell)?, (cell.x % SIDE) as usize, (cell.y % SIDE) as usize);
        let own = &self.chunks[chunk as usize];
        if let Some(side) = (0..4).find(|&side| on_rim(side, [y, x][side % 2]) == (x, y)) {
            let number = own.rim[side][[y, x][side % 2]].into();
            return (number != 0).then_some(Region { chunk, number });
        }
        let cells = Some(self.open_cells(grid, chunk)).filter(|open| open.has(x, y))?.flood(x, y);
        let touched =
            [1, 3, 0, 2].into_iter().find_map(|side| Some(own.rim[side][ones(cells.rim(side)).next()?]));
        let first = || cells.cells().next().map_or(0, |first| (first.y * SIDE + first.x) as u16);
        Some(Region { chunk, number: touched.map_or_else(|| Region::POCKET | first(), u16::from) })
    }

    /// A number that two regions share if and only if they are connected.
    pub fn island(&self, region: Region) -> u32 {
        if region.is_pocket() { 1 << 31 | region.to_bits() } else { self.islands[self.index(region)] }
    }

    /// Whether a walker can get from one cell to another.
    pub fn are_connected(&self, grid: &Grid, from: Cell, to: Cell) -> bool {
        self.at(grid, from)
            .zip(self.at(grid, to))
            .is_some_and(|(from, to)| self.island(from) == self.island(to))
    }

    /// Of the cells that are connected to a region, the nearest to a cell as the crow flies.
    pub fn nearest(&self, grid: &Grid, from: Region, to: Cell) -> Cell {
        let rank = |cell: Cell| {
            (
                (i64::from(cell.x) - i64::from(to.x)).pow(2) + (i64::from(cell.y) - i64::from(to.y)).pow(2),
                cell,
            )
        };
        let nearest_in = |region| self.cells(grid, region).map(rank).min();
        let at_best = |region: &Region| {
            let corner = self.corner(*region);
            rank(Cell::new(
                to.x.clamp(corner.x, corner.x + SIDE - 1),
                to.y.clamp(corner.y, corner.y + SIDE - 1),
            ))
            .0
        };
        let connected = || {
            self.all()
                .zip(&self.islands)
                .filter(|&(_, &it)| it == self.island(from))
                .map(|(region, _)| region)
        };
        let mut best = nearest_in(connected().min_by_key(at_best).unwrap_or(from));
        for region in connected() {
            if best.is_none_or(|(distance, _)| at_best(&region) <= distance) {
                best = best.into_iter().chain(nearest_in(region)).min();
            }
        }
        best.map_or(to, |(_, cell)| cell)
    }

    /// The top left cell of a region's chunk.
    pub fn corner(&self, region: Region) -> Cell {
        Cell::new(region.chunk as i32 % self.columns * SIDE, region.chunk as i32 / self.columns * SIDE)
    }

    /// Each cell of a region.
    pub fn cells(&self, grid: &Grid, region: Region) -> impl Iterator<Item = Cell> + use<> {
        let rim = &self.chunks[region.chunk as usize].rim;
        let is_own = |&number: &u8| u16::from(number) == region.number;
        let first = usize::from(region.number & !Region::POCKET);
        let seed = (0..4).find_map(|side| Some(on_rim(side, rim[side].iter().position(is_own)?)));
        let ((x, y), corner) =
            (seed.unwrap_or((first % SIDE as usize, first / SIDE as usize)), self.corner(region));
        self.open_cells(grid, region.chunk).flood(x, y).cells().map(move |cell| corner.offset(cell.x, cell.y))
    }

    /// Each cell of another chunk that a walker can step to from a region, with that cell's own region.
    pub fn exits(&self, region: Region) -> impl Iterator<Item = (Cell, Region)> {
        let corner = self.corner(region);
        (0..4).flat_map(move |side| {
            (0..SIDE as usize).filter_map(move |along| {
                let ((x, y), (dx, dy)) = (on_rim(side, along), SIDES[side]);
                Some((corner.offset(x as i32 + dx, y as i32 + dy), self.across(region, side, along)?))
            })
        })
    }

    /// Calls `visit` with each region that touches one. A region may come more than once.
    #[inline]
    fn for_each_neighbour(&self, region: Region, mut visit: impl FnMut(Region)) {
        for (side, &gates) in self.gates[region.chunk as usize].iter().enumerate() {
            ones(gates).filter_map(|along| self.across(region, side, along)).for_each(&mut visit);
        }
    }

    /// The neighbouring chunk's region across a rim cell, if that cell belongs to the given region.
    #[inline]
    fn across(&self, region: Region, side: usize, along: usize) -> Option<Region> {
        if u16::from(self.chunks[region.chunk as usize].rim[side][along]) != region.number {
            return None;
        }
        let chunk = self.beside(region.chunk, side)?;
        let number = self.chunks[chunk as usize].rim[(side + 2) % 4][along].into();
        (number != 0).then_some(Region { chunk, number })
    }

    fn all(&self) -> impl Iterator<Item = Region> {
        (0..)
            .zip(&self.chunks)
            .flat_map(|(chunk, it)| (1..u16::from(it.count) + 1).map(move |number| Region { chunk, number }))
    }

    #[inline]
    fn index(&self, region: Region) -> usize {
        self.before[region.chunk as usize] as usize + usize::from(region.number) - 1
    }

    fn chunk_at(&self, cell: Cell) -> Option<u32> {
        let rows = self.chunks.len() as i32 / self.columns;
        let is_inside = (0..self.columns * SIDE).contains(&cell.x) && (0..rows * SIDE).contains(&cell.y);
        is_inside.then(|| (cell.y / SIDE * self.columns + cell.x / SIDE) as u32)
    }

    #[inline]
    fn beside(&self, chunk: u32, side: usize) -> Option<u32> {
        let (dx, dy) = SIDES[side];
        let next = chunk as i32 + dx + dy * self.columns;
        let is_in_row = dx == 0 || (0..self.columns).contains(&(chunk as i32 % self.columns + dx));
        (is_in_row && (0..self.chunks.len() as i32).contains(&next)).then_some(next as u32)
    }

    fn open_cells(&self, grid: &Grid, chunk: u32) -> Bits {
        Bits::open(grid, self.corner(Region { chunk, number: 0 }), self.size)
    }

    fn find_gates(&mut self, chunk: u32) {
        let gates = |side| {
            Some(self.chunks[chunk as usize].gates(side, &self.chunks[self.beside(chunk, side)? as usize]))
        };
        self.gates[chunk as usize] = [0, 1, 2, 3].map(|side| gates(side).unwrap_or(0));
    }

    fn label(&mut self) {
        self.before.clear();
        let count = self.chunks.iter().fold(0, |before, chunk| {
            self.before.push(before);
            before + u32::from(chunk.count)
        });
        let (mut islands, mut stack) = (core::mem::take(&mut self.islands), core::mem::take(&mut self.stack));
        islands.clear();
        // Reserves spare capacity, so that a wall that splits a region seldom allocates.
        islands.reserve(count as usize + SIDE as usize);
        stack.reserve(count as usize + SIDE as usize);
        islands.resize(count as usize, UNLABELLED);
        for (island, first) in (0..).zip(self.all()) {
            let mut reach = |region: Region, stack: &mut Vec<Region>| {
                if let label @ &mut UNLABELLED = &mut islands[self.index(region)] {
                    *label = island;
                    stack.push(region);
                }
            };
            reach(first, &mut stack);
            while let Some(region) = stack.pop() {
                self.for_each_neighbour(region, |next| reach(next, &mut stack));
            }
        }
        (self.islands, self.stack) = (islands, stack);
    }
}
