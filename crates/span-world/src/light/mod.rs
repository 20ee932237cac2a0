//! Lights: a bounded pool of them, and the light that falls on a point.

mod reach;

use alloc::vec::Vec;
use core::cmp::Reverse;

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use self::reach::Reach;
use crate::{
    Color, EditError, Fault, LightId, SpanId, World,
    error::{GAIN, LENGTH, PLACE, rule, within},
    geometry::{Plane, settled},
    pool::Pool,
};

/// A lamp. At distance `d` it gives `color · intensity · (1 - d/radius)²`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Light {
    /// Where it is. In solid ground it lights nothing.
    pub pos: Vec3,
    /// The distance at which it has faded to nothing.
    pub radius: f32,
    /// Its colour.
    pub color: Color,
    /// Multiplies its colour.
    pub intensity: f32,
    /// Whether it casts hard shadows. Without them it lights all of each span that it reaches through open portals.
    #[serde(default)]
    pub shadows: bool,
    /// Narrows it to a beam.
    #[serde(default)]
    pub cone: Option<Cone>,
    /// Moves it to and fro as time passes.
    #[serde(default)]
    pub swing: Option<Swing>,
    /// The seconds that it has left, if it expires.
    #[serde(default)]
    pub lifetime: Option<f32>,
}

/// A beam, which fades over the outer part of its angle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cone {
    /// The way that it points.
    pub direction: Vec3,
    /// From its middle to its edge, in degrees.
    pub half_angle: f32,
}

impl Cone {
    /// The vector `v` and the number `c` for which the beam's share along a unit vector `l` is `v·l - c`, kept from 0 to 1.
    pub fn falloff(&self) -> (Vec3, f32) {
        let edge = libm::cosf(self.half_angle.to_radians());
        let softness = 1.5 / (1.0 - edge);
        (self.direction.normalize() * softness, edge * softness)
    }

    /// For a renderer: four planes that face inwards round all of the beam from a point, with room for rounding. A
    /// beam that is all but half a sphere has none.
    pub fn pyramid(&self, from: Vec3) -> Option<[Plane; 4]> {
        const SPARE: f64 = 0.1;
        let axis = self.direction.as_dvec3().normalize();
        let (sine, cosine) = libm::sincos((f64::from(self.half_angle) + SPARE).to_radians());
        let across = axis.cross(DVec3::Z).normalize_or(DVec3::X);
        let up = axis.cross(across);
        let plane = |side: DVec3| {
            let normal = axis * sine + side * cosine;
            Plane { normal, offset: SPARE - normal.dot(settled(from)) }
        };
        (self.half_angle < 89.0).then(|| [across, -across, up, -up].map(plane))
    }
}

/// An even movement between two points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swing {
    /// Where the light is heading.
    pub to: Vec3,
    /// Where it will head after that.
    pub back: Vec3,
    /// In units a second.
    pub speed: f32,
}

impl Light {
    /// A still lamp with no shadows.
    pub fn new(pos: Vec3, radius: f32, color: Color, intensity: f32) -> Self {
        Self { pos, radius, color, intensity, shadows: false, cone: None, swing: None, lifetime: None }
    }

    /// The same light, casting shadows.
    #[must_use]
    pub fn with_shadows(self) -> Self {
        Self { shadows: true, ..self }
    }

    /// For a renderer: how much light it gives out, as its brightest channel times the share of all
    /// directions that it shines in.
    pub fn power(&self) -> f32 {
        let share = self.cone.map_or(1.0, |cone| (1.0 - libm::cosf(cone.half_angle.to_radians())) / 2.0);
        self.color.to_vec3().max_element() * self.intensity * share
    }

    /// For a renderer: a key that sorts lights from the highest score down, for scores that are not negative.
    /// Ties break on what the lights are, so that their order in the pool decides nothing.
    pub fn rank(&self, score: f32) -> impl Ord + Copy + use<> {
        let (direction, half_angle) = self.cone.map_or((Vec3::ZERO, 0.0), |it| (it.direction, it.half_angle));
        let numbers = [self.pos, direction, Vec3::new(self.radius, self.intensity, half_angle)];
        (
            Reverse(score.abs().to_bits()),
            numbers.map(|it| it.to_array().map(f32::to_bits)),
            self.color.to_bits(),
            self.shadows,
        )
    }

