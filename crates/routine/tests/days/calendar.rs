use routine::{NoSkip, Sim, Time};
use serde_json::json;

use crate::{members, pack, sim, time};

#[test]
fn a_skip_lands_on_the_next_working_morning_or_says_why_not() {
    let table = [
        ("2025-09-02 03:00", Ok("2025-09-02 06:00")),
        ("2025-09-02 05:59", Ok("2025-09-02 06:00")),
        ("2025-09-02 06:00", Err(NoSkip::WorkingHours)),
        ("2025-09-02 09:00", Err(NoSkip::Occupied)),
        ("2025-09-02 11:32", Err(NoSkip::Occupied)),
        ("2025-09-02 11:35", Ok("2025-09-03 06:00")),
        ("2025-09-02 22:00", Ok("2025-09-03 06:00")),
        ("2025-09-06 12:00", Ok("2025-09-08 06:00")),
        ("2025-12-26 12:00", Ok("2026-01-09 06:00")),
        ("2026-06-03 09:00", Ok("2026-09-01 06:00")),
    ];
    let mut sim = sim(&[]);
    for (now, wanted) in table {
        sim.advance_to(time(now));
        let (mut skipper, wanted) = (sim.clone(), wanted.map(time));
        assert_eq!((skipper.presence().can_skip, skipper.skip()), (wanted.is_ok(), wanted), "{now}");
        assert_eq!(skipper.now(), wanted.unwrap_or(time(now)));
    }
}

#[test]
fn a_school_with_no_lessons_is_empty_and_still_cannot_skip_its_working_hours() {
    let mut sim = sim(&[("/groups/0/takes", json!({}))]);
    sim.advance_to(time("11:29"));
    assert_eq!((sim.presence().people.len(), sim.skip_target()), (0, Err(NoSkip::WorkingHours)));
    sim.advance_to(time("11:30"));
    assert_eq!(sim.skip_target(), Ok(time("2025-09-02 06:00")));
}

#[test]
fn a_calendar_with_no_working_day_has_nowhere_to_skip_to() {
    let mut sim = sim(&[("/holidays/-", json!({"name": "Always", "from": "01-01", "to": "12-31"}))]);
    assert_eq!(sim.skip(), Err(NoSkip::NoWorkingDay));
}

#[test]
fn a_turnover_moves_people_up_takes_newcomers_in_and_lets_the_rest_go() {
    let mut sim = sim(&[
        ("/groups/0/turnover", json!("yearly")),
        (
            "/groups/-",
            json!({"name": "Juniors", "role": "pupil", "size": 2, "turnover": "yearly", "next": "Pupils"}),
        ),
        ("/groups/3/turnover", json!("weekly")),
    ]);
    let [seniors, juniors, teachers] = ["Pupils", "Juniors", "Teachers"].map(|group| members(&sim, group));
    let mut parents = Vec::new();
    while sim.now() < time("2026-08-31 00:00") {
        sim.advance_to(sim.now().date().plus_days(1).at(0, 0));
        parents.extend(members(&sim, "Parents"));
    }
    parents.dedup();
    assert_eq!((parents.len(), members(&sim, "Pupils")), (53, seniors.clone()));

    sim.advance_to(time("2026-09-02 00:00"));
    assert_eq!((&members(&sim, "Pupils")[..2], members(&sim, "Teachers")), (&juniors[..], teachers));
    assert!(seniors.into_iter().all(|senior| sim.person(senior).is_none()));
    let day = sim.yesterday().unwrap();
    assert_eq!((day.joined, day.came, day.late, day.missed), (3, 5, 0, 0));
}

#[test]
fn a_year_that_starts_on_a_leap_day_starts_once_in_every_year() {
    let mut sim = sim(&[("/groups/3/turnover", json!("yearly")), ("/calendar/year_starts", json!("02-29"))]);
    let mut intakes = Vec::new();
    while sim.now() < time("2028-04-01 00:00") {
        sim.advance_to(sim.now().date().plus_days(1).at(0, 0));
        intakes.extend(sim.yesterday().filter(|day| day.joined > 0).map(|day| day.date.to_string()));
    }
    assert_eq!(intakes, ["2026-03-01", "2027-03-01", "2028-02-29"]);
}

#[test]
fn the_clock_works_at_both_ends_of_the_calendar() {
    let mut first = Sim::starting_at(pack(&[("/holidays", json!([]))]).unwrap(), 0, time("1-01-01 00:00"));
    first.advance_to(time("1-01-02 00:00"));
    assert_eq!(first.yesterday().unwrap().came, 5);
    let mut last = Sim::starting_at(first.pack().clone(), 0, time("9999-12-30 00:00"));
    last.advance_to(Time::MAX);
    last.step();
    assert_eq!((last.now().to_string(), last.skip()), ("9999-12-31 23:59".into(), Err(NoSkip::NoWorkingDay)));
}
