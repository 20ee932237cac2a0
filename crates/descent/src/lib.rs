#![doc = include_str!("../README.md")]

#[cfg(feature = "view")]
mod art;
mod autopilot;
mod dice;
mod floor;
mod monsters;
mod offers;
mod run;
#[cfg(feature = "view")]
mod stage;

#[cfg(feature = "view")]
pub use self::stage::Stage;
pub use self::{
    autopilot::autopilot,
    monsters::Monster,
    offers::Offer,
    run::{Phase, Run},
};
