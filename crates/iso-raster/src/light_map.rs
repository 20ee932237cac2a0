//! The light that falls on the floor under each pixel of the screen.

use alloc::vec::Vec;

use glam::Vec2;

use crate::{
    Camera, Color, Frame, Light, Pixel,
    light::{bearing, direction},
};

/// A light fades in this many steps, with a dithered seam between them.
const BANDS: f32 = 7.0;
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// The share of each band that is dithered into the next.
const SEAM: f32 = 0.55;
/// A light casts this many rays all round for each tile of its radius, so they end about two pixels apart.
const RAYS: f32 = 56.0;
const MAX_RADIUS: f32 = 64.0;

/// The light on the floor, for one frame. It keeps its memory from one frame to the next.
///
/// It has one value for every two pixels of a row, which is a square on the floor, and it is fixed to the
/// floor so that its dither does not crawl as the camera moves.
#[derive(Clone, Debug)]
pub struct LightMap {
    camera: Camera,
    /// The screen position of the first value.
    corner: Pixel,
    columns: i32,
    rows: i32,
    /// Blue, green, red and exposure.
    texels: Vec<[u8; 4]>,
    /// For the light being added, the squared distance that it reaches between each two of its rays.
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
        self.camera = *camera;
        self.corner = Pixel::new(-(camera.to_screen(Vec2::ZERO).x & 1), 0);
        self.columns = camera.size().x.clamp(0, u16::MAX.into()) / 2 + 2;
        self.rows = camera.size().y.clamp(0, u16::MAX.into()) + i32::from(Self::MARGIN);
        self.texels.clear();
        self.texels.resize(self.columns as usize * self.rows as usize, texel(ambient, exposure));
    }

    /// Sets the light and exposure of one tile, given the screen position of its top corner.
    pub fn fill_tile(&mut self, top: Pixel, ambient: Color, exposure: u8) {
        let top = top - self.corner;
        for down in 0..16 {
            let half = (down + 1).min(16 - down);
            self.row(top.y.saturating_add(down), top.x / 2 - half, top.x / 2 + half - 1)
                .1
                .fill(texel(ambient, exposure));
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
        // With no cone, every offset is along the axis by more than -2.
        let (axis, edge) =
            light.cone.map_or((Vec2::ZERO, -2.0), |(axis, half)| (axis, Vec2::from_angle(half).x));
        self.cast(light.pos, radius, |ray| axis.dot(ray) > edge - 0.1, wall);

        let reach = core::mem::take(&mut self.reach);
        let (per_bearing, softness) = ((reach.len() - 1) as f32 / 4.0, 2.5 / (1.0 - edge));
        let floor = self.corner - self.camera.to_screen(Vec2::ZERO);
        let (first, step) =
            (self.camera.to_world(self.corner.as_vec2() + Vec2::new(1.0, 0.5)) - light.pos, 1.0 / 16.0);
        let bands: [Color; BANDS as usize + 2] = core::array::from_fn(|band| {
            let level = (band as f32 / BANDS).min(1.0);
            Color::BLACK.mix(light.color, (255.0 * level * (0.45 + 0.55 * level)) as u8)
        });
        for y in low.y.max(0)..=high.y.min(self.rows - 1) {
            let dither =
                BAYER[((floor.y + y) & 3) as usize].map(|rank| 0.5 + SEAM * (f32::from(rank) / 16.0 - 0.5));
            let (left, row) = self.row(y, low.x, high.x);
            for (x, texel) in (left..).zip(row) {
                let offset = first + Vec2::new((y + x) as f32, (y - x) as f32) * step;
                let squared = offset.length_squared();
                if squared >= reach[(bearing(offset) * per_bearing) as usize] {
                    continue;
                }
                let distance = offset.length() + 1e-6;
                let level = (1.0 - distance / radius)
                    * ((axis.dot(offset) / distance - edge) * softness).clamp(0.0, 1.0);
                let color =
                    bands[(level * BANDS + dither[((floor.x >> 1).wrapping_add(x) & 3) as usize]) as usize];
                let added = if light.exposed { Color::BLACK.mix(color, texel[3]) } else { color }
                    .to_bits()
                    .to_le_bytes();
                *texel = core::array::from_fn(|channel| texel[channel].saturating_add(added[channel]));
            }
        }
        self.reach = reach;
    }

    /// The light on the floor under a pixel. Beyond the map it is that of the nearest edge.
    #[inline]
    pub fn at(&self, pixel: Pixel) -> Color {
        let at = pixel - self.corner;
        let index = at.y.min(self.rows - 1).max(0) as usize * self.columns as usize
            + (at.x / 2).min(self.columns - 1).max(0) as usize;
        self.texels.get(index).map_or(Color::BLACK, |&texel| Color::hex(u32::from_le_bytes(texel)))
    }

    /// The mean of four values from a pixel downwards, which evens out the dither.
    pub(crate) fn around(&self, pixel: Pixel) -> Color {
        let [a, b, c, d] = [(0, 0), (0, 1), (2, 1), (-2, 2)].map(|(x, y)| self.at(pixel + Pixel::new(x, y)));
        a.mix(b, 128).mix(c.mix(d, 128), 128)
    }

    /// Finds how far the light gets between each two rays: the lesser of the two, so that it never leaks.
    fn cast(
        &mut self,
        pos: Vec2,
        radius: f32,
        wanted: impl Fn(Vec2) -> bool,
        wall: impl Fn(Vec2, Vec2) -> Option<f32>,
    ) {
        let rays = (radius * RAYS) as u32 + 16;
        let length = |ray: u32| {
            let ray = direction(4.0 * ray as f32 / rays as f32);
            if wanted(ray) { wall(pos, pos + ray * radius).unwrap_or(radius).min(radius) } else { 0.0 }
        };
        self.reach.clear();
        self.reach.extend((0..=rays).map(length));
        for ray in 0..rays as usize {
            let least = self.reach[ray].min(self.reach[ray + 1]);
            self.reach[ray] = least * least;
        }
        self.reach[rays as usize] = self.reach[rays as usize - 1];
    }

    /// The first and last value that a light can reach.
    fn bounds(&self, light: &Light, radius: f32) -> (Pixel, Pixel) {
        // A tile along either of the floor's diagonals is 8√2 values, across the screen or down it.
        let centre = (self.camera.to_screen_exact(light.pos) - self.corner.as_vec2()) * Vec2::new(0.5, 1.0);
        let furthest = |towards: Vec2| {
            let share = light.cone.map_or(1.0, |(axis, half)| {
                let (edge, along, across) =
                    (Vec2::from_angle(half), axis.dot(towards), axis.perp_dot(towards).abs());
                if along >= edge.x { 1.0 } else { edge.dot(Vec2::new(along, across)).max(0.0) }
            });
            share * radius * 8.0 * core::f32::consts::SQRT_2 + 1.0
        };
        let (right, down) = (Vec2::new(1.0, -1.0).normalize(), Vec2::ONE.normalize());
        let (before, after) =
            (Vec2::new(furthest(-right), furthest(-down)), Vec2::new(furthest(right), furthest(down)));
        (Pixel::nearest(centre - before), Pixel::nearest(centre + after))
    }

    /// The values of a row from one column to another that are in the map, and the first one's column.
    fn row(&mut self, y: i32, left: i32, right: i32) -> (i32, &mut [[u8; 4]]) {
        let (left, right) = (left.max(0), right.min(self.columns - 1));
        if !(0..self.rows).contains(&y) || left > right {
            return (0, &mut []);
        }
        (left, &mut self.texels[y as usize * self.columns as usize..][left as usize..=right as usize])
    }
}

