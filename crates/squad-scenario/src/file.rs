//! What all the file formats share.

use std::path::Path;

use json_file::{Header, Sealed};
use serde::de::DeserializeOwned;

use crate::error::{Error, Locate};

/// The version of every format in this crate.
pub(crate) const VERSION: u64 = 1;
const MAX_MEBIBYTES: u64 = 256;

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    Ok(json_file::read_text(path, MAX_MEBIBYTES)?)
}

/// Reads any JSON file as the formats of this crate are read, with the same errors.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    json_file::parse(&read_text(path)?).in_file(path)
}

pub(crate) fn header(text: &str) -> Result<Header, json_file::Error> {
    Header::read(text, VERSION)
}

pub(crate) fn sealed(format: &'static str) -> Sealed {
    Sealed { format, version: VERSION, max_mebibytes: MAX_MEBIBYTES }
}

/// For leaving a field out of a file when it has its default value.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
