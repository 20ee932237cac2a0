//! Which lights a frame can afford, and which of those keep their shadows: the ones that matter most to its view.

use alloc::vec::Vec;

use span_world::{
    Light, LightId, SpanId, World,
    geometry::{Plane, settled},
};

use crate::{Counters, Lens, visibility::Seen};

#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    /// The lights that reach a span that may be seen. If they are not all affordable, the most relevant are first.
    ranked: Vec<(LightId, Light)>,
    /// A bit set of the lights whose shadows are drawn, by pool index.
    casting: u128,
}

impl Budget {
    pub fn share_out(&mut self, world: &World, lens: &Lens, seen: &[Seen], counters: &mut Counters) {
        let reaching = seen.iter().fold(0, |all, seen| all | bits(world.lights_reaching(seen.span)));
        self.ranked.clear();
        self.ranked
            .extend(world.lights().filter(|&(id, _)| has(reaching, id)).map(|(id, light)| (id, *light)));
        // Lights are summed in this order, so it must not depend on culling, or the rounding would.
        if counters.world.lights > World::LIGHTS_PER_SPAN.min(World::SHADOW_LIGHTS) {
            self.ranked.sort_unstable_by_key(|(_, light)| light.rank(relevance(light, lens)));
        }
        let shining = seen.iter().fold(0, |all, seen| all | bits(self.lights_in(world, seen.span)));
        let asking = || self.lights().filter(|&(id, light)| light.shadows && has(shining, id));
        let casting = bits(asking().take(World::SHADOW_LIGHTS));
        counters.shadows_left_out = asking().count().saturating_sub(World::SHADOW_LIGHTS);
        counters.lights_relevant = shining.count_ones() as usize;
        self.casting = casting;
    }

    pub fn lights_in(&self, world: &World, span: SpanId) -> impl Iterator<Item = (LightId, &Light)> {
        let reaching = bits(world.lights_reaching(span));
        self.lights().filter(move |&(id, _)| has(reaching, id)).take(World::LIGHTS_PER_SPAN)
    }

    pub fn casts(&self, light: LightId) -> bool {
        has(self.casting, light)
    }

    fn lights(&self) -> impl Iterator<Item = (LightId, &Light)> {
        self.ranked.iter().map(|(id, light)| (*id, light))
    }
}

/// Roughly how much a light adds to the picture: its power, times how large its sphere looks, times how far that
/// sphere is within the view. It changes smoothly as the camera or the light moves.
fn relevance(light: &Light, lens: &Lens) -> f32 {
    let (pos, radius) = (settled(light.pos), f64::from(light.radius));
    let within = |plane: &Plane| 1.0 + plane.at(pos) / plane.normal.length() / radius;
    let within = lens.frustum().iter().map(within).fold(1.0, f64::min).max(0.0);
    let area = radius * radius;
    let size = if lens.perspective { area / (area + pos.distance_squared(lens.eye)) } else { area };
    light.power() * (size * within * within) as f32
}

fn bits<'a>(lights: impl Iterator<Item = (LightId, &'a Light)>) -> u128 {
    lights.fold(0, |all, (id, _)| all | 1 << id.slot())
}

fn has(bits: u128, light: LightId) -> bool {
    bits >> light.slot() & 1 == 1
}
