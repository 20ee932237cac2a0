use glam::vec2;
use proptest::prelude::*;
use tile_map::Grid;

use crate::{any_grid, any_point, seeded, walls};

#[test]
fn a_circle_slides_along_a_wall_without_snagging_on_seams() {
    let grid = Grid::from_fn(8, 8, |cell| cell.y == 0).unwrap();
    for (start, push, end) in [(1.5, 2.0, 5.5), (6.5, -2.0, 2.5)] {
        let at = (0..120).fold(vec2(start, 1.28), |at, _| grid.slide(at, vec2(push, -2.0) / 60.0, 0.28));
        assert!(at.distance(vec2(end, 1.28)) < 0.001, "{at}");
    }
}

#[test]
fn a_circle_centred_in_a_lone_wall_comes_out() {
    let grid = walls(&[[3, 3]]);
    let out = grid.push_out(vec2(3.5, 3.5), 0.28);
    assert!(out.distance(vec2(3.5, 2.72)) < 1e-5, "{out}");
}

#[test]
fn a_circle_cannot_squeeze_between_diagonal_walls() {
    let out = walls(&[[1, 0], [0, 1]]).slide(vec2(0.5, 0.5), vec2(3.0, 3.0), 0.05);
    assert!(out.distance(vec2(0.95, 0.95)) < 1e-4, "{out}");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_circle_that_fits_still_fits_after_any_slide(
        grid in any_grid(), from in any_point(), to in any_point(), radius in 0.05_f32..0.49,
    ) {
        let from = grid.push_out(from, radius);
        prop_assume!(grid.fits(from, radius));
        prop_assert!(grid.fits(grid.slide(from, to - from, radius), radius));
    }

    #[test]
    fn a_sweep_agrees_with_sampling(
        grid in any_grid(), from in any_point(), to in any_point(), radius in 0.05_f32..0.49,
    ) {
        let sampled = |radius| (0..=500).all(|i| grid.fits(from.lerp(to, i as f32 / 500.0), radius));
        if grid.fits_along(from, to, radius) {
            prop_assert!(sampled(radius - 0.001));
        } else {
            prop_assert!(!sampled(radius + 0.02));
        }
    }
}
