//! Carrying out an order to go somewhere: following the trail, and arriving.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use super::{
    Squad, formation,
    planning::{Planner, Solids},
};
use crate::{
    body::{
        agent::{Agent, Errand},
        bystander::Bystander,
        gait::Gait,
        table::Table,
    },
    command::order::Order,
    event::Event,
    limits::DOOR_RADIUS,
    nav::router::Router,
    scene::Scene,
    tuning::Tuning,
};

/// A journey ends this near to its goal.
pub(super) const ARRIVED: f32 = 0.1;
/// A cell of the path has been reached at this distance from its middle.
const REACHED: f32 = 0.3;
/// How far ahead the anchor looks for a short cut.
const SHORT_CUT: f32 = 8.0;
/// The room beside the widest agent that the anchor wants before it cuts a corner.
const CORNER_MARGIN: f32 = 0.2;

/// The direction in which the anchor goes, and how far it may. `None` if the squad has nowhere to go for now.
pub(super) fn follow(
    scene: Scene<'_>,
    (bystanders, solids, router): (&Table<Bystander>, Solids<'_>, &mut Router),
    squad: &mut Squad,
    agents: &[Agent],
    events: &mut Vec<Event>,
) -> Option<(Vec2, f32)> {
    squad.journey.as_ref()?;
    let (layer, tuning) = (scene.layer_of(squad.team), &scene.config.tuning);
    let grid = &*layer.grid;
    let leader = squad.leader().and_then(|id| bystanders.find_present(id.0));
    let (id, anchor, is_holding, is_barred) = (squad.id, squad.anchor, squad.is_holding(), squad.barred);
    let (team, room) = (squad.team, formation::room(agents));
    let journey = squad.journey.as_mut()?;
    let mut planner = Planner { scene, layer, router, anchor };
    events.extend(planner.keep_trail(id, leader.map(|leader| leader.pos), journey));
    if is_barred && planner.go_round_solids((solids, team, agents), journey) {
        squad.barred = false;
    }
    if journey.fight.pause > 0 {
        let (direction, distance) = (journey.fight.close_in? - anchor).normalize_and_length();
        return (!is_barred).then_some((direction, distance));
    }

    let has_way = journey.has_way();
    let trail = journey.trail.as_mut()?;
    let goal = if has_way { grid.push_out(journey.goal, room) } else { trail.end().centre() };
    let mut furthest = f32::MAX;
    if has_way && let Order::Follow { .. } = journey.order {
        if scene.grid.sees(anchor, goal) {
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
