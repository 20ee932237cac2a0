//! The address of one tile.

use glam::Vec2;

/// A tile's column and row. It covers `[x, x + 1) × [y, y + 1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[i32; 2]", into = "[i32; 2]"))]
pub struct Cell {
    /// The column, growing to the right.
    pub x: i32,
    /// The row, growing downwards.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that covers a point. A coordinate that is NaN lands outside every map.
    #[inline]
    pub fn at(point: Vec2) -> Self {
        Self::new(floor(point.x), floor(point.y))
    }

    /// Every cell of the rectangle from `first` at its top left to `last` at its bottom right, row by row.
    pub fn between(first: Self, last: Self) -> impl Iterator<Item = Self> {
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Self::new(x, y)))
    }

    /// The cell's top-left corner.
    #[inline]
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    /// The middle of the cell.
    #[inline]
    pub fn centre(self) -> Vec2 {
        self.corner() + 0.5
    }

    /// The cell `dx` columns and `dy` rows away.
    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The point of the cell's square that is nearest to `point`.
    #[inline]
    pub fn nearest_point(self, point: Vec2) -> Vec2 {
        point.max(self.corner()).min(self.corner() + 1.0)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl core::fmt::Display for Cell {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// Without `std`, a float floor is a library call; a cast and a comparison are far cheaper.
#[inline]
fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    if truncated as f32 <= value { truncated } else { truncated.saturating_sub(1) }
}
