use routine::{Sim, SkillId};
use serde_json::{Value, json};

use crate::{follow, members, need, pack, sim, time};

#[test]
fn a_pupil_walks_in_through_each_place_eats_in_the_shift_and_walks_out() {
    let mut sim = sim(&[("/actions/2/weight", json!(0))]);
    let pupil = members(&sim, "Pupils")[0];
    let wanted = [
        "08:20:00 crosses Yard",
        "08:23:00 crosses Corridor",
        "08:24:30 crosses Class",
        "08:25:00 idles in Class",
        "08:30:00 Maths in Class",
        "09:15:00 idles in Class",
        "09:30:00 Maths in Class",
        "10:15:00 crosses Corridor",
        "10:16:30 crosses Canteen",
        "10:17:00 Eat in Canteen",
        "10:27:00 crosses Corridor",
        "10:28:30 crosses Class",
        "10:29:00 idles in Class",
        "10:45:00 Maths in Class",
        "11:30:00 crosses Corridor",
        "11:31:30 crosses Yard",
        "11:34:30 away",
    ];
    assert_eq!(follow(&mut sim, pupil, "23:00"), wanted);
}

#[test]
fn a_trait_moves_the_margin_and_a_margin_below_zero_makes_people_late() {
    for (minutes, comes, late, minutes_late, missed) in [
        (4, "08:16", 0, 0.0, 0),
        (-5, "08:25", 0, 0.0, 0),
        (-7, "08:27", 5, 10.0, 0),
        (-55, "09:15", 1, 50.0, 4),
    ] {
        let mut sim = sim(&[("/traits/-", json!({"name": "Odd", "share": 1, "margin_minutes": minutes}))]);
        let pupil = members(&sim, "Pupils")[0];
        assert_eq!(follow(&mut sim, pupil, "12:00")[0], format!("{comes}:00 crosses Yard"));
        sim.advance_to(time("24:00"));
        let day = sim.yesterday().unwrap();
        assert_eq!((day.late, day.minutes_late(), day.missed), (late, minutes_late, missed), "{minutes}");
        assert_eq!((day.expected, day.came, day.on_time + day.late + day.missed), (5, 5, 13));
    }
}

#[test]
fn staff_keep_the_day_of_the_lessons_and_nobody_comes_without_a_duty() {
    let booking =
        json!({"name": "Only", "group": "Pupils", "work": "Maths", "day": "tue", "period": "Second"});
    let mut sim = sim(&[("/groups/0/takes", json!({})), ("/bookings/-", booking)]);
    let (cook, parent) = (members(&sim, "Cooks")[0], members(&sim, "Parents")[0]);
    assert_eq!(follow(&mut sim.clone(), parent, "2025-09-08 00:00"), [""; 0]);
    assert_eq!(follow(&mut sim, cook, "2025-09-02 00:00"), [""; 0]);
    let lines = follow(&mut sim, cook, "2025-09-08 00:00");
    assert_eq!(
        lines[4..],
        ["09:30:00 Cook in Canteen", "10:15:00 crosses Corridor", "10:16:30 crosses Yard", "10:19:30 away"]
    );
}

