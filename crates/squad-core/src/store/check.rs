//! Checking a world that was read back, so that no file can make a step panic.

use alloc::collections::BTreeMap;

use glam::Vec2;
use tile_map::Cell;

use crate::{
    body::{
        BodyState, Mover, Respawn, Side,
        agent::Agent,
        bystander::Bystander,
        longest_step,
        store::Bodies,
        table::{Numbered, Table},
        target::Target,
    },
    body::{
        Drift,
        walk::{Goal, Walking},
    },
    bullet::Bullet,
    command::Aim,
    ids::Muzzle,
    ids::{BodyId, Who},
    kinds::modifier::Stat,
    limits::MAX_AGENTS,
    limits::{DOOR_RADIUS, MAX_AMOUNT, MAX_SPEED},
    safety::queue::Change,
    squad::{Journey, Squad, roster},
    stats::UNDYING,
    stats::weapon::Legs,
    tuning::Param,
    world::World,
};

/// No honest point lies further than this from the origin, even an aim point beyond the map.
const FAR: f32 = 1e5;

/// What is wrong with a snapshot.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("the snapshot's {0} ids are repeated, out of order or not yet issued")]
    Ids(&'static str),
    #[error("the snapshot's squads do not list its agents")]
    Members,
    #[error("the snapshot's {0} {1} is in a wall, or has a value that play cannot produce")]
    Value(&'static str, u64),
    #[error(
        "the snapshot's waiting changes are not those of its bodies, or have a value that play cannot produce"
    )]
    Waiting,
}

impl World {
    /// Works out what is not stored: where each squad's agents are, which doors are open, and what kinds of body there are.
    pub(super) fn link(&mut self) -> Result<(), Fault> {
        self.map.doors().for_each(|cell| self.doors.note(cell, self.map.tile(cell)));
        let bodies = &mut self.bodies;
        bodies.has_guarded_targets = bodies.targets.all().iter().any(|it| it.is_guarded());
        let has_walkers = bodies.iter().chain(bodies.entering()).any(|it| it.walking().is_some());
        bodies.has_walkers = has_walkers;
        let (squads, agents) = (&mut self.squads, &mut self.bodies.agents);
        // Those who are waiting to join a squad are in none yet, and may lie between the squads that are waiting to enter.
        let recruits: BTreeMap<_, _> = self.queue.recruits().collect();
        let members = agents.all().iter().map(Agent::id).filter(|id| !recruits.contains_key(id));
        let listed = squads.all().iter().flat_map(|squad| &squad.members).copied();
        let present: usize = squads.iter().map(|squad| squad.members.len()).sum();
        if !listed.eq(members)
            || present != agents.len()
            || agents.iter().any(|it| recruits.contains_key(&it.id()))
        {
            return Err(Fault::Members);
        }
        roster::renumber(squads, agents);
        let is_together = |squad: &Squad| {
            agents
                .all()
                .get(squad.range())
                .is_some_and(|it| it.iter().map(Agent::id).eq(squad.members.iter().copied()))
        };
        let size_with_recruits = |squad: &Squad| {
            squad.members.len()
                + recruits
                    .iter()
                    .filter(|&(agent, &to)| to == squad.id && agents.find(agent.0).is_some())
                    .count()
        };
        if !squads.all().iter().all(|squad| is_together(squad) && size_with_recruits(squad) <= MAX_AGENTS) {
            return Err(Fault::Members);
        }
        for (id, squad) in recruits {
            agents.find_mut(id.0).into_iter().for_each(|agent| agent.squad = squad);
        }
        for squad in squads.all() {
            agents.all_mut()[squad.range()].iter_mut().for_each(|agent| agent.squad = squad.id);
        }
        Ok(())
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        let Bodies { agents, bystanders, targets, .. } = &self.bodies;
        check_table("squad", &self.squads, true, |squad| self.sound_squad(squad))?;
        check_table("agent", agents, false, |agent| self.sound_agent(agent))?;
        check_table("bystander", bystanders, true, |bystander| self.sound_bystander(bystander))?;
        check_table("target", targets, true, |target| self.sound_target(target))?;
        let ids = self.bullets.iter().map(|bullet| bullet.id.0).chain([self.tally.shots]);
        if !ids.is_sorted_by(|a, b| a < b) || !self.struck.list.is_sorted_by_key(|&(bullet, _)| bullet) {
            return Err(Fault::Ids("bullet"));
        }
        if let Some(bullet) = self.bullets.iter().find(|bullet| !self.sound_bullet(bullet)) {
            return Err(Fault::Value("bullet", bullet.id.0));
        }
        self.sound_queue().then_some(()).ok_or(Fault::Waiting)
    }

