//! Cells, spans, portals and walls, as they are written down.

use alloc::{string::String, vec::Vec};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Ref, list};
use crate::{Color, Fog, World};

/// A rectangle of the ground plan. It is solid from bottom to top, except for its spans.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CellPlan {
    /// What portals may call it.
    #[serde(default)]
    pub name: Option<String>,
    /// Its corner with the least x and y, which is part of it.
    pub min: Vec2,
    /// The opposite corner, which is not.
    pub max: Vec2,
    /// Its storeys, lowest first.
    #[serde(deserialize_with = "list::<_, _, { World::MAX_STOREYS }>")]
    pub spans: Vec<SpanPlan>,
}

impl CellPlan {
    /// A cell with no name.
    pub fn new(min: Vec2, max: Vec2, spans: impl Into<Vec<SpanPlan>>) -> Self {
        Self { name: None, min, max, spans: spans.into() }
    }
}

/// The height of a floor or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a height, or an object with `corner` and `rise`"
)]
pub enum Height {
    /// The same everywhere.
    Level(f32),
    /// A plane.
    Slope {
        /// The height at the cell's `min`.
        corner: f32,
        /// How much it gains across the whole cell, along x and along y.
        rise: Vec2,
    },
}

impl From<f32> for Height {
    fn from(height: f32) -> Self {
        Self::Level(height)
    }
}

/// The free space between a floor and a ceiling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SpanPlan {
    /// Its bottom, which is part of it.
    pub floor: Height,
    /// Its top, which is not.
    pub ceiling: Height,
    /// The materials of its floor, its sides and its ceiling.
    #[serde(default)]
    pub materials: [Ref; 3],
    /// The colour of its own light.
    #[serde(default = "white")]
    pub light: Color,
    /// The strength of its own light, at which 1 shows a surface as it is.
    #[serde(default = "full")]
    pub level: f32,
    /// The fog on everything in it.
    #[serde(default)]
    pub fog: Option<Fog>,
    /// Lets its floor rise.
    #[serde(default)]
    pub lift: Option<LiftPlan>,
}

impl SpanPlan {
    /// A fully lit span of the first material.
    pub fn new(floor: impl Into<Height>, ceiling: impl Into<Height>) -> Self {
        Self {
            floor: floor.into(),
            ceiling: ceiling.into(),
            materials: Default::default(),
            light: white(),
            level: full(),
            fog: None,
            lift: None,
        }
    }
}

fn white() -> Color {
    Color::WHITE
}

fn full() -> f32 {
    1.0
}

/// A floor that rises. It starts at the bottom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LiftPlan {
    /// For finding it.
    pub name: String,
    /// How far it rises.
    pub travel: f32,
}

impl LiftPlan {
    /// A lift.
    pub fn new(name: impl Into<String>, travel: f32) -> Self {
        Self { name: name.into(), travel }
    }
}

/// A stretch of the side that two cells share, with openings in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PortalPlan {
    /// The two cells.
    pub cells: [Ref; 2],
    /// Where it begins and ends along the side, in x or in y. The default is all that they share.
    #[serde(default)]
    pub along: Option<[f32; 2]>,
    /// Lowest first. With none, it is open wherever both cells are.
    #[serde(default, deserialize_with = "list::<_, _, { World::MAX_STOREYS }>")]
    pub openings: Vec<OpeningPlan>,
}

impl PortalPlan {
    /// A portal that is as open as it can be.
    pub fn new(first: impl Into<Ref>, second: impl Into<Ref>) -> Self {
        Self { cells: [first.into(), second.into()], along: None, openings: Vec::new() }
    }
}

/// A range of heights that lies within one span on each side of a portal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OpeningPlan {
    /// Its sill.
    pub bottom: f32,
    /// Its lintel.
    pub top: f32,
    /// Lets it close.
    #[serde(default)]
    pub door: Option<DoorPlan>,
}

impl OpeningPlan {
    /// An opening with no door.
    pub fn new(bottom: f32, top: f32) -> Self {
        Self { bottom, top, door: None }
    }
}

/// A leaf that slides up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DoorPlan {
    /// For finding it.
    pub name: String,
    /// What it looks like.
    #[serde(default)]
    pub material: Ref,
    /// How open it starts, from 0 to 1.
    #[serde(default)]
    pub open: f32,
}

impl DoorPlan {
    /// A door that starts shut.
    pub fn new(name: impl Into<String>, material: impl Into<Ref>) -> Self {
        Self { name: name.into(), material: material.into(), open: 0.0 }
    }
}

/// A thin upright wall with two faces. It may cross cells and storeys, lie on a cell's side, or fill an opening.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WallPlan {
    /// One end.
    pub from: Vec2,
    /// The other.
    pub to: Vec2,
    /// The height of its lower edge.
    pub bottom: f32,
    /// The height of its upper edge.
    pub top: f32,
    /// What it looks like, from its top left.
    #[serde(default)]
    pub material: Ref,
    /// Whether bodies and rays go through it, as through smoke.
    #[serde(default)]
    pub passable: bool,
}

impl WallPlan {
    /// A solid wall.
    pub fn new(from: Vec2, to: Vec2, bottom: f32, top: f32, material: impl Into<Ref>) -> Self {
        Self { from, to, bottom, top, material: material.into(), passable: false }
    }
}
