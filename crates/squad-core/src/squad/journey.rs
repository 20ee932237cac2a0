//! Carrying out an order to go somewhere: finding the path, planning again as tiles change, and following it.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::{Squad, formation};
use crate::{
    body::{agent::Agent, bystander::Bystander, table::Table},
    command::order::{Fire, Order},
    event::Event,
    limits::DOOR_RADIUS,
    map::Tile,
    nav::trail::Trail,
    scene::Scene,
    time::TICKS_PER_SECOND,
};

/// A journey ends this near to its goal.
const ARRIVED: f32 = 0.1;
/// A cell of the path has been reached at this distance from its middle.
const REACHED: f32 = 0.3;
/// How far ahead the anchor looks for a short cut.
const SHORT_CUT: f32 = 8.0;
/// The room beside the widest agent that the anchor wants before it cuts a corner.
const CORNER_MARGIN: f32 = 0.2;
/// A squad that engages goes on after this many ticks in which nobody had a lane.
const ALL_QUIET: u32 = TICKS_PER_SECOND;
/// An escort that stands lets its leader get this much further away, so that it does not set off at every step.
const LEEWAY: f32 = 1.0;

/// The direction in which the anchor goes, and how far it may. `None` if the squad has nowhere to go for now.
pub(super) fn follow(
    Scene { grid, changed, config, .. }: Scene<'_>,
    bystanders: &Table<Bystander>,
    squad: &mut Squad,
    agents: &[Agent],
    events: &mut Vec<Event>,
) -> Option<(Vec2, f32)> {
    squad.journey.as_ref()?;
    let leader = squad.leader().and_then(|id| bystanders.find_present(id.0));
    keep_trail(grid, changed, leader.map(|leader| leader.pos), squad, events);

    let (id, anchor, room, is_holding) =
        (squad.id, squad.anchor, formation::room(agents), squad.is_holding());
    let is_fighting = squad.fire == Fire::Free && agents.iter().any(Agent::has_lane);
    let journey = squad.journey.as_mut()?;
    let (trail, goal) = (journey.trail.as_mut()?, grid.push_out(journey.goal, room));
    let mut furthest = f32::MAX;
    if let Order::Follow { .. } = journey.order {
        if grid.sees(anchor, goal) {
            furthest = anchor.distance(goal) - config.tuning.follow_distance();
        }
        if furthest < if is_holding { LEEWAY } else { ARRIVED / 100.0 } {
            return None;
        }
    } else if anchor.distance(goal) < ARRIVED {
        squad.journey = None;
        events.push(Event::Arrived { squad: id });
        return None;
    } else if let Order::Engage { .. } = journey.order {
        journey.pause = if is_fighting { ALL_QUIET } else { journey.pause.saturating_sub(1) };
        if journey.pause > 0 {
            return None;
        }
    }

    let point = |cell: Cell| if cell == Cell::at(goal) { goal } else { cell.centre() };
    while let Some(after) = { trail.cells().nth(1).map(point) }
        && (anchor.distance(point(trail.next)) < REACHED && grid.sees(anchor, after)
            || anchor.distance(after) < SHORT_CUT
                && grid.fits_along(anchor, after, (room + CORNER_MARGIN).min(DOOR_RADIUS)))
    {
        trail.advance();
    }
    let (direction, distance) = (point(trail.next) - anchor).normalize_and_length();
    (distance > 0.0).then_some((direction, distance.min(furthest)))
}

/// Plans again if a door has upset the way, or the squad's leader has moved to another cell.
fn keep_trail(
    grid: &Grid,
    changed: &[(Cell, Tile)],
    leader: Option<Vec2>,
    squad: &mut Squad,
    events: &mut Vec<Event>,
) {
    let (id, anchor, Some(journey)) = (squad.id, squad.anchor, &mut squad.journey) else { return };
    let has_moved =
        leader.is_some_and(|pos| Cell::at(core::mem::replace(&mut journey.goal, pos)) != Cell::at(pos));
    // A door that opens may offer a shorter way, but the squad keeps to the one that it has.
    let is_stale = match &journey.trail {
        Some(trail) => {
            changed.iter().any(|&(cell, tile)| tile != Tile::Floor && trail.needs(cell))
                || !grid.sees(anchor, point_of(trail, journey.goal))
        }
        None => changed.iter().any(|&(_, tile)| tile == Tile::Floor),
    };
    if !is_stale && !has_moved {
        return;
    }
    let mut trail = Trail::find(grid, Cell::at(anchor), Cell::at(journey.goal));
    match (&journey.trail, &mut trail) {
        (Some(_), None) => events.push(Event::NoWay { squad: id }),
        (None, Some(_)) => events.push(Event::WayOpened { squad: id }),
        // An anchor that is under way must not turn back to the middle of its own cell.
        (Some(_), Some(trail)) if has_moved => trail.advance(),
        _ => {}
    }
    journey.trail = trail;
}

/// The point that the anchor has to be able to see. The goal itself may lie on a wall's face.
fn point_of(trail: &Trail, goal: Vec2) -> Vec2 {
    if trail.next == Cell::at(goal) {
        goal.move_towards(trail.next.centre(), ARRIVED)
    } else {
        trail.next.centre()
    }
}
