//! Textures and materials, as they are written down.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Ref, list, single};
use crate::{Blend, Color, World};

const SIDE: usize = World::MAX_TEXTURE_SIDE;

/// A picture with a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TexturePlan {
    /// What materials call it.
    pub name: String,
    /// What it shows.
    pub image: Image,
}

impl TexturePlan {
    /// A texture.
    pub fn new(name: impl Into<String>, image: Image) -> Self {
        Self { name: name.into(), image }
    }
}

/// A way to make a picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Image {
    /// Shades between two colours.
    Pattern {
        /// Which pattern.
        kind: Pattern,
        /// Its width and height, in texels.
        size: [u16; 2],
        /// The main colour, and that of the joints or the background.
        colors: [Color; 2],
        /// How many pieces it has across and down.
        #[serde(default = "single")]
        repeat: [u16; 2],
    },
    /// Rows of text, a character to a texel. `.` and a space are clear, unless the palette has them.
    Drawing {
        /// Each character's colour.
        palette: BTreeMap<char, Color>,
        /// From the top, and all of one length.
        #[serde(deserialize_with = "list::<_, _, SIDE>")]
        rows: Vec<String>,
    },
    /// Each texel's colour, as a host would load it from an image file.
    Pixels {
        /// How many make a row.
        width: u16,
        /// Row by row.
        #[serde(deserialize_with = "list::<_, _, { SIDE * SIDE }>")]
        colors: Vec<Color>,
    },
    /// A normal map of an earlier texture, in which brighter stands further out.
    Relief {
        /// That texture.
        of: Ref,
        /// How steep it is.
        depth: f32,
    },
}

/// A procedural pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pattern {
    /// The first colour alone.
    Plain,
    /// A chessboard.
    Checker,
    /// Staggered blocks with joints.
    Bricks,
    /// Blocks in line, with joints and a bright edge.
    Plates,
    /// Bars on a background.
    Grate,
    /// A disc that fades outwards.
    Glow,
    /// Soft noise.
    Clouds,
}

/// A [`Material`](crate::Material), with its textures by reference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MaterialPlan {
    /// What surfaces and sprites call it.
    pub name: String,
    /// Its colour and opacity.
    pub albedo: Ref,
    /// The light that it gives.
    #[serde(default)]
    pub emissive: Option<Ref>,
    /// Its normal map.
    #[serde(default)]
    pub normal: Option<Ref>,
    /// How it covers what is behind it.
    #[serde(default)]
    pub blend: Blend,
    /// The width and height of one repeat. The default is a unit for each texel of its albedo.
    #[serde(default)]
    pub size: Option<Vec2>,
}

impl MaterialPlan {
    /// An opaque material of one texture.
    pub fn new(name: impl Into<String>, albedo: impl Into<Ref>) -> Self {
        Self {
            name: name.into(),
            albedo: albedo.into(),
            emissive: None,
            normal: None,
            blend: Blend::Opaque,
            size: None,
        }
    }
}
