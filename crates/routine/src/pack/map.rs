//! Places as a graph, the routes through it, and what each place holds.

use alloc::{
    collections::{BTreeSet, BinaryHeap},
    string::String,
    vec,
    vec::Vec,
};
use core::cmp::Reverse;

use serde::Serialize;

use super::{
    names::{Names, each},
    units,
};
use crate::{
    Definitions, Fault, Kind, PackError, PlaceId, WorkId,
    id::{Numbered, RoomId, ThingId},
};

/// The part of the world that never changes, so a host sends it to its client once.
#[derive(Clone, Debug, Serialize)]
pub struct Map {
    places: Vec<Place>,
    entrance: PlaceId,
    /// The first step and the ticks of the quickest route, for each goal and then each start.
    #[serde(skip)]
    routes: Vec<(PlaceId, u32)>,
}

/// A node of the map. A person who is not away is always in exactly one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Its id.
    pub id: PlaceId,
    /// Its name.
    pub name: String,
    /// The name of its sort of room.
    pub room: String,
    /// How long it takes to cross, or to get into.
    pub travel_ticks: u64,
    /// The places next to it.
    pub links: Vec<PlaceId>,
    /// The next place on the way out, which makes the map a tree. The entrance has none.
    pub parent: Option<PlaceId>,
}

impl Map {
    pub(super) fn new(defs: &Definitions, names: &Names, furnishing: &Furnishing) -> Result<Self, PackError> {
        let travel = each(&defs.rooms, |def| units::ticks("travel_minutes", def.travel_minutes, 0.1))?;
        let mut links = vec![BTreeSet::new(); defs.places.len()];
        for (index, given) in each(&defs.places, |def| names.all::<PlaceId>(&def.links))?.iter().enumerate() {
            for &other in given.iter().filter(|other| other.index() != index) {
                links[index].insert(other);
                links[other.index()].insert(PlaceId::nth(index));
            }
        }
        let places = defs.places.iter().zip(links).enumerate().map(|(index, (def, links))| Place {
            id: PlaceId::nth(index),
            name: def.name.clone(),
            room: def.room.clone(),
            travel_ticks: travel[furnishing.rooms[index].index()],
            links: links.into_iter().collect(),
            parent: None,
        });
        let mut map = Self { places: places.collect(), entrance: entrance(defs)?, routes: Vec::new() };
        let ways_out = map.routes_to(map.entrance);
        for (place, (step, ticks)) in map.places.iter_mut().zip(ways_out) {
            if ticks == u32::MAX {
                return Err(Fault::Disconnected.in_definition(Kind::Place, &place.name));
            }
            place.parent = (step != place.id).then_some(step);
        }
        map.routes = map.places.iter().flat_map(|place| map.routes_to(place.id)).collect();
        Ok(map)
    }

    /// Every place, in the order of their ids.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Where people come in and go out.
    pub fn entrance(&self) -> PlaceId {
        self.entrance
    }

    /// The first step of the quickest route, and the ticks of all of it: the sum over every place but the
    /// first. From a place to itself, that is the place and 0. `None` for a place of another map.
    pub fn route(&self, from: PlaceId, to: PlaceId) -> Option<(PlaceId, u64)> {
        (from.index().max(to.index()) < self.places.len())
            .then(|| (self.step(from, to), self.ticks(from, to)))
    }

    pub(crate) fn step(&self, from: PlaceId, to: PlaceId) -> PlaceId {
        self.routes[to.index() * self.places.len() + from.index()].0
    }

    pub(crate) fn ticks(&self, from: PlaceId, to: PlaceId) -> u64 {
        self.routes[to.index() * self.places.len() + from.index()].1.into()
    }

    pub(crate) fn crossing(&self, place: PlaceId) -> u64 {
        self.places[place.index()].travel_ticks
    }

    /// Dijkstra's search, outwards from the goal.
    fn routes_to(&self, goal: PlaceId) -> Vec<(PlaceId, u32)> {
        let mut routes = vec![(goal, u32::MAX); self.places.len()];
        routes[goal.index()].1 = 0;
        let mut open = BinaryHeap::from([Reverse((0, goal))]);
        while let Some(Reverse((ticks, place))) = open.pop() {
            let through = ticks + self.crossing(place) as u32;
            for &neighbour in &self.places[place.index()].links {
                if through < routes[neighbour.index()].1 {
                    routes[neighbour.index()] = (place, through);
                    open.push(Reverse((through, neighbour)));
                }
            }
        }
        routes
    }
}

fn entrance(defs: &Definitions) -> Result<PlaceId, PackError> {
    let mut entrances = defs.places.iter().enumerate().filter(|(_, def)| def.entrance);
    match (entrances.next(), entrances.next()) {
        (Some((index, _)), None) => Ok(PlaceId::nth(index)),
        (_, Some((_, def))) => Err(Fault::Rule("is a second entrance").in_definition(Kind::Place, &def.name)),
        _ => Err(Fault::Rule("one must be the entrance").in_kind(Kind::Place)),
    }
}

/// All the things of one sort in one place.
pub(crate) type Stock = usize;

/// What each place is for, and what stands in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Furnishing {
    pub(super) rooms: Vec<RoomId>,
    things: Vec<Vec<(ThingId, Stock)>>,
    /// How many there are in each stock.
    pub counts: Vec<u32>,
    /// The places where each work can be done.
    workplaces: Vec<Vec<PlaceId>>,
}

impl Furnishing {
    pub(super) fn new(defs: &Definitions, names: &Names) -> Result<Self, PackError> {
        let works = each(&defs.rooms, |def| names.all::<WorkId>(&def.works))?;
        let mut all = Self { workplaces: vec![Vec::new(); defs.works.len()], ..Self::default() };
        each(&defs.places, |def| {
            let (place, room) = (PlaceId::nth(all.rooms.len()), names.id::<RoomId>(&def.room)?);
            works[room.index()].iter().for_each(|work| all.workplaces[work.index()].push(place));
            let mut things = Vec::new();
            for (thing, &count) in defs.rooms[room.index()].things.iter().filter(|&(_, &count)| count > 0) {
                things.push((names.id(thing)?, all.counts.len()));
                all.counts.push(count);
            }
            all.rooms.push(room);
            all.things.push(things);
            Ok(())
        })?;
        Ok(all)
    }

    pub fn stock(&self, place: PlaceId, thing: ThingId) -> Option<Stock> {
        self.things[place.index()].iter().find(|&&(there, _)| there == thing).map(|&(_, stock)| stock)
    }

    /// Where a group can do a work: its own places if any will do, and otherwise all that will. Never empty.
    pub(super) fn workplaces(
        &self,
        work: WorkId,
        own: &[PlaceId],
        names: &Names,
    ) -> Result<Vec<PlaceId>, Fault> {
        let all = &self.workplaces[work.index()];
        let own: Vec<PlaceId> =
            own.iter().copied().filter(|place| all.binary_search(place).is_ok()).collect();
        match (own.is_empty(), all.is_empty()) {
            (_, true) => Err(Fault::NoPlace(names.name(work).into())),
            (true, _) => Ok(all.clone()),
            _ => Ok(own),
        }
    }
}
