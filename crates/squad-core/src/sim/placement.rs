//! Where a body may be put, and how fast it may go.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid, nearest_fit};

use crate::{
    body::{Respawn, agent::Agent},
    error::EditError,
    limits::MAX_SPEED,
    nav::search::cells_by_foot,
    squad::{Squad, formation},
    tuning::Tuning,
};

/// An agent looks for room this far from its slot.
const SEARCH_RADIUS: f32 = 3.0;
/// It tries points that are this far apart.
const SEARCH_STEP: f32 = 0.15;

/// An agent whose place is taken looks through this many cells for another.
const SEARCH_CELLS: usize = 200;
/// This many agents within that many tiles of a point are a heap. A squad looks through so many cells for ground beyond it.
const HEAP: usize = 60;
const HEAP_RADIUS: f32 = 8.0;
const HEAP_SEARCH_CELLS: usize = 1 << 16;

pub(super) fn check_open(grid: &Grid, pos: Vec2) -> Result<(), EditError> {
    match Cell::at(pos) {
        cell if !grid.contains(cell) => Err(EditError::OffMap(pos)),
        cell if grid.is_wall(cell) => Err(EditError::InWall(pos)),
        _ => Ok(()),
    }
}

pub(super) fn check_speed(speed: f32) -> Result<(), EditError> {
    if (0.0..=MAX_SPEED).contains(&speed) {
        Ok(())
    } else {
        Err(EditError::Speed { speed, limit: MAX_SPEED })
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
pub(super) fn around(
    grid: &Grid,
    tuning: &Tuning,
    squad: &Squad,
    agents: &[Agent],
) -> Result<Vec<Vec2>, EditError> {
    let (anchor, count) = (squad.anchor, agents.len());
    let mut places: Vec<Vec2> = Vec::with_capacity(count);
    for agent in agents {
        let slot = anchor + squad.heading.rotate(agent.offset) * formation::slot_spacing(agents, tuning);
        let radius = agent.body.radius;
        let fits = |pos: Vec2| {
            let apart = |(&place, other): (&Vec2, &Agent)| pos.distance(place) >= radius + other.body.radius;
            grid.fits(pos, radius) && places.iter().zip(agents).all(apart) && grid.sees(anchor, pos)
        };
        match nearest_fit(slot, SEARCH_RADIUS, SEARCH_STEP, fits) {
            Some(place) => places.push(place),
            None => {
                let cells: Vec<Vec2> = cells_by_foot(grid, anchor).take(count).collect();
                return if cells.len() == count { Ok(cells) } else { Err(EditError::NoRoom(anchor)) };
            }
        }
    }
    Ok(places)
}

/// Where a new squad's anchor goes: where it was asked to, unless very many agents stand round that point. Then it is the nearest
/// place by foot that has none beside it, so that squads from one spawn point cover the ground and do not heap up.
pub(super) fn clear_of_a_heap(grid: &Grid, others: &[Agent], anchor: Vec2) -> Vec2 {
    if others.iter().filter(|other| other.pos.distance(anchor) < HEAP_RADIUS).count() < HEAP {
        return anchor;
    }
    let mut taken = grid.clone();
    let beside = others
        .iter()
        .map(|other| Cell::at(other.pos))
        .flat_map(|cell| Cell::between(cell.offset(-2, -2), cell.offset(2, 2)));
    beside.for_each(|cell| _ = taken.set_wall(cell, true));
    cells_by_foot(grid, anchor)
        .take(HEAP_SEARCH_CELLS)
        .find(|&pos| !taken.is_wall(Cell::at(pos)))
        .unwrap_or(anchor)
}

/// Moves each of a new squad's places at which another agent stands to the nearest cell that is free, if there is one.
pub(super) fn avoid_others(
    grid: &Grid,
    others: &[Agent],
    squad: &Squad,
    agents: &[Agent],
    places: &mut [Vec2],
) {
    let overlaps = |Agent { body, .. }: &Agent, pos: Vec2, radius: f32| {
        body.pos.distance_squared(pos) < (radius + body.radius) * (radius + body.radius)
    };
    // Usually nobody is anywhere near, and one look at each of the others shows it.
    let extent = places.iter().map(|place| place.distance(squad.anchor)).fold(0.0, f32::max)
        + 2.0 * formation::widest(agents);
    if !others.iter().any(|other| overlaps(other, squad.anchor, extent)) {
        return;
    }
    let is_taken = |pos: Vec2, radius: f32| others.iter().any(|other| overlaps(other, pos, radius));
    let mut cells = cells_by_foot(grid, squad.anchor).take(SEARCH_CELLS);
    for (index, Agent { body, .. }) in agents.iter().enumerate() {
        let is_free = |&pos: &Vec2| {
            let mut squadmates =
                places.iter().zip(agents).filter(|(_, other)| other.id() != agents[index].id());
            !is_taken(pos, body.radius)
                && squadmates.all(|(place, other)| place.distance(pos) >= body.radius + other.body.radius)
        };
        if is_taken(places[index], body.radius)
            && let Some(place) = cells.find(is_free)
        {
            places[index] = place;
        }
    }
}
