#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod animation;
mod autotile;
mod cell;
mod circle;
mod drawing;
mod field;
mod fit;
mod grid;
mod layer;
mod map;
mod outlook;
mod path;
mod ray;
mod regions;
mod scan;
mod terrains;
mod tile;

pub use animation::Animation;
pub use autotile::{Autotile, Terrain};
pub use cell::Cell;
pub use drawing::{DrawList, Drawn, PlacedTile};
pub use field::PathField;
pub use fit::nearest_fit;
pub use glam::Vec2;
pub use grid::{Grid, GridError};
pub use layer::{Layer, Run};
pub use map::{LayerId, Rect, TileMap};
pub use outlook::Outlook;
pub use path::Path;
pub use ray::RayHit;
pub use regions::{Hops, Region, Regions};
pub use terrains::TerrainSets;
pub use tile::{Picker, Selection, TileId};
