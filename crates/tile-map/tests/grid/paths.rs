use proptest::prelude::*;
use tile_map::{Cell, Grid, PathField};

use crate::{any_grid, any_point, seeded};

fn field_to(goal: Cell, reach: u8) -> PathField {
    let mut field = PathField::new(reach);
    field.set_goal(goal);
    field
}

#[test]
fn a_path_never_cuts_a_corner() {
    let (from, to) = (Cell::new(0, 0), Cell::new(1, 1));
    for (rows, length) in [([".#", "#."], None), ([".#", ".."], Some(2.0))] {
        let grid = Grid::from_rows(&rows).unwrap();
        assert_eq!(grid.find_path(from, to).map(|path| path.length() as f32), length);
        assert_eq!(field_to(to, 4).distance(&grid, from), length);
    }
}

#[test]
fn a_field_ends_at_its_reach() {
    let (grid, mut field) = (Grid::new(9, 1).unwrap(), field_to(Cell::new(0, 0), 4));
    assert_eq!(field.distance(&grid, Cell::new(4, 0)), Some(4.0));
    assert_eq!(field.distance(&grid, Cell::new(5, 0)), None);
}

#[test]
fn a_path_over_ground_that_is_wider_than_any_jump_is_still_the_shortest() {
    // A wall hangs from the top, and the way round its end is 250 cells each way.
    let grid = Grid::from_fn(600, 600, |cell| cell.x == 300 && cell.y < 270).unwrap();
    for (from, to) in
        [([290, 20], [310, 20]), ([5, 590], [240, 360]), ([299, 0], [299, 250]), ([20, 20], [24, 29])]
    {
        let plain = field_to(to.into(), 255).distance(&grid, from.into()).unwrap();
        assert!((grid.find_path(from.into(), to.into()).unwrap().length() - f64::from(plain)).abs() < 0.01);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_field_and_a_search_find_the_same_length(grid in any_grid(), from in any_point(), to in any_point()) {
        let (from, to) = (Cell::at(from), Cell::at(to));
        let mut field = field_to(to, 8);
        let Some(path) = grid.find_path(from, to) else {
            prop_assert_eq!(field.distance(&grid, from), None);
            return Ok(());
        };
        prop_assert!((f64::from(field.distance(&grid, from).unwrap()) - path.length()).abs() < 1e-3);
        let walked: Vec<Cell> = std::iter::successors(Some(from), |&cell| field.next(&grid, cell)).collect();
        prop_assert_eq!((walked.len(), walked.last()), (path.cells().len(), Some(&to)));
    }

    #[test]
    fn jumps_across_word_boundaries_lose_no_shorter_path(
        walls in prop::collection::vec([0..150, 0..6], 0..120), from in [0..150, 0..6], to in [0..150, 0..6],
    ) {
        let grid = Grid::from_fn(150, 6, |cell| walls.contains(&cell.into())).unwrap();
        let (path, plain) = (grid.find_path(from.into(), to.into()), field_to(to.into(), 150).distance(&grid, from.into()));
        prop_assert_eq!(path.is_some(), plain.is_some());
        if let Some((path, plain)) = path.zip(plain) {
            prop_assert!((path.length() - f64::from(plain)).abs() < 0.01);
            prop_assert!(path.cells().windows(2).all(|pair| grid.sees(pair[0].centre(), pair[1].centre())));
        }
    }

    #[test]
    fn a_field_answers_the_same_whatever_was_asked_before(
        grid in any_grid(), goal in any_point(), first in any_point(), second in any_point(),
    ) {
        let (mut used, mut fresh) = (field_to(Cell::at(goal), 8), field_to(Cell::at(goal), 8));
        used.distance_from_point(&grid, first);
        prop_assert_eq!(used.distance_from_point(&grid, second), fresh.distance_from_point(&grid, second));
        prop_assert_eq!(used.next(&grid, Cell::at(second)), fresh.next(&grid, Cell::at(second)));
    }
}