fn texel(light: Color, exposure: u8) -> [u8; 4] {
    (light.to_bits() | u32::from(exposure) << 24).to_le_bytes()
}

impl Frame {
    /// Lights everything that has been drawn so far as floor.
    pub fn illuminate(&mut self, lights: &LightMap) {
        let width = self.size().x;
        for (y, texels) in (0..).zip(lights.texels.chunks(lights.columns.max(1) as usize)) {
            let (_, row) = self.span(Pixel::new(0, y), width);
            let shine = |pixel: &mut u32, texel: [u8; 4]| {
                *pixel = Color::hex(*pixel).lit_by(Color::hex(u32::from_le_bytes(texel))).to_bits()
            };
            let (odd, rest) = row.split_at_mut((lights.corner.x.unsigned_abs() as usize).min(row.len()));
            odd.iter_mut().for_each(|pixel| shine(pixel, texels[0]));
            let (pairs, last) = rest.as_chunks_mut::<2>();
            for (pair, &texel) in pairs.iter_mut().zip(&texels[odd.len()..]) {
                pair.iter_mut().for_each(|pixel| shine(pixel, texel));
            }
            last.iter_mut()
                .zip(texels.iter().skip(odd.len() + pairs.len()))
                .for_each(|(pixel, &texel)| shine(pixel, texel));
        }
    }
}
