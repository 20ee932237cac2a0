//! A finished frame, and what is known about each of its pixels.

use alloc::{vec, vec::Vec};

use serde::Serialize;
use span_world::{SpanId, SpriteId, Totals, geometry::Part};

use crate::Timings;

/// The owner of a pixel that nothing covers.
pub(crate) const NOBODY: u32 = u32::MAX;

/// What a pixel shows, behind any glass, smoke or glow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owner {
    /// Part of a span.
    Surface(SpanId, Part),
    /// A sprite.
    Sprite(SpriteId),
}

/// The work of one frame. Compare each count with the same one in `world` to see what was culled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counters {
    /// What the whole world holds.
    pub world: Totals,
    /// Whether portals chose what to draw. They cannot for an orthographic camera, for one that is in solid ground or
    /// has its near plane in a wall, or beyond a bound on the work. Then the partition and the frustum choose.
    pub portal_culling: bool,
    /// Cells that may be seen.
    pub cells_visible: usize,
    /// Spans that may be seen.
    pub spans_visible: usize,
    /// Windows that sight was tested against.
    pub windows_tested: usize,
    /// Windows that it went through.
    pub windows_passed: usize,
    /// Surfaces that faced the camera and were on the screen.
    pub surfaces_drawn: usize,
    /// Sprites that were on the screen and touched a span that may be seen.
    pub sprites_drawn: usize,
    /// Lights that shine in a span that may be seen.
    pub lights_relevant: usize,
    /// The lights that were dropped from those spans for being over the limit, summed over the spans.
    pub light_overflow: usize,
    /// Lights in those spans that want shadows, but were over this frame's limit.
    pub shadows_left_out: usize,
    /// Depth tests. Over the number of pixels, this is the overdraw.
    pub samples: usize,
    /// All zero, unless the frame came from [`Renderer::draw_timed`](crate::Renderer::draw_timed).
    pub timings: Timings,
}

/// A frame.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) width: u16,
    pub(crate) height: u16,
    pub(crate) pixels: Vec<u32>,
    pub(crate) nearness: Vec<f64>,
    /// For each pixel, an index into `owners`.
    pub(crate) ids: Vec<u32>,
    pub(crate) owners: Vec<Owner>,
    pub(crate) perspective: bool,
    pub(crate) counters: Counters,
}

impl Picture {
    pub(crate) fn new(width: u16, height: u16) -> Self {
        let count = usize::from(width) * usize::from(height);
        let (pixels, nearness, ids) = (vec![0; count], vec![0.0; count], vec![NOBODY; count]);
        Self {
            width,
            height,
            pixels,
            nearness,
            ids,
            owners: Vec::new(),
            perspective: true,
            counters: Counters::default(),
        }
    }

    /// Its width and height.
    pub fn size(&self) -> [u16; 2] {
        [self.width, self.height]
    }

    /// Its pixels as `0x00RRGGBB`, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// What a pixel shows, if anything.
    pub fn owner_at(&self, x: u16, y: u16) -> Option<Owner> {
        self.owners.get(self.ids[self.index(x, y)?] as usize).copied()
    }

    /// The depth of a pixel's owner, which means the same for surfaces and sprites.
    pub fn depth_at(&self, x: u16, y: u16) -> Option<f32> {
        let nearness = self.owner_at(x, y).and(self.index(x, y)).map(|index| self.nearness[index])?;
        Some(if self.perspective { 1.0 / nearness } else { -nearness } as f32)
    }

    /// What it took to draw.
    pub fn counters(&self) -> &Counters {
        &self.counters
    }

    fn index(&self, x: u16, y: u16) -> Option<usize> {
        (x < self.width && y < self.height).then(|| usize::from(y) * usize::from(self.width) + usize::from(x))
    }
}
