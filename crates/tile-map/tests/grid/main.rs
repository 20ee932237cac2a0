//! What a grid answers about rays, circles and paths.

mod circles;
mod paths;
mod rays;
mod regions;

use proptest::{prelude::*, test_runner::RngSeed};
use tile_map::{Cell, Grid, GridError, Vec2};

const SIDE: usize = 8;

fn walls(cells: &[[i32; 2]]) -> Grid {
    Grid::from_fn(SIDE, SIDE, |cell| cells.contains(&cell.into())).unwrap()
}

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn any_grid() -> impl Strategy<Value = Grid> {
    prop::collection::vec([0..SIDE as i32, 0..SIDE as i32], 0..14).prop_map(|cells| walls(&cells))
}

/// Half of the coordinates lie on quarters of a tile, so that grid lines and corners come up often.
fn any_point() -> impl Strategy<Value = Vec2> {
    let coordinate = || prop_oneof![0.0..SIDE as f32, (0..4 * SIDE).prop_map(|quarter| quarter as f32 / 4.0)];
    [coordinate(), coordinate()].prop_map(Vec2::from)
}

#[test]
fn everything_outside_the_map_is_wall() {
    let grid = walls(&[]);
    for cell in [[-1, 0], [0, -1], [8, 0], [0, 8], [i32::MIN, i32::MAX]] {
        assert!(grid.is_wall(cell.into()));
    }
    assert!(grid.is_wall(Cell::at(Vec2::NAN)));
}

#[test]
fn a_size_past_the_limit_is_refused() {
    assert_eq!(Grid::new(4097, 1), Err(GridError::Size { width: 4097, height: 1 }));
    assert_eq!(Grid::new(3, 0), Err(GridError::Size { width: 3, height: 0 }));
    assert!(Grid::new(4096, 4096).is_ok());
}

#[test]
fn an_edit_changes_one_cell_even_at_a_word_boundary() {
    let mut grid = Grid::new(130, 3).unwrap();
    for x in [63, 64, 129] {
        grid.set_wall(Cell::new(x, 1), true).unwrap();
    }
    grid.set_wall(Cell::new(64, 1), false).unwrap();
    let found: Vec<Cell> = grid.cells().filter(|&cell| grid.is_wall(cell)).collect();
    assert_eq!(found, [Cell::new(63, 1), Cell::new(129, 1)]);
    assert_eq!(grid.wall_count(), 2);
}

#[test]
#[cfg(feature = "serde")]
fn a_wide_grid_is_stored_row_after_row_in_whole_words() {
    let grid =
        Grid::from_fn(130, 2, |cell| [[31, 0], [32, 0], [64, 0], [129, 1]].contains(&cell.into())).unwrap();
    let stored = r#"{"width":130,"height":2,"words":[6442450944,1,0,0,0,2]}"#;
    assert_eq!(serde_json::to_string(&grid).unwrap(), stored);
    assert_eq!(serde_json::from_str::<Grid>(stored).unwrap(), grid);
}
