//! The lab, with ways to look at it.

use anyhow::Context;
use span_raster::{Lens, Owner, Picture, Renderer, View};
use span_world::{Camera, Light, LightId, Plan, SpanId, SpriteId, Vec3, World};

const SIZE: [u16; 2] = [400, 240];

pub struct Lab {
    pub world: World,
    pub renderer: Renderer,
}

impl Lab {
    pub fn new(plan: &Plan) -> anyhow::Result<Self> {
        Ok(Self { world: World::new(plan)?, renderer: Renderer::new(SIZE[0], SIZE[1]) })
    }

    pub fn camera(&self, name: &str) -> anyhow::Result<Camera> {
        self.world
            .cameras()
            .find(|camera| camera.0 == name)
            .map(|camera| camera.1)
            .with_context(|| format!("there is no camera {name}"))
    }

    pub fn sprite(&self, name: &str) -> anyhow::Result<SpriteId> {
        self.world.sprite_named(name).with_context(|| format!("there is no sprite {name}"))
    }

    pub fn span(&self, point: Vec3) -> anyhow::Result<SpanId> {
        self.world.span_at(point).with_context(|| format!("{point} is in solid ground"))
    }

    /// Takes away every light but the one at an index of the plan.
    pub fn keep_light(&mut self, index: usize) -> anyhow::Result<(LightId, Light)> {
        let lights: Vec<_> = self.world.lights().map(|(id, light)| (id, *light)).collect();
        let kept = *lights.get(index).context("a lamp is missing")?;
        lights
            .iter()
            .filter(|light| light.0 != kept.0)
            .try_for_each(|light| self.world.remove_light(light.0))?;
        Ok(kept)
    }

    pub fn set_door(&mut self, open: f32) -> anyhow::Result<()> {
        let (door, ..) = self.world.doors().next().context("there is no door")?;
        Ok(self.world.set_door(door, open)?)
    }

    pub fn draw(&mut self, camera: &Camera, view: View) -> &Picture {
        self.renderer.set_view(view);
        self.renderer.draw(&self.world, camera)
    }

    /// The colour at a point of a surface or a sprite, which must be in sight.
    pub fn color(&mut self, camera: &Camera, view: View, point: Vec3) -> anyhow::Result<Vec3> {
        let (screen, depth) = lens(camera)?.project(point).context("a point is behind the camera")?;
        let (picture, [x, y]) = (self.draw(camera, view), screen.to_array().map(|place| place as u16));
        let seen = picture.depth_at(x, y).filter(|seen| (seen - depth).abs() < 0.05 * depth);
        seen.with_context(|| format!("{point} is not in sight")).map(|_| color_at(picture, x, y))
    }
}

pub fn lens(camera: &Camera) -> anyhow::Result<Lens> {
    Ok(Lens::new(camera, SIZE[0], SIZE[1])?)
}

/// Red, green and blue, out of 255.
pub fn color_at(picture: &Picture, x: u16, y: u16) -> Vec3 {
    let [_, red, green, blue] =
        picture.pixels()[usize::from(y) * usize::from(SIZE[0]) + usize::from(x)].to_be_bytes();
    Vec3::from([red, green, blue].map(f32::from))
}

/// The column and row of each pixel whose owner is `wanted`.
pub fn owned(picture: &Picture, wanted: impl Fn(Owner) -> bool) -> Vec<[u16; 2]> {
    let all = (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| [x, y]));
    all.filter(|&[x, y]| picture.owner_at(x, y).is_some_and(&wanted)).collect()
}
