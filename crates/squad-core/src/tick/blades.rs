//! Blades: each winds up, strikes and recovers, and breaks off for an ally.
//!
//! A blade has no flight time in which to be sure of an ally's future, so it cannot be guarded as a bullet is.
//! It harms only targets, and an ally in the sector stops it.

use glam::Vec2;

use crate::{
    Agent, AllyId, Event, Sim, Swing, SwingPhase, TICK, Weapon,
    sim::{derived::Derived, state::State},
};

/// An ally's way through the coming swing is checked at this many moments after the present.
const FORECASTS: u8 = 3;

impl Sim {
    pub(crate) fn swing_blades(&mut self) {
        let Self { state, derived, events, .. } = self;
        for squad in 0..state.squads.len() {
            for index in 0..state.squads[squad].agents.len() {
                let agent = &state.squads[squad].agents[index];
                if agent.weapon == Weapon::Rifle {
                    continue;
                }
                let (by, from) = (agent.id, agent.pos);
                let (before, after) =
                    (agent.swing.map(|swing| swing.phase), next_swing(state, agent, derived));
                state.squads[squad].agents[index].swing = after;
                match (before, after) {
                    (None, Some(_)) => {
                        state.swings = state.swings.saturating_add(1);
                        events.push(Event::SwingBegan(by));
                    }
                    (
                        Some(SwingPhase::WindUp | SwingPhase::Strike),
                        Some(Swing { phase: SwingPhase::Aborted, .. }),
                    ) => {
                        state.aborted_swings = state.aborted_swings.saturating_add(1);
                        events.push(Event::SwingAborted(by));
                    }
                    (
                        Some(SwingPhase::Strike),
                        Some(Swing { phase: SwingPhase::Recovery, direction, .. }),
                    ) => {
                        for target in state.targets.iter_mut().filter(|target| target.is_alive()) {
                            if derived.lanes.sector.touches_target(direction, target.pos - from)
                                && state.grid.sees(from, target.pos)
                            {
                                events.push(Event::TargetCut { target: target.id, by });
                                target.knock =
                                    (target.pos - from).normalize_or(direction) * derived.tuning.knockback();
                                events.extend(target.hurt(derived.tuning.blade_damage()));
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}

fn next_swing(state: &State, agent: &Agent, derived: &Derived) -> Option<Swing> {
    let [wind_up, strike, recovery] = derived.swing_ticks;
    let Some(swing) = agent.swing else {
        let direction = agent.lane().filter(|lane| lane.verdict.is_clear())?.path.direction();
        let moments = (0..=FORECASTS)
            .map(|step| (wind_up + strike) as f32 * TICK * f32::from(step) / f32::from(FORECASTS));
        let ready = agent.facing.dot(direction) >= derived.cos_aim_tolerance
            && !moments.into_iter().any(|seconds| ally_in_sector(state, agent, direction, seconds, derived));
        return ready.then_some(Swing {
            direction,
            phase: SwingPhase::WindUp,
            elapsed: 0,
            duration: wind_up,
        });
    };
    let enter = |phase, duration| Some(Swing { phase, duration, elapsed: 0, ..swing });
    match swing.phase {
        _ if swing.is_live() && ally_in_sector(state, agent, swing.direction, 0.0, derived) => {
            enter(SwingPhase::Aborted, recovery)
        }
        _ if swing.elapsed.saturating_add(1) < swing.duration => {
            Some(Swing { elapsed: swing.elapsed + 1, ..swing })
        }
        SwingPhase::WindUp => enter(SwingPhase::Strike, strike),
        SwingPhase::Strike => enter(SwingPhase::Recovery, recovery),
        SwingPhase::Recovery | SwingPhase::Aborted => None,
    }
}

/// Whether an ally will be in the sector after some seconds, if everyone keeps their velocity.
fn ally_in_sector(state: &State, agent: &Agent, direction: Vec2, seconds: f32, derived: &Derived) -> bool {
    let agents = state.agents().map(|ally| (AllyId::Agent(ally.id), ally.pos, ally.velocity));
    let bystanders = state
        .bystanders
        .iter()
        .map(|ally| (AllyId::Bystander(ally.id), ally.pos, (ally.pos - ally.previous_pos) / TICK));
    agents.chain(bystanders).any(|(id, pos, velocity)| {
        id != AllyId::Agent(agent.id)
            && derived
                .lanes
                .sector
                .touches_ally(direction, pos - agent.pos + (velocity - agent.velocity) * seconds)
    })
}
