//! The light that falls on the floor under each pixel of the screen.

use alloc::vec::Vec;

use bytemuck::cast;
use glam::Vec2;
use wide::{u8x16, u32x4};

use crate::{
    Camera, Color, Frame, Light, Pixel,
    beam::{self, Beam, STEP},
    color::shine,
};

/// One value of the map, a texel, covers this many pixels, which is a square on the floor.
const TEXEL: Pixel = Pixel::new(4, 2);
/// On the floor, each channel of light falls in bands this wide.
const BAND: u8 = 16;
/// Added before banding, by row and column, so that each band is dithered into the next along its seam.
const DITHER: [[u8; 4]; 4] = [[3, 3, 9, 9], [12, 12, 6, 6], [5, 5, 11, 11], [10, 10, 4, 4]];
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
        let top = self.texel_at(top);
        for down in 0..8 {
            // A texel on the tile's edge goes to the tile that its middle is just below.
            let half = (down + 1).min(7 - down);
            self.row(top.y + down, top.x - half, top.x + half - 1).1.fill(texel(ambient, exposure));
        }
    }

    /// Adds a light with hard shadows. `wall` gives the distance to the first wall between two points, if any.
    pub fn add(&mut self, light: &Light, wall: impl Fn(Vec2, Vec2) -> Option<f32>) {
        let Some((low, high)) = self.bounds(light) else { return };
        let mut reach = core::mem::take(&mut self.reach);
        let beam = Beam::cast(light, wall, &mut reach);
        let first = self.camera.to_world(self.corner.as_vec2() + TEXEL.as_vec2() / 2.0) - light.pos;
        self.paint(light, low, high, |x, y| {
            beam.levels(first + Vec2::new((y + x) as f32, (y - x) as f32) * STEP)
        });
        self.reach = reach;
    }

    /// Adds a baked light in any colour, as [`LightMap::add`] would but several times quicker.
    pub fn add_baked(&mut self, baked: &BakedLight, color: Color) {
        let Some((light, (low, high))) = baked.light.and_then(|light| Some((light, self.bounds(&light)?)))
        else {
            return;
        };
        let first = self.texel_at(self.camera.to_screen(Vec2::ZERO)) + baked.first;
        self.paint(&Light { color, ..light }, low, high, |x, y| {
            let start = (y - first.y) as usize * baked.columns + (x - first.x) as usize;
            let levels = baked.levels.get(start..)?.first_chunk::<4>().filter(|&&levels| levels != [0; 4])?;
            Some(u32x4::from_array(levels.map(u32::from)))
        });
    }

    /// Adds a light whose brightness is given for each four texels in a row.
    #[inline]
    fn paint(&mut self, light: &Light, low: Pixel, high: Pixel, levels: impl Fn(i32, i32) -> Option<u32x4>) {
        for y in low.y.max(0)..=high.y.min(self.rows - 1) {
            let (left, row) = self.row(y, low.x, high.x.saturating_add(3));
            for (index, four) in row.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                let Some(levels) = levels(left + 4 * index as i32, y) else { continue };
                let levels = if light.exposed {
                    (levels * (u32x4::from_array(*four) >> 24) + levels) >> 8
                } else {
                    levels
                };
                let added = shine([light.color.to_bits(); 4], cast(levels | levels << 8 | levels << 16));
                *four = cast(cast::<_, u8x16>(*four).saturating_add(cast(added)));
            }
        }
    }

    /// The light on the floor under a pixel, before banding. Beyond the map it is that of the nearest edge.
    #[inline]
    pub fn at(&self, pixel: Pixel) -> Color {
        let Pixel { x, y } = self.texel_at(pixel);
        let index = y.min(self.rows - 1).max(0) as usize * self.columns as usize
            + x.min(self.columns - 1).max(0) as usize;
        self.texels.get(index).map_or(Color::BLACK, |&texel| Color::hex(texel))
    }

    #[inline]
    fn texel_at(&self, pixel: Pixel) -> Pixel {
        let from_corner = pixel - self.corner;
        Pixel::new(from_corner.x.div_euclid(TEXEL.x), from_corner.y.div_euclid(TEXEL.y))
    }

    /// The first and last texel that a light can reach, unless it reaches none of the map.
    fn bounds(&self, light: &Light) -> Option<(Pixel, Pixel)> {
        let (low, high) = bounds(light, self.camera.to_screen_exact(light.pos) - self.corner.as_vec2())?;
        (high.x >= 0 && high.y >= 0 && low.x < self.columns && low.y < self.rows).then_some((low, high))
    }

    /// The texels of a row from one column to another that are in the map, and the first one's column.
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
    /// The top-left texel, counted from the one at the world's origin.
    first: Pixel,
    columns: usize,
    levels: Vec<u8>,
    reach: Vec<f32>,
}

