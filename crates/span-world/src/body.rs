//! Upright bodies: what they stand on, and how they slide along walls.

use glam::{DVec2, DVec3, Vec2, Vec3};

use crate::{
    SpanId, World,
    geometry::{Surface, settled},
    topology::Rect,
};

/// A move is split into at most this many steps of half a radius. Any distance beyond that is dropped.
const STRIDES: f64 = 4096.0;
/// A body in a corner is pushed from one wall and then another.
const PUSHES: usize = 4;
/// An overlap this shallow is rounding.
const TOUCH: f64 = 1e-3;

/// An upright cylinder.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// How near to a wall its middle may come.
    pub radius: f32,
    /// The headroom that it needs.
    pub height: f32,
    /// The highest step that it walks up.
    pub step: f32,
}

impl Body {
    /// A body.
    pub const fn new(radius: f32, height: f32, step: f32) -> Self {
        Self { radius, height, step }
    }
}

/// A floor that a body can stand on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Support {
    /// The span that it is the floor of.
    pub span: SpanId,
    /// The height of the floor there.
    pub floor: f32,
    /// The height of the ceiling there.
    pub ceiling: f32,
}

impl World {
    /// The highest floor that is no more than a step above the feet, if the body has headroom over it.
    pub fn support(&self, feet: Vec3, body: Body) -> Option<Support> {
        let point = settled(feet);
        let heights = |span: SpanId| {
            let own = &self.spans[span.index()];
            (
                span,
                own.floor.height(feet.truncate().as_dvec2()),
                own.ceiling.height(feet.truncate().as_dvec2()),
            )
        };
        let reachable = self
            .spans_of(self.find_cell(point)?)
            .map(heights)
            .filter(|&(_, floor, _)| floor <= point.z + f64::from(body.step));
        let (span, floor, ceiling) = reachable.last()?;
        let headroom = ceiling - floor.max(feet.z.into());
        (headroom + TOUCH >= body.height.into()).then_some(Support {
            span,
            floor: floor as f32,
            ceiling: ceiling as f32,
        })
    }

    /// Moves a body along the ground plan, sliding on walls and walking up steps and slopes, and returns its feet.
    ///
    /// It never moves down: fall towards [`World::support`] as your game sees fit.
    pub fn slide(&self, mut feet: Vec3, motion: Vec2, body: Body) -> Vec3 {
        if !(motion.is_finite() && feet.is_finite() && (0.01..=Self::EXTENT).contains(&body.radius)) {
            return feet;
        }
        let half = f64::from(body.radius) / 2.0;
        let motion = motion.as_dvec2().clamp_length_max(STRIDES * half);
        let strides = libm::ceil(motion.length() / half).max(1.0);
        for _ in 0..strides as u32 {
            let mut next = settled(feet) + (motion / strides).extend(0.0);
            let mut pushed = 0;
            while let Some(push) = self.deepest_push(next, body) {
                (next, pushed) = (next + push.extend(0.0), pushed + 1);
                if pushed > PUSHES {
                    return feet;
                }
            }
            // A body that began inside one wall may have been pushed through another.
            if pushed > 0 && self.crosses(settled(feet), next, body) {
                break;
            }
            let next = (next - settled(Vec3::ZERO)).as_vec3().with_z(feet.z);
            let Some(support) = self.support(next, body) else { break };
            feet = next.with_z(feet.z.max(support.floor));
        }
        feet
    }

    /// The push out of the wall that a body overlaps most. Resolving that wall first keeps it from snagging on seams.
    fn deepest_push(&self, feet: DVec3, body: Body) -> Option<DVec2> {
        let (centre, radius) = (feet.truncate(), f64::from(body.radius));
        let (mut least, mut push) = (radius - TOUCH, None);
        self.walls_facing(feet, radius, |surface| {
            if let Some(away) = nearest_in_band(surface, feet, body).map(|nearest| centre - nearest)
                && away.length() < least
            {
                least = away.length();
                push = Some(away.normalize_or(surface.patch.plane().normal.truncate()) * (radius - least));
            }
        });
        push
    }

    /// Whether a body's middle goes through a wall on its way from one place to another.
    fn crosses(&self, from: DVec3, to: DVec3, body: Body) -> bool {
        let mut crosses = false;
        self.walls_facing(from, from.distance(to), |surface| {
            let (before, after) = (surface.patch.plane().at(from), surface.patch.plane().at(to));
            let meets = |at: DVec3| {
                nearest_in_band(surface, at, body)
                    .is_some_and(|nearest| nearest.distance(at.truncate()) < TOUCH)
            };
            crosses |= after < 0.0 && meets(from.lerp(to, before / (before - after)));
        });
        crosses
    }

    /// Calls `visit` with the solid upright surfaces that face a point, of those in the cells near it.
    fn walls_facing(&self, point: DVec3, reach: f64, mut visit: impl FnMut(&Surface)) {
        let faces =
            |it: &&Surface| it.solid && it.patch.plane().normal.z == 0.0 && it.patch.plane().at(point) > 0.0;
        self.spans_touching(Rect::around(point.truncate(), reach), |span| {
            self.spans[span.index()].surfaces.iter().filter(faces).for_each(&mut visit)
        });
    }
}

/// The nearest point of an upright surface in plan view, if the surface is between step height and head height there.
fn nearest_in_band(surface: &Surface, feet: DVec3, body: Body) -> Option<DVec2> {
    let (low, high) = (feet.z + f64::from(body.step) + TOUCH, feet.z + f64::from(body.height) - TOUCH);
    // Whichever way round the corners go, the first and last are at one end and the other two at the other.
    let [a, b, c, d] = *surface.patch.corners();
    let along = (b - a).truncate();
    let share = (along.dot((feet - a).truncate()) / along.length_squared()).clamp(0.0, 1.0);
    let (one, other) = (a.lerp(b, share), d.lerp(c, share));
    (one.z.max(other.z) > low && one.z.min(other.z) < high).then_some(one.truncate())
}
