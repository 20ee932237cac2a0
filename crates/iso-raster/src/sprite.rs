//! Pictures with holes in them, kept as runs of pixels so that drawing never tests one.

use alloc::vec::Vec;

use bytemuck::cast;
use wide::u8x16;

use crate::{Blend, Color, Frame, LightMap, Pixel, color::shine};

/// An upright sprite takes its light from this many pixels below its lowest one, clear of its own shadow.
const FOOT_CLEARANCE: i32 = 5;
/// An upright sprite samples light for at most this many columns. Further columns reuse the last samples.
const LIT_COLUMNS: usize = 124;

/// A row of one colour that silhouettes copy from, since short copies are quicker than short fills.
const DARK: [u32; 32] = [0; 32];

/// How light falls on a sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Shading {
    /// It shows as it was painted.
    #[default]
    Full,
    /// One light falls on all of it.
    Flat(Color),
    /// Each column takes the floor's light at its foot, as a wall's face does. The value is the least light that it gets.
    Upright(Color),
    /// It is black, emissive pixels included.
    Silhouette,
}

/// A picture whose pixels are each either there or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    size: [u16; 2],
    origin: Pixel,
    /// Top to bottom, then left to right.
    runs: Vec<Run>,
    pixels: Vec<u32>,
    /// The pixels that give their own light, by their offsets. They are among the runs too.
    emissive: Vec<(Pixel, Color)>,
    /// For each column from the left, the offset of its lowest pixel.
    feet: Vec<Pixel>,
}

/// Neighbouring pixels in one row, from the sprite's top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    x: u16,
    y: u16,
    length: u16,
    first: u32,
}

impl Sprite {
    /// Asks `paint` for each pixel, counted from the top left. `origin` is the one that lands where the
    /// sprite is drawn.
    pub fn from_fn(
        width: u16,
        height: u16,
        origin: Pixel,
        mut paint: impl FnMut(Pixel) -> Option<Color>,
    ) -> Self {
        let mut sprite = Self {
            size: [width, height],
            origin,
            feet: (0..width.into()).map(|x| Pixel::new(x, 0) - origin).collect(),
            ..Self::default()
        };
        for y in 0..height.into() {
            let mut in_run = false;
            for at in (0..width.into()).map(|x| Pixel::new(x, y)) {
                let color = paint(at);
                match (color, sprite.runs.last_mut()) {
                    (None, _) => {}
                    (Some(_), Some(run)) if in_run => run.length += 1,
                    (Some(_), _) => sprite.runs.push(Run {
                        x: at.x as u16,
                        y: y as u16,
                        first: sprite.pixels.len() as u32,
                        length: 1,
                    }),
                }
                sprite.pixels.extend(color.map(Color::to_bits));
                in_run = color.is_some();
                if in_run {
                    sprite.feet[at.x as usize] = at - origin;
                }
            }
        }
        sprite
    }

    /// A sprite drawn in text, with a character for each pixel. One that `paints` does not list is a hole.
    pub fn from_text(rows: &[&str], origin: Pixel, paints: &[(char, Color)]) -> Self {
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        Self::from_fn(width as u16, rows.len() as u16, origin, |at| {
            let symbol = rows[at.y as usize].chars().nth(at.x as usize)?;
            paints.iter().find(|&&(known, _)| known == symbol).map(|&(_, color)| color)
        })
    }

