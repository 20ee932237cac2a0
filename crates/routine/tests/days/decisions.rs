use std::num::NonZeroU32;

use routine::{Activity, EditError};
use serde_json::json;

use crate::{follow, goal, members, need, sim, time};

#[test]
fn the_heaviest_goal_wins_unless_one_that_is_begun_is_nearly_as_heavy() {
    // A need weighs 20 at 0.4, 50 at 0.25, 60 at 0.2 and 100 at 0.
    let table = [
        ("08:45", "Toilet", 0.50, "Maths", "kept to Maths (duty, 50.0), with nothing against it"),
        ("08:45", "Toilet", 0.30, "Maths", "kept to Maths (duty, 50.0) over Use the toilet (Toilet, 40.0)"),
        ("08:45", "Toilet", 0.21, "Maths", "since Use the toilet (Toilet, 58.0) is not clearly heavier"),
        (
            "08:45",
            "Toilet",
            0.19,
            "Use the toilet",
            "chose Use the toilet (Toilet, 62.0) over Maths (duty, 50.0)",
        ),
        ("08:45", "Hunger", 0.01, "Maths", "with nothing against it"),
        ("09:17", "Toilet", 0.50, "Loiter", "kept to Loiter (leisure, 10.0)"),
        ("09:17", "Toilet", 0.30, "Use the toilet", "over Loiter (leisure, 10.0)"),
        // There is no time left for an errand that the lesson would break off.
        ("09:25", "Toilet", 0.31, "Loiter", "kept to Loiter (leisure, 10.0) over Maths (duty, 0.0)"),
        ("09:25", "Toilet", 0.27, "Use the toilet", "(Toilet, 46.0) over Loiter (leisure, 10.0)"),
        ("10:16", "Hunger", 1.00, "Eat", "kept to Eat (meal, 80.0)"),
        ("10:20", "Toilet", 0.10, "Eat", "kept to Eat (meal, 80.0)"),
        ("10:20", "Toilet", 0.01, "Use the toilet", "(Toilet, 98.0) over Eat (meal, 80.0)"),
        ("11:31", "Toilet", 0.30, "leave", "kept to going away (no duty left, 50.0)"),
    ];
    for (at, name, level, wanted, because) in table {
        let mut sim = sim(&[]);
        let pupil = members(&sim, "Pupils")[0];
        sim.advance_to(time(at));
        sim.set_need(pupil, need(&sim, name), level).unwrap();
        sim.step();
        let reason = sim.person(pupil).unwrap().reason().unwrap().describe(sim.pack());
        assert_eq!(goal(&sim, pupil), wanted, "{name} {level} at {reason}");
        assert!(
            reason.starts_with(&format!("{at}, {name} ran low: ")) && reason.contains(because),
            "{reason}"
        );
    }
}

#[test]
fn a_pupil_leaves_a_lesson_for_the_toilet_when_the_need_overtakes_it_and_returns() {
    let mut sim = sim(&[("/needs/0/decay_per_hour", json!(0.6))]);
    let pupil = members(&sim, "Pupils")[0];
    sim.advance_to(time("08:30"));
    sim.set_need(pupil, need(&sim, "Toilet"), 0.45).unwrap();
    // It is low from 08:35, and outweighs the lesson and the margin once it is under 0.2.
    let wanted = [
        "08:55:06 crosses Corridor",
        "08:56:36 crosses Restroom",
        "08:57:06 Use the toilet in Restroom",
        "09:01:06 crosses Corridor",
        "09:02:36 crosses Class",
        "09:03:06 Maths in Class",
    ];
    assert_eq!(follow(&mut sim, pupil, "09:14"), wanted);
    let pupil = sim.person(pupil).unwrap();
    assert_eq!((pupil.times_late(), pupil.times_missed()), (0, 0));
}

/// How often a pupil changes goal before both needs are met. The second falls faster, and overtakes the first.
fn changes_of_mind(switch_margin: f64) -> Vec<String> {
    let snack = json!({"name": "Snack", "room": "Canteen", "minutes": 3, "need": "Hunger"});
    let mut sim = sim(&[
        ("/actions/-", snack),
        ("/needs/0/decay_per_hour", json!(0.6)),
        ("/needs/1/decay_per_hour", json!(0.9)),
        ("/rules/switch_margin", json!(switch_margin)),
    ]);
    let pupil = members(&sim, "Pupils")[0];
    sim.advance_to(time("08:31"));
    sim.set_need(pupil, need(&sim, "Toilet"), 0.150).unwrap();
    sim.set_need(pupil, need(&sim, "Hunger"), 0.152).unwrap();
    let mut goals: Vec<String> = (0..200).map(|_| (sim.step(), goal(&sim, pupil).into()).1).collect();
    goals.dedup();
    goals
}

