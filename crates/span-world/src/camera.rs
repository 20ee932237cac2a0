//! A point of view.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    Fault,
    error::{LENGTH, PLACE, rule, within},
};

/// Where a picture is taken from. Depth is the distance along the way that it faces, in either projection.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Camera {
    /// The eye.
    pub pos: Vec3,
    /// In degrees: 0 faces +x, and turning right leads towards +y.
    pub yaw: f32,
    /// In degrees, from -90 to 90: above 0 looks up.
    pub pitch: f32,
    /// How much it takes in.
    pub projection: Projection,
    /// Nothing at a lesser depth is drawn.
    pub near: f32,
    /// Nothing at a greater depth is drawn.
    pub far: f32,
}

/// How the world is flattened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Projection {
    /// With this field of view from the top of the picture to the bottom, in degrees.
    Perspective(f32),
    /// With this distance from the top of the picture to the bottom.
    Orthographic(f32),
}

impl Camera {
    /// A perspective camera with a field of 70°.
    pub fn new(pos: Vec3, yaw: f32, pitch: f32) -> Self {
        Self { pos, yaw, pitch, projection: Projection::Perspective(70.0), near: 1.0, far: 100_000.0 }
    }

    /// The unit vector that it faces along.
    pub fn forward(&self) -> Vec3 {
        let [yaw, pitch] = [self.yaw, self.pitch].map(|degrees| glam::Vec2::from_angle(degrees.to_radians()));
        (yaw * pitch.x).extend(pitch.y)
    }

    /// Refuses a camera with a number out of range.
    pub fn check(&self) -> Result<(), Fault> {
        within("pos", self.pos.to_array(), PLACE)?;
        within("yaw", [self.yaw], PLACE)?;
        within("pitch", [self.pitch], -90.0..=90.0)?;
        within("near", [self.near], LENGTH)?;
        within("far", [self.far], LENGTH)?;
        rule(self.near < self.far, "near must be less than far")?;
        match self.projection {
            Projection::Perspective(field) => within("the field of view", [field], 1.0..=170.0),
            Projection::Orthographic(height) => within("the height of the view", [height], LENGTH),
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Vec3::ZERO, 0.0, 0.0)
    }
}
