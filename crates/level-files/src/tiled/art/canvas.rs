//! The images that a map names, and laying pieces of them on its picture.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use glam::{Affine2, UVec2, Vec2, Vec4};
use image::{Rgba, RgbaImage};
use json_file::Files;

use super::MapPicture;
use crate::{
    MAX_MEBIBYTES,
    error::{Cause, Error, Locate},
};

/// These bound the time that drawing a map takes, and the memory of its images.
const MAX_PIXELS_DRAWN: usize = 1 << 30;
const MAX_PIXELS_READ: usize = 1 << 28;

#[derive(Clone, Copy)]
pub(super) struct ImageId(usize);

/// A rectangle of an image, and where it goes.
pub(super) struct Piece {
    pub image: ImageId,
    pub corner: Vec2,
    pub size: Vec2,
    /// From a point of the rectangle to the map.
    pub to_map: Affine2,
    pub tint: Vec4,
    /// The y of the ground that it stands on.
    pub foot: f32,
}

impl Piece {
    pub fn corners(&self) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
            .map(|corner| self.to_map.transform_point2(corner * self.size))
    }
}

/// From Tiled's `#RRGGBB` or `#AARRGGBB`, to red, green, blue and opacity from 0 to 1.
pub(super) fn color(text: &str) -> Option<Vec4> {
    let digits = text.trim_start_matches('#');
    let [opacity, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(from_bytes(Rgba([red, green, blue, if digits.len() == 8 { opacity } else { 255 }])))
}

fn from_bytes(pixel: Rgba<u8>) -> Vec4 {
    Vec4::from(pixel.0.map(f32::from)) / 255.0
}

fn to_bytes(color: Vec4) -> Rgba<u8> {
    Rgba((color * 255.0 + 0.5).to_array().map(|channel| channel as u8))
}

pub(super) struct Images<'a> {
    files: &'a dyn Files,
    ids: BTreeMap<PathBuf, ImageId>,
    all: Vec<RgbaImage>,
}

impl<'a> Images<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, ids: BTreeMap::new(), all: Vec::new() }
    }

    /// Reads an image, the first time that it is asked for. `clear` is a colour that stands for nothing in it.
    pub fn open(&mut self, file: &Path, clear: Option<&str>) -> Result<ImageId, Error> {
        if let Some(&id) = self.ids.get(file) {
            return Ok(id);
        }
        let decoded = image::load_from_memory(&self.files.bytes(file, MAX_MEBIBYTES)?);
        let mut image =
            decoded.map_err(|error| Cause::Malformed("image data", error.into())).in_file(file)?.into_rgba8();
        let clear = clear.and_then(color).map(to_bytes);
        image.pixels_mut().filter(|pixel| Some(**pixel) == clear).for_each(|pixel| pixel[3] = 0);
        let id = ImageId(self.all.len());
        self.all.push(image);
        self.ids.insert(file.into(), id);
        let pixels = self.all.iter().map(|image| image.pixels().len()).sum();
        Ok(Cause::check_limit(pixels, MAX_PIXELS_READ, "pixels in its images").map(|()| id)?)
    }

    pub fn size(&self, image: ImageId) -> Vec2 {
        UVec2::from(self.all[image.0].dimensions()).as_vec2()
    }

    pub fn into_paths(self) -> Vec<PathBuf> {
        self.ids.into_keys().collect()
    }
}

pub(super) struct Canvas {
    pub pixels: RgbaImage,
    from_map: Affine2,
}

impl Canvas {
    pub fn new([min, max]: [Vec2; 2], background: Option<&str>) -> Self {
        let shrink = ((max - min).max_element() / MapPicture::MAX_SIDE as f32).ceil().max(1.0);
        let size =
            ((max - min) / shrink).ceil().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MapPicture::MAX_SIDE));
        Self {
            pixels: RgbaImage::from_pixel(
                size.x,
                size.y,
                to_bytes(background.and_then(color).unwrap_or_default()),
            ),
            from_map: Affine2::from_scale(Vec2::splat(shrink.recip())) * Affine2::from_translation(-min),
        }
    }

    pub fn draw(&mut self, pieces: &[Piece], images: &Images<'_>) -> Result<(), Cause> {
        let areas =
            pieces.iter().map(|piece| self.cover(piece)).map(|[min, max]| (max - min).element_product());
        Cause::check_limit(areas.map(|area| area as usize).sum(), MAX_PIXELS_DRAWN, "pixels to draw")?;
        pieces.iter().for_each(|piece| self.lay(piece, &images.all[piece.image.0]));
        Ok(())
    }

    /// The first pixel that a piece may cover, and the one after its last.
    fn cover(&self, piece: &Piece) -> [UVec2; 2] {
        let corners = piece.corners().map(|corner| self.from_map.transform_point2(corner));
        let [min, max] = [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        let max = max.ceil().as_uvec2().min(self.pixels.dimensions().into());
        [min.as_uvec2().min(max), max]
    }

    /// Each pixel takes the nearest texel, which keeps pixel art sharp.
    fn lay(&mut self, piece: &Piece, image: &RgbaImage) {
        let ([min, max], to_piece) = (self.cover(piece), (self.from_map * piece.to_map).inverse());
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            let point = to_piece.transform_point2(UVec2::new(x, y).as_vec2() + 0.5);
            let is_inside = point.cmpge(Vec2::ZERO).all() && point.cmplt(piece.size).all();
            let at = (piece.corner + point).as_uvec2();
            let Some(&texel) = image.get_pixel_checked(at.x, at.y).filter(|_| is_inside) else { continue };
            let (over, under) = (from_bytes(texel) * piece.tint, &mut self.pixels[(x, y)]);
            if over.w > 0.0 {
                let behind = from_bytes(*under);
                let opacity = over.w + behind.w * (1.0 - over.w);
                *under = to_bytes(behind.lerp(over, over.w / opacity).with_w(opacity));
            }
        }
    }
}
