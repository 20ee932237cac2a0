//! Pictures with holes in them, kept as runs of pixels so that drawing never tests one.

use alloc::vec::Vec;

use crate::{Blend, Color, Frame, Pixel};

/// A picture whose pixels are each either there or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    /// Top to bottom, then left to right.
    runs: Vec<Run>,
    pixels: Vec<u32>,
}

/// Neighbouring pixels in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    /// From the sprite's origin.
    offset: Pixel,
    first: u32,
    length: u32,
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
        let mut sprite = Self::default();
        for y in 0..height.into() {
            let mut in_run = false;
            for at in (0..width.into()).map(|x| Pixel::new(x, y)) {
                let color = paint(at);
                match (color, sprite.runs.last_mut()) {
                    (None, _) => {}
                    (Some(_), Some(run)) if in_run => run.length += 1,
                    (Some(_), _) => sprite.runs.push(Run {
                        offset: at - origin,
                        first: sprite.pixels.len() as u32,
                        length: 1,
                    }),
                }
                sprite.pixels.extend(color.map(Color::to_bits));
                in_run = color.is_some();
            }
        }
        sprite
    }

    /// Every pixel that is there, with its offset from the origin.
    pub fn pixels(&self) -> impl Iterator<Item = (Pixel, Color)> {
        self.runs.iter().flat_map(|run| {
            (0..)
                .zip(self.run_pixels(run))
                .map(|(x, &bits)| (run.offset + Pixel::new(x, 0), Color::hex(bits)))
        })
    }

    /// Whether there is a pixel at this offset from the origin.
    pub fn covers(&self, offset: Pixel) -> bool {
        let after = self.runs.partition_point(|run| (run.offset.y, run.offset.x) <= (offset.y, offset.x));
        self.runs[..after]
            .last()
            .is_some_and(|run| run.offset.y == offset.y && run.offset.x.abs_diff(offset.x) < run.length)
    }

    #[inline]
    fn run_pixels(&self, run: &Run) -> &[u32] {
        &self.pixels[run.first as usize..][..run.length as usize]
    }
}

impl Frame {
    /// Draws a sprite with its origin at `at`.
    pub fn blit(&mut self, sprite: &Sprite, at: Pixel, blend: Blend) {
        for run in &sprite.runs {
            let (cut, span) = self.span(at + run.offset, run.length as i32);
            let source = &sprite.run_pixels(run)[cut..][..span.len()];
            if blend == Blend::Opaque {
                span.copy_from_slice(source);
            } else {
                for (pixel, &over) in span.iter_mut().zip(source) {
                    *pixel = blend.apply(Color::hex(*pixel), Color::hex(over)).to_bits();
                }
            }
        }
    }
}
