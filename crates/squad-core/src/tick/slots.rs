//! Slots: where each place in the formation is, and who takes which.

use tile_map::Grid;

use crate::{
    Agent, Errand, Squad, Tuning, Weapon,
    rules::formation,
    world::{body::DOOR_RADIUS, derived::Derived},
};

/// Two agents trade slots when it saves this much squared distance, so that a near tie never flips back.
/// Fixed, since it only breaks near ties.
const TRADE_GAIN: f32 = 0.1;
/// Two slots whose offsets differ by less than this along the heading are abreast.
/// Fixed, since it is only room for rounding.
const ABREAST: f32 = 0.01;

pub(super) fn place(squad: &mut Squad, grid: &Grid, derived: &Derived) {
    let ranked = put_short_ranges_in_front(squad, derived);
    let spacing = squad.slot_spacing(&derived.tuning);
    for agent in &mut squad.agents {
        let room = elbow_room(agent.body.room, &derived.tuning);
        agent.slot = formation::fold(grid, squad.anchor, squad.heading, agent.offset * spacing, room);
    }
    // With the least sum of squared distances, no two agents' ways cross.
    trade_where(&mut squad.agents, |a, b| {
        2.0 * (a.body.pos - b.body.pos).dot(b.slot - a.slot) > TRADE_GAIN
            && (a.errand == Errand::ToSlot || b.errand == Errand::ToSlot)
            && !(ranked
                && (belongs_ahead(a, b, derived) || belongs_ahead(b, a, derived))
                && !are_abreast(a, b))
    });
}

/// Sorts a squad whose guns differ in range, and says whether it is one.
///
/// Among guns of one range a blade takes whichever slot is nearest, since it closes in by itself.
pub(crate) fn put_short_ranges_in_front(squad: &mut Squad, derived: &Derived) -> bool {
    if squad.agents.iter().all(|agent| agent.weapon == squad.agents[0].weapon) {
        return false;
    }
    let guns = squad.agents.iter().filter(|agent| agent.weapon() == Weapon::Rifle);
    let mut ranges = guns.map(|agent| range(agent, derived));
    let ranked = ranges.next().is_some_and(|first| ranges.any(|range| range != first));
    let misplaced =
        |a: &Agent, b: &Agent| belongs_ahead(a, b, derived) && a.offset.x < b.offset.x && !are_abreast(a, b);
    while ranked && trade_where(&mut squad.agents, |a, b| misplaced(a, b) || misplaced(b, a)) {}
    ranked
}

fn belongs_ahead(a: &Agent, b: &Agent, derived: &Derived) -> bool {
    range(a, derived) < range(b, derived)
}

fn are_abreast(a: &Agent, b: &Agent) -> bool {
    (a.offset.x - b.offset.x).abs() < ABREAST
}

#[inline]
fn range(agent: &Agent, derived: &Derived) -> f32 {
    if agent.weapon() == Weapon::Blade { 0.0 } else { derived.gun(agent.weapon).rules.range }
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
