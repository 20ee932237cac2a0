//! Commands and anchors: where each squad goes, which way it faces, and whether it files into a column.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::{
    Frozen,
    designation::{self, Rank},
    journey, slots,
};
use crate::{
    Agent, Aim, Command, Event, Mechanism, Squad, SquadId, SquadState, TICK, Tuning,
    near::Crowd,
    rules::{formation, greater, lesser},
    world::{allies::Allies, derived::Derived},
};

/// An anchor that goes at less than this share of its pace is waiting for an agent.
/// Fixed, since it only tells waiting from walking, and `anchor_wait` sets the waiting.
const SLOWED: f32 = 0.5;
/// The front of a column is at most this many spacings ahead of the anchor.
/// Fixed, since it scales with `column_spacing`.
const COLUMN_LEAD: f32 = 2.0;

/// Lists each squad's command, in the squads' own order. Of two for one squad, the first counts.
pub(crate) fn deal_commands(allies: &Allies, commands: &[(SquadId, Command)], dealt: &mut Vec<Command>) {
    dealt.clear();
    dealt.resize(allies.squads.len(), Command::default());
    for &(squad, command) in commands.iter().rev() {
        if let Some(index) = allies.squad_index(squad) {
            dealt[index] = command.to_finite();
        }
    }
}

pub(crate) fn obey_commands(
    frozen: Frozen<'_>,
    crowd: &Crowd,
    commands: &[Command],
    in_cone: &mut Vec<Rank>,
    Allies { squads, bystanders, .. }: &mut Allies,
    events: &mut Vec<Event>,
) {
    let Frozen { grid, doors, derived, .. } = frozen;
    for (squad, command) in squads.iter_mut().zip(commands) {
        if squad.is_asleep() {
            squad.idle_ticks = squad.idle_ticks.saturating_add(1);
            continue;
        }
        let (direction, furthest) = match command.steering() {
            Some(direction) => (direction, f32::MAX),
            None => journey::follow(grid, doors, bystanders, derived.tuning.follow_distance(), squad, events)
                .unwrap_or_default(),
        };
        let aim_before = squad.aim;
        take_command(squad, derived, command, direction != Vec2::ZERO);
        move_anchor(squad, grid, derived, direction, furthest);
        squad.column_head = column_head(squad, grid, derived);
        if squad.column_head.is_none() {
            slots::place(squad, grid, derived);
        }
        designation::update(frozen, crowd, squad.aim != aim_before, command.cycle, in_cone, squad);
    }
}

/// The speed at which an agent walks when it is in no hurry.
pub(super) fn pace(agent: &Agent, shift: bool, tuning: &Tuning) -> f32 {
    let plain = if shift { tuning.shift_speed() } else { tuning.move_speed() };
    lesser(plain * agent.body.speed_scale, agent.body.top_speed)
}

/// The speed at which an agent catches up.
#[inline]
pub(super) fn hurry(agent: &Agent, shift: bool, tuning: &Tuning) -> f32 {
    lesser(pace(agent, shift, tuning) * tuning.catch_up(), agent.body.top_speed)
}

fn take_command(squad: &mut Squad, derived: &Derived, command: &Command, moving: bool) {
    // An escort takes the quicker of its two paces, and its leader sets how fast it really goes.
    let is_quicker = derived.tuning.shift_speed() > derived.tuning.move_speed();
    squad.shift = command.shift || is_quicker && squad.leader().is_some();
    squad.idle_ticks = if moving { 0 } else { squad.idle_ticks.saturating_add(1) };
    squad.state =
        if squad.idle_ticks > derived.hold_ticks { SquadState::Holding } else { SquadState::Advancing };
    if !squad.is_holding() {
        squad.agents.iter_mut().for_each(Agent::recall);
    }
    if let Some(formation) = command.formation.filter(|&formation| formation != squad.formation) {
        squad.formation = formation;
        squad.deal_offsets();
        for agent in &mut squad.agents {
            agent.recall();
            // The order counts as a commitment, or the solver would undo it before it was seen.
            agent.timers.since_commit = 0;
        }
    }
    match command.aim {
        Some(Aim::Manual(degrees)) if !degrees.is_finite() => {}
        Some(aim) => squad.aim = aim,
        None => {}
    }
}

