//! Lighting the floor from the light map, in dithered bands.

use bytemuck::cast;
use wide::{i16x8, u8x16, u16x8};

use crate::{Frame, LightMap, Pixel, color::shine};

/// On the floor, each channel of light falls in bands this wide.
const BAND: u8 = 16;
/// Added before banding, so that each band is dithered into the next along its seam. For each row there is one amount
/// for the two pixels on the left of a texel, and one for the two on its right.
const DITHER: [[u8; 2]; 4] = [[3, 9], [12, 6], [5, 11], [10, 4]];
/// A row is lit in place this many pixels at a time.
const STRETCH: usize = 512;

impl Frame {
    /// Lights everything that has been drawn so far as floor, in dithered bands.
    pub fn illuminate(&mut self, lights: &LightMap) {
        let (width, mut unlit) = (self.size().x, [0; STRETCH]);
        for y in 0..self.size().y {
            let (_, row) = self.span(Pixel::new(0, y), width);
            for (x, stretch) in (0..).step_by(STRETCH).zip(row.chunks_mut(STRETCH)) {
                let unlit = &mut unlit[..stretch.len()];
                unlit.copy_from_slice(stretch);
                copy_lit(unlit, stretch, Pixel::new(x, y), lights);
            }
        }
    }
}

/// Copies a stretch of floor to a place on the screen, and lights it on the way. Beyond the light map it is left unlit.
#[inline]
pub(crate) fn copy_lit(floor: &[u32], screen: &mut [u32], at: Pixel, lights: &LightMap) {
    let (texels, hidden, down) = lights.row_from(at);
    let (screen, beyond) = screen.split_at_mut(screen.len().min((4 * texels.len()).saturating_sub(hidden)));
    let (floor, unlit) = floor.split_at(screen.len());
    beyond.iter_mut().zip(unlit).for_each(|(pixel, &own)| *pixel = own);

    let dither @ [left, right] = DITHER[down % 4];
    let on_four = |texel: u32| -> [u32; 4] {
        cast(banded(cast([texel; 4]), cast([left, left, right, right].map(|amount| [amount; 4]))))
    };
    // The stretch may begin and end within a texel.
    let part = |floor: &[u32], screen: &mut [u32], texel: Option<&u32>, hidden: usize| {
        let Some(&texel) = texel else { return };
        let lights = on_four(texel);
        for ((pixel, &own), &light) in screen.iter_mut().zip(floor).zip(&lights[hidden..]) {
            *pixel = shine([own, 0, 0, 0], [light, 0, 0, 0])[0];
        }
    };
    let cut = ((4 - hidden) % 4).min(screen.len());
    let ((head, screen), (floor_head, floor)) = (screen.split_at_mut(cut), floor.split_at(cut));
    part(floor_head, head, texels.first(), hidden);
    let texels = &texels[usize::from(cut > 0)..];
    let ((fours, tail), (floor, floor_tail)) = (screen.as_chunks_mut::<4>(), floor.as_chunks::<4>());
    part(floor_tail, tail, texels.get(fours.len()), 0);
    let ((groups, fours), (floor_groups, floor)) = (fours.as_chunks_mut::<4>(), floor.as_chunks::<4>());
    for ((group, own), &texels) in groups.iter_mut().zip(floor_groups).zip(texels.as_chunks::<4>().0) {
        *group = if texels == [0; 4] { [[0; 4]; 4] } else { lit(*own, texels, dither) };
    }
    for ((four, &own), &texel) in fours.iter_mut().zip(floor).zip(&texels[4 * groups.len()..]) {
        *four = shine(own, on_four(texel));
    }
}

#[inline]
fn banded(light: u8x16, dither: u8x16) -> u8x16 {
    light.saturating_add(dither) & u8x16::splat(!(BAND - 1))
}

/// [`shine`] for the sixteen pixels of four texels, which are banded together.
#[inline]
fn lit(pixels: [[u32; 4]; 4], texels: [u32; 4], dither: [u8; 2]) -> [[u32; 4]; 4] {
    // A pixel times 256, times twice its light, has the lit pixel in its upper 16 bits.
    let doubled = |amount: u8| -> [u64; 4] {
        let light = banded(cast(texels), u8x16::splat(amount));
        cast([i16x8::from_u8x16_low(light) << 1_u32, i16x8::from_u8x16_high(light) << 1_u32])
    };
    let (left, right) = (doubled(dither[0]), doubled(dither[1]));
    let four = |texel: usize| {
        let half = |pixels: u8x16, light: u64| cast(cast::<_, u16x8>(pixels).mul_keep_high(cast([light; 2])));
        let pixels = cast(pixels[texel]);
        cast(u8x16::narrow_i16x8(
            half(u8x16::interleave_low(u8x16::ZERO, pixels), left[texel]),
            half(u8x16::interleave_high(u8x16::ZERO, pixels), right[texel]),
        ))
    };
    [four(0), four(1), four(2), four(3)]
}
