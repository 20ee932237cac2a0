//! Files that only a program writes, with a checksum that shows when one was altered.

use std::{io, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Error, Fault, Header, parse, write_whole};

/// A format whose files carry its name, its version and a checksum around their content.
#[derive(Clone, Copy, Debug)]
pub struct Sealed {
    /// The value of the `format` key.
    pub format: &'static str,
    /// The version that is written, and the only one that [`Sealed::parse`] reads.
    pub version: u64,
    /// The size of the largest file that its reader takes. No larger one is written.
    pub max_mebibytes: u64,
}

/// More than the keys around the content take, in bytes.
const ENVELOPE: usize = 1024;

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
        let text =
            serde_json::to_string(content).map_err(|error| Fault::Write(error.into()).in_file(path))?;
        if ((text.len() + ENVELOPE) as u64).div_ceil(1 << 20) > self.max_mebibytes {
            return Err(Fault::WouldBeTooLarge(self.max_mebibytes).in_file(path));
        }
        write_whole(path, |file| {
            // Through text, so that the numbers that are summed are those that a reader will get.
            let checksum = checksum(&serde_json::from_str(&text)?);
            let envelope = Envelope { format: self.format.into(), version: self.version, checksum, content };
            serde_json::to_writer(&mut *file, &envelope)?;
            io::Write::write_all(file, b"\n")
        })
    }

    /// Reads the content from a file's text.
    pub fn parse<T: DeserializeOwned>(self, text: &str) -> Result<T, Error> {
        self.parse_since(self.version, text)
    }

    /// As [`Sealed::parse`], for content that can be read from every version since the `oldest`.
    pub fn parse_since<T: DeserializeOwned>(self, oldest: u64, text: &str) -> Result<T, Error> {
        Header::read_any(text, oldest..=self.version)?.expect(Some(self.format), self.format)?;
        let envelope: Envelope<Value> = parse(text)?;
        if envelope.checksum != checksum(&envelope.content) {
            return Err(Fault::Altered.into());
        }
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
            // Wall bits are whole numbers with more digits than a float holds.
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
        let (path, fits) = (folder.path().join("note.json"), "x".repeat((1 << 20) - 2 * ENVELOPE));
        sealed.save(&path, &fits).unwrap();
        let error = sealed.save(&path, &"x".repeat(1 << 20)).unwrap_err();
        assert!(matches!(error.fault, Fault::WouldBeTooLarge(1)), "{error}");
        assert_eq!(sealed.parse::<String>(&crate::read_text(&path, 1).unwrap()).unwrap(), fits);
    }
}
