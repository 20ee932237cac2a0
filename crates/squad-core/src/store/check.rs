//! Checking a state that was read back, so that no file can make a step panic.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use crate::{
    Agent, Aim, AllyId, Bullet, Bystander, Param, Respawn, Squad, Target, Weapon,
    world::{
        body::{BodyState, DOOR_RADIUS, MAX_AMOUNT, UNDYING, stride},
        order::Journey,
        state::State,
    },
};

/// No honest point lies further than this from the origin, even an aim point beyond the map.
const FAR: f32 = 1e5;

/// What is wrong with a snapshot.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("the snapshot's {0} ids are repeated, out of order or not yet issued")]
    Ids(&'static str),
    #[error("the snapshot's {0} {1} is in a wall, or has a value that play cannot produce")]
    Value(&'static str, u64),
    #[error("the snapshot has a body waiting to be placed in a wall, or damage that play cannot produce")]
    Waiting,
}

impl State {
    pub(super) fn check(&self) -> Result<(), Fault> {
        let (issued, waiting) = (&self.issued, &self.waiting.allies);
        for allies in [&self.allies, waiting] {
            let check = |squad: &Squad| (squad.id.0.into(), self.sound_squad(squad));
            check_all("squad", &allies.squads, issued.squads.into(), check)?;
            let check = |agent: &Agent| (agent.id.0.into(), self.sound_agent(agent));
            check_all("agent", allies.agents(), issued.agents.into(), check)?;
            let check = |bystander: &Bystander| (bystander.id.0.into(), self.sound_bystander(bystander));
            check_all("bystander", &allies.bystanders, issued.bystanders.into(), check)?;
        }
        let check = |target: &Target| (target.id.0.into(), self.sound_target(target));
        check_all("target", self.targets.iter(), issued.targets.into(), check)?;
        check_all("bullet", &self.bullets, issued.bullets, |bullet| {
            (bullet.id.0, self.sound_bullet(bullet))
        })?;

        // A waiting squad must slot in among the others with its agents in order too.
        let mut squads: Vec<&Squad> = self.allies.squads.iter().chain(&waiting.squads).collect();
        squads.sort_by_key(|squad| squad.id);
        let in_order = squads.is_sorted_by(|a, b| a.id < b.id)
            && squads.iter().flat_map(|squad| &squad.agents).is_sorted_by(|a, b| a.id < b.id);
        if !in_order || waiting.bystanders.iter().any(|it| self.allies.bystander(it.id).is_some()) {
            return Err(Fault::Ids("waiting"));
        }
        let sound_places = self.ghosts().all(|(_, pos, body)| self.grid().fits(pos, body.radius));
        if !sound_places
            || self.waiting.wounds.iter().any(|(_, amount)| !amount.is_finite() || amount.abs() > MAX_AMOUNT)
        {
            return Err(Fault::Waiting);
        }
        Ok(())
    }

    fn sound_squad(&self, squad: &Squad) -> bool {
        (1..=Squad::MAX_AGENTS).contains(&squad.agents.len())
            && !self.grid().is_wall(Cell::at(squad.anchor))
            && is_unit(squad.heading)
            && squad.agents.iter().all(|Agent { body, .. }| {
                body.team == Some(squad.team())
                    && body.next_team.is_some()
                    && body.next_team == squad.agents[0].body.next_team
            })
            && near([squad.previous_anchor].into_iter().chain(squad.column_head))
            && !matches!(squad.aim, Aim::Manual(degrees) if !degrees.is_finite())
            && squad.journey.as_ref().is_none_or(|journey| self.sound_journey(journey))
    }

    fn sound_journey(&self, Journey { goal, trail, .. }: &Journey) -> bool {
        let on_map = |cell: &Cell| self.grid().contains(*cell);
        goal.is_finite()
            && trail.as_ref().is_none_or(|trail| {
                on_map(&trail.next)
                    && trail.turns.iter().all(on_map)
                    && trail.turns.last() == Some(&Cell::at(*goal))
                    && (trail.leg as usize) < trail.turns.len()
            })
    }

    fn sound_agent(&self, agent: &Agent) -> bool {
        self.sound_ally(&agent.body)
            && agent.body.radius <= DOOR_RADIUS
            && self.settings.build(agent.id.into(), &agent.body).radius <= DOOR_RADIUS
            && self
                .settings
                .weapons
                .get(agent.weapon.0)
                .is_some_and(|(_, def)| agent.spent <= def.magazine.unwrap_or(0))
            && is_unit(agent.facing)
            && agent.swing.is_none_or(|swing| is_unit(swing.direction) && agent.weapon() == Weapon::Blade)
            && near([agent.offset, agent.slot].into_iter().chain(agent.post).chain(agent.post_aim))
            && near(agent.tried.into_iter().flatten())
            && agent.lane().is_none_or(|lane| {
                lane.shooter == AllyId::Agent(agent.id)
                    && lane.weapon == agent.weapon()
                    && near([lane.path.start(), lane.path.end()])
            })
            && (0.0..=f32::MAX).contains(&agent.lag)
            && agent
                .refuge
                .into_iter()
                .chain(agent.stride.map(|stride| stride.to))
                .all(|cell| self.grid().contains(cell))
    }

    fn sound_bystander(&self, Bystander { body, next_pos, reserved, .. }: &Bystander) -> bool {
        self.sound_ally(body)
            && reserved
                .is_none_or(|(to, weapon)| to.is_finite() && self.settings.weapons.get(weapon.0).is_some())
            && self.grid().fits(*next_pos, body.radius)
            && body.pos.distance(*next_pos) <= stride(body.top_speed)
    }

    fn sound_ally(&self, body: &BodyState) -> bool {
        self.sound_body(body) && body.is_alive() && self.grid().fits(body.pos, body.radius)
    }

    fn sound_target(&self, target: &Target) -> bool {
        let respawn = if let Respawn::At { pos } = target.respawn { pos } else { target.home };
        self.sound_body(&target.body)
            && [target.body.pos, target.home, respawn]
                .into_iter()
                .all(|pos| self.grid().contains(Cell::at(pos)))
            && near([target.knock, target.displaced])
            && target.held.is_none_or(|velocity| velocity.length() <= Target::MAX_SPEED + 1.0)
    }

    fn sound_body(&self, body: &BodyState) -> bool {
        self.settings.bodies.get(body.def.0).is_some()
            && Param::TargetRadius.range().contains(&body.radius)
            && near([body.pos, body.previous_pos])
            && body.velocity.length() <= Target::MAX_SPEED + 1.0
            && [body.top_speed, body.declared_speed]
                .iter()
                .all(|speed| (0.0..=Bystander::MAX_SPEED).contains(speed))
            && if body.full_hp == UNDYING {
                body.hp == UNDYING
            } else {
                Param::TargetHp.range().contains(&body.full_hp)
            }
            && (0.0..=body.full_hp).contains(&body.hp)
            && (0.0..=f32::MAX).contains(&body.damage_taken)
    }

    fn sound_bullet(&self, bullet: &Bullet) -> bool {
        self.settings
            .weapons
            .get(bullet.weapon.0)
            .is_some_and(|(_, def)| def.blast_radius == bullet.blast_radius)
            && (0.0..FAR).contains(&bullet.arming)
            && near([bullet.path.start(), bullet.path.end()])
            && Param::BulletSpeed.range().contains(&bullet.speed)
            && Param::Damage.range().contains(&bullet.damage)
            && (0.0..=bullet.path.length()).contains(&bullet.flown)
    }
}

/// Checks that ids ascend and were issued, and that each item is sound.
fn check_all<T>(
    kind: &'static str,
    items: impl IntoIterator<Item = T>,
    issued: u64,
    id_and_soundness: impl Fn(T) -> (u64, bool),
) -> Result<(), Fault> {
    let mut least = 0;
    for (id, sound) in items.into_iter().map(id_and_soundness) {
        if !(least..issued).contains(&id) {
            return Err(Fault::Ids(kind));
        }
        if !sound {
            return Err(Fault::Value(kind, id));
        }
        least = id + 1;
    }
    Ok(())
}

fn near(points: impl IntoIterator<Item = Vec2>) -> bool {
    points.into_iter().all(|point| point.length() < FAR)
}

fn is_unit(vector: Vec2) -> bool {
    (vector.length() - 1.0).abs() < 0.01
}