    pub(crate) fn check(&self) -> Result<(), Fault> {
        within("pos", self.pos.to_array(), PLACE)?;
        within("radius", [self.radius], LENGTH)?;
        within("intensity", [self.intensity], GAIN)?;
        within("lifetime", self.lifetime, 0.0..=World::EXTENT)?;
        if let Some(Cone { direction, half_angle }) = self.cone {
            within("cone.direction", direction.to_array(), PLACE)?;
            within("cone.half_angle", [half_angle], 1.0..=90.0)?;
            rule(direction.length() > 1e-6, "cone.direction must point somewhere")?;
        }
        self.swing.map_or(Ok(()), |Swing { to, back, speed }| {
            within("swing", [to, back].into_iter().flat_map(|end| end.to_array()), PLACE)?;
            within("swing.speed", [speed], 0.0..=World::EXTENT)
        })
    }

    /// What falls on a point that faces it.
    fn at(&self, point: Vec3) -> Vec3 {
        let fade = (1.0 - point.distance(self.pos) / self.radius).max(0.0);
        let beam = self.cone.map_or(1.0, |cone| {
            let (axis, edge) = cone.falloff();
            (axis.dot((point - self.pos).normalize_or_zero()) - edge).clamp(0.0, 1.0)
        });
        self.color.to_vec3() * (self.intensity * fade * fade * beam)
    }

    /// The same light a while later.
    fn after(mut self, seconds: f32) -> Self {
        if let Some(Swing { to, back, speed }) = &mut self.swing {
            let mut travel = *speed * seconds;
            for _ in 0..3 {
                let left = self.pos.distance(*to);
                self.pos = self.pos.move_towards(*to, travel).clamp(self.pos.min(*to), self.pos.max(*to));
                if travel < left {
                    break;
                }
                // Whole round trips change nothing.
                travel = libm::fmodf(travel - left, (2.0 * to.distance(*back)).max(1e-6));
                core::mem::swap(to, back);
            }
        }
        Self { lifetime: self.lifetime.map(|left| left - seconds), ..self }
    }
}

/// The light at a point, as red, green and blue, in which 1 shows a surface as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// The span's own.
    pub ambient: Vec3,
    /// That of the lamps, as if the point faced each of them.
    pub lamps: Vec3,
    /// How many lamps light it.
    pub lit_by: u8,
    /// How many more would, but for a shadow.
    pub shadowed: u8,
}

