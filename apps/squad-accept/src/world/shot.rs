//! What to draw of a span world, from flags or from a golden.

use anyhow::{Context, bail, ensure};
use iso_raster::Pixel;
use serde::Deserialize;
use span_raster::{Picture, Renderer, View};
use span_world::{Camera, Projection, Vec3, World};
use squad_scenario::Walker;
use squad_view::Frame;

use crate::picture;

const SIZE: [u16; 2] = [400, 240];
const LARGEST: u16 = 4096;

#[derive(clap::Args, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shot {
    /// One of the world's cameras by name, or X,Y,HEIGHT,YAW,PITCH [default: where a walk starts]
    #[arg(long, allow_hyphen_values = true)]
    camera: Option<String>,

    /// Draw in perspective, with this vertical field of view
    #[arg(long, value_name = "DEGREES", conflicts_with = "ortho")]
    fov: Option<f32>,

    /// Draw orthographically, with this distance from the top of the picture to the bottom
    #[arg(long, value_name = "HEIGHT")]
    ortho: Option<f32>,

    /// One of final, cell-id, span-id, bsp, portals, depth, owner, light-level, dynamic-light-count, shadow-mask,
    /// normal, emissive and overdraw [default: final]
    #[arg(long)]
    view: Option<String>,

    /// The size of the picture [default: 400x240]
    #[arg(long, value_name = "WxH")]
    size: Option<String>,

    /// Open a door or raise a lift, wholly or by a share from 0 to 1; repeatable
    #[arg(long, value_name = "NAME[=SHARE]")]
    open: Vec<String>,

    /// Let this much time pass first
    #[arg(long)]
    seconds: Option<f32>,
}

impl Shot {
    pub fn prepare(&self, world: &mut World) -> anyhow::Result<(Renderer, Camera)> {
        self.open
            .iter()
            .try_for_each(|setting| open(world, setting).with_context(|| format!("--open {setting}")))?;
        let seconds = self.seconds.unwrap_or(0.0);
        ensure!((0.0..=360_000.0).contains(&seconds), "--seconds: it must be from 0 to 360000");
        world.advance(seconds);

        let mut camera =
            self.camera.as_deref().map_or(Ok(Walker::new(world).camera()), |text| camera(world, text))?;
        camera.projection = self
            .fov
            .map(Projection::Perspective)
            .or(self.ortho.map(Projection::Orthographic))
            .unwrap_or(camera.projection);
        camera.check().context("the camera")?;
        let [width, height] = self.size.as_deref().map_or(Some(SIZE), size).with_context(|| {
            format!("--size: expected a width and a height from 1 to {LARGEST}, as in 400x240")
        })?;
        let view =
            self.view.as_deref().map(|name| picture::named(name, "views", View::ALL, View::name)).transpose();
        let mut renderer = Renderer::new(width, height);
        renderer.set_view(view.map_err(anyhow::Error::msg).context("--view")?.unwrap_or_default());
        Ok((renderer, camera))
    }
}

pub fn frame(picture: &Picture) -> Frame {
    let [width, height] = picture.size();
    let mut frame = Frame::new(width, height);
    frame.paste(Pixel::default(), width, picture.pixels());
    frame
}

fn size(text: &str) -> Option<[u16; 2]> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST).contains(side));
    Some([side(width)?, side(height)?])
}

fn camera(world: &World, text: &str) -> anyhow::Result<Camera> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match (world.cameras().find(|&(name, _)| name == text), numbers.as_deref()) {
        (Some((_, camera)), _) => Ok(camera),
        (_, Some(&[x, y, height, yaw, pitch])) => Ok(Camera::new(Vec3::new(x, y, height), yaw, pitch)),
        _ => bail!(
            "--camera: expected X,Y,HEIGHT,YAW,PITCH or one of {:?}",
            Vec::from_iter(world.cameras().map(|(name, _)| name))
        ),
    }
}

fn open(world: &mut World, setting: &str) -> anyhow::Result<()> {
    let (wanted, share) = setting.split_once('=').unwrap_or((setting, "1"));
    let (door, lift) = (
        world.doors().find(|door| door.1 == wanted).map(|door| door.0),
        world.lifts().find(|lift| lift.1 == wanted).map(|lift| lift.0),
    );
    match (door, lift) {
        (Some(door), _) => Ok(world.set_door(door, share.parse()?)?),
        (_, Some(lift)) => Ok(world.set_lift(lift, share.parse()?)?),
        _ => bail!(
            "the doors and lifts are {:?}",
            Vec::from_iter(world.doors().map(|door| door.1).chain(world.lifts().map(|lift| lift.1)).take(20))
        ),
    }
}
