//! A mod: a folder of definitions that adds to a pack, and changes the keys that it gives.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use json_file::{Disk, Files};
use routine::{Definitions, Pack};
use serde_json::{Map, Value};

use crate::{
    Error,
    folder::{MAX_MEBIBYTES, check_header, folder_of, pack_files},
};

/// The pack with a folder of definitions laid over it, file by file in order of name.
///
/// A definition with a new name is added. One with a known name changes the keys that it has, and leaves the
/// others as they were. The rules and the calendar change in the same way.
pub fn apply_mod(pack: &Pack, folder: &Path) -> Result<Pack, Error> {
    apply_mod_from(pack, &Disk, pack_files(folder)?.iter().map(PathBuf::as_path))
}

/// As [`apply_mod`], from some files of a host's own, in the order given.
pub fn apply_mod_from<'a>(
    pack: &Pack,
    files: &dyn Files,
    paths: impl IntoIterator<Item = &'a Path>,
) -> Result<Pack, Error> {
    let paths: Vec<&Path> = paths.into_iter().collect();
    let (folder, mut all) = (folder_of(&paths)?, pack.definitions().clone());
    for path in paths {
        let text = files.text(path, MAX_MEBIBYTES)?;
        all.overlay(completed(&text, &all).map_err(|error| error.in_file(path))?);
    }
    Pack::new(all).map_err(|error| Error::Pack(folder.into(), error))
}

/// A mod's file, with the keys that it leaves out taken from the definitions that it changes.
fn completed(text: &str, base: &Definitions) -> Result<Definitions, json_file::Error> {
    check_header(text)?;
    let mut file: Map<String, Value> = json_file::parse(text)?;
    let base = serde_json::json!(base);
    for (key, changes) in &mut file {
        let Value::Array(changes) = changes else {
            complete(changes, &base[key]);
            continue;
        };
        let known = base[key].as_array().into_iter().flatten();
        let known: BTreeMap<&str, &Value> = known.filter_map(|it| Some((it["name"].as_str()?, it))).collect();
        for change in changes {
            if let Some(old) = change["name"].as_str().and_then(|name| known.get(name)) {
                complete(change, old);
            }
        }
    }
    json_file::from_value(file.into())
}

fn complete(change: &mut Value, old: &Value) {
    if let (Value::Object(change), Value::Object(old)) = (change, old) {
        for (key, value) in old {
            change.entry(key).or_insert_with(|| value.clone());
        }
    }
}
