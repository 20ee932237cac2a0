//! The floor, kept from frame to frame so that only the tiles that are new to the screen are drawn.

use alloc::vec::Vec;

use crate::{Atlas, Blend, Camera, Color, Frame, LightMap, Pixel, Sprite, SpriteId, illuminate::copy_lit};

/// A tile's width and height. Rows of tiles interlock, half of this apart.
const TILE: Pixel = Pixel::new(32, 16);

/// A picture of the floor that wraps round at its edges, a little larger than the screen.
///
/// Each of its sprites must come from one atlas and fill exactly [`Floor::covers`], with its origin at the top.
#[derive(Clone, Debug)]
pub struct Floor {
    void: (Color, Sprite),
    picture: Frame,
    /// The sprite that is cached at each tile position of the picture, row by row.
    shown: Vec<Option<SpriteId>>,
}

impl Floor {
    /// A floor that is of one colour wherever it has no tile.
    pub fn new(void: Color) -> Self {
        let origin = Pixel::new(TILE.x / 2, 0);
        let blank = Sprite::from_fn(TILE.x as u16, TILE.y as u16, origin, |at| {
            Self::covers(at - origin).then_some(void)
        });
        Self { void: (void, blank), picture: Frame::new(0, 0), shown: Vec::new() }
    }

    /// Whether the pixel at this offset from a tile's top corner is part of the tile.
    pub fn covers(offset: Pixel) -> bool {
        let point = Camera::unproject(offset.as_vec2() + 0.5);
        point.min_element() >= 0.0 && point.max_element() < 1.0
    }

    /// Fills a frame of the camera's size. `tiles` gives each of [`Camera::visible_tiles`] its sprite, if any.
    pub fn draw(
        &mut self,
        atlas: &Atlas,
        camera: &Camera,
        tiles: impl Iterator<Item = (Pixel, Option<SpriteId>)>,
        frame: &mut Frame,
    ) {
        self.show(atlas, camera, tiles, frame, |floor, screen, _| screen.copy_from_slice(floor));
    }

    /// The same as [`Floor::draw`] and then [`Frame::illuminate`], and quicker.
    pub fn draw_lit(
        &mut self,
        atlas: &Atlas,
        camera: &Camera,
        tiles: impl Iterator<Item = (Pixel, Option<SpriteId>)>,
        lights: &LightMap,
        frame: &mut Frame,
    ) {
        self.show(atlas, camera, tiles, frame, |floor, screen, at| copy_lit(floor, screen, at, lights));
    }

    /// `copy` gets a run of cached pixels, the run of the frame to write, and the screen position where that starts.
    fn show(
        &mut self,
        atlas: &Atlas,
        camera: &Camera,
        tiles: impl Iterator<Item = (Pixel, Option<SpriteId>)>,
        frame: &mut Frame,
        copy: impl Fn(&[u32], &mut [u32], Pixel),
    ) {
        let size = self.fit(frame.size());
        let origin = camera.to_screen(glam::Vec2::ZERO);
        let scroll = Pixel::new(
            origin.x.wrapping_neg().rem_euclid(size.x),
            origin.y.wrapping_neg().rem_euclid(size.y),
        );
        let wrap = |value: i32, side: i32| {
            value
                + if value < 0 {
                    side
                } else if value >= side {
                    -side
                } else {
                    0
                }
        };
        let screen = Pixel::new(frame.size().x.min(size.x - TILE.x), frame.size().y.min(size.y - TILE.y));
        let shows = |at: Pixel| {
            at.x > -TILE.x / 2 && at.x < screen.x + TILE.x / 2 && at.y > -TILE.y && at.y < screen.y
        };
        for (at, tile) in tiles {
            if !shows(at) {
                continue;
            }
            #[cfg(feature = "tape")]
            tile.into_iter().for_each(|tile| frame.record(|| (atlas[tile].clone(), at, Blend::Opaque)));
            let top = Pixel::new(wrap(at.x + scroll.x, size.x), wrap(at.y + scroll.y, size.y));
            let place = (top.y >> 3) * (size.x >> 5) + (top.x >> 5);
            if core::mem::replace(&mut self.shown[place as usize], tile) != tile {
                let sprite = tile.map_or(&self.void.1, |tile| &atlas[tile]);
                // A tile that hangs over the left edge or the bottom comes back on the other side.
                for (x, y) in [(0, 0), (size.x, 0), (0, -size.y), (size.x, -size.y)] {
                    self.picture.blit(sprite, top + Pixel::new(x, y), Blend::Opaque);
                }
            }
        }
        for y in 0..screen.y {
            let (_, source) = self.picture.span(Pixel::new(0, wrap(y + scroll.y, size.y)), size.x);
            let (_, row) = frame.span(Pixel::new(0, y), screen.x);
            let (before, after) = row.split_at_mut(row.len().min((size.x - scroll.x) as usize));
            copy(&source[scroll.x as usize..][..before.len()], before, Pixel::new(0, y));
            copy(&source[..after.len()], after, Pixel::new(before.len() as i32, y));
        }
    }

    /// Makes the picture large enough that no two tiles on a screen share a place, and returns its size.
    fn fit(&mut self, screen: Pixel) -> Pixel {
        let side =
            |screen: i32, tile: i32| ((screen / tile + 2) * tile).min(i32::from(u16::MAX) / tile * tile);
        let size = Pixel::new(side(screen.x, TILE.x), side(screen.y, TILE.y));
        if self.picture.size() != size {
            self.picture = Frame::new(size.x as u16, size.y as u16);
            self.picture.clear(self.void.0);
            self.shown = alloc::vec![None; (size.x / TILE.x * size.y / (TILE.y / 2)) as usize];
        }
        size
    }
}
