//! Reading text from a file, and writing a file whole or not at all.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Cause, Error, Locate, check_limit};

const MAX_MEBIBYTES: usize = 256;

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let read = || {
        let file = File::open(path).map_err(Cause::Read)?;
        let within_limit = |bytes: u64| check_limit(bytes.div_ceil(1 << 20) as usize, MAX_MEBIBYTES, "MiB");
        within_limit(file.metadata().map_err(Cause::Read)?.len())?;
        // A pipe has no length to ask for.
        let mut bytes = Vec::new();
        file.take(((MAX_MEBIBYTES as u64) << 20) + 1).read_to_end(&mut bytes).map_err(Cause::Read)?;
        within_limit(bytes.len() as u64).map(|()| bytes)
    };
    read().in_file(path)
}

pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    match encoding_rs::UTF_8.decode(&read_bytes(path)?) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Cause::Encoding).in_file(path),
    }
}

/// Writes a file whole, or leaves what was there untouched.
///
/// A path that is not an ordinary file, such as a pipe or `/dev/null`, is written to and never replaced.
pub fn write_whole<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T, Error> {
    let buffered = |file: &mut dyn Write| {
        let mut buffer = BufWriter::new(file);
        write(&mut buffer).and_then(|value| buffer.flush().map(|()| value))
    };
    let result = if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        File::create(path).and_then(|mut file| buffered(&mut file))
    } else {
        AtomicWriteFile::open(path).and_then(|mut file| {
            let value = buffered(&mut file)?;
            file.commit().map(|()| value)
        })
    };
    result.map_err(Cause::Write).in_file(path)
}
