//! What a host reads. Nothing here changes the simulation.

pub(crate) mod person;
pub(crate) mod presence;
pub(crate) mod reason;
pub(crate) mod report;
pub(crate) mod truancy;
