//! Which spans may be seen, and through what part of the screen. It never leaves out one that is.

use alloc::{collections::VecDeque, vec::Vec};

use arrayvec::ArrayVec;
use glam::{DVec3, Vec2, Vec3};
use span_world::{
    CellId, SpanId, World,
    geometry::{Part, Patch, Plane},
};

use crate::{Counters, Lens, lens::Gradient, region::Window};

/// Portal culling gives up after this many tests, since a loop of portals can keep widening the view.
const WINDOW_TESTS: usize = 1 << 20;
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Seen {
    pub span: SpanId,
    pub window: Window,
    queued: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Visibility {
    /// Roughly nearest first.
    pub seen: Vec<Seen>,
    /// The windows that sight went through, each with the part of the screen in which it did.
    pub passed: Vec<(Patch, Window)>,
    /// For each span, its index in `seen`. Only the entries in use are reset, so unseen spans cost nothing.
    places: Vec<u32>,
    queue: VecDeque<usize>,
    cells: Vec<CellId>,
}

impl Visibility {
    pub fn look(
        &mut self,
        world: &World,
        lens: &Lens,
        eye: Vec3,
        screen: &Window,
        cull: bool,
        counters: &mut Counters,
    ) {
        self.forget(counters.world.spans);
        counters.portal_culling =
            cull && lens.perspective && self.flood(world, lens, eye, screen, counters).is_some();
        if !counters.portal_culling {
            self.forget(counters.world.spans);
            let frustum = lens.frustum();
            let wanted = |min, max| !cull || frustum.iter().all(|plane| reaches(min, max, plane));
            world.cells_from(eye.truncate(), wanted, |cell| {
                world.spans_of(cell).for_each(|span| self.widen(span, screen))
            });
        }

        let spans = || self.seen.iter().filter_map(|seen| world.span(seen.span));
        self.cells.clear();
        self.cells.extend(spans().map(|span| span.cell()));
        self.cells.sort_unstable();
        self.cells.dedup();
        counters.light_overflow =
            spans().map(|span| span.lights_in_reach().saturating_sub(World::LIGHTS_PER_SPAN)).sum();
        (counters.cells_visible, counters.spans_visible, counters.windows_passed) =
            (self.cells.len(), self.seen.len(), self.passed.len());
    }

    /// Whether a span of a cell that touches a rectangle of the ground plan may be seen.
    pub fn touches(&self, world: &World, min: Vec2, max: Vec2) -> bool {
        let mut found = false;
        let wanted = |low: Vec2, high: Vec2| low.cmple(max).all() && min.cmple(high).all();
        world.cells_from(min, wanted, |cell| {
            found |= world.spans_of(cell).any(|span| self.places[span.index()] != UNSEEN)
        });
        found
    }

    fn forget(&mut self, spans: usize) {
        self.seen.drain(..).for_each(|seen| self.places[seen.span.index()] = UNSEEN);
        self.places.resize(spans, UNSEEN);
        self.passed.clear();
        self.queue.clear();
    }

    /// `None` if portals cannot tell what is seen.
    fn flood(
        &mut self,
        world: &World,
        lens: &Lens,
        eye: Vec3,
        screen: &Window,
        counters: &mut Counters,
    ) -> Option<()> {
        self.widen(world.span_at(eye)?, screen);
        let ([_, far], reach) = (lens.range(), lens.near_reach());
        while let Some(place) = self.queue.pop_front() {
            self.seen[place].queued = false;
            let (span, through) = (world.span(self.seen[place].span)?, self.seen[place].window.clone());
            // Where the near plane cuts into a boundary, the camera sees past it.
            let mut boundary =
                span.surfaces().iter().filter(|surface| !matches!(surface.part, Part::Wall(_)));
            if boundary.any(|surface| {
                (0.0..reach).contains(&surface.patch.plane().at(lens.eye))
                    && surface.patch.distance_at_least(lens.eye) < reach
            }) {
                return None;
            }
            counters.windows_tested += span.windows().len();
            (counters.windows_tested < WINDOW_TESTS).then_some(())?;
            for window in span.windows() {
                let Some(sheet) = lens.sheet(window.patch.plane()) else { continue };
                let bounds: ArrayVec<Gradient, 5> =
                    window.patch.edges().chain([far]).map(|edge| lens.on(&sheet, &edge)).collect();
                if let Some(narrowed) = through.narrowed(&bounds) {
                    self.widen(window.to, &narrowed);
                    self.passed.push((window.patch, narrowed));
                }
            }
        }
        Some(())
    }

    fn widen(&mut self, span: SpanId, window: &Window) {
        let place = &mut self.places[span.index()];
        if *place == UNSEEN {
            *place = self.seen.len() as u32;
            self.seen.push(Seen { span, window: Window::default(), queued: false });
        }
        let seen = &mut self.seen[*place as usize];
        let joined = seen.window.joined(window);
        if core::mem::replace(&mut seen.window, joined) != seen.window
            && !core::mem::replace(&mut seen.queued, true)
        {
            self.queue.push_back(*place as usize);
        }
    }
}

/// Whether any of a rectangle of the ground plan, at any height, is in front of a plane.
fn reaches(min: Vec2, max: Vec2, plane: &Plane) -> bool {
    let (min, max) = (min.extend(-World::EXTENT).as_dvec3(), max.extend(World::EXTENT).as_dvec3());
    plane.at(DVec3::select(plane.normal.cmpgt(DVec3::ZERO), max, min)) >= 0.0
}
