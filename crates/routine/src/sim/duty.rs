//! Where people ought to be, when they come in for it, and whether they were there.

use alloc::{vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{
    Sim,
    agenda::{Agenda, Plan, Stage},
};
use crate::{
    Cue, Date, Goal, Pack, PlaceId, Time, WorkId,
    dice::{Dice, Salt},
    id::Seat,
    pack::{calendar::Hours, timetable::Meeting},
};

/// Where somebody ought to be for a while: a meeting of the timetable, or a day's job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Duty {
    /// What is done.
    pub work: WorkId,
    /// Where. On a job with rounds, this changes as the shift goes on.
    pub place: PlaceId,
    /// When it begins.
    pub from: Time,
    /// When it ends, which may be on the next day.
    pub to: Time,
}

/// The timetable, arranged for looking up.
#[derive(Clone, Debug)]
pub(super) struct Week {
    /// Each one's meetings in order of time.
    by_group: Vec<Vec<Meeting>>,
    by_leader: Vec<Vec<Meeting>>,
    /// From each weekday's first meeting to its last.
    spans: [Option<Hours>; 7],
}

impl Week {
    pub fn new(pack: &Pack, meetings: &[Meeting]) -> Self {
        let (by_group, by_leader) = (vec![Vec::new(); pack.groups.len()], vec![Vec::new(); pack.seats.len()]);
        let mut week = Self { by_group, by_leader, spans: [None; 7] };
        for &meeting in meetings {
            week.by_group[meeting.group.index()].push(meeting);
            week.by_leader[meeting.leader].push(meeting);
            let hours = pack.calendar.periods[meeting.period.index()];
            week.spans[meeting.weekday].get_or_insert(hours).to = hours.to;
        }
        week
    }

    fn meetings(&self, pack: &Pack, seat: Seat, weekday: usize) -> &[Meeting] {
        let own = &self.by_leader[seat];
        let all = if own.is_empty() { &self.by_group[pack.seats[seat].index()] } else { own };
        let [start, end] = [weekday, weekday + 1].map(|day| all.partition_point(|it| it.weekday < day));
        &all[start..end]
    }
}

