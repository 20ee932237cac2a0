//! Groups of people, their jobs, and the seats that they fill.

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    calendar::{Calendar, Hours},
    character::Skill,
    map::Furnishing,
    names::{Names, each},
    units::{self, POINT},
};
use crate::{
    Definitions, Fault, GroupId, Kind, PackError, PlaceId, SkillId, WorkId,
    definitions::{GroupDef, JobDef, Turnover},
    id::{MealId, Numbered, RoleId, Seat, ShiftId},
};

pub(crate) const MAX_PEOPLE: usize = 20_000;

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub role: RoleId,
    pub seats: Range<Seat>,
    pub job: Option<Job>,
    pub leads: Vec<WorkId>,
    pub(super) places: Vec<PlaceId>,
    pub meals: Vec<Hours>,
    /// What a newcomer knows.
    pub skills: Vec<(SkillId, i64)>,
    pub turnover: Option<Turnover>,
    /// The group whose people take its seats at the turnover.
    pub fed_by: Option<GroupId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub work: WorkId,
    /// With none, the job lasts from the day's first meeting to its last.
    pub shift: Option<Hours>,
    pub places: Vec<PlaceId>,
    /// The ticks after which each moves on to the next of the places.
    pub round: Option<u64>,
}

/// The groups, and the group of each seat.
pub(super) fn roll(
    defs: &Definitions,
    names: &Names,
    calendar: &Calendar,
    furnishing: &Furnishing,
    skills: &[Skill],
) -> Result<(Vec<Group>, Vec<GroupId>), PackError> {
    let mut seats = Vec::new();
    let mut groups = each(&defs.groups, |def| {
        check(def, calendar, MAX_PEOPLE - seats.len())?;
        let first = seats.len();
        seats.resize(first + def.size as usize, names.id(&def.name)?);
        let places = names.all(&def.places)?;
        let skill = |(name, &points): (&alloc::string::String, &f64)| {
            let id: SkillId = names.id(name)?;
            let range = [skills[id.index()].min, skills[id.index()].max].map(|end| end as f64 / POINT as f64);
            Ok((id, units::scaled("a skill", points, range, POINT)?))
        };
        Ok(Group {
            role: names.id(&def.role)?,
            seats: first..seats.len(),
            job: def
                .job
                .as_ref()
                .map(|job| Job::new(job, &places, names, calendar, furnishing))
                .transpose()?,
            leads: names.all(&def.leads)?,
            places,
            meals: names.all::<MealId>(&def.meals)?.iter().map(|meal| calendar.meals[meal.index()]).collect(),
            skills: def.skills.iter().map(skill).collect::<Result<_, Fault>>()?,
            turnover: def.turnover,
            fed_by: None,
        })
    })?;
    for (index, def) in defs.groups.iter().enumerate() {
        link(&mut groups, GroupId::nth(index), def, names)
            .map_err(|fault| fault.in_definition(Kind::Group, &def.name))?;
    }
    Ok((groups, seats))
}

fn check(def: &GroupDef, calendar: &Calendar, seats_left: usize) -> Result<(), Fault> {
    let sources = [!def.takes.is_empty(), !def.leads.is_empty(), def.job.is_some()];
    if sources.into_iter().filter(|&given| given).count() > 1 {
        return Err(Fault::Rule("has more than one of takes, leads and job, which is a double booking"));
    }
    if def.size as usize > seats_left {
        return Err(Fault::Limit(MAX_PEOPLE, "people in a pack"));
    }
    if def.turnover.is_some_and(|turnover| !calendar.has(turnover)) {
        return Err(Fault::Rule("its turnover needs year_starts or week_starts in the calendar"));
    }
    Ok(())
}

fn link(groups: &mut [Group], id: GroupId, def: &GroupDef, names: &Names) -> Result<(), Fault> {
    let Some(next) = names.optional::<GroupId>(&def.next)? else { return Ok(()) };
    let next = &mut groups[next.index()];
    if def.turnover.is_none() || def.turnover != next.turnover {
        return Err(Fault::Rule("it and its next group must have the same turnover"));
    }
    next.fed_by.replace(id).map_or(Ok(()), |_| Err(Fault::Rule("another group has the same next group")))
}

impl Job {
    fn new(
        def: &JobDef,
        own: &[PlaceId],
        names: &Names,
        calendar: &Calendar,
        furnishing: &Furnishing,
    ) -> Result<Self, Fault> {
        let work = names.id(&def.work)?;
        let shift = names.optional::<ShiftId>(&def.shift)?.map(|shift| calendar.shifts[shift.index()]);
        if shift.is_none() && calendar.periods.is_empty() {
            return Err(Fault::Rule("its job needs a shift, since the pack has no periods"));
        }
        let round =
            def.round_minutes.map(|minutes| units::ticks("round_minutes", minutes, 1.0)).transpose()?;
        Ok(Self { work, shift, places: furnishing.workplaces(work, own, names)?, round })
    }
}
