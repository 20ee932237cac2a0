//! A light on the floor, and how far it gets in each direction.

use glam::Vec2;

use crate::Color;

/// A source of light. In a light's colour, 128 shows a surface as it is and 255 twice as bright.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it is in the world.
    pub pos: Vec2,
    /// The distance at which it has faded to nothing, in tiles.
    pub radius: f32,
    /// Its colour at the source.
    pub color: Color,
    /// For a torch, the unit vector along its beam and half the beam's angle, in radians below a right angle.
    pub cone: Option<(Vec2, f32)>,
    /// Whether each tile's exposure dims it, as a fog of war should dim a lamp but not the player's torch.
    pub exposed: bool,
}

impl Light {
    /// A light that shines every way.
    pub fn new(pos: Vec2, radius: f32, color: Color) -> Self {
        Self { pos, radius, color, cone: None, exposed: false }
    }

    /// The same light, narrowed to a beam.
    #[must_use]
    pub fn with_cone(self, direction: Vec2, half_angle: f32) -> Self {
        Self { cone: Some((direction.normalize_or(Vec2::X), half_angle.clamp(0.01, 1.5))), ..self }
    }

    /// The same light, dimmed by each tile's exposure.
    #[must_use]
    pub fn with_exposure(self) -> Self {
        Self { exposed: true, ..self }
    }
}

/// A stand-in for an offset's angle that needs no trigonometry: it runs from 0 to 4 as the angle goes round.
#[inline]
pub(crate) fn bearing(offset: Vec2) -> f32 {
    let share = offset.x / (offset.x.abs() + offset.y.abs() + 1e-9);
    if offset.y < 0.0 { 3.0 + share } else { 1.0 - share }
}

/// The unit vector with a bearing.
pub(crate) fn direction(bearing: f32) -> Vec2 {
    let (x, side) = if bearing > 2.0 { (bearing - 3.0, -1.0) } else { (1.0 - bearing, 1.0) };
    Vec2::new(x, side * (1.0 - x.abs())).normalize()
}
