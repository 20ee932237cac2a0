//! Working out a span's surfaces and windows from the topology. Sight, light and collision all read the result.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};

use crate::{
    MaterialId, Span, SpanId, World,
    geometry::{Part, Patch, Plane, Surface, Window},
    topology::{Opening, Rect, Side, Wall},
};

/// An upright strip lower than this is rounding, and is left out.
const THIN: f64 = 1e-9;

/// A height that varies along a stretch, by its values at the two ends.
#[derive(Clone, Copy)]
struct Line([f64; 2]);

impl Line {
    fn level(height: f64) -> Self {
        Self([height; 2])
    }

    fn of(plane: &Plane, ends: [DVec2; 2]) -> Self {
        Self(ends.map(|end| plane.height(end)))
    }

    fn at(self, share: f64) -> f64 {
        self.0[0] + (self.0[1] - self.0[0]) * share
    }

    /// How far along the stretch it crosses another, if it does.
    fn crossing(self, other: Self) -> Option<f64> {
        let [start, end] = [0, 1].map(|end| self.0[end] - other.0[end]);
        (start.min(end) < -THIN && start.max(end) > THIN).then(|| start / (start - end))
    }
}

/// Cuts a stretch wherever two lines of one group cross, so that within each piece they keep their order.
fn pieces<const N: usize>(
    groups: impl Iterator<Item = [Line; N]>,
    cuts: &mut Vec<f64>,
) -> impl Iterator<Item = [f64; 2]> {
    cuts.clear();
    cuts.extend([0.0, 1.0]);
    for lines in groups {
        (0..N).for_each(|first| {
            cuts.extend(lines[..first].iter().filter_map(|other| other.crossing(lines[first])))
        });
    }
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.windows(2).map(|pair| [pair[0], pair[1]]).filter(|[from, to]| to - from > THIN)
}

/// Part of an upright plane: where its two ends are on the ground, and the way that it faces.
#[derive(Clone, Copy)]
struct Strip {
    ends: [DVec2; 2],
    facing: DVec2,
}

impl Strip {
    fn part(self, shares: [f64; 2]) -> Self {
        let [from, to] = self.ends;
        Self { ends: shares.map(|share| if share == 1.0 { to } else { from + (to - from) * share }), ..self }
    }

    /// What lies between two heights, each given at both ends.
    fn between(self, low: [f64; 2], high: [f64; 2]) -> Option<Patch> {
        let ([from, to], high) =
            (self.ends, [0, 1].map(|end| if high[end] - low[end] > THIN { high[end] } else { low[end] }));
        let corners = [from.extend(low[0]), to.extend(low[1]), to.extend(high[1]), from.extend(high[0])];
        (low != high && from != to).then(|| Patch::new(corners, self.facing.extend(0.0)))
    }

    /// A texture whose top left is at a point, as seen from the front.
    fn uv(self, corner: DVec3) -> [Plane; 2] {
        [-self.facing.perp().extend(0.0), DVec3::NEG_Z].map(|axis| Plane::through(corner, axis))
    }
}

struct Builder<'a> {
    world: &'a World,
    id: SpanId,
    span: &'a Span,
    surfaces: Vec<Surface>,
    windows: Vec<Window>,
}

impl World {
    /// `cuts` is working memory.
    pub(crate) fn build_surfaces(&mut self, id: SpanId, cuts: &mut Vec<f64>) {
        let own = &mut self.spans[id.index()];
        self.surface_count -= own.surfaces.len();
        let (mut surfaces, mut windows) =
            (core::mem::take(&mut own.surfaces), core::mem::take(&mut own.windows));
        surfaces.clear();
        windows.clear();

        let span = &self.spans[id.index()];
        let (mut builder, cell) =
            (Builder { world: self, id, span, surfaces, windows }, &self.cells[span.cell.index()]);
        builder.level(&cell.rect, &span.floor, Part::Floor, span.materials[0]);
        builder.level(&cell.rect, &span.ceiling, Part::Ceiling, span.materials[2]);
        for side in Side::ALL {
            let strip = |along| Strip { ends: cell.rect.stretch(side, along), facing: side.inwards() };
            let mut reached = cell.rect.min[1 - side.axis];
            for &(_, portal) in cell.portals.iter().filter(|(own, _)| *own == side) {
                let portal = &self.portals[portal as usize];
                if portal.openings.iter().any(|opening| opening.spans.contains(&id)) {
                    builder.side(strip([reached, portal.along[0]]), &[], cuts);
                    builder.side(strip(portal.along), &portal.openings, cuts);
                    reached = portal.along[1];
                }
            }
            builder.side(strip([reached, cell.rect.max[1 - side.axis]]), &[], cuts);
        }
        span.walls.iter().for_each(|&wall| builder.wall(&cell.rect, wall as usize, cuts));

        let Builder { surfaces, windows, .. } = builder;
        self.surface_count += surfaces.len();
        (self.spans[id.index()].surfaces, self.spans[id.index()].windows) = (surfaces, windows);
    }
}

