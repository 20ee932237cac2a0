//! A run as a looping GIF. Each frame holds only what has changed, and is enlarged only once it has its palette.

use std::io::{self, Write};

use quantette::{
    PaletteSize,
    color_map::IndexedColorMap,
    deps::palette::Srgb,
    wu::{BinnerU8x3, WuU8x3},
};
use squad_view::Frame;

/// A GIF takes every third tick, which is a delay of five hundredths of a second.
pub const GIF_TICKS: u64 = 3;
/// The last index of every palette, which lets the frame before show through.
const UNCHANGED: u8 = u8::MAX;

pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    scale: usize,
    /// The pixels of the last frame.
    shown: Vec<u32>,
}

impl<W: Write> Gif<W> {
    /// Every frame must be the size of the first.
    pub fn begin(out: W, first: &Frame, scale: u8) -> io::Result<Self> {
        let [width, height] = [first.size().x, first.size().y].map(|side| side as u16 * u16::from(scale));
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        // No pixel has its top byte set, so all of the first frame counts as changed.
        let mut gif = Self { encoder, scale: scale.into(), shown: vec![u32::MAX; first.pixels().len()] };
        gif.push(first).map(|()| gif)
    }

    pub fn push(&mut self, frame: &Frame) -> io::Result<()> {
        let (width, pixels) = (frame.size().x as usize, frame.pixels());
        // When the camera moves, what is unchanged is speckle, which takes more room than it saves.
        let changes =
            pixels.iter().zip(&self.shown).map(|(&now, &before)| if now == before { u32::MAX } else { now });
        let changes: Vec<u32> = changes.collect();
        let written = if runs(&changes) < runs(pixels) { &changes } else { pixels };
        let (palette, indices) = quantise(written)?;
        self.shown.copy_from_slice(pixels);

        let picture = gif::Frame {
            width: (width * self.scale) as u16,
            height: (pixels.len() / width * self.scale) as u16,
            delay: (GIF_TICKS * 100 / u64::from(squad_core::TICKS_PER_SECOND)) as u16,
            transparent: Some(UNCHANGED),
            palette: Some(palette),
            buffer: enlarged(indices, width, self.scale).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&picture).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

/// How many stretches of one colour there are, less one.
fn runs(pixels: &[u32]) -> u32 {
    pixels.iter().zip(&pixels[1..]).map(|(a, b)| u32::from(a != b)).sum()
}

/// A palette of 256 colours, and each pixel's index in it. `u32::MAX` stands for an unchanged pixel.
fn quantise(pixels: &[u32]) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let color = |pixel: u32| Srgb::new((pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8);
    let changed: Vec<_> =
        pixels.iter().filter(|&&pixel| pixel != u32::MAX).map(|&pixel| color(pixel)).collect();
    if changed.is_empty() {
        return Ok((vec![0; 3 * 256], vec![UNCHANGED; pixels.len()]));
    }
    let histogram = WuU8x3::run_slice(&changed, BinnerU8x3::<32, 32, 32>::new()).map_err(io::Error::other)?;
    let map = histogram.color_map(PaletteSize::from_u16_clamped(UNCHANGED.into()));
    let mut palette: Vec<u8> =
        map.palette().iter().flat_map(|color| [color.red, color.green, color.blue]).collect();
    palette.resize(3 * 256, 0);
    let index = |&pixel: &u32| if pixel == u32::MAX { UNCHANGED } else { map.palette_index(&color(pixel)) };
    Ok((palette, pixels.iter().map(index).collect()))
}

fn enlarged(indices: Vec<u8>, width: usize, scale: usize) -> Vec<u8> {
    if scale == 1 {
        return indices;
    }
    let mut large = Vec::with_capacity(indices.len() * scale * scale);
    for row in indices.chunks(width) {
        let start = large.len();
        large.extend(row.iter().flat_map(|&index| std::iter::repeat_n(index, scale)));
        (1..scale).for_each(|_| large.extend_from_within(start..start + width * scale));
    }
    large
}

#[cfg(test)]
mod tests {
    use iso_raster::{Blend, Color, Pixel};

    use super::*;

    #[test]
    fn a_player_sees_every_frame_whole_and_enlarged_though_only_changes_are_written() {
        let mut frames = [(); 4].map(|()| Frame::new(12, 8));
        for (frame, left) in frames.iter_mut().zip([0, 3, 3, 7]) {
            (0..12).for_each(|x| {
                frame.fill(Pixel::new(x, 0), Pixel::new(1, 8), Color::hex(0x1000 * x as u32), Blend::Opaque)
            });
            frame.fill(Pixel::new(left, 2), Pixel::new(2, 2), Color::hex(0xF02010), Blend::Opaque);
        }
        let mut gif = Gif::begin(Vec::new(), &frames[0], 3).unwrap();
        frames[1..].iter().for_each(|frame| gif.push(frame).unwrap());
        let file = gif.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (mut reader, mut screen, mut expected) =
            (options.read_info(&*file).unwrap(), vec![1; 36 * 24], Frame::new(0, 0));
        let mut written = Vec::new();
        for frame in &frames {
            let read = reader.read_next_frame().unwrap().unwrap();
            assert_eq!((read.dispose, read.delay), (gif::DisposalMethod::Keep, 5));
            let opaque =
                screen.iter_mut().zip(read.buffer.as_chunks::<4>().0).filter(|(_, [.., alpha])| *alpha > 0);
            written.push(
                opaque
                    .map(|(pixel, &[red, green, blue, _])| *pixel = u32::from_be_bytes([0, red, green, blue]))
                    .count(),
            );
            expected.enlarge_from(frame, 3);
            assert_eq!(screen, expected.pixels());
        }
        assert_eq!(written, [36 * 24, 72, 0, 72]);
    }
}
