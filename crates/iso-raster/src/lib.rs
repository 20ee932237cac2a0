#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod camera;
mod color;
mod draw_list;
mod frame;
mod light;
mod light_map;
mod pixel;
mod shapes;
mod sprite;

pub use camera::Camera;
pub use color::{Blend, Color};
pub use draw_list::{Atlas, DrawList, SpriteId};
pub use frame::Frame;
pub use glam::Vec2;
pub use light::Light;
pub use light_map::LightMap;
pub use pixel::Pixel;
pub use sprite::{Shading, Sprite};
