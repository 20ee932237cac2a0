//! One square of the map, as rows of bits, and the regions in it that touch its rim.

use crate::{Cell, Grid};

/// The side of a chunk, in cells.
pub(super) const SIDE: i32 = 32;
const LAST: usize = SIDE as usize - 1;

/// The steps to the four neighbouring chunks. The opposite of each is two further on.
pub(super) const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A bit for each cell of a chunk.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bits(pub [u32; SIDE as usize]);

impl Bits {
    /// The cells at which a square of `size` cells, with that one at its top left, holds no wall.
    pub fn open(grid: &Grid, corner: Cell, size: u8) -> Self {
        Self(core::array::from_fn(|y| grid.room_in_row(corner.offset(0, y as i32), size)))
    }

    pub fn has(&self, x: usize, y: usize) -> bool {
        self.0[y] >> x & 1 == 1
    }

    /// Its cells, counted from the chunk's corner, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..).zip(self.0).flat_map(|(y, row)| ones(row).map(move |x| Cell::new(x as i32, y)))
    }

    /// The cells that can be walked to from one, without leaving the chunk.
    pub fn flood(&self, x: usize, y: usize) -> Self {
        let mut found = [0; SIDE as usize];
        found[y] = fill_row(1 << x, self.0[y]);
        loop {
            let mut has_grown = false;
            let mut spread = |from: usize, to: usize| {
                let fresh = found[from] & self.0[to] & !found[to];
                if fresh != 0 {
                    (found[to], has_grown) = (found[to] | fill_row(fresh, self.0[to]), true);
                }
            };
            (0..LAST).for_each(|y| spread(y, y + 1));
            (0..LAST).rev().for_each(|y| spread(y + 1, y));
            if !has_grown {
                return Self(found);
            }
        }
    }

    /// A bit for each of its cells along one side.
    pub fn rim(&self, side: usize) -> u32 {
        let column = |x: usize| self.0.iter().rev().fold(0, |bits, row| bits << 1 | row >> x & 1);
        match side {
            0 => column(LAST),
            1 => self.0[LAST],
            2 => column(0),
            _ => self.0[0],
        }
    }
}

/// The cell that is some way along one side, counted from the chunk's corner.
pub(super) fn on_rim(side: usize, along: usize) -> (usize, usize) {
    [(LAST, along), (along, LAST), (0, along), (along, 0)][side]
}

/// The places of a number's set bits, lowest first.
pub(super) fn ones(bits: u32) -> impl Iterator<Item = usize> {
    let rests = core::iter::successors(Some(bits), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// Flood-fills set bits in both directions along their runs of `open`.
fn fill_row(seeds: u32, open: u32) -> u32 {
    let (mut found, mut up, mut down) = (seeds & open, open, open);
    for shift in [1, 2, 4, 8, 16] {
        found |= found << shift & up | found >> shift & down;
        (up, down) = (up & up << shift, down & down >> shift);
    }
    found
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Chunk {
    /// For each cell along each side, the number of its region from 1, or 0 for a wall.
    pub rim: [[u8; SIDE as usize]; 4],
    /// How many regions touch the rim.
    pub count: u8,
}

impl Chunk {
    pub fn of(open: &Bits) -> Self {
        let (mut chunk, mut left) = (Self::default(), [0, 1, 2, 3].map(|side| open.rim(side)));
        while let Some(side) = left.iter().position(|&bits| bits != 0) {
            let (x, y) = on_rim(side, left[side].trailing_zeros() as usize);
            let region = open.flood(x, y);
            chunk.count += 1;
            for (side, left) in left.iter_mut().enumerate() {
                let bits = region.rim(side);
                ones(bits).for_each(|along| chunk.rim[side][along] = chunk.count);
                *left &= !bits;
            }
        }
        chunk
    }

    /// Marks each cell along a side where a new pair of regions starts to meet.
    pub fn gates(&self, side: usize, neighbour: &Self) -> u32 {
        let (mut last, mut gates) = ((0, 0), 0);
        for (along, pair) in self.rim[side].into_iter().zip(neighbour.rim[(side + 2) % 4]).enumerate() {
            if pair.0 != 0 && pair.1 != 0 && pair != last {
                (last, gates) = (pair, gates | 1 << along);
            }
        }
        gates
    }
}
