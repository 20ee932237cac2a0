#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod cell;
mod circle;
mod field;
mod grid;
mod path;
mod ray;

pub use cell::Cell;
pub use field::PathField;
pub use glam::Vec2;
pub use grid::{Grid, GridError};
pub use path::Path;
pub use ray::RayHit;
