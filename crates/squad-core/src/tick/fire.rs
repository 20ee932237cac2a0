//! Firing and reloading: each agent whose lane is clear, and whose gun is ready and on target, shoots.

use alloc::vec::Vec;

use glam::Vec2;

use super::claims;
use crate::{
    Agent, Bullet, BulletId, Event, Fire, Segment, TargetId, Weapon,
    rules::mix::mix,
    world::{
        agent::Sight,
        derived::{Derived, Gun},
        state::State,
    },
};

/// Agents fire one after another, so that each counts the bullets of those before it.
pub(crate) fn fire(derived: &Derived, state: &mut State, events: &mut Vec<Event>) {
    for number in 0..state.allies.squads.len() {
        let squad = &mut state.allies.squads[number];
        squad.agents.iter_mut().for_each(|it| it.timers.since_shot = it.timers.since_shot.saturating_add(1));
        if squad.is_asleep() {
            continue;
        }
        for index in 0..squad.agents.len() {
            let squad = &mut state.allies.squads[number];
            let (agent, is_free) = (&mut squad.agents[index], squad.fire == Fire::Free);
            let gun = derived.gun(agent.weapon);
            go_on_reloading(agent, events);
            let sight = ready_sight(agent, gun, derived)
                .filter(|sight| is_free && state.body(sight.foe).is_some_and(|foe| !foe.is_doomed()));

            let (agent, first) = (&mut state.allies.squads[number].agents[index], state.bullets.len());
            if let Some(sight) = sight {
                Volley { issued: &mut state.issued.bullets, bullets: &mut state.bullets, events }
                    .add(agent, gun, &sight);
                (agent.timers.since_shot, agent.timers.reloading) = (0, 0);
                agent.spent += u32::from(gun.magazine.is_some());
            }
            begin_reloading(agent, gun, is_free, events);
            (first..state.bullets.len()).for_each(|bullet| claims::claim(bullet, state));
        }
    }
}

/// An agent's sight, if its gun is ready and points down a clear lane.
#[inline]
fn ready_sight(agent: &Agent, gun: &Gun, derived: &Derived) -> Option<Sight> {
    let is_loaded =
        agent.timers.since_shot >= gun.fire_ticks && gun.magazine.is_none_or(|shots| agent.spent < shots);
    let is_ready = |Sight { lane, .. }: &&Sight| {
        is_loaded
            && lane.weapon == Weapon::Rifle
            && lane.verdict.is_clear()
            && agent.facing.dot(lane.path.direction()) >= derived.cos_aim_tolerance
    };
    agent.sight.as_ref().filter(is_ready).copied()
}

#[inline]
fn go_on_reloading(agent: &mut Agent, events: &mut Vec<Event>) {
    if agent.is_reloading() {
        agent.timers.reloading -= 1;
        if !agent.is_reloading() {
            agent.spent = 0;
            events.push(Event::Reloaded { agent: agent.id, weapon: agent.weapon });
        }
    }
}

/// An agent reloads when its magazine is empty, and tops it up when there is nothing to shoot.
#[inline]
fn begin_reloading(agent: &mut Agent, gun: &Gun, is_free: bool, events: &mut Vec<Event>) {
    if agent.spent == 0 || agent.is_reloading() {
        return;
    }
    let engaged = is_free && agent.lane().is_some_and(|lane| lane.verdict.is_open());
    if !engaged || gun.magazine.is_some_and(|shots| agent.spent >= shots) {
        agent.timers.reloading = gun.reload_ticks;
        events.push(Event::ReloadBegan { agent: agent.id, weapon: agent.weapon });
    }
}

/// Where new bullets go.
struct Volley<'a> {
    /// How many bullets there have been.
    issued: &'a mut u64,
    bullets: &'a mut Vec<Bullet>,
    events: &'a mut Vec<Event>,
}

impl Volley<'_> {
    fn add(&mut self, agent: &Agent, gun: &Gun, &Sight { foe, lane, .. }: &Sight) {
        let (by, team, weapon) = (agent.id, agent.team(), agent.weapon);
        for pellet in 0..gun.pellets {
            let id = BulletId(*self.issued);
            *self.issued = self.issued.saturating_add(1);
            let path = pellet_path(lane.path, gun, pellet, id);
            self.bullets.push(Bullet {
                id,
                by,
                team,
                weapon,
                foe: Some(foe),
                path,
                speed: gun.speed.unwrap_or(f32::INFINITY),
                damage: gun.damage,
                blast_radius: lane.shot.blast_radius,
                arming: lane.shot.arming,
                flown: 0.0,
            });
            self.events.push(Event::Shot {
                bullet: id,
                by,
                target: foe.target().unwrap_or(TargetId::NONE),
                path,
                weapon,
                aim: lane.path.end(),
                pellet,
                foe,
                team,
            });
        }
    }
}

/// The fan is cut into a slice for each pellet, so that a pattern has no large gap. A hash of the bullet's id
/// says where in its slice it flies.
fn pellet_path(axis: Segment, gun: &Gun, pellet: u32, id: BulletId) -> Segment {
    if gun.spread == 0.0 {
        return axis;
    }
    let within_slice = f32::from((mix(mix(0, id.0), 0) >> 48) as u16) / f32::from(u16::MAX);
    let angle = gun.spread * (2.0 * (pellet as f32 + within_slice) / gun.pellets as f32 - 1.0);
    Segment::new(axis.start(), axis.start() + Vec2::from_angle(angle).rotate(axis.end() - axis.start()))
}
