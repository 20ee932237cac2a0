//! The framebuffer.

use alloc::{vec, vec::Vec};

use crate::{Blend, Color, Pixel};

/// A rectangle of pixels to draw on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    width: u16,
    height: u16,
    pixels: Vec<u32>,
    #[cfg(feature = "tape")]
    tape: Option<Vec<(crate::Sprite, Pixel, Blend)>>,
}

impl Frame {
    /// A black frame.
    pub fn new(width: u16, height: u16) -> Self {
        Self {
            width,
            height,
            pixels: vec![0; usize::from(width) * usize::from(height)],
            #[cfg(feature = "tape")]
            tape: None,
        }
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Pixel {
        Pixel::new(self.width.into(), self.height.into())
    }

    /// Its pixels as `0x00RRGGBB`, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// One pixel, if it is in the frame.
    #[inline]
    pub fn get(&self, at: Pixel) -> Option<Color> {
        self.index(at).map(|index| Color::hex(self.pixels[index]))
    }

    /// Sets one pixel.
    #[inline]
    pub fn put(&mut self, at: Pixel, color: Color) {
        #[cfg(feature = "tape")]
        self.record(|| (crate::Sprite::from_fn(1, 1, Pixel::default(), |_| Some(color)), at, Blend::Opaque));
        if let Some(index) = self.index(at) {
            self.pixels[index] = color.to_bits();
        }
    }

    /// Sets every pixel.
    pub fn clear(&mut self, color: Color) {
        self.pixels.fill(color.to_bits());
    }

    /// Fills a rectangle, given its top-left corner and its size.
    pub fn fill(&mut self, corner: Pixel, size: Pixel, color: Color, blend: Blend) {
        for y in corner.y.max(0)..(corner + size).y.min(self.height.into()) {
            for pixel in self.span(Pixel::new(corner.x, y), size.x).1 {
                *pixel = blend.apply(Color::hex(*pixel), color).to_bits();
            }
        }
    }

    /// Draws rows of `0x00RRGGBB` pixels, each `width` long, from a top-left corner.
    pub fn paste(&mut self, corner: Pixel, width: u16, pixels: &[u32]) {
        for (y, row) in (0..).zip(pixels.chunks(width.max(1).into())) {
            let (cut, span) = self.span(corner + Pixel::new(0, y), row.len() as i32);
            span.copy_from_slice(&row[cut..][..span.len()]);
        }
    }

    /// Overwrites this frame with another, with each pixel `factor` pixels wide and high.
    pub fn enlarge_from(&mut self, source: &Frame, factor: u8) {
        (self.width, self.height) =
            (source.width.saturating_mul(factor.into()), source.height.saturating_mul(factor.into()));
        let (width, factor) = (usize::from(self.width), usize::from(factor));
        self.pixels.resize(width * usize::from(self.height), 0);
        if self.pixels.is_empty() {
            return;
        }
        for (band, row) in
            self.pixels.chunks_mut(width * factor).zip(source.pixels.chunks(source.width.into()))
        {
            let (first, rest) = band.split_at_mut(width);
            first.chunks_mut(factor).zip(row).for_each(|(block, &pixel)| block.fill(pixel));
            rest.chunks_mut(width).for_each(|copy| copy.copy_from_slice(first));
        }
    }

    /// The pixels from the top left of a rectangle on, if all of it is in the frame.
    #[inline]
    pub(crate) fn holding(&mut self, corner: Pixel, size: [u16; 2]) -> Option<&mut [u32]> {
        let index = self.index(corner)?;
        let fits = corner.x + i32::from(size[0]) <= self.width.into()
            && corner.y + i32::from(size[1]) <= self.height.into();
        fits.then(|| &mut self.pixels[index..])
    }

    /// The part of a horizontal run that is in the frame, and how many of its pixels were cut from the left.
    #[inline]
    pub(crate) fn span(&mut self, start: Pixel, length: i32) -> (usize, &mut [u32]) {
        let (left, right) = (start.x.max(0), start.x.saturating_add(length).min(self.width.into()));
        match self.index(Pixel::new(left, start.y)) {
            Some(index) if left < right => {
                (left.abs_diff(start.x) as usize, &mut self.pixels[index..][..(right - left) as usize])
            }
            _ => (0, &mut []),
        }
    }

    #[inline]
    fn index(&self, at: Pixel) -> Option<usize> {
        let inside = (at.x as u32) < self.width.into() && (at.y as u32) < self.height.into();
        inside.then(|| at.y as usize * usize::from(self.width) + at.x as usize)
    }
}

#[cfg(feature = "tape")]
impl Frame {
    /// Starts listing the sprites and single pixels that are drawn, or stops and returns the list.
    #[doc(hidden)]
    pub fn tape(&mut self, on: bool) -> Vec<(crate::Sprite, Pixel, Blend)> {
        core::mem::replace(&mut self.tape, on.then(Vec::new)).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn record(&mut self, stroke: impl Fn() -> (crate::Sprite, Pixel, Blend)) {
        self.tape.iter_mut().for_each(|tape| tape.push(stroke()));
    }
}
