//! Where a new squad's agents stand.

use alloc::{vec, vec::Vec};

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{Formation, Tuning};

/// The slots of the default formation if they are all free, or else the open cells nearest by foot.
///
/// `None` if the anchor is shut in with fewer cells than agents.
pub(super) fn around(grid: &Grid, tuning: &Tuning, anchor: Vec2, count: usize) -> Option<Vec<Vec2>> {
    let slot = |index| anchor + Formation::default().offset(index, count) * tuning.slot_spacing();
    let slots: Vec<Vec2> = (0..count).map(slot).collect();
    if slots.iter().all(|&slot| grid.fits(slot, tuning.body_radius()) && grid.sees(anchor, slot)) {
        return Some(slots);
    }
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