#[test]
fn two_near_equal_needs_are_met_one_after_the_other() {
    assert_eq!(changes_of_mind(20.0), ["Use the toilet", "Snack", "Maths"]);
    assert_eq!(
        changes_of_mind(0.0)[..3],
        ["Use the toilet", "Snack", "Use the toilet"],
        "the margin is what stops it"
    );
}

#[test]
fn a_new_need_and_action_work_with_no_new_code() {
    let mut sim = sim(&[
        ("/needs/-", json!({"name": "Thirst", "decay_per_hour": 0, "threshold": 0.5, "weight": [70, 90]})),
        ("/rooms/0/things", json!({"Fountain": 1})),
        (
            "/actions/-",
            json!({"name": "Drink", "thing": "Fountain", "minutes": 2, "need": "Thirst", "need_gain": 0.5}),
        ),
    ]);
    let (pupil, thirst) = (members(&sim, "Pupils")[0], need(&sim, "Thirst"));
    sim.advance_to(time("08:40"));
    sim.set_need(pupil, thirst, 0.25).unwrap();
    let lines = follow(&mut sim, pupil, "09:00");
    assert_eq!([&lines[2], &lines[5]], ["08:44:36 Drink in Yard", "08:48:36 Maths in Class"]);
    assert_eq!(sim.person(pupil).unwrap().need(thirst), Some(0.75));
}

#[test]
fn one_person_holds_a_thing_and_the_rest_take_it_in_the_order_that_they_came() {
    let mut sim = sim(&[]);
    let pupils = members(&sim, "Pupils");
    for (minute, pupil) in [("08:40", pupils[2]), ("08:41", pupils[0]), ("08:42", pupils[1])] {
        sim.advance_to(time(minute));
        sim.set_need(pupil, need(&sim, "Toilet"), 0.1).unwrap();
    }
    let mut holders = Vec::new();
    while sim.now() < time("09:00") {
        sim.step();
        let now: Vec<_> = sim.people().filter(|it| matches!(it.activity(), Activity::Doing(_))).collect();
        assert!(now.len() <= 1);
        holders.extend(now.iter().map(|person| person.id()));
    }
    assert_eq!(holders.len(), 3 * 40);
    holders.dedup();
    assert_eq!(holders, [pupils[2], pupils[0], pupils[1]]);
}

#[test]
fn an_action_in_company_is_offered_only_where_another_of_the_group_is_bound() {
    let chat = json!({"name": "Chat", "room": "Corridor", "minutes": 5, "weight": 1000, "company": true});
    let mut sim = sim(&[("/actions/-", chat)]);
    sim.advance_to(time("09:15"));
    let goals = |group| members(&sim, group).into_iter().map(|person| goal(&sim, person)).collect::<Vec<_>>();
    assert_eq!(goals("Pupils"), ["Loiter", "Chat", "Chat"]);
    assert_eq!(goals("Teachers"), ["Maths"], "she has nobody of her own group, and may not loiter");
}

#[test]
fn a_capped_queue_delays_decisions_in_order_and_drops_none() {
    let mut sim = sim(&[("/groups/0/size", json!(30))]);
    sim.advance_to(time("09:14"));
    sim.set_decisions_per_tick(NonZeroU32::new(4).unwrap());
    sim.advance_to(time("09:15"));
    assert_eq!(sim.waiting_decisions(), 31 - 4);
    sim.advance_to(time("09:16"));
    let delay = |pupil| sim.person(pupil).unwrap().reason().unwrap().at.ticks_since(time("09:15"));
    assert!(members(&sim, "Pupils").into_iter().map(delay).eq((0..30).map(|turn| turn / 4)));
}

#[test]
fn nobody_thinks_between_events() {
    let mut sim = sim(&[]);
    sim.advance_to(time("09:14"));
    assert!(sim.people().filter_map(|person| person.reason()).map(|reason| reason.at).eq([time("08:30"); 5]));
}

