//! Where one light gets to: the spans that it reaches through open portals, and the shafts by which it enters them.
//!
//! A shaft is bounded by planes through the light and the edges of the windows on its way. So shadows are exact, and
//! are worked out when a light or a door moves, with no ray for each pixel.

use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::{
    Light, Material, Span, SpanId, World,
    geometry::{Part, Patch, Plane, settled},
};

/// Where a light would need more planes than this for one shaft, it shines on without shadows.
const PLANES: usize = 16;
/// A wall's shadow begins this far behind it, clear of any surface that it lies on.
const CLEARANCE: f64 = 1e-4;

#[derive(Clone, Debug, Default)]
pub(super) struct Reach {
    /// Whether a limit has cost it some of its shadows.
    pub is_cut_short: bool,
    pub spans: Vec<SpanId>,
    /// In order of span, each with its planes. One with none fills its span.
    shafts: Vec<(SpanId, Range<usize>)>,
    shadows: Vec<Range<usize>>,
    planes: Vec<Plane>,
}

impl Reach {
    #[inline]
    pub fn shafts_in(&self, span: SpanId) -> impl Iterator<Item = &[Plane]> {
        let own = self.shafts[self.shafts.partition_point(|shaft| shaft.0 < span)..]
            .iter()
            .take_while(move |shaft| shaft.0 == span);
        own.map(|(_, planes)| &self.planes[planes.clone()])
    }

    #[inline]
    pub fn shadows(&self) -> impl Iterator<Item = &[Plane]> {
        self.shadows.iter().map(|planes| &self.planes[planes.clone()])
    }

    /// Takes the light's bit out of the spans that have it.
    pub fn withdraw(&mut self, spans: &mut [Span], bit: u128) {
        self.spans.drain(..).for_each(|span| spans[span.index()].lights &= !bit);
        self.shafts.clear();
        self.shadows.clear();
        self.planes.clear();
        self.is_cut_short = false;
    }

    /// Puts the light's bit into the spans that it reaches.
    pub fn spread(
        &mut self,
        light: &Light,
        source: SpanId,
        spans: &mut [Span],
        materials: &[Material],
        bit: u128,
    ) {
        let (pos, radius) = (settled(light.pos), f64::from(light.radius));
        // A light with no shadows gets round corners, through windows that its beam does not point at.
        let beam = light.cone.filter(|_| light.shadows).and_then(|cone| cone.pyramid(light.pos));
        // Light passes only through the front of a window, which also prevents cycles.
        let lit = |patch: &Patch| {
            let is_outside = |side: &Plane| patch.corners().iter().all(|&corner| side.at(corner) < 0.0);
            patch.plane().at(pos) > 0.0
                && patch.distance_at_least(pos) < radius
                && !beam.iter().flatten().any(is_outside)
        };
        let mut lit_spans = LitSpans { spans, bit, reached: &mut self.spans };
        if light.shadows {
            self.is_cut_short = !cast(pos, source, lit, &mut self.shafts, &mut self.planes, &mut lit_spans);
        } else {
            lit_spans.add(source);
        }
        // So far, only the spans that the light fills whole are marked.
        lit_spans.flood(lit);
        self.shafts.retain(|&(span, _)| !lit_spans.has(span));
        self.shafts.extend(lit_spans.reached.iter().map(|&span| (span, 0..0)));
        self.shafts.sort_unstable_by_key(|(span, planes)| (*span, planes.start));
        self.shafts.iter().for_each(|&(span, _)| lit_spans.add(span));
        if light.shadows {
            self.add_wall_shadows(pos, spans, materials, lit);
        }
    }

