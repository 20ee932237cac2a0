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

/// Equal depths are ordered by the other fields, so the picture does not depend on the order of `push` calls.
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
    /// Depths above indices, and room to sort them.
    order: [Vec<u64>; 2],
}

impl DrawList {
    /// A list with room for this many sprites.
    pub fn with_capacity(sprites: usize) -> Self {
        Self { entries: Vec::with_capacity(sprites), ..Self::default() }
    }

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
        self.sort();
        for &key in &self.order[0] {
            let Entry { at, sprite, blend, shading, .. } = self.entries[key as u32 as usize];
            match shading {
                Shading::Full => frame.blit(&atlas[sprite], at, blend),
                _ => frame.blit_shaded(&atlas[sprite], at, shading, lights),
            }
        }
        self.entries.clear();
    }

    /// Radix-sorts by depth, which pays off with hundreds of bullets, and then sorts equal depths by comparison.
    fn sort(&mut self) {
        const DIGIT: u32 = 10;
        let Self { entries, order: [order, spare] } = self;
        let (furthest, nearest) = entries
            .iter()
            .fold((i32::MAX, i32::MIN), |(low, high), entry| (low.min(entry.depth), high.max(entry.depth)));
        let key = |(index, entry): (u64, &Entry)| u64::from(entry.depth.abs_diff(furthest)) << 32 | index;
        order.clear();
        order.reserve(entries.capacity());
        order.extend((0..).zip(&*entries).map(key));
        spare.reserve(entries.capacity().saturating_sub(spare.len()));
        spare.resize(order.len(), 0);
        let bits = u64::BITS - nearest.abs_diff(furthest).leading_zeros();
        for shift in (32..bits).step_by(DIGIT as usize) {
            let digit = |key: u64| (key >> shift) as usize % (1 << DIGIT);
            let mut starts = [0_u32; 1 << DIGIT];
            order.iter().for_each(|&key| starts[digit(key)] += 1);
            starts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
            for &key in &*order {
                spare[starts[digit(key)] as usize] = key;
                starts[digit(key)] += 1;
            }
            core::mem::swap(order, spare);
        }
        for tied in order.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|tied| tied.len() > 1) {
            tied.sort_unstable_by_key(|&key| &entries[key as u32 as usize]);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_radix_sort_agrees_with_comparing(
            pushed in prop::collection::vec((prop_oneof![-40.0_f32..40.0, Just(3.0), any::<f32>()], 0..4, 0..3_u32), 0..200),
        ) {
            let mut list = DrawList::default();
            pushed.iter().for_each(|&(depth, x, sprite)| list.push(SpriteId(sprite), Pixel::new(x, 0), depth, Blend::Opaque));
            list.sort();
            let sorted: Vec<Entry> = list.order[0].iter().map(|&key| list.entries[key as u32 as usize]).collect();
            list.entries.sort();
            prop_assert_eq!(sorted, list.entries);
        }
    }
}
