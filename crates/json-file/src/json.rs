//! JSON whose faults are named by their path, line and column.

use std::ops::RangeInclusive;

use serde::{Deserialize, de::DeserializeOwned};

use crate::{Error, Fault, numbers::respelt};

/// What a file says of itself. It is read first, so that a newer file is refused for being newer, and not
/// for some key that this build does not know.
#[derive(Debug, Deserialize)]
#[serde(expecting = "a JSON object")]
pub struct Header {
    format: Option<String>,
    pub(crate) version: Option<u64>,
}

impl Header {
    /// Refuses any version but the known one.
    pub fn read(text: &str, known: u64) -> Result<Self, Error> {
        Self::read_any(text, known..=known)
    }

    /// Refuses any version outside a range.
    pub fn read_any(text: &str, known: RangeInclusive<u64>) -> Result<Self, Error> {
        let header: Self = parse(text)?;
        match header.version {
            Some(found) if !known.contains(&found) => {
                Err(Fault::Version { found, known: *known.end() }.into())
            }
            _ => Ok(header),
        }
    }

    /// The `format` key, which files that people write by hand may not have.
    pub fn format(&self) -> Option<&str> {
        self.format.as_deref()
    }

    /// Checks the `format` key. `wanted` is what the error calls such a file.
    pub fn expect(self, format: Option<&str>, wanted: &'static str) -> Result<(), Error> {
        if self.format() == format { Ok(()) } else { Err(Fault::Kind { found: self.format, wanted }.into()) }
    }
}

/// Reads one JSON value, with nothing after it. A whole number may be spelt `3.0` or `3e0`.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    if text.trim().is_empty() {
        return Err(Fault::Empty.into());
    }
    match parse_as_spelt(text) {
        Err(Error { fault: Fault::Shape(_), .. }) => parse_as_spelt(&respelt(text)),
        outcome => outcome,
    }
}

fn parse_as_spelt<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let mut reader = serde_json::Deserializer::from_str(text);
    match serde_path_to_error::deserialize(&mut reader) {
        Ok(value) => Ok(reader.end().map(|()| value).map_err(Fault::Shape)?),
        Err(error) if error.inner().is_eof() => Err(Fault::Truncated(error.into_inner()).into()),
        Err(error) if error.inner().is_syntax() => Err(Fault::Syntax(error.into_inner()).into()),
        Err(error) => Err(misshapen(error)),
    }
}

/// As [`parse`], for a document that was not JSON to begin with.
pub fn from_value<T: DeserializeOwned>(mut value: serde_json::Value) -> Result<T, Error> {
    make_whole(&mut value);
    // Going through text spares each type a second reader, which would add a tenth to a program's size.
    parse_as_spelt(&value.to_string()).map_err(without_position)
}

/// A line and a column mean nothing in text that the user never saw.
fn without_position(error: Error) -> Error {
    let (Fault::Shape(fault) | Fault::Syntax(fault)) = &error.fault else { return error };
    let (text, position) =
        (fault.to_string(), format!(" at line {} column {}", fault.line(), fault.column()));
    Error { fault: Fault::Shape(serde::de::Error::custom(text.trim_end_matches(&position))), ..error }
}

/// Turns each `3.0` into `3`, which reads as either kind of number.
fn make_whole(value: &mut serde_json::Value) {
    match value {
        serde_json::Value::Array(items) => items.iter_mut().for_each(make_whole),
        serde_json::Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) = value.as_f64().filter(|&it| value.is_f64() && it as i64 as f64 == it) {
                *value = (number as i64).into();
            }
        }
    }
}

fn misshapen(error: serde_path_to_error::Error<serde_json::Error>) -> Error {
    let place = (error.path().iter().len() > 0).then(|| error.path().to_string());
    Error { file: None, place, fault: Fault::Shape(error.into_inner()) }
}
