//! What a timetable must hold: each group's meetings, with a leader and a place for every one.

use alloc::{collections::BTreeMap, format, string::String, vec, vec::Vec};
use core::cmp::Reverse;

use super::{
    calendar::{self, Calendar},
    group::Group,
    map::Furnishing,
    names::{Names, each},
};
use crate::{
    Definitions, Fault, GroupId, Kind, PackError, PlaceId, WorkId,
    definitions::BookingDef,
    id::{Numbered, PeriodId, Seat},
};

/// A period of the week: the work day's number times the periods in a day, plus the period's.
pub(super) type Cell = usize;

/// One work that one group meets for.
#[derive(Clone, Debug)]
pub(super) struct Course {
    pub group: GroupId,
    pub work: WorkId,
    pub leader: Seat,
    pub place: PlaceId,
    /// Meetings a week.
    pub count: usize,
    /// The one cell of a booking.
    pub booked: Option<Cell>,
}

/// What can be in only one meeting at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Resource {
    Group(GroupId),
    Place(PlaceId),
    Leader(Seat),
}

/// A course, by its index, that cannot have something.
pub(super) struct Clash(pub usize, pub Resource);

#[derive(Clone, Debug, Default)]
pub(super) struct Courses {
    /// Those that have a leader.
    pub all: Vec<Course>,
    /// The meetings a week that the pack asks for.
    pub wanted: BTreeMap<(GroupId, WorkId), usize>,
    /// The weekday of each work day.
    pub days: Vec<usize>,
    pub periods: usize,
}

struct Planner<'a> {
    defs: &'a Definitions,
    names: &'a Names,
    furnishing: &'a Furnishing,
    groups: &'a [Group],
    courses: Courses,
    leaders: Vec<Vec<Seat>>,
    /// Meetings a week.
    loads: BTreeMap<Resource, usize>,
    bookings: BTreeMap<(Resource, Cell), String>,
}

impl Courses {
    pub fn new(
        defs: &Definitions,
        names: &Names,
        calendar: &Calendar,
        furnishing: &Furnishing,
        groups: &[Group],
    ) -> Result<Self, PackError> {
        let mut leaders = vec![Vec::new(); defs.works.len()];
        for group in groups {
            group.leads.iter().for_each(|work| leaders[work.index()].extend(group.seats.clone()));
        }
        let days = (0..7).filter(|&day| calendar.work_days[day]).collect();
        let courses = Self { days, periods: calendar.periods.len(), ..Self::default() };
        let (loads, bookings) = Default::default();
        let mut planner = Planner { defs, names, furnishing, groups, courses, leaders, loads, bookings };
        each(&defs.bookings, |def| planner.book(def))?;
        let takes = each(&defs.groups, |def| {
            let group: GroupId = names.id(&def.name)?;
            let course =
                |(work, &count): (&String, &u32)| Ok((group, names.id::<WorkId>(work)?, count as usize));
            def.takes.iter().map(course).collect::<Result<Vec<_>, Fault>>()
        })?;
        // The hardest to place go first: those with fewest leaders to choose from, and then the largest.
        let mut takes: Vec<_> = takes.into_iter().flatten().filter(|&(.., count)| count > 0).collect();
        takes.sort_by_key(|&(_, work, count)| (planner.leaders[work.index()].len(), Reverse(count)));
        for (group, work, count) in takes {
            planner
                .take(group, work, count)
                .map_err(|fault| fault.in_definition(Kind::Group, names.name(group)))?;
        }
        Ok(planner.courses)
    }

    pub fn cells(&self) -> usize {
        self.days.len() * self.periods
    }

    pub fn explain(&self, Clash(course, resource): Clash, names: &Names) -> PackError {
        let Course { group, work, .. } = self.all[course];
        Fault::Overbooked { work: names.name(work).into(), what: resource.describe(names) }
            .in_definition(Kind::Group, names.name(group))
    }
}

