//! Storing a [`Sim`] through serde, and checking one that is read back.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use tile_map::Cell;

use super::state::State;
use crate::{Agent, Aim, AllyId, Bullet, Bystander, Param, Sim, Squad, Target, Weapon};

const VERSION: u32 = 1;
/// No honest point lies further than this from the origin, even an aim point beyond the map.
const FAR: f32 = 1e5;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sim")]
struct Snapshot<S> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    state: S,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format_args!(
            "the snapshot has version {other}, and this build reads {VERSION}"
        ))),
    }
}

impl Serialize for Sim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Snapshot { version: VERSION, state: &self.state }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sim {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Snapshot { state, .. } = Snapshot::<State>::deserialize(deserializer)?;
        state.check().map_err(D::Error::custom)?;
        Ok(Self::from_state(state))
    }
}

/// What is wrong with a snapshot.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("the snapshot's {0} ids are repeated, out of order or not yet issued")]
    Ids(&'static str),
    #[error("the snapshot's {0} {1} is in a wall, or has a value that play cannot produce")]
    Value(&'static str, u64),
}

impl State {
    fn check(&self) -> Result<(), Fault> {
        let (issued, waiting) = (&self.issued, &self.waiting);
        for squads in [&self.squads, &waiting.squads] {
            let agents = || squads.iter().flat_map(|squad| &squad.agents);
            check_all("squad", squads, issued.squads.into(), |squad| {
                (squad.id.0.into(), self.sound_squad(squad))
            })?;
            check_all("agent", agents(), issued.agents.into(), |agent| {
                (agent.id.0.into(), self.sound_agent(agent))
            })?;
        }
        for bystanders in [&self.bystanders, &waiting.bystanders] {
            let check = |body: &Bystander| (body.id.0.into(), self.sound_bystander(body));
            check_all("bystander", bystanders, issued.bystanders.into(), check)?;
        }
        let check = |target: &Target| (target.id.0.into(), self.sound_target(target));
        check_all("target", &self.targets, issued.targets.into(), check)?;
        check_all("bullet", &self.bullets, issued.bullets, |bullet| (bullet.id.0, sound_bullet(bullet)))?;
        if self.waiting_bodies(0.0).any(|waiting| self.bodies(0.0).any(|body| body.id == waiting.id))
            || waiting.squads.iter().any(|waiting| self.squads.iter().any(|squad| squad.id == waiting.id))
        {
            return Err(Fault::Ids("waiting"));
        }
        Ok(())
    }

    fn sound_squad(&self, squad: &Squad) -> bool {
        (1..=Squad::MAX_AGENTS).contains(&squad.agents.len())
            && !self.grid.is_wall(Cell::at(squad.anchor))
            && is_unit(squad.heading)
            && near([squad.previous_anchor].into_iter().chain(squad.column_head))
            && !matches!(squad.aim, Aim::Manual(degrees) if !degrees.is_finite())
    }

    fn sound_agent(&self, agent: &Agent) -> bool {
        self.grid.fits(agent.pos, self.tuning.body_radius())
            && is_unit(agent.facing)
            && agent.swing.is_none_or(|swing| is_unit(swing.direction) && agent.weapon == Weapon::Blade)
            && near(
                [agent.previous_pos, agent.velocity, agent.offset, agent.slot]
                    .into_iter()
                    .chain(agent.post)
                    .chain(agent.post_aim),
            )
            && near(agent.tried.into_iter().flatten())
            && agent.lane().is_none_or(|lane| {
                lane.shooter == AllyId::Agent(agent.id) && near([lane.path.start(), lane.path.end()])
            })
            && (0.0..FAR).contains(&agent.lag)
            && (0.0..=f32::MAX).contains(&agent.damage_taken)
    }

    fn sound_bystander(&self, body: &Bystander) -> bool {
        [body.pos, body.next_pos].into_iter().all(|pos| self.grid.fits(pos, self.tuning.body_radius()))
            && near([body.previous_pos])
            && (0.0..=Bystander::MAX_SPEED).contains(&body.top_speed)
            && body.pos.distance(body.next_pos) <= body.stride()
            && (0.0..=f32::MAX).contains(&body.damage_taken)
    }

    fn sound_target(&self, target: &Target) -> bool {
        [target.pos, target.home].into_iter().all(|pos| self.grid.contains(Cell::at(pos)))
            && near([target.previous_pos, target.knock, target.displaced])
            && target.velocity.length() <= Target::MAX_SPEED + 1.0
            && (0.0..=self.tuning.target_hp()).contains(&target.hp)
    }
}

fn sound_bullet(bullet: &Bullet) -> bool {
    near([bullet.path.start(), bullet.path.end()])
        && Param::BulletSpeed.range().contains(&bullet.speed)
        && Param::Damage.range().contains(&bullet.damage)
        && (0.0..=bullet.path.length()).contains(&bullet.flown)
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
