//! Someone on foot in a span world: walking, falling, working doors and lifts, and firing.

use span_world::{Body, Camera, Color, DoorId, LiftId, Light, Projection, Sprite, Vec2, Vec3, World};
use squad_core::TICKS_PER_SECOND;

const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
const BODY: Body = Body::new(12.0, 56.0, 18.0);
const EYE: f32 = 48.0;
/// In units a second, units a second each second, and degrees a second.
const SPEED: f32 = 140.0;
const GRAVITY: f32 = 900.0;
const TURN: f32 = 130.0;
/// A door or a lift makes its whole move in this many seconds.
const MOVE_TIME: f32 = 1.0;
/// A door or a lift further than this from the eye cannot be worked.
const REACH: f32 = 130.0;
const FLASH_TIME: f32 = 0.1;
const MARK_TIME: f32 = 60.0;

/// What a walker is told to do for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stride {
    /// Forwards and rightwards, in multiples of the walking pace.
    pub walk: Vec2,
    /// Rightwards and upwards, in multiples of the turning rate.
    pub turn: Vec2,
}

impl Stride {
    /// A stride.
    pub fn new(walk: Vec2, turn: Vec2) -> Self {
        Self { walk, turn }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mover {
    Door(DoorId),
    Lift(LiftId),
}

impl Mover {
    fn share(self, world: &World) -> f32 {
        match self {
            Self::Door(door) => world.door(door),
            Self::Lift(lift) => world.lift(lift),
        }
        .unwrap_or_default()
    }
}

/// A body 12 units in radius and 56 high, which takes steps of 18 and has its eye at 48.
#[derive(Clone, Debug)]
pub struct Walker {
    camera: Camera,
    feet: Vec3,
    falling: f32,
    /// What is on the move, and the end that it is bound for.
    moving: Vec<(Mover, f32)>,
}

impl Walker {
    /// At the camera named `start`; failing that, at the first camera that is in a span, or else in the first cell.
    pub fn new(world: &World) -> Self {
        let inside = || world.cameras().filter(|(_, camera)| world.span_at(camera.pos).is_some());
        let named = inside().find(|&(name, _)| name == "start").or(inside().next()).map(|(_, camera)| camera);
        Self::at(named.unwrap_or_else(|| Camera::new(world.first_floor() + Vec3::Z * EYE, 0.0, 0.0)))
    }

    /// With its eye at a camera.
    pub fn at(mut camera: Camera) -> Self {
        if let Projection::Orthographic(_) = camera.projection {
            camera.projection = Camera::default().projection;
        }
        Self { camera, feet: camera.pos - Vec3::Z * EYE, falling: 0.0, moving: Vec::new() }
    }

    /// What it sees.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Where it stands.
    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    /// Advances itself and the world by a sixtieth of a second.
    pub fn step(&mut self, world: &mut World, stride: Stride) {
        self.moving.retain(|&(mover, goal)| {
            let share = goal
                + (mover.share(world) - goal).signum()
                    * ((mover.share(world) - goal).abs() - TICK / MOVE_TIME).max(0.0);
            let moved = match mover {
                Mover::Door(door) => world.set_door(door, share),
                Mover::Lift(lift) => world.set_lift(lift, share),
            };
            moved.is_ok() && share != goal
        });
        world.advance(TICK);

        let turn = if stride.turn.is_finite() { stride.turn * TURN * TICK } else { Vec2::ZERO };
        self.camera.yaw = (self.camera.yaw + turn.x).rem_euclid(360.0);
        self.camera.pitch = (self.camera.pitch + turn.y).clamp(-89.0, 89.0);
        let motion = Vec2::from_angle(self.camera.yaw.to_radians()).rotate(stride.walk) * (SPEED * TICK);
        self.feet = world.slide(self.feet, motion, BODY);
        if let Some(support) = world.support(self.feet, BODY) {
            self.falling = if self.feet.z > support.floor { self.falling + GRAVITY * TICK } else { 0.0 };
            self.feet.z = (self.feet.z - self.falling * TICK).max(support.floor);
        }
        // The eye follows a little behind, which smooths the stairs.
        self.camera.pos = self.feet.with_z(self.camera.pos.z + (self.feet.z + EYE - self.camera.pos.z) * 0.3);
    }

    /// Sends the nearest door or lift within reach the other way, and returns its name.
    pub fn work<'a>(&mut self, world: &'a World) -> Option<&'a str> {
        let doors = world.doors().map(|(id, name, pos)| (Mover::Door(id), name, pos));
        let lifts =
            world.lifts().map(|(id, name, pos)| (Mover::Lift(id), name, pos.with_z(self.camera.pos.z)));
        let by_distance =
            doors.chain(lifts).map(|(mover, name, pos)| (pos.distance(self.camera.pos), mover, name));
        let (_, mover, name) =
            by_distance.filter(|near| near.0 < REACH).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let bound_for = self.moving.extract_if(.., |(own, _)| *own == mover).next().map(|(_, goal)| goal);
        self.moving.push((mover, 1.0 - bound_for.unwrap_or(mover.share(world).round())));
        Some(name)
    }

    /// Fires: a brief light, and with the materials `flash` and `mark` if the world has them, a flare and a scorch.
    pub fn fire(&self, world: &mut World) {
        let (eye, forward) = (self.camera.pos, self.camera.forward());
        let hit = world.raycast(eye, eye + forward * 10_000.0);
        let muzzle = eye + forward * hit.map_or(10.0, |hit| (hit.distance / 2.0).min(10.0));
        let mut light = Light::new(muzzle, 260.0, Color::hex(0xFFC880), 2.5).with_shadows();
        light.lifetime = Some(FLASH_TIME);
        // A full pool only means that this shot is not seen.
        _ = world.add_light(light);
        if let Some(material) = world.material_named("flash") {
            let mut flare = Sprite::new(material, muzzle - Vec3::Z * 6.5, Vec2::splat(5.0));
            flare.lifetime = Some(FLASH_TIME);
            _ = world.add_sprite(flare);
        }
        if let Some((hit, material)) = hit.zip(world.material_named("mark")) {
            _ = world.add_decal(&hit, material, 14.0, MARK_TIME);
        }
    }
}
