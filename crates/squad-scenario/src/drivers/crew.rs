//! Where the two simulations meet. The routine says where each of the crew is going, and a bystander walks there.

use std::{collections::BTreeMap, sync::Arc};

use routine::{Activity, Pack, Person, PersonId, PlaceId, Time};
use routine_files::BuiltIn;
use serde::{Deserialize, Serialize};
use squad_core::{BodyDefId, BystanderId, Grid, Sim, TICKS_PER_SECOND, Vec2};

use super::{
    deck::Deck,
    stride::{room, stride},
    walk::Walk,
};
use crate::error::Cause;

/// In tiles a second.
const SPEED: f32 = 1.6;
/// A game minute takes three seconds, at which a walk lasts about as long as the pack says.
const TICKS_PER_ROUTINE_TICK: u64 = 18;
/// The hour and minute of the first tick: one watch is on duty, and the day workers are coming in.
const START: (u32, u32) = (7, 45);
/// Somebody on duty moves to another spot in the room after this many of the routine's ticks.
const SPELL: u64 = 150;
/// A stored crew lives its days again when it is loaded, so its age is limited.
const MAX_HOURS: u64 = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Crew {
    seed: u64,
    deck: Arc<Deck>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    bodies: BTreeMap<PersonId, Body>,
    /// It follows from the seed and the tick, and is made when it is first needed.
    #[serde(skip)]
    routine: Option<routine::Sim>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    id: BystanderId,
    /// The place and the spell for which `spot` was picked.
    errand: (PlaceId, u64),
    spot: Vec2,
    walk: Option<Walk>,
}

impl Crew {
    pub fn new(seed: u64, grid: &Grid, start: Vec2) -> Result<Self, Cause> {
        let deck = Arc::new(Deck::new(BuiltIn::Station.pack().map(), grid, start));
        Ok(Self { seed, deck, bodies: BTreeMap::new(), routine: None })
    }

    pub fn check_age(&self, tick: u64) -> Result<(), Cause> {
        let is_young = tick <= MAX_HOURS * 3600 * u64::from(TICKS_PER_SECOND);
        if is_young { Ok(()) } else { Err(Cause::Limit { limit: MAX_HOURS, unit: "hours with the crew" }) }
    }

    pub fn act(&mut self, sim: &mut Sim) {
        if sim.tick().is_multiple_of(TICKS_PER_ROUTINE_TICK) {
            let mut routine = self.routine.take().unwrap_or_else(|| {
                let pack = BuiltIn::Station.pack();
                let began = began(&pack);
                routine::Sim::starting_at(pack, self.seed, began)
            });
            routine.advance_to(began(routine.pack()).plus_ticks(sim.tick() / TICKS_PER_ROUTINE_TICK));
            self.admit(&routine, sim);
            self.direct(&routine, sim);
            self.routine = Some(routine);
        }
        for body in self.bodies.values_mut() {
            let Some(pos) = sim.bystander(body.id).map(|it| it.pos()) else { continue };
            let offset = body.walk.as_mut().and_then(|walk| walk.next(pos, room(BodyDefId::PLAIN, sim), sim));
            body.walk.take_if(|_| offset.is_none());
            stride(sim, body.id, offset.unwrap_or_default());
        }
    }

    pub fn observe(&mut self, sim: &Sim) {
        self.bodies.values_mut().flat_map(|body| &mut body.walk).for_each(|walk| walk.observe(sim));
    }

    fn admit(&mut self, routine: &routine::Sim, sim: &mut Sim) {
        for person in routine.people() {
            let Some(place) = person.place().filter(|_| !self.bodies.contains_key(&person.id())) else {
                continue;
            };
            let errand = (place, self.spell(person, sim));
            let spot = self.free_spot(person.id(), errand);
            // A door may have closed on the spot. Then they come in later.
            if let Ok(id) = sim.add_bystander(spot, SPEED) {
                self.bodies.insert(person.id(), Body { id, errand, spot, walk: None });
            }
        }
    }

    /// Somebody who has gone away still walks to the entrance before they vanish.
    fn direct(&mut self, routine: &routine::Sim, sim: &mut Sim) {
        let entrance = routine.pack().map().entrance();
        for person in routine.people() {
            let Some(body) = self.bodies.get(&person.id()) else { continue };
            let errand =
                (person.destination().or(person.place()).unwrap_or(entrance), self.spell(person, sim));
            if body.errand != errand {
                let (id, spot) = (body.id, self.free_spot(person.id(), errand));
                self.bodies.insert(person.id(), Body { id, errand, spot, walk: Some(Walk::to(spot)) });
            } else if person.place().is_none() && (body.walk.is_none() || sim.bystander(body.id).is_none()) {
                _ = sim.remove(body.id);
                self.bodies.remove(&person.id());
            }
        }
    }

    /// The spells of different people end at different times.
    fn spell(&self, person: Person<'_>, sim: &Sim) -> u64 {
        match person.activity() {
            Activity::OnDuty(_) => (sim.tick() / TICKS_PER_ROUTINE_TICK + person.id().number() * 37) / SPELL,
            _ => self.bodies.get(&person.id()).map_or(0, |body| body.errand.1),
        }
    }

    fn free_spot(&self, person: PersonId, (place, spell): (PlaceId, u64)) -> Vec2 {
        let draw = self.seed ^ person.number() << 32 ^ spell;
        self.deck.spot(place, draw, |spot| self.bodies.values().all(|body| body.spot != spot))
    }
}

fn began(pack: &Pack) -> Time {
    pack.start().date().at(START.0, START.1)
}
