//! How dates and activities are put.

use std::fmt::Display;

use json_file::Printable;
use routine::{Activity, Date, Goal, Pack, Person};

pub fn date(date: Date) -> String {
    format!("{} {date}", ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][date.weekday()])
}

pub fn day_off(pack: &Pack, date: Date) -> Option<&str> {
    pack.holiday(date).or((!pack.is_working_day(date)).then_some("day off"))
}

pub fn activity(pack: &Pack, person: Person<'_>) -> String {
    match (person.activity(), person.goal(), person.destination()) {
        (Activity::Away, ..) => "away".into(),
        (Activity::Walking, Some(Goal::Leave), _) => "leaving".into(),
        (Activity::Walking, _, Some(place)) => format!("walking to {}", pack.name(place)),
        (Activity::Waiting(action), ..) => format!("in the queue: {}", pack.name(action)),
        (Activity::Doing(action), ..) => pack.name(action).into(),
        (Activity::OnDuty(work), ..) => pack.name(work).into(),
        (Activity::Idle, Some(Goal::Duty(work)), _) => format!("early for {}", pack.name(work)),
        _ => "thinking".into(),
    }
}

/// Text that holds a pack's names, made safe for a terminal.
pub fn printable(text: impl Display) -> String {
    Printable(text).to_string()
}