impl Lighting {
    /// All of it.
    pub fn total(&self) -> Vec3 {
        self.ambient + self.lamps
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Lights {
    pub pool: Pool<Light>,
    /// For each place in the pool.
    reaches: Vec<Reach>,
}

impl Lights {
    pub fn new() -> Self {
        Self { pool: Pool::new(World::MAX_LIGHTS), reaches: alloc::vec![Reach::default(); World::MAX_LIGHTS] }
    }

    pub fn cut_short(&self) -> usize {
        self.reaches.iter().filter(|reach| reach.is_cut_short).count()
    }

    /// A bit for each light that is in solid ground.
    pub fn buried(&self) -> u128 {
        bits(
            self.pool
                .iter()
                .map(|(key, _)| key.slot as usize)
                .filter(|&slot| self.reaches[slot].spans.is_empty()),
        )
    }
}

fn bits(slots: impl Iterator<Item = usize>) -> u128 {
    slots.fold(0, |all, slot| all | 1 << slot)
}

#[inline]
fn slots(bits: u128) -> impl Iterator<Item = usize> {
    let rest = |bits: u128| (bits != 0).then_some(bits);
    core::iter::successors(rest(bits), move |bits| rest(bits & (bits - 1)))
        .map(|bits| bits.trailing_zeros() as usize)
}

impl World {
    /// Adds a light.
    pub fn add_light(&mut self, light: Light) -> Result<LightId, EditError> {
        light.check()?;
        let key = self.lights.pool.add(light)?;
        self.relight(1 << key.slot);
        Ok(LightId(key))
    }

    /// Changes a light. That costs next to nothing unless its position, its radius or its shadows change.
    pub fn set_light(&mut self, id: LightId, light: Light) -> Result<(), EditError> {
        light.check()?;
        let old = core::mem::replace(self.lights.pool.get_mut(id.0)?, light);
        if (old.pos, old.radius, old.shadows, old.cone)
            != (light.pos, light.radius, light.shadows, light.cone)
        {
            self.relight(1 << id.slot());
        }
        Ok(())
    }

    /// Removes a light.
    pub fn remove_light(&mut self, id: LightId) -> Result<(), EditError> {
        self.lights.pool.remove(id.0).map(|_| self.relight(1 << id.slot()))
    }

    /// Every light, in the order of the pool.
    pub fn lights(&self) -> impl Iterator<Item = (LightId, &Light)> {
        self.lights.pool.iter().map(|(key, light)| (LightId(key), light))
    }

    /// The lights that reach a span, in the order of the pool. If there are more than
    /// [`World::LIGHTS_PER_SPAN`], it is that many of the most powerful.
    #[inline]
    pub fn lights_in(&self, span: SpanId) -> impl Iterator<Item = (LightId, &Light)> {
        self.strongest(span, |light| light.power() * light.radius * light.radius)
    }

    /// For a renderer: every light that reaches a span, however many, in the order of the pool.
    #[inline]
    pub fn lights_reaching(&self, span: SpanId) -> impl Iterator<Item = (LightId, &Light)> {
        self.lights_among(self.span(span).map_or(0, |span| span.lights))
    }

    /// The lights that fall on a point with no shadow in their way, of those that [`World::light_at`] counts.
    pub fn lights_on(&self, point: Vec3) -> impl Iterator<Item = (LightId, &Light)> {
        self.lights_near(point).filter(|&(.., is_clear)| is_clear).map(|(id, light, _)| (id, light))
    }

    #[inline]
    fn lights_among(&self, bits: u128) -> impl Iterator<Item = (LightId, &Light)> {
        slots(bits).filter_map(|slot| self.lights.pool.at(slot)).map(|(key, light)| (LightId(key), light))
    }

    fn strongest(
        &self,
        span: SpanId,
        strength: impl Fn(&Light) -> f32,
    ) -> impl Iterator<Item = (LightId, &Light)> {
        let mut chosen = self.span(span).map_or(0, |span| span.lights);
        if chosen.count_ones() as usize > Self::LIGHTS_PER_SPAN {
            let mut all: ArrayVec<_, { Self::MAX_LIGHTS }> =
                self.lights_among(chosen).map(|(id, light)| (id, light.rank(strength(light)))).collect();
            all.sort_unstable_by_key(|&(_, rank)| rank);
            chosen = bits(all.iter().take(Self::LIGHTS_PER_SPAN).map(|(id, _)| id.slot()));
        }
        self.lights_among(chosen)
    }

    /// The strongest lights that have a point in range, each with whether no shadow is in its way.
    fn lights_near(&self, point: Vec3) -> impl Iterator<Item = (LightId, &Light, bool)> {
        let holds = move |planes: &[Plane]| planes.iter().all(|plane| plane.at(settled(point)) >= 0.0);
        self.span_at(point).into_iter().flat_map(move |span| {
            let strongest = self.strongest(span, move |light| light.at(point).max_element());
            strongest.filter(move |(_, light)| light.at(point) != Vec3::ZERO).map(move |(id, light)| {
                (id, light, self.shafts(id, span).any(holds) && !self.wall_shadows(id).any(holds))
            })
        })
    }

    /// For a renderer: the convex parts of a span that a light gets into, which do not overlap.
    ///
    /// Each is what lies in front of all its planes. With no planes, it is the whole span.
    #[inline]
    pub fn shafts(&self, light: LightId, span: SpanId) -> impl Iterator<Item = &[Plane]> {
        self.lights.reaches[light.slot()].shafts_in(span)
    }

    /// For a renderer: the convex shadows that walls cut out of a light's shafts.
    #[inline]
    pub fn wall_shadows(&self, light: LightId) -> impl Iterator<Item = &[Plane]> {
        self.lights.reaches[light.slot()].shadows()
    }

    /// The light at a point, for a game to reason about. It counts the [`World::LIGHTS_PER_SPAN`] that are
    /// strongest there, with their shadows, and depends on no camera. In solid ground there is none.
    pub fn light_at(&self, point: Vec3) -> Lighting {
        let Some(span) = self.span_at(point) else { return Lighting::default() };
        let mut lighting = Lighting { ambient: self.spans[span.index()].ambient, ..Lighting::default() };
        for (_, light, is_clear) in self.lights_near(point) {
            if is_clear {
                (lighting.lamps, lighting.lit_by) = (lighting.lamps + light.at(point), lighting.lit_by + 1);
            } else {
                lighting.shadowed += 1;
            }
        }
        lighting
    }

    pub(crate) fn advance_lights(&mut self, seconds: f32) {
        for slot in 0..self.lights.pool.slots() {
            let Some((key, light)) = self.lights.pool.at(slot) else { continue };
            _ = match light.after(seconds) {
                Light { lifetime: Some(..=0.0), .. } => self.remove_light(LightId(key)),
                later => self.set_light(LightId(key), later),
            };
        }
    }

    /// Works out again where some lights reach.
    pub(crate) fn relight(&mut self, changed: u128) {
        for slot in slots(changed) {
            let light = self.lights.pool.at(slot).map(|(_, light)| (*light, self.span_at(light.pos)));
            let (reach, bit) = (&mut self.lights.reaches[slot], 1 << slot);
            reach.withdraw(&mut self.spans, bit);
            if let Some((light, Some(source))) = light {
                reach.spread(&light, source, &mut self.spans, &self.materials, bit);
            }
        }
    }
}
