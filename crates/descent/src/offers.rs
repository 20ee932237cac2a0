//! What the lift offers: an upgrade, a gun or a recruit.

use serde::{Deserialize, Serialize};
use squad_core::{
    BodyDef, BodyDefId, BulletSpeed, EditError, Modifier, NewAgent, Sim, Stat, Vec2, WeaponDef, WeaponId,
};

use crate::{Run, dice::Dice};

/// Each with its name, what it does, and the stat that it adds to and multiplies.
const UPGRADES: [(&str, &str, Stat, f32, f32); 5] = [
    ("Gun oil", "all fire a third faster", Stat::FireInterval, 0.0, 0.75),
    ("Hollow points", "all do 35% more damage", Stat::Damage, 0.0, 1.35),
    ("Plating", "all have 50% more health", Stat::Hp, 0.0, 1.5),
    ("Drill rounds", "bullets pierce one more", Stat::Pierce, 1.0, 1.0),
    ("Arc coils", "bullets jump to one more", Stat::Chains, 1.0, 1.0),
];
const GUNS: [(&str, &str, WeaponDef); 3] = [
    (
        "Scattergun",
        "one agent sprays up close",
        WeaponDef::SHOTGUN.with_damage(12.0).with_fire_interval(0.6).with_range(5.5),
    ),
    ("Railgun", "one agent shoots through a file", RAILGUN),
    (
        "Chaingun",
        "one agent fires in long bursts",
        WeaponDef::new().with_fire_interval(0.08).with_magazine(30, 1.5),
    ),
];
const RAILGUN: WeaponDef = WeaponDef::new()
    .with_bullet_speed(BulletSpeed::Instant)
    .with_damage(70.0)
    .with_fire_interval(0.9)
    .with_pierce(4);
const MOST_AGENTS: usize = 8;

/// One of the three things between which the player chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Offer {
    /// One of the upgrades, for the whole squad.
    Upgrade(u8),
    /// One of the guns, in place of a rifle.
    Gun(u8),
    /// One more agent.
    Recruit,
}

impl Offer {
    /// One of each kind. A squad that has no use for a gun or no room for a recruit is offered another upgrade.
    pub(crate) fn deal(sim: &Sim, dice: &mut Dice) -> [Self; 3] {
        let first = dice.roll(0..=UPGRADES.len() as i32 - 1) as u8;
        let (gun, upgrade) =
            (Self::Gun(dice.roll(0..=GUNS.len() as i32 - 1) as u8), |next| Self::Upgrade(first + next));
        let has_a_rifle = sim.agents().any(|agent| agent.weapon() == WeaponId::RIFLE);
        [
            upgrade(0),
            if has_a_rifle { gun } else { upgrade(1) },
            if sim.agents().len() < MOST_AGENTS { Self::Recruit } else { upgrade(2) },
        ]
    }

    /// Its name, and what it does.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Upgrade(index) => [entry(&UPGRADES, index).0, entry(&UPGRADES, index).1],
            Self::Gun(index) => [entry(&GUNS, index).0, entry(&GUNS, index).1],
            Self::Recruit => ["Recruit", "one more rifle, unhurt"],
        }
    }
}

/// The ids of the squad's definitions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Armoury {
    soldier: BodyDefId,
    guns: [WeaponId; 3],
}

impl Armoury {
    pub fn define(sim: &mut Sim) -> Result<Self, EditError> {
        let [scattergun, railgun, chaingun] = GUNS.map(|(name, _, def)| sim.define_weapon(name, def));
        Ok(Self {
            guns: [scattergun?, railgun?, chaingun?],
            soldier: sim.define_body("soldier", BodyDef::new().with_hp(100.0))?,
        })
    }

    pub fn rifleman(&self) -> NewAgent {
        NewAgent::new(WeaponId::RIFLE, self.soldier)
    }

    /// Gives the squad an offer that lay at a point on some floor.
    pub fn give(&self, sim: &mut Sim, offer: Offer, pos: Vec2, depth: u32) -> Result<(), EditError> {
        match offer {
            Offer::Upgrade(index) => {
                let &(name, _, stat, add, multiply) = entry(&UPGRADES, index);
                // A modifier replaces one of the same name, so the floor goes into the name to let them stack.
                let mut modifier = Modifier::add(&format!("{name} {depth}"), stat, add);
                modifier.multiply = multiply;
                sim.modify(Run::SQUAD, modifier)
            }
            Offer::Gun(index) => {
                let riflemen = sim.agents().filter(|agent| agent.weapon() == WeaponId::RIFLE);
                let fittest =
                    riflemen.max_by(|a, b| a.health().total_cmp(&b.health())).map(|agent| agent.id());
                fittest.map_or(Ok(()), |agent| sim.set_weapon(agent, *entry(&self.guns, index)))
            }
            Offer::Recruit => sim.add_agent(Run::SQUAD, pos, &self.rifleman()).map(drop),
        }
    }
}

/// The index wraps round.
fn entry<T>(table: &[T], index: u8) -> &T {
    &table[usize::from(index) % table.len()]
}
