//! The things that a simulation holds, takes and reports. What moves them is in `tick`.

pub(crate) mod agent;
pub(crate) mod allies;
pub(crate) mod body;
pub(crate) mod bullet;
pub(crate) mod bystander;
pub(crate) mod command;
pub(crate) mod copy;
pub(crate) mod derived;
pub(crate) mod edit;
pub(crate) mod event;
pub(crate) mod id;
pub(crate) mod level;
pub(crate) mod lookup;
pub(crate) mod lost;
pub(crate) mod mechanism;
pub(crate) mod order;
pub(crate) mod packed_command;
pub(crate) mod refusal;
pub(crate) mod squad;
pub(crate) mod state;
pub(crate) mod target;
pub(crate) mod targets;
pub(crate) mod weapon;
