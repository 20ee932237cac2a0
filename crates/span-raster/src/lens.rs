//! From the world to the screen.
//!
//! On a plane, any linear function of position is a linear function of the pixel, once it is divided by depth. So
//! edges, the near and far planes and shadows all become straight lines on the screen, and no shape is clipped in 3D.

use glam::{DMat3, DVec2, DVec3, Vec2, Vec3};
use span_world::{
    Camera, Fault, Projection,
    geometry::{Plane, settled},
};

/// Where in a pixel its ray goes: a hair off the middle, so that no edge passes exactly through it.
const SAMPLE: DVec2 = DVec2::new(0.500_113, 0.500_071);

/// A linear function of a pixel's column and row, as the factors of x and y and a constant.
pub(crate) type Gradient = DVec3;

/// A camera and the size of its picture.
#[derive(Clone, Debug)]
pub struct Lens {
    pub(crate) eye: DVec3,
    pub(crate) forward: DVec3,
    pub(crate) right: DVec3,
    up: DVec3,
    pub(crate) perspective: bool,
    /// Pixels for each unit: at a depth of 1 in perspective, and otherwise at any depth.
    focal: f64,
    size: DVec2,
    pub(crate) near: f64,
    far: f64,
    /// From `(x, y, 1)` to the pixel's direction in perspective, and otherwise to the offset of its ray from the eye.
    pub(crate) rays: DMat3,
}

impl Lens {
    /// Refuses a camera with a number out of range.
    pub fn new(camera: &Camera, width: u16, height: u16) -> Result<Self, Fault> {
        camera.check()?;
        let size = DVec2::new(width.max(1).into(), height.max(1).into());
        let [yaw, pitch] =
            [camera.yaw, camera.pitch].map(|degrees| DVec2::from_angle(f64::from(degrees).to_radians()));
        let (forward, right, up) =
            ((yaw * pitch.x).extend(pitch.y), yaw.perp().extend(0.0), (-yaw * pitch.y).extend(pitch.x));
        let (perspective, focal) = match camera.projection {
            Projection::Perspective(field) => {
                (true, size.y / 2.0 / libm::tan(f64::from(field).to_radians() / 2.0))
            }
            Projection::Orthographic(height) => (false, size.y / f64::from(height)),
        };
        let (across, down, first) = (right / focal, -up / focal, SAMPLE - size / 2.0);
        let rays = DMat3::from_cols(
            across,
            down,
            across * first.x + down * first.y + forward * f64::from(perspective),
        );
        let (near, far) = (camera.near.into(), camera.far.into());
        Ok(Self { eye: settled(camera.pos), forward, right, up, perspective, focal, size, near, far, rays })
    }

    /// Where a point is on the screen, in pixels from the top-left corner, and its depth. `None` if it is too near.
    pub fn project(&self, point: Vec3) -> Option<(Vec2, f32)> {
        let offset = settled(point) - self.eye;
        let depth = self.forward.dot(offset);
        let scale = if self.perspective { self.focal / depth } else { self.focal };
        let screen =
            (self.size / 2.0 + DVec2::new(self.right.dot(offset), -self.up.dot(offset)) * scale).as_vec2();
        (depth >= self.near && screen.is_finite()).then_some((screen, depth as f32))
    }

    /// The point of the world at a place on the screen and a depth.
    pub fn unproject(&self, screen: Vec2, depth: f32) -> Vec3 {
        let ray = self.rays * (screen.as_dvec2() - SAMPLE).extend(1.0);
        (self.eye
            + if self.perspective { ray * f64::from(depth) } else { ray + self.forward * f64::from(depth) })
        .as_vec3()
    }

    #[inline]
    pub(crate) fn ray(&self, column: i32, row: i32) -> DVec3 {
        self.rays * DVec3::new(column.into(), row.into(), 1.0)
    }

    /// A plane as it is seen, unless it is seen from behind.
    #[inline]
    pub(crate) fn sheet(&self, plane: &Plane) -> Option<Sheet> {
        let (slope, distance) = (self.rays.transpose_mul_vec3(plane.normal), plane.at(self.eye));
        if self.perspective {
            (distance > 0.0).then(|| Sheet { nearness: -slope / distance })
        } else {
            let facing = plane.normal.dot(self.forward);
            (facing < -1e-9).then(|| Sheet { nearness: (slope + DVec3::Z * distance) / facing })
        }
    }

    /// Projects a linear function of position onto a sheet. At each pixel, the result has the function's sign.
    #[inline]
    pub(crate) fn on(&self, sheet: &Sheet, function: &Plane) -> Gradient {
        let (slope, at_eye) = (self.rays.transpose_mul_vec3(function.normal), function.at(self.eye));
        if self.perspective {
            slope + sheet.nearness * at_eye
        } else {
            slope + DVec3::Z * at_eye - sheet.nearness * function.normal.dot(self.forward)
        }
    }

    /// What is not too near, and what is not too far.
    #[inline]
    pub(crate) fn range(&self) -> [Plane; 2] {
        let at = |depth: f64| Plane::through(self.eye + self.forward * depth, self.forward);
        [at(self.near), at(self.far).flipped()]
    }

    /// Everything that can be seen is in front of all of these.
    pub(crate) fn frustum(&self) -> [Plane; 6] {
        let half = (self.size / 2.0 + 1.0) / self.focal;
        let side = |inwards: DVec3, half: f64| match self.perspective {
            true => Plane::through(self.eye, inwards + self.forward * half),
            false => Plane::through(self.eye - inwards * half, inwards),
        };
        let [near, far] = self.range();
        [
            near,
            far,
            side(self.right, half.x),
            side(-self.right, half.x),
            side(self.up, half.y),
            side(-self.up, half.y),
        ]
    }

    /// How far from the eye the corners of the near plane are.
    pub(crate) fn near_reach(&self) -> f64 {
        self.near * ((self.size / 2.0 + 1.0) / self.focal).extend(1.0).length()
    }
}

/// A plane as a lens sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    /// Greater is nearer: one over depth in perspective, and otherwise minus depth.
    pub nearness: Gradient,
}
