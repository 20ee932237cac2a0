//! Text in a bitmap font, alone or in a panel.

use std::convert::Infallible;

use arrayvec::{ArrayString, ArrayVec};
use embedded_graphics::{
    self as eg,
    mono_font::{
        MonoFont, MonoTextStyle,
        iso_8859_1::{FONT_6X10, FONT_9X15},
    },
    pixelcolor::BinaryColor,
    prelude::*,
    text::{Baseline, Text},
};
use iso_raster::{Blend, Color, Frame, Pixel};

use squad_core::Squad;

use crate::{SCALE, WIDTH, art::palette};

const PADDING: i32 = 8;

pub(super) const PLAIN: Color = Color::hex(0xD8E0EC);
pub(super) const DIM: Color = Color::hex(0x8E9AB0);
pub(super) const GOOD: Color = Color::hex(0x5BE37D);
pub(super) const WARNING: Color = Color::hex(0xF5D547);

/// Text that needs no allocation, with room for a line across the screen.
pub(super) type Words = ArrayString<192>;
/// The lines of a panel, with room for a row for each agent of the largest squad and two dozen more.
pub(super) type Lines = ArrayVec<(Color, Words), { Squad::MAX_AGENTS + 24 }>;

/// As `format!`, for [`Words`]. What does not fit is left out.
macro_rules! words {
    ($($format:tt)*) => {{
        let mut words = $crate::overlay::text::Words::new();
        _ = std::fmt::Write::write_fmt(&mut words, format_args!($($format)*));
        words
    }};
}
pub(super) use words;

/// The smaller font gives a picture at twice its size as many columns as the larger gives one at three times.
fn font(frame: &Frame) -> &'static MonoFont<'static> {
    if frame.size().x < i32::from(WIDTH) * i32::from(SCALE) { &FONT_6X10 } else { &FONT_9X15 }
}

/// From one letter to the next, and from one line to the next.
fn pitch(frame: &Frame) -> Pixel {
    let size = font(frame).character_size;
    Pixel::new(size.width as i32, size.height as i32 + 2)
}

/// Writes text with a shadow, centred on a point.
pub(super) fn label(frame: &mut Frame, centre: Pixel, color: Color, text: &str) {
    let corner = centre - Pixel::new(width(frame, text) / 2, pitch(frame).y / 2);
    write(frame, corner + Pixel::new(1, 1), Color::BLACK, text);
    write(frame, corner, color, text);
}

/// Writes lines on a dark plate whose bottom edge has its middle at a point.
pub(super) fn caption(frame: &mut Frame, bottom: Pixel, color: Color, text: &str) {
    let Some(widest) = text.lines().map(|line| width(frame, line)).max() else { return };
    let size = Pixel::new(widest + PADDING, text.lines().count() as i32 * pitch(frame).y + PADDING / 2);
    frame.fill(bottom - Pixel::new(size.x / 2, size.y), size, palette::VOID, Blend::Translucent(205));
    for (row, line) in (0..).zip(text.lines()) {
        let middle = bottom + Pixel::new(0, PADDING / 2 - size.y + (2 * row + 1) * pitch(frame).y / 2);
        label(frame, middle, if row == 0 { color } else { PLAIN }, line);
    }
}

/// Writes lines on a dark plate. `align` places it in the frame: 0 is the left or top edge, 1 the middle and
/// 2 the right or bottom edge. `inset` moves it in from the top or the bottom. Returns the height taken.
pub(super) fn panel(
    frame: &mut Frame,
    align: [i32; 2],
    inset: i32,
    lines: impl IntoIterator<Item = (Color, impl AsRef<str>), IntoIter: Clone>,
) -> i32 {
    let lines = lines.into_iter();
    let Some(widest) = lines.clone().map(|(_, text)| width(frame, text.as_ref())).max() else { return 0 };
    let size = Pixel::new(widest + 2 * PADDING, lines.clone().count() as i32 * pitch(frame).y + PADDING);
    let spare = frame.size() - size - Pixel::new(2 * PADDING, 2 * (PADDING + inset));
    let corner = Pixel::new(PADDING + spare.x * align[0] / 2, PADDING + inset + spare.y * align[1] / 2);
    frame.fill(corner, size, palette::VOID, Blend::Translucent(205));
    for (row, (color, text)) in (0..).zip(lines) {
        write(
            frame,
            corner + Pixel::new(PADDING, PADDING / 2 + 1 + row * pitch(frame).y),
            color,
            text.as_ref(),
        );
    }
    size.y + PADDING
}

/// Breaks text into lines that fit across a frame.
pub(super) fn wrapped<'a>(
    frame: &Frame,
    color: Color,
    mut text: &'a str,
) -> impl Iterator<Item = (Color, &'a str)> + Clone + use<'a> {
    let columns = ((frame.size().x - 4 * PADDING) / pitch(frame).x).max(1) as usize;
    let next = move || {
        let line;
        (line, text) = text.split_at(text.char_indices().nth(columns).map_or(text.len(), |(index, _)| index));
        (!line.is_empty()).then_some((color, line))
    };
    std::iter::from_fn(next).take(6)
}

fn width(frame: &Frame, text: &str) -> i32 {
    text.chars().count() as i32 * pitch(frame).x
}

fn write(frame: &mut Frame, corner: Pixel, color: Color, text: &str) {
    let style = MonoTextStyle::new(font(frame), BinaryColor::On);
    let Ok(_) = Text::with_baseline(text, Point::zero(), style, Baseline::Top).draw(&mut Pen {
        frame,
        corner,
        color,
    });
}

struct Pen<'a> {
    frame: &'a mut Frame,
    corner: Pixel,
    color: Color,
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        Size::new(self.frame.size().x as u32, self.frame.size().y as u32)
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = eg::Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for eg::Pixel(point, _) in pixels {
            self.frame.put(self.corner + Pixel::new(point.x, point.y), self.color);
        }
        Ok(())
    }
}
