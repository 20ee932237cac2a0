//! What a world is made of: cells, their spans, and the portals between them.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use glam::{DVec2, DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::{
    CellId, Color, DoorId, MaterialId, SpanId,
    geometry::{Plane, Surface, Window},
};

/// A rectangle that holds its `min` edges and not its `max` ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn around(centre: DVec2, reach: f64) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    #[inline]
    pub fn contains(&self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Sharing an edge counts.
    pub fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn corners(&self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    /// The two ends of a stretch of one side.
    pub fn stretch(&self, side: Side, along: [f64; 2]) -> [DVec2; 2] {
        let across = if side.far { self.max } else { self.min }[side.axis];
        along.map(|along| if side.axis == 0 { DVec2::new(across, along) } else { DVec2::new(along, across) })
    }
}

/// One of a cell's four sides: the one across x or across y, at `min` or at `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side {
    pub axis: usize,
    pub far: bool,
}

impl Side {
    pub const ALL: [Self; 4] = [
        Self { axis: 0, far: false },
        Self { axis: 0, far: true },
        Self { axis: 1, far: false },
        Self { axis: 1, far: true },
    ];

    pub fn opposite(self) -> Self {
        Self { far: !self.far, ..self }
    }

    pub fn inwards(self) -> DVec2 {
        DVec2::AXES[self.axis] * if self.far { -1.0 } else { 1.0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub rect: Rect,
    pub spans: Range<u32>,
    /// The index of each of its portals, in order along each side.
    pub portals: Vec<(Side, u32)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Portal {
    pub along: [f64; 2],
    pub openings: Vec<Opening>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub spans: [SpanId; 2],
    pub bottom: f64,
    pub top: f64,
    pub door: Option<DoorId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Door {
    pub name: String,
    pub material: MaterialId,
    pub spans: [SpanId; 2],
    pub middle: Vec3,
    pub open: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Lift {
    pub name: String,
    pub span: SpanId,
    /// The floor when it is at the bottom.
    pub lowest: Plane,
    pub travel: f64,
    pub raised: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub ends: [DVec2; 2],
    pub bottom: f64,
    pub top: f64,
    pub material: MaterialId,
    pub solid: bool,
}

/// A haze that leaves `exp(-density · max(0, depth - start))` of a colour, and makes up the rest with its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Fog {
    /// What things fade to.
    pub color: Color,
    /// How quickly, for each unit of depth.
    pub density: f32,
    /// The depth at which it begins.
    #[serde(default)]
    pub start: f32,
}

impl Fog {
    /// A fog.
    pub fn new(color: Color, density: f32, start: f32) -> Self {
        Self { color, density, start }
    }
}

/// One storey of a cell: the free space between a floor and a ceiling.
#[derive(Clone, Debug)]
pub struct Span {
    pub(crate) cell: CellId,
    /// Each faces into the span.
    pub(crate) floor: Plane,
    pub(crate) ceiling: Plane,
    /// Of its floor, its sides and its ceiling.
    pub(crate) materials: [MaterialId; 3],
    pub(crate) ambient: Vec3,
    pub(crate) fog: Option<Fog>,
    /// The index of each wall that may stand in it.
    pub(crate) walls: Vec<u32>,
    pub(crate) surfaces: Vec<Surface>,
    pub(crate) windows: Vec<Window>,
    /// A bit for each place in the pool whose light reaches it.
    pub(crate) lights: u128,
}

impl Span {
    /// The cell that it is a storey of.
    #[inline]
    pub fn cell(&self) -> CellId {
        self.cell
    }

    /// Its own light: its colour times its level.
    #[inline]
    pub fn ambient(&self) -> Vec3 {
        self.ambient
    }

    /// Its fog.
    #[inline]
    pub fn fog(&self) -> Option<Fog> {
        self.fog
    }

    /// Its floor, its ceiling, the solid parts of its sides, and the walls in it.
    #[inline]
    pub fn surfaces(&self) -> &[Surface] {
        &self.surfaces
    }

    /// The open parts of its sides.
    #[inline]
    pub fn windows(&self) -> &[Window] {
        &self.windows
    }

    /// How many lights reach it. Those beyond [`World::LIGHTS_PER_SPAN`](crate::World::LIGHTS_PER_SPAN) do not shine in it.
    #[inline]
    pub fn lights_in_reach(&self) -> usize {
        self.lights.count_ones() as usize
    }

    pub(crate) fn holds(&self, point: DVec3) -> bool {
        self.floor.at(point) >= 0.0 && self.ceiling.at(point) > 0.0
    }
}
