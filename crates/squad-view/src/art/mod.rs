//! Every sprite: the built-in ones, which are made in code when a view is created, and the host's.

mod figures;
mod guns;
mod hosted;
mod marks;
pub(crate) mod palette;
mod size;
mod tiles;

use iso_raster::{Atlas, Color, Pixel, Sprite};

pub(crate) use self::{
    figures::{Figures, GUN_HEIGHT},
    guns::{GunLook, Guns},
    hosted::Hosted,
    marks::Marks,
    size::Size,
    tiles::{Tiles, WALL_HEIGHT},
};

#[derive(Clone, Debug)]
pub(crate) struct Art {
    pub atlas: Atlas,
    pub tiles: Tiles,
    pub figures: Figures,
    pub guns: Guns,
    pub marks: Marks,
    pub hosted: Hosted,
}

impl Art {
    pub fn new() -> Self {
        let mut atlas = Atlas::default();
        Self {
            tiles: Tiles::new(&mut atlas),
            figures: Figures::new(&mut atlas),
            guns: Guns::new(&mut atlas),
            marks: Marks::new(&mut atlas),
            hosted: Hosted::default(),
            atlas,
        }
    }
}

/// A sprite from a drawing in text, with its origin given from the top left.
fn from_drawing(rows: &[&str], origin: Pixel, paint: impl Fn(u8, Pixel) -> Option<Color>) -> Sprite {
    let symbol = |at: Pixel| rows[at.y as usize].as_bytes()[at.x as usize];
    Sprite::from_fn(rows[0].len() as u16, rows.len() as u16, origin, |at| paint(symbol(at), at))
}

/// A number that looks random, and is always the same for the same place.
pub(crate) fn noise(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 12
}
