//! A Tiled map as its editor shows it: its own images, with flips, animation and objects in order of y.

mod canvas;
mod pieces;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use json_file::Files;

use self::{canvas::Canvas, pieces::Cutter};
use super::{
    layers, model,
    templates::Templates,
    tilesets::{Reader, Tilesets},
};
use crate::{
    MAX_MEBIBYTES,
    error::{Cause, Error, Locate},
};

/// A Tiled map, drawn with its own images.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapPicture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Red, green, blue and opacity for each pixel, row by row.
    pub rgba: Vec<u8>,
    /// The images that were read.
    pub images: Vec<PathBuf>,
}

impl MapPicture {
    /// A map that would have a longer side is shrunk by a whole number to fit.
    pub const MAX_SIDE: u32 = 8192;

    /// Draws a map as it is at some time into its animations. An image that it shows and that is missing is an error.
    pub fn draw(files: &dyn Files, path: &Path, time: Duration) -> Result<Self, Error> {
        let text = files.text(path, MAX_MEBIBYTES)?;
        Self::from_text(&text, files, path, time).in_file(path)
    }

    fn from_text(text: &str, files: &dyn Files, path: &Path, time: Duration) -> Result<Self, Error> {
        if !text.trim_start().starts_with(['<', '{']) {
            return Err(Cause::Rule("is not a Tiled map, so it has no tileset to be drawn with").into());
        }
        let mut map = model::parse_map(text)?;
        let projection = super::projection_of(&map)?;
        let mut reader = Reader::new(files, path)?;
        reader.project.complete_layers(&mut map.layers);
        let tilesets = Tilesets::load(std::mem::take(&mut map.tilesets), path, &mut reader)?;
        let templates = Templates::load(&layers::leaves(&map, None)?, path, &mut reader)?;
        if let Some(crate::Warning::MissingTileset(file)) = reader.source.warnings.first() {
            return Err(Cause::Rule("is missing, so the map cannot be drawn with its tiles")).in_file(file);
        }

        let mut images = canvas::Images::new(files);
        let cutter = Cutter { map: &map, path, projection, tilesets: &tilesets, templates: &templates, time };
        let pieces = cutter.cut(&mut images)?;
        let mut canvas = Canvas::new(cutter.bounds(&pieces), map.backgroundcolor.as_deref());
        canvas.draw(&pieces, &images)?;
        let (width, height) = canvas.pixels.dimensions();
        Ok(Self { width, height, rgba: canvas.pixels.into_raw(), images: images.into_paths() })
    }
}
