//! Drawing sprites from back to front.

use alloc::vec::Vec;
use core::ops::Index;

use crate::{Blend, Frame, LightMap, Pixel, Shading, Sprite};

/// Names a sprite in the [`Atlas`] that issued it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId(u32);

/// A collection of sprites. Indexing it with an id from another atlas may panic.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    sprites: Vec<Sprite>,
}

impl Atlas {
    /// Adds a sprite.
    pub fn add(&mut self, sprite: Sprite) -> SpriteId {
        self.sprites.push(sprite);
        SpriteId(self.sprites.len() as u32 - 1)
    }
}

impl Index<SpriteId> for Atlas {
    type Output = Sprite;

    #[inline]
    fn index(&self, id: SpriteId) -> &Sprite {
        &self.sprites[id.0 as usize]
    }
}

/// Ties in depth break on everything else that is known, so that the order of pushing never shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    depth: i32,
    at: Pixel,
    sprite: SpriteId,
    blend: Blend,
    shading: Shading,
}

/// Sprites waiting to be drawn in order of depth. It keeps its memory from one frame to the next.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    entries: Vec<Entry>,
}

impl DrawList {
    /// Queues a sprite. A greater `depth` is nearer to the viewer; for a thing at (x, y) it is `x + y`.
    #[inline]
    pub fn push(&mut self, sprite: SpriteId, at: Pixel, depth: f32, blend: Blend) {
        self.entries.push(Entry {
            depth: (depth * 4096.0) as i32,
            at,
            sprite,
            blend,
            shading: Shading::Full,
        });
    }

    /// Queues an opaque sprite with light falling on it.
    #[inline]
    pub fn push_shaded(&mut self, sprite: SpriteId, at: Pixel, depth: f32, shading: Shading) {
        self.entries.push(Entry {
            depth: (depth * 4096.0) as i32,
            at,
            sprite,
            blend: Blend::Opaque,
            shading,
        });
    }

    /// Draws what is queued, furthest first, and empties the list.
    pub fn draw(&mut self, atlas: &Atlas, frame: &mut Frame) {
        self.draw_lit(atlas, &LightMap::default(), frame);
    }

    /// As [`DrawList::draw`], with a light map for upright sprites.
    pub fn draw_lit(&mut self, atlas: &Atlas, lights: &LightMap, frame: &mut Frame) {
        self.entries.sort_unstable();
        for Entry { at, sprite, blend, shading, .. } in self.entries.drain(..) {
            match shading {
                Shading::Full => frame.blit(&atlas[sprite], at, blend),
                _ => frame.blit_shaded(&atlas[sprite], at, shading, lights),
            }
        }
    }
}
