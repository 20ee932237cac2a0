//! Carrying out an order to go somewhere: finding the path, keeping it true as doors move, and following it.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{
    Event, Order, Squad,
    world::{
        body::DOOR_RADIUS,
        order::{Journey, Trail},
    },
};

/// A journey ends this near to its goal.
const ARRIVED: f32 = 0.1;
/// A cell of the path has been reached at this distance from its middle.
const REACHED: f32 = 0.3;
/// How far ahead the anchor looks for a short cut.
const SHORT_CUT: f32 = 8.0;
/// The room beside the widest agent that the anchor wants before it cuts a corner.
const BERTH: f32 = 0.2;

pub(super) fn take(order: Order, grid: &Grid, squad: &mut Squad, events: &mut Vec<Event>) {
    match order {
        Order::GoTo { goal } if goal.is_finite() && squad.order() != Some(order) => {
            let trail = Trail::find(grid, Cell::at(squad.anchor), Cell::at(goal));
            if trail.is_none() {
                events.push(Event::NoWay { squad: squad.id });
            }
            squad.journey = Some(Journey { goal, trail });
        }
        Order::GoTo { .. } => {}
        Order::Stop => squad.journey = None,
    }
}

/// The offset from the anchor to the point that it makes for. `None` if the squad has nowhere to go, or no way.
///
/// `doors` are the cells that changed at the start of this tick, and whether each is now a wall.
pub(super) fn follow(
    grid: &Grid,
    doors: &[(Cell, bool)],
    squad: &mut Squad,
    events: &mut Vec<Event>,
) -> Option<Vec2> {
    let (id, anchor, journey) = (squad.id, squad.anchor, squad.journey.as_ref()?);
    // A door that opens may offer a shorter way, but the squad keeps to the one that it has.
    let is_stale = match &journey.trail {
        Some(trail) => {
            doors.iter().any(|&(cell, wall)| wall && trail.needs(cell))
                || !grid.sees(anchor, point_of(trail, journey.goal))
        }
        None => doors.iter().any(|&(_, wall)| !wall),
    };
    let (room, journey) = (squad.room(), squad.journey.as_mut()?);
    if is_stale {
        let trail = Trail::find(grid, Cell::at(anchor), Cell::at(journey.goal));
        match (&journey.trail, &trail) {
            (Some(_), None) => events.push(Event::NoWay { squad: id }),
            (None, Some(_)) => events.push(Event::WayOpened { squad: id }),
            _ => {}
        }
        journey.trail = trail;
    }

    let trail = journey.trail.as_mut()?;
    let goal = grid.push_out(journey.goal, room);
    if anchor.distance(goal) < ARRIVED {
        squad.journey = None;
        events.push(Event::Arrived { squad: id });
        return None;
    }
    let point = |cell: Cell| if cell == Cell::at(goal) { goal } else { cell.centre() };
    while let Some(after) = { trail.cells().nth(1).map(point) }
        && (anchor.distance(point(trail.next)) < REACHED && grid.sees(anchor, after)
            || anchor.distance(after) < SHORT_CUT
                && grid.fits_along(anchor, after, (room + BERTH).min(DOOR_RADIUS)))
    {
        trail.advance();
    }
    Some(point(trail.next) - anchor)
}

/// The point that the anchor has to be able to see. The goal itself may lie on a wall's face.
fn point_of(trail: &Trail, goal: Vec2) -> Vec2 {
    if trail.next == Cell::at(goal) {
        goal.move_towards(trail.next.centre(), ARRIVED)
    } else {
        trail.next.centre()
    }
}
