//! Reading text from a file, and writing a file whole or not at all.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, Fault};

/// Reads a file of at most so many mebibytes as text.
pub fn read_text(path: &Path, max_mebibytes: u64) -> Result<String, Error> {
    let read = || {
        let (file, limit) = (File::open(path).map_err(Fault::Read)?, max_mebibytes.saturating_mul(1 << 20));
        let within_limit =
            |bytes: u64| if bytes > limit { Err(Fault::TooLarge(max_mebibytes)) } else { Ok(()) };
        within_limit(file.metadata().map_err(Fault::Read)?.len())?;
        // A pipe has no length to ask for.
        let mut bytes = Vec::new();
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(Fault::Read)?;
        within_limit(bytes.len() as u64)?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
            _ => Err(Fault::Encoding),
        }
    };
    read().map_err(|fault| fault.in_file(path))
}

/// Writes a file whole, or leaves what was there untouched.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut file = WholeFile::create(path)?;
    write(&mut file.sink).map_err(unwritten(path))?;
    file.commit()
}

/// A file that takes the place of any old one only when it is committed.
///
/// A path that is not an ordinary file, such as a pipe or `/dev/null`, is written to and never replaced.
#[derive(Debug)]
pub struct WholeFile {
    path: PathBuf,
    sink: BufWriter<Sink>,
}

#[derive(Debug)]
enum Sink {
    Ordinary(AtomicWriteFile),
    Special(File),
}

impl WholeFile {
    /// Begins a file.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let sink = match path.metadata() {
            Ok(metadata) if !metadata.is_file() => File::create(path).map(Sink::Special),
            _ => AtomicWriteFile::open(path).map(Sink::Ordinary),
        };
        Ok(Self { path: path.to_owned(), sink: BufWriter::new(sink.map_err(unwritten(path))?) })
    }

    /// Where it will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the file in its place.
    pub fn commit(self) -> Result<(), Error> {
        let committed = self.sink.into_inner().map_err(io::Error::from).and_then(|sink| match sink {
            Sink::Ordinary(file) => file.commit(),
            Sink::Special(_) => Ok(()),
        });
        committed.map_err(unwritten(&self.path))
    }
}

fn unwritten(path: &Path) -> impl FnOnce(io::Error) -> Error {
    |error| Fault::Write(error).in_file(path)
}

/// Its errors name the file.
impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(unwritten(&self.path)).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(unwritten(&self.path)).map_err(io::Error::other)
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Ordinary(file) => file.write(bytes),
            Self::Special(file) => file.write(bytes),
        }
    }

    /// Neither kind of file has a buffer of its own.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
