//! Where the two simulations meet. The routine says where each of the crew is going, and a bystander walks there.

use std::collections::BTreeMap;

use routine::{Activity, Person, PersonId, PlaceId, Time};
use routine_files::BuiltIn;
use squad_core::{BodyDefId, BystanderId, Grid, Vec2};

use super::{
    deck::Deck,
    legs::{Walk, room, stride},
};
use crate::{Added, Edit, Session};

/// In tiles a second.
const SPEED: f32 = 1.6;
/// A game minute takes three seconds, at which a walk lasts about as long as the pack says.
const TICKS_PER_ROUTINE_TICK: u64 = 18;
/// The hour and minute of the first tick: one watch is on duty, and the day workers are coming in.
const START: (u32, u32) = (7, 45);
/// Somebody on duty moves to another spot in the room after this many of the routine's ticks.
const SPELL: u64 = 150;

#[derive(Clone, Debug)]
pub(super) struct Crew {
    seed: u64,
    began: Time,
    routine: routine::Sim,
    deck: Deck,
    bodies: BTreeMap<PersonId, Body>,
    /// Every bystander that has been made, for finding them again after a rewind.
    made: Vec<(BystanderId, PersonId)>,
}

#[derive(Clone, Debug)]
struct Body {
    id: BystanderId,
    /// The place and the spell for which `spot` was picked.
    errand: Option<(PlaceId, u64)>,
    spot: Vec2,
    walk: Option<Walk>,
}

impl Crew {
    pub fn new(seed: u64, grid: &Grid, start: Vec2) -> Self {
        let pack = BuiltIn::Station.pack();
        let (began, deck) = (pack.start().date().at(START.0, START.1), Deck::new(pack.map(), grid, start));
        let routine = routine::Sim::starting_at(pack, seed, began);
        Self { seed, began, routine, deck, bodies: BTreeMap::new(), made: Vec::new() }
    }

    pub fn act(&mut self, session: &mut Session) {
        let tick = session.sim().tick();
        if tick.is_multiple_of(TICKS_PER_ROUTINE_TICK) {
            self.routine.advance_to(self.began.plus_ticks(tick / TICKS_PER_ROUTINE_TICK));
            self.admit(session);
            self.direct(session);
        }
        for body in self.bodies.values_mut() {
            let Some(pos) = session.sim().bystander(body.id).map(|it| it.pos()) else { continue };
            let offset = body
                .walk
                .as_mut()
                .and_then(|walk| walk.next(pos, room(BodyDefId::PLAIN, session.sim()), session.sim()));
            body.walk.take_if(|_| offset.is_none());
            stride(session, body.id, offset.unwrap_or_default());
        }
    }

    /// Winds the routine back with the session, and takes over the bystanders that were the crew then.
    pub fn resume_at(&mut self, session: &mut Session) {
        self.routine = routine::Sim::starting_at(self.routine.pack().clone(), self.seed, self.began);
        self.bodies.clear();
        for &(id, person) in &self.made {
            match session.sim().bystander(id).map(|body| body.pos()) {
                Some(spot) => _ = self.bodies.insert(person, Body { id, errand: None, spot, walk: None }),
                // If it is waiting to enter, it is made anew. If it is gone or yet to come, this is refused.
                None => _ = session.edit(Edit::RemoveBystander { bystander: id }),
            }
        }
        self.made.retain(|&(id, _)| self.bodies.values().any(|body| body.id >= id));
    }

    fn admit(&mut self, session: &mut Session) {
        for person in self.routine.people() {
            let Some(place) = person.place().filter(|_| !self.bodies.contains_key(&person.id())) else {
                continue;
            };
            let errand = (place, self.spell(person));
            let spot = self.free_spot(person.id(), errand);
            // A door may have closed on the spot. Then they come in later.
            if let Ok(Added::Bystander(id)) = session.edit(Edit::AddBystander { pos: spot, top_speed: SPEED })
            {
                self.bodies.insert(person.id(), Body { id, errand: Some(errand), spot, walk: None });
                self.made.push((id, person.id()));
            }
        }
    }

    /// Somebody who has gone away still walks to the entrance before they vanish.
    fn direct(&mut self, session: &mut Session) {
        let entrance = self.routine.pack().map().entrance();
        for person in self.routine.people() {
            let Some(body) = self.bodies.get(&person.id()) else { continue };
            let errand = (person.destination().or(person.place()).unwrap_or(entrance), self.spell(person));
            if body.errand != Some(errand) {
                let (id, spot) = (body.id, self.free_spot(person.id(), errand));
                self.bodies
                    .insert(person.id(), Body { id, errand: Some(errand), spot, walk: Some(Walk::to(spot)) });
            } else if person.place().is_none()
                && (body.walk.is_none() || session.sim().bystander(body.id).is_none())
            {
                _ = session.edit(Edit::RemoveBystander { bystander: body.id });
                self.bodies.remove(&person.id());
            }
        }
    }

    /// The spells of different people end at different times.
    fn spell(&self, person: Person<'_>) -> u64 {
        let held = self.bodies.get(&person.id()).and_then(|body| body.errand).map_or(0, |(_, spell)| spell);
        match person.activity() {
            Activity::OnDuty(_) => {
                (self.routine.now().ticks_since(self.began) + person.id().number() * 37) / SPELL
            }
            _ => held,
        }
    }

    fn free_spot(&self, person: PersonId, (place, spell): (PlaceId, u64)) -> Vec2 {
        let draw = self.seed ^ person.number() << 32 ^ spell;
        self.deck.spot(place, draw, |spot| self.bodies.values().all(|body| body.spot != spot))
    }
}
