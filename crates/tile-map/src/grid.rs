//! Which cells are walls, at two bits a cell.

use alloc::{vec, vec::Vec};

use crate::Cell;

/// A strip of the map is one word wide, and the next begins this many columns on. They overlap, so that any stretch of
/// a row that is no longer than this lies in one word.
pub(crate) const STRIP: usize = 32;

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
    /// Strip after strip, each from its top row down. Bits beyond the map are zero.
    words: Vec<u64>,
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
        Self { width: 1, height: 1, words: vec![0] }
    }

    /// A grid with no walls.
    pub fn new(width: usize, height: usize) -> Result<Self, GridError> {
        Self::check_size(width, height)?;
        Ok(Self {
            width: width as u32,
            height: height as u32,
            words: vec![0; width.div_ceil(STRIP) * height],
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
        !self.contains(cell) || self.word_from(cell.x as usize, cell.y as usize) & 1 == 1
    }

    /// Makes a cell a wall, or opens it.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), GridError> {
        if !self.contains(cell) {
            return Err(GridError::Outside(cell));
        }
        let (index, bit) = (self.word_of(cell.x as usize, cell.y as usize), cell.x as usize % STRIP);
        let set = |word: &mut u64, bit: usize| *word = *word & !(1 << bit) | u64::from(wall) << bit;
        set(&mut self.words[index], bit);
        if let Some(in_the_strip_before) = index.checked_sub(self.height()) {
            set(&mut self.words[in_the_strip_before], bit + STRIP);
        }
        Ok(())
    }

    /// Every cell of the map, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.width as i32, self.height as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// The number of walls on the map.
    pub fn wall_count(&self) -> usize {
        self.row_words().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    /// A bit for each of 32 cells of a row at which a square of `size` cells, with that one at its top left, holds no wall.
    ///
    /// Bit 0 is `first`, and higher bits are further east. A size above 32 counts as 32.
    #[inline]
    pub fn room_in_row(&self, first: Cell, size: u8) -> u32 {
        let size = size.clamp(1, 32);
        let walls = (0..size).fold(0, |walls, dy| walls | self.row_bits(first.offset(0, dy.into())));
        !(0..size).fold(0, |blocked, dx| blocked | walls >> dx) as u32
    }

    /// Becomes a copy of another grid, in its own memory.
    pub fn copy_from(&mut self, source: &Self) {
        (self.width, self.height) = (source.width, source.height);
        self.words.clone_from(&source.words);
    }

    /// The walls among 64 cells of a row: bit 0 is `first`, and higher bits are further east.
    #[inline]
    pub(crate) fn row_bits(&self, first: Cell) -> u64 {
        if first.y as u32 >= self.height {
            return u64::MAX;
        }
        let word = |index: i32| match self.width.checked_sub((index as u32).saturating_mul(64)) {
            Some(left @ 1..) => {
                self.words[self.word_of(64 * index as usize, first.y as usize)]
                    | u64::MAX.checked_shl(left).unwrap_or(0)
            }
            _ => u64::MAX,
        };
        let pair = u128::from(word((first.x >> 6) + 1)) << 64 | u128::from(word(first.x >> 6));
        (pair >> (first.x & 63)) as u64
    }

    /// The walls among at least [`STRIP`] cells of a row, from one that is on the map.
    #[inline]
    pub(crate) fn word_from(&self, x: usize, y: usize) -> u64 {
        self.words[self.word_of(x, y)] >> (x % STRIP)
    }

    /// The words from one row to another of the strip that begins at or just before a column. They must be on the map.
    #[inline]
    pub(crate) fn strip(&self, x: usize, top: usize, bottom: usize) -> &[u64] {
        let first = self.word_of(x, 0);
        &self.words[first + top..first + bottom + 1]
    }

    #[inline]
    fn word_of(&self, x: usize, y: usize) -> usize {
        x / STRIP * self.height() + y
    }

    /// Row after row, each padded with zeros to whole words.
    fn row_words(&self) -> impl Iterator<Item = u64> {
        let row = move |y| (0..self.width()).step_by(64).map(move |x| self.words[self.word_of(x, y)]);
        (0..self.height()).flat_map(row)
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
        let mut grid = Self::new(width as usize, height as usize)?;
        let words_in_a_row = grid.width().div_ceil(64);
        let padding = if width % 64 == 0 { 0 } else { u64::MAX << (width % 64) };
        let mut row_ends = words.chunks(words_in_a_row).filter_map(<[u64]>::last);
        if words.len() != words_in_a_row * grid.height() || row_ends.any(|word| word & padding != 0) {
            return Err(GridError::Data);
        }
        for (y, row) in words.chunks(words_in_a_row).enumerate() {
            for x in (0..grid.width()).step_by(STRIP) {
                let pair = u128::from(*row.get(x / 64 + 1).unwrap_or(&0)) << 64 | u128::from(row[x / 64]);
                let index = grid.word_of(x, y);
                grid.words[index] = (pair >> (x % 64)) as u64;
            }
        }
        Ok(grid)
    }
}

#[cfg(feature = "serde")]
impl From<Grid> for Stored {
    fn from(grid: Grid) -> Self {
        Self { width: grid.width, height: grid.height, words: grid.row_words().collect() }
    }
}
