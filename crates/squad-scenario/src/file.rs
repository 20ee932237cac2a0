//! What all the file formats share.

use std::path::Path;

use json_file::{Header, Sealed};
use serde::de::DeserializeOwned;

use crate::error::{Error, Locate};

/// The version of the scenario, tuning, trace and span world formats.
pub(crate) const VERSION: u64 = 1;
/// The newest version of the replay and snapshot formats. Each older one is still read.
const SEALED_VERSION: u64 = 3;
pub(crate) const MAX_MEBIBYTES: u64 = 256;

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    Ok(json_file::read_text(path, MAX_MEBIBYTES)?)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<String, Error> {
    Ok(json_file::decode(bytes, MAX_MEBIBYTES)?)
}

/// Reads any JSON file as the formats of this crate are read, with the same errors.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    json_file::parse(&read_text(path)?).in_file(path)
}

/// Checks that a file is a scenario or a tuning, which name no format. `wanted` is what an error calls it.
pub(crate) fn expect_unsealed(text: &str, wanted: &'static str) -> Result<(), json_file::Error> {
    any_header(text)?.expect(None, wanted)?;
    Header::read(text, VERSION).map(drop)
}

/// The header of a file of any of the formats. Its version is checked once its format is known.
pub(crate) fn any_header(text: &str) -> Result<Header, json_file::Error> {
    json_file::parse(text)
}

pub(crate) fn sealed(format: &'static str) -> Sealed {
    Sealed { format, version: SEALED_VERSION, max_mebibytes: MAX_MEBIBYTES }
}

pub(crate) fn unseal<T: DeserializeOwned>(format: &'static str, text: &str) -> Result<T, Error> {
    let version = sealed(format).version_of(text)?;
    if version == SEALED_VERSION {
        return Ok(sealed(format).parse(text)?);
    }
    let mut content = sealed(format).parse(text)?;
    crate::upgrade::upgrade(version, &mut content)?;
    Ok(json_file::from_value(content)?)
}

/// For leaving a field out of a file when it has its default value.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
