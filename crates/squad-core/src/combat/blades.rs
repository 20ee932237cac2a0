//! Blades: each winds up, strikes and recovers, and breaks off for an ally.
//!
//! A blade has no flight time in which to be sure of an ally's future, so it cannot be guarded as a bullet is.
//! It harms only foes, and an ally in the sector stops it.

use alloc::vec::Vec;

use glam::Vec2;

use super::{Tally, damage::Blow};
use crate::{
    body::{
        agent::Agent,
        store::Bodies,
        swing::{Swing, SwingPhase},
    },
    command::order::Fire,
    event::{Event, Harm},
    ids::BodyId,
    map::Map,
    scene::Scene,
    space::{Space, index::Area},
    squad::Squad,
    stats::{config::Config, weapon::BladeStats},
    time::{TICK, round_carrying},
};

/// An ally's way through the coming swing is checked at this many moments after the present.
const FORECASTS: u8 = 3;

pub(crate) fn swing_blades(
    scene: Scene<'_>,
    (space, victims): (&Space, &mut Vec<BodyId>),
    squads: &[Squad],
    (bodies, tally): (&mut Bodies, &mut Tally),
    events: &mut Vec<Event>,
) {
    use SwingPhase::{Aborted, Recovery, Strike, WindUp};
    for index in
        squads.iter().filter(|squad| !squad.is_asleep() && squad.fire == Fire::Free).flat_map(Squad::range)
    {
        let agent = &bodies.agents[index];
        let Some(blade) = agent.weapon.blade else { continue };
        let (by, before, mut carried) = (agent.id(), agent.swing, agent.carried);
        // One who is changing sides has no foes meanwhile.
        let after = (agent.side == agent.next_side)
            .then(|| next_swing(scene.config, space, bodies, agent, (blade, &mut carried)))
            .flatten();
        let agent = &mut bodies.agents.all_mut()[index];
        (agent.swing, agent.carried) = (after, carried);
        match (before.map(|swing| swing.phase), after) {
            (None, Some(_)) => {
                tally.swings = tally.swings.saturating_add(1);
                events.push(Event::SwingBegan(by));
            }
            (Some(WindUp | Strike), Some(Swing { phase: Aborted, .. })) => {
                tally.aborted_swings = tally.aborted_swings.saturating_add(1);
                events.push(Event::SwingAborted(by));
            }
            (Some(Strike), Some(Swing { phase: Recovery, direction, .. })) => {
                find_victims(scene.map, space, &bodies.agents[index], direction, victims);
                victims.iter().for_each(|&victim| cut(index, direction, victim, bodies, events));
            }
            _ => {}
        }
    }
}

/// Lists, in order of id, the foes in an agent's sector that no wall hides.
fn find_victims(map: &Map, space: &Space, agent: &Agent, direction: Vec2, victims: &mut Vec<BodyId>) {
    let (sector, from) = (&agent.weapon.rules.sector, agent.pos);
    victims.clear();
    space.for_each_foe(Area::around(from, None).grown(sector.reach), agent.team(), |foe| {
        if sector.touches(direction, foe.pos - from, foe.radius) && map.opaque().sees(from, foe.pos) {
            victims.push(foe.id);
        }
    });
    victims.sort_unstable();
}

/// Has the agent at an index cut a body, and knock it back if it has no team.
fn cut(index: usize, swing: Vec2, victim: BodyId, bodies: &mut Bodies, events: &mut Vec<Event>) {
    let agent = &bodies.agents[index];
    let (from, knockback) = (agent.pos, agent.weapon.blade.map_or(0.0, |blade| blade.knockback));
    let (harm, damage, side) =
        (Harm::Cut { by: agent.id(), weapon: agent.weapon_id }, agent.weapon.damage, agent.body.side);
    let Some(body) = bodies.get_mut(victim).filter(|body| body.is_alive()) else { return };
    let direction = (body.pos - from).normalize_or(swing);
    if !body.is_guarded() {
        body.set_knock(direction * knockback);
    }
    Blow { harm, damage, direction, side: Some(side) }.land(victim, bodies, events);
}

fn next_swing(
    config: &Config,
    space: &Space,
    bodies: &Bodies,
    agent: &Agent,
    (blade, carried): (BladeStats, &mut f32),
) -> Option<Swing> {
    let ally_in_sector = |direction, seconds| ally_in_sector(space, bodies, agent, direction, seconds);
    let [wind_up, strike, recovery] = blade.swing_ticks;
    let Some(swing) = agent.swing else {
        let direction = agent.lane().filter(|lane| lane.verdict.is_clear())?.path.direction();
        let moments =
            (0..=FORECASTS).map(|step| (wind_up + strike) * TICK * f32::from(step) / f32::from(FORECASTS));
        let ready = agent.facing.dot(direction) >= config.cos_aim_tolerance
            && !moments.into_iter().any(|seconds| ally_in_sector(direction, seconds));
        return ready.then(|| Swing {
            direction,
            phase: SwingPhase::WindUp,
            elapsed: 0,
            duration: round_carrying(wind_up, carried),
        });
    };
    let mut enter =
        |phase, ticks| Some(Swing { phase, duration: round_carrying(ticks, carried), elapsed: 0, ..swing });
    match swing.phase {
        _ if swing.is_live() && ally_in_sector(swing.direction, 0.0) => enter(SwingPhase::Aborted, recovery),
        _ if swing.elapsed.saturating_add(1) < swing.duration => {
            Some(Swing { elapsed: swing.elapsed + 1, ..swing })
        }
        SwingPhase::WindUp => enter(SwingPhase::Strike, strike),
        SwingPhase::Strike => enter(SwingPhase::Recovery, recovery),
        SwingPhase::Recovery | SwingPhase::Aborted => None,
    }
}

/// Whether an ally will be in the sector after some seconds, if everyone keeps their velocity.
fn ally_in_sector(space: &Space, bodies: &Bodies, agent: &Agent, direction: Vec2, seconds: f32) -> bool {
    let (sector, own) = (&agent.weapon.rules.sector, &agent.body);
    let area = Area::around(own.pos, None).grown(sector.reach + own.top_speed * seconds);
    let mut found = false;
    space.for_each_ally(area, seconds, |ally| {
        if ally.id != own.id
            && agent.team().protects(ally.team)
            && let Some(ally) = bodies.get(ally.id)
        {
            let offset = ally.pos - own.pos + (ally.velocity - own.velocity) * seconds;
            found |= sector.touches(direction, offset, ally.radius);
        }
    });
    found
}
