//! Carrying out an order to go somewhere: finding the path, planning again as tiles change, and following it.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use super::{Journey, Squad, formation};
use crate::{
    body::{
        agent::{Agent, Errand},
        bystander::Bystander,
        gait::Gait,
        table::Table,
    },
    command::order::Order,
    event::Event,
    ids::SquadId,
    limits::DOOR_RADIUS,
    map::Tile,
    nav::trail::Trail,
    scene::Scene,
    tuning::Tuning,
};

/// A journey ends this near to its goal.
const ARRIVED: f32 = 0.1;
/// A cell of the path has been reached at this distance from its middle.
const REACHED: f32 = 0.3;
/// How far ahead the anchor looks for a short cut.
const SHORT_CUT: f32 = 8.0;
/// The room beside the widest agent that the anchor wants before it cuts a corner.
const CORNER_MARGIN: f32 = 0.2;

/// The direction in which the anchor goes, and how far it may. `None` if the squad has nowhere to go for now.
pub(super) fn follow(
    scene: Scene<'_>,
    bystanders: &Table<Bystander>,
    squad: &mut Squad,
    agents: &[Agent],
    events: &mut Vec<Event>,
) -> Option<(Vec2, f32)> {
    let (grid, tuning) = (scene.grid, &scene.config.tuning);
    let leader = squad.leader().and_then(|id| bystanders.find_present(id.0));
    let (id, anchor, is_holding, is_barred) = (squad.id, squad.anchor, squad.is_holding(), squad.barred);
    let journey = squad.journey.as_mut()?;
    events.extend(keep_trail(scene, (id, anchor), leader.map(|leader| leader.pos), journey));
    if journey.fight.pause > 0 {
        let (direction, distance) = (journey.fight.close_in? - anchor).normalize_and_length();
        return (!is_barred).then_some((direction, distance));
    }

    let (has_way, room) = (journey.has_way(), formation::room(agents));
    let trail = journey.trail.as_mut()?;
    let goal = if has_way { grid.push_out(journey.goal, room) } else { trail.end().centre() };
    let mut furthest = f32::MAX;
    if has_way && let Order::Follow { .. } = journey.order {
        if grid.sees(anchor, goal) {
            furthest = anchor.distance(goal) - tuning.follow_distance();
        }
        if furthest < if is_holding { tuning.follow_leeway() } else { ARRIVED / 100.0 } {
            return None;
        }
    } else if anchor.distance(goal) < ARRIVED {
        if has_way && agents.iter().all(|agent| is_there(agent, anchor, squad.slack(agents, tuning), tuning))
        {
            squad.journey = None;
            events.push(Event::Arrived { squad: id });
        }
        return None;
    }
    // It stands and fights what is in its way.
    if is_barred {
        return None;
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

/// Whether an agent has come as near as it is going to, once its anchor has stopped.
fn is_there(agent: &Agent, anchor: Vec2, slack: f32, tuning: &Tuning) -> bool {
    let is_in_its_place =
        agent.gait == Gait::Steering && agent.pos.distance(agent.slot) < tuning.settle_distance();
    let is_near = agent.lag.max(agent.pos.distance(anchor)) <= slack + tuning.settle_distance();
    let has_finished = agent.timers.giving_way == 0
        && (agent.errand == Errand::AtSlot || is_near && agent.errand != Errand::ToSlot);
    agent.cut_off || has_finished || is_near && (is_in_its_place || agent.sight.is_some())
}

/// Plans again if the anchor has left the trail, a door has shut it or offers a much shorter one, or the squad's leader
/// has moved to another cell. It returns the news, if a way has been lost or found.
fn keep_trail(
    Scene { grid, changed, config, .. }: Scene<'_>,
    (squad, anchor): (SquadId, Vec2),
    leader: Option<Vec2>,
    journey: &mut Journey,
) -> Option<Event> {
    let had_way = journey.has_way();
    let has_moved =
        leader.is_some_and(|pos| Cell::at(core::mem::replace(&mut journey.goal, pos)) != Cell::at(pos));
    let (goal, is_fighting) = (journey.goal, journey.fight.pause > 0);
    let mut opened = changed.iter().filter(|&&(_, tile)| tile == Tile::Floor).map(|(cell, _)| cell.centre());
    let find = || Trail::towards(grid, Cell::at(anchor), Cell::at(goal));
    let is_sound = |trail: &Trail| {
        let is_shut = changed.iter().any(|&(cell, tile)| tile != Tile::Floor && trail.needs(cell));
        let is_left = !is_fighting && (journey.is_stale || !grid.sees(anchor, point_of(trail, goal)));
        !is_shut && !is_left && !has_moved && (had_way || opened.clone().next().is_none())
    };
    if let Some(trail) = journey.trail.as_mut().filter(|trail| is_sound(trail)) {
        let worth_it = |trail: &Trail| trail.length_from(anchor) * (1.0 - config.tuning.reroute_saving());
        // No way through a cell is shorter than the straight lines to it and from it, so most openings cost no search.
        if opened.any(|door| anchor.distance(door) + door.distance(goal) < worth_it(trail))
            && let shorter = find()
            && shorter.length_from(anchor) < worth_it(trail)
        {
            *trail = shorter;
        }
        return None;
    }

    let mut trail = find();
    // An anchor that is under way must not turn back to the middle of its own cell.
    trail.advance();
    if !grid.sees(anchor, point_of(&trail, goal)) {
        (trail.next, trail.leg) = (Cell::at(anchor), 0);
    }
    (journey.trail, journey.is_stale) = (Some(trail), false);
    match (had_way, journey.has_way()) {
        (true, false) => Some(Event::NoWay { squad }),
        (false, true) => Some(Event::WayOpened { squad }),
        _ => None,
    }
}

/// The point that the anchor has to be able to see. The goal itself may lie on a wall's face.
fn point_of(trail: &Trail, goal: Vec2) -> Vec2 {
    if trail.next == Cell::at(goal) {
        goal.move_towards(trail.next.centre(), ARRIVED)
    } else {
        trail.next.centre()
    }
}