#[test]
fn a_level_that_is_no_level_is_refused() {
    let mut sim = sim(&[]);
    let (pupil, toilet, before) = (members(&sim, "Pupils")[0], need(&sim, "Toilet"), sim.hash());
    for level in [-0.1, 1.1, f32::NAN] {
        assert!(matches!(sim.set_need(pupil, toilet, level), Err(EditError::Level(_))));
    }
    let (stranger, unknown) = serde_json::from_str("[99, 2]").unwrap();
    assert_eq!(sim.set_need(stranger, toilet, 0.5), Err(EditError::NoSuchPerson(stranger)));
    assert_eq!(sim.set_need(pupil, unknown, 0.5), Err(EditError::NoSuchNeed(unknown)));
    assert_eq!(sim.hash(), before);
}

#[test]
fn an_action_that_gives_less_than_the_need_loses_is_not_taken() {
    for (gain, wanted) in [(0.03, "Maths"), (0.05, "Use the toilet")] {
        let mut sim = sim(&[("/needs/0/decay_per_hour", json!(0.6)), ("/actions/0/need_gain", json!(gain))]);
        let pupil = members(&sim, "Pupils")[0];
        sim.advance_to(time("08:40"));
        sim.set_need(pupil, need(&sim, "Toilet"), 0.1).unwrap();
        sim.step();
        assert_eq!(goal(&sim, pupil), wanted);
    }
}

#[test]
fn nobody_stays_to_queue_for_what_leaving_would_give_them() {
    for (away_gain, wanted) in [(0.0, ["Use the toilet"; 3]), (0.1, ["Use the toilet", "leave", "leave"])] {
        let mut sim = sim(&[("/needs/0/away_gain_per_hour", json!(away_gain))]);
        let pupils = members(&sim, "Pupils");
        sim.advance_to(time("11:26"));
        pupils.iter().for_each(|&pupil| sim.set_need(pupil, need(&sim, "Toilet"), 0.1).unwrap());
        sim.advance_to(time("11:31"));
        assert_eq!(pupils.iter().map(|&pupil| goal(&sim, pupil)).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn each_meal_time_gives_one_meal_and_none_is_begun_that_a_duty_would_break_off() {
    let meal = |name, from, to| json!({"name": name, "from": from, "to": to});
    let table = [
        (json!([meal("Lunch", "10:15", "10:20"), meal("Tea", "10:20", "10:45")]), 80, 2),
        (json!([meal("Lunch", "10:38", "11:00"), meal("Tea", "20:00", "21:00")]), 80, 1),
        (json!([meal("Lunch", "10:38", "11:00"), meal("Tea", "20:00", "21:00")]), 30, 0),
    ];
    for (meals, weight, wanted) in table {
        let mut sim = sim(&[
            ("/meals", meals),
            ("/groups/0/meals/-", json!("Tea")),
            ("/rules/meal_weight", json!(weight)),
        ]);
        let (pupil, mut ticks_eating) = (members(&sim, "Pupils")[0], 0);
        while sim.now() < time("12:00") {
            sim.step();
            let is_doing = matches!(sim.person(pupil).unwrap().activity(), Activity::Doing(_));
            ticks_eating += u32::from(is_doing && goal(&sim, pupil) == "Eat");
        }
        assert_eq!(ticks_eating, wanted * 100, "at weight {weight}");
    }
}

#[test]
fn somebody_whose_leisure_is_taken_on_the_way_does_not_queue_for_it() {
    let preen = json!({"name": "Preen", "thing": "Toilet", "minutes": 2, "weight": 1, "roles": ["staff"]});
    let mut sim = sim(&[("/actions/-", preen)]);
    let (teacher, pupil) = (members(&sim, "Teachers")[0], members(&sim, "Pupils")[0]);
    sim.advance_to(time("09:15"));
    assert_eq!(goal(&sim, teacher), "Preen");
    // The pupil is beside her in the corridor, and is the first through the door.
    sim.set_need(pupil, need(&sim, "Toilet"), 0.1).unwrap();
    let lines = follow(&mut sim, teacher, "09:18");
    assert_eq!(lines, ["09:16:30 crosses Restroom", "09:17:00 crosses Corridor"]);
}
