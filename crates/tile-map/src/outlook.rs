//! A conservative visibility mask, which rules out hidden bodies without casting a ray to each.

use core::ops::Range;

use glam::Vec2;

use crate::{Cell, Grid, scan::whole};

/// An outlook covers a square of this side, so that a row of it is one word.
const SIDE: usize = 64;
/// A circle with a radius of this many cells or more is never reported as hidden.
const WIDEST: usize = 3;

/// The cells that may be in sight from some points.
///
/// A ray never turns back along either axis. So a cell that no such staircase of open cells leads to is hidden, and
/// staircases can be followed for a whole row at a time.
///
/// ```
/// use tile_map::{Grid, Outlook, Vec2};
///
/// let grid = Grid::from_rows(&["..#...", "..#...", "..#..."]).unwrap();
/// let eye = Vec2::new(0.5, 1.5);
/// let outlook = Outlook::new(&grid, eye, 8.0, [eye]);
/// assert!(outlook.hides(Vec2::new(4.5, 1.5), 0.5));
/// assert!(!outlook.hides(Vec2::new(1.5, 0.5), 0.5));
/// ```
#[derive(Clone, Debug)]
pub struct Outlook {
    corner: Cell,
    /// The cells that are within one, two and three cells of one that may be in sight.
    near_sight: [[u64; SIDE]; WIDEST],
}

impl Outlook {
    /// What may be seen from any of `eyes`, as far as `reach` from `middle`, and 31 cells at most.
    pub fn new(grid: &Grid, middle: Vec2, reach: f32, eyes: impl IntoIterator<Item = Vec2>) -> Self {
        Self::after_a_move(grid, middle, reach, eyes, 0.0)
    }

    /// The same, where each eye may first move in a straight line to any point that it sees within `leash` of `middle`.
    pub fn after_a_move(
        grid: &Grid,
        middle: Vec2,
        reach: f32,
        eyes: impl IntoIterator<Item = Vec2>,
        leash: f32,
    ) -> Self {
        let half = SIDE / 2;
        let corner = Cell::at(middle).offset(-(half as i32), -(half as i32));
        let within = |reach: usize| half - reach..half + reach + 1;
        let reach = (reach as usize).saturating_add(WIDEST + 1).min(half - 1);
        let (rows, knows_nothing) =
            (within(reach), || Self { corner, near_sight: [[u64::MAX; SIDE]; WIDEST] });
        let (mut seeds, mut open) = ([0_u64; SIDE], [0; SIDE]);
        for eye in eyes {
            match place(corner, eye).filter(|(_, row)| rows.contains(row)) {
                Some((column, row)) => seeds[row] |= 1 << column,
                None => return knows_nothing(),
            }
        }
        rows.clone().for_each(|row| open[row] = !grid.row_bits(corner.offset(0, row as i32)));
        let mut seen = staircases(&seeds, &open, rows.clone());
        if leash > 0.0 {
            let leash = (leash as usize).saturating_add(1);
            if leash >= reach {
                return knows_nothing();
            }
            let columns = (1 << within(leash).end) - (1 << within(leash).start);
            within(leash).for_each(|row| seeds[row] |= seen[row] & columns);
            seen = staircases(&seeds, &open, rows.clone());
        }
        let mut outlook = knows_nothing();
        let mut narrower = &seen;
        for wider in &mut outlook.near_sight {
            widen(&narrower[rows.clone()], &mut wider[rows.clone()]);
            narrower = wider;
        }
        outlook
    }

    /// `true` only if no eye [sees](Grid::sees) any point of a circle.
    #[inline]
    pub fn hides(&self, centre: Vec2, radius: f32) -> bool {
        let column = whole(centre.x).wrapping_sub(self.corner.x as usize);
        let row = whole(centre.y).wrapping_sub(self.corner.y as usize);
        let is_narrow_enough = |&width: &usize| radius < (width + 1) as f32;
        let Some(width) = (0..WIDEST).find(is_narrow_enough) else { return false };
        (column | row) < SIDE && self.near_sight[width][row] >> column & 1 == 0
    }
}

/// Marks the cells that a seed reaches by open cells without turning back on either axis. Unknown rows count as reached.
fn staircases(seeds: &[u64; SIDE], open: &[u64; SIDE], rows: Range<usize>) -> [u64; SIDE] {
    let mut seen = [u64::MAX; SIDE];
    // Nothing is known of what lies beyond the first and last columns.
    seen[rows.clone()].fill(1 | 1 << (SIDE - 1));
    let mut step = |(east, west): (u64, u64), row: usize| {
        let (seeds, open) = (seeds[row], open[row]);
        let (east, west) = (fill_east(east | seeds, open), fill_west(west | seeds, open));
        seen[row] |= east | west;
        (east, west)
    };
    let is_before_the_seeds = |&row: &usize| seeds[row] == 0;
    rows.clone().skip_while(is_before_the_seeds).fold((0, 0), &mut step);
    rows.rev().skip_while(is_before_the_seeds).fold((0, 0), &mut step);
    seen
}

