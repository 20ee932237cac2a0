//! A world as it is written down: in JSON through serde, or by a program. Nothing here is checked until it is built.

mod bounded;
mod looks;
mod places;

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::fmt;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use self::bounded::list;
pub use self::{
    looks::{Image, MaterialPlan, Pattern, TexturePlan},
    places::{CellPlan, DoorPlan, Height, LiftPlan, OpeningPlan, PortalPlan, SpanPlan, WallPlan},
};
use crate::{Camera, Light, Shading, World};

/// Everything that a [`World`] is built from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Plan {
    /// [`Plan::FORMAT`].
    pub format: String,
    /// [`Plan::VERSION`].
    pub version: u64,
    /// The pictures that materials use.
    #[serde(deserialize_with = "list::<_, _, { World::MAX_TEXTURES }>")]
    pub textures: Vec<TexturePlan>,
    /// What things look like. The first is used wherever none is named.
    #[serde(deserialize_with = "list::<_, _, { World::MAX_MATERIALS }>")]
    pub materials: Vec<MaterialPlan>,
    /// The rectangles of the ground plan, which must not overlap.
    #[serde(deserialize_with = "list::<_, _, { World::MAX_ITEMS }>")]
    pub cells: Vec<CellPlan>,
    /// The ways between cells. Everywhere else, a cell's sides are solid.
    #[serde(default, deserialize_with = "list::<_, _, { World::MAX_ITEMS }>")]
    pub portals: Vec<PortalPlan>,
    /// Walls that stand anywhere.
    #[serde(default, deserialize_with = "list::<_, _, { World::MAX_ITEMS }>")]
    pub walls: Vec<WallPlan>,
    /// The lights that it starts with.
    #[serde(default, deserialize_with = "list::<_, _, { World::MAX_LIGHTS }>")]
    pub lights: Vec<Light>,
    /// The sprites that it starts with.
    #[serde(default, deserialize_with = "list::<_, _, { World::MAX_SPRITES }>")]
    pub sprites: Vec<SpritePlan>,
    /// Points of view, by name.
    #[serde(default)]
    pub cameras: BTreeMap<String, Camera>,
    /// The material that shows where nothing is drawn. With none, that is black.
    #[serde(default)]
    pub sky: Option<Ref>,
    /// How each span's own light falls.
    #[serde(default)]
    pub shading: Shading,
}

impl Plan {
    /// What a world file says that it is.
    pub const FORMAT: &str = "span-world";
    /// The newest version of the format.
    pub const VERSION: u64 = 1;
}

/// A plan with nothing in it yet.
impl Default for Plan {
    fn default() -> Self {
        Self {
            format: Self::FORMAT.into(),
            version: Self::VERSION,
            textures: Vec::new(),
            materials: Vec::new(),
            cells: Vec::new(),
            portals: Vec::new(),
            walls: Vec::new(),
            lights: Vec::new(),
            sprites: Vec::new(),
            cameras: BTreeMap::new(),
            sky: None,
            shading: Shading::default(),
        }
    }
}

/// Refers to an item of one of the plan's lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a name or an index")]
pub enum Ref {
    /// By its place in the list, from 0.
    Index(usize),
    /// By its name.
    Name(String),
}

/// The first in the list.
impl Default for Ref {
    fn default() -> Self {
        Self::Index(0)
    }
}

impl From<usize> for Ref {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl From<&str> for Ref {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => write!(f, "{index}"),
            Self::Name(name) => write!(f, "{name:?}"),
        }
    }
}

/// A [`Sprite`](crate::Sprite) that a world starts with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SpritePlan {
    /// For finding it, and attaching others to it.
    #[serde(default)]
    pub name: Option<String>,
    /// What it looks like.
    pub material: Ref,
    /// The middle of its bottom edge.
    pub pos: Vec3,
    /// Its width and height.
    pub size: Vec2,
    /// The way that it faces, in degrees.
    #[serde(default)]
    pub yaw: f32,
    /// How many facings and poses its texture holds.
    #[serde(default = "single")]
    pub sheet: [u8; 2],
    /// Which pose it is in.
    #[serde(default)]
    pub pose: u8,
    /// An earlier sprite that it is attached to.
    #[serde(default)]
    pub parent: Option<Ref>,
}

impl SpritePlan {
    /// A sprite that looks the same from every side.
    pub fn new(material: impl Into<Ref>, pos: Vec3, size: Vec2) -> Self {
        Self {
            name: None,
            material: material.into(),
            pos,
            size,
            yaw: 0.0,
            sheet: single(),
            pose: 0,
            parent: None,
        }
    }
}

fn single<T: From<u8>>() -> [T; 2] {
    [1, 1].map(T::from)
}
