//! Hiring and dismissing, and the timetable that follows from who is there to lead.

use alloc::vec::Vec;

use super::{Sim, duty::Week};
use crate::{EditError, GroupId, Pack, PersonId, WorkId, pack::group::MAX_PEOPLE};

/// Meetings that are off the timetable for want of a leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unstaffed {
    /// Who goes without them.
    pub group: GroupId,
    /// What they are for.
    pub work: WorkId,
    /// How many a week.
    pub meetings: usize,
}

impl Sim {
    /// Adds a newcomer to a group, which stays that much larger, and places them by their duty.
    ///
    /// If the group leads meetings, the timetable is rebuilt: at once outside the day's periods, and
    /// otherwise at midnight.
    pub fn hire(&mut self, group: GroupId) -> Result<PersonId, EditError> {
        let seats = &self.pack.groups.get(group.index()).ok_or(EditError::NoSuchGroup(group))?.seats;
        let (seat, size) = (seats.end, seats.len() + 1);
        if self.pack.seats.len() == MAX_PEOPLE {
            return Err(EditError::Full(MAX_PEOPLE));
        }
        self.resize(group, size)?;
        let newcomer = self.state.newcomer(&self.pack, seat);
        let id = newcomer.id;
        self.state.members.insert(seat, newcomer);
        self.state.meetings.iter_mut().filter(|it| it.leader >= seat).for_each(|it| it.leader += 1);
        self.reorganise(group);
        Ok(id)
    }

    /// Removes somebody for good and at once. Their group stays that much smaller.
    ///
    /// The meetings that they would have led today are off, though one that has begun goes on without them.
    /// The timetable is rebuilt as for [`Sim::hire`].
    pub fn dismiss(&mut self, person: PersonId) -> Result<(), EditError> {
        let &seat = self.index.seats.get(&person).ok_or(EditError::NoSuchPerson(person))?;
        let group = self.pack.seats[seat];
        self.resize(group, self.pack.group_at(seat).seats.len() - 1)?;
        self.state.members.remove(seat);
        self.state.meetings.retain(|it| it.leader != seat);
        self.state.meetings.iter_mut().filter(|it| it.leader > seat).for_each(|it| it.leader -= 1);
        self.reorganise(group);
        Ok(())
    }

    /// What the pack asks for and the timetable lacks, by group and then by work.
    pub fn unstaffed(&self) -> Vec<Unstaffed> {
        let mut lacking = self.pack.wanted_meetings().clone();
        for meeting in &self.state.meetings {
            lacking.entry((meeting.group, meeting.work)).and_modify(|count| *count = count.saturating_sub(1));
        }
        let lacking = lacking.into_iter().filter(|&(_, meetings)| meetings > 0);
        lacking.map(|((group, work), meetings)| Unstaffed { group, work, meetings }).collect()
    }

    fn resize(&mut self, group: GroupId, size: usize) -> Result<(), EditError> {
        let mut definitions = self.pack.definitions.clone();
        definitions.groups[group.index()].size = size as u32;
        self.pack = Pack::new(definitions).map_err(|_| EditError::NoTimetable)?;
        Ok(())
    }

    fn reorganise(&mut self, changed: GroupId) {
        self.state.staff_changed.0 |= !self.pack.groups[changed.index()].leads.is_empty();
        self.week = Week::new(&self.pack, &self.state.meetings);
        if !self.pack.calendar.is_within_periods(self.state.now) {
            self.renew_timetable();
        }
        self.reindex();
        for seat in 0..self.state.members.len() {
            self.settle(seat);
            if !self.state.members[seat].agenda.attended {
                self.replan(seat);
            }
        }
        self.place_by_duty();
        self.count_expected();
    }

    pub(super) fn renew_timetable(&mut self) {
        if core::mem::take(&mut self.state.staff_changed.0) {
            self.state.meetings = self.pack.timetable(self.state.seed);
            self.week = Week::new(&self.pack, &self.state.meetings);
        }
    }
}
