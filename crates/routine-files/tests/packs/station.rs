use routine::{NoSkip, Sim};
use routine_files::BuiltIn;

use crate::{assert_needs_hold, days};

#[test]
fn somebody_is_always_in_so_time_is_never_skipped_and_the_watches_change_each_week() {
    let mut sim = Sim::new(BuiltIn::Station.pack(), 0);
    let (first, mut watches) = (sim.people().next().unwrap().id(), Vec::new());
    for _ in 0..4 * 7 * 24 - 7 {
        sim.advance_to(sim.now().plus_minutes(60));
        assert_eq!(sim.skip_target(), Err(NoSkip::Occupied), "{}", sim.now());
        watches.push(sim.pack().name(sim.person(first).unwrap().group()).to_owned());
    }
    watches.dedup();
    assert_eq!(watches, ["Morning", "Night", "Evening", "Morning"].map(|watch| format!("{watch} engineers")));
}

#[test]
fn over_a_year_every_shift_is_worked_and_no_need_drifts_to_zero() {
    for seed in 0..4 {
        let mut sim = Sim::new(BuiltIn::Station.pack(), seed);
        let year = days(&mut sim, 365);
        assert!(year.iter().all(|day| (day.came, day.expected, day.missed) == (23, 23, 0)));
        assert_needs_hold(&sim, &year);
    }
}
