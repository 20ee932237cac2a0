//! The light that falls on the floor under each pixel of the screen.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::cast;
use glam::Vec2;
use wide::{u8x16, u16x8, u32x4};

use crate::{
    Camera, Color, Light, Pixel,
    beam::{self, ACROSS, Beam, DOWN},
};

/// One value of the map, a texel, covers this many pixels, which is a square on the floor.
const TEXEL: Pixel = Pixel::new(4, 2);
/// Texels are lit four at a time, so a row goes on this far past the last one that shows.
const SPARE_COLUMNS: i32 = 3;

/// The light on the floor, for one frame. It keeps its memory from one frame to the next.
///
/// It has one value for every 4×2 pixels, and it is fixed to the floor so that its dither does not crawl as the
/// camera moves.
#[derive(Clone, Debug)]
pub struct LightMap {
    camera: Camera,
    /// The screen position of the first texel.
    corner: Pixel,
    columns: i32,
    rows: i32,
    /// A colour, with the exposure in the top byte.
    texels: Vec<u32>,
    /// For the light being added, the distance that it reaches between each two of its rays.
    reach: Vec<f32>,
}

impl Default for LightMap {
    fn default() -> Self {
        let camera = Camera::centred_on(Vec2::ZERO, Pixel::default());
        Self { camera, corner: Pixel::default(), columns: 0, rows: 0, texels: Vec::new(), reach: Vec::new() }
    }
}

impl LightMap {
    /// How far below the screen the map goes on, for things that stand there and reach up into view.
    pub const MARGIN: u16 = 24;

    /// Starts a frame with the same light and exposure everywhere.
    pub fn begin(&mut self, camera: &Camera, ambient: Color, exposure: u8) {
        let (origin, size) = (camera.to_screen(Vec2::ZERO), camera.size());
        self.camera = *camera;
        self.corner = Pixel::new(-(origin.x.wrapping_neg() & 3), -(origin.y.wrapping_neg() & 3));
        self.columns = size.x.clamp(0, u16::MAX.into()) / TEXEL.x + 2 + SPARE_COLUMNS;
        self.rows = (size.y.clamp(0, u16::MAX.into()) + i32::from(Self::MARGIN)) / TEXEL.y + 2;
        self.texels.clear();
        self.texels.resize(self.columns as usize * self.rows as usize, texel(ambient, exposure));
    }

    /// Sets the light and exposure of one tile, given the screen position of its top corner.
    pub fn fill_tile(&mut self, top: Pixel, ambient: Color, exposure: u8) {
        let (top, texel, columns) = (self.texel_at(top), texel(ambient, exposure), self.columns as usize);
        // A texel on the tile's edge goes to the tile that its middle is just below.
        const HALF_WIDTHS: [u8; 7] = [1, 2, 3, 4, 3, 2, 1];
        if (4..self.columns - 3).contains(&top.x) && (0..self.rows - 6).contains(&top.y) {
            // With nothing to clip, each row is a store of a known length.
            for (down, half) in HALF_WIDTHS.map(usize::from).into_iter().enumerate() {
                self.texels[(top.y as usize + down) * columns + top.x as usize - half..][..2 * half]
                    .fill(texel);
            }
        } else {
            for (down, half) in (0..).zip(HALF_WIDTHS.map(i32::from)) {
                self.row(top.y + down, top.x - half, top.x + half - 1).1.fill(texel);
            }
        }
    }

    /// Adds a light with hard shadows. `wall` gives the distance to the first wall between two points, if any.
    pub fn add(&mut self, light: &Light, wall: impl Fn(Vec2, Vec2) -> Option<f32>) {
        let Some((low, high)) = self.bounds(light) else { return };
        let mut reach = core::mem::take(&mut self.reach);
        let beam = Beam::cast(light, wall, &mut reach);
        let first = self.camera.to_world(self.corner.as_vec2() + TEXEL.as_vec2() / 2.0) - light.pos;
        let ink = Ink::of(light);
        for y in low.y.max(0)..(high.y + 1).min(self.rows) {
            let offset = first + DOWN * y as f32;
            let span = beam.span(offset, 0..self.columns);
            let (left, fours) = self.fours(y, span);
            beam.shine(offset + ACROSS * left as f32, fours, |four, levels| *four = ink.added(*four, levels));
        }
        self.reach = reach;
    }