fn night_guard() -> [(&'static str, Value); 4] {
    [
        ("/shifts/-", json!({"name": "Night", "from": "23:00", "to": "01:00"})),
        ("/rooms/1/works", json!(["Cook"])),
        ("/groups/2/job", json!({"work": "Cook", "shift": "Night", "round_minutes": 45})),
        ("/groups/2/places", json!(["Canteen", "Corridor"])),
    ]
}

#[test]
fn a_shift_runs_past_midnight_and_a_round_moves_from_place_to_place() {
    let mut sim = sim(&night_guard());
    let guard = members(&sim, "Cooks")[0];
    let lines = follow(&mut sim, guard, "2025-09-02 06:00");
    let on_duty: Vec<_> = lines.iter().filter(|line| !line.contains("crosses")).collect();
    let wanted = [
        "23:00:00 Cook in Canteen",
        "23:46:30 Cook in Corridor",
        "00:30:30 Cook in Canteen",
        "01:04:30 away",
    ];
    assert_eq!(on_duty[1..], wanted);
    assert_eq!(sim.person(guard).unwrap().times_late(), 0);
}

#[test]
fn starting_in_mid_day_places_people_by_their_duties() {
    for (at, pupil, guard) in [
        ("09:00", Some("Class"), None),
        ("12:00", None, None),
        ("2025-09-02 00:10", None, Some("Corridor")),
        ("2025-09-06 09:00", None, None),
    ] {
        let sim = Sim::starting_at(pack(&night_guard()).unwrap(), 1, time(at));
        let place =
            |group| sim.person(members(&sim, group)[0]).unwrap().place().map(|it| sim.pack().name(it));
        assert_eq!((place("Pupils"), place("Cooks")), (pupil, guard), "{at}");
    }
}

#[test]
fn skill_starts_at_its_least_grows_on_duty_and_grows_less_when_hungry() {
    let mut sim = sim(&[("/skills/0/range", json!([5, 12])), ("/needs/1/decay_per_hour", json!(0.2))]);
    let (pupils, maths): (_, SkillId) = (members(&sim, "Pupils"), sim.pack().find("Maths").unwrap());
    let skills =
        |sim: &Sim| pupils.iter().map(|&it| sim.person(it).unwrap().skill(maths)).collect::<Vec<_>>();
    sim.advance_to(time("08:30"));
    assert_eq!(skills(&sim), [None; 3]);
    sim.set_need(pupils[1], need(&sim, "Hunger"), 0.3).unwrap();
    // This one falls low a third of the way through.
    sim.set_need(pupils[2], need(&sim, "Hunger"), 0.45).unwrap();
    sim.advance_to(time("09:25"));
    let grown: Vec<_> = skills(&sim).iter().map(|points| (points.unwrap() * 100.0).round() / 100.0).collect();
    assert_eq!(grown, [8.0, 6.5, 7.0]);
    sim.advance_to(time("12:00"));
    assert_eq!(skills(&sim)[0], Some(12.0), "it stops at its most");
}

#[test]
fn while_away_no_need_falls_and_some_are_restored() {
    let mut sim = sim(&[("/needs/0/decay_per_hour", json!(0.1)), ("/needs/1/decay_per_hour", json!(0.1))]);
    let (pupil, needs) = (members(&sim, "Pupils")[0], [need(&sim, "Toilet"), need(&sim, "Hunger")]);
    sim.advance_to(time("22:00"));
    needs.into_iter().for_each(|need| sim.set_need(pupil, need, 0.25).unwrap());
    sim.advance_to(time("2025-09-02 03:00"));
    assert_eq!(needs.map(|need| sim.person(pupil).unwrap().need(need)), [Some(0.25), Some(0.75)]);
}

#[test]
fn the_report_gives_the_mean_and_the_lowest_that_looking_at_every_tick_gives() {
    let mut sim = sim(&[("/needs/0/decay_per_hour", json!(0.5)), ("/needs/0/spread", json!(0.3))]);
    let (toilet, mut levels) = (need(&sim, "Toilet"), Vec::new());
    while sim.now() < time("24:00") {
        sim.step();
        levels.extend(
            sim.people().filter(|it| it.place().is_some()).map(|it| f64::from(it.need(toilet).unwrap())),
        );
    }
    let day = sim.yesterday().unwrap();
    let (mean, lowest) =
        (levels.iter().sum::<f64>() / levels.len() as f64, levels.iter().copied().fold(1.0, f64::min));
    assert!((day.mean_need(toilet).unwrap() - mean).abs() < 0.005, "{day:?} {mean}");
    assert!((day.lowest_need(toilet).unwrap() - lowest).abs() < 0.002, "{day:?} {lowest}");
}

#[test]
fn presence_lists_those_who_are_in_by_id_and_the_directory_names_everybody() {
    let mut sim =
        sim(&[("/first_names", json!(["Ada", "Bo"])), ("/last_names", json!(["Ash", "Elm", "Oak"]))]);
    sim.advance_to(time("09:00"));
    let presence = serde_json::to_value(sim.presence()).unwrap();
    assert_eq!(presence["can_skip"], false);
    assert_eq!(presence["people"].as_array().unwrap().len(), 5);
    assert_eq!(presence["people"][4], json!([4, 4, {"on_duty": 1}]));
    assert_eq!((&*sim.pack().map().places()[4].name, &*sim.directory().works[1]), ("Canteen", "Cook"));
    let mut names: Vec<String> = sim.directory().people.into_iter().map(|(_, name)| name).collect();
    names.sort();
    assert_eq!(names, ["Ada Ash", "Ada Elm", "Ada Oak", "Bo Ash", "Bo Elm", "Bo Oak"]);
}
