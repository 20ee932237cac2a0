//! A run as a looping GIF. Each frame holds only what has changed, and is enlarged only once it has its palette.

use std::io::{self, Write};

use quantette::{
    PaletteSize,
    color_map::IndexedColorMap,
    deps::palette::Srgb,
    wu::{BinnerU8x3, WuU8x3},
};
use rayon::prelude::*;
use squad_view::Frame;

/// A GIF takes every third tick, which is a delay of five hundredths of a second.
pub const GIF_TICKS: u64 = 3;
/// The size of every palette. Its last index lets the frame before show through.
const COLORS: usize = 128;
const SEE_THROUGH: u8 = (COLORS - 1) as u8;
/// Stands for a pixel that is left as it is. No real one has its top byte set.
const UNCHANGED: u32 = u32::MAX;
/// A pixel is left until one of its channels has changed by more than this.
const UNNOTICED: u8 = 3;
/// Frames are gathered until they have this many pixels, and then compressed on all cores.
const BATCH_PIXELS: usize = 1 << 21;

pub struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    width: usize,
    scale: usize,
    /// Each pixel as it was when it was last written.
    shown: Vec<u32>,
    batch: Vec<Vec<u32>>,
}

impl<W: Write> Gif<W> {
    /// Every frame must be the size of the first.
    pub fn begin(out: W, first: &Frame, scale: u8) -> io::Result<Self> {
        let [width, height] = [first.size().x, first.size().y].map(|side| side as u16 * u16::from(scale));
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let (width, shown) = (first.size().x as usize, first.pixels().to_vec());
        Ok(Self { encoder, width, scale: scale.into(), batch: vec![shown.clone()], shown })
    }

    pub fn push(&mut self, frame: &Frame) -> io::Result<()> {
        let pixels = frame.pixels();
        let change =
            |(&now, &before): (&u32, &u32)| if looks_the_same(now, before) { UNCHANGED } else { now };
        let mut written: Vec<u32> = pixels.iter().zip(&self.shown).map(change).collect();
        // When the camera moves, what is unchanged is speckle, which takes more room than it saves.
        if runs(&written) >= runs(pixels) {
            written.copy_from_slice(pixels);
        }
        for (shown, &written) in self.shown.iter_mut().zip(&written) {
            *shown = if written == UNCHANGED { *shown } else { written };
        }
        self.batch.push(written);
        if self.batch.len() * pixels.len() >= BATCH_PIXELS { self.write_batch() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.write_batch()?;
        self.encoder.into_inner().map_err(io::Error::other)
    }

    fn write_batch(&mut self) -> io::Result<()> {
        let (width, scale) = (self.width, self.scale);
        let frames: io::Result<Vec<_>> =
            self.batch.par_drain(..).map(|pixels| compressed(&pixels, width, scale)).collect();
        frames?
            .iter()
            .try_for_each(|frame| self.encoder.write_lzw_pre_encoded_frame(frame))
            .map_err(io::Error::other)
    }
}

fn compressed(pixels: &[u32], width: usize, scale: usize) -> io::Result<gif::Frame<'static>> {
    let (palette, indices) = quantise(pixels)?;
    let mut frame = gif::Frame {
        width: (width * scale) as u16,
        height: (pixels.len() / width * scale) as u16,
        delay: (GIF_TICKS * 100 / u64::from(squad_core::TICKS_PER_SECOND)) as u16,
        transparent: Some(SEE_THROUGH),
        palette: Some(palette),
        buffer: enlarged(indices, width, scale).into(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    Ok(frame)
}

#[inline]
fn looks_the_same(a: u32, b: u32) -> bool {
    [0, 8, 16]
        .iter()
        .fold(true, |same, shift| same & (((a >> shift) as u8).abs_diff((b >> shift) as u8) <= UNNOTICED))
}

/// How many stretches of one colour there are, less one.
fn runs(pixels: &[u32]) -> u32 {
    pixels.iter().zip(&pixels[1..]).map(|(a, b)| u32::from(a != b)).sum()
}

/// A palette, and each pixel's index in it.
fn quantise(pixels: &[u32]) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let color = |pixel: u32| Srgb::new((pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8);
    let changed: Vec<_> =
        pixels.iter().filter(|&&pixel| pixel != UNCHANGED).map(|&pixel| color(pixel)).collect();
    if changed.is_empty() {
        return Ok((vec![0; 3 * COLORS], vec![SEE_THROUGH; pixels.len()]));
    }
    let histogram = WuU8x3::run_slice(&changed, BinnerU8x3::<32, 32, 32>::new()).map_err(io::Error::other)?;
    let map = histogram.color_map(PaletteSize::from_u16_clamped(SEE_THROUGH.into()));
    let mut palette: Vec<u8> =
        map.palette().iter().flat_map(|color| [color.red, color.green, color.blue]).collect();
    palette.resize(3 * COLORS, 0);
    let index =
        |&pixel: &u32| if pixel == UNCHANGED { SEE_THROUGH } else { map.palette_index(&color(pixel)) };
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

    #[test]
    fn a_slow_fade_is_written_once_it_adds_up() {
        let mut frame = Frame::new(2, 1);
        frame.put(Pixel::new(0, 0), Color::WHITE);
        let mut gif = Gif::begin(Vec::new(), &frame, 1).unwrap();
        for green in 1..=9 {
            frame.put(Pixel::new(1, 0), Color::from_rgb([0, green, 0]));
            gif.push(&frame).unwrap();
        }
        let greens: Vec<_> = gif.batch.iter().filter(|it| it[1] != UNCHANGED).map(|it| it[1] >> 8).collect();
        assert_eq!(greens, [0, 4, 8]);
    }
}
