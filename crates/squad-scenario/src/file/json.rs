//! JSON whose faults are named by their path, line and column.

use serde::{Deserialize, de::DeserializeOwned};

use crate::error::{Cause, Error, Locate};

/// The version of every format in this crate.
pub(crate) const VERSION: u64 = 1;

/// What a file says of itself. It is read first, so that a newer file is refused for being newer, and not
/// for some key that this build does not know.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
pub(crate) struct Header {
    pub format: Option<String>,
    pub version: Option<u64>,
}

impl Header {
    pub fn read(text: &str) -> Result<Self, Error> {
        let header: Self = parse(text)?;
        match header.version {
            Some(found) if found != VERSION => Err(Cause::Version { found, known: VERSION }.into()),
            _ => Ok(header),
        }
    }

    /// Checks the `format` key, which scenarios and tuning files do not have.
    pub fn expect(self, format: Option<&str>, wanted: &'static str) -> Result<(), Error> {
        if self.format.as_deref() == format {
            return Ok(());
        }
        Err(Cause::Kind { found: self.format.unwrap_or_else(|| "scenario or tuning".into()), wanted }.into())
    }
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    if text.trim().is_empty() {
        return Err(Cause::Empty.into());
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    match serde_path_to_error::deserialize(&mut reader) {
        Ok(value) => Ok(reader.end().map(|()| value).map_err(Cause::Json)?),
        Err(error) if error.inner().is_eof() => Err(Cause::Truncated(error.into_inner()).into()),
        Err(error) if error.inner().is_syntax() => {
            Err(Cause::Malformed { format: "JSON", error: Box::new(error.into_inner()) }.into())
        }
        Err(error) if error.path().iter().len() == 0 => Err(Cause::Json(error.into_inner()).into()),
        Err(error) => {
            let place = error.path().to_string();
            Err(Cause::Json(error.into_inner())).at(place)
        }
    }
}

/// As [`parse`], for a document that was not JSON to begin with.
pub(crate) fn from_value<T: DeserializeOwned>(value: serde_json::Value) -> Result<T, Error> {
    serde_path_to_error::deserialize(value).or_else(|error| match error.path().to_string() {
        root if root == "." => Err(Cause::Json(error.into_inner()).into()),
        place => Err(Cause::Json(error.into_inner())).at(place),
    })
}

/// For leaving a field out of a file when it has its default value.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
