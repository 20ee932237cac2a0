//! Game time, as whole ticks of a proleptic Gregorian calendar with no time zone.

use core::fmt;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

/// A tick is six game seconds.
pub const TICKS_PER_MINUTE: u64 = 10;
pub(crate) const TICKS_PER_HOUR: u64 = 60 * TICKS_PER_MINUTE;
pub(crate) const TICKS_PER_DAY: u64 = 24 * TICKS_PER_HOUR;

/// 9999-12-31.
const LAST_DAY: u64 = 3_652_059;
/// Plans reach a little past the present, so a stored time may lie this far past the last day.
const DAYS_PLANNED: u64 = 10;

/// A day. It prints as `2025-09-01`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Date(u64);

/// A moment. It prints as `2025-09-01 08:30`, or with `{:#}` as `08:30`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Time(u64);

impl Date {
    /// `None` unless it is a real date of the years 1 to 9999.
    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let year = (1..=9999).contains(&year).then_some(year as i32)?;
        Some(Self(NaiveDate::from_ymd_opt(year, month, day)?.num_days_from_ce() as u64))
    }

    /// The year, the month from 1 and the day from 1.
    pub fn year_month_day(self) -> (u32, u32, u32) {
        let date = self.civil();
        (date.year() as u32, date.month(), date.day())
    }

    /// 0 for Monday, up to 6 for Sunday.
    pub const fn weekday(self) -> usize {
        ((self.0 + 6) % 7) as usize
    }

    /// This many days later, or the last date that there is.
    pub fn plus_days(self, days: u64) -> Self {
        Self(self.0.saturating_add(days).min(LAST_DAY))
    }

    /// A time on this day. Hours and minutes past their range carry over.
    pub fn at(self, hour: u32, minute: u32) -> Time {
        self.tick(0).plus_minutes(u64::from(hour) * 60 + u64::from(minute))
    }

    pub(crate) const fn tick(self, ticks: u64) -> Time {
        Time(self.0 * TICKS_PER_DAY + ticks)
    }

    pub(crate) const fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    pub(crate) const fn next(self) -> Self {
        Self(self.0 + 1)
    }

    fn civil(self) -> NaiveDate {
        NaiveDate::from_num_days_from_ce_opt(self.0 as i32).unwrap_or(NaiveDate::MAX)
    }
}

impl Time {
    /// The end of the year 9999, where the clock stops.
    pub const MAX: Self = Self((LAST_DAY + 1) * TICKS_PER_DAY - 1);

    /// Its day.
    pub const fn date(self) -> Date {
        Date(self.0 / TICKS_PER_DAY)
    }

    /// The hour and the minute on a 24-hour clock.
    pub const fn hour_minute(self) -> (u32, u32) {
        let minutes = (self.0 % TICKS_PER_DAY / TICKS_PER_MINUTE) as u32;
        (minutes / 60, minutes % 60)
    }

    /// This many ticks later, or [`Time::MAX`].
    pub fn plus_ticks(self, ticks: u64) -> Self {
        Self(self.0.saturating_add(ticks)).min(Self::MAX)
    }

    /// This many minutes later, or [`Time::MAX`].
    pub fn plus_minutes(self, minutes: u64) -> Self {
        self.plus_ticks(minutes.saturating_mul(TICKS_PER_MINUTE))
    }

    /// The ticks from an earlier time, or 0 if that is later.
    pub const fn ticks_since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    pub(crate) const fn minus_ticks(self, ticks: u64) -> Self {
        Self(self.0.saturating_sub(ticks))
    }
}

/// From the day's number, where 0001-01-01 is 1.
impl TryFrom<u64> for Date {
    type Error = &'static str;

    fn try_from(days: u64) -> Result<Self, Self::Error> {
        if days > LAST_DAY + DAYS_PLANNED { Err("the date is past the year 9999") } else { Ok(Self(days)) }
    }
}

/// From ticks, as a time is stored.
impl TryFrom<u64> for Time {
    type Error = &'static str;

    fn try_from(ticks: u64) -> Result<Self, Self::Error> {
        Date::try_from(ticks / TICKS_PER_DAY).map(|_| Self(ticks))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.civil().fmt(f)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            write!(f, "{} ", self.date())?;
        }
        let (hour, minute) = self.hour_minute();
        write!(f, "{hour:02}:{minute:02}")
    }
}
