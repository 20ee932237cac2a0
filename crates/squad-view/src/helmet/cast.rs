//! Who and what is in the helmet camera's picture: the simulation's bodies as sprites, and its lights.

use arrayvec::ArrayVec;
use iso_raster::Color;
use span_world::{Cone, Light, LightId, Sprite, SpriteId, Vec3, World};
use squad_core::{Agent, BodyId, Cell, Segment, TICKS_PER_SECOND, Vec2, WeaponId, inspect::SwingPhase};

use super::{
    CEILING, EYE, GUN, Subject, TILE,
    level::SIGHT,
    looks::{BYSTANDER, FACINGS, FRAME, Look, POSES, WOUNDED, color},
    place,
};
use crate::{
    art::{GunLook, Size, palette},
    effects::{Effect, Kind},
    effects::{arc_corners, lob_height},
    lamp::{LAMPS, Lamp},
    lighting::{blast_centre, blast_light_radius},
    look::{LookParam, Tint},
    scene::stride,
};

/// A texel of a figure, in units of the world.
const TEXEL: f32 = 3.3;
/// The most light on a figure, beyond which its colours would wash out.
const GLARE: f32 = 1.1;
/// The nearest lamps, torches and flashes, which together are as many as can cast shadows.
const LIT: [usize; 3] = [7, 5, 4];
/// A bullet nearer than this many tiles has only just left the wearer, and would fill the picture.
const TOO_NEAR: f32 = 1.2;
/// The line that an instant bullet leaves is drawn as this many dots.
const BEAM_DOTS: u8 = 32;
/// A lamp is set in the floor, and its light hangs this far above it.
const LAMP_HEIGHT: f32 = 26.0;

pub(super) struct Cast<'a> {
    pub subject: &'a Subject<'a>,
    pub world: &'a mut World,
    pub eye: Vec2,
    /// The way that the camera faces.
    pub facing: Vec2,
}

