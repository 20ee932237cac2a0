//! Everything that decides a simulation's future. A snapshot holds this and nothing else.

use alloc::vec::Vec;

use crate::{
    body::{store::Bodies, table::Table},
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
    pub settings: Settings,
    pub bodies: Bodies,
    pub squads: Table<Squad>,
    /// Oldest first.
    pub bullets: Vec<Bullet>,
    pub queue: Queue,
    pub tally: Tally,
}

clone_in_place!(World { tick, map, settings, bodies, squads, bullets, queue, tally });

impl World {
    pub fn new(map: Map, settings: Settings) -> Self {
        let (bodies, squads, bullets, queue, tally) = Default::default();
        Self { tick: 0, map, settings, bodies, squads, bullets, queue, tally }
    }

    pub fn changing(&mut self) -> Changing<'_> {
        let Self { map, settings, bodies, squads, queue, bullets, .. } = self;
        Changing { map, settings, bodies, squads, queue, bullets }
    }
}