impl BakedLight {
    /// Becomes this light, reusing its memory. `wall` is as for [`LightMap::add`].
    pub fn bake(&mut self, light: &Light, wall: impl Fn(Vec2, Vec2) -> Option<f32>) {
        self.light = None;
        let Some((low, high)) = bounds(light, Camera::project(light.pos)) else { return };
        // The margins are for rounding, and for the last four of a row.
        let (low, high) = (low - Pixel::new(2, 2), high + Pixel::new(5, 2));
        let fours = (high.x - low.x) / 4 + 1;
        (self.light, self.first, self.columns) = (Some(*light), low, 4 * fours as usize);
        let (beam, first) =
            (Beam::cast(light, wall, &mut self.reach), Camera::unproject(TEXEL.as_vec2() / 2.0) - light.pos);
        self.levels.clear();
        self.levels.reserve(self.columns * (high.y - low.y + 1) as usize);
        for y in low.y..=high.y {
            for x in (0..fours).map(|four| low.x + 4 * four) {
                let levels = beam.levels(first + Vec2::new((y + x) as f32, (y - x) as f32) * STEP);
                self.levels.extend(levels.unwrap_or_default().to_array().map(|level| level as u8));
            }
        }
    }
}

fn texel(light: Color, exposure: u8) -> u32 {
    light.to_bits() | u32::from(exposure) << 24
}

impl Frame {
    /// Lights everything that has been drawn so far as floor, in dithered bands.
    pub fn illuminate(&mut self, lights: &LightMap) {
        let (width, hidden) = (self.size().x, lights.corner.x.unsigned_abs() as usize);
        for y in 0..self.size().y {
            let down = (y - lights.corner.y) as usize;
            let Some(texels) =
                lights.texels.chunks(lights.columns.max(1) as usize).nth(down / TEXEL.y as usize)
            else {
                return;
            };
            let dither: u8x16 = cast(DITHER[down % 4].map(|amount| [amount; 4]));
            let banded = |texel: u32| -> [u32; 4] {
                cast(cast::<_, u8x16>([texel; 4]).saturating_add(dither) & u8x16::splat(!(BAND - 1)))
            };
            let part = |pixels: &mut [u32], lights: &[u32]| {
                pixels.iter_mut().zip(lights).for_each(|(pixel, &light)| {
                    *pixel = Color::hex(*pixel).lit_by(Color::hex(light)).to_bits()
                });
            };

            // The first texel may hang off the left of the screen, and the last off the right.
            let (_, row) = self.span(Pixel::new(0, y), width);
            let (head, rest) = row.split_at_mut((4 - hidden).min(row.len()));
            let (fours, tail) = rest.as_chunks_mut::<4>();
            part(head, &banded(texels[0])[hidden..]);
            let light = |fours: &mut [[u32; 4]], texels: &[u32]| {
                fours.iter_mut().zip(texels).for_each(|(four, &texel)| *four = shine(*four, banded(texel)));
            };
            let (groups, last_fours) = fours.as_chunks_mut::<4>();
            for (group, texels) in groups.iter_mut().zip(texels[1..].as_chunks::<4>().0) {
                if *texels == [0; 4] { *group = [[0; 4]; 4] } else { light(group, texels) }
            }
            light(last_fours, &texels[1 + 4 * groups.len()..]);
            texels.get(1 + fours.len()).into_iter().for_each(|&texel| part(tail, &banded(texel)));
        }
    }
}
