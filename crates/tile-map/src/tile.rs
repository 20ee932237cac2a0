//! What a cell of a layer holds, and ways to pick some tiles out from the rest.

use alloc::{sync::Arc, vec::Vec};
use core::{fmt, panic::RefUnwindSafe};

use crate::Cell;

/// Names a tile of a tileset. The first tile is 1, and 0 is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct TileId(pub u32);

impl TileId {
    /// No tile.
    pub const EMPTY: Self = Self(0);

    /// Whether it is no tile.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

impl From<u32> for TileId {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

/// A negative number is no tile.
impl From<i32> for TileId {
    fn from(number: i32) -> Self {
        Self(number.max(0).unsigned_abs())
    }
}

/// Picks out tiles: the solid ones, the members of a terrain, or the animated ones. It never picks an empty cell.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Selection {
    /// No tile.
    #[default]
    None,
    /// Every tile.
    All,
    /// The tiles with these ids.
    Ids(Vec<TileId>),
    /// The tiles for which a function says so. Saving this is an error, since a function cannot be stored.
    #[cfg_attr(feature = "serde", serde(skip))]
    Predicate(fn(Cell, TileId) -> bool),
    /// As [`Selection::Predicate`], for a closure that captures. [`Selection::from_fn`] makes one.
    #[cfg_attr(feature = "serde", serde(skip))]
    Closure(Picker),
}

/// The closure of a [`Selection`].
#[derive(Clone)]
pub struct Picker(Arc<dyn Fn(Cell, TileId) -> bool + Send + Sync + RefUnwindSafe>);

impl fmt::Debug for Picker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Picker")
    }
}

impl Selection {
    /// The tiles with these ids.
    pub fn ids(ids: impl IntoIterator<Item = impl Into<TileId>>) -> Self {
        Self::Ids(ids.into_iter().map(Into::into).collect())
    }

    /// The tiles for which a closure says so. If what it captures changes its answers, call
    /// [`TileMap::change_layer`](crate::TileMap::change_layer) to bring the walls up to date.
    pub fn from_fn(picks: impl Fn(Cell, TileId) -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self::Closure(Picker(Arc::new(picks)))
    }

    /// Whether it picks the tile in a cell.
    #[inline]
    pub fn picks(&self, cell: Cell, id: TileId) -> bool {
        !id.is_empty()
            && match self {
                Self::None => false,
                Self::All => true,
                Self::Ids(ids) => ids.contains(&id),
                Self::Predicate(picks) => picks(cell, id),
                Self::Closure(Picker(picks)) => picks(cell, id),
            }
    }
}
