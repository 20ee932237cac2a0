//! Where each agent means to go: straight to its slot or post, or in file by the way round.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use crate::{
    body::{
        agent::{Agent, Errand},
        gait::Gait,
    },
    event::Event,
    limits::MAX_AGENTS,
    nav::{Nav, far_paths::FarPaths},
    nav::{SquadField, layers::Layer},
    scene::Scene,
    squad::{Squad, anchor::hurry, formation},
    time::TICK,
    tuning::mechanism::Mechanism,
};

/// How many cells along a path an agent looks for a short cut.
const SHORT_CUT: usize = 4;
/// A path field measures to the middle of a cell, which may be this far from the point that is meant.
const CELL_ERROR: f32 = 0.7;

/// An agent's own wish, before anything pushes it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub velocity: Vec2,
    /// The point that it walks straight towards.
    pub goal: Vec2,
    /// How far it is from where it should be.
    pub remaining: f32,
    /// Whether it keeps a place in a queue, which no lane may push it out of.
    pub in_file: bool,
    /// How a launcher backs away from its foe, as a share of top speed.
    pub backing_off: Vec2,
}

/// One agent's way to the head of the file.
#[derive(Clone, Copy, Default)]
struct Way {
    agent: usize,
    waypoint: Vec2,
    distance: f32,
    direct: bool,
}

/// Fills in each agent's intent and its lag, and reports those who have lost or regained a way to the squad.
pub(super) fn plan(
    scene @ Scene { grid, config, .. }: Scene<'_>,
    nav: &mut Nav,
    squad: &Squad,
    agents: &mut [Agent],
    intents: &mut [Intent],
    events: &mut Vec<Event>,
) {
    let (field, far_paths) = (&mut nav.squad_fields[squad.index], &mut nav.far_paths);
    let tuning = &config.tuning;
    let (shift, spacing) = (squad.shift, formation::column_spacing(agents, tuning));
    let drift = (squad.anchor - squad.previous_anchor) / TICK;
    let (head, column) = (squad.column_head.unwrap_or(squad.anchor), squad.is_column());
    let seek = |agent: &Agent, goal: Vec2, drift: Vec2| Intent {
        velocity: (drift + (goal - agent.body.pos) * tuning.seek_gain())
            .clamp_length_max(hurry(agent, shift, tuning)),
        goal,
        remaining: agent.body.pos.distance(goal),
        ..Intent::default()
    };

    let mut file = [Way::default(); MAX_AGENTS];
    let mut queued = 0;
    for (index, (agent, intent)) in agents.iter_mut().zip(&mut *intents).enumerate() {
        let belongs_in_slot = matches!(agent.errand, Errand::ToSlot | Errand::AtSlot) || agent.cut_off;
        // For a point, this is the test of sight. Over the short way to a slot, it is the quicker.
        let is_hidden =
            belongs_in_slot && !grid.fits_along(agent.body.pos, if column { head } else { agent.slot }, 0.0);
        if !agent.gait.is_planned() {
            agent.gait =
                if is_hidden && agent.errand == Errand::ToSlot { Gait::Straggling } else { Gait::Steering };
        }
        agent.lag = agent.body.pos.distance(squad.anchor);
        *intent = match (agent.errand, agent.post) {
            (Errand::ToSlot, _) => seek(agent, if column { head } else { agent.slot }, drift),
            (Errand::ToPost, Some(post)) => seek(agent, post, Vec2::ZERO),
            _ => Intent { goal: agent.body.pos, ..Intent::default() },
        };
        let mut cut_off = false;
        if column || is_hidden {
            let way = config.has(Mechanism::Navigation).then(|| {
                find_way((index, agent), head, (grid, scene.layer_of(squad.team)), field, far_paths)
            });
            if let Some(way) = way.flatten() {
                agent.lag = agent.lag.max(way.distance - head.distance(squad.anchor) - CELL_ERROR);
                (file[queued], queued) = (way, queued + 1);
            } else {
                (agent.lag, cut_off) = (0.0, true);
            }
        }
        match (core::mem::replace(&mut agent.cut_off, cut_off), cut_off) {
            (false, true) => events.push(Event::CutOff { agent: agent.id() }),
            (true, false) => {
                events.push(Event::WayBackOpened { agent: agent.id() });
                agent.recall();
            }
            _ => {}
        }
    }

    // The order is read from where the agents are, so nobody ever has to overtake.
    let file = &mut file[..queued];
    file.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.agent.cmp(&b.agent)));
    let mut ahead: Option<Way> = None;
    for (rank, &way) in file.iter().enumerate() {
        let agent = &agents[way.agent];
        if agent.errand != Errand::ToSlot {
            continue;
        }
        let remaining = way.distance - if column { rank as f32 * spacing } else { 0.0 };
        let mut speed = drift.length() + remaining * tuning.seek_gain();
        let mut goal = way.waypoint;
        if let Some(ahead) = ahead {
            let leader = &agents[ahead.agent];
            let (forwards, to_leader) =
                ((goal - agent.body.pos).normalize_or_zero(), leader.body.pos - agent.body.pos);
            if forwards.dot(to_leader) > -0.3 * to_leader.length() {
                let gap = if way.direct { way.distance - ahead.distance } else { to_leader.length() };
                speed = speed.min(leader.body.velocity.length() + (gap - spacing) * tuning.seek_gain() / 2.0);
            }
            // Following in the leader's steps is what makes the file single.
            if forwards.dot(to_leader) > 0.3 * to_leader.length()
                && grid.fits_along(agent.body.pos, leader.body.pos, agent.body.room)
            {
                goal = leader.body.pos;
            }
        }
        let velocity =
            (goal - agent.body.pos).normalize_or_zero() * speed.clamp(0.0, hurry(agent, shift, tuning));
        intents[way.agent] = Intent { velocity, goal, remaining, in_file: true, ..Intent::default() };
        if column {
            agents[way.agent].slot = agent.body.pos.move_towards(goal, remaining.max(0.0));
        }
        ahead = Some(way);
    }
}

fn find_way(
    (index, agent): (usize, &Agent),
    head: Vec2,
    (walls, layer): (&Grid, &Layer),
    field: &mut SquadField,
    far_paths: &mut FarPaths,
) -> Option<Way> {
    if walls.sees(agent.body.pos, head) {
        return Some(Way {
            agent: index,
            waypoint: head,
            distance: agent.body.pos.distance(head),
            direct: true,
        });
    }
    let (grid, field) = (&*layer.grid, field.on(layer));
    field.set_goal(Cell::at(head));
    let from = Cell::at(agent.body.pos);
    let (distance, waypoint) = match field.distance_from_point(grid, agent.body.pos) {
        Some(distance) => (
            distance,
            short_cut(agent, grid, core::iter::successors(Some(from), |&cell| field.next(grid, cell)))?,
        ),
        None => {
            let way = far_paths.find(layer, from, Cell::at(head))?;
            (way.length, short_cut(agent, grid, way.cells.into_iter())?)
        }
    };
    Some(Way { agent: index, waypoint, distance: distance + CELL_ERROR, direct: false })
}

/// The furthest of the first few cells of a path that an agent can walk straight to.
fn short_cut(agent: &Agent, grid: &Grid, path: impl Iterator<Item = Cell>) -> Option<Vec2> {
    // The next cell is always in sight, and sliding gets a body round the corner of it.
    let walkable =
        |&(step, point): &(usize, Vec2)| step <= 1 || grid.fits_along(agent.body.pos, point, agent.body.room);
    path.map(Cell::centre).enumerate().take(SHORT_CUT + 1).take_while(walkable).last().map(|(_, point)| point)
}
