//! Lighting the floor from the light map, in dithered bands.

use bytemuck::cast;
use wide::{i16x8, u8x16, u16x8};

use crate::{Color, Frame, LightMap, Pixel, color::shine};

/// On the floor, each channel of light falls in bands this wide.
const BAND: u8 = 16;
/// Added before banding, so that each band is dithered into the next along its seam. For each row there is one amount
/// for the two pixels on the left of a texel, and one for the two on its right.
const DITHER: [[u8; 2]; 4] = [[3, 9], [12, 6], [5, 11], [10, 4]];

impl Frame {
    /// Lights everything that has been drawn so far as floor, in dithered bands.
    pub fn illuminate(&mut self, lights: &LightMap) {
        let width = self.size().x;
        for y in 0..self.size().y {
            let Some((texels, hidden, down)) = lights.for_row(y) else { return };
            let dither @ [left, right] = DITHER[down % 4];
            let on_four = |texel: u32| -> [u32; 4] {
                cast(banded(cast([texel; 4]), cast([left, left, right, right].map(|amount| [amount; 4]))))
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
            part(head, &on_four(texels[0])[hidden..]);
            let (groups, last_fours) = fours.as_chunks_mut::<4>();
            for (group, &texels) in groups.iter_mut().zip(texels[1..].as_chunks::<4>().0) {
                *group = if texels == [0; 4] { [[0; 4]; 4] } else { lit(*group, texels, dither) };
            }
            for (four, &texel) in last_fours.iter_mut().zip(&texels[1 + 4 * groups.len()..]) {
                *four = shine(*four, on_four(texel));
            }
            texels.get(1 + fours.len()).into_iter().for_each(|&texel| part(tail, &on_four(texel)));
        }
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
