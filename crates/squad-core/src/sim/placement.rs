//! Where a body may be put.

use alloc::{
    collections::{BTreeSet, VecDeque},
    vec::Vec,
};

use glam::Vec2;
use tile_map::{Cell, Grid, nearest_fit};

use crate::{Agent, EditError, Respawn, Squad, Tuning};

/// An agent looks for room this far from its slot.
/// Fixed, since it bounds the work of placing an agent.
const SEARCH_RADIUS: f32 = 3.0;
/// It tries points that are this far apart.
/// Fixed, since it bounds that work too, and is fine enough to find a gap beside a wall.
const SEARCH_STEP: f32 = 0.15;

/// An agent whose place is taken looks through this many cells for another.
/// Fixed, since it bounds the work of placing a squad.
const SEARCH_CELLS: usize = 200;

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
            None => {
                let cells: Vec<Vec2> = cells_by_foot(grid, anchor).take(count).collect();
                return if cells.len() == count { Ok(cells) } else { Err(EditError::NoRoom(anchor)) };
            }
        }
    }
    Ok(places)
}

/// Moves each of a new squad's places at which another agent stands to the nearest cell that is free, if there is one.
pub(super) fn avoid_others<'a>(
    grid: &Grid,
    others: impl Iterator<Item = &'a Agent> + Clone,
    squad: &Squad,
    places: &mut [Vec2],
) {
    let overlaps = |Agent { body, .. }: &Agent, pos: Vec2, radius: f32| {
        body.pos.distance_squared(pos) < (radius + body.radius) * (radius + body.radius)
    };
    // Usually nobody is anywhere near, and one look at each of the others shows it.
    let extent =
        places.iter().map(|place| place.distance(squad.anchor)).fold(0.0, f32::max) + 2.0 * squad.widest();
    if !others.clone().any(|other| overlaps(other, squad.anchor, extent)) {
        return;
    }
    let is_taken = |pos: Vec2, radius: f32| others.clone().any(|other| overlaps(other, pos, radius));
    let mut cells = cells_by_foot(grid, squad.anchor).take(SEARCH_CELLS);
    for (index, Agent { body, .. }) in squad.agents.iter().enumerate() {
        let is_free = |&pos: &Vec2| {
            let mut squadmates =
                places.iter().zip(&squad.agents).filter(|(_, other)| other.id != squad.agents[index].id);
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

/// The middles of the open cells that can be reached from a point, nearest first.
fn cells_by_foot(grid: &Grid, from: Vec2) -> impl Iterator<Item = Vec2> {
    let start = Cell::at(from);
    let (mut queue, mut seen) = (VecDeque::from([start]), BTreeSet::from([(start.x, start.y)]));
    core::iter::from_fn(move || {
        let cell = queue.pop_front()?;
        let neighbours = [(-1, 0), (0, -1), (1, 0), (0, 1)].map(|(dx, dy)| cell.offset(dx, dy));
        queue.extend(neighbours.into_iter().filter(|&it| !grid.is_wall(it) && seen.insert((it.x, it.y))));
        Some(cell.centre())
    })
}