    /// The same sprite facing the other way, about its origin.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let origin = Pixel::new(i32::from(self.size[0]) - 1 - self.origin.x, self.origin.y);
        let flipped = Self::from_fn(self.size[0], self.size[1], origin, |at| {
            self.get(Pixel::new(origin.x - at.x, at.y - origin.y))
        });
        Self {
            emissive: self.emissive.iter().map(|&(at, color)| (Pixel::new(-at.x, at.y), color)).collect(),
            ..flipped
        }
    }

    /// The same shape in other colours, none of which shows in the dark.
    #[must_use]
    pub fn repainted(&self, paint: impl Fn(Color) -> Color) -> Self {
        let pixels = self.pixels.iter().map(|&bits| paint(Color::hex(bits)).to_bits()).collect();
        Self { pixels, emissive: Vec::new(), ..self.clone() }
    }

    /// The same sprite, in which the pixels of the colours that `glows` accepts show in the dark.
    #[must_use]
    pub fn with_emissive(self, glows: impl Fn(Color) -> bool) -> Self {
        Self { emissive: self.pixels().filter(|&(_, color)| glows(color)).collect(), ..self }
    }

    /// Every pixel that is there, with its offset from the origin.
    pub fn pixels(&self) -> impl Iterator<Item = (Pixel, Color)> {
        self.runs.iter().flat_map(|run| {
            (run.x.into()..)
                .zip(self.run_pixels(run))
                .map(|(x, &bits)| (Pixel::new(x, run.y.into()) - self.origin, Color::hex(bits)))
        })
    }

    /// Whether there is a pixel at this offset from the origin.
    pub fn covers(&self, offset: Pixel) -> bool {
        self.get(offset).is_some()
    }

    /// The pixel at this offset from the origin, if there is one.
    pub fn get(&self, offset: Pixel) -> Option<Color> {
        let Pixel { x, y } = offset + self.origin;
        let after = self.runs.partition_point(|run| (run.y.into(), run.x.into()) <= (y, x));
        let run = self.runs[..after].last().filter(|run| y == run.y.into())?;
        self.run_pixels(run).get(x.abs_diff(run.x.into()) as usize).copied().map(Color::hex)
    }

    #[inline]
    fn run_pixels(&self, run: &Run) -> &[u32] {
        &self.pixels[run.first as usize..][..run.length as usize]
    }
}

impl Frame {
    /// Draws a sprite under a light. Only [`Shading::Upright`] reads the light map.
    pub fn blit_shaded(&mut self, sprite: &Sprite, at: Pixel, shading: Shading, lights: &LightMap) {
        match shading {
            Shading::Full => return self.blit(sprite, at, Blend::Opaque),
            Shading::Silhouette => {
                // Hides the zeros from the optimiser, which would otherwise turn each copy back into a slower fill.
                let dark = core::hint::black_box(&DARK);
                return self.for_each_run(
                    sprite,
                    at,
                    #[inline(always)]
                    |_, span, _| match dark.get(..span.len()) {
                        Some(dark) => copy(span, dark),
                        None => span.fill(0),
                    },
                );
            }
            Shading::Flat(light) => self.blit_lit(sprite, at, |_| [light.to_bits(); 4]),
            Shading::Upright(least) => {
                let mut columns = [least.to_bits(); LIT_COLUMNS + 4];
                lights.around(at + Pixel::new(0, FOOT_CLEARANCE), &sprite.feet, &mut columns);
                for four in columns.as_chunks_mut::<4>().0.iter_mut().take(sprite.feet.len().div_ceil(4)) {
                    *four = cast(cast::<_, u8x16>(*four).max(cast([least.to_bits(); 4])));
                }
                self.blit_lit(sprite, at, |first| four_from(&columns, first.min(LIT_COLUMNS)));
            }
        }
        self.blit_emissive(sprite, at);
    }

    /// Draws only a sprite's emissive pixels, for a floor that has been lit since it was drawn.
    pub fn blit_emissive(&mut self, sprite: &Sprite, at: Pixel) {
        sprite.emissive.iter().for_each(|&(offset, color)| self.put(at + offset, color));
    }

    /// `lights` gives the light on four columns of the sprite, from the one that it is asked about.
    #[inline]
    fn blit_lit(&mut self, sprite: &Sprite, at: Pixel, lights: impl Fn(usize) -> [u32; 4]) {
        self.for_each_run(
            sprite,
            at,
            #[inline(always)]
            |first, span, source| {
                let Some(last) = span.len().checked_sub(4) else {
                    let padded = core::array::from_fn(|next| source.get(next).copied().unwrap_or(0));
                    return span
                        .iter_mut()
                        .zip(shine(padded, lights(first)))
                        .for_each(|(pixel, lit)| *pixel = lit);
                };
                let fours = span.as_chunks_mut::<4>().0.iter_mut().zip(source.as_chunks::<4>().0);
                for (index, (four, &own)) in fours.enumerate() {
                    *four = shine(own, lights(first + 4 * index));
                }
                // The last four pixels may overlap the four before. That is harmless, since both are computed from the sprite.
                if last % 4 != 0 {
                    span[last..].copy_from_slice(&shine(four_from(source, last), lights(first + last)));
                }
            },
        );
    }

