//! A surface or a sprite as it lies on the screen.

use core::ops::Range;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec2, Vec3};
use span_world::{
    Blend, Color, MaterialId, SpanId, Sprite, SpriteId, World,
    geometry::{Part, Patch, Plane, Surface},
};

use crate::{
    Lens, Owner,
    lens::{Gradient, Sheet},
    region::{self, Bound, Window},
};

/// Every edge is moved out by this share of a pixel, which is more than rounding could open between two.
const OVERLAP: f64 = 1e-8;
/// A wall that lies on a side, or on another wall, is brought this share of its depth nearer for each layer.
const LAYER: f64 = 1e-10;
const LAYERS: usize = 32;
/// A sprite keeps this share of a frame clear of the next frame on its sheet.
const INSET: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    /// With its index in its span.
    Surface(SpanId, usize),
    Sprite {
        id: SpriteId,
        middle: Vec3,
        tint: Color,
        brightest: f32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub source: Source,
    pub owner: Owner,
    pub material: MaterialId,
    pub blend: Blend,
    pub patch: Patch,
    pub sheet: Sheet,
    /// In repeats of its texture.
    pub uv: [Plane; 2],
    pub window: Window,
    bounds: ArrayVec<Bound, 6>,
}

/// A value that changes evenly along a row.
#[derive(Clone, Copy)]
pub(crate) struct Slope {
    pub step: f64,
    pub start: f64,
}

impl Slope {
    #[inline]
    pub fn at(self, column: i32) -> f64 {
        self.step * f64::from(column) + self.start
    }
}

impl Face {
    /// `None` if it faces away or is outside the window.
    pub fn of_surface(
        world: &World,
        lens: &Lens,
        span: SpanId,
        index: usize,
        surface: &Surface,
        window: &Window,
    ) -> Option<Self> {
        let (mut sheet, window, bounds) = outline(lens, &surface.patch, window)?;
        if let Part::Wall(wall) = surface.part {
            let share = LAYER * (1 + wall % LAYERS) as f64;
            sheet.nearness *= if lens.perspective { 1.0 + share } else { 1.0 - share };
        }
        let material = world.material(surface.material)?;
        Some(Self {
            source: Source::Surface(span, index),
            owner: Owner::Surface(span, surface.part),
            material: surface.material,
            blend: material.blend,
            patch: surface.patch,
            sheet,
            uv: [0, 1].map(|axis| scaled(surface.uv[axis], material.size[axis].recip().into(), 0.0)),
            window,
            bounds,
        })
    }

    /// `None` if it is outside the window, or seen from straight above or below.
    pub fn of_sprite(
        world: &World,
        lens: &Lens,
        id: SpriteId,
        sprite: &Sprite,
        window: &Window,
    ) -> Option<Self> {
        let (foot, size) = (sprite.pos.as_dvec3(), sprite.size.as_dvec2());
        let (across, up) = (lens.right * size.x, DVec3::Z * size.y);
        let corner = foot - across / 2.0 + up;
        let patch = Patch::new(
            [corner, corner + across, corner + across - up, corner - up],
            lens.right.truncate().perp().extend(0.0),
        );
        let (sheet, window, bounds) = outline(lens, &patch, window)?;

        let to_camera = if lens.perspective { lens.eye - foot } else { -lens.forward }.truncate();
        let turn = to_camera.perp_dot(DVec2::from_angle(f64::from(sprite.yaw).to_radians()));
        let turns = libm::atan2(turn, to_camera.dot(DVec2::from_angle(f64::from(sprite.yaw).to_radians())))
            / core::f64::consts::TAU;
        let frames = sprite.sheet.map(f64::from);
        let frame = [
            f64::from(((turns + 1.0) * frames[0] + 0.5) as u32 % u32::from(sprite.sheet[0])),
            sprite.pose.into(),
        ];
        let axes = [lens.right / size.x, DVec3::NEG_Z / size.y];
        let uv = [0, 1].map(|axis| {
            scaled(
                Plane::through(corner, axes[axis]),
                (1.0 - 2.0 * INSET) / frames[axis],
                (frame[axis] + INSET) / frames[axis],
            )
        });
        let blend = match world.material(sprite.material)?.blend {
            Blend::Opaque | Blend::Sky => Blend::Masked,
            blend => blend,
        };
        let source = Source::Sprite {
            id,
            middle: sprite.pos + Vec3::Z * (sprite.size.y / 2.0),
            tint: sprite.tint,
            brightest: sprite.brightest,
        };
        Some(Self {
            source,
            owner: Owner::Sprite(id),
            material: sprite.material,
            blend,
            patch,
            sheet,
            uv,
            window,
            bounds,
        })
    }

    /// The columns that it covers in one row.
    #[inline]
    pub fn columns(&self, row: i32) -> Range<i32> {
        region::columns(&self.bounds, row, &self.window.columns)
    }

    /// The face's nearness (inverse depth) along one row. It does not depend on the portal that it was seen through.
    #[inline]
    pub fn nearness(&self, row: i32) -> Slope {
        let Gradient { x: step, y, z } = self.sheet.nearness;
        Slope { step, start: y * f64::from(row) + z }
    }

    /// The rectangle of the ground plan that it stands on, with room for rounding.
    pub fn footprint(&self) -> (Vec2, Vec2) {
        let corners = self.patch.corners().map(|corner| corner.truncate().as_vec2());
        (
            corners.into_iter().fold(Vec2::MAX, Vec2::min) - 0.1,
            corners.into_iter().fold(Vec2::MIN, Vec2::max) + 0.1,
        )
    }

    /// The sort key: masked faces first, then the rest back to front. Ties break on identity, so culling cannot change the order.
    pub fn order(&self, lens: &Lens) -> impl Ord + use<> {
        let depth = lens.forward.dot(self.patch.corners().iter().sum::<DVec3>() / 4.0 - lens.eye);
        let identity = match self.source {
            Source::Surface(span, index) => (None, span.index(), index),
            Source::Sprite { id, .. } => (Some(id), 0, 0),
        };
        let furthest_first = -(depth * 1024.0) as i64;
        if self.blend == Blend::Masked {
            (false, -furthest_first, identity)
        } else {
            (true, furthest_first, identity)
        }
    }
}

fn scaled(plane: Plane, factor: f64, added: f64) -> Plane {
    Plane { normal: plane.normal * factor, offset: plane.offset * factor + added }
}

pub(crate) fn outline(
    lens: &Lens,
    patch: &Patch,
    window: &Window,
) -> Option<(Sheet, Window, ArrayVec<Bound, 6>)> {
    let sheet = lens.sheet(patch.plane())?;
    // Few faces cross the near or far plane, so the others skip those two bounds.
    let cuts =
        lens.range().into_iter().filter(|limit| patch.corners().iter().any(|&corner| limit.at(corner) < 0.0));
    let gradients: ArrayVec<Gradient, 6> =
        patch.edges().chain(cuts).map(|edge| lens.on(&sheet, &edge)).collect();
    let window = window.narrowed(&gradients)?;
    Some((sheet, window, gradients.into_iter().map(|gradient| Bound::new(gradient, OVERLAP)).collect()))
}
