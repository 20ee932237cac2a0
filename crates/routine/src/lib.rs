#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod definitions;
mod dice;
mod error;
mod id;
mod pack;
mod sim;
mod time;
mod view;

pub use definitions::Definitions;
pub use error::{EditError, Fault, NoSkip, PackError};
pub use id::{ActionId, DefinitionId, GroupId, Kind, NeedId, PersonId, PlaceId, SkillId, TraitId, WorkId};
pub use pack::{
    Pack,
    map::{Map, Place},
};
pub use sim::{Sim, duty::Duty, staff::Unstaffed};
pub use time::{Date, TICKS_PER_MINUTE, Time};
pub use view::{
    person::Person,
    presence::{Activity, Directory, Presence},
    reason::{Cue, Goal, Reason, Weighed},
    report::DayReport,
    truancy::{Truancy, Urge},
};
