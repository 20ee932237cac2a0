//! What happened in one day.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::{Date, NeedId, TICKS_PER_MINUTE, pack::units::FULL};

/// Attendance, lateness and needs, from midnight to midnight.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DayReport {
    /// The day.
    pub date: Date,
    /// People with a duty that begins on it.
    pub expected: u32,
    /// Those of them who attended one by midnight.
    pub came: u32,
    /// Duties attended from their start.
    pub on_time: u32,
    /// Duties attended late, counted on the day of the arrival.
    pub late: u32,
    /// Duties that were skipped, or that ended with the person never there.
    pub missed: u32,
    /// Newcomers at the day's turnover. As many people left for good.
    pub joined: u32,
    /// Decisions taken.
    pub decisions: u32,
    ticks_late: u64,
    needs: Vec<NeedTally>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct NeedTally {
    lowest: i64,
    /// The level, summed over every tick of everybody who was in.
    sum: u64,
    ticks: u64,
}

impl DayReport {
    pub(crate) fn new(date: Date, needs: usize) -> Self {
        Self { date, needs: vec![NeedTally { lowest: FULL, sum: 0, ticks: 0 }; needs], ..Self::default() }
    }

    /// The minutes of all the late arrivals together.
    pub fn minutes_late(&self) -> f64 {
        self.ticks_late as f64 / TICKS_PER_MINUTE as f64
    }

    /// A need's mean level among those who were in, or `None` if nobody was.
    pub fn mean_need(&self, need: NeedId) -> Option<f64> {
        self.tally(need).map(|tally| tally.sum as f64 / tally.ticks as f64 / FULL as f64)
    }

    /// The lowest that a need fell for anybody who was in, or `None` if nobody was.
    pub fn lowest_need(&self, need: NeedId) -> Option<f64> {
        self.tally(need).map(|tally| tally.lowest as f64 / FULL as f64)
    }

    fn tally(&self, need: NeedId) -> Option<&NeedTally> {
        self.needs.get(need.index()).filter(|tally| tally.ticks > 0)
    }

    /// A level changes evenly between two events, so its ends give its mean and its lowest.
    pub(crate) fn sample(&mut self, need: usize, [from, to]: [i64; 2], ticks: u64) {
        let tally = &mut self.needs[need];
        tally.lowest = tally.lowest.min(from).min(to);
        tally.sum = tally.sum.saturating_add((from + to).unsigned_abs() * ticks / 2);
        tally.ticks = tally.ticks.saturating_add(ticks);
    }

    pub(crate) fn register(&mut self, first_of_day: bool, ticks_late: Option<u64>) {
        self.came = self.came.saturating_add(first_of_day.into());
        self.ticks_late = self.ticks_late.saturating_add(ticks_late.unwrap_or(0));
        let count = if ticks_late.is_some() { &mut self.late } else { &mut self.on_time };
        *count = count.saturating_add(1);
    }

    pub(crate) fn is_sound(&self, needs: usize) -> bool {
        self.needs.len() == needs
    }
}
