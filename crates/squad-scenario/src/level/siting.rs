//! Finding a start and places for targets on a map that has none.

use squad_core::{Cell, Grid, Vec2};

use super::Level;
use crate::{
    dice::Dice,
    error::{Cause, check_limit},
    scenario::MAX_TARGETS,
};

/// Scattered targets leave this many of the cells nearest the start to the squad.
const KEPT_CLEAR: usize = 24;
/// A third of the scattered targets, up to a dozen, go within this many cells' worth of the start.
const NEARBY: usize = 250;

/// The cells that can be walked to from one, nearest first. It fills them in on `unvisited` as it goes.
fn flood(unvisited: &mut Grid, from: Cell) -> Vec<Cell> {
    let mut claim = |cell: Cell| !unvisited.is_wall(cell) && unvisited.set_wall(cell, true).is_ok();
    let mut region = Vec::from_iter(claim(from).then_some(from));
    let mut searched = 0;
    while let Some(&cell) = region.get(searched) {
        region.extend(
            [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .map(|(dx, dy)| cell.offset(dx, dy))
                .into_iter()
                .filter(|&cell| claim(cell)),
        );
        searched += 1;
    }
    region
}

/// The roomy cell that is nearest to the middle of the largest open region.
pub(super) fn start(grid: &Grid) -> Option<Vec2> {
    let mut unvisited = grid.clone();
    let regions = grid.cells().map(|cell| flood(&mut unvisited, cell));
    let region =
        regions.reduce(|largest, other| if other.len() > largest.len() { other } else { largest })?;
    let mean = |of: fn(&Cell) -> i32| {
        region.iter().map(|cell| i64::from(of(cell))).sum::<i64>().checked_div(region.len() as i64)
    };
    let middle = Cell::new(mean(|cell| cell.x)? as i32, mean(|cell| cell.y)? as i32).centre();
    [2.4, 1.4, 0.4].into_iter().find_map(|room| {
        region.iter().map(|cell| cell.centre()).fold(None, |best: Option<Vec2>, pos| {
            let nearer = best.is_none_or(|best| pos.distance_squared(middle) < best.distance_squared(middle));
            if nearer && grid.fits(pos, room) { Some(pos) } else { best }
        })
    })
}

pub(super) fn scatter(
    level: &Level,
    start: Option<Vec2>,
    count: usize,
    seed: u64,
) -> Result<Vec<Vec2>, Cause> {
    check_limit(count, MAX_TARGETS, "targets")?;
    let region = start.map_or_else(Vec::new, |start| flood(&mut level.with_doors_open(), Cell::at(start)));
    let taken: std::collections::BTreeSet<Cell> =
        level.targets().iter().map(|&pos| Cell::at(pos)).chain(level.doors()).collect();
    let kept_clear = KEPT_CLEAR.min(region.len() / 2);
    let mut free: Vec<Cell> =
        region.into_iter().skip(kept_clear).filter(|cell| !taken.contains(cell)).collect();
    check_limit(count, free.len(), "targets that this map has room for")?;

    let mut dice = Dice::new(seed);
    for index in 0..count {
        let among = if index < count.div_ceil(3).min(12) { NEARBY.min(free.len()) } else { free.len() };
        free.swap(index, dice.whole(index..among));
    }
    Ok(free[..count].iter().map(|cell| cell.centre()).collect())
}