    fn add_wall_shadows(
        &mut self,
        pos: DVec3,
        spans: &[Span],
        materials: &[Material],
        lit: impl Fn(&Patch) -> bool,
    ) {
        let walls = |span: &SpanId| {
            let surfaces = spans[span.index()].surfaces.iter().filter(|it| matches!(it.part, Part::Wall(_)));
            surfaces
                .filter(|it| materials[it.material.index()].blend.hides() && lit(&it.patch))
                .map(|it| &it.patch)
        };
        if self.spans.iter().flat_map(walls).count() > World::WALL_SHADOWS {
            self.is_cut_short = true;
            // The bits of a number that is not negative are in its order.
            let nearest =
                |span: &SpanId| walls(span).map(|wall| wall.distance_at_least(pos).abs().to_bits()).min();
            self.spans.sort_unstable_by_key(|span| (nearest(span), *span));
        }
        for wall in self.spans.iter().flat_map(walls).take(World::WALL_SHADOWS) {
            let (first, behind) = (self.planes.len(), wall.plane().flipped());
            self.planes.push(Plane { offset: behind.offset - CLEARANCE, ..behind });
            self.planes.extend(wall.cone_from(pos));
            self.shadows.push(first..self.planes.len());
        }
    }
}

/// The spans that have one light's bit.
struct LitSpans<'a> {
    spans: &'a mut [Span],
    bit: u128,
    reached: &'a mut Vec<SpanId>,
}

impl LitSpans<'_> {
    fn has(&self, span: SpanId) -> bool {
        self.spans[span.index()].lights & self.bit != 0
    }

    fn add(&mut self, span: SpanId) {
        if !self.has(span) {
            self.spans[span.index()].lights |= self.bit;
            self.reached.push(span);
        }
    }

    /// Adds every span that lit windows lead on to.
    fn flood(&mut self, lit: impl Fn(&Patch) -> bool) {
        let mut done = 0;
        while let Some(&from) = self.reached.get(done) {
            for index in 0..self.spans[from.index()].windows.len() {
                let window = &self.spans[from.index()].windows[index];
                if !self.has(window.to) && lit(&window.patch) {
                    self.add(window.to);
                }
            }
            done += 1;
        }
    }
}

/// Follows the light from window to window, nearest first, and returns whether it kept within the limits.
/// Each span into which it could not be followed goes to `unfollowed`.
fn cast(
    pos: DVec3,
    source: SpanId,
    lit: impl Fn(&Patch) -> bool,
    shafts: &mut Vec<(SpanId, Range<usize>)>,
    planes: &mut Vec<Plane>,
    unfollowed: &mut LitSpans<'_>,
) -> bool {
    shafts.push((source, 0..0));
    let mut done = 0;
    while let Some((from, own)) = shafts.get(done).cloned() {
        for index in 0..unfollowed.spans[from.index()].windows.len() {
            let window = &unfollowed.spans[from.index()].windows[index];
            if !lit(&window.patch) {
                continue;
            }
            let Some(cutting) = cutting(&window.patch, &planes[own.clone()]) else { continue };
            let first = planes.len();
            planes.extend(window.patch.cone_from(pos).chain(cutting));
            if planes.len() - first <= PLANES && shafts.len() < World::SHAFTS {
                shafts.push((window.to, first..planes.len()));
            } else {
                planes.truncate(first);
                unfollowed.add(window.to);
            }
        }
        done += 1;
    }
    unfollowed.reached.is_empty()
}

/// Returns the planes of a shaft that clip a window, or `None` if they clip all of it away.
fn cutting(window: &Patch, planes: &[Plane]) -> Option<ArrayVec<Plane, PLANES>> {
    type Outline = ArrayVec<DVec3, { 4 + 2 * PLANES }>;
    let (mut first, mut second, mut cutting) = (Outline::new(), Outline::new(), ArrayVec::new());
    // Outlines are large, so the two trade places by reference.
    let (mut outline, mut kept) = (&mut first, &mut second);
    outline.extend(*window.corners());
    for plane in planes {
        let (any_outside, any_inside) = outline
            .iter()
            .map(|&corner| plane.at(corner))
            .fold((false, false), |(outside, inside), at| (outside | (at < 0.0), inside | (at > 0.0)));
        if !any_inside {
            return None;
        }
        if any_outside {
            kept.clear();
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let (before, after) = (plane.at(from), plane.at(to));
                let crossing =
                    ((before < 0.0) != (after < 0.0)).then(|| from.lerp(to, before / (before - after)));
                if before >= 0.0 {
                    _ = kept.try_push(from);
                }
                if let Some(corner) = crossing {
                    _ = kept.try_push(corner);
                }
            }
            core::mem::swap(&mut outline, &mut kept);
            cutting.push(*plane);
        }
    }
    Some(cutting)
}
