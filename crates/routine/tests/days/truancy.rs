use routine::{Sim, Urge};
use serde_json::{Value, json};

use crate::{follow, members, need, sim, time};

/// A school in which hunger tempts pupils by up to 100, against a duty of 50, and nothing but lunch meets it.
fn tempting(more: &[(&str, Value)]) -> Sim {
    let changes = [("/needs/1/truancy", json!(100)), ("/rules/truant_roles", json!(["pupil"]))];
    sim(&[&changes, more].concat())
}

fn starve(sim: &mut Sim, at: &str, group: &str, level: f32) -> routine::PersonId {
    sim.advance_to(time(at));
    let person = members(sim, group)[0];
    sim.set_need(person, need(sim, "Hunger"), level).unwrap();
    person
}

#[test]
fn a_need_that_outweighs_a_lesson_keeps_a_pupil_from_it_until_it_is_met() {
    let mut sim = tempting(&[]);
    let pupil = starve(&mut sim, "09:00", "Pupils", 0.45);
    let seen = follow(&mut sim, pupil, "10:00");
    assert!(seen.iter().all(|line| !line.contains("in Class")), "{seen:#?}");

    let person = sim.person(pupil).unwrap();
    let truancy = person.truancy().unwrap();
    assert_eq!(
        truancy.describe(sim.pack()),
        "Skipping Maths: lack of Hunger 55.0 make 55.0, over duty's 50.0"
    );
    assert_eq!(truancy.urges().next().unwrap().0, Urge::Need(need(&sim, "Hunger")));
    assert_eq!(
        (person.expected_at(), person.place()),
        (sim.pack().find("Class"), sim.pack().find("Corridor"))
    );

    assert!(follow(&mut sim, pupil, "11:00").ends_with(&["10:45:00 Maths in Class".into()]));
    sim.advance_to(time("2025-09-02 00:00"));
    let person = sim.person(pupil).unwrap();
    assert_eq!((person.truancy(), person.times_missed(), sim.yesterday().unwrap().missed), (None, 1, 1));
}

#[test]
fn nobody_skips_for_a_lighter_urge_in_another_role_or_with_nowhere_to_go() {
    for (group, level, more) in [
        ("Pupils", 0.55, vec![]),
        ("Teachers", 0.45, vec![]),
        ("Pupils", 0.45, vec![("/actions/2/weight", json!(0))]),
        ("Pupils", 0.45, vec![("/traits/-", json!({"name": "Dutiful", "share": 1, "truancy": -6}))]),
    ] {
        let mut sim = tempting(&more);
        let person = starve(&mut sim, "09:00", group, level);
        sim.advance_to(time("10:14"));
        assert_eq!(sim.person(person).unwrap().times_missed(), 0, "{group} at {level} with {more:?}");
    }
}

#[test]
fn whoever_skips_the_last_lesson_goes_home_and_comes_the_next_day() {
    let mut sim = tempting(&[]);
    let pupil = starve(&mut sim, "10:40", "Pupils", 0.45);
    sim.advance_to(time("11:00"));
    let person = sim.person(pupil).unwrap();
    assert!(person.place().is_none() && person.truancy().is_some() && person.expected_at().is_some());
    let next_day = follow(&mut sim, pupil, "2025-09-02 09:00");
    assert_eq!(
        (&*next_day[0], &**next_day.last().unwrap()),
        ("08:20:00 crosses Yard", "08:30:00 Maths in Class")
    );
}
