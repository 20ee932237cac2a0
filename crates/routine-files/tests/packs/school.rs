use std::collections::{BTreeMap, BTreeSet};

use routine::{Activity, Date, Goal, Person, PersonId, Sim};
use routine_files::BuiltIn;

use crate::{assert_needs_hold, days};

fn school(seed: u64) -> Sim {
    Sim::new(BuiltIn::School.pack(), seed)
}

fn members(sim: &Sim, group: &str) -> Vec<PersonId> {
    sim.people().filter(|person| sim.pack().name(person.group()) == group).map(Person::id).collect()
}

fn count_in(sim: &Sim, room: &str) -> usize {
    let places = sim.pack().map().places();
    sim.presence().people.iter().filter(|(_, place, _)| places[place.index()].room == room).count()
}

#[test]
fn every_seed_gives_its_own_timetable_with_no_clash_and_no_gap() {
    let (pack, mut timetables) = (BuiltIn::School.pack(), BTreeSet::new());
    for seed in 0..40 {
        let sim = Sim::new(pack.clone(), seed);
        let mut lessons = BTreeMap::new();
        for (person, date) in sim.people().flat_map(|it| (0..5).map(move |day| (it, day))) {
            let duties: Vec<_> = person.duties_on(sim.now().date().plus_days(date)).collect();
            assert!(duties.windows(2).all(|pair| pair[0].to <= pair[1].from), "{person:?} is in two at once");
            let group = pack.name(person.group());
            let is_pupil = group.starts_with(|first: char| first.is_ascii_digit());
            if is_pupil {
                assert_eq!(duties[0].from.hour_minute(), (8, 30));
                assert!(duties.windows(2).all(|pair| pair[1].from <= pair[0].to.plus_minutes(25)));
            }
            for duty in duties.iter().filter(|_| is_pupil || group.ends_with("teachers")) {
                let (classes, teachers): &mut (BTreeSet<_>, u32) =
                    lessons.entry((duty.from, duty.place)).or_default();
                if is_pupil { _ = classes.insert((person.group(), duty.work)) } else { *teachers += 1 }
            }
        }
        assert!(
            lessons.values().all(|(classes, teachers)| (classes.len(), *teachers) == (1, 1)),
            "seed {seed}"
        );
        assert_eq!(lessons.len(), 396);
        timetables.insert(lessons);
    }
    assert_eq!(timetables.len(), 40);
}

#[test]
fn corridors_fill_at_the_break_and_the_canteen_in_each_shift() {
    let mut sim = school(0);
    let table = [
        ((7, 30), "Corridor", 0..1),
        ((9, 0), "Corridor", 0..10),
        ((9, 18), "Corridor", 180..290),
        ((9, 45), "Corridor", 0..10),
        ((10, 45), "Canteen", 1..4),
        ((11, 14), "Canteen", 100..115),
        ((11, 50), "Canteen", 1..4),
        ((12, 24), "Canteen", 140..174),
        ((16, 0), "Corridor", 0..1),
    ];
    for ((hour, minute), room, wanted) in table {
        sim.advance_to(sim.now().date().at(hour, minute));
        assert!(
            wanted.contains(&count_in(&sim, room)),
            "{} in {room} at {}",
            count_in(&sim, room),
            sim.now()
        );
    }
}

#[test]
fn some_pupils_leave_a_lesson_for_the_toilet_and_the_lazy_are_late_most() {
    let (mut sim, mut out, mut returned) = (school(0), BTreeMap::new(), 0);
    let end = sim.now().date().plus_days(1).at(16, 0);
    while sim.now() < end {
        sim.step();
        for person in sim.people() {
            let reason = person.reason().filter(|it| it.at == sim.now() && !it.kept);
            if reason
                .is_some_and(|it| matches!(it.chosen.goal(), Goal::Need(..)) && it.chosen.weight() > 60.0)
            {
                out.insert(person.id(), person.duty().filter(|duty| duty.from < sim.now()));
            } else if matches!(person.activity(), Activity::OnDuty(_)) {
                returned += usize::from(out.remove(&person.id()) == Some(person.duty()));
            }
        }
    }
    assert!((5..100).contains(&returned), "{returned}");

    days(&mut sim, 40);
    let lateness = |name: &str| {
        let those: Vec<_> =
            sim.people().filter(|it| it.traits().any(|id| sim.pack().name(id) == name)).collect();
        those.iter().map(|it| f64::from(it.times_late())).sum::<f64>() / those.len() as f64
    };
    assert!(lateness("Lazy") > 1.5 * lateness("Tidy"), "{} against {}", lateness("Lazy"), lateness("Tidy"));
}

