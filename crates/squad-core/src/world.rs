//! Everything that decides a simulation's future. A snapshot holds this and nothing else.

use alloc::vec::Vec;

use crate::{
    body::BodyState,
    body::{store::Bodies, table::Table},
    bullet::Bullet,
    combat::Tally,
    combat::struck::StruckBodies,
    limits::DOOR_RADIUS,
    map::Map,
    map::doors::{Doors, Opener},
    memory::clone_in_place,
    nav::layers::{Layers, Traveller},
    safety::{Changing, queue::Queue},
    squad::Squad,
    stats::Settings,
};

#[derive(Debug, PartialEq)]
pub(crate) struct World {
    pub tick: u64,
    pub map: Map,
    pub doors: Doors,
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

clone_in_place!(World { tick, map, doors, level, settings, bodies, squads, bullets, struck, queue, tally });

impl World {
    pub fn new(map: Map, settings: Settings) -> Self {
        let (bodies, squads, bullets, struck, queue, tally) = Default::default();
        Self {
            tick: 0,
            map,
            doors: Doors::default(),
            level: 0,
            settings,
            bodies,
            squads,
            bullets,
            struck,
            queue,
            tally,
        }
    }

    pub fn changing(&mut self) -> Changing<'_> {
        let Self { tick, map, doors, settings, bodies, squads, queue, bullets, .. } = self;
        Changing { tick: *tick, map, doors, settings, bodies, squads, queue, bullets }
    }

    /// Makes the layers that the squads and the walkers find their ways on.
    #[inline]
    pub fn prepare_layers(&self, layers: &mut Layers) {
        let ground = (&self.map, &self.doors);
        let teams = self.squads.all().iter().take(if self.doors.rules().is_empty() { 1 } else { usize::MAX });
        teams.for_each(|squad| {
            layers.prepare(Traveller::new(DOOR_RADIUS, Opener::Team(squad.team), ground), ground)
        });
        if self.bodies.has_walkers {
            let others = self
                .bodies
                .bystanders
                .iter()
                .map(|it| &it.body)
                .chain(self.bodies.targets.iter().map(|it| &it.body));
            others
                .filter(|body| body.walking().is_some_and(|it| it.until_plan == 0))
                .for_each(|body| self.prepare_layers_of(body, layers));
        }
    }

    /// A walker needs its own layer, and the narrowest in case it is held in a wall.
    #[inline]
    pub fn prepare_layers_of(&self, body: &BodyState, layers: &mut Layers) {
        let ground = (&self.map, &self.doors);
        for radius in [body.radius, DOOR_RADIUS] {
            layers.prepare(Traveller::new(radius, body.side.opener(), ground), ground);
        }
    }
}
