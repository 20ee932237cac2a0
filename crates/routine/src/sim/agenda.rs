//! Where a person is, and what they are about.

use serde::{Deserialize, Serialize};

use super::{duty::Duty, hash::Added};
use crate::{Cue, Date, Goal, Pack, PlaceId, Reason, Time, Truancy, pack::map::Stock};

#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Agenda {
    /// `None` while away.
    pub place: Option<PlaceId>,
    /// When they will have crossed that place. A crossing is finished even if the plan changes.
    pub crossing: Option<Time>,
    pub plan: Option<Plan>,
    /// The duty under way, or else the next of today or tomorrow.
    pub duty: Option<Duty>,
    /// When they come in for that duty's day.
    pub comes: Time,
    pub attended: bool,
    /// The last day on which they attended a duty.
    pub came: Option<Date>,
    /// When they began the last meal that they finished.
    pub ate: Time,
    /// The next thing that will make them think, unless their walk or action ends first.
    pub review: Option<(Time, Cue)>,
    /// Their turn in the queue of decisions.
    pub ticket: Option<(u64, Cue)>,
    pub reason: Option<Reason>,
    /// The last duty that they chose to skip.
    #[serde(default)]
    pub truancy: Added<Option<Truancy>>,
}

/// Walk there, then do it.
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub goal: Goal,
    pub place: PlaceId,
    /// The most that the goal has weighed since it was chosen. Meeting a need does not make it lighter.
    pub weight: i64,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Walking,
    /// For a thing, since this time.
    Waiting(Time),
    /// Since this time.
    Doing(Time),
}

impl Agenda {
    /// Whether they should be in.
    pub fn is_wanted(&self, now: Time) -> bool {
        self.duty.is_some() && self.comes <= now
    }

    pub fn action_ends(&self, pack: &Pack) -> Option<Time> {
        let Plan { goal, stage: Stage::Doing(since), .. } = self.plan? else { return None };
        Some(since.plus_ticks(pack.actions[goal.action()?.index()].ticks))
    }

    pub fn is_at_duty(&self) -> bool {
        matches!(self.plan, Some(Plan { goal: Goal::Duty(_), stage: Stage::Doing(_), .. }))
    }

    /// The next time at which anything happens to them.
    pub fn wakes(&self, pack: &Pack) -> Option<Time> {
        [self.crossing, self.action_ends(pack), self.review.map(|(at, _)| at)].into_iter().flatten().min()
    }
}

impl Plan {
    pub fn stock(&self, pack: &Pack) -> Option<Stock> {
        pack.furnishing.stock(self.place, pack.actions[self.goal.action()?.index()].thing?)
    }
}