    fn sound_queue(&self) -> bool {
        let changes = &self.queue.changes;
        let who = |body: &BodyState| {
            body.id
                .agent()
                .and_then(|id| self.bodies.agents.find(id.0))
                .map_or(body.id.into(), |it| Who::from(it.squad))
        };
        let on_map = |pos| self.map.grid().contains(Cell::at(pos));
        let sound = |change: &Change| match *change {
            Change::Wound { amount, .. } => amount.abs() <= MAX_AMOUNT,
            Change::Enter(Who::Squad(id)) => self.squads.find_present(id.0).is_none(),
            Change::Enter(Who::Body(id)) | Change::Sides(Who::Body(id)) => id.agent().is_none(),
            Change::Place { body, pos } => self.bodies.get(body).is_none_or(|it| {
                if body.target().is_some() { on_map(pos) } else { self.map.grid().fits(pos, it.radius) }
            }),
            Change::Respawn { pos, .. } => on_map(pos),
            Change::Blast { pos, radius, damage, .. } => {
                on_map(pos) && (0.0..FAR).contains(&radius) && (0.0..=MAX_AMOUNT).contains(&damage)
            }
            Change::Fire { from, to, .. } => {
                to.length().is_finite() && !matches!(from, Muzzle::Point { pos, .. } if !on_map(pos))
            }
            Change::Door(_) => true,
            Change::Join { agent, .. } => agent.0 < self.bodies.agents.issued,
            Change::Sides(_) | Change::Tile { .. } | Change::Tuning { .. } | Change::Grow(_) => true,
        };
        let count = |is_it: &dyn Fn(&Change) -> bool| changes.iter().filter(|it| is_it(it)).count();
        let is_recruit = |body: &BodyState| self.queue.recruits().any(|(agent, _)| body.id == agent.into());
        let mut guarded = self.bodies.guarded().chain(self.bodies.entering());
        self.queue.is_in_order()
            && changes.iter().all(sound)
            && self.bodies.entering().all(|body| {
                count(&|it| match *it {
                    Change::Join { agent, .. } => body.id == agent.into(),
                    _ => *it == Change::Enter(who(body)) && !is_recruit(body),
                }) == 1
            })
            && guarded.all(|body| body.side == body.next_side || changes.contains(&Change::Sides(who(body))))
            && count(&|it| matches!(it, Change::Tuning { .. }))
                == usize::from(self.settings.next_tuning.is_some())
    }

    fn sound_squad(&self, squad: &Squad) -> bool {
        let agents = &self.bodies.agents.all()[squad.range()];
        !agents.is_empty()
            && !self.map.grid().is_wall(Cell::at(squad.anchor))
            && is_unit(squad.heading)
            && agents.iter().all(|it| it.next_side == squad.next_side_of(it.side))
            && near([squad.previous_anchor].into_iter().chain(squad.column_head))
            && !matches!(squad.aim, Aim::Manual(degrees) if !degrees.is_finite())
            && squad.kept.is_none_or(|command| command == command.to_finite())
            && squad.journey.as_ref().is_none_or(|journey| self.sound_journey(journey))
    }

    fn sound_journey(&self, Journey { goal, trail, fight, .. }: &Journey) -> bool {
        let on_map = |cell: &Cell| self.map.grid().contains(*cell);
        goal.is_finite()
            && near(fight.close_in)
            && trail.as_ref().is_none_or(|trail| {
                on_map(&trail.next)
                    && trail.onward.iter().all(on_map)
                    && trail.turns.iter().all(on_map)
                    && (trail.leg as usize) < trail.turns.len()
            })
    }

    fn sound_agent(&self, agent: &Agent) -> bool {
        let Some((_, weapon)) = self.settings.weapons.get(agent.weapon_id.0) else { return false };
        self.sound_guarded(agent)
            && agent.mover == Mover::Squad
            && agent.radius.max(agent.stats(&self.settings, self.settings.tuning()).radius) <= DOOR_RADIUS
            && agent.side.team().is_some()
            && (0.0..=1.0).contains(&agent.shot_delay)
            && agent.carried.abs() <= 1.0
            && is_unit(agent.facing)
            && agent.swing.is_none_or(|swing| is_unit(swing.direction) && weapon.blade)
            && near([agent.offset, agent.slot].into_iter().chain(agent.post).chain(agent.post_aim))
            && near(agent.tried.into_iter().flatten())
            && agent.lane().is_none_or(|lane| near([lane.path.start(), lane.path.end()]))
            && (0.0..=f32::MAX).contains(&agent.lag)
            && agent
                .refuge
                .into_iter()
                .chain(agent.gait.step().into_iter().flat_map(|step| [step.from, step.to]))
                .all(|cell| self.map.grid().contains(cell))
    }

