use proptest::{prelude::*, sample::Index};
use routine::{Definitions, Pack, Sim};
use serde_json::{Value, json};

use crate::{cases, pack, saves::mutate, school, time};

#[test]
fn a_fault_names_its_definition() {
    let table = [
        (
            "/places/1/links",
            json!(["Yard", "Class", "Canteen"]),
            r#"place "Restroom": cannot be reached from the entrance"#,
        ),
        ("/places/1/links/0", json!("Yrad"), r#"place "Corridor": unknown place "Yrad""#),
        ("/places/2/room", json!("Attic"), r#"place "Class": unknown room "Attic""#),
        ("/places/2/entrance", json!(true), r#"place "Class": is a second entrance"#),
        ("/places/0/entrance", json!(false), "place: one must be the entrance"),
        ("/places/-", json!({"name": "Class", "room": "Yard"}), r#"place "Class": is defined twice"#),
        ("/actions/0/room", json!("Loo"), r#"action "Use the toilet": unknown room "Loo""#),
        ("/actions/0/need", json!("Bladder"), r#"action "Use the toilet": unknown need "Bladder""#),
        (
            "/actions/0/thing",
            json!("Table"),
            r#"action "Use the toilet": no place has the room and the thing"#,
        ),
        (
            "/actions/0/minutes",
            json!(0),
            r#"action "Use the toilet": minutes must be from 0.1 to 1440, not 0.0"#,
        ),
        ("/actions/2/roles/0", json!("student"), r#"action "Loiter": unknown role "student""#),
        ("/actions/2/need_gain", json!(1), r#"action "Loiter": has a need_gain and no need"#),
        (
            "/actions/2/name",
            json!("\u{1b}[2J"),
            r#"action "\u{1b}[2J": a name may not be blank, or hold a control"#,
        ),
        ("/needs/0/weight", json!([50, 20]), r#"need "Toilet": weight must be from 50 to 1000, not 20.0"#),
        ("/rooms/0/travel_minutes", json!(-1), r#"room "Yard": travel_minutes must be from 0.1 to 1440"#),
        ("/periods/1/from", json!("09:00"), r#"period "Second": begins before the period above it ends"#),
        ("/periods/1/to", json!("9 pm"), r#"period "Second": "9 pm" is not a time such as "08:30""#),
        ("/holidays/0/from", json!("02-30"), r#"holiday "Winter": "02-30" is not a month and day"#),
        ("/calendar/start", json!("2025-02-29"), r#"calendar: "2025-02-29" is not a date"#),
        ("/rules", Value::Null, "rules: the pack has none"),
        ("/groups/0/size", json!(4_000_000_000u32), r#"group "Pupils": is past the limit of 20000 people"#),
        (
            "/groups/0/takes/Maths",
            json!(16),
            r#"group "Pupils": with "Maths", group "Pupils" would have 16 meetings in a week of 15"#,
        ),
        ("/rules/truant_roles", json!(["pupils"]), r#"rules: unknown role "pupils""#),
        ("/needs/0/truancy", json!(-1), r#"need "Toilet": truancy must be from 0 to 1000"#),
        (
            "/groups/0/job",
            json!({"work": "Cook"}),
            r#"group "Pupils": has more than one of takes, leads and job"#,
        ),
        ("/groups/0/next", json!("Parents"), r#"group "Pupils": it and its next group must have the same"#),
        ("/rooms/4/works", json!([]), r#"group "Cooks": no place has a room whose works include "Cook""#),
        ("/groups/3/takes", json!({"Maths": 1}), r#"place "Class" would have 16 meetings"#),
        (
            "/needs",
            vec![school()["needs"][0].clone(); 17].into(),
            "need: is past the limit of 16 definitions",
        ),
    ];
    for (pointer, value, wanted) in table {
        let error = pack(&[(pointer, value)]).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_double_booking_names_both_bookings_and_what_they_want() {
    let booking = |name, group, period, place| {
        (
            "/bookings/-",
            json!({"name": name, "group": group, "work": "Maths", "day": "mon", "period": period, "place": place}),
        )
    };
    for (group, period, place, wanted) in [
        ("Pupils", "First", "Annex", Some(r#"group "Pupils""#)),
        ("Parents", "First", "Class", Some(r#"place "Class""#)),
        ("Parents", "First", "Annex", None),
        ("Parents", "Second", "Class", None),
    ] {
        let result = pack(&[
            ("/places/-", json!({"name": "Annex", "room": "Classroom", "links": ["Yard"]})),
            ("/groups/0/takes/Maths", json!(13)),
            booking("Test", "Pupils", "First", "Class"),
            booking("Talk", group, period, place),
        ]);
        let wanted =
            wanted.map(|what| format!(r#"booking "Talk": is a double booking of {what}, with "Test""#));
        assert_eq!(result.err().map(|error| error.to_string()), wanted);
    }
}

#[test]
fn a_week_that_is_exactly_full_is_solved_for_every_seed() {
    let pack =
        pack(&[("/groups/0/takes/Maths", json!(8)), ("/groups/3/takes", json!({"Maths": 7}))]).unwrap();
    for seed in 0..50 {
        let sim = Sim::new(pack.clone(), seed);
        let teacher = sim.people().nth(3).unwrap();
        let mut starts: Vec<_> = (0..5)
            .flat_map(|day| teacher.duties_on(sim.now().date().plus_days(day)))
            .map(|it| it.from)
            .collect();
        starts.dedup();
        assert_eq!(starts.len(), 15);
    }
}

#[test]
fn the_largest_course_gets_a_leader_first() {
    let small =
        |name| ("/groups/-", json!({"name": name, "role": "pupil", "size": 1, "takes": {"Maths": 7}}));
    let annex = ("/places/-", json!({"name": "Annex", "room": "Classroom", "links": ["Yard"]}));
    let large = ("/groups/-", json!({"name": "C", "role": "pupil", "size": 1, "takes": {"Maths": 15}}));
    let changes =
        [("/groups/0/takes", json!({})), ("/groups/1/size", json!(2)), annex, small("A"), small("B"), large];
    assert_eq!(pack(&changes).err(), None);
}

#[test]
fn files_merge_in_order_and_only_one_has_the_rules() {
    let read = |value: Value| serde_json::from_value::<Definitions>(value);
    let mut all = read(school()).unwrap();
    all.merge(read(json!({"version": 1, "actions": [{"name": "Hum", "minutes": 1}]})).unwrap()).unwrap();
    assert_eq!(all.merge(read(school()).unwrap()).unwrap_err().to_string(), "rules: is defined twice");
    assert_eq!(Pack::new(all).unwrap().find("Hum").map(routine::ActionId::index), Some(3));
    assert!(read(json!({"version": 2})).unwrap_err().to_string().contains("this build reads version 1"));
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn a_pack_with_any_values_changed_is_refused_or_runs(changes in prop::collection::vec(any::<[Index; 2]>(), 1..4)) {
        let mut definitions = crate::saves::busy_school();
        changes.into_iter().for_each(|change| mutate(&mut definitions, change));
        if let Ok(Ok(pack)) = serde_json::from_value(definitions).map(Pack::new) {
            let mut sim = Sim::starting_at(pack, 0, time("2025-09-05 09:00"));
            sim.advance_to(time("2025-09-08 12:00"));
            let reloaded: Sim = serde_json::from_value(serde_json::to_value(&sim).unwrap()).unwrap();
            prop_assert_eq!(reloaded.hash(), sim.hash());
        }
    }
}
