//! The lights of a dark level: torches, glows, lamps and muzzle flashes. The simulation never reads them.

use iso_raster::{BakedLight, Camera, Color, Light, LightMap};
use squad_core::{Cell, Sim, TeamId, Vec2};

use crate::{
    art::palette,
    effects::{Effects, Kind},
    fog::{Fog, Sight},
    lamp::{LAMPS, Lamp, Lamps},
    look::{Look, LookParam, Tint},
};

/// No blast throws its light further than this.
const BLAST_REACH: f32 = 9.5;
/// Only this many agents on the screen carry lights, so that a crowd does not cost a frame.
const LIT_AGENTS: usize = 20;
/// Only this many blasts on the screen give light.
const LIT_BLASTS: usize = 6;
/// No lamp further than this from the middle of the screen lights any of it.
const LAMP_RANGE: i32 = 24;
/// What is known fades out over its last tile, so that the fog has no hard edge. This is the percentage of its light
/// that a tile keeps, by how many of its four neighbours are unknown.
const FADING: [u16; 5] = [100, 60, 40, 30, 25];

/// The shadows of this many lamps are kept. Any more on one screen are worked out each frame.
const BAKED_LAMPS: usize = 48;

/// How far a blast of some radius throws its light.
pub(crate) fn blast_light_radius(radius: f32) -> f32 {
    (2.0 * radius + 3.0).min(BLAST_REACH)
}

/// Where a blast's light comes from: off the face of any wall that the shell hit.
pub(crate) fn blast_centre(sim: &Sim, at: Vec2) -> Vec2 {
    sim.opaque_grid().push_out(at, 0.1)
}

/// The shadows of the lamps that were seen last, until a wall moves.
#[derive(Clone, Debug)]
pub(crate) struct Shadows {
    walls_hash: u64,
    /// Each with its lamp, and whether the last frame used it.
    kept: Vec<(Option<Lamp>, bool, BakedLight)>,
}

impl Shadows {
    pub fn new() -> Self {
        // Baking the largest lamp makes room for any.
        let mut roomy = BakedLight::default();
        roomy.bake(
            &Light::new(
                Vec2::ZERO,
                LAMPS.iter().fold(0.0, |most, lamp| lamp.2.max(most)) + 0.5,
                Color::BLACK,
            ),
            |_, _| None,
        );
        Self { walls_hash: 0, kept: vec![(None, false, roomy); BAKED_LAMPS] }
    }

    fn begin(&mut self, sim: &Sim) {
        let moved =
            std::mem::replace(&mut self.walls_hash, sim.inspect().map_hash()) != sim.inspect().map_hash();
        for (lamp, used, _) in &mut self.kept {
            *lamp = lamp.filter(|_| std::mem::take(used) && !moved);
        }
    }

    fn of(&mut self, lamp: Lamp, bake: impl Fn(&mut BakedLight)) -> Option<&BakedLight> {
        let place = |wanted| self.kept.iter().position(|kept| kept.0 == wanted);
        let index = place(Some(lamp)).or_else(|| place(None))?;
        let (known, used, baked) = &mut self.kept[index];
        if known.replace(lamp).is_none() {
            bake(baked);
        }
        *used = true;
        Some(baked)
    }
}

/// All that goes into one frame's light.
pub(crate) struct Rig<'a> {
    pub sim: &'a Sim,
    pub lamps: &'a Lamps,
    pub effects: &'a Effects,
    pub fog: &'a Fog,
    pub look: &'a Look,
    /// The team whose torches shine.
    pub team: TeamId,
    pub camera: Camera,
    pub blend: f32,
}

