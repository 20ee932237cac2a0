//! Choosing a tile's picture from its neighbours.

use alloc::collections::BTreeMap;

use crate::{Cell, Selection, TileId};

/// Clockwise from north.
const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Drops each corner that lacks one of the edges beside it, since it would not show.
const fn reduced(mask: u8) -> u8 {
    mask & (0b0101_0101 | mask.rotate_left(1) & mask.rotate_right(1))
}

/// The 47 distinct masks that remain after reduction, in ascending order, and the form index of each of the 256.
const BLOB: ([u8; 47], [u8; 256]) = {
    let (mut masks, mut forms, mut count, mut mask) = ([0; 47], [0; 256], 0, 0);
    while mask < 256 {
        if reduced(mask as u8) == mask as u8 {
            (masks[count], forms[mask]) = (mask as u8, count as u8);
            count += 1;
        }
        forms[mask] = forms[reduced(mask as u8) as usize];
        mask += 1;
    }
    (masks, forms)
};

/// A way to number the shapes that a tile can take among its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Autotile {
    /// Four neighbours and 16 forms. A mask has N = 1, E = 2, S = 4 and W = 8.
    #[default]
    Bit16,
    /// Eight neighbours and 47 forms. A mask runs clockwise: N = 1, NE = 2, E = 4, and so on to NW = 128.
    /// A corner counts only with both edges beside it.
    Blob47,
}

impl Autotile {
    /// The mask of each form, in order of form.
    pub fn layout(self) -> &'static [u8] {
        match self {
            Self::Bit16 => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
            Self::Blob47 => &BLOB.0,
        }
    }

    /// The mask of the neighbours of a cell that `joins` accepts.
    #[inline]
    pub fn mask(self, cell: Cell, joins: impl Fn(Cell) -> bool) -> u8 {
        let neighbours = AROUND.iter().step_by(if self == Self::Bit16 { 2 } else { 1 });
        neighbours.rev().fold(0, |mask, &(dx, dy)| mask << 1 | u8::from(joins(cell.offset(dx, dy))))
    }

    /// The form of a mask: its index in [`Autotile::layout`], and so in a tileset that follows it.
    #[inline]
    pub fn form(self, mask: u8) -> u8 {
        match self {
            Self::Bit16 => mask & 15,
            Self::Blob47 => BLOB.1[usize::from(mask)],
        }
    }

    /// The key of a mask in a terrain's transitions: N = 1, E = 2, S = 4, W = 8, and for blob47 the corners
    /// that count, as NE = 16, SE = 32, SW = 64 and NW = 128.
    pub fn key(self, mask: u8) -> u8 {
        match self {
            Self::Bit16 => mask & 15,
            Self::Blob47 => {
                (0..8).fold(0, |key, bit| key | (reduced(mask) >> bit & 1) << (bit / 2 + bit % 2 * 4))
            }
        }
    }
}

/// Tiles that join up with one another, and the picture for each way that they can.
///
/// With the `serde` feature it saves and loads, unless its members are a predicate.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Terrain {
    /// How its forms are numbered.
    pub mode: Autotile,
    /// The tiles that neighbours join on to.
    pub members: Selection,
    /// The tile for form 0. The other forms follow it.
    pub base: TileId,
    /// Tiles that take the place of `base` plus the form, by [`Autotile::key`].
    pub transitions: BTreeMap<u8, TileId>,
    /// Whether everything outside the layer counts as a member.
    pub border: bool,
}

impl Terrain {
    /// A terrain whose forms start at tile 1, with no transitions and an open border.
    pub fn new(mode: Autotile, members: Selection) -> Self {
        Self { mode, members, base: TileId(1), transitions: BTreeMap::new(), border: false }
    }

    /// The tile to show for a mask.
    #[inline]
    pub fn tile(&self, mask: u8) -> TileId {
        let transition =
            (!self.transitions.is_empty()).then(|| self.transitions.get(&self.mode.key(mask))).flatten();
        transition.copied().unwrap_or(TileId(self.base.0.saturating_add(self.mode.form(mask).into())))
    }
}

impl Default for Terrain {
    fn default() -> Self {
        Self::new(Autotile::default(), Selection::All)
    }
}