impl Cast<'_> {
    /// Brings the world's sprites and lights up to date. What matters most goes first, in case the pool fills.
    pub fn place(mut self, lights: &mut Vec<LightId>) {
        self.world.clear_sprites();
        self.own_weapon();
        self.bodies();
        self.lamps();
        self.shots();

        let wanted = self.lights();
        lights.drain(wanted.len().min(lights.len())..).for_each(|id| _ = self.world.remove_light(id));
        for (index, light) in wanted.into_iter().enumerate() {
            match lights.get(index) {
                Some(&id) => _ = self.world.set_light(id, light),
                None => lights.extend(self.world.add_light(light)),
            }
        }
    }

    fn own_weapon(&mut self) {
        let (wearer, right) = (self.subject.wearer, self.facing.perp());
        if wearer.has_blade() {
            return self.blade(wearer, self.eye + self.facing * 0.1, self.facing, 1.2);
        }
        let flash = self.flash_age(wearer);
        let kick = flash.map_or(0.0, |age| 0.25 * f32::from(4 - age));
        let held = |ahead: f32, aside: f32, height: f32| {
            place(self.eye + (self.facing * ahead + right * aside) / TILE, EYE - height)
        };
        let lowered = if wearer.is_reloading() { 1.2 } else { 0.0 };
        let (gun, flare) = (held(7.0 - kick * 0.5, 1.7, 4.9 + lowered), held(9.0, 0.9, 3.6));
        let look = GunLook::of(wearer.weapon(), self.subject.sim);
        self.add(Look::Guns, gun, Vec2::splat(3.2), |sprite| {
            (sprite.sheet, sprite.pose) = ([1, GunLook::ALL.len() as u8], look as u8)
        });
        if flash.is_some() {
            self.dot(Look::Glow, flare + Vec3::Z * 1.3, 1.6 + 1.4 * kick, palette::EYE);
        }
    }

    fn bodies(&mut self) {
        let Subject { sim, wearer, effects, .. } = *self.subject;
        for agent in sim.agents().filter(|agent| agent.id() != wearer.id()) {
            let pose = stride(agent.previous_pos(), agent.pos(), sim.tick())
                .map(|halves| halves + u64::from(agent.id().number()));
            let (pos, suit) = (
                self.between(agent.previous_pos(), agent.pos()),
                palette::suit(agent.id(), agent.team(), sim) as u8,
            );
            let size = Size::of_person(agent.radius());
            let Some(body) = self.person(agent.id().into(), pos, agent.facing(), suit, pose, size) else {
                continue;
            };
            if agent.has_blade() {
                self.blade(agent, pos, agent.facing(), 2.4);
                continue;
            }
            let (barrel, hands) = (GunLook::of(agent.weapon(), sim).barrel(), (GUN - 10.0) * size.scale());
            // Any gun but the rifle is held well out, so that it can be told apart from behind too.
            let aside = size.scale() * if agent.weapon() == WeaponId::RIFLE { 5.0 } else { 17.0 };
            let mut attach = |look, ahead: f32, size: f32, tint| {
                self.add(look, Vec3::new(ahead, aside, hands - size / 2.0), Vec2::splat(size), |sprite| {
                    (sprite.parent, sprite.tint) = (Some(body), color(tint))
                })
            };
            // A gun is a row of squares, three units apart, of which the first few are its thicker stock.
            let pieces = (barrel.muzzle * TILE / 3.0) as u8;
            for piece in 2..pieces {
                let side = if piece < 5 { 4.5 } else { 2.8 } + 2.0 * (barrel.thickness - 1) as f32;
                attach(Look::Chip, 3.0 * f32::from(piece), side, barrel.color.scaled(75));
            }
            if let Some(age) = effects.age(Kind::Flash(agent.id())) {
                attach(Look::Glow, 3.0 * f32::from(pieces) + 4.0, 26.0 - 4.0 * f32::from(age), palette::EYE);
            }
        }
        for body in sim.bystanders() {
            let (before, now) = (body.previous_pos(), body.pos());
            let (pos, facing) = (self.between(before, now), (now - before).normalize_or(Vec2::ONE));
            self.person(
                body.id().into(),
                pos,
                facing,
                body.team().map_or(BYSTANDER, |team| palette::uniform(team).0 as u8),
                stride(before, now, sim.tick()),
                Size::of_person(body.radius()),
            );
        }
        for target in sim.targets() {
            let pos = self.between(target.previous_pos(), target.pos());
            if self.in_view(pos) {
                let pose = if target.is_alive() {
                    effects.age(Kind::Struck(target.id().into())).is_some().into()
                } else {
                    2
                };
                self.add(
                    Look::Target,
                    place(pos, 0.0),
                    figure(Size::of_creature(target.radius())),
                    |sprite| (sprite.sheet, sprite.pose) = ([1, 3], pose),
                );
            }
        }
    }

    fn person(
        &mut self,
        id: BodyId,
        pos: Vec2,
        facing: Vec2,
        suit: u8,
        stride: Option<u64>,
        size: Size,
    ) -> Option<SpriteId> {
        let suit = if self.subject.effects.age(Kind::Struck(id)).is_some() { WOUNDED } else { suit };
        let pose = suit * POSES + stride.map_or(0, |halves| 1 + halves as u8 % 2);
        self.in_view(pos).then_some(())?;
        self.add(Look::People, place(pos, 0.0), figure(size), |sprite| {
            (sprite.sheet, sprite.pose, sprite.yaw) =
                ([FACINGS, POSES * (WOUNDED + 1)], pose, facing.to_angle().to_degrees());
        })
    }

    fn blade(&mut self, agent: &Agent, pos: Vec2, facing: Vec2, thickness: f32) {
        let edge = Vec2::from_angle(crate::scene::blade_angle(agent, self.subject.sim)).rotate(facing);
        let cutting = agent.swing().is_some_and(|swing| swing.phase() == SwingPhase::Strike);
        for along in (0..40_u8).map(|piece| 0.12 + f32::from(piece) * 0.012) {
            self.dot(
                Look::Ember,
                place(pos + edge * along, GUN - 4.0 + 22.0 * along),
                thickness,
                palette::SCREEN.scaled(if cutting { 100 } else { 55 }),
            );
        }
    }

    fn lamps(&mut self) {
        let Subject { sim, lamps, .. } = *self.subject;
        for lamp in lamps.around(self.eye, SIGHT as i32) {
            if self.in_view(lamp.pos) && !sim.grid().is_wall(Cell::at(lamp.pos)) {
                let glass = Color::BLACK.mix(LAMPS[lamp.kind].1, lamp.brightness(sim.tick()));
                self.add(Look::Chip, place(lamp.pos, 0.0), Vec2::new(16.0, 2.0), |sprite| {
                    sprite.tint = color(palette::WALL_RIGHT)
                });
                self.add(Look::Ember, place(lamp.pos, 2.0), Vec2::new(11.0, 3.0), |sprite| {
                    sprite.tint = color(glass)
                });
                self.dot(Look::Glow, place(lamp.pos, 6.0), 34.0, glass.scaled(55));
            }
        }
    }

    fn beam(&mut self, [from, to]: [Vec2; 2], dots: u8, time: f32) {
        for pos in (0..=dots).map(|dot| from.lerp(to, f32::from(dot) / f32::from(dots))) {
            if pos.distance(self.eye) > TOO_NEAR {
                self.dot(
                    Look::Glow,
                    place(pos, GUN),
                    6.0,
                    palette::SNIPER.mix(Color::BLACK, (255.0 * time) as u8),
                );
            }
        }
    }

    fn shots(&mut self) {
        let Subject { sim, effects, blend, .. } = *self.subject;
        for bullet in sim.bullets() {
            let trail = Segment::new(bullet.pos(), bullet.path().start());
            let behind = bullet.velocity().length() / TICKS_PER_SECOND as f32 * (1.0 - blend);
            if self.in_view(trail.at(behind)) && trail.at(behind).distance(self.eye) > TOO_NEAR {
                let (size, tint, dots) = match GunLook::of_bullet(bullet, sim) {
                    GunLook::Shotgun => (1.2, palette::FIRE, 0_u8),
                    GunLook::Launcher => (5.0, palette::LAUNCHER, 3),
                    GunLook::Rifle | GunLook::Sniper => (1.8, palette::FIRE, 3),
                };
                // A lobbed shell's arc is flattened, to stay under the ceiling.
                let at = |behind: f32| {
                    let rise = if bullet.is_lobbed() {
                        lob_height(&bullet.path(), (trail.length() - behind).max(0.0))
                    } else {
                        0.0
                    };
                    place(trail.at(behind), GUN + rise * TILE / 5.0)
                };
                self.dot(Look::Ember, at(behind), size, tint);
                for dot in 1..=dots {
                    let tracer = palette::tracer(bullet, sim)
                        .map_or(palette::ALARM, |suit| palette::AGENTS[suit])
                        .scaled(80 - 15 * u16::from(dot));
                    self.dot(Look::Glow, at(behind + 0.1 * f32::from(dot)), 4.0, tracer);
                }
            }
        }
        for effect in effects.iter() {
            let (time, at) = (effect.time(), place(effect.pos, GUN));
            match effect.kind {
                _ if !self.in_view(effect.pos) => {}
                Kind::Spark => self.dot(Look::Glow, at, 16.0 - 12.0 * time, palette::FIRE),
                Kind::Burst => {
                    for piece in (0..10_u8).map(f32::from) {
                        let flung = Vec2::from_angle(piece * 2.4) * time * (0.4 + 0.06 * piece) * TILE;
                        self.dot(
                            Look::Chip,
                            at + flung.extend(time * 70.0 - time * time * 100.0),
                            5.0,
                            palette::FLESH,
                        );
                    }
                }
                Kind::Beam { from } => self.beam([from, effect.pos], BEAM_DOTS, time),
                Kind::Arc { from } => arc_corners(from, effect)
                    .windows(2)
                    .for_each(|ends| self.beam([ends[0], ends[1]], BEAM_DOTS / 6, time)),
                Kind::Blast { radius } => {
                    let tint = palette::BLAST.mix(Color::BLACK, (255.0 * time * time) as u8);
                    for share in [2.0, 1.2] {
                        self.dot(Look::Glow, at, share * radius * TILE * (0.5 + 0.5 * time), tint);
                    }
                }
                Kind::Flash(_) | Kind::Struck(_) => {}
            }
        }
    }

    fn lights(&self) -> ArrayVec<Light, { World::SHADOW_LIGHTS }> {
        let (Subject { sim, lamps, dark, .. }, [lamp_count, torch_count, flash_count]) = (*self.subject, LIT);
        let (mut lights, gain) = (ArrayVec::new(), if dark { 1.0 } else { 0.4 });
        let light = |pos: Vec2, height: f32, radius: f32, tint: Color, intensity: f32| {
            Light::new(place(pos, height), radius * TILE, color(tint), intensity * gain).with_shadows()
        };

        // Lamps ahead count as nearer, since those behind light little of the picture.
        let open =
            lamps.around(self.eye, SIGHT as i32).filter(|lamp| !sim.grid().is_wall(Cell::at(lamp.pos)));
        let lamp = |lamp: Lamp| {
            light(
                lamp.pos,
                LAMP_HEIGHT,
                lamp.radius,
                LAMPS[lamp.kind].1,
                f32::from(lamp.brightness(sim.tick())) / 36.0,
            )
        };
        lights.extend(nearest(open, lamp_count, self.eye + self.facing * 5.0, |lamp| lamp.pos).map(lamp));

        let posed = |agent: &Agent| match agent.id() == self.subject.wearer.id() {
            true => (self.eye, self.facing),
            false => (self.between(agent.previous_pos(), agent.pos()), agent.facing()),
        };
        let look = self.subject.look;
        let torch = |(pos, facing): (Vec2, Vec2)| {
            let mut torch =
                light(pos, EYE - 4.0, look.get(LookParam::TorchRadius) * 1.25, look.color(Tint::Torch), 3.4);
            torch.cone = Some(Cone {
                direction: facing.extend(-0.08),
                half_angle: 1.25 * look.get(LookParam::TorchAngle),
            });
            torch
        };
        lights.extend(
            nearest(sim.agents().filter(|_| dark).map(posed), torch_count, self.eye, |pose| pose.0)
                .map(torch),
        );

        // From the body, since the muzzle may be in a wall.
        let flashing = sim.agents().filter_map(|agent| Some((posed(agent).0, self.flash_age(agent)?)));
        let flash = |(pos, age): (Vec2, u8)| {
            light(
                pos,
                GUN,
                3.0 + look.get(LookParam::FlashReach),
                look.color(Tint::Flash),
                2.6 - 0.6 * f32::from(age),
            )
        };
        // A blast outshines any flash, so it takes the place of one.
        let blast = |(effect, radius): (&Effect, f32)| {
            light(
                blast_centre(sim, effect.pos),
                GUN,
                blast_light_radius(radius),
                look.color(Tint::Blast),
                7.0 * (1.0 - effect.time()),
            )
        };
        let before_blasts = lights.len();
        lights.extend(
            nearest(self.subject.effects.blasts(), flash_count / 2, self.eye, |blast| blast.0.pos).map(blast),
        );
        let flash_count = flash_count - (lights.len() - before_blasts);
        lights.extend(nearest(flashing, flash_count, self.eye, |flash| flash.0).map(flash));
        lights
    }

    fn flash_age(&self, agent: &Agent) -> Option<u8> {
        self.subject.effects.age(Kind::Flash(agent.id())).filter(|&age| age < 4)
    }

    /// A square round a point.
    fn dot(&mut self, look: Look, middle: Vec3, size: f32, tint: Color) {
        self.add(look, middle - Vec3::Z * (size / 2.0), Vec2::splat(size), |sprite| {
            sprite.tint = color(tint)
        });
    }

    fn add(
        &mut self,
        look: Look,
        pos: Vec3,
        size: Vec2,
        change: impl FnOnce(&mut Sprite),
    ) -> Option<SpriteId> {
        let mut sprite = Sprite::new(look.material(self.world)?, pos, size);
        sprite.brightest = if matches!(look, Look::Ember | Look::Glow) { 0.0 } else { GLARE };
        change(&mut sprite);
        self.world.add_sprite(sprite).ok()
    }

    fn in_view(&self, pos: Vec2) -> bool {
        pos.distance(self.eye) < SIGHT && self.facing.dot(pos - self.eye) > -1.0
    }

    fn between(&self, previous: Vec2, now: Vec2) -> Vec2 {
        previous.lerp(now, self.subject.blend)
    }
}

/// The width and height of a figure. One that would not stand under the ceiling stoops.
fn figure(size: Size) -> Vec2 {
    (FRAME.as_vec2() * TEXEL * size.scale()).min(Vec2::new(f32::MAX, CEILING))
}

/// Keeps the items nearest to a point, in their original order, so that each tends to keep its pool index.
fn nearest<T>(
    items: impl Iterator<Item = T>,
    count: usize,
    to: Vec2,
    pos: impl Fn(&T) -> Vec2,
) -> impl Iterator<Item = T> {
    let mut kept = ArrayVec::<T, { World::SHADOW_LIGHTS }>::new();
    for item in items {
        kept.push(item);
        if kept.len() > count {
            let furthest =
                (0..kept.len()).max_by_key(|&index| pos(&kept[index]).distance_squared(to).to_bits());
            kept.remove(furthest.unwrap_or_default());
        }
    }
    kept.into_iter()
}
