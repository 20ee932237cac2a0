use proptest::prelude::*;
use routine::{Activity, EditError, GroupId, NoSkip, Pack, Sim};
use serde_json::json;

use crate::{cases, goal, members, saves::busy_school, sim, time};

fn off(sim: &Sim) -> usize {
    sim.unstaffed().iter().map(|it| it.meetings).sum()
}

fn inside(sim: &Sim) -> usize {
    sim.presence().people.len()
}

#[test]
fn a_school_with_no_teacher_runs_empty_and_its_days_cannot_be_skipped_until_one_is_hired() {
    let mut sim = sim(&[("/groups/1/size", json!(0))]);
    sim.advance_to(time("09:00"));
    assert_eq!((off(&sim), inside(&sim), sim.skip_target()), (15, 0, Err(NoSkip::WorkingHours)));

    sim.advance_to(time("2025-09-02 07:00"));
    let teacher = sim.hire(sim.pack().find("Teachers").unwrap()).unwrap();
    sim.advance_to(time("2025-09-02 09:00"));
    assert_eq!((off(&sim), inside(&sim), goal(&sim, teacher)), (0, 5, "Maths"));
    sim.advance_to(time("2025-09-03 00:00"));
    assert_eq!(sim.yesterday().map(|day| (day.came, day.expected, day.missed)), Some((5, 5, 0)));
}

#[test]
fn a_teacher_takes_as_many_lessons_as_a_week_holds_and_the_rest_are_off() {
    let annex = ("/places/-", json!({"name": "Annex", "room": "Classroom", "links": ["Yard"]}));
    let mut sim = sim(&[annex, ("/groups/3/takes", json!({"Maths": 4}))]);
    assert_eq!(off(&sim), 4);
    sim.hire(sim.pack().find("Teachers").unwrap()).unwrap();
    assert_eq!(off(&sim), 0);
}

#[test]
fn a_dismissed_teachers_lesson_is_seen_through_and_the_later_ones_are_off() {
    let mut sim = sim(&[]);
    sim.advance_to(time("09:00"));
    let (teacher, pupil) = (members(&sim, "Teachers")[0], members(&sim, "Pupils")[0]);
    sim.dismiss(teacher).unwrap();
    assert_eq!((sim.dismiss(teacher), goal(&sim, pupil)), (Err(EditError::NoSuchPerson(teacher)), "Maths"));
    sim.advance_to(time("09:40"));
    let pupil = sim.person(pupil).unwrap();
    assert_eq!((pupil.activity(), pupil.times_missed(), off(&sim)), (Activity::Away, 0, 15));
}

#[test]
fn somebody_hired_during_the_day_is_placed_by_their_duty_but_leads_only_from_the_next() {
    let mut sim = sim(&[("/groups/0/takes/Maths", json!(10)), ("/groups/3/takes", json!({"Maths": 5}))]);
    sim.advance_to(time("09:00"));
    let [cook, teacher] =
        ["Cooks", "Teachers"].map(|group| sim.hire(sim.pack().find(group).unwrap()).unwrap());
    let lessons = |sim: &Sim| {
        (0..7).flat_map(|day| sim.person(teacher).unwrap().duties_on(sim.now().date().plus_days(day))).count()
    };
    assert_eq!((goal(&sim, cook), lessons(&sim)), ("Cook", 0));
    sim.advance_to(time("2025-09-02 00:00"));
    assert_eq!(lessons(&sim), 5);
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn any_hiring_and_dismissing_leaves_a_save_that_has_the_same_future(
        seed: u64, changes in prop::collection::vec((0..6000u64, any::<bool>(), any::<prop::sample::Index>()), 16),
    ) {
        let mut sim = Sim::new(Pack::new(serde_json::from_value(busy_school()).unwrap()).unwrap(), seed);
        let mut reloaded = sim.clone();
        for (ticks, hires, which) in changes {
            for sim in [&mut sim, &mut reloaded] {
                sim.advance_to(sim.now().plus_ticks(ticks));
                let groups: Vec<GroupId> = sim.pack().ids().collect();
                let people: Vec<_> = sim.people().map(|person| person.id()).collect();
                match hires || people.is_empty() {
                    true => _ = sim.hire(*which.get(&groups)).unwrap(),
                    false => sim.dismiss(*which.get(&people)).unwrap(),
                }
            }
            reloaded = serde_json::from_value(serde_json::to_value(&reloaded).unwrap()).unwrap();
            prop_assert_eq!((reloaded.hash(), reloaded.presence()), (sim.hash(), sim.presence()));
        }
    }
}