impl Rig<'_> {
    pub fn light(&self, shadows: &mut Shadows, map: &mut LightMap) {
        let Self { sim, camera, look, .. } = self;
        let [torch, glow, flash, fire] =
            [Tint::Torch, Tint::Glow, Tint::Flash, Tint::Blast].map(|tint| look.color(tint));
        map.begin(camera, Color::BLACK, 0);
        self.lay_fog(map);

        let wall = |from, to| sim.opaque_grid().raycast(from, to).map(|hit| hit.distance);
        let middle = camera.to_world(camera.size().as_vec2() / 2.0);
        shadows.begin(sim);
        for lamp in self.lamps.around(middle, LAMP_RANGE) {
            let reach = Cell::between(Cell::at(lamp.pos - lamp.radius), Cell::at(lamp.pos + lamp.radius));
            if reach.into_iter().any(|cell| self.fog.has_seen(cell)) {
                let color = Color::BLACK.mix(LAMPS[lamp.kind].1, lamp.brightness(sim.tick()));
                let light = Light::new(lamp.pos, lamp.radius, color).with_exposure();
                match shadows.of(lamp, |baked| baked.bake(&light, wall)) {
                    Some(baked) => map.add_baked(baked, color),
                    None => map.add(&light, wall),
                }
            }
        }
        // A light with no wall in its reach needs no rays.
        let mut shine = |light: Light| {
            if light.cone.is_none() && sim.opaque_grid().fits(light.pos, light.radius) {
                map.add(&light, |_, _| None);
            } else {
                map.add(&light, wall);
            }
        };
        let blasts =
            self.effects.blasts().filter(|(blast, _)| camera.shows(camera.to_screen(blast.pos), 120));
        for (blast, radius) in blasts.take(LIT_BLASTS) {
            let color = fire.mix(Color::BLACK, (255.0 * blast.time()) as u8);
            // A glare over the fire itself, and a glow round it.
            for radius in [radius + 1.5, blast_light_radius(radius)] {
                shine(Light::new(blast_centre(sim, blast.pos), radius.min(BLAST_REACH), color));
            }
        }
        let near = sim
            .agents()
            .filter(|agent| agent.team() == self.team && camera.shows(camera.to_screen(agent.pos()), 80));
        let [glow_radius, flash_reach] =
            [LookParam::GlowRadius, LookParam::FlashReach].map(|it| look.get(it));
        for agent in near.take(LIT_AGENTS) {
            let pos = agent.previous_pos().lerp(agent.pos(), self.blend);
            let tinted = |color: Color, amount| color.mix(palette::color_of(agent, sim), amount);
            shine(
                Light::new(pos, look.get(LookParam::TorchRadius), tinted(torch, 14))
                    .with_cone(agent.facing(), look.torch_half_angle()),
            );
            // A flash takes the place of the glow, from the same spot, since the muzzle may be in a wall.
            shine(match self.effects.age(Kind::Flash(agent.id())).filter(|&age| age < 4) {
                Some(age) => Light::new(
                    pos,
                    glow_radius + flash_reach - 0.25 * flash_reach * f32::from(age),
                    flash.mix(glow, age * 60),
                ),
                None => Light::new(pos, glow_radius, tinted(glow, 16)),
            });
        }
    }

    /// Gives each tile that has been seen its faint light, and its exposure to lamps.
    fn lay_fog(&self, map: &mut LightMap) {
        let Self { sim, fog, look, camera, .. } = self;
        let remembered = (255.0 * look.get(LookParam::FogLampShare)) as u8;
        let memory = FADING.map(|share| look.color(Tint::Fog).scaled(share));
        let is_unknown = |x, y| usize::from(fog.hides_floor(Cell::new(x, y), sim.opaque_grid()));
        for (cell, at) in camera.visible_tiles(LightMap::MARGIN) {
            let cell @ Cell { x, y } = Cell::from(cell);
            let exposure = match fog.at(cell) {
                Sight::Unseen => continue,
                Sight::Remembered => remembered,
                Sight::InView => u8::MAX,
            };
            let unknown =
                is_unknown(x + 1, y) + is_unknown(x, y + 1) + is_unknown(x - 1, y) + is_unknown(x, y - 1);
            map.fill_tile(at, memory[unknown], (u16::from(exposure) * FADING[unknown] / 100) as u8);
        }
    }
}
