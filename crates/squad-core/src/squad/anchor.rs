//! Anchors: where each squad goes, which way it faces, and whether it files into a column.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::{Squad, SquadState, formation, journey, planning::Solids, roster::Roster, slots};
use crate::{
    body::{agent::Agent, bystander::Bystander, gait::Gait, table::Table},
    command::Command,
    event::Event,
    math::{greater, lesser},
    nav::router::Router,
    scene::Scene,
    stats::config::Config,
    time::TICK,
    tuning::{Tuning, mechanism::Mechanism},
};

/// An anchor that goes at less than this share of its pace is waiting for an agent.
const SLOWED: f32 = 0.5;
/// The front of a column is at most this many spacings ahead of the anchor.
const COLUMN_LEAD: f32 = 2.0;
/// A turn whose cosine is below this is a turn about.
const TURNING_ABOUT: f32 = -0.5;
/// In traffic, the anchor begins to wait when it is this far ahead of every agent, and stops at twice as far.
const LEAD_IN_TRAFFIC: f32 = 1.0;

/// Has each squad obey its command or carry on with its order. `commands` has one for each squad, in order.
pub(crate) fn move_anchors(
    scene: Scene<'_>,
    commands: &[Command],
    (bystanders, solids, router): (&Table<Bystander>, Solids<'_>, &mut Router),
    roster: &mut Roster<'_>,
    events: &mut Vec<Event>,
) {
    let Scene { grid, config, .. } = scene;
    for ((squad, agents), command) in roster.iter_mut().zip(commands) {
        squad.idle_ticks = squad.idle_ticks.saturating_add(1);
        if squad.is_asleep() {
            continue;
        }
        let (direction, furthest) = match command.steering() {
            Some(direction) => (direction, f32::MAX),
            None => journey::follow(scene, (bystanders, solids, router), squad, agents, events)
                .unwrap_or_default(),
        };
        take_command(squad, agents, config, command, direction != Vec2::ZERO);
        move_anchor(squad, agents, grid, config, direction, furthest);
        squad.column_head = column_head(squad, agents, grid, config);
        if squad.column_head.is_none() {
            slots::place(squad, agents, grid, config);
        }
    }
}

/// The speed at which an agent walks when it is in no hurry.
pub(crate) fn pace(agent: &Agent, shift: bool, tuning: &Tuning) -> f32 {
    lesser(plain_pace(shift, tuning) * agent.body.speed_scale, agent.body.top_speed)
}

/// The pace that all of a squad can keep. One whom a passing effect slows is left to catch up, unless all are.
#[inline]
pub(crate) fn squad_pace(agents: &[Agent], shift: bool, tuning: &Tuning) -> f32 {
    let (mut slowest, mut fastest) = (f32::MAX, 0.0);
    for agent in agents {
        let now = pace(agent, shift, tuning);
        let usual = if agent.is_slowed() { plain_pace(shift, tuning) * agent.body.usual_scale } else { now };
        (slowest, fastest) = (lesser(slowest, usual), greater(fastest, now));
    }
    lesser(slowest, fastest)
}

#[inline]
fn plain_pace(shift: bool, tuning: &Tuning) -> f32 {
    if shift { tuning.shift_speed() } else { tuning.move_speed() }
}

/// The speed at which an agent catches up.
#[inline]
pub(crate) fn hurry(agent: &Agent, shift: bool, tuning: &Tuning) -> f32 {
    lesser(pace(agent, shift, tuning) * tuning.catch_up(), agent.body.top_speed)
}

fn take_command(squad: &mut Squad, agents: &mut [Agent], config: &Config, command: &Command, moving: bool) {
    // An escort takes the quicker of its two paces, and its leader sets how fast it really goes.
    let is_quicker = config.tuning.shift_speed() > config.tuning.move_speed();
    squad.shift = command.shift || is_quicker && squad.leader().is_some();
    squad.idle_ticks = if moving { 0 } else { squad.idle_ticks };
    squad.state =
        if squad.idle_ticks > config.hold_ticks { SquadState::Holding } else { SquadState::Advancing };
    if !squad.is_holding() {
        agents.iter_mut().for_each(Agent::recall);
    }
    if let Some(formation) = command.formation.filter(|&formation| formation != squad.formation) {
        squad.formation = formation;
        formation::deal_offsets(squad.formation, agents);
        for agent in &mut *agents {
            agent.recall();
            // The order counts as a commitment, or the solver would undo it before it was seen.
            agent.clocks.since_commit = 0;
        }
    }
}

fn move_anchor(
    squad: &mut Squad,
    agents: &[Agent],
    grid: &Grid,
    config: &Config,
    direction: Vec2,
    furthest: f32,
) {
    squad.previous_anchor = squad.anchor;
    if direction == Vec2::ZERO {
        squad.slowed = 0;
        // A column that comes back from in front of its anchor turns about, or it would stop short of its place.
        let is_ahead = |agent: &Agent| squad.heading.dot(agent.body.pos - squad.anchor) > 0.0;
        if squad.is_column() && agents.iter().all(|agent| is_ahead(agent) && agent.timers.giving_way == 0) {
            squad.heading = -squad.heading;
        }
        return;
    }
    let tuning = &config.tuning;
    // A file that was held up may have its anchor at its head. Turning about, it starts from its middle, so that nobody waits.
    if (squad.is_column() || squad.is_in_traffic())
        && squad.heading.dot(direction.normalize()) < TURNING_ABOUT
    {
        let ahead = agents
            .iter()
            .filter(|agent| !agent.cut_off)
            .map(|agent| direction.normalize().dot(agent.body.pos - squad.anchor));
        let middle = (ahead.sum::<f32>() / agents.len() as f32)
            .clamp(0.0, lesser(squad.slack(agents, tuning), furthest / 2.0));
        squad.anchor = grid.slide(squad.anchor, direction.normalize() * middle, formation::room(agents));
        squad.previous_anchor = squad.anchor;
    }
    let patience = patience(squad, agents, direction, tuning);
    squad.slowed = if patience < SLOWED { squad.slowed.saturating_add(1) } else { 0 };

    // An escort's leader sets its pace, so it needs none to spare.
    let speed = squad_pace(agents, squad.shift, tuning)
        * if squad.leader().is_some() { 1.0 } else { tuning.anchor_pace() };
    // Far from the origin, a very short step would be lost in rounding.
    let step =
        if speed > 0.0 { greater(speed * TICK, squad.anchor.max_element() * f32::EPSILON) } else { 0.0 };
    let motion = direction * (step * patience).min(furthest);
    squad.anchor = grid.slide(squad.anchor, motion, formation::room(agents));

    // Sliding along a wall, the squad faces the way that it really goes.
    let moved = squad.anchor - squad.previous_anchor;
    let blocked = moved.length_squared() < 0.05 * motion.length_squared();
    let unhindered = moved.distance_squared(motion) < 0.01 * motion.length_squared();
    let travel = if blocked || unhindered { direction } else { moved }.normalize_or(direction.normalize());
    // Turning about is a flip and a trade of slots, not a swirl.
    let heading = if squad.heading.dot(travel) < TURNING_ABOUT { -squad.heading } else { squad.heading };
    squad.heading = config.heading_turn.towards(heading, travel);
}

/// The share of its pace at which an anchor goes. It slows for whoever is left furthest behind, and never runs on ahead
/// of a squad that is held up. It may always walk straight back towards its agents.
fn patience(squad: &Squad, agents: &[Agent], direction: Vec2, tuning: &Tuning) -> f32 {
    let (mut last, mut first) = (0.0, f32::MAX);
    for agent in agents.iter().filter(|agent| !agent.cut_off) {
        let behind = direction.dot(squad.anchor - agent.body.pos);
        let lag = match agent.gait {
            _ if agent.is_slowed() => 0.0,
            Gait::ClosedUp => 0.0,
            Gait::Steering if behind < 0.0 => 0.0,
            _ => agent.lag,
        };
        (last, first) = (greater(last, lag), lesser(first, lesser(lag, behind)));
    }
    let for_the_last = 1.0 - (last - squad.slack(agents, tuning)) / tuning.anchor_wait();
    let for_the_first = match squad.is_in_traffic() && first < f32::MAX {
        _ if squad.barred => 0.0,
        true => 2.0 - first / LEAD_IN_TRAFFIC,
        false => 1.0,
    };
    lesser(for_the_last, for_the_first).clamp(0.0, 1.0)
}

/// Where the front of the column should be, or `None` if the formation has room.
fn column_head(squad: &Squad, agents: &[Agent], grid: &Grid, config: &Config) -> Option<Vec2> {
    let tuning = &config.tuning;
    if !config.has(Mechanism::Navigation) || agents.len() == 1 {
        return None;
    }
    let spacing = formation::slot_spacing(agents, tuning);
    let offsets = agents.iter().map(|agent| agent.offset * spacing);
    let width = formation::too_narrow(offsets, formation::widest(agents), tuning).max(tuning.column_width());
    let in_passage = |point: Vec2| formation::is_passage(grid, Cell::at(point), squad.heading, width);

    let passage_ahead = || {
        let ahead =
            (1..=tuning.column_lookahead() as u32).map(|tiles| squad.anchor + squad.heading * tiles as f32);
        ahead.take_while(|&point| !grid.is_wall(Cell::at(point))).any(in_passage)
    };
    let tail_inside = || squad.is_column() && agents.iter().any(|agent| in_passage(agent.body.pos));
    let narrow = in_passage(squad.anchor) || !squad.is_holding() && (passage_ahead() || tail_inside());

    narrow.then(|| {
        let lead =
            ((agents.len() - 1) as f32 / 2.0).min(COLUMN_LEAD) * formation::column_spacing(agents, tuning);
        formation::reach(
            grid,
            squad.anchor,
            squad.heading * lead,
            slots::elbow_room(formation::room(agents), tuning),
        )
    })
}
