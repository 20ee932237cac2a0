//! The passing of time: a tick, a stretch of ticks, midnight, and the skip over empty hours.

use alloc::vec::Vec;

use super::Sim;
use crate::{DayReport, NoSkip, Time, definitions::Turnover};

impl Sim {
    /// Plays one tick, unless the clock has reached [`Time::MAX`].
    pub fn step(&mut self) {
        if self.state.now == Time::MAX {
            return;
        }
        self.state.now = self.state.now.plus_ticks(1);
        if self.state.now == self.state.now.date().tick(0) {
            self.begin_day();
        }
        self.wake_those_due();
        self.take_decisions();
    }

    /// Runs up to a time with the same result as repeated [`Sim::step`] calls, but skips the ticks that have no event.
    pub fn advance_to(&mut self, time: Time) {
        let time = time.min(Time::MAX);
        while self.state.now < time {
            if self.index.queue.is_empty() {
                let alarm = self.index.alarms.first_key_value().map_or(time, |(&at, _)| at);
                let next = alarm.min(time).min(self.state.now.date().next().tick(0));
                self.state.now = next.minus_ticks(1).max(self.state.now);
            }
            self.step();
        }
    }

    /// Where [`Sim::skip`] would land, which is the next morning of a working day, or why it would refuse.
    pub fn skip_target(&self) -> Result<Time, NoSkip> {
        if self.index.inside > 0 {
            return Err(NoSkip::Occupied);
        }
        if self.pack.calendar.is_working_hours(self.state.now) {
            return Err(NoSkip::WorkingHours);
        }
        self.pack.calendar.next_working_morning(self.state.now).ok_or(NoSkip::NoWorkingDay)
    }

    /// Skips empty time, and returns the new time. The state is exactly what living through would give.
    pub fn skip(&mut self) -> Result<Time, NoSkip> {
        self.skip_target().inspect(|&morning| self.advance_to(morning))
    }

    fn begin_day(&mut self) {
        let (now, seats) = (self.state.now, 0..self.state.members.len());
        seats.clone().for_each(|seat| self.settle(seat));
        let today = DayReport::new(now.date(), self.pack.needs.len());
        self.state.yesterday = Some(core::mem::replace(&mut self.state.today, today));
        for turnover in [Turnover::Yearly, Turnover::Weekly] {
            if self.pack.calendar.falls_on(turnover, now.date()) {
                self.turn_over(turnover);
            }
        }
        self.renew_timetable();
        seats.for_each(|seat| self.replan(seat));
        self.place_by_duty();
        self.count_expected();
    }

    fn wake_those_due(&mut self) {
        let mut due = Vec::new();
        while let Some(alarm) = self.index.alarms.first_entry().filter(|alarm| *alarm.key() <= self.state.now)
        {
            if due.is_empty() { due = alarm.remove() } else { due.extend(alarm.remove()) }
        }
        due.sort_unstable();
        due.dedup();
        for seat in due {
            self.index.booked[seat].take_if(|&mut at| at <= self.state.now);
            self.wake(seat);
        }
    }

    fn take_decisions(&mut self) {
        for _ in 0..self.state.decisions_per_tick.get() {
            let Some(seat) = self.index.queue.pop_front() else { return };
            if let Some((_, cue)) = self.state.members[seat].agenda.ticket.take() {
                self.state.today.decisions = self.state.today.decisions.saturating_add(1);
                self.decide(seat, cue);
            }
        }
    }
}
