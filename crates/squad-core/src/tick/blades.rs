//! Blades: each winds up, strikes and recovers, and breaks off for an ally.
//!
//! A blade has no flight time in which to be sure of an ally's future, so it cannot be guarded as a bullet is.
//! It harms only foes, and an ally in the sector stops it.

use alloc::vec::Vec;

use glam::Vec2;

use super::harm::hurt;
use crate::{
    Agent, AgentId, AllyId, BodyId, Event, Fire, Harm, Swing, SwingPhase, TICK, TeamId, Weapon,
    near::{Crowd, index::Area},
    world::{allies::Allies, derived::Derived, state::State},
};

/// An ally's way through the coming swing is checked at this many moments after the present.
/// Fixed, since it bounds the work of a swing.
const FORECASTS: u8 = 3;

pub(crate) fn swing_blades(
    derived: &Derived,
    crowd: &Crowd,
    victims: &mut Vec<BodyId>,
    state: &mut State,
    events: &mut Vec<Event>,
) {
    use SwingPhase::{Aborted, Recovery, Strike, WindUp};
    for number in 0..state.allies.squads.len() {
        if state.allies.squads[number].is_asleep() {
            continue;
        }
        for index in 0..state.allies.squads[number].agents.len() {
            let agent = &state.allies.squads[number].agents[index];
            if agent.weapon() != Weapon::Blade || state.allies.squads[number].fire == Fire::Hold {
                continue;
            }
            let (by, team, from, before) = (agent.id, agent.team(), agent.body.pos, agent.swing);
            let after = next_swing(derived, crowd, &state.allies, agent);
            state.allies.squads[number].agents[index].swing = after;
            match (before.map(|swing| swing.phase), after) {
                (None, Some(_)) => {
                    state.tally.swings = state.tally.swings.saturating_add(1);
                    events.push(Event::SwingBegan(by));
                }
                (Some(WindUp | Strike), Some(Swing { phase: Aborted, .. })) => {
                    state.tally.aborted_swings = state.tally.aborted_swings.saturating_add(1);
                    events.push(Event::SwingAborted(by));
                }
                (Some(Strike), Some(Swing { phase: Recovery, direction, .. })) => {
                    let cut = Cut { by, team, from, direction };
                    cut.find_victims(derived, crowd, state, victims);
                    victims.iter().for_each(|&victim| cut.land(derived, victim, state, events));
                }
                _ => {}
            }
        }
    }
}

/// The end of a strike.
struct Cut {
    by: AgentId,
    team: TeamId,
    from: Vec2,
    direction: Vec2,
}

impl Cut {
    /// Lists, in order of id, the foes in the sector that no wall hides.
    fn find_victims(&self, derived: &Derived, crowd: &Crowd, state: &State, victims: &mut Vec<BodyId>) {
        let sector = &derived.lanes.sector;
        victims.clear();
        let area = Area::around(self.from, None).grown(sector.reach);
        crowd.for_each_foe(area, self.team, &state.targets, |foe| {
            if sector.touches(self.direction, foe.pos - self.from, foe.radius)
                && state.level.opaque().sees(self.from, foe.pos)
            {
                victims.push(foe.id);
            }
        });
        victims.sort_unstable();
    }

    fn land(&self, derived: &Derived, victim: BodyId, state: &mut State, events: &mut Vec<Event>) {
        if let BodyId::Target(id) = victim
            && let Some(target) = state.target_mut(id)
        {
            events.push(Event::TargetCut { target: id, by: self.by });
            target.knock =
                (target.body.pos - self.from).normalize_or(self.direction) * derived.tuning.knockback();
        }
        hurt(victim, Harm::Cut { by: self.by }, derived.tuning.blade_damage(), state, events);
    }
}

fn next_swing(derived: &Derived, crowd: &Crowd, allies: &Allies, agent: &Agent) -> Option<Swing> {
    let ally_in_sector =
        |direction, seconds| ally_in_sector(derived, crowd, allies, agent, direction, seconds);
    let [wind_up, strike, recovery] = derived.swing_ticks;
    let Some(swing) = agent.swing else {
        let direction = agent.lane().filter(|lane| lane.verdict.is_clear())?.path.direction();
        let moments = (0..=FORECASTS)
            .map(|step| (wind_up + strike) as f32 * TICK * f32::from(step) / f32::from(FORECASTS));
        let ready = agent.facing.dot(direction) >= derived.cos_aim_tolerance
            && !moments.into_iter().any(|seconds| ally_in_sector(direction, seconds));
        return ready.then_some(Swing {
            direction,
            phase: SwingPhase::WindUp,
            elapsed: 0,
            duration: wind_up,
        });
    };
    let enter = |phase, duration| Some(Swing { phase, duration, elapsed: 0, ..swing });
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
fn ally_in_sector(
    derived: &Derived,
    crowd: &Crowd,
    allies: &Allies,
    agent: &Agent,
    direction: Vec2,
    seconds: f32,
) -> bool {
    let (sector, own) = (&derived.lanes.sector, &agent.body);
    let area = Area::around(own.pos, None).grown(sector.reach + own.top_speed * seconds);
    let mut found = false;
    crowd.for_each_ally_within(area, seconds, |ally| {
        if ally.id != AllyId::Agent(agent.id)
            && agent.team().protects(ally.team)
            && let Some(ally) = allies.body(ally.id)
        {
            let offset = ally.pos - own.pos + (ally.velocity - own.velocity) * seconds;
            found |= sector.touches(direction, offset, ally.radius);
        }
    });
    found
}