    /// Draws a sprite with its origin at `at`.
    #[inline]
    pub fn blit(&mut self, sprite: &Sprite, at: Pixel, blend: Blend) {
        #[cfg(feature = "tape")]
        self.record(|| (sprite.clone(), at, blend));
        match (sprite.size, &sprite.pixels[..], blend) {
            ([1, 1], &[dot], _) => {
                if let Some([pixel, ..]) = self.holding(at - sprite.origin, [1, 1]) {
                    *pixel = blend.apply(Color::hex(*pixel), Color::hex(dot)).to_bits();
                }
            }
            (_, _, Blend::Opaque) => self.for_each_run(
                sprite,
                at,
                #[inline(always)]
                |_, span, source| copy(span, source),
            ),
            (_, _, Blend::Translucent(amount)) => self.blit_translucent(sprite, at, amount),
            (_, _, Blend::Additive) => self.for_each_run(sprite, at, |_, span, source| add(span, source)),
        }
    }

    fn blit_translucent(&mut self, sprite: &Sprite, at: Pixel, amount: u8) {
        self.for_each_run(sprite, at, |_, span, source| {
            for (pixel, &own) in span.iter_mut().zip(source) {
                *pixel = Color::hex(*pixel).mix(Color::hex(own), amount).to_bits();
            }
        });
    }

    /// Calls `draw` for the visible part of each run, with its first column, the frame's pixels and the sprite's.
    fn for_each_run(&mut self, sprite: &Sprite, at: Pixel, draw: impl Fn(usize, &mut [u32], &[u32])) {
        let (corner, width) = (at - sprite.origin, self.size().x as usize);
        if let Some(pixels) = self.holding(corner, sprite.size) {
            for run in &sprite.runs {
                let (x, source) = (usize::from(run.x), sprite.run_pixels(run));
                draw(x, &mut pixels[usize::from(run.y) * width + x..][..source.len()], source);
            }
            return;
        }
        for run in &sprite.runs {
            let (cut, span) = self.span(corner + Pixel::new(run.x.into(), run.y.into()), run.length.into());
            let source = &sprite.run_pixels(run)[cut..][..span.len()];
            draw(usize::from(run.x) + cut, span, source);
        }
    }
}

/// [`Blend::Additive`] for a run, four pixels at a time.
#[inline(always)]
fn add(span: &mut [u32], source: &[u32]) {
    let sum = |under: [u32; 4], over: [u32; 4]| -> [u32; 4] {
        cast(cast::<_, u8x16>(under).saturating_add(cast(over)))
    };
    let ((fours, rest), (own_fours, own_rest)) = (span.as_chunks_mut::<4>(), source.as_chunks::<4>());
    fours.iter_mut().zip(own_fours).for_each(|(four, &own)| *four = sum(*four, own));
    rest.iter_mut()
        .zip(own_rest)
        .for_each(|(pixel, &own)| *pixel = sum([*pixel, 0, 0, 0], [own, 0, 0, 0])[0]);
}

#[inline]
fn four_from(pixels: &[u32], first: usize) -> [u32; 4] {
    pixels[first..].first_chunk().copied().unwrap_or_default()
}

/// Most runs are so short that a call to copy them would cost more than two fixed copies that overlap.
#[inline(always)]
fn copy(span: &mut [u32], source: &[u32]) {
    fn ends<const N: usize>(span: &mut [u32], source: &[u32]) {
        let last = source.len() - N;
        span[..N].copy_from_slice(&source[..N]);
        span[last..][..N].copy_from_slice(&source[last..][..N]);
    }
    match source.len() {
        1 => span[0] = source[0],
        2..=4 => ends::<2>(span, source),
        5..=8 => ends::<4>(span, source),
        9..=16 => ends::<8>(span, source),
        17..=32 => ends::<16>(span, source),
        _ => span.copy_from_slice(source),
    }
}
