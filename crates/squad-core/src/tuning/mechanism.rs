//! Switches that show what each mechanism is for.

/// A part of the rules that [`Sim::experiment`](crate::Sim::experiment) can switch off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Mechanism {
    /// Holding fire while an ally stands in the lane.
    LaneCheck,
    /// Holding fire while an ally could reach the bullet. Without it, allies get hit.
    TriggerGuard,
    /// Stepping out of allies' lanes.
    LaneAvoidance,
    /// Moving to a post that has a lane.
    Solver,
    /// The column, and the straggler's path back.
    Navigation,
    /// Guarding the whole of a fan, and not only its middle.
    FanGuard,
    /// Holding a shell while an ally could be within its blast.
    BlastGuard,
    /// Arming a shell no sooner than its shooter is safe from the blast.
    Arming,
    /// Guarding with each bullet's own speed and each ally's own radius and top speed, and not with the tuning's.
    KindGuard,
    /// Making a new body, a placed one, or a greater size or speed wait for the bullets in flight.
    Waiting,
    /// Passing, giving way and taking turns.
    Traffic,
    /// Guarding each further leg of a bullet that pierces, bounces, jumps or flies on.
    LegGuard,
}

impl Mechanism {
    /// Every mechanism.
    pub const ALL: &[Mechanism] = &[
        Self::LaneCheck,
        Self::TriggerGuard,
        Self::LaneAvoidance,
        Self::Solver,
        Self::Navigation,
        Self::FanGuard,
        Self::BlastGuard,
        Self::Arming,
        Self::KindGuard,
        Self::Waiting,
        Self::Traffic,
        Self::LegGuard,
    ];

    /// The mechanism's name in files and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::LaneCheck => "lane-check",
            Self::TriggerGuard => "trigger-guard",
            Self::LaneAvoidance => "lane-avoidance",
            Self::Solver => "solver",
            Self::Navigation => "navigation",
            Self::FanGuard => "fan-guard",
            Self::BlastGuard => "blast-guard",
            Self::Arming => "arming",
            Self::KindGuard => "kind-guard",
            Self::Waiting => "waiting",
            Self::Traffic => "traffic",
            Self::LegGuard => "leg-guard",
        }
    }
}

/// The mechanisms that are switched off. Collect it from [`Mechanism`]s; the default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Without(pub(crate) u16);

impl Without {
    /// Whether a mechanism is switched off.
    #[inline]
    pub fn contains(self, mechanism: Mechanism) -> bool {
        self.0 & 1 << mechanism as u8 != 0
    }

    /// The mechanisms that are switched off.
    pub fn iter(self) -> impl Iterator<Item = Mechanism> {
        Mechanism::ALL.iter().copied().filter(move |&mechanism| self.contains(mechanism))
    }
}

impl FromIterator<Mechanism> for Without {
    fn from_iter<I: IntoIterator<Item = Mechanism>>(mechanisms: I) -> Self {
        Self(mechanisms.into_iter().fold(0, |bits, mechanism| bits | 1 << mechanism as u8))
    }
}
