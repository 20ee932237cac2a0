//! Lines and ellipses, one pixel thick.

use glam::Vec2;

use crate::{Color, Frame, Pixel};

/// An ellipse is drawn as this many straight pieces.
const PIECES: u8 = 48;

impl Frame {
    /// Draws a line with both of its ends. Its cost is bounded by the frame's size, not by its length.
    pub fn line(&mut self, from: Pixel, to: Pixel, color: Color) {
        let steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
        let turned = |pixel: Pixel| if steep { Pixel::new(pixel.y, pixel.x) } else { pixel };
        let (first, last) = (turned(from).min(turned(to)), turned(from).max(turned(to)));
        let slope = (f64::from(last.y) - f64::from(first.y)) / f64::from(first.x.abs_diff(last.x).max(1));
        for x in first.x.max(0)..=last.x.min(turned(self.size()).x) {
            let y = f64::from(first.y) + slope * (f64::from(x) - f64::from(first.x)) + 0.5;
            if y >= 0.0 {
                self.put(turned(Pixel::new(x, y as i32)), color);
            }
        }
    }

    /// Draws the outline of an ellipse, given its half width and half height.
    pub fn ellipse(&mut self, centre: Pixel, radii: Vec2, color: Color) {
        let turn =
            |piece: u8| Vec2::from_angle(core::f32::consts::TAU * f32::from(piece) / f32::from(PIECES));
        let mut from = centre + Pixel::nearest(turn(0) * radii);
        for piece in 1..=PIECES {
            let to = centre + Pixel::nearest(turn(piece) * radii);
            self.line(from, to, color);
            from = to;
        }
    }
}
