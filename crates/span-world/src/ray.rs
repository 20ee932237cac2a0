//! Rays, which go from span to span through windows.

use glam::{DVec3, Vec3};

use crate::{
    SpanId, World,
    geometry::{Part, Plane, Surface, settled},
    topology::Side,
};

/// Where a ray stops.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point.
    pub point: Vec3,
    /// How far that is from the ray's start.
    pub distance: f32,
    /// The span that the ray was in and the surface that it met, or `None` if it started in solid ground.
    pub surface: Option<(SpanId, Surface)>,
}

impl World {
    /// The first solid thing between two points. A ray that starts in solid ground, or is not finite, hits at once.
    pub fn raycast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.trace(from, to, |wall| wall.solid)
    }

    /// Whether nothing opaque lies between two points. Grates and glass do not count.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.trace(from, to, |wall| self.materials[wall.material.index()].blend.hides()).is_none()
    }

    fn trace(&self, from: Vec3, to: Vec3, stops: impl Fn(&Surface) -> bool) -> Option<Hit> {
        let (start, end) = (settled(from), settled(to));
        let Some(mut id) = self.find_span(start).filter(|_| to.is_finite()) else {
            return Some(Hit { point: from, distance: 0.0, surface: None });
        };
        // The share of the ray before it goes behind a plane.
        let leaves = |plane: &Plane| {
            let (before, after) = (plane.at(start), plane.at(end));
            if after < 0.0 && before > after { before / (before - after) } else { f64::INFINITY }
        };
        let point = |share: f64| start + (end - start) * share;
        // Spans are convex, so a ray enters none of them twice.
        for _ in 0..self.spans.len() {
            let span = &self.spans[id.index()];
            let hit = |share: f64, surface: Option<&Surface>| {
                let point = from + (to - from) * share as f32;
                Some(Hit {
                    point,
                    distance: point.distance(from),
                    surface: surface.map(|surface| (id, *surface)),
                })
            };
            let walls =
                span.surfaces.iter().rev().take_while(|surface| matches!(surface.part, Part::Wall(_)));
            let met = walls.filter(|wall| stops(wall)).map(|wall| (leaves(wall.patch.plane()), wall));
            let met =
                met.filter(|&(share, wall)| (0.0..=1.0).contains(&share) && wall.patch.holds(point(share)));
            if let Some((share, wall)) = met.min_by(|a, b| a.0.total_cmp(&b.0)) {
                return hit(share, Some(wall));
            }

            let rect = &self.cells[span.cell.index()].rect;
            let sides = Side::ALL.map(|side| {
                Plane::through(rect.stretch(side, [0.0; 2])[0].extend(0.0), side.inwards().extend(0.0))
            });
            let bounds =
                sides.into_iter().chain([span.floor, span.ceiling]).map(|plane| (leaves(&plane), plane));
            let (share, exit) =
                bounds.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(share, _)| share <= 1.0)?;
            let faces_back = |plane: &Plane| plane.normal == exit.normal;
            match span
                .windows
                .iter()
                .find(|window| faces_back(window.patch.plane()) && window.patch.holds(point(share)))
            {
                Some(window) => id = window.to,
                None => return hit(share, boundary_at(&span.surfaces, faces_back, point(share))),
            }
        }
        Some(Hit { point: from, distance: 0.0, surface: None })
    }
}

/// The surface on one plane of a span's boundary that a point is in, or that rounding has put it just outside.
fn boundary_at(surfaces: &[Surface], on_plane: impl Fn(&Plane) -> bool, point: DVec3) -> Option<&Surface> {
    let candidates = surfaces
        .iter()
        .filter(|surface| !matches!(surface.part, Part::Wall(_)) && on_plane(surface.patch.plane()));
    let outside =
        |surface: &Surface| (!surface.patch.holds(point), surface.patch.distance_at_least(point).to_bits());
    candidates.min_by_key(|surface| outside(surface))
}