impl Sim {
    /// A seat's duties on a date, in order of time.
    pub(crate) fn duties(&self, seat: Seat, date: Date) -> impl Iterator<Item = Duty> + use<'_> {
        let working = self.pack.calendar.is_working_day(date);
        let duty = move |work, place, hours: Hours| Duty {
            work,
            place,
            from: date.tick(hours.from),
            to: date.tick(hours.to),
        };
        let group = self.pack.group_at(seat);
        let job = group.job.as_ref().and_then(|job| {
            let place = job.places[(seat - group.seats.start) % job.places.len()];
            Some(duty(job.work, place, job.shift.or(self.week.spans[date.weekday()])?))
        });
        let meetings = self.week.meetings(&self.pack, seat, date.weekday()).iter();
        let meetings =
            meetings.map(move |it| duty(it.work, it.place, self.pack.calendar.periods[it.period.index()]));
        job.into_iter().chain(meetings).take_while(move |_| working)
    }

    /// Takes up the first duty that qualifies, from a first date up to tomorrow.
    fn take_next_duty(&mut self, seat: Seat, first: Date, qualifies: impl Fn(&Duty) -> bool) {
        let tomorrow = self.state.now.date().next();
        let dates =
            core::iter::successors(Some(first), |date| Some(date.next())).take_while(|&it| it <= tomorrow);
        let skipped = self.state.members[seat].agenda.truancy.0.as_ref().map(|it| it.duty.from);
        let duty = dates
            .flat_map(|date| self.duties(seat, date))
            .find(|duty| qualifies(duty) && Some(duty.from) != skipped);
        let Agenda { duty: old, comes, .. } = self.state.members[seat].agenda;
        let is_same_day = |duty: &Duty| {
            old.is_some_and(|old| old.to <= self.state.now && old.from.date() == duty.from.date())
        };
        let comes = duty.filter(|duty| !is_same_day(duty)).map_or(comes, |duty| self.arrival(seat, duty));
        let agenda = &mut self.state.members[seat].agenda;
        (agenda.duty, agenda.comes, agenda.attended) = (duty, comes, false);
    }

    pub(super) fn take_duty_after(&mut self, seat: Seat, last: Duty) {
        // After a turnover, a person does not join a duty that their new group had already begun.
        let follows = |duty: &Duty| duty.from >= last.to || duty.from.date() > last.from.date();
        self.take_next_duty(seat, last.from.date(), follows);
    }

    /// Looks the next duty up again: at midnight, since none is known beyond tomorrow and a turnover may have
    /// changed them, and after a change of staff. One that has begun is seen through.
    pub(super) fn replan(&mut self, seat: Seat) {
        let (now, member) = (self.state.now, &self.state.members[seat]);
        let before = (member.agenda.duty, member.agenda.comes);
        if !member.placed || before.0.is_some_and(|duty| duty.from < now) {
            return;
        }
        self.take_next_duty(seat, now.date(), |duty| duty.from >= now);
        let agenda = &self.state.members[seat].agenda;
        if agenda.place.is_none() {
            self.wait_outside(seat);
        } else if (agenda.duty, agenda.comes) != before {
            self.forget_duty_plan(seat);
            self.ask(seat, Cue::Call);
        }
    }

    pub(super) fn forget_duty_plan(&mut self, seat: Seat) {
        if matches!(self.state.members[seat].agenda.plan, Some(Plan { goal: Goal::Duty(_), .. })) {
            self.drop_plan(seat);
        }
    }

    /// How early a person sets out: the walk in, plus a random margin. A negative margin makes them late.
    fn arrival(&self, seat: Seat, duty: Duty) -> Time {
        let (member, map, date) = (&self.state.members[seat], &self.pack.map, duty.from.date());
        let first = self.duties(seat, date).next().unwrap_or(duty);
        let mut dice =
            Dice::new(self.state.seed, Salt::Margin, member.id.0, date.tick(0).ticks_since(Time::default()));
        let by_nature: i64 = member.traits(&self.pack).map(|it| it.margin).sum();
        let way_in = map.crossing(map.entrance()) + map.ticks(map.entrance(), first.place);
        match way_in as i64 + dice.between(self.pack.rules.arrival_margin) + by_nature {
            early @ 0.. => first.from.minus_ticks(early.unsigned_abs()),
            late => first.from.plus_ticks(late.unsigned_abs()),
        }
    }

    /// Moves past the duties that are over, and on to the next place of a round.
    pub(super) fn update_duty(&mut self, seat: Seat) {
        let (now, before) = (self.state.now, self.state.members[seat].agenda.duty);
        while let Some(over) = self.state.members[seat].agenda.duty.filter(|duty| duty.to <= now) {
            if !self.state.members[seat].agenda.attended {
                self.count_missed(seat);
            }
            self.take_duty_after(seat, over);
        }
        if let Some((place, _)) = self.round(seat)
            && let Some(duty) = &mut self.state.members[seat].agenda.duty
        {
            duty.place = place;
        }
        if self.state.members[seat].agenda.duty != before {
            self.forget_duty_plan(seat);
        }
    }

    pub(super) fn count_missed(&mut self, seat: Seat) {
        for count in [&mut self.state.members[seat].missed, &mut self.state.today.missed] {
            *count = count.saturating_add(1);
        }
    }

    /// Where a job's round has got to, and when it moves on.
    pub(super) fn round(&self, seat: Seat) -> Option<(PlaceId, Time)> {
        let group = self.pack.group_at(seat);
        let job = group.job.as_ref()?;
        let (ticks, duty) =
            (job.round?, self.state.members[seat].agenda.duty.filter(|it| it.work == job.work)?);
        let legs = self.state.now.ticks_since(duty.from) / ticks;
        let place =
            job.places[(((seat - group.seats.start) as u64 + legs) % job.places.len() as u64) as usize];
        Some((place, duty.from.plus_ticks((legs + 1) * ticks)))
    }

    /// Records attendance, the first time that a person is at a duty that has begun.
    pub(super) fn attend(&mut self, seat: Seat) {
        let (now, today, member) = (self.state.now, &mut self.state.today, &mut self.state.members[seat]);
        let agenda = &mut member.agenda;
        let Some(duty) = agenda.duty.filter(|duty| (duty.from..duty.to).contains(&now)) else { return };
        if !agenda.is_at_duty() || core::mem::replace(&mut agenda.attended, true) {
            return;
        }
        let first_today =
            duty.from.date() == now.date() && agenda.came.replace(now.date()) != Some(now.date());
        let late = Some(now.ticks_since(duty.from)).filter(|&ticks| ticks > self.pack.rules.late_after);
        member.late = member.late.saturating_add(late.is_some().into());
        today.register(first_today, late);
    }

    /// Those who have come today, and those who still may.
    pub(super) fn count_expected(&mut self) {
        let (now, members) = (self.state.now, &self.state.members);
        let is_awaited = |&seat: &Seat| {
            members[seat].agenda.came != Some(now.date())
                && self.duties(seat, now.date()).any(|duty| duty.to > now)
        };
        let awaited = (0..members.len()).filter(is_awaited).count() as u32;
        self.state.today.expected = self.state.today.came.saturating_add(awaited);
    }

    /// Places each person who has no agenda at their duty, as if they had come on time.
    pub(super) fn place_by_duty(&mut self) {
        let now = self.state.now;
        for seat in 0..self.state.members.len() {
            if core::mem::replace(&mut self.state.members[seat].placed, true) {
                continue;
            }
            self.take_next_duty(seat, now.date().previous(), |duty| duty.to > now);
            self.update_duty(seat);
            let Agenda { duty, comes, .. } = self.state.members[seat].agenda;
            if let Some(Duty { work, place, from, .. }) = duty.filter(|duty| comes.min(duty.from) <= now) {
                self.settle(seat);
                self.index.inside += 1;
                self.set_plan(
                    seat,
                    Plan { goal: Goal::Duty(work), place, weight: 0, stage: Stage::Doing(now) },
                );
                let agenda = &mut self.state.members[seat].agenda;
                (agenda.place, agenda.comes, agenda.attended) = (Some(place), comes.min(now), from <= now);
                if agenda.attended && from.date() == now.date() {
                    agenda.came = Some(now.date());
                    self.state.today.register(true, None);
                }
                self.decide(seat, Cue::CameIn);
            } else {
                self.wait_outside(seat);
            }
        }
    }
}
