#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod budget;
mod face;
mod lens;
mod picture;
mod region;
mod renderer;
mod shade;
mod timings;
mod view;
mod visibility;

pub use lens::Lens;
pub use picture::{Counters, Owner, Picture};
pub use renderer::Renderer;
pub use timings::Timings;
pub use view::View;
