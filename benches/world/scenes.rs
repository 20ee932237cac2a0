//! The stress scenes: straight corridors of cells 100 long, 120 wide and 128 high, joined by portals 60 wide.

use span_world::{
    Camera, Color, Light, Plan, Sprite, Vec2, Vec3, World,
    plan::{CellPlan, DoorPlan, OpeningPlan, PortalPlan, SpanPlan, WallPlan},
};

#[derive(Clone, Copy)]
pub struct Scene {
    pub name: &'static str,
    /// A shut door comes after the cells that are seen.
    seen: usize,
    cells: usize,
    storeys: usize,
    /// On the walls of each cell, to bring up its number of surfaces.
    panels: usize,
    /// The relevant ones are packed into the nearest cells, where they light the most pixels.
    relevant_lights: usize,
    lights: usize,
    shadows: bool,
    sprites: usize,
}

pub const SCENES: [Scene; 3] = [
    Scene {
        name: "A",
        seen: 16,
        cells: 100,
        storeys: 1,
        panels: 1,
        relevant_lights: 8,
        lights: 8,
        shadows: false,
        sprites: 10,
    },
    Scene {
        name: "B",
        seen: 30,
        cells: 500,
        storeys: 1,
        panels: 7,
        relevant_lights: 12,
        lights: 64,
        shadows: false,
        sprites: 30,
    },
    Scene {
        name: "C",
        seen: 16,
        cells: 80,
        storeys: 2,
        panels: 0,
        relevant_lights: 16,
        lights: 128,
        shadows: true,
        sprites: 50,
    },
];

impl Scene {
    pub fn with_ten_times_the_unseen(self) -> Self {
        Self { cells: self.seen + 10 * (self.cells - self.seen), ..self }
    }

    pub fn camera() -> Camera {
        Camera::new(Vec3::new(10.0, 60.0, 48.0), 0.0, 0.0)
    }

    pub fn world(&self) -> World {
        let (lab, mut plan) = (squad_scenario::lab(), Plan::default());
        (plan.textures, plan.materials) = (lab.textures, lab.materials);
        let floors = || (0..self.storeys).map(|storey| 144.0 * storey as f32);
        for (index, x) in (0..self.cells).map(|index| (index, 100.0 * index as f32)) {
            let span = |floor: f32| {
                let mut span = SpanPlan::new(floor, floor + 128.0);
                (span.materials, span.level) = (["plates", "brick", "panels"].map(Into::into), 0.3);
                span
            };
            plan.cells.push(CellPlan::new(
                Vec2::new(x, 0.0),
                Vec2::new(x + 100.0, 120.0),
                Vec::from_iter(floors().map(span)),
            ));
            for panel in 0..self.panels {
                let from = Vec2::new(x + 5.0 + 24.0 * (panel / 2) as f32, 120.0 * (panel % 2) as f32);
                plan.walls.push(WallPlan::new(from, from + Vec2::X * 18.0, 30.0, 90.0, "screen"));
            }
            if index > 0 {
                let mut portal = PortalPlan::new(index - 1, index);
                (portal.along, portal.openings) = (
                    Some([30.0, 90.0]),
                    floors().map(|floor| OpeningPlan::new(floor, floor + 96.0)).collect(),
                );
                portal.openings[0].door = (index == self.seen).then(|| DoorPlan::new("door", "shutter"));
                plan.portals.push(portal);
            }
        }

        let mut world = World::new(&plan).unwrap();
        for index in 0..self.lights {
            let relevant = index < self.relevant_lights;
            let x = if relevant {
                50.0 + 800.0 * index as f32 / self.relevant_lights as f32
            } else {
                100.0 * (self.seen + index % 60) as f32 + 50.0
            };
            let mut light = Light::new(
                Vec3::new(x + 7.0, 40.0 + 40.0 * (index % 2) as f32, 80.0),
                180.0,
                Color::hex(0xFFD8A0),
                1.0,
            );
            light.shadows = self.shadows && relevant;
            world.add_light(light).unwrap();
        }
        for index in 0..self.sprites {
            let pos = Vec3::new(
                150.0 + 1400.0 * index as f32 / self.sprites as f32,
                35.0 + 25.0 * (index % 3) as f32,
                0.0,
            );
            let mut sprite = Sprite::new(world.material_named("sentry").unwrap(), pos, Vec2::new(40.0, 56.0));
            sprite.sheet = [2, 1];
            world.add_sprite(sprite).unwrap();
        }
        world
    }
}
