//! Sleep: the phases pass over a squad for which they would change nothing but its clocks.
//!
//! A squad that stands still in its slots grows drowsy. If it then goes through a whole tick undisturbed and comes out
//! the same, the next such tick would do the same, and so it sleeps. An edit to one of its agents wakes it as the edit
//! is made. Everything else that could disturb it is looked for here, in every tick.

use glam::Vec2;
use tile_map::Cell;

use super::{
    Frozen,
    traffic::{Step, tangles},
};
use crate::{
    Agent, AllyId, Body, Command, Errand, Squad, Tuning,
    near::{Crowd, Party},
    rules::{greater, guard::ROUNDING, mix::mix},
    world::{body::PERSONAL_SPACE, squad::Rest},
};

/// Slots and passages depend on no wall that is further from a squad than this, beyond twice its slack.
/// Fixed, since it follows from the greatest `column_width`.
const WALLS_MATTER: f32 = 10.0;

/// Wakes each squad that is told something new, or has a foe or a door near it.
pub(crate) fn wake_for_news(
    frozen: Frozen<'_>,
    crowd: &mut Crowd,
    commands: &[Command],
    squads: &mut [Squad],
) {
    for (number, (squad, command)) in squads.iter_mut().zip(commands).enumerate() {
        if squad.rest.is_awake() {
            continue;
        }
        let party = Party::new(number, squad);
        // The way of a column's last agent may lead anywhere.
        let matters = |(door, _): &(Cell, bool)| {
            squad.is_column()
                || party.area.is_near(door.centre(), 2.0 * squad.slack(&frozen.derived.tuning) + WALLS_MATTER)
        };
        if is_news(command, squad) || frozen.doors.iter().any(matters) || crowd.find_marks_of_posts(party) {
            squad.rest = Rest::Awake;
        }
    }
}

#[inline]
fn is_news(command: &Command, squad: &Squad) -> bool {
    let Command { direction, shift, formation, aim, cycle, order, fire, focus } = *command;
    direction != Vec2::ZERO
        || shift != squad.shift
        || formation.is_some_and(|formation| formation != squad.formation)
        || aim.is_some_and(|aim| aim != squad.aim)
        || cycle
        || order.is_some()
        || fire.is_some()
        || focus.is_some()
}

/// Wakes each squad that a body or a lane may push, or that traffic has asked to make way.
///
/// `steps` has what traffic has decided for each agent, or is empty if there is no traffic.
pub(crate) fn wake_for_company(
    frozen: Frozen<'_>,
    crowd: &mut Crowd,
    steps: &[Option<Step>],
    squads: &mut [Squad],
) {
    let mut first = 0;
    for (number, squad) in squads.iter_mut().enumerate() {
        let steps = steps.get(first..first + squad.agents.len());
        first += squad.agents.len();
        if squad.rest.is_awake() {
            continue;
        }
        let is_asked = steps
            .is_some_and(|steps| steps.iter().any(Option::is_some) || !squad.agents.iter().all(is_still));
        if is_asked
            || crowd.has_company(Party::new(number, squad), |other| {
                is_pushed(squad, other, &frozen.derived.tuning)
            })
        {
            squad.rest = Rest::Awake;
        }
    }
}

/// Whether a body that is near a squad, and is none of its agents, may push one of them.
fn is_pushed(squad: &Squad, other: &Body, tuning: &Tuning) -> bool {
    let is_agent = matches!(other.id, AllyId::Agent(_));
    let pushes = |Agent { body, .. }: &Agent| {
        let (width, distance) = (body.room + other.room, body.pos.distance(other.pos) - ROUNDING);
        let separation = greater(tuning.separation_radius(), PERSONAL_SPACE * width);
        distance < if is_agent { separation } else { width + tuning.target_margin() }
    };
    // An enemy that is waiting to enter is no foe yet, but the squad already gives ground to it.
    !squad.team().protects(other.team) || squad.agents.iter().any(pushes)
}

/// At the end of a tick, lets each squad that is at rest grow drowsy, or fall asleep.
pub(crate) fn settle(squads: &mut [Squad]) {
    for squad in squads.iter_mut().filter(|squad| !squad.is_asleep()) {
        squad.rest = match (is_at_rest(squad).then(|| pose(squad)), squad.rest) {
            (None, _) => Rest::Awake,
            (Some(now), Rest::Drowsy(before)) if now == before => Rest::Asleep,
            (Some(now), _) => Rest::Drowsy(now),
        };
    }
}

#[inline]
fn is_at_rest(squad: &Squad) -> bool {
    squad.is_holding()
        && squad.anchor == squad.previous_anchor
        && squad.journey.is_none()
        && squad.ticket.is_none()
        && squad.focus.or(squad.designated).is_none()
        && [squad.calm, squad.slowed, squad.pressed] == [0; 3]
        && squad.agents.iter().all(is_still)
        && !tangles::has_own(squad)
}

#[inline]
fn is_still(agent: &Agent) -> bool {
    let Agent { body, timers, .. } = agent;
    agent.errand == Errand::AtSlot
        && agent.sight.is_none()
        && agent.swing.is_none()
        && agent.waiting_for.is_none()
        && agent.refuge.is_none()
        && agent.stride.is_none()
        && !agent.tangled
        && [
            agent.spent,
            timers.stalled,
            timers.shoving,
            timers.squeezing,
            timers.reloading,
            timers.giving_way,
        ] == [0; 6]
        && body.pos == body.previous_pos
        && body.velocity == Vec2::ZERO
        && body.team == body.next_team
        && !body.is_growing()
}

/// A fingerprint of all that a tick can still change in a squad that is at rest.
fn pose(squad: &Squad) -> u64 {
    let of_agent = |agent: &Agent| [agent.facing, agent.offset, agent.slot, Vec2::splat(agent.lag)];
    let of_squad = [squad.heading, squad.column_head.unwrap_or(Vec2::NEG_ONE)];
    (squad.agents.iter().flat_map(of_agent).chain(of_squad))
        .fold(0, |hash, part| mix(hash, u64::from(part.x.to_bits()) << 32 | u64::from(part.y.to_bits())))
}
