//! Reading text, from a disk or from wherever a host keeps its files.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use crate::{Error, Fault};

/// Where files are found: on the [`Disk`], or through any function from a path to bytes.
pub trait Files {
    /// The bytes of a file. If it has more than `limit`, reading may stop anywhere beyond that many.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;

    /// The files with an extension that are beside a file, or else in the nearest folder above it that has any.
    /// A source that cannot list its files finds none.
    fn find_above(&self, _file: &Path, _extension: &str) -> Vec<PathBuf> {
        Vec::new()
    }

    /// A file of at most so many mebibytes.
    fn bytes(&self, path: &Path, max_mebibytes: u64) -> Result<Vec<u8>, Error> {
        let fault = match self.read(path, limit(max_mebibytes)) {
            Ok(bytes) if bytes.len() as u64 <= limit(max_mebibytes) => return Ok(bytes),
            Err(error) if error.kind() != io::ErrorKind::FileTooLarge => Fault::Read(error),
            _ => Fault::TooLarge(max_mebibytes),
        };
        Err(Error::from(fault).in_file(path))
    }

    /// A file of at most so many mebibytes, as text.
    fn text(&self, path: &Path, max_mebibytes: u64) -> Result<String, Error> {
        decode(&self.bytes(path, max_mebibytes)?, max_mebibytes).map_err(|error| error.in_file(path))
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        // A pipe has no length to ask for.
        let mut bytes = Vec::new();
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map(|_| bytes)
    }

    fn find_above(&self, file: &Path, extension: &str) -> Vec<PathBuf> {
        let find_in = |folder: &Path| {
            let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
            let mut found: Vec<_> = paths
                .filter(|path| path.extension().is_some_and(|it| it == extension) && path.is_file())
                .collect();
            found.sort();
            Some(found).filter(|found| !found.is_empty())
        };
        file.canonicalize()
            .ok()
            .and_then(|file| file.ancestors().skip(1).find_map(find_in))
            .unwrap_or_default()
    }
}

impl<F: Fn(&Path) -> io::Result<Vec<u8>>> Files for F {
    fn read(&self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// Reads a file of at most so many mebibytes as text.
pub fn read_text(path: &Path, max_mebibytes: u64) -> Result<String, Error> {
    Disk.text(path, max_mebibytes)
}

/// The text in at most so many mebibytes of a file.
pub fn decode(bytes: &[u8], max_mebibytes: u64) -> Result<String, Error> {
    if bytes.len() as u64 > limit(max_mebibytes) {
        return Err(Fault::TooLarge(max_mebibytes).into());
    }
    // The library's own decoders would bring in a table for every script, which is a tenth of the page's download.
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let text = match bytes[mark..].as_chunks() {
        _ if encoding == UTF_8 => String::from_utf8(bytes[mark..].to_vec()).ok(),
        (pairs, []) => {
            let unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
            String::from_utf16(&Vec::from_iter(pairs.iter().copied().map(unit))).ok()
        }
        _ => None,
    };
    text.filter(|text| !text.contains('\0')).ok_or(Fault::Encoding.into())
}

fn limit(mebibytes: u64) -> u64 {
    mebibytes.saturating_mul(1 << 20)
}
