//! The built-in packs over days and years, and packs and saves as files.

mod files;
mod mods;
mod school;
mod station;

use routine::{DayReport, Sim};

/// Lives to so many midnights.
fn days(sim: &mut Sim, count: usize) -> Vec<DayReport> {
    let day = |_| {
        sim.advance_to(sim.now().date().plus_days(1).at(0, 0));
        sim.yesterday().unwrap().clone()
    };
    (0..count).map(day).collect()
}

/// No need of anybody touches zero, and each is as well met at the end as near the start.
fn assert_needs_hold(sim: &Sim, days: &[DayReport]) {
    let worked: Vec<&DayReport> = days.iter().filter(|day| day.came > 0).collect();
    for need in sim.pack().ids() {
        let lowest = worked.iter().map(|day| day.lowest_need(need).unwrap()).fold(1.0, f64::min);
        let mean =
            |days: &[&DayReport]| days.iter().map(|day| day.mean_need(need).unwrap()).sum::<f64>() / 21.0;
        let (early, late) = (mean(&worked[7..28]), mean(&worked[worked.len() - 21..]));
        let name = sim.pack().name(need);
        assert!(
            lowest > 0.05 && (early - late).abs() < 0.02,
            "{name}: lowest {lowest}, from {early} to {late}"
        );
    }
}
