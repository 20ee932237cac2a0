//! Why a pack, an edit or a skip is refused.

use alloc::string::String;
use core::fmt;

use crate::{GroupId, Kind, NeedId, PersonId};

/// A definition that cannot be used. It prints as `action "Nap": unknown room "Attic"`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PackError {
    /// The kind of the definition at fault.
    pub kind: Kind,
    /// The definition's name. `None` if it has none, or if the fault is in the whole list.
    pub name: Option<String>,
    /// What is wrong with it.
    pub fault: Fault,
}

/// What is wrong with a definition.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The pack must have one, and has none.
    #[error("the pack has none")]
    Missing,
    /// Another definition of its kind has the same name.
    #[error("is defined twice")]
    Duplicate,
    /// It refers to something that is not defined.
    #[error("unknown {0} {1:?}")]
    Unknown(Kind, String),
    /// A number is outside its range.
    #[error("{key} must be from {min} to {max}, not {found:?}")]
    Range {
        /// The key that holds it.
        key: &'static str,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
        /// What it is.
        found: f64,
    },
    /// A date, time or weekday cannot be read.
    #[error("{found:?} is not {wanted}")]
    Spelling {
        /// What is written.
        found: String,
        /// What belongs there, with an example.
        wanted: &'static str,
    },
    /// There is more of something than a pack may hold.
    #[error("is past the limit of {0} {1}")]
    Limit(usize, &'static str),
    /// No links lead from the entrance to this place.
    #[error("cannot be reached from the entrance, so the map is disconnected")]
    Disconnected,
    /// Two bookings want one group or place at the same time.
    #[error("is a double booking of {what}, with {other:?}")]
    DoubleBooking {
        /// What both want.
        what: String,
        /// The other booking.
        other: String,
    },
    /// A group or a place is wanted for more meetings than a week has periods.
    #[error(
        "with {work:?}, {what} would have {meetings} meetings in a week of {periods} periods: a double booking"
    )]
    WeekTooShort {
        /// The work that is one too many.
        work: String,
        /// What is wanted too often.
        what: String,
        /// How often it is wanted, bookings included.
        meetings: usize,
        /// How many periods the week has.
        periods: usize,
    },
    /// A group's meetings could not all be fitted into the week.
    #[error("no timetable was found that fits in {work:?} without a double booking of {what}")]
    Overbooked {
        /// The work that does not fit.
        work: String,
        /// What there is too little of.
        what: String,
    },
    /// No place has a room in which this work is done.
    #[error("no place has a room whose works include {0:?}")]
    NoPlace(String),
    /// A rule of the format is broken.
    #[error("{0}")]
    Rule(&'static str),
}

impl Fault {
    pub(crate) fn in_kind(self, kind: Kind) -> PackError {
        PackError { kind, name: None, fault: self }
    }

    pub(crate) fn in_definition(self, kind: Kind, name: &str) -> PackError {
        PackError { kind, name: Some(name.into()), fault: self }
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Some(name) => write!(f, "{} {name:?}: {}", self.kind, self.fault),
            None => write!(f, "{}: {}", self.kind, self.fault),
        }
    }
}

impl core::error::Error for PackError {}

/// Why time cannot be skipped now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoSkip {
    /// Somebody is inside.
    #[error("somebody is inside")]
    Occupied,
    /// It is a working day, from its morning to its last bell.
    #[error("the working day is not over")]
    WorkingHours,
    /// The calendar has no working day to skip to.
    #[error("no working day lies ahead")]
    NoWorkingDay,
}

/// Why a change to a person is refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// Nobody has this id.
    #[error("there is no person {}", .0.number())]
    NoSuchPerson(PersonId),
    /// The pack has no such need.
    #[error("there is no need {}", .0.index())]
    NoSuchNeed(NeedId),
    /// A level is not from 0 to 1.
    #[error("a need's level must be from 0 to 1, not {0}")]
    Level(f32),
    /// The pack has no such group.
    #[error("there is no group {}", .0.index())]
    NoSuchGroup(GroupId),
    /// The pack has as many people as it may.
    #[error("there are {0} people already, which is the limit")]
    Full(usize),
    /// With this change of staff, no timetable was found in which every meeting has a place to itself.
    #[error("no timetable was found for this change of staff")]
    NoTimetable,
}
