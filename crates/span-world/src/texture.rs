//! Pictures to put on surfaces, and painting them from a plan.

use alloc::vec::Vec;

use glam::{Vec2, Vec3};

use crate::{
    Color,
    plan::{Image, Pattern},
};

/// A picture that repeats in both directions. It has at least one texel.
#[derive(Clone, Debug)]
pub struct Texture {
    size: [u16; 2],
    texels: Vec<u32>,
}

impl Texture {
    /// Its width and height.
    #[inline]
    pub fn size(&self) -> [u16; 2] {
        self.size
    }

    /// Its texels as `0xAARRGGBB`, row by row.
    #[inline]
    pub fn texels(&self) -> &[u32] {
        &self.texels
    }

    /// Paints an image that has been checked. `source` is what a relief is of.
    pub(crate) fn paint(image: &Image, size: [u16; 2], source: Option<&Texture>) -> Self {
        let places = || (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y]));
        let texels = match image {
            Image::Pattern { kind, colors: [from, to], repeat, .. } => {
                places().map(|at| from.mix(*to, shade(*kind, at, size, *repeat)).to_bits()).collect()
            }
            Image::Drawing { palette, rows } => {
                let symbols = rows.iter().flat_map(|row| row.chars());
                symbols.map(|symbol| palette.get(&symbol).map_or(0, |color| color.to_bits())).collect()
            }
            Image::Pixels { colors, .. } => colors.iter().map(|color| color.to_bits()).collect(),
            Image::Relief { depth, .. } => {
                places().map(|at| source.map_or(0, |source| source.normal(at, *depth))).collect()
            }
        };
        Self { size, texels }
    }

    /// The texel of a normal map in which brighter is higher.
    fn normal(&self, [x, y]: [u16; 2], depth: f32) -> u32 {
        let [width, height] = self.size.map(usize::from);
        let level = |x: usize, y: usize| {
            Color::hex(self.texels[y % height * width + x % width]).to_vec3().element_sum() / 3.0
        };
        let (x, y) = (usize::from(x) + width, usize::from(y) + height);
        let slope = Vec2::new(level(x + 1, y) - level(x - 1, y), level(x, y - 1) - level(x, y + 1));
        let [red, green, blue] =
            ((-slope * depth).extend(1.0).normalize() * 127.0 + Vec3::splat(128.5)).to_array();
        u32::from_be_bytes([255, red as u8, green as u8, blue as u8])
    }
}

/// How far a texel is from a pattern's first colour to its second.
fn shade(pattern: Pattern, [x, y]: [u16; 2], size: [u16; 2], repeat: [u16; 2]) -> f32 {
    let vector = |pair: [u16; 2]| Vec2::from(pair.map(f32::from));
    let (whole, piece) = ((vector([x, y]) + 0.5) / vector(size), vector(size) / vector(repeat));
    let row = (whole.y * f32::from(repeat[1])) as u32;
    let stagger = if pattern == Pattern::Bricks && row % 2 == 1 { 0.5 } else { 0.0 };
    let grid = whole * vector(repeat) + Vec2::X * stagger;
    let (column, inside) = (grid.x as u32 % u32::from(repeat[0]), grid.fract_gl());
    let from_joint = (inside * piece).min_element();
    let grain = noise(x.into(), y.into());
    match pattern {
        Pattern::Plain => 0.0,
        Pattern::Checker => ((column + row) % 2) as f32,
        Pattern::Bricks | Pattern::Plates if from_joint < 1.0 => 1.0,
        Pattern::Bricks => 0.3 * noise(column, row + 99) + 0.1 * grain,
        Pattern::Plates if from_joint < 2.0 => 0.0,
        Pattern::Plates => 0.15 + 0.15 * noise(column, row + 99) + 0.08 * grain,
        Pattern::Grate => f32::from(from_joint >= 2.0),
        Pattern::Glow => (2.0 * whole.distance(Vec2::splat(0.5))).min(1.0),
        Pattern::Clouds => [(1, 0.6), (2, 0.28), (4, 0.12)]
            .map(|(octave, weight)| {
                weight * smooth_noise(whole, repeat.map(|count| u32::from(count) * octave))
            })
            .iter()
            .sum(),
    }
}

/// Noise on a grid that wraps round, eased between its points.
fn smooth_noise(at: Vec2, counts: [u32; 2]) -> f32 {
    let grid = at * Vec2::new(counts[0] as f32, counts[1] as f32);
    let inside = grid.fract_gl();
    let eased = inside * inside * (3.0 - 2.0 * inside);
    let point = |dx: u32, dy: u32| {
        noise((grid.x as u32 + dx) % counts[0], (grid.y as u32 + dy) % counts[1] + counts[0])
    };
    let [above, below] = [0, 1].map(|dy| point(0, dy) + (point(1, dy) - point(0, dy)) * eased.x);
    above + (below - above) * eased.y
}

/// From 0 to 1, and always the same for the same place.
fn noise(x: u32, y: u32) -> f32 {
    let mixed = x.wrapping_mul(0x9E37_79B1) ^ y.wrapping_mul(0x85EB_CA6B);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 24) as f32 / 255.0
}
