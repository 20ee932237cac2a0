//! A pack as a folder of files.

use std::{
    io,
    path::{Path, PathBuf},
};

use json_file::{Disk, Fault, Files, Header};
use routine::{Definitions, Pack};

use crate::Error;

const VERSION: u64 = 1;
const MAX_FILES: usize = 64;
pub(crate) const MAX_MEBIBYTES: u64 = 2;

/// Reads every `.json` file of a folder, in order of name, as one pack. Hidden files are left out.
pub fn load_pack(folder: &Path) -> Result<Pack, Error> {
    load_pack_from(&Disk, pack_files(folder)?.iter().map(PathBuf::as_path))
}

/// As [`load_pack`], from some files of a host's own, in the order given.
pub fn load_pack_from<'a>(
    files: &dyn Files,
    paths: impl IntoIterator<Item = &'a Path>,
) -> Result<Pack, Error> {
    let paths: Vec<&Path> = paths.into_iter().collect();
    assemble(
        folder_of(&paths)?,
        paths.iter().map(|&path| Ok((files.text(path, MAX_MEBIBYTES)?, path.into()))),
    )
}

/// The folder to name in an error about all of these files, if there are neither too few nor too many.
pub(crate) fn folder_of<'a>(paths: &[&'a Path]) -> Result<&'a Path, Error> {
    let folder = paths.first().and_then(|path| path.parent()).unwrap_or(Path::new(""));
    check_count(folder, paths.len()).map(|()| folder)
}

pub(crate) fn check_header(text: &str) -> Result<(), json_file::Error> {
    Header::read(text, VERSION)?.expect(None, "file of definitions")
}

/// The files that [`load_pack`] reads.
pub fn pack_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let unread = |error| json_file::Error::from(Fault::Read(error)).in_file(folder);
    let paths = folder.read_dir().map_err(unread)?.map(|entry| entry.map(|entry| entry.path()));
    let paths = paths.filter(|path| path.as_deref().map_or(true, is_definitions)).take(MAX_FILES + 1);
    let mut paths: Vec<PathBuf> = paths.collect::<io::Result<_>>().map_err(unread)?;
    paths.sort();
    check_count(folder, paths.len()).map(|()| paths)
}

fn check_count(folder: &Path, files: usize) -> Result<(), Error> {
    match files {
        0 => Err(Error::NoFiles(folder.into())),
        1..=MAX_FILES => Ok(()),
        _ => Err(Error::TooManyFiles(folder.into(), MAX_FILES)),
    }
}

fn is_definitions(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// From each file's text and path.
pub(crate) fn assemble(
    folder: &Path,
    files: impl Iterator<Item = Result<(String, PathBuf), Error>>,
) -> Result<Pack, Error> {
    let mut all = Definitions::default();
    for file in files {
        let (text, path) = file?;
        let part = check_header(&text)
            .and_then(|()| json_file::parse(&text))
            .map_err(|error| error.in_file(&path))?;
        all.merge(part).map_err(|error| Error::Pack(path, error))?;
    }
    Pack::new(all).map_err(|error| Error::Pack(folder.into(), error))
}
