use std::num::NonZeroU32;

use proptest::{prelude::*, sample::Index};
use routine::{Pack, Sim};
use serde_json::{Value, json};

use crate::{cases, changed, goal, members, time};

/// With queues, a night shift, and a weekly turnover of people who may be in at the time.
pub fn busy_school() -> Value {
    changed(&[
        ("/calendar/work_days", json!(["mon", "tue", "wed", "thu", "fri", "sun"])),
        ("/needs/0/decay_per_hour", json!(1.5)),
        ("/needs/0/spread", json!(0.5)),
        ("/needs/1/decay_per_hour", json!(0.3)),
        ("/rules/arrival_margin_minutes", json!([-5, 20])),
        ("/traits/-", json!({"name": "Lazy", "share": 0.5, "margin_minutes": -4, "learning": 0.5})),
        ("/rules/truancy_whim", json!(80)),
        ("/shifts/-", json!({"name": "Night", "from": "22:00", "to": "04:00"})),
        ("/rooms/1/works", json!(["Cook"])),
        ("/groups/0/size", json!(6)),
        ("/groups/0/turnover", json!("weekly")),
        (
            "/groups/2",
            json!({
                "name": "Cooks", "role": "staff", "size": 8, "turnover": "weekly", "next": "Pupils",
                "job": {"work": "Cook", "shift": "Night", "round_minutes": 50},
            }),
        ),
    ])
}

fn busy(seed: u64) -> Sim {
    Sim::new(Pack::new(serde_json::from_value(busy_school()).unwrap()).unwrap(), seed)
}

/// Sets one leaf of a document to an awkward value, or to that of another leaf.
pub fn mutate(document: &mut Value, [which, what]: [Index; 2]) {
    fn leaves<'a>(value: &'a mut Value, all: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, all)),
            Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, all)),
            leaf => all.push(leaf),
        }
    }
    let mut all = Vec::new();
    leaves(document, &mut all);
    let which = which.index(all.len());
    let numbers =
        json!([0, 1, 2, 3, -1, 0.1, 60, 1000, 1440, 65535, u32::MAX, 52_589_000_000u64, i64::MAX, u64::MAX]);
    let values: Vec<Value> = match &*all[which] {
        Value::Number(_) => numbers.as_array().unwrap().clone(),
        Value::Bool(flag) => vec![json!(!flag)],
        _ => all
            .iter()
            .filter(|leaf| leaf.is_string())
            .map(|leaf| (**leaf).clone())
            .chain([Value::Null])
            .collect(),
    };
    *all[which] = what.get(&values).clone();
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn stepping_advancing_and_reloading_all_give_one_future(
        seed: u64, cap in 1..4u32, cuts in prop::collection::vec(0..6000u64, 20),
    ) {
        let mut stepped = busy(seed);
        stepped.set_decisions_per_tick(NonZeroU32::new(cap).unwrap());
        stepped.advance_to(time("2025-09-05 06:00"));
        let mut cut = stepped.clone();
        for ticks in cuts {
            (0..ticks).for_each(|_| stepped.step());
            cut.advance_to(cut.now().plus_ticks(ticks));
            cut = serde_json::from_value(serde_json::to_value(&cut).unwrap()).unwrap();
            prop_assert_eq!(cut.hash(), stepped.hash(), "at {}", cut.now());
            prop_assert_eq!((cut.presence(), cut.waiting_decisions()), (stepped.presence(), stepped.waiting_decisions()));
        }
    }
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn a_save_with_any_values_changed_is_refused_or_runs(
        minutes in 120..1500u64, changes in prop::collection::vec(any::<[Index; 2]>(), 1..3),
    ) {
        let mut sim = busy(0);
        sim.advance_to(sim.now().plus_minutes(minutes));
        let mut save = serde_json::to_value(&sim).unwrap();
        changes.into_iter().for_each(|change| mutate(&mut save["state"], change));
        if let Ok(mut sim) = serde_json::from_value::<Sim>(save) {
            let described = sim.people().filter_map(|person| person.reason()).map(|it| it.describe(sim.pack()));
            prop_assert!(described.into_iter().all(|sentence| sentence.contains(": ")));
            let until = sim.now().plus_minutes(7 * 24 * 60);
            sim.advance_to(until);
            prop_assert_eq!(sim.presence().now, until);
        }
    }
}

#[test]
fn somebody_saved_with_no_agenda_is_placed_by_their_duty() {
    let mut sim = crate::sim(&[]);
    sim.advance_to(time("09:00"));
    let mut save = serde_json::to_value(&sim).unwrap();
    for member in save["state"]["members"].as_array_mut().unwrap() {
        member.as_object_mut().unwrap().retain(|key, _| key != "agenda" && key != "placed");
    }
    let loaded: Sim = serde_json::from_value(save).unwrap();
    assert_eq!((loaded.presence(), goal(&loaded, members(&sim, "Pupils")[0])), (sim.presence(), "Maths"));
}

#[test]
fn a_damaged_save_says_where() {
    let mut save = serde_json::to_value(busy(0)).unwrap();
    save["state"]["members"][2]["name"] = json!("\u{1b}[31m");
    assert_eq!(
        serde_json::from_value::<Sim>(save).unwrap_err().to_string(),
        "the save is damaged in person 2"
    );
}

#[test]
fn a_save_that_lacks_somebody_gives_their_seat_to_a_newcomer_who_is_placed_by_duty() {
    let mut sim = crate::sim(&[]);
    sim.advance_to(time("09:00"));
    let mut save = serde_json::to_value(&sim).unwrap();
    save["state"]["members"].as_array_mut().unwrap().remove(1);
    let loaded: Sim = serde_json::from_value(save).unwrap();
    let (before, after) = (members(&sim, "Pupils"), members(&loaded, "Pupils"));
    assert_eq!((after[0], after[1].number(), after[2]), (before[0], 6, before[2]));
    assert_eq!((goal(&loaded, after[1]), members(&loaded, "Teachers")), ("Maths", members(&sim, "Teachers")));
}
