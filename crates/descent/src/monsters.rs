//! The monsters' minds: what wakes them, and when they strike. The core does their walking and flies their spit.

use serde::{Deserialize, Serialize};
use squad_core::{
    BodyDef, BodyDefId, BodyId, BulletSpeed, Edit, EditError, Event, Modifier, NewTarget, Respawn, Sim, Stat,
    TICKS_PER_SECOND, TeamId, Vec2, Walk, WeaponDef, WeaponId,
};

use crate::{dice::Dice, floor::Room};

/// They are a team, so that no spitter hits a rat.
const MONSTERS: TeamId = TeamId::from_number(1);
const PREY: TeamId = TeamId::from_number(0);
/// A sleeping monster sees this many tiles, and hears gunfire from this far off, even through a wall.
const SIGHT: f32 = 7.5;
const HEARING: f32 = 10.0;
const SPIT: WeaponDef =
    WeaponDef::new().with_range(8.0).with_damage(9.0).with_bullet_speed(BulletSpeed::TilesPerSecond(7.0));

/// A kind of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Monster {
    /// Small and quick, and never alone.
    Rat,
    /// Slow and tough, with a heavy blow.
    Brute,
    /// It keeps its distance and spits, which a moving squad can dodge.
    Spitter,
}

struct Traits {
    radius: f32,
    hp: f32,
    speed: f32,
    /// The gap from which it attacks.
    reach: f32,
    /// What a bite takes. One with none spits.
    bite: Option<f32>,
    seconds_between_attacks: f32,
}

impl Monster {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Rat, Self::Brute, Self::Spitter];

    /// The name of its body, which is also that of its sprites.
    pub fn name(self) -> &'static str {
        ["rat", "brute", "spitter"][self as usize]
    }

    fn traits(self) -> Traits {
        match self {
            Self::Rat => Traits {
                radius: 0.2,
                hp: 20.0,
                speed: 3.6,
                reach: 0.15,
                bite: Some(3.0),
                seconds_between_attacks: 0.6,
            },
            Self::Brute => Traits {
                radius: 0.46,
                hp: 300.0,
                speed: 1.9,
                reach: 0.25,
                bite: Some(24.0),
                seconds_between_attacks: 1.3,
            },
            Self::Spitter => Traits {
                radius: 0.3,
                hp: 60.0,
                speed: 2.2,
                reach: 5.0,
                bite: None,
                seconds_between_attacks: 1.5,
            },
        }
    }

    fn hunt(self) -> Walk {
        Walk::to(PREY, self.traits().speed).keeping(self.traits().reach)
    }
}

/// The ids of the monsters' definitions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Monsters {
    bodies: [BodyDefId; 3],
    spit: WeaponId,
}

impl Monsters {
    pub fn define(sim: &mut Sim) -> Result<Self, EditError> {
        let [rat, brute, spitter] = Monster::ALL.map(|kind| {
            sim.define_body(
                kind.name(),
                BodyDef::new().with_radius(kind.traits().radius).with_hp(kind.traits().hp),
            )
        });
        Ok(Self { bodies: [rat?, brute?, spitter?], spit: sim.define_weapon("spit", SPIT)? })
    }

    pub fn kind_of(&self, sim: &Sim, id: BodyId) -> Option<Monster> {
        let body = sim.body(id)?.body_def();
        Monster::ALL.into_iter().find(|&kind| self.bodies[kind as usize] == body)
    }

    /// Fills a room with sleepers. Deeper floors have more of them, and from the fifth on tougher ones.
    pub fn populate(&self, sim: &mut Sim, room: &Room, depth: u32, dice: &mut Dice) -> Result<(), EditError> {
        let toughness =
            Modifier::multiply("depth", Stat::Hp, (4..depth.min(30)).fold(1.0, |factor, _| factor * 1.35));
        let depth = depth.min(7) as i32;
        let counts = [
            dice.roll(depth + 2..=2 * depth + 4),
            dice.roll(0..=depth + 1) / 2,
            dice.roll(0..=depth + 1) / 2,
        ];
        let mut floor = Vec::from_iter(room.cells().filter(|&cell| !sim.grid().is_wall(cell)));
        for (kind, count) in Monster::ALL.into_iter().zip(counts) {
            for _ in 0..count {
                let Some(cell) = dice.pick(&floor) else { break };
                floor.retain(|&other| other != cell);
                let beside = Vec2::new(dice.roll(-2..=2) as f32, dice.roll(-2..=2) as f32)
                    * (0.5 - kind.traits().radius)
                    / 2.0;
                let id = sim.add_target_with(self.at(kind, cell.centre() + beside))?;
                sim.modify(id, toughness.clone())?;
            }
        }
        Ok(())
    }

    /// Lets a pack of rats in at a point, already hunting.
    pub fn release(&self, sim: &mut Sim, pos: Vec2, count: u32) -> Result<(), EditError> {
        (0..count).try_for_each(|_| {
            sim.add_target_with(self.at(Monster::Rat, pos).with_walk(Monster::Rat.hunt())).map(drop)
        })
    }

    fn at(&self, kind: Monster, pos: Vec2) -> NewTarget {
        NewTarget::at(pos)
            .with_body(self.bodies[kind as usize])
            .with_team(MONSTERS)
            .with_solid(true)
            .with_respawn(Respawn::Never)
    }

    /// Sends each sleeper hunting that sees an agent, or heard a shot in the last tick.
    pub fn wake(&self, sim: &mut Sim) -> Result<(), EditError> {
        let gunfire =
            |event: &Event| if let Event::Shot { path, .. } = event { Some(path.start()) } else { None };
        let sleepers = sim.targets().iter().filter(|it| it.is_alive() && it.walking().is_none());
        let woken = sleepers.filter(|it| {
            sim.events().iter().filter_map(gunfire).any(|shot| shot.distance(it.pos()) < HEARING)
                || sim.agents().any(|agent| sim.sees(it.id(), agent.id(), SIGHT))
        });
        let woken =
            Vec::from_iter(woken.filter_map(|it| Some((it.id(), self.kind_of(sim, it.id().into())?))));
        woken.into_iter().try_for_each(|(id, kind)| sim.send(id, kind.hunt()))
    }

    /// Has each monster that has caught an agent attack it. Their ids stagger them, so they need no timers.
    pub fn attack(&self, sim: &mut Sim) -> Result<(), EditError> {
        for (monster, prey) in Vec::from_iter(sim.catches()) {
            let (Some(kind), Some(aim)) = (self.kind_of(sim, monster), sim.body(prey).map(|it| it.pos()))
            else {
                continue;
            };
            let ticks = (kind.traits().seconds_between_attacks * TICKS_PER_SECOND as f32) as u64;
            match kind.traits().bite {
                _ if !(sim.tick() + 7 * u64::from(monster.number())).is_multiple_of(ticks) => {}
                Some(amount) => _ = sim.apply(&Edit::Damage { body: prey, amount, by: Some(monster) })?,
                None => sim.fire(monster, self.spit, aim)?,
            }
        }
        Ok(())
    }
}
