//! The rules as pure functions. None of them needs a [`Sim`](crate::Sim).

pub(crate) mod formation;
pub(crate) mod guard;
pub(crate) mod lane;
pub(crate) mod lane_rules;
pub(crate) mod lead;
pub(crate) mod mix;
pub(crate) mod sector;
pub(crate) mod segment;
pub(crate) mod shot;
pub(crate) mod sight;
pub(crate) mod solver;
