//! Custom properties, and what their values mean as a yes or a no.

use serde::Deserialize;
use serde_json::{Map, Value};

/// Names with their values. Where a name repeats, the first counts.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Stored")]
pub(super) struct Properties(pub Vec<Property>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of properties, each with a name")]
enum Stored {
    Listed(Vec<Property>),
    /// JSON before Tiled 1.2.
    ByName(Option<Map<String, Value>>),
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Property {
    pub name: String,
    /// In XML this is always a string.
    #[serde(default)]
    pub value: Value,
    #[serde(default, rename = "type")]
    kind: String,
    /// The name of its enum or class, if it has one.
    #[serde(default, rename = "propertytype", alias = "propertyType")]
    pub custom_type: String,
}

impl From<Stored> for Properties {
    fn from(stored: Stored) -> Self {
        Self(match stored {
            Stored::Listed(list) => list,
            Stored::ByName(map) => map
                .into_iter()
                .flatten()
                .map(|(name, value)| Property { name, value, ..Property::default() })
                .collect(),
        })
    }
}

impl Properties {
    pub fn or(mut self, inherited: Self) -> Self {
        self.0.extend(inherited.0);
        self
    }

    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.iter().find(|property| property.name.eq_ignore_ascii_case(name))
    }

    /// Whether a property is a plain yes, as a bool, a string or a number. A link to object 1 is not.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|it| it.kind != "object" && ["true", "1", "yes"].contains(&&*it.word()))
    }
}

impl Property {
    /// Its value as lower-case text.
    pub fn word(&self) -> String {
        match &self.value {
            Value::Null => String::new(),
            Value::String(text) => text.trim().to_lowercase(),
            other => other.to_string(),
        }
    }

    /// False for a plain no, and true for any other value. An empty string says neither. Nor does member 0 of an enum
    /// whose names are unknown, since that may be "none" or the commonest kind of wall.
    pub fn is_anything_but_no(&self) -> Option<bool> {
        let word = self.word();
        let is_zero = word.parse() == Ok(0.0);
        if matches!(&*self.kind, "class" | "list") {
            Some(true)
        } else if word.is_empty() || (is_zero && !self.custom_type.is_empty()) {
            None
        } else {
            Some(!is_zero && !["false", "no", "none"].contains(&&*word))
        }
    }
}
