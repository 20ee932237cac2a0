//! Why somebody skips a duty.

use alloc::{format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::{Duty, NeedId, Pack, TraitId, pack::units::ONE};

/// One part of the urge to skip a duty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Urge {
    /// Chance, drawn once for each person and duty.
    Whim,
    /// Their character.
    Trait(TraitId),
    /// What they lack of a need.
    Need(NeedId),
}

/// A duty that somebody has chosen to skip, because their urges together outweighed it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Truancy {
    pub(crate) duty: Duty,
    pub(crate) urges: Vec<(Urge, i64)>,
}

impl Truancy {
    /// What they skip.
    pub fn duty(&self) -> Duty {
        self.duty
    }

    /// Each urge with its weight, heaviest first. A negative weight is an urge to attend.
    pub fn urges(&self) -> impl Iterator<Item = (Urge, f32)> {
        self.urges.iter().map(|&(urge, weight)| (urge, weight as f32 / ONE as f32))
    }

    /// As one English sentence, such as
    /// `Skipping Maths: whim 31.0, Lazy 12.0, lack of Sleep 8.2 make 51.2, over duty's 50.0`.
    pub fn describe(&self, pack: &Pack) -> String {
        let term = |(urge, weight): (Urge, f32)| match urge {
            Urge::Whim => format!("whim {weight:.1}"),
            Urge::Trait(id) => format!("{} {weight:.1}", pack.name(id)),
            Urge::Need(id) => format!("lack of {} {weight:.1}", pack.name(id)),
        };
        format!(
            "Skipping {}: {} make {:.1}, over duty's {:.1}",
            pack.name(self.duty.work),
            self.urges().map(term).collect::<Vec<_>>().join(", "),
            self.urges().map(|(_, weight)| weight).sum::<f32>(),
            pack.rules.duty_weight as f32 / ONE as f32,
        )
    }
}
