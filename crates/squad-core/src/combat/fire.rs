//! Firing and reloading: each agent whose lane is clear, and whose gun is ready and on target, shoots.

use alloc::vec::Vec;

use glam::Vec2;

use super::{Tally, claims};
use crate::{
    body::Side,
    body::{
        agent::{Agent, Sight},
        store::Bodies,
    },
    bullet::Bullet,
    command::order::Fire,
    event::Event,
    ids::BulletId,
    ids::{Author, BodyId, WeaponId},
    math::mix,
    rules::lane::Lane,
    rules::segment::Segment,
    squad::Squad,
    stats::{config::Config, weapon::WeaponStats},
    time::round_carrying,
};

/// Agents fire one after another, so that each counts the bullets of those before it.
pub(crate) fn fire(
    config: &Config,
    squads: &[Squad],
    bodies: &mut Bodies,
    (bullets, tally): (&mut Vec<Bullet>, &mut Tally),
    events: &mut Vec<Event>,
) {
    for squad in squads {
        let is_free = squad.fire == Fire::Free;
        for index in squad.range() {
            let agent = &mut bodies.agents.all_mut()[index];
            agent.clocks.since_shot = agent.clocks.since_shot.saturating_add(1);
            if squad.is_asleep() {
                continue;
            }
            go_on_reloading(agent, events);
            if is_free && let Some(delay) = delay_of_shot(agent) {
                fire_due_shots(config, index, delay, bodies, (bullets, tally), events);
            }
            begin_reloading(&mut bodies.agents.all_mut()[index], is_free, events);
        }
    }
}

/// How long ago in this tick an agent's next shot fell due, if it has. One that has been kept waiting is due now.
#[inline]
fn delay_of_shot(agent: &Agent) -> Option<f32> {
    let delay = agent.clocks.since_shot as f32 + agent.shot_delay - agent.weapon.fire_ticks;
    (delay >= 0.0).then_some(if delay < 1.0 { delay } else { 0.0 })
}

/// Has the agent at an index fire each shot that falls in this tick, for as long as its foe needs another.
#[inline]
fn fire_due_shots(
    config: &Config,
    index: usize,
    mut delay: f32,
    bodies: &mut Bodies,
    (bullets, tally): (&mut Vec<Bullet>, &mut Tally),
    events: &mut Vec<Event>,
) {
    while delay >= 0.0
        && let Some(sight) = ready_sight(&bodies.agents[index], config)
        && bodies.get(sight.foe).is_some_and(|foe| !foe.is_doomed())
    {
        let (agent, first) = (&mut bodies.agents.all_mut()[index], bullets.len());
        let gun =
            Gun { by: agent.id().into(), side: agent.side, weapon: agent.weapon_id, stats: &agent.weapon };
        gun.shoot(&sight.lane, Some(sight.foe), (bullets, tally), events);
        (agent.clocks.since_shot, agent.timers.reloading) = (0, 0);
        agent.shot_delay = delay.min(agent.weapon.fire_ticks);
        agent.spent += u32::from(agent.weapon.magazine.is_some());
        delay -= agent.weapon.fire_ticks;
        bullets[first..].iter().for_each(|bullet| claims::claim(bullet, bodies, &config.tuning));
    }
}

/// An agent's sight, if its gun is loaded and points down a clear lane.
#[inline]
fn ready_sight(agent: &Agent, config: &Config) -> Option<Sight> {
    let gun = &agent.weapon;
    let is_loaded = gun.magazine.is_none_or(|shots| agent.spent < shots);
    // A change of sides waits for this agent's bullets, so it fires no more.
    let is_ready = |Sight { lane, .. }: &&Sight| {
        is_loaded
            && agent.side == agent.next_side
            && !lane.is_swing
            && lane.verdict.is_clear()
            && agent.facing.dot(lane.path.direction()) >= config.cos_aim_tolerance
    };
    agent.sight.as_ref().filter(is_ready).copied()
}

#[inline]
fn go_on_reloading(agent: &mut Agent, events: &mut Vec<Event>) {
    if agent.is_reloading() {
        agent.timers.reloading -= 1;
        if !agent.is_reloading() {
            agent.spent = 0;
            events.push(Event::Reloaded { agent: agent.id(), weapon: agent.weapon_id });
        }
    }
}

/// An agent reloads when its magazine is empty, and tops it up when there is nothing to shoot.
#[inline]
fn begin_reloading(agent: &mut Agent, is_free: bool, events: &mut Vec<Event>) {
    if agent.spent == 0 || agent.is_reloading() {
        return;
    }
    let engaged = is_free && agent.lane().is_some_and(|lane| lane.verdict.is_open());
    if !engaged || agent.weapon.magazine.is_some_and(|shots| agent.spent >= shots) {
        agent.timers.reloading = round_carrying(agent.weapon.reload_ticks, &mut agent.carried);
        events.push(Event::ReloadBegan { agent: agent.id(), weapon: agent.weapon_id });
    }
}

/// A gun, and who holds it.
pub(super) struct Gun<'a> {
    pub by: Author,
    pub side: Side,
    pub weapon: WeaponId,
    pub stats: &'a WeaponStats,
}

impl Gun<'_> {
    /// Fires one shot down a lane that has been checked in this tick.
    pub fn shoot(
        &self,
        lane: &Lane,
        foe: Option<BodyId>,
        (bullets, tally): (&mut Vec<Bullet>, &mut Tally),
        events: &mut Vec<Event>,
    ) {
        let (&Self { by, side, weapon, stats: gun }, team) = (self, self.side.team());
        for pellet in 0..gun.pellets {
            let id = BulletId(tally.shots);
            tally.shots = tally.shots.saturating_add(1);
            let path = pellet_path(lane.path, gun, pellet, id);
            bullets.push(Bullet {
                id,
                by,
                side,
                weapon,
                foe,
                path,
                speed: gun.speed.unwrap_or(f32::INFINITY),
                damage: gun.damage,
                blast_radius: lane.shot.blast_radius,
                arming: lane.shot.first_burst(&path),
                lobbed: lane.shot.lob,
                flown: 0.0,
                legs: gun.legs,
                leg: None,
                first: id,
                struck_before: 0,
            });
            let (aim, speed, range, lobbed) = (lane.path.end(), gun.speed, gun.rules.range, lane.shot.lob);
            events.push(Event::Shot {
                bullet: id,
                by,
                path,
                weapon,
                aim,
                pellet,
                foe,
                team,
                speed,
                range,
                lobbed,
            });
        }
    }
}

/// The fan is cut into a slice for each pellet, so that a pattern has no large gap. A hash of the bullet's id
/// says where in its slice it flies.
fn pellet_path(axis: Segment, gun: &WeaponStats, pellet: u32, id: BulletId) -> Segment {
    if gun.spread == 0.0 {
        return axis;
    }
    let within_slice = f32::from((mix(mix(0, id.0), 0) >> 48) as u16) / f32::from(u16::MAX);
    let angle = gun.spread * (2.0 * (pellet as f32 + within_slice) / gun.pellets as f32 - 1.0);
    Segment::new(axis.start(), axis.start() + Vec2::from_angle(angle).rotate(axis.end() - axis.start()))
}
