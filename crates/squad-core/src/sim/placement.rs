//! Where a body may be put.

use alloc::{vec, vec::Vec};

use glam::Vec2;
use tile_map::{Cell, Grid, nearest_fit};

use crate::{Agent, EditError, Respawn, Squad, Tuning};

/// An agent looks for room this far from its slot.
/// Fixed, since it bounds the work of placing an agent.
const SEARCH_RADIUS: f32 = 3.0;
/// It tries points that are this far apart.
/// Fixed, since it bounds that work too, and is fine enough to find a gap beside a wall.
const SEARCH_STEP: f32 = 0.15;

pub(super) fn check_open(grid: &Grid, pos: Vec2) -> Result<(), EditError> {
    match Cell::at(pos) {
        cell if !grid.contains(cell) => Err(EditError::OffMap(pos)),
        cell if grid.is_wall(cell) => Err(EditError::InWall(pos)),
        _ => Ok(()),
    }
}

pub(super) fn check_respawn(grid: &Grid, respawn: Respawn) -> Result<(), EditError> {
    if let Respawn::At { pos } = respawn { check_open(grid, pos) } else { Ok(()) }
}

/// The position, eased out of any wall that a body there would overlap.
pub(super) fn standing_room(grid: &Grid, pos: Vec2, radius: f32) -> Result<Vec2, EditError> {
    check_open(grid, pos)?;
    let eased = if grid.fits(pos, radius) { pos } else { grid.push_out(pos, radius) };
    if grid.fits(eased, radius) { Ok(eased) } else { Err(EditError::InWall(pos)) }
}

/// For each agent, the nearest fit to its slot that is in sight of the anchor. Where the anchor sees too little
/// floor for that, the open cells that are nearest by foot.
pub(super) fn around(grid: &Grid, tuning: &Tuning, squad: &Squad) -> Result<Vec<Vec2>, EditError> {
    let (anchor, count) = (squad.anchor, squad.agents.len());
    let mut places: Vec<Vec2> = Vec::with_capacity(count);
    for agent in &squad.agents {
        let slot = anchor + squad.heading.rotate(agent.offset) * squad.slot_spacing(tuning);
        let radius = agent.body.radius;
        let fits = |pos: Vec2| {
            let apart = |(&place, other): (&Vec2, &Agent)| pos.distance(place) >= radius + other.body.radius;
            grid.fits(pos, radius) && places.iter().zip(&squad.agents).all(apart) && grid.sees(anchor, pos)
        };
        match nearest_fit(slot, SEARCH_RADIUS, SEARCH_STEP, fits) {
            Some(place) => places.push(place),
            None => return nearest_cells(grid, anchor, count).ok_or(EditError::NoRoom(anchor)),
        }
    }
    Ok(places)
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
