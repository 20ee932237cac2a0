//! Where a new squad's agents stand.

use alloc::{vec, vec::Vec};

use glam::Vec2;
use tile_map::{Cell, Grid, nearest_fit};

use crate::{Formation, Tuning};

/// An agent looks this far from its slot for room, in steps of this many tiles.
const SEARCH: (f32, f32) = (3.0, 0.15);

/// The nearest fit to each slot of the default formation that is in sight of the anchor. Where the anchor sees
/// too little floor for that, the open cells that are nearest by foot.
///
/// `None` if the anchor is shut in with too little room.
pub(super) fn around(grid: &Grid, tuning: &Tuning, anchor: Vec2, count: usize) -> Option<Vec<Vec2>> {
    let (radius, mut places) = (tuning.body_radius(), Vec::with_capacity(count));
    for index in 0..count {
        let slot = anchor + Formation::default().offset(index, count) * tuning.slot_spacing();
        let free = |pos: Vec2| places.iter().all(|&other| pos.distance(other) >= 2.0 * radius);
        match nearest_fit(slot, SEARCH.0, SEARCH.1, |pos| {
            grid.fits(pos, radius) && free(pos) && grid.sees(anchor, pos)
        }) {
            Some(place) => places.push(place),
            None => return nearest_cells(grid, anchor, count),
        }
    }
    Some(places)
}

fn nearest_cells(grid: &Grid, anchor: Vec2, count: usize) -> Option<Vec<Vec2>> {
    let mut cells = vec![Cell::at(anchor)];
    for searched in 0..count {
        let from = *cells.get(searched)?;
        for cell in [(-1, 0), (0, -1), (1, 0), (0, 1)].map(|(dx, dy)| from.offset(dx, dy)) {
            if !grid.is_wall(cell) && !cells.contains(&cell) {
                cells.push(cell);
            }
        }
    }
    Some(cells.into_iter().take(count).map(Cell::centre).collect())
}
