//! How dates and activities are put.

use std::{collections::BTreeMap, fmt::Display};

use json_file::Printable;
use routine::{Activity, Date, Goal, Pack, Person, Sim};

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

/// Where somebody is, for the list of those who are missing from a place.
pub fn whereabouts(pack: &Pack, person: Person<'_>) -> String {
    let excuse = if person.truancy().is_some() { "skipping" } else { "absent" };
    match person.place() {
        Some(place) => format!("{excuse}, {}: {}", pack.name(place), activity(pack, person)),
        None => format!("{excuse}, away"),
    }
}

/// The meetings that nobody is there to lead, by work.
pub fn unstaffed(sim: &Sim) -> Option<String> {
    let mut by_work = BTreeMap::new();
    sim.unstaffed().iter().for_each(|it| *by_work.entry(it.work).or_insert(0) += it.meetings);
    let works: Vec<String> =
        by_work.iter().map(|(&work, count)| format!("{} {count}", sim.pack().name(work))).collect();
    (!works.is_empty()).then(|| {
        printable(format_args!("Off the timetable each week, with no leader: {}.", works.join(", ")))
    })
}

/// Text that holds a pack's names, made safe for a terminal.
pub fn printable(text: impl Display) -> String {
    Printable(text).to_string()
}
