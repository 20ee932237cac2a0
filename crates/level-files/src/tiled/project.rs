//! The classes and enums of the Tiled project that a map belongs to. A map leaves out every class default.

use std::path::Path;

use serde::Deserialize;

use super::{
    model::Layer,
    properties::{Properties, Property},
};
use crate::{
    Files, LevelSource, MAX_MEBIBYTES,
    error::{Error, Locate},
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project {
    property_types: Vec<CustomType>,
}

/// A class, which has members, or an enum, which has values.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CustomType {
    name: String,
    members: Properties,
    use_as: Option<Vec<String>>,
    storage_type: String,
    values: Vec<String>,
    values_as_flags: bool,
}

/// What a class may be used for.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Layer,
    Object,
    Tile,
    Tileset,
}

impl Owner {
    fn name(self) -> &'static str {
        match self {
            Self::Layer => "layer",
            Self::Object => "object",
            Self::Tile => "tile",
            Self::Tileset => "tileset",
        }
    }
}

impl Project {
    /// Reads the project beside or above a map. Of several in one folder, the first to define a name counts.
    pub fn find(files: &dyn Files, map: &Path, source: &mut LevelSource) -> Result<Self, Error> {
        let mut property_types = Vec::new();
        for file in files.find_above(map, "tiled-project") {
            let project: Self = json_file::parse(&files.text(&file, MAX_MEBIBYTES)?).in_file(&file)?;
            property_types.extend(project.property_types);
            source.files.push(file);
        }
        Ok(Self { property_types })
    }

    /// Adds a class's defaults to some properties, and turns each enum that is stored as a number into its name.
    pub fn complete(&self, own: Properties, class: &str, owner: Owner) -> Properties {
        let fits = |it: &&CustomType| {
            it.name == class && it.use_as.as_ref().is_none_or(|uses| uses.iter().any(|it| it == owner.name()))
        };
        let defaults = self.property_types.iter().find(fits).map(|class| class.members.clone());
        let mut all = own.or(defaults.unwrap_or_default());
        for property in &mut all.0 {
            if let Some(name) = self.enum_value(property) {
                property.value = name.into();
            }
        }
        all
    }

    pub fn complete_layers(&self, layers: &mut [Layer]) {
        for layer in layers {
            layer.properties =
                self.complete(std::mem::take(&mut layer.properties), &layer.class, Owner::Layer);
            self.complete_layers(&mut layer.layers);
        }
    }

    fn enum_value(&self, property: &Property) -> Option<String> {
        let known = self
            .property_types
            .iter()
            .find(|it| it.name == property.custom_type && it.storage_type == "int")?;
        let number: u64 = property.word().parse().ok()?;
        if !known.values_as_flags {
            return known.values.get(usize::try_from(number).ok()?).cloned();
        }
        let set: Vec<&str> = (0..u64::BITS)
            .zip(&known.values)
            .filter(|(bit, _)| number >> bit & 1 == 1)
            .map(|(_, name)| &**name)
            .collect();
        Some(if number == 0 { "none".into() } else { set.join(",") })
    }
}
