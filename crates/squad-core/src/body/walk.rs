//! Where a target or a bystander has been sent, and how far it has got.

use glam::Vec2;

use crate::{
    ids::{BodyId, TeamId},
    math::mix,
};

/// What a body walks to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Goal {
    /// A point.
    Point(Vec2),
    /// One body, wherever it goes.
    Body(BodyId),
    /// Whichever body of a team is nearest on foot.
    Team(TeamId),
}

impl Goal {
    /// A number that looks random, and is the same for goals that can share a field.
    #[inline]
    pub(crate) fn key(self) -> u64 {
        match self {
            Self::Point(point) => mix(mix(0, point.x as u64), point.y as u64),
            Self::Body(id) => mix(1, id.number().into()),
            Self::Team(team) => mix(2, team.0.into()),
        }
    }
}

impl From<Vec2> for Goal {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

impl From<TeamId> for Goal {
    fn from(team: TeamId) -> Self {
        Self::Team(team)
    }
}

impl<Id: Into<BodyId>> From<Id> for Goal {
    fn from(id: Id) -> Self {
        Self::Body(id.into())
    }
}

/// An order for a target or a bystander to walk somewhere, or to chase somebody. It lasts until it is replaced.
///
/// ```
/// # use squad_core::{Grid, Sim, TeamId, Tuning, Vec2, Walk};
/// # let mut sim = Sim::new(Grid::new(20, 20)?, Tuning::default());
/// let spitter = sim.add_target(Vec2::new(18.5, 3.5))?;
/// sim.send(spitter, Walk::to(TeamId::default(), 2.0).keeping(5.0))?;
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walk {
    /// Where to.
    pub goal: Goal,
    /// In tiles a second, before its body's `speed_scale`. A bystander never exceeds its own top speed.
    pub speed: f32,
    /// It stops at this gap from its goal, edge to edge, once it has sight of it. From 0 to 64.
    pub keep: f32,
}

impl Walk {
    /// A walk right up to a point, a body or a team.
    pub fn to(goal: impl Into<Goal>, speed: f32) -> Self {
        Self { goal: goal.into(), speed, keep: 0.0 }
    }

    /// The same walk, stopping at a gap.
    #[must_use]
    pub fn keeping(self, gap: f32) -> Self {
        Self { keep: gap, ..self }
    }
}

/// How a walk stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum WalkStatus {
    /// It is on its way, or waiting its turn in a crowd.
    #[default]
    Walking,
    /// It is within its gap of its goal, and has sight of it.
    There,
    /// No way leads to its goal, so it goes as near as it can. Or there is nobody left to chase, and it stands.
    NoWay,
}

/// Further than any way, so that the first measure of one counts as headway.
const UNMEASURED: f32 = 1e8;

/// A walk in progress.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walking {
    pub(crate) walk: Walk,
    pub(crate) status: WalkStatus,
    pub(crate) prey: Option<BodyId>,
    pub(crate) course: Course,
    pub(crate) waypoint: Vec2,
    /// About how far it has to go after its waypoint.
    pub(crate) beyond: f32,
    /// In how many ticks it looks for its next waypoint.
    pub(crate) until_plan: u8,
    /// The least that has been left of its way, and for how many ticks it has not bettered that.
    pub(crate) best: f32,
    pub(crate) stalled: u8,
    /// Whether it is at its goal, or at rest in a crowd that reaches it.
    pub(crate) is_settled: bool,
    /// How much further a cut is yet to knock it.
    pub(crate) knock: Vec2,
}

/// What a walker makes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Course {
    /// Nothing, until it has planned.
    Unknown,
    /// Its waypoint, on the way to its goal.
    Route,
    /// Its goal itself, since no wall is in the way.
    Direct,
    /// Its waypoint, on the way to the nearest place that it can reach.
    Nearest,
}

impl Walking {
    pub(crate) fn new(walk: Walk, from: Vec2) -> Self {
        let (status, prey, knock) = Default::default();
        let course = Course::Unknown;
        Self {
            walk,
            status,
            prey,
            course,
            waypoint: from,
            beyond: 0.0,
            until_plan: 0,
            best: UNMEASURED,
            stalled: 0,
            is_settled: false,
            knock,
        }
    }

    /// The same walker, keeping to its waypoint until it has planned for a new goal.
    pub(crate) fn with_goal_unknown(self) -> Self {
        Self { status: WalkStatus::Walking, prey: None, course: Course::Route, best: UNMEASURED, ..self }
    }

    /// Whether it has nowhere further to go for now.
    pub(crate) fn has_stopped(&self) -> bool {
        self.status == WalkStatus::There || self.course == Course::Unknown
    }

    /// The order.
    pub fn walk(&self) -> Walk {
        self.walk
    }

    /// How it stands.
    pub fn status(&self) -> WalkStatus {
        self.status
    }

    /// The body that it is after. Of a team, that is known once it is near.
    pub fn prey(&self) -> Option<BodyId> {
        self.prey
    }

    /// The point that it is walking straight towards.
    pub fn waypoint(&self) -> Vec2 {
        self.waypoint
    }
}
