//! Files that were dropped together. A browser gives only their names, so one finds another by name, in any folder.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};

use squad_scenario::{LevelOptions, Playable, open_from};
use wasm_bindgen::prelude::*;

/// Some files, by name.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Files {
    by_name: BTreeMap<String, Vec<u8>>,
}

#[wasm_bindgen]
impl Files {
    /// No files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one.
    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.by_name.insert(name, bytes);
    }
}

/// The dropped files, as one of them is being opened.
struct Opening<'a> {
    files: &'a Files,
    first: &'a str,
    /// The names of the others that were read.
    named: &'a RefCell<Vec<String>>,
}

impl squad_scenario::Files for Opening<'_> {
    fn read(&self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        // A map that was saved on Windows may name its tileset with backslashes.
        let name = path.to_string_lossy().rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        let bytes = self.files.by_name.get(&name).cloned();
        if name != self.first {
            self.named.borrow_mut().push(name);
        }
        bytes.ok_or_else(|| {
            io::Error::new(io::ErrorKind::NotFound, "drop it together with the file that names it")
        })
    }

    fn find_above(&self, _: &Path, extension: &str) -> Vec<PathBuf> {
        let paths = self.files.by_name.keys().map(PathBuf::from);
        paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
    }
}

impl Files {
    /// Opens the one that none of the others names.
    pub(crate) fn open(&self) -> Result<Playable, String> {
        let named = RefCell::new(Vec::new());
        let mut opened = Vec::new();
        for first in self.by_name.keys() {
            let files = Opening { files: self, first, named: &named };
            opened.push((first, open_from(&files, Path::new(first), &LevelOptions::default())));
        }
        opened.retain(|(name, _)| !named.borrow().contains(name));
        let (names, results): (Vec<_>, Vec<_>) = opened.into_iter().unzip();
        let playables =
            results.into_iter().collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
        match <[Playable; 1]>::try_from(playables) {
            Ok([playable]) => Ok(playable),
            Err(_) if names.is_empty() => Err("none of that is a level, a scenario or a replay".into()),
            Err(_) => Err(format!("only one can be played at a time, and these were dropped: {names:?}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCENARIO: (&str, &str) =
        ("z.json", r#"{"version": 1, "level": "../levels/a.txt", "preset": "classic"}"#);
    const LEVEL: (&str, &str) = ("a.txt", "S.......T");

    fn open(files: &[(&str, &str)]) -> Result<Playable, String> {
        Files { by_name: files.iter().map(|&(name, text)| (name.into(), text.into())).collect() }.open()
    }

    #[test]
    fn a_scenario_that_comes_with_its_level_is_what_is_played() {
        let Ok(Playable::Scenario(scenario)) = open(&[LEVEL, SCENARIO]) else { panic!("it did not open") };
        assert_eq!((scenario.level().grid().width(), scenario.files().count()), (9, 2));
    }

    #[test]
    fn a_missing_a_broken_or_a_second_file_is_named() {
        assert!(open(&[SCENARIO]).unwrap_err().contains("a.txt"));
        assert!(open(&[LEVEL, ("z.json", "{")]).unwrap_err().starts_with("z.json"));
        assert!(open(&[LEVEL, ("b.txt", "S..")]).unwrap_err().contains("b.txt"));
        assert!(open(&[]).is_err());
    }
}
