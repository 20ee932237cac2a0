//! The isometric projection, and the part of it that is on the screen.

use glam::Vec2;

use crate::Pixel;

/// Half the width and half the height of a floor tile, in pixels.
const HALF_TILE: Vec2 = Vec2::new(16.0, 8.0);

/// A view of the world. It scrolls by whole pixels, so that the picture never shimmers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the top-left corner of the screen is, in projected pixels, before and after rounding.
    exact: Vec2,
    corner: Pixel,
    size: Pixel,
}

impl Camera {
    /// A view of `size` pixels with a point of the world in its middle.
    pub fn centred_on(world: Vec2, size: Pixel) -> Self {
        let exact = Self::project(world) - Pixel::new(size.x / 2, size.y / 2).as_vec2();
        Self { exact, corner: Pixel::nearest(exact), size }
    }

    /// The size of the screen.
    pub fn size(&self) -> Pixel {
        self.size
    }

    /// A point or a direction of the world, in pixels.
    #[inline]
    pub fn project(world: Vec2) -> Vec2 {
        Vec2::new(world.x - world.y, world.x + world.y) * HALF_TILE
    }

    /// A point or a direction in pixels, on the floor of the world.
    #[inline]
    pub fn unproject(pixels: Vec2) -> Vec2 {
        let halves = pixels / HALF_TILE;
        Vec2::new(halves.y + halves.x, halves.y - halves.x) / 2.0
    }

    /// Where a point of the world is on the screen. It keeps its place on the floor as the camera moves.
    #[inline]
    pub fn to_screen(&self, world: Vec2) -> Pixel {
        // Neither is large enough to overflow.
        let Pixel { x, y } = Pixel::nearest(Self::project(world));
        Pixel::new(x - self.corner.x, y - self.corner.y)
    }

    /// Where to draw something that moves with the camera. It rounds once, since rounding both positions would make it shake.
    #[inline]
    pub fn to_screen_moving(&self, world: Vec2) -> Pixel {
        Pixel::nearest(Self::project(world) - self.exact)
    }

    /// Where a point of the world is on the screen, in fractions of a pixel.
    #[inline]
    pub fn to_screen_exact(&self, world: Vec2) -> Vec2 {
        Self::project(world) - self.corner.as_vec2()
    }

    /// The point of the floor under a point of the screen.
    #[inline]
    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        Self::unproject(screen + self.corner.as_vec2())
    }

    /// Whether a position on the screen is within `margin` pixels of being seen.
    #[inline]
    pub fn shows(&self, at: Pixel, margin: i32) -> bool {
        let far = self.size + Pixel::new(margin, margin);
        at.x >= margin.saturating_neg() && at.y >= margin.saturating_neg() && at.x < far.x && at.y < far.y
    }

    /// The column and row of every tile that may be seen if it is `height` pixels tall, furthest first, with
    /// the screen position of its top corner.
    pub fn visible_tiles(&self, height: u16) -> impl Iterator<Item = ([i32; 2], Pixel)> + use<> {
        let (corner, end) = (self.corner, self.corner + self.size + Pixel::new(0, height.into()));
        // A tile's top corner is at (16·across, 8·down), where across = x - y and down = x + y.
        let (left, right) = (corner.x.div_euclid(16), end.x.div_euclid(16) + 1);
        let (top, bottom) = (corner.y.div_euclid(8) - 1, end.y.div_euclid(8));
        (top..bottom + 1).flat_map(move |down| {
            let first = left + ((left + down) & 1);
            (0..(right - first + 2) >> 1).map(move |step| {
                let across = first + 2 * step;
                let at = Pixel::new(
                    across.wrapping_mul(16).wrapping_sub(corner.x),
                    down.wrapping_mul(8).wrapping_sub(corner.y),
                );
                ([(down + across) >> 1, (down - across) >> 1], at)
            })
        })
    }
}
