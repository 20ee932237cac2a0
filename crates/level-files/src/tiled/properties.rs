//! Custom properties, and the words by which a designer says what something is.

use serde::Deserialize;
use serde_json::{Map, Value};

const WALLS: &[&str] =
    &["walls", "wall", "collision", "collisions", "solid", "solids", "obstacle", "obstacles"];
const LOW_WALLS: &[&str] = &["low", "lowwall", "lowwalls"];
const SOLID_PROPERTIES: [&str; 3] = ["solid", "collides", "collision"];

/// Names with their values. Where a name repeats, the first counts.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Stored")]
pub(super) struct Properties(Vec<Property>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of properties, each with a name")]
enum Stored {
    Listed(Vec<Property>),
    /// JSON before Tiled 1.2.
    ByName(Option<Map<String, Value>>),
}

#[derive(Clone, Deserialize)]
struct Property {
    name: String,
    #[serde(default)]
    value: Value,
}

impl From<Stored> for Properties {
    fn from(stored: Stored) -> Self {
        Self(match stored {
            Stored::Listed(list) => list,
            Stored::ByName(map) => {
                map.into_iter().flatten().map(|(name, value)| Property { name, value }).collect()
            }
        })
    }
}

impl Properties {
    pub fn or(mut self, inherited: Self) -> Self {
        self.0.extend(inherited.0);
        self
    }

    /// A yes or no, whether the designer made it a bool, a string or a number.
    pub fn flag(&self, name: &str) -> Option<bool> {
        let value = &self.0.iter().find(|property| property.name.eq_ignore_ascii_case(name))?.value;
        let word = value.as_str().map_or_else(|| value.to_string(), str::to_lowercase);
        Some(["true", "1", "yes"].contains(&word.trim()))
    }
}

/// A name or a class without its case, spaces and punctuation.
pub(super) fn plain(word: &str) -> String {
    word.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether something is a wall, and whether it is low, where the designer has said either way.
#[derive(Clone, Copy, Default)]
pub(super) struct Build {
    pub solid: Option<bool>,
    pub low: Option<bool>,
}

impl Build {
    /// From properties, or else from names and classes.
    pub fn of(properties: &Properties, words: &[&str]) -> Self {
        let is_called =
            |known: &[&str]| words.iter().any(|word| known.contains(&&*plain(word))).then_some(true);
        Self {
            solid: SOLID_PROPERTIES
                .iter()
                .find_map(|name| properties.flag(name))
                .or_else(|| is_called(WALLS)),
            low: properties.flag("low").or_else(|| is_called(LOW_WALLS)),
        }
    }

    pub fn or(self, inherited: Self) -> Self {
        Self { solid: self.solid.or(inherited.solid), low: self.low.or(inherited.low) }
    }
}
