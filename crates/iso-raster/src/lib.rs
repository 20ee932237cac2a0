#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod beam;
mod camera;
mod color;
mod draw_list;
mod floor;
mod frame;
mod illuminate;
mod light;
mod light_map;
mod pixel;
mod shapes;
mod sprite;

pub use camera::Camera;
pub use color::{Blend, Color};
pub use draw_list::{Atlas, DrawList, SpriteId};
pub use floor::Floor;
pub use frame::Frame;
pub use glam::Vec2;
pub use light::Light;
pub use light_map::{BakedLight, LightMap};
pub use pixel::Pixel;
pub use sprite::{Shading, Sprite};