impl Planner<'_> {
    fn book(&mut self, def: &BookingDef) -> Result<(), Fault> {
        let (group, work): (GroupId, _) = (self.names.id(&def.group)?, self.names.id(&def.work)?);
        let (weekday, period) = (calendar::weekday(&def.day)?, self.names.id::<PeriodId>(&def.period)?);
        let day = self.courses.days.iter().position(|&day| day == weekday);
        let cell = day.ok_or(Fault::Rule("its day is no work day"))? * self.courses.periods + period.index();
        let members = &self.defs.groups[group.index()];
        if members.job.is_some() || !members.leads.is_empty() {
            return Err(Fault::Rule("its group leads or has a job, and so is not free for it"));
        }
        let wanted: Option<PlaceId> = self.names.optional(&def.place)?;
        let own = wanted.as_ref().map_or(&*self.groups[group.index()].places, core::slice::from_ref);
        let places = self.furnishing.workplaces(work, own, self.names)?;
        if wanted.is_some_and(|place| !places.contains(&place)) {
            return Err(Fault::Rule("its place has a room whose works do not include its work"));
        }
        for resource in self.add(group, work, &places, 1, Some(cell)) {
            if let Some(other) = self.bookings.insert((resource, cell), def.name.clone()) {
                return Err(Fault::DoubleBooking { what: resource.describe(self.names), other });
            }
        }
        Ok(())
    }

    fn take(&mut self, group: GroupId, work: WorkId, count: usize) -> Result<(), Fault> {
        let places = self.furnishing.workplaces(work, &self.groups[group.index()].places, self.names)?;
        let resources = self.add(group, work, &places, count, None);
        let full = resources.into_iter().find(|resource| self.loads[resource] > self.courses.cells());
        let Some(resource) = full else { return Ok(()) };
        let (work, what) = (self.names.name(work).into(), resource.describe(self.names));
        Err(Fault::WeekTooShort {
            work,
            what,
            meetings: self.loads[&resource],
            periods: self.courses.cells(),
        })
    }

    /// Gives a course the leader and the place that have least to do, of those that are free, and returns its
    /// group and its place. The meetings that no leader has time for are left off the timetable. They still
    /// count against the group and the place, so that there is room for them once somebody is hired.
    fn add(
        &mut self,
        group: GroupId,
        work: WorkId,
        places: &[PlaceId],
        count: usize,
        booked: Option<Cell>,
    ) -> [Resource; 2] {
        let is_taken = |resource| booked.is_some_and(|cell| self.bookings.contains_key(&(resource, cell)));
        let load = |resource| self.loads.get(&resource).copied().unwrap_or(0);
        let free =
            self.leaders[work.index()].iter().copied().filter(|&seat| !is_taken(Resource::Leader(seat)));
        let leader = free.map(|seat| (load(Resource::Leader(seat)), seat)).min();
        let busy = |&place: &PlaceId| (is_taken(Resource::Place(place)), load(Resource::Place(place)));
        let place = places.iter().copied().min_by_key(busy).unwrap_or(PlaceId::nth(0));

        if let Some((load, leader)) = leader.filter(|&(load, _)| load < self.courses.cells()) {
            let count = count.min(self.courses.cells() - load);
            self.courses.all.push(Course { group, work, leader, place, count, booked });
            self.loads.insert(Resource::Leader(leader), load + count);
            if let Some(cell) = booked {
                self.bookings.insert((Resource::Leader(leader), cell), String::new());
            }
        }
        let resources = [Resource::Group(group), Resource::Place(place)];
        let wanted = self.courses.wanted.entry((group, work)).or_default();
        *wanted = wanted.saturating_add(count);
        for resource in resources {
            let load = self.loads.entry(resource).or_default();
            *load = load.saturating_add(count);
        }
        resources
    }
}

impl Resource {
    fn describe(self, names: &Names) -> String {
        match self {
            Self::Group(group) => format!("group {:?}", names.name(group)),
            Self::Place(place) => format!("place {:?}", names.name(place)),
            Self::Leader(_) => "its leader".into(),
        }
    }
}
