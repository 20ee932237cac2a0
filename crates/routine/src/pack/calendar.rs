//! Which days are worked, and the frame of a day: its periods, shifts and meals.

use alloc::vec::Vec;

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike, Weekday};

use super::names::{each, shortened};
use crate::{
    Date, Definitions, Fault, Kind, PackError, TICKS_PER_MINUTE, Time,
    definitions::{CalendarDef, Turnover},
    time::TICKS_PER_DAY,
};

/// Every pairing of a weekday with a date occurs within this many days.
const CYCLE_DAYS: usize = 40 * 366;

/// A month and a day, in any year.
type YearDay = (u32, u32);

/// A stretch of a day, in ticks from its start. It may end on the next day.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hours {
    pub from: u64,
    pub to: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Calendar {
    pub start: Date,
    pub morning: u64,
    pub work_days: [bool; 7],
    holidays: Vec<[YearDay; 2]>,
    year_starts: Option<YearDay>,
    week_starts: Option<usize>,
    pub periods: Vec<Hours>,
    pub shifts: Vec<Hours>,
    pub meals: Vec<Hours>,
}

impl Calendar {
    pub(super) fn new(defs: &Definitions) -> Result<Self, PackError> {
        let week = defs.calendar.as_ref().ok_or(Fault::Missing).and_then(Self::week);
        let mut last_bell = 0;
        Ok(Self {
            holidays: each(&defs.holidays, |def| {
                Ok([year_day(&def.from)?, year_day(def.to.as_ref().unwrap_or(&def.from))?])
            })?,
            periods: each(&defs.periods, |def| match Hours::new(&def.from, &def.to)? {
                hours if hours.to > TICKS_PER_DAY => Err(Fault::Rule("must end after it begins, by 24:00")),
                hours if hours.from < core::mem::replace(&mut last_bell, hours.to) => {
                    Err(Fault::Rule("begins before the period above it ends"))
                }
                hours => Ok(hours),
            })?,
            shifts: each(&defs.shifts, |def| Hours::new(&def.from, &def.to))?,
            meals: each(&defs.meals, |def| Hours::new(&def.from, &def.to))?,
            ..week.map_err(|fault| fault.in_kind(Kind::Calendar))?
        })
    }

    fn week(def: &CalendarDef) -> Result<Self, Fault> {
        let mut work_days = [false; 7];
        for day in &def.work_days {
            work_days[weekday(day)?] = true;
        }
        let start = def.start.parse::<NaiveDate>().ok();
        let start = start.and_then(|date| Date::new(date.year().try_into().ok()?, date.month(), date.day()));
        Ok(Self {
            start: start.ok_or_else(|| misspelt(&def.start, "a date such as \"2025-09-01\""))?,
            morning: time_of_day(&def.morning)?,
            work_days,
            year_starts: def.year_starts.as_deref().map(year_day).transpose()?,
            week_starts: def.week_starts.as_deref().map(weekday).transpose()?,
            ..Self::default()
        })
    }

    pub fn holiday(&self, date: Date) -> Option<usize> {
        let (_, month, day) = date.year_month_day();
        let date = (month, day);
        self.holidays.iter().position(|&[from, to]| match from <= to {
            true => from <= date && date <= to,
            false => from <= date || date <= to,
        })
    }

    pub fn is_working_day(&self, date: Date) -> bool {
        self.work_days[date.weekday()] && self.holiday(date).is_none()
    }

    /// From a working day's morning to the end of its last period or shift, whether or not anybody has a duty then.
    pub fn is_working_hours(&self, now: Time) -> bool {
        let last_bell = self.periods.iter().chain(&self.shifts).map(|hours| hours.to).max().unwrap_or(0);
        [now.date().previous(), now.date()].into_iter().any(|date| {
            (date.tick(self.morning)..date.tick(last_bell)).contains(&now) && self.is_working_day(date)
        })
    }

    /// From a working day's first bell to its last.
    pub fn is_within_periods(&self, now: Time) -> bool {
        let Some((first, last)) = self.periods.first().zip(self.periods.last()) else { return false };
        let date = now.date();
        self.is_working_day(date) && (date.tick(first.from)..date.tick(last.to)).contains(&now)
    }

    pub fn next_working_morning(&self, now: Time) -> Option<Time> {
        let dates = core::iter::successors(Some(now.date()), |date| Some(date.next())).take(CYCLE_DAYS);
        let mornings = dates.filter(|&date| self.is_working_day(date)).map(|date| date.tick(self.morning));
        mornings.take_while(|&morning| morning <= Time::MAX).find(|&morning| morning > now)
    }

    pub fn has(&self, turnover: Turnover) -> bool {
        match turnover {
            Turnover::Yearly => self.year_starts.is_some(),
            Turnover::Weekly => self.week_starts.is_some(),
        }
    }

    pub fn falls_on(&self, turnover: Turnover, date: Date) -> bool {
        let in_year = |date: Date| (date.year_month_day().1, date.year_month_day().2);
        match turnover {
            // A year that starts on 29 February starts on 1 March when there is none.
            Turnover::Yearly => self.year_starts.is_some_and(|start| {
                in_year(date) == start || in_year(date.previous()) < start && start < in_year(date)
            }),
            Turnover::Weekly => self.week_starts == Some(date.weekday()),
        }
    }
}

impl Hours {
    fn new(from: &str, to: &str) -> Result<Self, Fault> {
        let from = time_of_day(from)?;
        match if to == "24:00" { TICKS_PER_DAY } else { time_of_day(to)? } {
            to if to == from => Err(Fault::Rule("begins and ends at the same time")),
            to if to < from => Ok(Self { from, to: to + TICKS_PER_DAY }),
            to => Ok(Self { from, to }),
        }
    }
}

fn misspelt(found: &str, wanted: &'static str) -> Fault {
    Fault::Spelling { found: shortened(found), wanted }
}

fn time_of_day(text: &str) -> Result<u64, Fault> {
    let time =
        NaiveTime::parse_from_str(text, "%H:%M").map_err(|_| misspelt(text, "a time such as \"08:30\""))?;
    Ok(u64::from(time.hour() * 60 + time.minute()) * TICKS_PER_MINUTE)
}

fn year_day(text: &str) -> Result<YearDay, Fault> {
    let in_leap_year = alloc::format!("2000-{text}").parse::<NaiveDate>();
    in_leap_year
        .map(|date| (date.month(), date.day()))
        .map_err(|_| misspelt(text, "a month and day such as \"09-01\""))
}

pub(super) fn weekday(text: &str) -> Result<usize, Fault> {
    let day = text.parse::<Weekday>().map_err(|_| misspelt(text, "a weekday such as \"mon\""))?;
    Ok(day.num_days_from_monday() as usize)
}