    fn sound_bystander(&self, Bystander { body, reserved }: &Bystander) -> bool {
        let sound_step = |to| {
            self.map.grid().fits(to, body.radius) && body.pos.distance(to) <= longest_step(body.top_speed)
        };
        matches!(body.id, BodyId::Bystander(_))
            && self.sound_guarded(body)
            && reserved
                .is_none_or(|(to, weapon)| to.is_finite() && self.settings.weapons.get(weapon.0).is_some())
            && (body.next_step().is_some_and(sound_step) || body.walking().is_some())
    }

    fn sound_guarded(&self, body: &BodyState) -> bool {
        self.sound_body(body)
            && body.is_alive()
            && ![body.side, body.next_side].contains(&Side::Wild)
            && body.spawn.is_none()
            && self.map.grid().fits(body.pos, body.radius)
    }

    fn sound_target(&self, Target { body }: &Target) -> bool {
        let (spawn, drift) = match (body.id, body.spawn, body.mover) {
            (BodyId::Target(_), Some(spawn), Mover::Drift(drift)) => (spawn, drift),
            (BodyId::Target(_), Some(spawn), Mover::Walk(_)) => (spawn, Drift::default()),
            _ => return false,
        };
        let respawn = if let Respawn::At { pos } = spawn.respawn { pos } else { spawn.home };
        self.sound_body(body)
            && ![body.side, body.next_side].contains(&Side::Neutral)
            && [body.pos, spawn.home, respawn].into_iter().all(|pos| self.map.grid().contains(Cell::at(pos)))
            && near([drift.knock, drift.displaced, drift.given])
            && drift.held.is_none_or(|velocity| velocity.length() <= MAX_SPEED + 1.0)
    }

    fn sound_body(&self, body: &BodyState) -> bool {
        self.settings.bodies.get(body.def.0).is_some()
            && Param::TargetRadius.range().contains(&body.radius)
            && near([body.pos, body.previous_pos])
            && body.velocity.length() <= MAX_SPEED + 1.0
            && [body.top_speed, body.declared_speed].iter().all(|speed| (0.0..=MAX_SPEED).contains(speed))
            && if body.full_hp == UNDYING {
                body.hp == UNDYING
            } else {
                Param::TargetHp.range().contains(&body.full_hp)
            }
            && (0.0..=body.full_hp).contains(&body.hp)
            && body.walking().is_none_or(sound_walk)
            && (0.0..=f32::MAX).contains(&body.damage_taken)
    }

    fn sound_bullet(&self, bullet: &Bullet) -> bool {
        self.settings.weapons.get(bullet.weapon.0).is_some()
            && Stat::BlastRadius.range().contains(&bullet.blast_radius)
            && (bullet.blast_radius == 0.0 || bullet.legs == Legs::default())
            && [bullet.legs.range, bullet.legs.chain_range]
                .iter()
                .all(|range| Stat::ChainRange.range().contains(range))
            && (0.0..FAR).contains(&bullet.arming)
            && near([bullet.path.start(), bullet.path.end()])
            && Param::BulletSpeed.range().contains(&bullet.speed)
            && Param::Damage.range().contains(&bullet.damage)
            && (0.0..=bullet.path.length()).contains(&bullet.flown)
    }
}

/// Checks that each id was issued and names one item, that those in the world are in order if they must be, and that
/// each item is sound.
fn check_table<T: Numbered>(
    kind: &'static str,
    table: &Table<T>,
    is_ordered: bool,
    is_sound: impl Fn(&T) -> bool,
) -> Result<(), Fault> {
    let is_named = |(index, item): (usize, &T)| {
        item.number() < table.issued && table.index_of(item.number()) == Some(index)
    };
    if !table.all().iter().enumerate().all(is_named) || is_ordered && !table.is_sorted_by_key(T::number) {
        return Err(Fault::Ids(kind));
    }
    table
        .all()
        .iter()
        .find(|item| !is_sound(item))
        .map_or(Ok(()), |item| Err(Fault::Value(kind, item.number().into())))
}

fn sound_walk(&Walking { walk, waypoint, knock, beyond, best, .. }: &Walking) -> bool {
    let point = if let Goal::Point(point) = walk.goal { Some(point) } else { None };
    near([waypoint, knock].into_iter().chain(point))
        && (0.0..=MAX_SPEED).contains(&walk.speed)
        && [walk.keep, beyond, best].iter().all(|length| (0.0..=MAX_AMOUNT).contains(length))
}

fn near(points: impl IntoIterator<Item = Vec2>) -> bool {
    points.into_iter().all(|point| point.length() < FAR)
}

fn is_unit(vector: Vec2) -> bool {
    (vector.length() - 1.0).abs() < 0.01
}
