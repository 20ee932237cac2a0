//! The simulation that a host holds.

mod act;
mod agenda;
mod clock;
mod decide;
pub(crate) mod duty;
mod hash;
mod index;
pub(crate) mod member;
mod review;
mod roll;
mod save;
mod site;
pub(crate) mod staff;
mod truancy;

use alloc::vec::Vec;
use core::num::NonZeroU32;

use serde::{Deserialize, Serialize};

pub(crate) use self::agenda::Stage;
use self::{duty::Week, hash::Added, index::Index, member::Member};
use crate::{
    Cue, DayReport, Directory, EditError, NeedId, Pack, Person, PersonId, Presence, Time,
    pack::{timetable::Meeting, units::FULL},
};

const DECISIONS_PER_TICK: NonZeroU32 = NonZeroU32::new(1024).expect("it is not zero");

/// People living by a [`Pack`].
///
/// Serialize it to save it. A save holds the pack too, and is checked when it is read.
#[derive(Clone, Debug)]
pub struct Sim {
    pub(crate) pack: Pack,
    pub(crate) state: State,
    week: Week,
    index: Index,
}

/// Everything that the future depends on, besides the pack.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    seed: u64,
    pub now: Time,
    decisions_per_tick: NonZeroU32,
    /// How many ids have been given to people, and how many tickets to those who wait to decide.
    ids: u64,
    tickets: u64,
    meetings: Vec<Meeting>,
    /// By seat.
    pub members: Vec<Member>,
    today: DayReport,
    yesterday: Option<DayReport>,
    /// Whether a leader has come or gone since `meetings` was made.
    #[serde(default)]
    staff_changed: Added<bool>,
}

impl Sim {
    /// Makes the people and the timetable from a seed, on the morning of the pack's first day.
    pub fn new(pack: Pack, seed: u64) -> Self {
        let start = pack.start();
        Self::starting_at(pack, seed, start)
    }

    /// As [`Sim::new`], at any time. Whoever should be in by then starts at the place of their duty.
    pub fn starting_at(pack: Pack, seed: u64, now: Time) -> Self {
        let now = now.min(Time::MAX);
        let members: Vec<Member> = (0..pack.seats.len())
            .map(|seat| Member::new(&pack, seed, PersonId(seat as u64), seat, now))
            .collect();
        let state = State {
            seed,
            now,
            decisions_per_tick: DECISIONS_PER_TICK,
            ids: members.len() as u64,
            tickets: 0,
            meetings: pack.timetable(seed),
            members,
            today: DayReport::new(now.date(), pack.needs.len()),
            yesterday: None,
            staff_changed: Added(false),
        };
        let mut sim = Self::assemble(pack, state);
        sim.count_expected();
        sim
    }

    fn assemble(pack: Pack, state: State) -> Self {
        let mut sim = Self { week: Week::new(&pack, &state.meetings), index: Index::default(), pack, state };
        sim.reindex();
        sim.place_by_duty();
        sim
    }

    /// The definitions that it runs on.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The game's clock.
    pub fn now(&self) -> Time {
        self.state.now
    }

    /// Everybody, in or away, group by group.
    pub fn people(&self) -> impl ExactSizeIterator<Item = Person<'_>> {
        (0..self.state.members.len()).map(|seat| Person::new(self, seat))
    }

    /// One person, unless they have left for good.
    pub fn person(&self, id: PersonId) -> Option<Person<'_>> {
        self.index.seats.get(&id).map(|&seat| Person::new(self, seat))
    }

    /// Who is where, with ids only. A client needs it about twice a second.
    pub fn presence(&self) -> Presence {
        Presence::new(self)
    }

    /// The names behind the ids of a [`Presence`].
    pub fn directory(&self) -> Directory {
        Directory::new(self)
    }

    /// The report of the last day that has ended.
    pub fn yesterday(&self) -> Option<&DayReport> {
        self.state.yesterday.as_ref()
    }

    /// Sets a need, from 0 for empty to 1 for full. A person who is in thinks again in the next tick.
    pub fn set_need(&mut self, person: PersonId, need: NeedId, level: f32) -> Result<(), EditError> {
        let &seat = self.index.seats.get(&person).ok_or(EditError::NoSuchPerson(person))?;
        if !self.pack.has(need) {
            return Err(EditError::NoSuchNeed(need));
        }
        if !(0.0..=1.0).contains(&level) {
            return Err(EditError::Level(level));
        }
        self.settle(seat);
        self.state.members[seat].needs[need.index()].level = (f64::from(level) * FULL as f64) as i64;
        self.ask(seat, Cue::Need(need));
        Ok(())
    }

    /// Caps the decisions of one tick, which is 1,024 at first. The rest wait their turn, and none is dropped.
    pub fn set_decisions_per_tick(&mut self, cap: NonZeroU32) {
        self.state.decisions_per_tick = cap;
    }

    /// How many people are waiting their turn to decide.
    pub fn waiting_decisions(&self) -> usize {
        self.index.queue.len()
    }
}
