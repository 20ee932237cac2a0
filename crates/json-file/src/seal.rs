//! Files that only a program writes, with a checksum that shows when one was altered.

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    Error, Fault, Header,
    numbers::{unwrap_large, wrap_large},
    parse, write_whole,
};

/// A format whose files carry its name, its version and a checksum around their content.
#[derive(Clone, Copy, Debug)]
pub struct Sealed {
    /// The value of the `format` key.
    pub format: &'static str,
    /// The version that is written. Every one from 1 up to it is read.
    pub version: u64,
    /// The size of the largest file that its reader takes. No larger one is written.
    pub max_mebibytes: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<T> {
    format: String,
    version: u64,
    checksum: String,
    content: T,
}

impl Sealed {
    /// Writes a file whole.
    pub fn save(self, path: &Path, content: &impl Serialize) -> Result<(), Error> {
        let text = self.to_text(content).map_err(|error| error.in_file(path))?;
        write_whole(path, |file| file.write_all(text.as_bytes()))
    }

    /// The text of a file. It has no integer above 2^53, so any JSON tool may reformat it.
    pub fn to_text(self, content: &impl Serialize) -> Result<String, Error> {
        let write = || {
            // Through text, so that the numbers that are summed are those that a reader will get.
            let mut content: Value = serde_json::from_str(&serde_json::to_string(content)?)?;
            wrap_large(&mut content);
            let (format, checksum) = (self.format.into(), checksum(&content));
            serde_json::to_string(&Envelope { format, version: self.version, checksum, content })
        };
        let text = write().map_err(|error| Fault::Write(error.into()))? + "\n";
        if (text.len() as u64).div_ceil(1 << 20) > self.max_mebibytes {
            return Err(Fault::WouldBeTooLarge(self.max_mebibytes).into());
        }
        Ok(text)
    }

    /// The version of a file's text, if it is of this format and can be read.
    pub fn version_of(self, text: &str) -> Result<u64, Error> {
        let header = Header::read_any(text, 1..=self.version)?;
        let version = header.version.unwrap_or_default();
        header.expect(Some(self.format), self.format).map(|()| version)
    }

    /// Reads the content from a file's text.
    pub fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T, Error> {
        self.version_of(text)?;
        let mut envelope: Envelope<Value> = parse(text)?;
        if envelope.checksum != checksum(&envelope.content) {
            return Err(Fault::Altered.into());
        }
        if unwrap_large(&mut envelope.content) > 0 {
            return parse(&envelope.content.to_string());
        }
        drop(envelope);
        Ok(parse::<Envelope<T>>(text)?.content)
    }
}

/// A CRC-32 of what the JSON means, so that spacing, key order and the spelling of numbers do not matter.
fn checksum(content: &Value) -> String {
    let mut crc = crc32fast::Hasher::new();
    feed(&mut crc, content);
    format!("{:08x}", crc.finalize())
}

fn feed(crc: &mut crc32fast::Hasher, value: &Value) {
    match value {
        Value::Null => crc.update(b"n"),
        Value::Bool(flag) => crc.update(&[u8::from(*flag)]),
        Value::Number(number) => {
            let float = number.as_f64().unwrap_or_default() + 0.0;
            crc.update(&float.to_le_bytes());
            // Older files have whole numbers with more digits than a float holds.
            crc.update(&number.as_u64().unwrap_or(float as u64).to_le_bytes());
        }
        Value::String(text) => [text.as_bytes(), b"\""].into_iter().for_each(|bytes| crc.update(bytes)),
        Value::Array(items) => {
            items.iter().for_each(|item| feed(crc, item));
            crc.update(b"]");
        }
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|&(key, _)| key);
            for (key, field) in fields {
                crc.update(key.as_bytes());
                feed(crc, field);
            }
            crc.update(b"}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_could_not_be_read_back_is_not_written() {
        let (sealed, folder) =
            (Sealed { format: "note", version: 1, max_mebibytes: 1 }, tempfile::tempdir().unwrap());
        let (path, fits) = (folder.path().join("note.json"), "x".repeat((1 << 20) - 2048));
        sealed.save(&path, &fits).unwrap();
        let error = sealed.save(&path, &"x".repeat(1 << 20)).unwrap_err();
        assert!(matches!(error.fault, Fault::WouldBeTooLarge(1)), "{error}");
        assert_eq!(sealed.parse::<String>(&crate::read_text(&path, 1).unwrap()).unwrap(), fits);
    }

    #[test]
    fn a_tool_that_holds_every_number_as_a_float_loses_nothing() {
        fn through_floats(value: &mut Value) {
            match value {
                Value::Number(number) => *value = number.as_f64().into(),
                Value::Array(items) => items.iter_mut().for_each(through_floats),
                Value::Object(fields) => fields.values_mut().for_each(through_floats),
                _ => {}
            }
        }
        let sealed = Sealed { format: "note", version: 1, max_mebibytes: 1 };
        let content = (u64::MAX - 1, i64::MIN + 1, (1_u64 << 53) + 1, 7_u8, 0.1_f32);
        let mut file: Value = serde_json::from_str(&sealed.to_text(&content).unwrap()).unwrap();
        through_floats(&mut file);
        assert_eq!(sealed.parse(&format!("{file:#}")).ok(), Some(content));
    }
}
