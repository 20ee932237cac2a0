//! A day of the school, and of ten such schools around one yard.

use std::time::Instant;

use criterion::{BatchSize, Criterion};
use routine::{Definitions, Pack, Sim};
use routine_files::BuiltIn;
use serde_json::{Value, json};

/// Every place but the yard, and every group, so many times. Teachers are shared among the schools.
fn campus(schools: usize) -> Pack {
    let mut all = json!({});
    for (_, text) in BuiltIn::School.files() {
        all.as_object_mut().unwrap().extend(serde_json::from_str::<serde_json::Map<_, _>>(text).unwrap());
    }
    let [places, groups, bookings] =
        ["places", "groups", "bookings"].map(|key| all[key].as_array().unwrap().clone());
    let shared: Vec<Value> = places
        .iter()
        .filter(|place| place["room"] != "Classroom")
        .map(|place| place["name"].clone())
        .collect();
    let with_own_places = |mut group: Value| {
        group["places"] = [group["places"].as_array().map_or(&[][..], |own| own), &shared].concat().into();
        group
    };
    let groups: Vec<Value> = groups.into_iter().map(with_own_places).collect();
    let copies = |list: &[Value]| -> Vec<Value> {
        (0..schools)
            .flat_map(|school| list.iter().map(move |definition| renamed(definition, school)))
            .collect()
    };
    all["places"] = [&places[..1], &copies(&places[1..])].concat().into();
    (all["groups"], all["bookings"]) = (copies(&groups).into(), copies(&bookings).into());
    Pack::new(serde_json::from_value::<Definitions>(all).unwrap()).unwrap()
}

fn renamed(definition: &Value, school: usize) -> Value {
    let rename = |name: &mut Value| match name.as_str() {
        Some("Yard") | None => {}
        Some(old) => *name = format!("{old} {school}").into(),
    };
    let mut copy = definition.clone();
    for key in ["name", "links", "places", "next", "group"] {
        match copy.get_mut(key) {
            Some(Value::Array(names)) => names.iter_mut().for_each(rename),
            name => name.into_iter().for_each(rename),
        }
    }
    copy
}

fn live_a_day(sim: &mut Sim) {
    sim.advance_to(sim.now().plus_minutes(24 * 60));
}

/// The morning of the second day, when needs have settled.
fn tuesday(schools: usize) -> Sim {
    let mut sim = Sim::new(campus(schools), 0);
    live_a_day(&mut sim);
    sim
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let (small, large) = (tuesday(1), tuesday(10));
    for sim in [&small, &large] {
        let (people, day) = (sim.people().len(), sim.yesterday().unwrap());
        println!("school: {people} people, of whom {} came and took {} decisions", day.came, day.decisions);
        criterion.bench_function(&format!("school/a day of {people} people"), |bencher| {
            bencher.iter_batched_ref(|| sim.clone(), live_a_day, BatchSize::LargeInput);
        });
    }
    // The median over pairs of days lived in turn, so that a busy machine slows both alike.
    let time = |sim: &Sim| {
        let (mut sim, began) = (sim.clone(), Instant::now());
        live_a_day(&mut sim);
        began.elapsed().as_secs_f64()
    };
    let mut ratios = [(); 51].map(|()| time(&large) / time(&small));
    println!(
        "school: ten times the people costs {:.1} times as much",
        ratios.select_nth_unstable_by(25, f64::total_cmp).1
    );
    criterion.final_summary();
}
