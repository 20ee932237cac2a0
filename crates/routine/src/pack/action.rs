//! What people do of their own accord, and where they can.

use alloc::vec::Vec;

use super::{
    character::Roles,
    map::{Furnishing, Map},
    names::Names,
    units::{self, FULL},
};
use crate::{
    Fault, NeedId, PlaceId,
    definitions::ActionDef,
    id::{RoomId, ThingId},
};

/// People consider only this many of the nearest places, so a decision costs no more on a larger map.
const NEAREST: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub thing: Option<ThingId>,
    pub ticks: u64,
    /// The need that it meets, and by how much from start to end.
    pub gain: Option<(NeedId, i64)>,
    pub roles: Roles,
    pub weight: i64,
    pub meal: bool,
    pub company: bool,
    /// For each starting place, a fixed number of the nearest places where the action can be done, nearest first.
    sites: Vec<PlaceId>,
    sites_each: usize,
}

impl Action {
    pub(super) fn new(
        def: &ActionDef,
        names: &Names,
        map: &Map,
        furnishing: &Furnishing,
    ) -> Result<Self, Fault> {
        let (room, thing) = (names.optional::<RoomId>(&def.room)?, names.optional(&def.thing)?);
        let gain = units::scaled("need_gain", def.need_gain.unwrap_or(1.0), [0.001, 1.0], FULL)?;
        let gain = names.optional(&def.need)?.map(|need| (need, gain));
        if gain.is_none() && def.need_gain.is_some() {
            return Err(Fault::Rule("has a need_gain and no need"));
        }
        let roles = Roles::new(&def.roles, names)?;
        let (ticks, weight) =
            (units::ticks("minutes", def.minutes, 0.1)?, units::weight("weight", def.weight)?);

        let suits = |place: &PlaceId| {
            room.is_none_or(|room| furnishing.rooms[place.index()] == room)
                && thing.is_none_or(|thing| furnishing.stock(*place, thing).is_some())
        };
        let mut suitable: Vec<PlaceId> = map.places().iter().map(|place| place.id).filter(suits).collect();
        if suitable.is_empty() {
            return Err(Fault::Rule("no place has the room and the thing that it asks for"));
        }
        let sites_each = suitable.len().min(NEAREST);
        let mut sites = Vec::new();
        for from in map.places() {
            let distance = |&to: &PlaceId| (map.ticks(from.id, to), to);
            suitable.select_nth_unstable_by_key(sites_each - 1, distance);
            suitable[..sites_each].sort_unstable_by_key(distance);
            sites.extend_from_slice(&suitable[..sites_each]);
        }
        Ok(Self {
            thing,
            ticks,
            gain,
            roles,
            weight,
            meal: def.meal,
            company: def.company,
            sites,
            sites_each,
        })
    }

    pub fn meets(&self, need: NeedId) -> bool {
        self.gain.is_some_and(|(met, _)| met == need)
    }

    pub fn sites_near(&self, place: PlaceId) -> &[PlaceId] {
        &self.sites[place.index() * self.sites_each..][..self.sites_each]
    }
}