fn move_anchor(squad: &mut Squad, grid: &Grid, derived: &Derived, direction: Vec2, furthest: f32) {
    squad.previous_anchor = squad.anchor;
    if direction == Vec2::ZERO {
        squad.slowed = 0;
        // A column that comes back from in front of its anchor turns about, or it would stop short of its place.
        let is_ahead = |agent: &Agent| squad.heading.dot(agent.body.pos - squad.anchor) > 0.0;
        if squad.is_column()
            && squad.agents.iter().all(|agent| is_ahead(agent) && agent.timers.giving_way == 0)
        {
            squad.heading = -squad.heading;
        }
        return;
    }
    let tuning = &derived.tuning;
    // The anchor slows for whoever is left furthest behind, but may walk straight back towards them.
    let left_behind = squad
        .agents
        .iter()
        .filter(|agent| agent.straggling || direction.dot(agent.body.pos - squad.anchor) <= 0.0);
    let lag = left_behind.fold(0.0, |lag, agent| greater(lag, agent.lag));
    let patience = (1.0 - (lag - squad.slack(tuning)) / tuning.anchor_wait()).clamp(0.0, 1.0);
    squad.slowed = if patience < SLOWED { squad.slowed.saturating_add(1) } else { 0 };

    let slowest = squad
        .agents
        .iter()
        .fold(f32::MAX, |slowest, agent| lesser(slowest, pace(agent, squad.shift, tuning)));
    let motion = direction * (slowest * tuning.anchor_pace() * patience * TICK).min(furthest);
    squad.anchor = grid.slide(squad.anchor, motion, squad.room());

    // Sliding along a wall, the squad faces the way that it really goes.
    let moved = squad.anchor - squad.previous_anchor;
    let blocked = moved.length_squared() < 0.05 * motion.length_squared();
    let unhindered = moved.distance_squared(motion) < 0.01 * motion.length_squared();
    let travel = if blocked || unhindered { direction } else { moved }.normalize_or(direction.normalize());
    // Turning about is a flip and a trade of slots, not a swirl.
    let heading = if squad.heading.dot(travel) < -0.5 { -squad.heading } else { squad.heading };
    squad.heading = derived.heading_turn.towards(heading, travel);
}

/// Where the front of the column should be, or `None` if the formation has room.
fn column_head(squad: &Squad, grid: &Grid, derived: &Derived) -> Option<Vec2> {
    let tuning = &derived.tuning;
    if !derived.has(Mechanism::Navigation) || squad.agents.len() == 1 {
        return None;
    }
    let spacing = squad.slot_spacing(tuning);
    let offsets = squad.agents.iter().map(|agent| agent.offset * spacing);
    let width = formation::too_narrow(offsets, squad.widest()).max(tuning.column_width());
    let in_passage = |point: Vec2| formation::is_passage(grid, Cell::at(point), squad.heading, width);

    let passage_ahead = || {
        let ahead =
            (1..=tuning.column_lookahead() as u32).map(|tiles| squad.anchor + squad.heading * tiles as f32);
        ahead.take_while(|&point| !grid.is_wall(Cell::at(point))).any(in_passage)
    };
    let tail_inside = || squad.is_column() && squad.agents.iter().any(|agent| in_passage(agent.body.pos));
    let narrow = in_passage(squad.anchor) || !squad.is_holding() && (passage_ahead() || tail_inside());

    narrow.then(|| {
        let lead = ((squad.agents.len() - 1) as f32 / 2.0).min(COLUMN_LEAD) * squad.column_spacing(tuning);
        formation::reach(grid, squad.anchor, squad.heading * lead, slots::elbow_room(squad.room(), tuning))
    })
}
