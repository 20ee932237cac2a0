//! Everything that decides a simulation's future. A snapshot holds this and nothing else.

use alloc::vec::Vec;

use crate::{
    body::{store::Bodies, table::Table},
    combat::struck::StruckBodies,
    combat::{Tally, bullet::Bullet},
    map::Map,
    memory::clone_in_place,
    safety::{Changing, queue::Queue},
    squad::Squad,
    stats::Settings,
};

#[derive(Debug, PartialEq)]
pub(crate) struct World {
    pub tick: u64,
    pub map: Map,
    /// How many times the level has been changed.
    pub level: u32,
    pub settings: Settings,
    pub bodies: Bodies,
    pub squads: Table<Squad>,
    /// Oldest first.
    pub bullets: Vec<Bullet>,
    pub struck: StruckBodies,
    pub queue: Queue,
    pub tally: Tally,
}

clone_in_place!(World { tick, map, level, settings, bodies, squads, bullets, struck, queue, tally });

impl World {
    pub fn new(map: Map, settings: Settings) -> Self {
        let (bodies, squads, bullets, struck, queue, tally) = Default::default();
        Self { tick: 0, map, level: 0, settings, bodies, squads, bullets, struck, queue, tally }
    }

    pub fn changing(&mut self) -> Changing<'_> {
        let Self { map, settings, bodies, squads, queue, bullets, .. } = self;
        Changing { map, settings, bodies, squads, queue, bullets }
    }
}
