use routine::{Activity, Sim};
use serde_json::{Value, json};

use crate::{members, sim, time};

/// The school is closed, and a group of two works each shift on every day. They turn over as Wednesday begins.
fn rota(shifts: &[[&str; 2]], rotates: bool, margin: i32) -> Sim {
    let name = |index: usize| (index % shifts.len()).to_string();
    let shift =
        |(index, [from, to]): (usize, &[&str; 2])| json!({"name": name(index), "from": from, "to": to});
    let group = |index| {
        let (job, next) = (json!({"work": "Cook", "shift": name(index)}), rotates.then(|| name(index + 1)));
        json!({"name": name(index), "role": "staff", "size": 2, "job": job, "turnover": "weekly", "next": next})
    };
    sim(&[
        ("/shifts", shifts.iter().enumerate().map(shift).collect()),
        ("/groups", (0..shifts.len()).map(group).collect::<Value>()),
        ("/calendar/week_starts", json!("wed")),
        ("/rules/arrival_margin_minutes", json!([margin, margin])),
    ])
}

fn on_duty_at(sim: &mut Sim, at: &str) -> Vec<u64> {
    sim.advance_to(time(at));
    sim.people()
        .filter(|it| matches!(it.activity(), Activity::OnDuty(_)))
        .map(|it| it.id().number())
        .collect()
}

#[test]
fn somebody_who_is_late_past_midnight_still_works_the_shift() {
    let mut sim = rota(&[["23:55", "08:00"]], true, -10);
    assert_eq!(on_duty_at(&mut sim, "2025-09-02 00:05"), [0, 1]);
    sim.advance_to(time("2025-09-03 00:00"));
    let day = sim.yesterday().unwrap();
    assert_eq!((day.expected, day.came, day.late, day.minutes_late(), day.missed), (2, 0, 2, 20.0, 0));
}

#[test]
fn at_a_turnover_a_duty_that_has_not_begun_passes_to_the_new_people() {
    let mut sim = rota(&[["00:00", "08:00"], ["08:00", "16:00"], ["16:00", "24:00"]], true, 5);
    assert_eq!(on_duty_at(&mut sim, "2025-09-02 01:00"), [0, 1]);
    assert_eq!(on_duty_at(&mut sim, "2025-09-03 01:00"), [4, 5]);
    assert_eq!(on_duty_at(&mut sim, "2025-09-03 09:00"), [0, 1]);
    sim.advance_to(time("2025-09-04 00:00"));
    let day = sim.yesterday().unwrap();
    assert_eq!((day.came, day.on_time, day.late, day.missed), (6, 6, 0, 0));
}

#[test]
fn at_a_turnover_a_duty_that_has_begun_stays_with_those_who_began_it() {
    let mut sim = rota(&[["16:00", "24:00"], ["22:00", "06:00"]], true, 5);
    assert_eq!(on_duty_at(&mut sim, "2025-09-03 01:00"), [2, 3]);
    assert_eq!(on_duty_at(&mut sim, "2025-09-04 01:00"), [0, 1]);
}

#[test]
fn newcomers_take_over_the_shift_of_those_who_leave_for_good() {
    let mut sim = rota(&[["22:00", "06:00"]], false, 5);
    assert_eq!(on_duty_at(&mut sim, "2025-09-02 23:59"), [0, 1]);
    assert_eq!((on_duty_at(&mut sim, "2025-09-03 00:00"), members(&sim, "0").len()), (vec![2, 3], 2));
}
