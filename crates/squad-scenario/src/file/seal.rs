//! Files that only a program writes, with a checksum that shows when one was altered.

use std::{io, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    disk::write_whole,
    json::{self, Header, VERSION},
};
use crate::error::{Cause, Error};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sealed<T> {
    format: String,
    version: u64,
    checksum: String,
    content: T,
}

pub(crate) fn save(path: &Path, format: &str, content: &impl Serialize) -> Result<(), Error> {
    write_whole(path, |file| {
        // Through text, so that the numbers that are summed are those that a reader will get.
        let checksum = checksum(&serde_json::from_str(&serde_json::to_string(content)?)?);
        serde_json::to_writer(
            &mut *file,
            &Sealed { format: format.into(), version: VERSION, checksum, content },
        )?;
        io::Write::write_all(file, b"\n")
    })
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str, format: &'static str) -> Result<T, Error> {
    Header::read(text)?.expect(Some(format), format)?;
    let sealed: Sealed<Value> = json::parse(text)?;
    if sealed.checksum != checksum(&sealed.content) {
        return Err(Cause::Altered.into());
    }
    Ok(json::parse::<Sealed<T>>(text)?.content)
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
