//! A map's terrains by name, and the layers that use them.

use alloc::{collections::BTreeMap, string::String};

use crate::{GridError, LayerId, Terrain, TileMap};

/// Terrains by name. With the `serde` feature they save and load as one object.
pub type TerrainSets = BTreeMap<String, Terrain>;

impl TileMap {
    /// The map's named terrains.
    pub fn terrains(&self) -> &TerrainSets {
        &self.terrains
    }

    /// Names some terrains, such as saved ones. Every layer that uses one of the names shows the new terrain.
    pub fn set_terrains(&mut self, terrains: impl IntoIterator<Item = (impl Into<String>, Terrain)>) {
        self.terrains.extend(terrains.into_iter().map(|(name, terrain)| (name.into(), terrain)));
        self.layers.iter_mut().for_each(|(_, layer)| layer.look_up_terrains(&self.terrains));
    }

    /// Has a layer use these named terrains, after its own and in place of those that it named before.
    pub fn use_terrains(&mut self, layer: LayerId, names: &[&str]) -> Result<(), GridError> {
        let named = names.iter().map(|&name| Some((name.into(), self.terrains.get(name)?.clone())));
        let named = named.collect::<Option<_>>().ok_or(GridError::NoSuchTerrain)?;
        self.layer_mut(layer)?.named_terrains = named;
        Ok(())
    }
}
