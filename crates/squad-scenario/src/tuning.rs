//! Tuning values as people write them: in a file, a scenario or a flag.

use std::{fmt, path::Path, str::FromStr};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, MapAccess, Visitor},
    ser::SerializeMap,
};
use squad_core::{Param, Tuning, inspect::Unit};

use crate::{
    error::{Cause, Error, Locate, with_nearest},
    file::{VERSION, decode, expect_unsealed, read_text},
};

/// Values for some parameters, each within its range. In JSON it is an object from key to value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TuningPatch {
    values: Vec<(Param, f32)>,
}

impl From<TuningPatch> for squad_core::Edit {
    fn from(patch: TuningPatch) -> Self {
        Self::SetTuning { values: patch.into_values() }
    }
}

impl TuningPatch {
    /// A patch of one value.
    pub fn one(param: Param, value: f32) -> Result<Self, Error> {
        Tuning::default().set(param, value)?;
        Ok(Self { values: vec![(param, value)] })
    }

    /// A patch of values that are known to be within their ranges.
    pub(crate) fn trusted(values: Vec<(Param, f32)>) -> Self {
        Self { values }
    }

    pub(crate) fn into_values(self) -> Vec<(Param, f32)> {
        self.values
    }

    /// The patch that turns one tuning into another.
    pub fn between(from: &Tuning, to: &Tuning) -> Self {
        Self { values: to.iter().filter(|&(param, value)| from.get(param) != value).collect() }
    }

    /// The parameter with this key, or an error that suggests the nearest.
    pub fn param(name: &str) -> Result<Param, Error> {
        Param::from_name(name).ok_or_else(|| {
            let (name, nearest) = with_nearest(name, Param::ALL.iter().map(|param| param.name()));
            Cause::Parameter { name, nearest }.into()
        })
    }

    /// Reads a tuning file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(&read_text(path)?).in_file(path)
    }

    /// As [`TuningPatch::load`], from the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::parse(&decode(bytes)?)
    }

    fn parse(text: &str) -> Result<Self, Error> {
        expect_unsealed(text, "tuning")?;
        Ok(json_file::parse(text)?)
    }

    /// Writes a tuning file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        Ok(json_file::write_whole(path, |file| file.write_all(&self.to_bytes()))?)
    }

    /// The bytes that [`TuningPatch::save`] writes.
    pub fn to_bytes(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct File<'a> {
            version: u64,
            #[serde(flatten)]
            values: &'a TuningPatch,
        }
        let text = serde_json::to_string_pretty(&File { version: VERSION, values: self });
        (text.expect("names and numbers are always JSON") + "\n").into_bytes()
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// A tuning with these values in place of its own.
    #[must_use]
    pub fn apply(&self, mut tuning: Tuning) -> Tuning {
        for &(param, value) in &self.values {
            let checked_when_made = tuning.set(param, value);
            debug_assert!(checked_when_made.is_ok());
        }
        tuning
    }
}

impl From<&Tuning> for TuningPatch {
    fn from(tuning: &Tuning) -> Self {
        Self { values: tuning.iter().collect() }
    }
}

/// Parses `KEY=VALUE`.
impl FromStr for TuningPatch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, value) = text.split_once('=').ok_or(Cause::Rule("expected KEY=VALUE"))?;
        let param = Self::param(name.trim())?;
        let switch = value.trim().parse::<bool>().ok().filter(|_| param.unit() == Unit::Switch);
        let value = switch.map(f32::from).or_else(|| value.trim().parse().ok());
        Self::one(param, value.ok_or(Cause::Rule("the value is not a number")).at(param.name())?)
    }
}

impl Serialize for TuningPatch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.values.len()))?;
        for (param, value) in &self.values {
            match param.unit() {
                Unit::Switch => map.serialize_entry(param.name(), &(*value != 0.0))?,
                _ => map.serialize_entry(param.name(), value)?,
            }
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for TuningPatch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for TuningPatch {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of parameters and their values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            if name == "version" {
                map.next_value::<u64>()?;
                continue;
            }
            let param = Self::param(&name).map_err(de::Error::custom)?;
            if self.values.iter().any(|&(earlier, _)| earlier == param) {
                return Err(de::Error::duplicate_field(param.name()));
            }
            self.values.push((param, map.next_value_seed(ValueOf(param))?));
        }
        Ok(self)
    }
}

/// Reads one parameter's value, and checks its range while the reader still knows the line.
struct ValueOf(Param);

impl<'de> DeserializeSeed<'de> for ValueOf {
    type Value = f32;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<f32, D::Error> {
        let value = match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::Bool(on) if self.0.unit() == Unit::Switch => f32::from(on),
            other => f32::deserialize(other).map_err(de::Error::custom)?,
        };
        Tuning::default().set(self.0, value).map(|()| value).map_err(de::Error::custom)
    }
}
