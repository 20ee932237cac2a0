#![doc = include_str!("../README.md")]

mod clock;
mod editor;
mod game;
mod history;
mod input;
mod load;
mod overlays;
mod pointer;
mod report;
mod request;
mod samples;
mod time;
mod weapons;

pub use clock::Clock;
pub use game::{Game, Hints};
pub use input::{Action, Control};
pub use load::Error;
pub use pointer::Pointer;
pub use report::Report;
pub use request::{Request, SaveKind};
pub use samples::Sample;
