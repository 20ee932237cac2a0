//! Keeping what a command writes apart from what it reads, and from what else it writes.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use crate::{Error, Fault};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Refuses an output that is one of the inputs or another output, under any name. Pipes and devices may be shared.
pub fn check_outputs<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Error> {
    let inputs: Vec<&Path> = inputs.into_iter().collect();
    let outputs: Vec<&Path> = outputs.into_iter().collect();
    for (index, &output) in outputs.iter().enumerate() {
        if let Some(input) = inputs.iter().find(|input| is_one_file(input, output)) {
            return Err(Fault::IsInput(input.into()).in_file(output));
        }
        if replaced_file(output).is_some()
            && outputs[..index].iter().any(|earlier| is_one_file(earlier, output))
        {
            return Err(Fault::WrittenTwice.in_file(output));
        }
    }
    Ok(())
}

/// Whether writing to a path would replace a file that has something in it.
pub fn would_replace(path: &Path) -> bool {
    replaced_file(path).is_some_and(|file| file.metadata().is_ok_and(|metadata| metadata.len() > 0))
}

fn is_one_file(a: &Path, b: &Path) -> bool {
    match (a.metadata(), b.metadata()) {
        #[cfg(not(target_family = "wasm"))]
        (Ok(first), Ok(second)) => {
            first.is_file() && second.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
        }
        (Err(_), Err(_)) => replaced_file(a).is_some_and(|a| replaced_file(b) == Some(a)),
        _ => false,
    }
}

/// Where writing to a path leads.
pub(crate) enum Destination {
    /// This program's standard output or error. The handle shares its position with what the program prints there.
    Standard(File),
    /// A pipe, a device, or a file descriptor that the program was given.
    Stream,
    /// An ordinary file, with every link followed. It need not exist.
    File(PathBuf),
}

fn replaced_file(path: &Path) -> Option<PathBuf> {
    match destination(path) {
        Ok(Destination::File(file)) => Some(file),
        _ => None,
    }
}

pub(crate) fn destination(path: &Path) -> io::Result<Destination> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Ok(Destination::Stream);
    }
    if let Some(stream) = standard_stream(path) {
        return Ok(Destination::Standard(stream));
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
        let folder = folder.canonicalize()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(Destination::Stream);
        }
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Destination::File(folder.join(name))),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Standard output or error, if it has been redirected to the file at this path.
#[cfg(not(target_family = "wasm"))]
fn standard_stream(path: &Path) -> Option<File> {
    use same_file::Handle;
    let file = Handle::from_path(path).ok()?;
    let stream = [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)?;
    stream.as_file().try_clone().ok()
}

#[cfg(target_family = "wasm")]
fn standard_stream(_: &Path) -> Option<File> {
    None
}
