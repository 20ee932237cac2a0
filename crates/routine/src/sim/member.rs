//! One person's state. Needs and skills are brought up to date only when something happens to the person.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{
    Sim,
    agenda::{Agenda, Plan, Stage},
    hash::Added,
};
use crate::{
    NeedId, Pack, PersonId, SkillId, Time,
    id::{Numbered, Seat},
    pack::{
        character::Trait,
        units::{FULL, ONE},
    },
    time::TICKS_PER_HOUR,
};

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Member {
    pub id: PersonId,
    /// Set only in a save, so that the others keep their seats if a person is missing from it.
    #[serde(default)]
    pub seat: Added<Option<Seat>>,
    pub name: String,
    /// One bit for each trait.
    pub traits: u32,
    /// The time at which `needs` and `skills` were true.
    pub since: Time,
    pub needs: Vec<Gauge>,
    pub skills: BTreeMap<SkillId, i64>,
    pub late: u32,
    pub missed: u32,
    /// Whether `agenda` has been filled in. Somebody new, or saved without one, is placed by their duty.
    #[serde(default)]
    pub placed: bool,
    #[serde(default)]
    pub agenda: Agenda,
}

#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gauge {
    pub level: i64,
    /// In a tick.
    pub decay: i64,
}

impl Member {
    pub fn traits<'a>(&self, pack: &'a Pack) -> impl Iterator<Item = &'a Trait> + use<'a> {
        let bits = self.traits;
        pack.traits.iter().enumerate().filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, it)| it)
    }

    pub fn level_at(&self, need: NeedId, now: Time, pack: &Pack) -> i64 {
        let (Gauge { level, decay }, ticks) = (self.needs[need.index()], now.ticks_since(self.since) as i64);
        let change = match self.agenda.place {
            None => pack.needs[need.index()].away_gain * ticks,
            Some(_) => {
                self.gained_by(need, now, pack) - self.gained_by(need, self.since, pack) - decay * ticks
            }
        };
        (level + change).clamp(0, FULL)
    }

    /// What the action under way has given by some time.
    fn gained_by(&self, need: NeedId, time: Time, pack: &Pack) -> i64 {
        let Some(Plan { goal, stage: Stage::Doing(began), .. }) = self.agenda.plan else { return 0 };
        let Some(action) = goal.action().map(|id| &pack.actions[id.index()]) else { return 0 };
        let gain = action.gain.filter(|&(met, _)| met == need).map_or(0, |(_, gain)| gain);
        gain * time.ticks_since(began).min(action.ticks) as i64 / action.ticks as i64
    }

    /// The skill that the duty has trained, with its new value.
    ///
    /// No need crosses its threshold between `since` and `now`, since that would have raised an event.
    pub fn trained_at(&self, now: Time, pack: &Pack) -> Option<(SkillId, i64)> {
        let duty = self.agenda.duty.filter(|_| self.agenda.is_at_duty())?;
        let ticks = now.min(duty.to).ticks_since(self.since.max(duty.from)) as i64;
        let id = pack.works[duty.work.index()].filter(|_| ticks > 0)?;
        let low = pack.needs.iter().zip(&self.needs).filter(|(need, gauge)| gauge.level <= need.threshold);
        let factors =
            self.traits(pack).map(|it| it.learning).chain(low.map(|(need, _)| need.learning_when_low));
        let plain = pack.rules.learning_per_hour * ticks / TICKS_PER_HOUR as i64;
        let gain = factors.fold(plain, |gain, factor| gain.saturating_mul(factor) / ONE);
        let skill = &pack.skills[id.index()];
        Some((id, (self.skills.get(&id).unwrap_or(&skill.min) + gain).min(skill.max)))
    }
}

impl Sim {
    /// Brings needs and skills up to now. It must come before any change to what the person does.
    pub(super) fn settle(&mut self, seat: Seat) {
        let (now, member) = (self.state.now, &mut self.state.members[seat]);
        let ticks = now.ticks_since(member.since);
        if ticks == 0 {
            return;
        }
        if let Some((skill, points)) = member.trained_at(now, &self.pack) {
            member.skills.insert(skill, points);
        }
        for index in 0..member.needs.len() {
            let level = member.level_at(NeedId::nth(index), now, &self.pack);
            let before = core::mem::replace(&mut member.needs[index].level, level);
            if member.agenda.place.is_some() {
                self.state.today.sample(index, [before, level], ticks);
            }
        }
        member.since = now;
    }
}
