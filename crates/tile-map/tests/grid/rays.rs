use glam::vec2;
use proptest::prelude::*;
use tile_map::{Cell, Grid, Vec2};

use crate::{any_grid, any_point, seeded, walls};

fn blocked_both_ways(grid: &Grid, a: Vec2, b: Vec2) -> bool {
    !grid.sees(a, b) && !grid.sees(b, a) && grid.raycast(a, b).is_some() && grid.raycast(b, a).is_some()
}

#[test]
fn nothing_leaks_between_diagonal_walls() {
    assert!(blocked_both_ways(&walls(&[[1, 0], [0, 1]]), vec2(0.5, 0.5), vec2(1.5, 1.5)));
    assert!(blocked_both_ways(&walls(&[[0, 0], [1, 1]]), vec2(1.5, 0.5), vec2(0.5, 1.5)));
}

#[test]
fn sight_is_never_one_way() {
    for wall in [[1, 0], [1, 1]] {
        assert!(blocked_both_ways(&walls(&[wall]), vec2(0.5, 0.5), vec2(2.5, 1.5)));
    }
}

#[test]
fn a_ray_along_an_axis_hits_at_the_right_distance() {
    for (x, dx) in [(2.5, 0.0), (2.5, -0.0), (2.0, 0.0)] {
        let from = vec2(x, 0.5);
        let hit = walls(&[[2, 4]]).raycast(from, from + vec2(dx, 7.0)).unwrap();
        assert_eq!((hit.distance, hit.cell), (3.5, Cell::new(2, 4)));
    }
}

#[test]
fn a_ray_may_start_and_end_on_grid_lines() {
    assert_eq!(walls(&[[0, 1]]).raycast(vec2(3.0, 1.5), vec2(-1.0, 1.5)).unwrap().distance, 2.0);
    assert_eq!(walls(&[]).raycast(vec2(0.3, 0.7), vec2(4.0, 4.0)), None);
    assert_eq!(walls(&[]).raycast(vec2(4.0, 4.0), vec2(4.0, 4.0)), None);
}

#[test]
fn wild_ends_hit_instead_of_hanging() {
    for end in [Vec2::NAN, Vec2::INFINITY, Vec2::MAX, Vec2::MIN] {
        assert!(blocked_both_ways(&walls(&[]), vec2(1.5, 1.5), end));
    }
}

/// The share of the segment before it enters any wall grown by `grow`, by clipping against every wall.
fn brute_force(grid: &Grid, from: Vec2, to: Vec2, grow: f64) -> Option<f64> {
    let enter = |cell: Cell| {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (start, end, edge) in [(from.x, to.x, cell.x), (from.y, to.y, cell.y)] {
            let (start, span) = (f64::from(start), f64::from(end) - f64::from(start));
            let (low, high) = (f64::from(edge) - grow - start, f64::from(edge) + 1.0 + grow - start);
            enter = enter.max((low / span).min(high / span));
            leave = leave.min((low / span).max(high / span));
        }
        (enter <= leave).then_some(enter)
    };
    grid.cells().filter(|&cell| grid.is_wall(cell)).filter_map(enter).reduce(f64::min)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_ray_agrees_with_clipping_against_every_wall(grid in any_grid(), from in any_point(), to in any_point()) {
        let length = f64::from(from.distance(to));
        let bound = |grow| brute_force(&grid, from, to, grow).map_or(f64::INFINITY, |share| share * length);
        let found = grid.raycast(from, to).map_or(f64::INFINITY, |hit| hit.distance.into());
        prop_assert!(bound(1e-6) - 1e-4 <= found && found <= bound(-1e-6) + 1e-4);
    }

    #[test]
    fn sight_is_symmetric(grid in any_grid(), a in any_point(), b in any_point()) {
        prop_assert_eq!(grid.sees(a, b), grid.sees(b, a));
        prop_assert_eq!(grid.sees(a, b), grid.raycast(a, b).is_none());
    }
}
