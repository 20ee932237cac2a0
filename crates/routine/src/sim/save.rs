//! A simulation through serde. What is read is checked, so that no save can cause a panic or a hang.

use alloc::{borrow::Cow, collections::BTreeSet, format, string::String, vec, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    Sim, State,
    agenda::{Agenda, Stage},
    member::Member,
};
use crate::{
    Cue, Definitions, Goal, Pack, Time,
    definitions::Version,
    pack::{check_name, units::FULL, units::ONE},
    time::TICKS_PER_DAY,
};

/// The limit on a saved counter. It is far above any real game's, and far enough from overflow.
const MAX_COUNT: u64 = 1 << 53;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save<'a> {
    version: Version,
    pack: Cow<'a, Definitions>,
    state: State,
}

impl Serialize for Sim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (pack, mut state) = (Cow::Borrowed(&self.pack.definitions), self.state.clone());
        state.members.iter_mut().enumerate().for_each(|(seat, member)| member.seat.0 = Some(seat));
        Save { version: Version, pack, state }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sim {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let save = Save::deserialize(deserializer)?;
        let (pack, mut state) = (Pack::new(save.pack.into_owned()).map_err(D::Error::custom)?, save.state);
        state.members.iter_mut().filter(|member| !member.placed).for_each(|it| it.agenda = Agenda::default());
        let checked = state.fill_seats(&pack).and_then(|()| state.check(&pack));
        checked.map_err(|what| D::Error::custom(format_args!("the save is damaged in {what}")))?;
        Ok(Self::assemble(pack, state))
    }
}

fn require(holds: bool, what: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(what.into()) }
}

impl State {
    /// Gives each seat that the save has nobody for to a newcomer, who will be placed by their duty.
    fn fill_seats(&mut self, pack: &Pack) -> Result<(), String> {
        require(self.now <= Time::MAX && self.ids.max(self.tickets) < MAX_COUNT, "its clock or counters")?;
        let is_whole = self.members.len() == pack.seats.len();
        let mut seats = vec![None; pack.seats.len()];
        for (index, mut member) in self.members.drain(..).enumerate() {
            let seat = member.seat.0.take().or(is_whole.then_some(index));
            let free = seat.and_then(|seat| seats.get_mut(seat)).filter(|seat| seat.is_none());
            *free.ok_or("its list of people")? = Some(member);
        }
        for (seat, member) in seats.into_iter().enumerate() {
            let member = member.unwrap_or_else(|| self.newcomer(pack, seat));
            self.members.push(member);
        }
        Ok(())
    }

    fn check(&self, pack: &Pack) -> Result<(), String> {
        let mut reports = self.yesterday.iter().chain([&self.today]);
        require(reports.all(|report| report.is_sound(pack.needs.len())), "its reports")?;
        let in_order = self.meetings.is_sorted_by_key(|it| (it.weekday, it.period));
        let known = self.meetings.iter().all(|it| {
            let has_ids =
                pack.has(it.period) && pack.has(it.group) && pack.has(it.work) && pack.has(it.place);
            has_ids && it.weekday < 7 && it.leader < pack.seats.len()
        });
        require(in_order && known, "its timetable")?;
        let ids: BTreeSet<_> =
            self.members.iter().map(|member| member.id).filter(|id| id.0 < self.ids).collect();
        require(ids.len() == self.members.len(), "its list of people")?;

        let mut held: Vec<u32> = vec![0; pack.furnishing.counts.len()];
        for member in &self.members {
            let sound = member.is_sound(pack, self.now) && member.agenda.is_sound(pack, self.now);
            require(sound, &format!("person {}", member.id.0))?;
            let doing = member.agenda.plan.filter(|plan| matches!(plan.stage, Stage::Doing(_)));
            doing.and_then(|plan| plan.stock(pack)).inspect(|&stock| held[stock] += 1);
        }
        require(held.iter().zip(&pack.furnishing.counts).all(|(held, count)| held <= count), "who holds what")
    }
}

impl Member {
    fn is_sound(&self, pack: &Pack, now: Time) -> bool {
        let needs = self.needs.iter().zip(&pack.needs).all(|(gauge, need)| {
            (0..=FULL).contains(&gauge.level) && (need.decay[0]..=need.decay[1]).contains(&gauge.decay)
        });
        let skills = self.skills.iter().all(|(id, points)| {
            pack.skills.get(id.index()).is_some_and(|skill| (skill.min..=skill.max).contains(points))
        });
        let is_recent = (now.date().tick(0)..=now).contains(&self.since);
        needs && skills && is_recent && self.needs.len() == pack.needs.len() && check_name(&self.name).is_ok()
    }
}

impl Agenda {
    fn is_sound(&self, pack: &Pack, now: Time) -> bool {
        let plan = self.plan.is_none_or(|plan| {
            let goal = match plan.goal {
                Goal::Duty(work) => pack.has(work),
                Goal::Need(need, _) => pack.has(need),
                _ => true,
            };
            let is_there = plan.stage == Stage::Walking || self.place == Some(plan.place);
            let has_ids = goal && plan.goal.action().is_none_or(|it| pack.has(it)) && pack.has(plan.place);
            has_ids && is_there && self.place.is_some() && (0..=1000 * ONE).contains(&plan.weight)
        });
        // After a long walk, a person's duty may be well in the past. The limit keeps catching up on it quick.
        let duty = self.duty.is_none_or(|duty| {
            let is_recent = now.ticks_since(duty.from) < 366 * TICKS_PER_DAY;
            pack.has(duty.work) && pack.has(duty.place) && duty.from < duty.to && is_recent
        });
        let cues = [self.review.map(|(_, cue)| cue), self.ticket.map(|(_, cue)| cue)];
        let cues = cues.into_iter().all(|cue| !matches!(cue, Some(Cue::Need(need)) if !pack.has(need)));
        let skipped = self.truancy.0.as_ref().is_none_or(|it| pack.has(it.duty.place));
        plan && duty && skipped && cues && self.place.is_none_or(|place| pack.has(place))
    }
}
