//! Writing a file whole or not at all.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

#[cfg(not(target_family = "wasm"))]
use atomic_write_file::AtomicWriteFile;

use crate::{
    Error, Fault,
    outputs::{Destination, destination},
};

/// Writes a file whole, or leaves what was there untouched.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    WholeFile::create(path)?.finish(write)
}

/// As [`write_whole`], for a file that must not be there yet.
pub fn write_new(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    if path.is_file() { Err(Fault::Exists.in_file(path)) } else { write_whole(path, write) }
}

/// A file that takes the place of any old one only when it is committed, and keeps that one's mode. On Linux it has
/// no name until then, so a program that is killed leaves nothing behind.
///
/// A symbolic link stays, and the file that it points to is written. A read-only file is refused. A pipe, a device, and a
/// file that the caller holds open, such as `/dev/stdout`, are written through and never replaced.
#[derive(Debug)]
pub struct WholeFile {
    path: PathBuf,
    sink: BufWriter<Sink>,
}

#[derive(Debug)]
enum Sink {
    #[cfg(not(target_family = "wasm"))]
    Ordinary(AtomicWriteFile),
    Stream(File),
}

impl WholeFile {
    /// Begins a file.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let sink = destination(path).and_then(|destination| match destination {
            Destination::Standard(stream) => Ok(Sink::Stream(stream)),
            Destination::Stream => File::options().append(true).open(path).map(Sink::Stream),
            Destination::File(file) => Sink::replacing(&file),
        });
        Ok(Self { path: path.to_owned(), sink: BufWriter::new(sink.map_err(unwritten(path))?) })
    }

    /// Where it will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the last of the file, and commits it.
    pub fn finish(mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        write(&mut self.sink).map_err(unwritten(&self.path))?;
        self.commit()
    }

    /// Puts the file in its place.
    pub fn commit(self) -> Result<(), Error> {
        let committed = self.sink.into_inner().map_err(io::Error::from).and_then(|sink| match sink {
            #[cfg(not(target_family = "wasm"))]
            Sink::Ordinary(file) => file.commit(),
            Sink::Stream(_) => Ok(()),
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

impl Sink {
    fn replacing(path: &Path) -> io::Result<Self> {
        // A rename needs only the folder's permission, so the file's own is checked here.
        if let Ok(metadata) = path.metadata() {
            if metadata.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            File::options().write(true).open(path)?;
        }
        #[cfg(not(target_family = "wasm"))]
        return AtomicWriteFile::open(path).map(Self::Ordinary);
        #[cfg(target_family = "wasm")]
        File::create(path).map(Self::Stream)
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            #[cfg(not(target_family = "wasm"))]
            Self::Ordinary(file) => file.write(bytes),
            Self::Stream(file) => file.write(bytes),
        }
    }

    /// Neither kind of file has a buffer of its own.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