/// The column and row of a point within the square.
#[inline]
fn place(corner: Cell, point: Vec2) -> Option<(usize, usize)> {
    let cell = Cell::at(point);
    let (column, row) =
        (cell.x.wrapping_sub(corner.x) as u32 as usize, cell.y.wrapping_sub(corner.y) as u32 as usize);
    (column < SIDE && row < SIDE).then_some((column, row))
}

/// Flood-fills set bits towards the high end of a row, as far as it is open, using the carry of an addition.
#[inline]
fn fill_east(cells: u64, open: u64) -> u64 {
    (open.wrapping_add(cells & open) ^ open | cells) & open
}

/// The same towards the low end. A carry runs only upwards, so the bits are reversed first.
#[inline]
fn fill_west(cells: u64, open: u64) -> u64 {
    // In a straight corridor the previous row already covers this one, so no fill is needed.
    let cells = cells & open;
    let is_full = cells >> 1 & open & !cells == 0;
    if is_full { cells } else { fill_east(cells.reverse_bits(), open.reverse_bits()).reverse_bits() }
}

/// Dilates a mask by one cell in all eight directions, except in the first and last rows.
fn widen(rows: &[u64], wider: &mut [u64]) {
    for (wider, three) in wider[1..].iter_mut().zip(rows.windows(3)) {
        let column = three[0] | three[1] | three[2];
        *wider = column | column << 1 | column >> 1;
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    /// Walls that run along a row or a column: a corner, a length, and whether it is a row.
    fn any_grid() -> impl Strategy<Value = Grid> {
        prop::collection::vec(([0..90, 0..90], 1..40, any::<bool>()), 30..60).prop_map(|walls| {
            let mut grid = Grid::new(90, 90).unwrap();
            for (first, length, is_row) in walls {
                let last = if is_row {
                    Cell::from(first).offset(length, 0)
                } else {
                    Cell::from(first).offset(0, length)
                };
                Cell::between(first.into(), last).for_each(|cell| _ = grid.set_wall(cell, true));
            }
            grid
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn no_ray_reaches_what_an_outlook_hides(
            grid in any_grid(), middle in [0.0_f32..90.0, 0.0_f32..90.0], reach in 5.0_f32..40.0,
            eyes in prop::collection::vec([-4.0_f32..4.0, -4.0_f32..4.0], 1..4),
            circles in prop::collection::vec(([-36.0_f32..36.0, -36.0_f32..36.0], 0.0_f32..3.5), 600),
        ) {
            let middle = Vec2::from(middle);
            let eyes: Vec<Vec2> = eyes.into_iter().map(|offset| middle + Vec2::from(offset)).collect();
            let outlook = Outlook::new(&grid, middle, reach, eyes.iter().copied());
            let circles = circles.into_iter().map(|(offset, radius)| (middle + Vec2::from(offset), radius));
            let hidden: Vec<_> = circles.filter(|&(centre, radius)| outlook.hides(centre, radius)).collect();
            prop_assert!(!hidden.is_empty(), "it declines too often to be worth having");
            for (centre, radius) in hidden {
                for point in (0..8_u8).map(|turn| centre + Vec2::from_angle(f32::from(turn) * 0.785) * radius) {
                    prop_assert!(eyes.iter().all(|&eye| !grid.sees(eye, point) && !grid.sees(eye, centre)));
                }
            }
        }

        #[test]
        fn no_move_on_the_leash_shows_what_is_hidden_after_one(
            grid in any_grid(), middle in [0.0_f32..90.0, 0.0_f32..90.0], reach in 5.0_f32..40.0, leash in 0.1_f32..12.0,
            eye in [-3.0_f32..3.0, -3.0_f32..3.0], moves in prop::collection::vec((0.0_f32..7.0, 0.0_f32..=1.0), 60),
            points in prop::collection::vec([-30.0_f32..30.0, -30.0_f32..30.0], 300),
        ) {
            let (middle, eye) = (Vec2::from(middle), Vec2::from(middle) + Vec2::from(eye));
            let outlook = Outlook::after_a_move(&grid, middle, reach, [eye], leash);
            let posts = moves.into_iter().map(|(turn, share)| middle + Vec2::from_angle(turn) * leash * share);
            let posts: Vec<Vec2> = posts.filter(|&post| grid.sees(eye, post)).chain([eye]).collect();
            let points = points.into_iter().map(|offset| middle + Vec2::from(offset));
            let hidden: Vec<Vec2> = points.filter(|&point| outlook.hides(point, 0.0)).collect();
            prop_assert!(!hidden.is_empty() || leash + 3.0 > reach, "it declines too often to be worth having");
            prop_assert!(hidden.iter().all(|&point| posts.iter().all(|&post| !grid.sees(post, point))));
        }
    }
}
