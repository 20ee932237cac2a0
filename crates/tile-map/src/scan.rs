//! Fast paths that read walls a row at a time. Each returns the exact answer, or leaves the query to the slow path.

use glam::Vec2;

use crate::{Grid, grid::STRIP};

/// Positions here are in fixed point, with this many bits below a cell.
const FRACTION: u32 = 32;
/// Adding this to a small `f64` leaves its fixed-point value in the low bits, which is quicker than a cast.
const ROUNDER: f64 = (3_u64 << (51 - FRACTION)) as f64;
/// A ray that passes this near to a corner is left to the exact walk. Rounding is a thousand times smaller.
const CORNER: i64 = 1 << 16;

#[inline]
fn fixed(value: f64) -> i64 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// The column or row of a coordinate. Off the map it wraps round to a number that is too large for any.
#[inline]
pub(crate) fn whole(value: f32) -> usize {
    (fixed(value.into()) >> FRACTION) as usize
}

/// The column and row of a point once it has been moved a hair outwards. Off the map they are too large for any.
#[inline]
fn nudged(point: Vec2, outwards: f32) -> [usize; 2] {
    // Between this value and twice it, an `f32` has exactly ten fractional bits.
    const BASE: f32 = 2.0 * Grid::MAX_SIDE as f32;
    (point + (BASE + outwards / 512.0))
        .to_array()
        .map(|sum| (sum.to_bits().wrapping_sub(BASE.to_bits()) >> 10) as usize)
}

impl Grid {
    /// `true` only if a rectangle is on the map and touches no wall.
    #[inline]
    pub(crate) fn surely_open(&self, min: Vec2, max: Vec2) -> bool {
        let ([left, top], [right, bottom]) = (nudged(min, -1.0), nudged(max, 1.0));
        // A side that ends before it begins wraps round to a great length.
        let (columns, rows) = (right.wrapping_sub(left), bottom.wrapping_sub(top));
        if (columns | rows) >= STRIP || right >= self.width() || bottom >= self.height() {
            return false;
        }
        let walls = match *self.strip(left, top, bottom) {
            [only] => only,
            [first, last] => first | last,
            ref rows => rows.iter().fold(0, |walls, row| walls | row),
        };
        walls >> (left % STRIP) << (63 - columns) == 0
    }

    /// [`Grid::surely_open`] for the rectangle round a segment, with a margin.
    #[inline]
    pub(crate) fn surely_open_along(&self, a: Vec2, b: Vec2, margin: f32) -> bool {
        (a + b).is_finite() && self.surely_open(a.min(b) - margin.abs(), a.max(b) + margin.abs())
    }

    /// Whether a segment meets no wall, or `None` if it is long, leaves the map or all but touches a corner.
    #[inline]
    pub(crate) fn scan(&self, a: Vec2, b: Vec2) -> Option<bool> {
        let lower = core::hint::select_unpredictable(a.y <= b.y, b, a);
        let upper = core::hint::select_unpredictable(a.y <= b.y, a, b);
        if !(self.covers(a) & self.covers(b)) {
            return None;
        }
        let (first, last, top, bottom) = (whole(upper.x), whole(lower.x), whole(upper.y), whole(lower.y));
        let left = first.min(last) / STRIP * STRIP;
        if first.max(last) - left >= u64::BITS as usize {
            return None;
        }
        let [from_x, from_y, to_x, to_y] = [upper.x, upper.y, lower.x, lower.y].map(f64::from);
        // Neither is used unless the segment crosses enough rows to make it small.
        let slope = (to_x - from_x) / (to_y - from_y);
        let (mut x, step) =
            (fixed(from_x - left as i32 as f64 + ((top as i32 + 1) as f64 - from_y) * slope), fixed(slope));

        // In each row the segment covers the cells from the one by which it enters to the one by which it leaves.
        let between = |enters: u64, leaves: u64| (enters - 1) ^ (leaves - 1) | enters | leaves;
        let (mut enters, mut walls, mut doubtful) = (1 << (first - left), 0, false);
        let (last_row, rows) = self.strip(left, top, bottom).split_last()?;
        for row in rows {
            let leaves = 1 << (x >> FRACTION & 63);
            walls |= row & between(enters, leaves);
            doubtful |= (x.wrapping_add(CORNER) as u32) < 2 * CORNER as u32;
            (enters, x) = (leaves, x.wrapping_add(step));
        }
        walls |= last_row & between(enters, 1 << (last - left));
        (!doubtful).then_some(walls == 0)
    }

    #[inline]
    fn covers(&self, point: Vec2) -> bool {
        // The bits of a positive float sort as the float does, and those of any other come after.
        let below = |value: f32, limit: usize| value.to_bits() < (limit as i32 as f32).to_bits();
        below(point.x, self.width()) & below(point.y, self.height())
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::Cell;

    const SIZE: [u16; 2] = [150, 12];

    fn any_grid() -> impl Strategy<Value = Grid> {
        prop::collection::vec(SIZE.map(|side| 0..i32::from(side)), 0..150).prop_map(|walls| {
            Grid::from_fn(SIZE[0].into(), SIZE[1].into(), |cell| walls.contains(&cell.into())).unwrap()
        })
    }

    /// Anywhere in or just off the map, and often on a quarter of a tile or one rounding step from it.
    fn any_point() -> impl Strategy<Value = Vec2> {
        let coordinate = |side: u16| {
            let quarter = move || (0..=4 * side).prop_map(|quarters| f32::from(quarters) / 4.0);
            prop_oneof![
                -0.5..f32::from(side) + 0.5,
                quarter(),
                quarter().prop_map(f32::next_up),
                quarter().prop_map(f32::next_down),
            ]
        };
        SIZE.map(coordinate).prop_map(Vec2::from)
    }

    /// Pairs of points, of which half are no more than ten columns apart.
    fn any_pairs() -> impl Strategy<Value = Vec<(Vec2, Vec2)>> {
        let pair = (any_point(), any_point(), any::<bool>())
            .prop_map(|(a, b, near)| (a, if near { b.with_x(b.x % 10.0 + a.x - a.x % 10.0) } else { b }));
        prop::collection::vec(pair, 200)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn a_scan_agrees_with_the_walk_from_either_end(grid in any_grid(), pairs in any_pairs()) {
            let answers: Vec<_> = pairs.iter().filter_map(|&(a, b)| Some((a, b, grid.scan(a, b)?))).collect();
            prop_assert!(answers.len() > 60, "it declines too often to be worth having");
            for (a, b, clear) in answers {
                prop_assert_eq!([grid.walk(a, b).is_none(), grid.walk(b, a).is_none()], [clear; 2]);
            }
        }

        #[test]
        fn a_narrow_rectangle_is_surely_open_when_each_of_its_cells_is(grid in any_grid(), pairs in any_pairs()) {
            for (min, max) in pairs.into_iter().map(|(a, b)| (a.min(b), a.max(b))) {
                let open = |by: f32| Cell::between(Cell::at(min - by), Cell::at(max + by)).all(|cell| !grid.is_wall(cell));
                let may_decline = !open(0.01) || max.x - min.x > 30.0;
                let right = if grid.surely_open(min, max) { open(0.0) } else { may_decline };
                prop_assert!(right);
            }
        }
    }
}
