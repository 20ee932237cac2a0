//! The phases of a tick. Each finishes for every agent before the next begins.

mod anchor;
mod blades;
mod bullets;
mod designation;
pub(crate) mod fire;
mod movement;
mod posts;
mod route;
pub(crate) mod solid;
pub(crate) mod steering;
mod targets;
