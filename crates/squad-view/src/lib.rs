#![doc = include_str!("../README.md")]

mod art;
mod effects;
mod fog;
mod helmet;
mod lamp;
mod lighting;
mod look;
mod overlay;
mod plan;
mod scene;
mod skin;
mod view;
mod world_view;

pub use helmet::Helmet;
pub use iso_raster::{Color, Frame, Pixel, Sprite};
pub use look::{Look, LookParam};
pub use overlay::{Hud, Notice, Overlay, Sign, Timing};
#[cfg(feature = "png")]
pub use skin::sprites_from_png;
pub use skin::{Figure, Skin, floor_tile};
pub use view::View;
pub use world_view::WorldView;

/// The picture's width, in pixels.
pub const WIDTH: u16 = 480;
/// The picture's height, in pixels.
pub const HEIGHT: u16 = 270;
/// How many times larger the picture is under overlays, unless the [`Hud`] has a scale of its own.
pub const SCALE: u8 = 3;
