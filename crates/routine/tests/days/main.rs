//! The crate as a host uses it, on a school of one class.

mod calendar;
mod decisions;
mod duties;
mod midnight;
mod packs;
mod routes;
mod saves;
mod staff;
mod truancy;

use proptest::test_runner::{Config, RngSeed};
use routine::{Activity, Date, Goal, NeedId, Pack, PackError, Person, PersonId, Sim, Time};
use serde_json::{Value, json};

/// Three lessons a day, and lunch after the second. No need falls unless a test makes it.
fn school() -> Value {
    json!({
        "rules": {
            "duty_weight": 50, "meal_weight": 80, "leisure_weight": 10, "switch_margin": 10,
            "arrival_margin_minutes": [5, 5], "lead_minutes": 1, "late_after_minutes": 0, "learning_per_hour": 4,
        },
        "calendar": {
            "start": "2025-09-01", "morning": "06:00", "work_days": ["mon", "tue", "wed", "thu", "fri"],
            "year_starts": "09-01", "week_starts": "mon",
        },
        "holidays": [{"name": "Winter", "from": "12-29", "to": "01-08"}, {"name": "Summer", "from": "06-01", "to": "08-31"}],
        "periods": [
            {"name": "First", "from": "08:30", "to": "09:15"},
            {"name": "Second", "from": "09:30", "to": "10:15"},
            {"name": "Third", "from": "10:45", "to": "11:30"},
        ],
        "shifts": [],
        "meals": [{"name": "Lunch", "from": "10:15", "to": "10:45"}],
        "needs": [
            {"name": "Toilet", "decay_per_hour": 0, "threshold": 0.4, "weight": [20, 100]},
            {
                "name": "Hunger", "decay_per_hour": 0, "threshold": 0.4, "weight": [20, 100],
                "away_gain_per_hour": 0.1, "learning_when_low": 0.5,
            },
        ],
        "traits": [],
        "skills": [{"name": "Maths", "range": [5, 100]}],
        "works": [{"name": "Maths", "skill": "Maths"}, {"name": "Cook"}],
        "rooms": [
            {"name": "Yard", "travel_minutes": 3},
            {"name": "Corridor", "travel_minutes": 1.5},
            {"name": "Classroom", "travel_minutes": 0.5, "works": ["Maths"]},
            {"name": "Restroom", "travel_minutes": 0.5, "things": {"Toilet": 1}},
            {"name": "Canteen", "travel_minutes": 0.5, "things": {"Table": 9}, "works": ["Cook"]},
        ],
        "places": [
            {"name": "Yard", "room": "Yard", "entrance": true},
            {"name": "Corridor", "room": "Corridor", "links": ["Yard", "Class", "Restroom", "Canteen"]},
            {"name": "Class", "room": "Classroom"},
            {"name": "Restroom", "room": "Restroom"},
            {"name": "Canteen", "room": "Canteen"},
        ],
        "roles": ["pupil", "staff"],
        "actions": [
            {"name": "Use the toilet", "room": "Restroom", "thing": "Toilet", "minutes": 4, "need": "Toilet"},
            {"name": "Eat", "room": "Canteen", "thing": "Table", "minutes": 10, "need": "Hunger", "meal": true},
            {"name": "Loiter", "room": "Corridor", "minutes": 5, "weight": 1, "roles": ["pupil"]},
        ],
        "groups": [
            {"name": "Pupils", "role": "pupil", "size": 3, "takes": {"Maths": 15}, "meals": ["Lunch"]},
            {"name": "Teachers", "role": "staff", "size": 1, "leads": ["Maths"]},
            {"name": "Cooks", "role": "staff", "size": 1, "job": {"work": "Cook"}},
            {"name": "Parents", "role": "staff", "size": 1},
        ],
        "bookings": [],
    })
}

/// The school with changes, each a JSON pointer and a value. A pointer that ends in `/-` adds to a list.
fn changed(changes: &[(&str, Value)]) -> Value {
    let mut all = school();
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match all.pointer_mut(parent).unwrap() {
            Value::Array(list) if key == "-" => list.push(value.clone()),
            Value::Array(list) => list[key.parse::<usize>().unwrap()] = value.clone(),
            object => object[key] = value.clone(),
        }
    }
    all
}

fn pack(changes: &[(&str, Value)]) -> Result<Pack, PackError> {
    Pack::new(serde_json::from_value(changed(changes)).unwrap())
}

/// On the first morning, with every need full.
fn sim(changes: &[(&str, Value)]) -> Sim {
    let mut sim = Sim::new(pack(changes).unwrap(), 1);
    for person in sim.people().map(Person::id).collect::<Vec<_>>() {
        sim.pack().ids().for_each(|need| sim.set_need(person, need, 1.0).unwrap());
    }
    sim
}

/// From `"2025-09-01 08:30"`, or from `"08:30"` on the first day.
fn time(text: &str) -> Time {
    let numbers: Vec<u32> = text.split(['-', ' ', ':']).map(|part| part.parse().unwrap()).collect();
    match numbers[..] {
        [year, month, day, hour, minute] => Date::new(year, month, day).unwrap().at(hour, minute),
        _ => time(&format!("2025-09-01 {text}")),
    }
}

fn members(sim: &Sim, group: &str) -> Vec<PersonId> {
    sim.people().filter(|person| sim.pack().name(person.group()) == group).map(Person::id).collect()
}

fn need(sim: &Sim, name: &str) -> NeedId {
    sim.pack().find(name).unwrap()
}

fn goal(sim: &Sim, person: PersonId) -> &str {
    match sim.person(person).unwrap().goal() {
        Some(Goal::Duty(work)) => sim.pack().name(work),
        Some(Goal::Leave) => "leave",
        other => other.and_then(Goal::action).map_or("nothing", |action| sim.pack().name(action)),
    }
}

/// A line for each change in where somebody is or what they are seen to do, up to a time.
fn follow(sim: &mut Sim, person: PersonId, until: &str) -> Vec<String> {
    let seen = |sim: &Sim| {
        let (person, pack) = (sim.person(person).unwrap(), sim.pack());
        let place = person.place().map_or("", |place| pack.name(place));
        match person.activity() {
            Activity::Away => "away".into(),
            Activity::Walking => format!("crosses {place}"),
            Activity::Waiting(_) => format!("queues in {place}"),
            Activity::Doing(action) => format!("{} in {place}", pack.name(action)),
            Activity::OnDuty(work) => format!("{} in {place}", pack.name(work)),
            _ => format!("idles in {place}"),
        }
    };
    let (mut lines, mut last) = (Vec::new(), seen(sim));
    while sim.now() < time(until) {
        sim.step();
        if std::mem::replace(&mut last, seen(sim)) != last {
            let seconds = sim.now().ticks_since(sim.now().date().at(0, 0)) % 10 * 6;
            lines.push(format!("{:#}:{seconds:02} {last}", sim.now()));
        }
    }
    lines
}

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() }
}
