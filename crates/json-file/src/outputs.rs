//! Keeping what a command writes apart from what it reads, and from what else it writes.

use std::{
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
        if outputs[..index].iter().any(|earlier| is_one_file(earlier, output)) {
            return Err(Fault::WrittenTwice.in_file(output));
        }
    }
    Ok(())
}

fn is_one_file(a: &Path, b: &Path) -> bool {
    match (a.metadata(), b.metadata()) {
        #[cfg(not(target_family = "wasm"))]
        (Ok(first), Ok(second)) => {
            first.is_file() && second.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
        }
        (Err(_), Err(_)) => destination(a).is_ok_and(|a| destination(b).is_ok_and(|b| a == b)),
        _ => false,
    }
}

/// Where writing to a path leads, with every link followed. The file itself need not exist.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