#[test]
fn over_a_year_nobody_comes_on_a_day_off_and_no_need_drifts_to_zero() {
    for seed in 0..2 {
        let mut sim = school(seed);
        let year = days(&mut sim, 365);
        for day in &year {
            let anybody_in = sim.pack().ids().any(|need| day.mean_need(need).is_some());
            assert_eq!(
                (anybody_in, day.came),
                (sim.pack().is_working_day(day.date), day.expected),
                "{day:?}"
            );
        }
        assert_eq!(year.iter().filter(|day| day.came > 0).count(), 175);
        assert_needs_hold(&sim, &year);
    }
}

#[test]
fn skipping_the_summer_gives_what_living_through_it_gives_with_the_intake_and_the_graduation() {
    let mut lived = Sim::starting_at(BuiltIn::School.pack(), 5, Date::new(2026, 5, 28).unwrap().at(6, 0));
    lived.advance_to(Date::new(2026, 5, 29).unwrap().at(16, 0));
    let mut skipped = lived.clone();
    let [fifth, eleventh, applicants] = ["5A", "11A", "Applicants"].map(|group| members(&lived, group));

    assert_eq!(skipped.skip().unwrap().to_string(), "2026-09-01 06:00");
    while lived.now() < skipped.now() {
        lived.step();
    }
    assert_eq!(serde_json::to_string(&skipped).unwrap(), serde_json::to_string(&lived).unwrap());
    assert_eq!(members(&skipped, "6A"), fifth);
    assert!(eleventh.iter().chain(&applicants).all(|&gone| skipped.person(gone).is_none()));
    // Fourteen weeks of six applicants came before the new fifth form.
    assert_eq!(members(&skipped, "5A")[0].number(), 305 + 14 * 6);
    let first_day = days(&mut skipped, 1);
    assert_eq!((first_day[0].joined, first_day[0].came), (37, first_day[0].expected));
    assert_eq!((first_day, skipped.hash()), (days(&mut lived, 1), lived.hash()));
}

#[test]
fn saving_and_loading_at_every_minute_of_a_school_day_changes_nothing() {
    let (mut plain, mut reloaded) = (school(2), school(2));
    let date = plain.now().date();
    for minute in 0..8 * 60 {
        plain.advance_to(date.at(8, minute));
        reloaded.advance_to(date.at(8, minute));
        reloaded = serde_json::from_str(&serde_json::to_string(&reloaded).unwrap()).unwrap();
        assert_eq!(reloaded.hash(), plain.hash(), "at {}", plain.now());
    }
    assert_eq!((days(&mut reloaded, 9), reloaded.hash()), (days(&mut plain, 9), plain.hash()));
}

#[test]
fn a_few_duties_in_a_hundred_are_skipped_most_by_the_lazy_and_none_by_the_staff() {
    for seed in 0..4 {
        let mut sim = school(seed);
        let month = days(&mut sim, 28);
        let missed: u32 = month.iter().map(|day| day.missed).sum();
        let all: u32 = month.iter().map(|day| day.on_time + day.late + day.missed).sum();
        assert!((0.005..0.05).contains(&(f64::from(missed) / f64::from(all))), "{missed} of {all}");

        let is_pupil = |it: &Person<'_>| sim.pack().name(it.group()).starts_with(char::is_numeric);
        assert!(sim.people().all(|it| is_pupil(&it) || it.times_missed() == 0));
        let missed_by = |name: &str| -> u32 {
            let those = sim.people().filter(|it| it.traits().any(|id| sim.pack().name(id) == name));
            those.map(Person::times_missed).sum()
        };
        assert!(missed_by("Lazy") > 5 * missed_by("Tidy"));
    }
}

#[test]
fn the_school_runs_on_as_its_teachers_are_dismissed_one_by_one() {
    let mut sim = school(1);
    let teachers = sim.people().filter(|it| sim.pack().name(it.group()).ends_with("teachers"));
    let mut off = 0;
    for teacher in teachers.map(Person::id).collect::<Vec<_>>() {
        sim.advance_to(sim.now().plus_minutes(500));
        sim.dismiss(teacher).unwrap();
        off = sim.unstaffed().iter().map(|it| it.meetings).sum();
    }
    assert_eq!((off, days(&mut sim, 5)[4].came), (396, 0));
}
