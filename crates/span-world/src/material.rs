//! What surfaces and sprites look like.

use alloc::{string::String, sync::Arc};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Texture;

/// How a material covers what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// Wholly. It stops light and sight.
    #[default]
    Opaque,
    /// Wholly, with its texture seen by direction as if far away, and neither lit nor fogged.
    Sky,
    /// Wholly where its texture is at least half opaque, and elsewhere not at all.
    Masked,
    /// In part, by its texture's opacity.
    Translucent,
    /// It adds its light, by its texture's opacity.
    Additive,
}

impl Blend {
    /// Whether nothing shows through it.
    #[inline]
    pub fn hides(self) -> bool {
        matches!(self, Self::Opaque | Self::Sky)
    }
}

/// Textures, and how to use them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// Its name in the plan.
    pub name: String,
    /// Its colour under a white light, and its opacity.
    pub albedo: Arc<Texture>,
    /// The light that it gives whatever falls on it.
    pub emissive: Option<Arc<Texture>>,
    /// Which way each texel faces: red is rightwards, green upwards and blue outwards, with 128 for none.
    pub normal: Option<Arc<Texture>>,
    /// How it covers what is behind it.
    pub blend: Blend,
    /// The width and height of one repeat on a surface.
    pub size: Vec2,
}
