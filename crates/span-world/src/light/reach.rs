//! Where one light gets to: the spans that it reaches through open portals, and the shafts by which it enters them.
//!
//! A shaft is bounded by planes through the light and the edges of the windows on its way. So shadows are exact, and
//! are worked out when a light or a door moves, with no ray for each pixel.

use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::{
    Light, Material, Span, SpanId,
    geometry::{Part, Patch, Plane, settled},
};

/// A light that needs more shafts or wall shadows than this, or more planes for one shaft, goes without shadows.
const SHAFTS: usize = 1024;
const PLANES: usize = 16;
/// A wall's shadow begins this far behind it, clear of any surface that it lies on.
const CLEARANCE: f64 = 1e-4;

#[derive(Clone, Debug, Default)]
pub(super) struct Reach {
    /// Whether it has shadows, and so shafts.
    pub casts: bool,
    pub spans: Vec<SpanId>,
    /// In order of span, each with its planes.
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
        own.map(|(_, planes)| &self.planes[planes.clone()]).chain((!self.casts).then_some(&[][..]))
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
        // Light only ever goes out through the front of a window, which also keeps it from going round in circles.
        let lit = |patch: &Patch| patch.plane().at(pos) > 0.0 && patch.distance_at_least(pos) < radius;
        if self.casts && self.cast(pos, source, spans, materials, lit).is_some() {
            self.spans.iter().for_each(|span| spans[span.index()].lights |= bit);
            return;
        }
        self.withdraw(spans, bit);
        self.casts = false;
        self.spans.push(source);
        spans[source.index()].lights |= bit;
        let mut done = 0;
        while let Some(&from) = self.spans.get(done) {
            for index in 0..spans[from.index()].windows.len() {
                let window = &spans[from.index()].windows[index];
                if spans[window.to.index()].lights & bit == 0 && lit(&window.patch) {
                    self.spans.push(window.to);
                    spans[window.to.index()].lights |= bit;
                }
            }
            done += 1;
        }
    }

    /// `None` if it is too intricate.
    fn cast(
        &mut self,
        pos: DVec3,
        source: SpanId,
        spans: &[Span],
        materials: &[Material],
        lit: impl Fn(&Patch) -> bool,
    ) -> Option<()> {
        self.shafts.push((source, 0..0));
        let mut done = 0;
        while let Some((from, planes)) = self.shafts.get(done).cloned() {
            for window in spans[from.index()].windows.iter().filter(|window| lit(&window.patch)) {
                let Some(cutting) = cutting(&window.patch, &self.planes[planes.clone()]) else { continue };
                let first = self.planes.len();
                self.planes.extend(window.patch.cone_from(pos).chain(cutting));
                self.shafts.push((window.to, first..self.planes.len()));
                (self.planes.len() - first <= PLANES && self.shafts.len() <= SHAFTS).then_some(())?;
            }
            done += 1;
        }
        self.shafts.sort_unstable_by_key(|(span, planes)| (*span, planes.start));
        self.spans.extend(self.shafts.chunk_by(|a, b| a.0 == b.0).map(|shafts| shafts[0].0));

        for wall in self.spans.iter().flat_map(|span| &spans[span.index()].surfaces) {
            if matches!(wall.part, Part::Wall(_))
                && materials[wall.material.index()].blend.hides()
                && lit(&wall.patch)
            {
                let (first, behind) = (self.planes.len(), wall.patch.plane().flipped());
                self.planes.extend(
                    [Plane { offset: behind.offset - CLEARANCE, ..behind }]
                        .into_iter()
                        .chain(wall.patch.cone_from(pos)),
                );
                self.shadows.push(first..self.planes.len());
                (self.shadows.len() <= SHAFTS).then_some(())?;
            }
        }
        Some(())
    }
}

/// Those of a shaft's planes that cut something off a window, or `None` if they leave nothing of it.
fn cutting(window: &Patch, planes: &[Plane]) -> Option<ArrayVec<Plane, PLANES>> {
    type Outline = ArrayVec<DVec3, { 4 + 2 * PLANES }>;
    let (mut outline, mut cutting) = (Outline::from_iter(*window.corners()), ArrayVec::new());
    for plane in planes {
        let (least, most) = outline
            .iter()
            .map(|&corner| plane.at(corner))
            .fold((0.0_f64, 0.0_f64), |(least, most), at| (least.min(at), most.max(at)));
        if most == 0.0 {
            return None;
        }
        if least < 0.0 {
            let mut kept = Outline::new();
            for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let (before, after) = (plane.at(from), plane.at(to));
                let crossing =
                    ((before < 0.0) != (after < 0.0)).then(|| from.lerp(to, before / (before - after)));
                (before >= 0.0)
                    .then_some(from)
                    .into_iter()
                    .chain(crossing)
                    .for_each(|corner| _ = kept.try_push(corner));
            }
            outline = kept;
            cutting.push(*plane);
        }
    }
    Some(cutting)
}
