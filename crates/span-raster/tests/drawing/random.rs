//! Worlds and cameras from a seed. Half of the numbers are round, so that edges and planes often coincide.

use oorandom::Rand32;
use span_world::{
    Blend, Camera, Color, Fog, Light, Plan, Projection, Sprite, Vec2, Vec3, World,
    plan::{
        CellPlan, DoorPlan, Height, Image, LiftPlan, MaterialPlan, OpeningPlan, Pattern, PortalPlan,
        SpanPlan, TexturePlan, WallPlan,
    },
};

const SIDE: usize = 5;
const BLENDS: [Blend; 6] =
    [Blend::Opaque, Blend::Opaque, Blend::Sky, Blend::Masked, Blend::Translucent, Blend::Additive];

pub struct Dice {
    rng: Rand32,
    /// The world's corner, which is sometimes far from the origin.
    corner: Vec2,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rand32::new(seed), corner: Vec2::splat([0.0, -250.0, 90_000.0][seed as usize % 3]) }
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.rand_range(0..count) == 0
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.rng.rand_float();
        if self.one_in(2) { ((value / 10.0).round() * 10.0).clamp(low, high) } else { value }
    }

    fn pick(&mut self, count: usize) -> usize {
        self.rng.rand_range(0..count as u32) as usize
    }

    fn anywhere(&mut self) -> Vec3 {
        (self.corner + Vec2::new(self.between(0.0, 500.0), self.between(0.0, 500.0)))
            .extend(self.between(0.0, 200.0))
    }

    pub fn inside(&mut self, world: &World) -> Vec3 {
        std::iter::repeat_with(|| self.anywhere()).find(|&point| world.span_at(point).is_some()).unwrap()
    }

    /// Now and then it is orthographic or in solid ground.
    pub fn camera(&mut self, world: &World) -> Camera {
        let pos = if self.one_in(12) { self.anywhere() } else { self.inside(world) };
        let yaw = if self.one_in(2) { 45.0 * self.pick(8) as f32 } else { self.between(0.0, 360.0) };
        let mut camera = Camera::new(pos, yaw, if self.one_in(3) { 0.0 } else { self.between(-90.0, 90.0) });
        camera.projection = if self.one_in(12) {
            Projection::Orthographic(300.0)
        } else {
            Projection::Perspective(self.between(30.0, 120.0))
        };
        camera.far = if self.one_in(5) { 200.0 } else { camera.far };
        camera
    }

    fn span(&mut self, floor: f32, ceiling: f32) -> SpanPlan {
        let mut height = |base: f32| match self.one_in(3) {
            true => Height::Slope {
                corner: base,
                rise: Vec2::new(self.between(-10.0, 10.0), self.between(-10.0, 10.0)),
            },
            false => Height::Level(base + self.between(-20.0, 20.0)),
        };
        let mut span = SpanPlan::new(height(floor), height(ceiling));
        span.materials = [self.pick(2), self.pick(2), self.pick(3)].map(Into::into);
        span.fog = self.one_in(4).then(|| Fog::new(Color::hex(0x204080), 0.01, 10.0));
        span.level = self.rng.rand_float();
        span
    }

    pub fn world(&mut self) -> World {
        let mut plan = Plan::default();
        for (index, blend) in BLENDS.into_iter().enumerate() {
            let colors = [Color::hex(self.rng.rand_u32()), Color::hex(self.rng.rand_u32()).with_alpha(60)];
            let image = Image::Pattern { kind: Pattern::Bricks, size: [13, 9], colors, repeat: [2, 2] };
            plan.textures.push(TexturePlan::new(index.to_string(), image));
            plan.materials.push(MaterialPlan::new(index.to_string(), index));
            (plan.materials[index].blend, plan.materials[index].normal) =
                (blend, (index == 1).then(|| 0.into()));
        }
        let lines = [(); 2]
            .map(|()| Vec::from_iter((0..=SIDE).map(|line| 100.0 * line as f32 + self.between(-30.0, 30.0))));
        for (x, y) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
            let mut spans = if self.one_in(3) {
                vec![self.span(0.0, 80.0), self.span(120.0, 200.0)]
            } else {
                vec![self.span(0.0, 200.0)]
            };
            spans[0].lift = self.one_in(5).then(|| LiftPlan::new(format!("{x} {y}"), 30.0));
            let [min, max] = [0, 1].map(|far| self.corner + Vec2::new(lines[0][x + far], lines[1][y + far]));
            plan.cells.push(CellPlan::new(min, max, spans));
            for (other, axis) in
                [(x > 0).then(|| (y * SIDE + x - 1, 1)), (y > 0).then(|| ((y - 1) * SIDE + x, 0))]
                    .into_iter()
                    .flatten()
            {
                let mut portal = PortalPlan::new(y * SIDE + x, other);
                portal.along = self
                    .one_in(2)
                    .then(|| [min[axis] + self.between(0.0, 15.0), max[axis] - self.between(0.0, 15.0)]);
                if self.one_in(3) {
                    portal.openings = vec![OpeningPlan::new(20.0, 60.0), OpeningPlan::new(140.0, 180.0)];
                    portal.openings[0].door = Some(DoorPlan::new(plan.portals.len().to_string(), 1));
                }
                plan.portals.extend((!self.one_in(4)).then_some(portal));
            }
        }
        for _ in 0..8 {
            let (from, on_a_line) =
                (self.anywhere().truncate().clamp(self.corner + 40.0, self.corner + 460.0), self.one_in(3));
            let from =
                if on_a_line { from.with_x(self.corner.x + lines[0][1 + self.pick(SIDE - 1)]) } else { from };
            let to = from
                + Vec2::new(
                    if on_a_line { 0.0 } else { self.between(-90.0, 90.0) },
                    self.between(10.0, 90.0),
                );
            plan.walls.push(WallPlan::new(
                from,
                to,
                self.between(-30.0, 40.0),
                self.between(50.0, 230.0),
                self.pick(BLENDS.len()),
            ));
        }
        self.furnish(World::new(&plan).unwrap())
    }

    /// Everything here happens after building, so what is tested is the world as it is kept up to date.
    fn furnish(&mut self, mut world: World) -> World {
        for _ in 0..6 {
            let mut light = Light::new(
                self.inside(&world),
                self.between(50.0, 400.0),
                Color::hex(self.rng.rand_u32() | 0x80),
                2.0,
            );
            light.shadows = !self.one_in(4);
            world.add_light(light).unwrap();
            let material = world.material_named(&self.pick(BLENDS.len()).to_string()).unwrap();
            world
                .add_sprite(Sprite::new(material, self.anywhere(), Vec2::splat(self.between(10.0, 90.0))))
                .unwrap();
            let from = self.inside(&world);
            let hit = world.raycast(from, from + (self.anywhere() - from + 0.1) * 1000.0).unwrap();
            world.add_decal(&hit, material, 40.0, 9.0).unwrap();
        }
        for door in Vec::from_iter(world.doors().map(|door| door.0)) {
            world.set_door(door, self.between(0.0, 10.0) / 10.0).unwrap();
        }
        for lift in Vec::from_iter(world.lifts().map(|lift| lift.0)) {
            world.set_lift(lift, self.between(0.0, 10.0) / 10.0).unwrap();
        }
        world
    }
}
