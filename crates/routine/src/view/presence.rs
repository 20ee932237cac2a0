//! What a host sends to its client, besides the [`Map`](crate::Map).

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::{ActionId, PersonId, PlaceId, Sim, Time, WorkId};

/// What somebody is seen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Activity {
    /// They are not in.
    Away,
    /// They are early for a duty, or have yet to decide.
    Idle,
    /// They are crossing a place.
    Walking,
    /// They are in the queue for an action's thing.
    Waiting(ActionId),
    /// They are doing an action, and hold its thing.
    Doing(ActionId),
    /// They are at a duty that has begun.
    OnDuty(WorkId),
}

/// Everything that changes from moment to moment, with no names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Presence {
    /// The clock.
    pub now: Time,
    /// Whether [`Sim::skip`] would succeed, so that a client need not know the rule.
    pub can_skip: bool,
    /// Those who are in, group by group.
    pub people: Vec<(PersonId, PlaceId, Activity)>,
}

/// The names behind the ids of a [`Presence`]. A client asks for it again when it meets an id that is new.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Directory {
    /// Everybody, in or away.
    pub people: Vec<(PersonId, String)>,
    /// By [`ActionId::index`].
    pub actions: Vec<String>,
    /// By [`WorkId::index`].
    pub works: Vec<String>,
}

impl Presence {
    pub(crate) fn new(sim: &Sim) -> Self {
        let people =
            sim.people().filter_map(|person| Some((person.id(), person.place()?, person.activity())));
        Self { now: sim.now(), can_skip: sim.skip_target().is_ok(), people: people.collect() }
    }
}

impl Directory {
    pub(crate) fn new(sim: &Sim) -> Self {
        let pack = sim.pack();
        Self {
            people: sim.people().map(|person| (person.id(), person.name().into())).collect(),
            actions: pack.ids::<ActionId>().map(|id| pack.name(id).into()).collect(),
            works: pack.ids::<WorkId>().map(|id| pack.name(id).into()).collect(),
        }
    }
}
