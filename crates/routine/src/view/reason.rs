//! Why a decision went as it did.

use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use crate::{ActionId, NeedId, Pack, Time, WorkId, pack::units::ONE};

/// Something to aim at, with the action that would achieve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// Being at a duty.
    Duty(WorkId),
    /// Meeting a need that is low.
    Need(NeedId, ActionId),
    /// Eating at the group's meal time.
    Meal(ActionId),
    /// Passing the time before a duty.
    Leisure(ActionId),
    /// Going away, with no duty left.
    Leave,
}

/// The event that set somebody thinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cue {
    /// They came in.
    CameIn,
    /// It was time to set out for a duty.
    Call,
    /// A duty began or ended.
    Bell,
    /// A meal time began or ended.
    Meal,
    /// A need fell to its threshold, came to outweigh the plan, or was set by the host.
    Need(NeedId),
    /// Their walk ended.
    Arrival,
    /// Their action ended.
    Finished,
}

/// A goal, and what it weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weighed {
    goal: Goal,
    weight: i64,
}

/// A decision, and its grounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Reason {
    /// When it was taken.
    pub at: Time,
    /// What prompted it.
    pub cue: Cue,
    /// The goal that won.
    pub chosen: Weighed,
    /// The goal that was broken off for it, or else the heaviest of the others.
    pub rival: Option<Weighed>,
    /// Whether the winner was already under way. Only then can the rival be the heavier.
    pub kept: bool,
}

impl Goal {
    /// The action, unless the goal is a duty or leaving.
    pub fn action(self) -> Option<ActionId> {
        match self {
            Self::Need(_, action) | Self::Meal(action) | Self::Leisure(action) => Some(action),
            Self::Duty(_) | Self::Leave => None,
        }
    }
}

impl Weighed {
    pub(crate) fn new(goal: Goal, weight: i64) -> Self {
        Self { goal, weight }
    }

    /// The goal.
    pub fn goal(self) -> Goal {
        self.goal
    }

    /// Its weight, in the units of the pack's rules.
    pub fn weight(self) -> f32 {
        self.weight as f32 / ONE as f32
    }

    fn describe(self, pack: &Pack) -> String {
        let (what, kind) = match self.goal {
            Goal::Duty(work) => (pack.name(work), "duty"),
            Goal::Need(need, action) => (pack.name(action), pack.name(need)),
            Goal::Meal(action) => (pack.name(action), "meal"),
            Goal::Leisure(action) => (pack.name(action), "leisure"),
            Goal::Leave => ("going away", "no duty left"),
        };
        format!("{what} ({kind}, {:.1})", self.weight())
    }
}

impl Reason {
    /// As one English sentence, such as
    /// `10:02, Toilet ran low: chose Use the toilet (Toilet, 60.1) over Maths (duty, 50.0)`.
    pub fn describe(&self, pack: &Pack) -> String {
        let cue = match self.cue {
            Cue::CameIn => "came in",
            Cue::Call => "time to go",
            Cue::Bell => "the bell",
            Cue::Meal => "the meal bell",
            Cue::Need(need) => &format!("{} ran low", pack.name(need)),
            Cue::Arrival => "arrived",
            Cue::Finished => "finished",
        };
        let against = match self.rival {
            Some(rival) if rival.weight > self.chosen.weight => {
                format!(", since {} is not clearly heavier", rival.describe(pack))
            }
            Some(rival) => format!(" over {}", rival.describe(pack)),
            None => ", with nothing against it".into(),
        };
        let verb = if self.kept { "kept to" } else { "chose" };
        format!("{:#}, {cue}: {verb} {}{against}", self.at, self.chosen.describe(pack))
    }
}