    /// Adds a baked light in any colour, as [`LightMap::add`] would but several times quicker.
    pub fn add_baked(&mut self, baked: &BakedLight, color: Color) {
        let Some(light) = baked.light.filter(|light| self.bounds(light).is_some()) else { return };
        let origin = self.texel_at(self.camera.to_screen(Vec2::ZERO));
        let ink = Ink::of(&Light { color, ..light });
        for Strip { first, levels } in &baked.strips {
            let (first, levels) = (origin + *first, &baked.levels[levels.clone()]);
            // The last three levels are only padding.
            let (left, fours) = self.fours(first.y, first.x..first.x + levels.len() as i32 - 3);
            let levels = levels.get(left.abs_diff(first.x) as usize..).unwrap_or_default();
            for (four, &levels) in fours.iter_mut().zip(levels.as_chunks::<4>().0) {
                let spread = |bytes: u8x16| u8x16::interleave_low(bytes, u8x16::ZERO);
                *four = ink.added(*four, cast(spread(spread(cast([levels, [0; 4], [0; 4], [0; 4]])))));
            }
        }
    }

    /// Returns the groups of four texels that cover these columns of a row, clipped to the map, and their first column.
    #[inline]
    fn fours(&mut self, y: i32, columns: Range<i32>) -> (i32, &mut [[u32; 4]]) {
        let (left, row) = self.row(y, columns.start, columns.end.saturating_add(2));
        (left, row.as_chunks_mut().0)
    }

    /// The texels that light a row of the screen from a pixel on, how many pixels of the first lie before that, and how
    /// far down the map the row is.
    #[inline]
    pub(crate) fn row_from(&self, pixel: Pixel) -> (&[u32], usize, usize) {
        let [across, down] = [pixel.x - self.corner.x, pixel.y - self.corner.y].map(|it| it as usize);
        let (row, columns) = (down / TEXEL.y as usize, self.columns as usize);
        let texels = self.texels.get(row * columns + across / TEXEL.x as usize..(row + 1) * columns);
        (texels.unwrap_or_default(), across % TEXEL.x as usize, down)
    }

    /// The light on the floor under a pixel, before banding. Beyond the map it is that of the nearest edge.
    #[inline]
    pub fn at(&self, pixel: Pixel) -> Color {
        let Pixel { x, y } = self.texel_at(pixel);
        let index = y.min(self.rows - 1).max(0) as usize * self.columns as usize
            + x.min(self.columns - 1).max(0) as usize;
        self.texels.get(index).map_or(Color::BLACK, |&texel| Color::hex(texel))
    }

    /// [`LightMap::at`] for some offsets from a pixel, and quicker.
    #[inline]
    pub(crate) fn around(&self, pixel: Pixel, offsets: &[Pixel], lights: &mut [u32]) {
        let from_corner = pixel - self.corner;
        for (light, offset) in lights.iter_mut().zip(offsets) {
            let x = from_corner.x.wrapping_add(offset.x) >> TEXEL.x.ilog2();
            let y = from_corner.y.wrapping_add(offset.y) >> TEXEL.y.ilog2();
            let within = ((x as u32) < self.columns as u32) & ((y as u32) < self.rows as u32);
            *light = if within {
                Color::hex(self.texels[y as usize * self.columns as usize + x as usize]).to_bits()
            } else {
                self.at(pixel + *offset).to_bits()
            };
        }
    }

    #[inline]
    fn texel_at(&self, pixel: Pixel) -> Pixel {
        let from_corner = pixel - self.corner;
        Pixel::new(from_corner.x >> TEXEL.x.ilog2(), from_corner.y >> TEXEL.y.ilog2())
    }

    /// The first and last texel that a light can reach, unless it reaches none of the map.
    fn bounds(&self, light: &Light) -> Option<(Pixel, Pixel)> {
        let (low, high) = bounds(light, self.camera.to_screen_exact(light.pos) - self.corner.as_vec2())?;
        (high.x >= 0 && high.y >= 0 && low.x < self.columns && low.y < self.rows).then_some((low, high))
    }

