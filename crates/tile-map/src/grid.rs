//! Which cells are walls, at one bit a cell.

use alloc::{vec, vec::Vec};

use crate::Cell;

/// A window onto a row holds at least this many cells from the one that it was asked for.
pub(crate) const WINDOW: usize = 57;

/// Why a grid cannot be made or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A side is zero or longer than [`Grid::MAX_SIDE`].
    #[error("the map is {width}×{height}, but each side must be from 1 to {} cells", Grid::MAX_SIDE)]
    Size {
        /// The width that was asked for.
        width: usize,
        /// The height that was asked for.
        height: usize,
    },
    /// The cell is not on the map.
    #[error("cell {0} is outside the map")]
    Outside(Cell),
    /// The cells that were given do not fill the size that was given.
    #[error("the data does not match the size of the map")]
    Data,
    /// A scale or a tile size is out of range, or an origin is not finite.
    #[error("a scale must be above 0, a tile size from 1/64 to 4096, and an origin finite")]
    Scale,
    /// The layer is not one of this map's.
    #[error("the map has no such layer")]
    NoSuchLayer,
    /// The map has no terrain of that name.
    #[error("the map has no such terrain")]
    NoSuchTerrain,
}

/// A rectangle of cells, each open or a wall. Everything outside it is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Stored", into = "Stored"))]
pub struct Grid {
    width: u32,
    height: u32,
    /// Row after row, each padded with zeros to whole words, and then one spare word for windows to reach into.
    bytes: Vec<u8>,
}

impl Grid {
    /// The longest side, in cells. At this size an `f32` still resolves half a thousandth of a tile.
    pub const MAX_SIDE: usize = 4096;

    /// Refuses a size that no grid can have, without making one.
    pub fn check_size(width: usize, height: usize) -> Result<(), GridError> {
        let possible = [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        if possible { Ok(()) } else { Err(GridError::Size { width, height }) }
    }

    /// One open cell.
    pub(crate) fn single() -> Self {
        Self { width: 1, height: 1, bytes: vec![0; 16] }
    }

    /// A grid with no walls.
    pub fn new(width: usize, height: usize) -> Result<Self, GridError> {
        Self::check_size(width, height)?;
        Ok(Self {
            width: width as u32,
            height: height as u32,
            bytes: vec![0; 8 * (width.div_ceil(64) * height + 1)],
        })
    }

    /// A grid whose walls are the cells for which `is_wall` says so.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_wall: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GridError> {
        let mut grid = Self::new(width, height)?;
        for cell in grid.cells().filter(|&cell| is_wall(cell)) {
            grid.set_wall(cell, true)?;
        }
        Ok(grid)
    }

    /// A grid drawn in text: `#` is a wall, and anything else, or the rest of a short row, is open.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, GridError> {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let mut grid = Self::new(width, rows.len())?;
        for (y, row) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(row.as_ref().chars()) {
                grid.set_wall(Cell::new(x, y), symbol == '#')?;
            }
        }
        Ok(grid)
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// Whether the cell is on the map.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width && (cell.y as u32) < self.height
    }

    /// Whether the cell is a wall or outside the map.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.contains(cell)
            || self.bytes[self.byte_of(cell.x as usize, cell.y as usize)] >> (cell.x & 7) & 1 == 1
    }

    /// Makes a cell a wall, or opens it.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), GridError> {
        if !self.contains(cell) {
            return Err(GridError::Outside(cell));
        }
        let (byte, bit) = (self.byte_of(cell.x as usize, cell.y as usize), cell.x & 7);
        self.bytes[byte] = self.bytes[byte] & !(1 << bit) | u8::from(wall) << bit;
        Ok(())
    }

    /// Every cell of the map, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.width as i32, self.height as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// The number of walls on the map.
    pub fn wall_count(&self) -> usize {
        self.words().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn clear(&mut self) {
        self.bytes.fill(0);
    }

    /// The walls among 64 cells of a row: bit 0 is `first`, and higher bits are further east.
    #[inline]
    pub(crate) fn row_bits(&self, first: Cell) -> u64 {
        if first.y as u32 >= self.height {
            return u64::MAX;
        }
        let word = |index: i32| match self.width.checked_sub((index as u32).saturating_mul(64)) {
            Some(left @ 1..) => {
                self.window(64 * index as usize, first.y as usize) | u64::MAX.checked_shl(left).unwrap_or(0)
            }
            _ => u64::MAX,
        };
        let pair = u128::from(word((first.x >> 6) + 1)) << 64 | u128::from(word(first.x >> 6));
        (pair >> (first.x & 63)) as u64
    }

    /// 64 bits from the multiple of eight columns at or before a cell of the map. Those past the row mean nothing.
    #[inline]
    pub(crate) fn window(&self, x: usize, y: usize) -> u64 {
        let start = self.byte_of(x, y);
        self.bytes
            .get(start..start + 8)
            .and_then(|bytes| bytes.try_into().ok())
            .map_or(u64::MAX, u64::from_le_bytes)
    }

    #[inline]
    fn byte_of(&self, x: usize, y: usize) -> usize {
        y * (self.width().div_ceil(64) * 8) + x / 8
    }

    fn words(&self) -> impl Iterator<Item = u64> {
        self.bytes[..self.bytes.len() - 8].as_chunks().0.iter().copied().map(u64::from_le_bytes)
    }
}

/// A grid as it is stored, which is checked as it is read.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored {
    width: u32,
    height: u32,
    words: Vec<u64>,
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Grid {
    type Error = GridError;

    fn try_from(Stored { width, height, words }: Stored) -> Result<Self, GridError> {
        let blank = Self::new(width as usize, height as usize)?;
        let padding = if width % 64 == 0 { 0 } else { u64::MAX << (width % 64) };
        let mut row_ends = words.chunks(blank.width().div_ceil(64)).filter_map(<[u64]>::last);
        if words.len() != blank.words().count() || row_ends.any(|word| word & padding != 0) {
            return Err(GridError::Data);
        }
        Ok(Self { bytes: words.into_iter().chain([0]).flat_map(u64::to_le_bytes).collect(), ..blank })
    }
}

#[cfg(feature = "serde")]
impl From<Grid> for Stored {
    fn from(grid: Grid) -> Self {
        Self { width: grid.width, height: grid.height, words: grid.words().collect() }
    }
}
