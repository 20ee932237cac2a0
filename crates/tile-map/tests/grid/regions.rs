//! What is connected, against a plain flood.

use proptest::{prelude::*, test_runner::RngSeed};
use tile_map::{Cell, Grid, Regions};

const SIDE: i32 = 70;

/// For each cell, a number that those which a square of some size can walk between share, or 0 if it does not fit there.
fn flood(grid: &Grid, size: i32) -> impl Fn(Cell) -> usize + use<> {
    let index = |cell: Cell| (cell.y * SIDE + cell.x) as usize;
    let fits = |cell: Cell| Cell::between(cell, cell.offset(size - 1, size - 1)).all(|it| !grid.is_wall(it));
    let mut labels = vec![0; (SIDE * SIDE) as usize];
    for first in grid.cells() {
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            if fits(cell) && labels[index(cell)] == 0 {
                labels[index(cell)] = index(first) + 1;
                stack.extend([(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy)));
            }
        }
    }
    move |cell| labels[index(cell)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn regions_agree_with_a_flood_after_walls_have_changed(
        size in 1..4_u8,
        cells in prop::collection::vec((0..SIDE, 0..SIDE).prop_map(|(x, y)| Cell::new(x, y)), 2400),
    ) {
        let (walls, probes) = (&cells[..2400 / usize::from(size * size)], &cells[2360..]);
        let (before, after) = walls.split_at(walls.len() * 9 / 10);
        let mut grid = Grid::new(SIDE as usize, SIDE as usize).unwrap();
        before.iter().for_each(|&cell| grid.set_wall(cell, true).unwrap());
        let mut regions = Regions::new(&grid, size);
        for &cell in after.iter().chain(&before[..20]) {
            grid.set_wall(cell, !grid.is_wall(cell)).unwrap();
            regions.update(&grid, [cell]);
        }
        let label = flood(&grid, size.into());
        let beside = |cell: &Cell| Cell::new((cell.x + 1) % SIDE, cell.y);
        for from in probes.iter().map(beside) {
            for to in probes.iter().map(beside) {
                prop_assert_eq!(regions.are_connected(&grid, from, to), label(from) != 0 && label(from) == label(to));
            }
            if let Some(region) = regions.at(&grid, from) {
                let distance = |cell: Cell| (cell.x - probes[0].x).pow(2) + (cell.y - probes[0].y).pow(2);
                let least = grid.cells().filter(|&cell| label(cell) == label(from)).map(distance).min();
                prop_assert_eq!(Some(distance(regions.nearest(&grid, region, probes[0]))), least);
            }
        }
    }
}
