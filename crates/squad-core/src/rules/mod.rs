//! The lane test, the trigger guard, target choice and the solver, as pure functions.
//!
//! None of them needs a [`Sim`](crate::Sim), so a game with its own bodies and physics can use them alone.

mod aim_points;
pub(crate) mod choice;
pub(crate) mod friends;
pub(crate) mod guard;
pub(crate) mod lane;
pub(crate) mod lane_rules;
pub(crate) mod lead;
pub(crate) mod sector;
pub(crate) mod segment;
pub(crate) mod shot;
pub(crate) mod sight;
pub(crate) mod solver;

pub use self::{
    choice::{Foe, Merit, Shooter, Standing},
    lane::{Body, Lane, Verdict},
    lane_rules::LaneRules,
    segment::Segment,
    sight::LineOfSight,
    solver::{Candidate, Decision, Rejection, Situation, Terms},
};
