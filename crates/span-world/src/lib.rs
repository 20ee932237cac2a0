#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod body;
mod bsp;
mod build;
mod camera;
mod color;
mod decal;
mod error;
pub mod geometry;
mod id;
mod light;
mod material;
mod moving;
pub mod plan;
mod pool;
mod ray;
mod sprite;
mod surfaces;
mod texture;
mod topology;
mod world;

pub use body::{Body, Support};
pub use camera::{Camera, Projection};
pub use color::Color;
pub use decal::Decal;
pub use error::{EditError, Fault, PlanError};
pub use glam::{Vec2, Vec3};
pub use id::{CellId, DoorId, LiftId, LightId, MaterialId, SpanId, SpriteId};
pub use light::{Cone, Light, Lighting, Swing};
pub use material::{Blend, Material};
pub use plan::Plan;
pub use ray::Hit;
pub use sprite::Sprite;
pub use texture::Texture;
pub use topology::{Fog, Span};
pub use world::{Shading, Totals, World};
