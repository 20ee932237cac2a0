//! The light that falls on the floor under each pixel of the screen.

use alloc::vec::Vec;

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u8x16, u32x4};

use crate::{
    Camera, Color, Frame, Light, Pixel,
    color::shine,
    light::{bearing, direction},
};

/// One value of the map, a texel, covers this many pixels, which is a square on the floor.
const TEXEL: Pixel = Pixel::new(4, 2);
/// One texel across the screen or down it is this far along both of the world's axes.
const STEP: f32 = 1.0 / 8.0;
/// On the floor, each channel of light falls in bands this wide.
const BAND: u8 = 16;
/// Added before banding, by row and column, so that each band is dithered into the next along its seam.
const DITHER: [[u8; 4]; 4] = [[3, 3, 9, 9], [12, 12, 6, 6], [5, 5, 11, 11], [10, 10, 4, 4]];
/// A light casts this many rays all round for each tile of its radius, so they end about two texels apart,
/// where it has faded to nothing.
const RAYS: f32 = 16.0;
/// Texels are lit four at a time, so a row goes on this far past the last one that shows.
const SPARE_COLUMNS: i32 = 3;
const MAX_RADIUS: f32 = 64.0;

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
        let radius = light.radius.min(MAX_RADIUS);
        let (low, high) = self.bounds(light, radius);
        let seen = high.x >= 0 && high.y >= 0 && low.x < self.columns && low.y < self.rows;
        if !(seen && radius > 0.0 && light.pos.is_finite()) {
            return;
        }
        self.cast(light, radius, wall);

        let reach = core::mem::take(&mut self.reach);
        let beam = Beam::new(light, radius, reach.len() - 1);
        let first = self.camera.to_world(self.corner.as_vec2() + TEXEL.as_vec2() / 2.0) - light.pos;
        for y in low.y.max(0)..=high.y.min(self.rows - 1) {
            let (left, row) = self.row(y, low.x, high.x.saturating_add(3));
            for (x, four) in (left..).step_by(4).zip(row.as_chunks_mut::<4>().0) {
                let offset = first + Vec2::new((y + x) as f32, (y - x) as f32) * STEP;
                let Some(levels) = beam.levels(offset, &reach) else { continue };
                let levels = if light.exposed {
                    (levels * (u32x4::from_array(*four) >> 24) + levels) >> 8
                } else {
                    levels
                };
                let added = shine([light.color.to_bits(); 4], cast(levels | levels << 8 | levels << 16));
                *four = cast(cast::<_, u8x16>(*four).saturating_add(cast(added)));
            }
        }
        self.reach = reach;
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

    /// Finds how far the light gets between each two rays: the lesser of the two, so that it never leaks.
    fn cast(&mut self, light: &Light, radius: f32, wall: impl Fn(Vec2, Vec2) -> Option<f32>) {
        let rays = (radius * RAYS) as usize + 16;
        let sector = |offset: Vec2| (bearing(offset) * rays as f32 / 4.0) as usize;
        let (first, count) = light.cone.map_or((0, rays), |(axis, half)| {
            let [from, to] = [-half, half].map(|angle| sector(Vec2::from_angle(angle).rotate(axis)));
            (from, (to + rays - from) % rays + 1)
        });
        let length = |ray: usize| {
            let end = light.pos + direction(4.0 * (ray % rays) as f32 / rays as f32) * radius;
            wall(light.pos, end).unwrap_or(radius)
        };
        self.reach.clear();
        self.reach.resize(rays + 1, 0.0);
        let mut before = length(first);
        for ray in first..first + count {
            let after = length(ray + 1);
            self.reach[ray % rays] = core::mem::replace(&mut before, after).min(after);
        }
        self.reach[rays] = self.reach[rays - 1];
    }

    /// The first and last texel that a light can reach.
    fn bounds(&self, light: &Light, radius: f32) -> (Pixel, Pixel) {
        let centre = (self.camera.to_screen_exact(light.pos) - self.corner.as_vec2()) / TEXEL.as_vec2() - 0.5;
        let furthest = |towards: Vec2| {
            let share = light.cone.map_or(1.0, |(axis, half)| {
                let (edge, along, across) =
                    (Vec2::from_angle(half), axis.dot(towards), axis.perp_dot(towards).abs());
                if along >= edge.x { 1.0 } else { edge.dot(Vec2::new(along, across)).max(0.0) }
            });
            share * radius / (STEP * core::f32::consts::SQRT_2)
        };
        let (right, down) = (Vec2::new(1.0, -1.0).normalize(), Vec2::ONE.normalize());
        let (before, after) =
            (Vec2::new(furthest(-right), furthest(-down)), Vec2::new(furthest(right), furthest(down)));
        (Pixel::nearest(centre - before), Pixel::nearest(centre + after))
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

/// A light's shape, before any shadow.
struct Beam {
    axis: Vec2,
    /// The cosine of half the cone.
    edge: f32,
    softness: f32,
    per_radius: f32,
    sectors: f32,
}

impl Beam {
    fn new(light: &Light, radius: f32, sectors: usize) -> Self {
        // With no cone, every offset is along the axis by more than -2.
        let (axis, edge) =
            light.cone.map_or((Vec2::ZERO, -2.0), |(axis, half)| (axis, Vec2::from_angle(half).x));
        Self { axis, edge, softness: 2.5 / (1.0 - edge), per_radius: 1.0 / radius, sectors: sectors as f32 }
    }

    /// The brightness of four texels in a row from `offset`, out of 128. `None` if none is in the beam.
    #[inline]
    fn levels(&self, offset: Vec2, reach: &[f32]) -> Option<u32x4> {
        let steps = f32x4::from_array([0.0, STEP, 2.0 * STEP, 3.0 * STEP]);
        let (x, y) = (offset.x + steps, offset.y - steps);
        let distance = (x * x + y * y).sqrt() + 1e-6;
        let in_cone = ((x * self.axis.x + y * self.axis.y) / distance - self.edge) * self.softness;
        let level = (1.0 - distance * self.per_radius).fast_max(f32x4::ZERO)
            * in_cone.fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        if level.simd_gt(f32x4::ZERO).none() {
            return None;
        }
        // This is `bearing`, four at a time.
        let share = x / (x.abs() + y.abs() + 1e-9);
        let bearing = y.simd_lt(f32x4::ZERO).select(3.0 + share, 1.0 - share);
        let sectors = (bearing * (self.sectors / 4.0)).fast_trunc_int().to_array();
        let reach =
            f32x4::from_array(sectors.map(|sector| reach.get(sector as usize).copied().unwrap_or(0.0)));
        Some(cast(((level * (level * 70.0 + 58.0)) & distance.simd_lt(reach)).fast_trunc_int()))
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
            for (four, &texel) in fours.iter_mut().zip(&texels[1..]) {
                *four = shine(*four, banded(texel));
            }
            texels.get(1 + fours.len()).into_iter().for_each(|&texel| part(tail, &banded(texel)));
        }
    }
}
