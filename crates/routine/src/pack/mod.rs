//! Definitions, checked and turned into numbers and ids.

pub(crate) mod action;
pub(crate) mod calendar;
pub(crate) mod character;
mod course;
pub(crate) mod group;
pub(crate) mod map;
mod names;
pub(crate) mod timetable;
pub(crate) mod units;

use alloc::{collections::BTreeMap, vec::Vec};

use self::{
    action::Action,
    calendar::Calendar,
    character::{Need, Rules, Skill, Trait},
    course::Courses,
    group::Group,
    map::{Furnishing, Map},
    names::{Names, each},
    timetable::Meeting,
};
use crate::{
    Date, DefinitionId, Definitions, Fault, GroupId, Kind, PackError, SkillId, Time, WorkId, id::Seat,
};

/// What a [`Sim`](crate::Sim) runs on. Only the sizes of its groups change, as people are hired and dismissed.
#[derive(Clone, Debug)]
pub struct Pack {
    pub(crate) definitions: Definitions,
    names: Names,
    pub(crate) rules: Rules,
    pub(crate) calendar: Calendar,
    pub(crate) map: Map,
    pub(crate) furnishing: Furnishing,
    pub(crate) needs: Vec<Need>,
    pub(crate) traits: Vec<Trait>,
    pub(crate) skills: Vec<Skill>,
    /// The skill that each work trains.
    pub(crate) works: Vec<Option<SkillId>>,
    pub(crate) actions: Vec<Action>,
    pub(crate) groups: Vec<Group>,
    /// The group of each seat.
    pub(crate) seats: Vec<GroupId>,
    courses: Courses,
    /// A fallback timetable with no clash, which is used when the search from a seed does worse.
    proven: Vec<Meeting>,
}

impl Pack {
    /// Checks the definitions, finds the routes, and proves that a timetable exists.
    pub fn new(definitions: Definitions) -> Result<Self, PackError> {
        let defs = &definitions;
        let names = Names::new(defs)?;
        let rules = defs.rules.as_ref().ok_or(Fault::Missing).and_then(|def| Rules::new(def, &names));
        let rules = rules.map_err(|fault| fault.in_kind(Kind::Rules))?;
        let calendar = Calendar::new(defs)?;
        let needs = each(&defs.needs, Need::new)?;
        let traits = each(&defs.traits, |def| Trait::new(def, &names))?;
        let skills = each(&defs.skills, Skill::new)?;
        let works = each(&defs.works, |def| names.optional(&def.skill))?;
        let furnishing = Furnishing::new(defs, &names)?;
        let map = Map::new(defs, &names, &furnishing)?;
        let actions = each(&defs.actions, |def| Action::new(def, &names, &map, &furnishing))?;
        let (groups, seats) = group::roll(defs, &names, &calendar, &furnishing, &skills)?;
        let courses = Courses::new(defs, &names, &calendar, &furnishing, &groups)?;
        let proven = timetable::search(&courses, 0).map_err(|clash| courses.explain(clash, &names))?;
        Ok(Self {
            definitions,
            names,
            rules,
            calendar,
            map,
            furnishing,
            needs,
            traits,
            skills,
            works,
            actions,
            groups,
            seats,
            courses,
            proven,
        })
    }

    /// What it was made from.
    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    /// The places and the ways between them.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The morning of the calendar's first day.
    pub fn start(&self) -> Time {
        self.calendar.start.tick(self.calendar.morning)
    }

    /// Whether a date is one of the week's work days, and no holiday.
    pub fn is_working_day(&self, date: Date) -> bool {
        self.calendar.is_working_day(date)
    }

    /// The name of the holiday on a date.
    pub fn holiday(&self, date: Date) -> Option<&str> {
        self.calendar.holiday(date).map(|index| &*self.definitions.holidays[index].name)
    }

    /// A definition's name, which has no control characters. It is empty for an id that this pack lacks.
    pub fn name(&self, id: impl DefinitionId) -> &str {
        self.names.name(id)
    }

    /// The definition with a name.
    pub fn find<I: DefinitionId>(&self, name: &str) -> Option<I> {
        self.names.id(name).ok()
    }

    /// Every definition of one kind, in order.
    pub fn ids<I: DefinitionId>(&self) -> impl ExactSizeIterator<Item = I> + use<I> {
        (0..self.names.count(I::KIND)).map(I::nth)
    }

    pub(crate) fn has<I: DefinitionId>(&self, id: I) -> bool {
        id.number() < self.names.count(I::KIND)
    }

    pub(crate) fn group_at(&self, seat: Seat) -> &Group {
        &self.groups[self.seats[seat].index()]
    }

    pub(crate) fn timetable(&self, seed: u64) -> Vec<Meeting> {
        let own = timetable::search(&self.courses, seed).ok().filter(|own| own.len() >= self.proven.len());
        own.unwrap_or_else(|| self.proven.clone())
    }

    /// The meetings a week that each group ought to have for each work, with or without a leader.
    pub(crate) fn wanted_meetings(&self) -> &BTreeMap<(GroupId, WorkId), usize> {
        &self.courses.wanted
    }
}

pub(crate) use names::check_name;