impl Builder<'_> {
    fn level(&mut self, rect: &Rect, plane: &Plane, part: Part, material: MaterialId) {
        let patch =
            Patch::new(rect.corners().map(|corner| corner.extend(plane.height(corner))), plane.normal);
        let uv = [DVec3::X, DVec3::Y].map(|axis| Plane::through(DVec3::ZERO, axis));
        self.surfaces.push(Surface { patch, part, material, uv, solid: true });
    }

    /// A stretch of a side, from the floor up: solid, then each opening with its door, and solid again.
    fn side(&mut self, whole: Strip, openings: &[Opening], cuts: &mut Vec<f64>) {
        let (world, id) = (self.world, self.id);
        let [floor, ceiling] =
            [&self.span.floor, &self.span.ceiling].map(|plane| Line::of(plane, whole.ends));
        let own = || openings.iter().filter(|opening| opening.spans.contains(&id));
        let beyond = |opening: &Opening| opening.spans[usize::from(opening.spans[0] == id)];
        // Three lines that the opening is above, three that it is below, and the lower edge of its door.
        let lines = |opening: &Opening| {
            let (other, Opening { bottom, top, door, .. }) =
                (&world.spans[beyond(opening).index()], *opening);
            let open = door.map_or(1.0, |door| f64::from(world.doors[door.index()].open));
            let [its_floor, its_ceiling] =
                [&other.floor, &other.ceiling].map(|plane| Line::of(plane, whole.ends));
            [
                floor,
                its_floor,
                Line::level(bottom),
                ceiling,
                its_ceiling,
                Line::level(top),
                Line::level(bottom + (top - bottom) * open),
            ]
        };
        for shares in pieces(own().map(lines), cuts) {
            let strip = whole.part(shares);
            let mut reached = shares.map(|share| floor.at(share));
            for opening in own() {
                let heights = lines(opening).map(|line| shares.map(|share| line.at(share)));
                let low =
                    [0, 1].map(|end| heights[..3].iter().fold(f64::MIN, |most, line| most.max(line[end])));
                let high =
                    [0, 1].map(|end| heights[3..6].iter().fold(f64::MAX, |least, line| least.min(line[end])));
                if strip.between(low, high).is_none() {
                    continue;
                }
                let gap = [0, 1].map(|end| heights[6][end].max(low[end]).min(high[end]));
                self.solid(strip, reached, low);
                self.windows
                    .extend(strip.between(low, gap).map(|patch| Window { patch, to: beyond(opening) }));
                if let Some((door, patch)) = opening.door.zip(strip.between(gap, high)) {
                    let uv = whole.uv(left_end(whole).extend(heights[6][0] + opening.top - opening.bottom));
                    let material = world.doors[door.index()].material;
                    self.surfaces.push(Surface { patch, part: Part::Door(door), material, uv, solid: true });
                }
                reached = high;
            }
            self.solid(strip, reached, shares.map(|share| ceiling.at(share)));
        }
    }

    fn solid(&mut self, strip: Strip, low: [f64; 2], high: [f64; 2]) {
        let (material, uv) = (self.span.materials[1], strip.uv(DVec3::ZERO));
        self.surfaces.extend(strip.between(low, high).map(|patch| Surface {
            patch,
            part: Part::Side,
            material,
            uv,
            solid: true,
        }));
    }

    /// Adds the part of a wall that is in this span. A wall on the cell's side adds only its inward face.
    fn wall(&mut self, rect: &Rect, index: usize, cuts: &mut Vec<f64>) {
        let Wall { ends, bottom, top, material, solid } = self.world.walls[index];
        let Some(shares) = inside(rect, ends) else { return };
        let front = (ends[1] - ends[0]).normalize().perp();
        let mut faces = ArrayVec::from([front, -front]);
        for side in Side::ALL.into_iter().filter(|&side| {
            ends.map(|end| end[side.axis]) == rect.stretch(side, [0.0; 2]).map(|end| end[side.axis])
        }) {
            faces.retain(|facing| facing.dot(side.inwards()) > 0.0);
        }
        for facing in faces {
            let whole = Strip { ends, facing };
            let (strip, uv) = (whole.part(shares), whole.uv(left_end(whole).extend(top)));
            let [floor, ceiling] =
                [&self.span.floor, &self.span.ceiling].map(|plane| Line::of(plane, strip.ends));
            for shares in pieces([[floor, ceiling, Line::level(bottom), Line::level(top)]].into_iter(), cuts)
            {
                let (low, high) = (
                    shares.map(|share| floor.at(share).max(bottom)),
                    shares.map(|share| ceiling.at(share).min(top)),
                );
                let patch = strip.part(shares).between(low, high);
                self.surfaces.extend(patch.map(|patch| Surface {
                    patch,
                    part: Part::Wall(index),
                    material,
                    uv,
                    solid,
                }));
            }
        }
    }
}

fn left_end(Strip { ends: [from, to], facing }: Strip) -> DVec2 {
    if facing.perp().dot(to - from) < 0.0 { from } else { to }
}

/// The shares of a segment at which it enters and leaves a rectangle, edges included.
pub(crate) fn inside(rect: &Rect, [from, to]: [DVec2; 2]) -> Option<[f64; 2]> {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let (before, after, length) =
            (rect.min[axis] - from[axis], rect.max[axis] - from[axis], to[axis] - from[axis]);
        if length != 0.0 {
            enters = enters.max((before / length).min(after / length));
            leaves = leaves.min((before / length).max(after / length));
        } else if before > 0.0 || after < 0.0 {
            return None;
        }
    }
    (leaves - enters > THIN).then_some([enters, leaves])
}