    /// Returns a row's texels between two columns, clipped to the map, and the column of the first.
    #[inline]
    fn row(&mut self, y: i32, left: i32, right: i32) -> (i32, &mut [u32]) {
        let (left, right) = (left.max(0), right.min(self.columns - 1));
        if !(0..self.rows).contains(&y) || left > right {
            return (0, &mut []);
        }
        (left, &mut self.texels[y as usize * self.columns as usize..][left as usize..=right as usize])
    }
}

/// The first and last texel that a light can reach, given its distance in pixels from the corner of texel 0.
fn bounds(light: &Light, pixels: Vec2) -> Option<(Pixel, Pixel)> {
    let (centre, [before, after]) = (pixels / TEXEL.as_vec2() - 0.5, beam::extent(light));
    (light.radius > 0.0 && light.pos.abs().cmplt(Vec2::splat(1e6)).all())
        .then(|| (Pixel::nearest(centre - before), Pixel::nearest(centre + after)))
}

/// A light that stays where it is, with its shadows worked out once. Bake it again when a wall near it moves.
#[derive(Clone, Debug, Default)]
pub struct BakedLight {
    light: Option<Light>,
    strips: Vec<Strip>,
    levels: Vec<u8>,
    reach: Vec<f32>,
}

/// The part of one row that a baked light reaches.
#[derive(Clone, Debug)]
struct Strip {
    /// Its first texel, counted from the one at the world's origin.
    first: Pixel,
    /// The range of its brightness levels, padded by three so that any four can be read at once.
    levels: Range<usize>,
}

impl BakedLight {
    /// Bakes a light into `self`, reusing the memory. `wall` is as for [`LightMap::add`].
    pub fn bake(&mut self, light: &Light, wall: impl Fn(Vec2, Vec2) -> Option<f32>) {
        self.light = None;
        let Some((low, high)) = bounds(light, Camera::project(light.pos)) else { return };
        self.light = Some(*light);
        let (beam, origin) =
            (Beam::cast(light, wall, &mut self.reach), Camera::unproject(TEXEL.as_vec2() / 2.0) - light.pos);
        self.strips.clear();
        self.levels.clear();
        for y in low.y..=high.y {
            let offset = origin + DOWN * y as f32;
            let (span, start) = (beam.span(offset, low.x..high.x + 1), self.levels.len());
            self.levels.resize(start + span.len() + 3, 0);
            let fours = self.levels[start..].as_chunks_mut::<4>().0;
            beam.shine(offset + ACROSS * span.start as f32, fours, |four, levels| {
                *four = levels.to_array().map(|level| level as u8);
            });
            self.strips.push(Strip { first: Pixel::new(span.start, y), levels: start..self.levels.len() });
        }
    }
}

/// A light's colour, in the form in which it is added to four texels at once.
#[derive(Clone, Copy)]
struct Ink {
    red_blue: u16x8,
    green: u16x8,
    is_exposed: bool,
}

impl Ink {
    fn of(light: &Light) -> Self {
        let [red_blue, green] = [light.color.to_bits() & 0xFF_00FF, light.color.to_bits() >> 8 & 0xFF]
            .map(|bits| cast([bits; 4]));
        Self { red_blue, green, is_exposed: light.exposed }
    }

    /// `levels` are out of 128, so every product fits in 16 bits.
    #[inline]
    fn added(self, texels: [u32; 4], levels: u32x4) -> [u32; 4] {
        let mut levels: u16x8 = cast(levels);
        if self.is_exposed {
            levels = (levels * cast::<_, u16x8>(u32x4::from_array(texels) >> 24) + levels) >> 8;
        }
        let halves: u32x4 = cast(levels >> 1);
        let halves: u16x8 = cast(halves | halves << 16);
        let added = (self.red_blue * halves) >> 6 | ((self.green * halves) >> 6) << 8;
        cast(cast::<_, u8x16>(texels).saturating_add(cast::<u16x8, _>(added)))
    }
}

fn texel(light: Color, exposure: u8) -> u32 {
    light.to_bits() | u32::from(exposure) << 24
}
