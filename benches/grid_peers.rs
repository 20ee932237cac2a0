//! Line of sight and shortest paths beside other crates, on the same queries.
//!
//! `SQUAD_BENCH_MAP` names the map. Without it, the station is used.

use std::hint::black_box;

use criterion::Criterion;
use fast_voxel_traversal::raycast_2d::{BoundingVolume2, Ray2};
use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use squad_scenario::Level;
use tile_map::{Cell, Grid, Vec2};

/// What the peers read: one `bool` a cell, which is the quickest thing to give them.
struct Plain {
    walls: Vec<bool>,
    width: i32,
    height: i32,
}

impl Plain {
    fn is_wall(&self, x: i32, y: i32) -> bool {
        x < 0 || y < 0 || x >= self.width || y >= self.height || self.walls[(y * self.width + x) as usize]
    }

    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        let ray = Ray2 { origin: from.into(), direction: (to - from).into(), length: from.distance(to) };
        !BoundingVolume2 { size: (self.width, self.height) }
            .traverse_ray(ray)
            .any(|hit| self.is_wall(hit.voxel.0, hit.voxel.1))
    }

    fn path_length(&self, from: Cell, to: Cell) -> Option<f64> {
        const STRAIGHT: u64 = 470_832;
        const DIAGONAL: u64 = 665_857;
        let moves = |&(x, y): &(i32, i32)| {
            let all = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)].into_iter();
            all.filter(move |(dx, dy)| {
                !self.is_wall(x + dx, y + dy) && !self.is_wall(x + dx, y) && !self.is_wall(x, y + dy)
            })
            .map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL }))
        };
        let estimate = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (u64::from(x.abs_diff(to.x)), u64::from(y.abs_diff(to.y)));
            dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
        };
        let (_, cost) =
            pathfinding::prelude::astar(&(from.x, from.y), moves, estimate, |&at| at == (to.x, to.y))?;
        Some(cost as f64 / STRAIGHT as f64)
    }
}

fn main() {
    let level = std::env::var_os("SQUAD_BENCH_MAP")
        .map_or_else(Level::station, |path| Level::load(path.as_ref()).unwrap());
    let grid: &Grid = level.grid();
    let plain = Plain {
        walls: grid.cells().map(|cell| grid.is_wall(cell)).collect(),
        width: grid.width() as i32,
        height: grid.height() as i32,
    };
    let open: Vec<Cell> = grid.cells().filter(|&cell| !grid.is_wall(cell)).collect();
    let mut dice = oorandom::Rand32::new(1);
    let mut criterion = Criterion::default().configure_from_args();

    let mut ray = || {
        let from = open[dice.rand_range(0..open.len() as u32) as usize].corner()
            + Vec2::new(dice.rand_float(), dice.rand_float());
        (
            from,
            from + Vec2::from_angle(dice.rand_float() * std::f32::consts::TAU)
                * (0.5 + 8.5 * dice.rand_float()),
        )
    };
    let rays: Vec<(Vec2, Vec2)> = std::iter::repeat_with(&mut ray)
        .filter(|&(_, to)| grid.contains(Cell::at(to)))
        .take(10_000)
        .collect();
    assert!(rays.iter().all(|&(from, to)| grid.sees(from, to) == plain.sees(from, to)));
    criterion.bench_function("sight/tile-map", |bencher| {
        bencher.iter(|| black_box(&rays).iter().filter(|ray| grid.sees(ray.0, ray.1)).count())
    });
    criterion.bench_function("sight/fast-voxel-traversal", |bencher| {
        bencher.iter(|| black_box(&rays).iter().filter(|ray| plain.sees(ray.0, ray.1)).count());
    });

    let ends =
        std::iter::repeat_with(|| [(); 2].map(|()| open[dice.rand_range(0..open.len() as u32) as usize]));
    let routes: Vec<[Cell; 2]> =
        ends.filter(|&[from, to]| grid.find_path(from, to).is_some()).take(20).collect();
    let ours = |&[from, to]: &[Cell; 2]| grid.find_path(from, to).unwrap().length();
    let theirs = |&[from, to]: &[Cell; 2]| plain.path_length(from, to).unwrap();
    assert!(routes.iter().all(|route| (ours(route) - theirs(route)).abs() < 1e-6));
    criterion.bench_function("paths/tile-map", |bencher| {
        bencher.iter(|| black_box(&routes).iter().map(ours).sum::<f64>())
    });
    criterion.bench_function("paths/pathfinding", |bencher| {
        bencher.iter(|| black_box(&routes).iter().map(theirs).sum::<f64>())
    });

    // Its jump point search works from tables that it makes beforehand. It cuts corners, so its paths may be shorter.
    let mut tabled = PathingGrid::new(grid.width(), grid.height(), false);
    grid.cells().filter(|&cell| grid.is_wall(cell)).for_each(|cell| tabled.set(cell.x, cell.y, true));
    tabled.initialize();
    tabled.generate_components();
    let cells = |&[from, to]: &[Cell; 2]| {
        tabled.get_path_single_goal(Point::new(from.x, from.y), Point::new(to.x, to.y), false).unwrap().len()
    };
    criterion.bench_function("paths/grid_pathfinding", |bencher| {
        bencher.iter(|| black_box(&routes).iter().map(cells).sum::<usize>())
    });
    criterion.final_summary();
}
