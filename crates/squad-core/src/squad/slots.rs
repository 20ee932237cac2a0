//! Slots: where each place in the formation is, and who takes which.

use glam::Vec2;
use tile_map::Grid;

use super::{Squad, formation};
use crate::{
    body::agent::{Agent, Errand},
    limits::DOOR_RADIUS,
    math::greater,
    stats::config::Config,
    tuning::Tuning,
};

/// Two agents trade slots when it saves this much squared distance, so that a near tie never flips back.
const TRADE_GAIN: f32 = 0.1;
/// Two slots whose offsets differ by less than this along the heading are abreast.
const ABREAST: f32 = 0.01;

pub(super) fn place(squad: &Squad, agents: &mut [Agent], grid: &Grid, config: &Config) {
    let ranked = put_short_ranges_in_front(agents);
    let spacing = formation::slot_spacing(agents, &config.tuning);
    for agent in &mut *agents {
        let room = elbow_room(agent.body.room, &config.tuning);
        agent.slot = formation::fold(grid, squad.anchor, squad.heading, agent.offset * spacing, room);
    }
    // Two that lanes have pushed aside do not trade if that would leave one further out than lanes may push it.
    let breaks_formation = |a: &Agent, b: &Agent| {
        let furthest =
            |first: Vec2, second: Vec2| greater(a.body.pos.distance(first), b.body.pos.distance(second));
        let (now, give) = (furthest(a.slot, b.slot), config.tuning.slot_give());
        !squad.is_holding()
            && now < config.tuning.settle_distance()
            && furthest(b.slot, a.slot) > greater(now, give)
    };
    // With the least sum of squared distances, no two agents' ways cross.
    trade_where(agents, |a, b| {
        2.0 * (a.body.pos - b.body.pos).dot(b.slot - a.slot) > TRADE_GAIN
            && !breaks_formation(a, b)
            && (a.errand == Errand::ToSlot || b.errand == Errand::ToSlot)
            && !(ranked && (belongs_ahead(a, b) || belongs_ahead(b, a)) && !are_abreast(a, b))
    });
}

/// Sorts a squad whose guns differ in range, and says whether it is one.
///
/// Among guns of one range a blade takes whichever slot is nearest, since it closes in by itself.
pub(crate) fn put_short_ranges_in_front(agents: &mut [Agent]) -> bool {
    if agents.iter().all(|agent| range(agent) == range(&agents[0])) {
        return false;
    }
    let guns = agents.iter().filter(|agent| !agent.has_blade());
    let mut ranges = guns.map(range);
    let ranked = ranges.next().is_some_and(|first| ranges.any(|range| range != first));
    let misplaced =
        |a: &Agent, b: &Agent| belongs_ahead(a, b) && a.offset.x < b.offset.x && !are_abreast(a, b);
    while ranked && trade_where(agents, |a, b| misplaced(a, b) || misplaced(b, a)) {}
    ranked
}

fn belongs_ahead(a: &Agent, b: &Agent) -> bool {
    range(a) < range(b)
}

fn are_abreast(a: &Agent, b: &Agent) -> bool {
    (a.offset.x - b.offset.x).abs() < ABREAST
}

#[inline]
fn range(agent: &Agent) -> f32 {
    match &agent.weapon.rules {
        _ if agent.has_blade() => 0.0,
        // A launcher goes last, whatever its range. At the head of a file it would silence the rest, and itself at close quarters.
        rules if rules.shot.bursts() => f32::MAX,
        rules => rules.range,
    }
}

/// Has each pair of agents that `wish` picks trade slots, and says whether any did.
#[inline]
fn trade_where(agents: &mut [Agent], wish: impl Fn(&Agent, &Agent) -> bool) -> bool {
    let mut traded = false;
    for later in 1..agents.len() {
        let Some((b, earlier)) = agents[..=later].split_last_mut() else { continue };
        for a in earlier {
            if wish(a, b) {
                core::mem::swap(&mut a.offset, &mut b.offset);
                core::mem::swap(&mut a.slot, &mut b.slot);
                [&mut *a, &mut *b]
                    .into_iter()
                    .filter(|agent| agent.errand == Errand::AtSlot)
                    .for_each(Agent::recall);
                traded = true;
            }
        }
    }
    traded
}

/// How far from a wall a slot is, so that an agent in it feels no push.
pub(super) fn elbow_room(radius: f32, tuning: &Tuning) -> f32 {
    (radius + tuning.wall_margin()).min(DOOR_RADIUS)
}
