//! Files that were dropped together: which of them is to be played, and how they find one another.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
};

use squad_core::Param;
use squad_scenario::{Files as _, LevelOptions, Playable, TuningPatch, open_from};
use squad_view::Look;
use wasm_bindgen::prelude::wasm_bindgen;

const MAX_MEBIBYTES: u64 = 64;
/// Files of these kinds lie beside maps, and are never what is to be played.
const COMPANIONS: [&str; 9] =
    ["tsx", "tsj", "tx", "tj", "tiled-project", "tiled-session", "world", "scen", "md"];
const NOTES: [&str; 5] = ["readme", "license", "licence", "credits", "copying"];

/// Some files, each by its path in a dropped folder, or else by its bare name.
#[wasm_bindgen]
#[derive(Clone, Debug, Default)]
pub struct Files {
    by_path: BTreeMap<String, Vec<u8>>,
    /// Bare names that stand for no one file: two have them, or a map wants two of them.
    ambiguous: BTreeSet<String>,
}

#[wasm_bindgen]
impl Files {
    /// No files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        if self.by_path.insert(tidy(path), bytes).is_some() {
            self.ambiguous.insert(tidy(path));
        }
    }
}

/// What some files turned out to hold.
#[derive(Default)]
pub struct Opened {
    /// The one that is to be played, with its path.
    pub playable: Option<(String, Playable)>,
    pub tuning: Option<TuningPatch>,
    pub look: Option<Look>,
    /// What was wrong with the others, and which file was taken for which.
    pub notes: Vec<String>,
}

/// The dropped files, as one of them is being opened.
struct Opening<'a> {
    files: &'a Files,
    /// Each path that was asked for, and the file that was given for it.
    asked: RefCell<BTreeMap<String, Option<String>>>,
}

impl squad_scenario::Files for Opening<'_> {
    fn read(&self, path: &Path, _: u64) -> io::Result<Vec<u8>> {
        let (wanted, Files { by_path, ambiguous }) = (tidy(&path.to_string_lossy()), self.files);
        let found = [&*wanted, name_of(&wanted)]
            .into_iter()
            .find(|&it| by_path.contains_key(it) && !ambiguous.contains(it));
        self.asked.borrow_mut().insert(wanted.clone(), found.map(String::from));
        let missing = || {
            io::Error::new(
                io::ErrorKind::NotFound,
                "open it together with the file that names it, or open their folder",
            )
        };
        found.map(|path| by_path[path].clone()).ok_or_else(missing)
    }

    fn find_above(&self, file: &Path, extension: &str) -> Vec<PathBuf> {
        let paths = self
            .files
            .by_path
            .keys()
            .map(PathBuf::from)
            .filter(|path| path.extension().is_some_and(|it| it == extension));
        let beside =
            |folder: &Path| Vec::from_iter(paths.clone().filter(|path| path.parent() == Some(folder)));
        file.ancestors().map(beside).find(|found| !found.is_empty()).unwrap_or_default()
    }
}

impl Files {
    /// Opens the one that none of the others names, and any tuning or look beside it.
    pub(crate) fn open(&self) -> Result<Opened, String> {
        let (mut opened, mut tried, mut named) = (Opened::default(), Vec::new(), BTreeSet::new());
        for path in self.by_path.keys() {
            if !self.take_setting(path, &mut opened)? && (self.by_path.len() == 1 || !self.is_companion(path))
            {
                let (outcome, asked) = self.open_one(path, &LevelOptions::default());
                named.extend(asked.values().flatten().filter(|&given| given != path).cloned());
                tried.push((path, outcome, asked));
            }
        }
        for (path, outcome, asked) in tried.into_iter().filter(|(path, ..)| !named.contains(*path)) {
            match (outcome, &opened.playable) {
                (Ok(_), Some((other, _))) => {
                    return Err(format!(
                        "only one can be played at a time, and there are {other} and {path}"
                    ));
                }
                (Ok(playable), None) => {
                    opened.playable = Some((path.clone(), playable));
                    let guesses = asked.iter().filter_map(|(wanted, given)| {
                        Some((wanted, given.as_ref().filter(|&it| it != wanted)?))
                    });
                    opened.notes.extend(
                        guesses
                            .map(|(wanted, given)| format!("{path} wants {wanted}, and was given {given}")),
                    );
                }
                (Err(fault), _) => opened.notes.push(fault),
            }
        }
        match opened {
            Opened { playable: None, tuning: None, look: None, notes } if notes.is_empty() => {
                Err("none of that is a level, a scenario, a replay, a tuning or a look".into())
            }
            Opened { playable: None, tuning: None, look: None, notes } => Err(notes.join(". Also, ")),
            opened => Ok(opened),
        }
    }

    /// Opens one file, and says which others it asked for. A bare name never stands in for two paths.
    pub(crate) fn open_one(
        &self,
        path: &str,
        options: &LevelOptions,
    ) -> (Result<Playable, String>, BTreeMap<String, Option<String>>) {
        let opening = Opening { files: self, asked: RefCell::default() };
        let outcome = open_from(&opening, Path::new(path), options).map_err(|error| error.to_string());
        let (asked, mut seen) = (opening.asked.into_inner(), BTreeSet::new());
        let Some(twice) = asked.values().flatten().find(|&given| !seen.insert(given)) else {
            return (outcome, asked);
        };
        let mut stricter = self.clone();
        stricter.ambiguous.insert(twice.clone());
        stricter.open_one(path, options)
    }

    /// Takes a file that is a tuning or a look, and says whether it was one.
    fn take_setting(&self, path: &str, opened: &mut Opened) -> Result<bool, String> {
        let Some((text, outline)) = self.as_json(path) else { return Ok(false) };
        let fault = |error: &dyn std::fmt::Display| format!("{path}: {error}");
        if outline.get("format").is_some_and(|format| format == "squad-look")
            || outline.contains_key("torch_radius")
        {
            opened.look = Some(json_file::parse(&text).map_err(|error| fault(&error))?);
        } else if outline.keys().any(|key| Param::from_name(key).is_some()) && !outline.contains_key("squads")
        {
            opened.tuning = Some(TuningPatch::from_bytes(text.as_bytes()).map_err(|error| fault(&error))?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn is_companion(&self, path: &str) -> bool {
        let name = name_of(path).to_lowercase();
        let is_a_part = |(_, outline): (String, serde_json::Map<_, _>)| {
            outline.get("type").is_some_and(|it| it == "tileset" || it == "template")
        };
        name.rsplit_once('.').is_some_and(|(_, extension)| COMPANIONS.contains(&extension))
            || name.starts_with('.')
            || NOTES.iter().any(|note| name.starts_with(note))
            || self.as_json(path).is_some_and(is_a_part)
    }

    fn as_json(&self, path: &str) -> Option<(String, serde_json::Map<String, serde_json::Value>)> {
        let text =
            Opening { files: self, asked: RefCell::default() }.text(Path::new(path), MAX_MEBIBYTES).ok()?;
        let outline = serde_json::from_str(&text).ok()?;
        Some((text, outline))
    }
}

/// A path with forward slashes, and with no `.` or `..` that can be done without.
fn tidy(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !["", "."].contains(part)) {
        if part == ".." && parts.last().is_some_and(|&last| last != "..") {
            _ = parts.pop()
        } else {
            parts.push(part)
        }
    }
    parts.join("/")
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCENARIO: (&str, &str) =
        ("z.json", r#"{"version": 1, "level": "../levels/a.txt", "preset": "classic"}"#);
    const LEVEL: (&str, &str) = ("a.txt", "S.......T");
    const SOLID: &str =
        r#"<tileset tilewidth="8" tileheight="8" tilecount="1"><tile id="0" class="wall"/></tileset>"#;
    const MAP: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="floor/tiles.tsx"/><tileset firstgid="2" source="walls/tiles.tsx"/>
        <layer name="all" width="3" height="1"><data encoding="csv">1,1,2</data></layer></map>"#;

    fn open(dropped: &[(&str, &str)]) -> Result<Opened, String> {
        let mut files = Files::new();
        dropped.iter().for_each(|&(path, text)| files.add(path, text.into()));
        files.open()
    }

    fn scenario(dropped: &[(&str, &str)]) -> (squad_scenario::Scenario, Vec<String>) {
        let Ok(Opened { playable: Some((_, Playable::Scenario(scenario))), notes, .. }) = open(dropped)
        else {
            panic!("it did not open")
        };
        (*scenario, notes)
    }

    #[test]
    fn a_scenario_that_comes_with_its_level_and_other_files_is_what_is_played() {
        let (scenario, notes) =
            scenario(&[LEVEL, SCENARIO, ("README.txt", "Hello?"), ("a.map.scen", "version 1")]);
        assert_eq!((scenario.level().grid().width(), scenario.files().count()), (9, 2));
        assert_eq!(notes, ["z.json wants ../levels/a.txt, and was given a.txt"]);
    }

    #[test]
    fn a_missing_a_broken_or_a_second_file_is_named() {
        assert!(open(&[SCENARIO]).err().unwrap().contains("a.txt"));
        assert!(scenario(&[LEVEL, ("z.json", "{")]).1[0].starts_with("z.json"));
        assert!(open(&[LEVEL, ("b.txt", "S..")]).err().unwrap().contains("b.txt"));
        let fault = open(&[("map.tmx", &MAP[..40]), ("a.tsx", SOLID)]).err().unwrap();
        assert!(fault.starts_with("map.tmx") && !fault.contains("a.tsx"), "{fault}");
        assert!(open(&[]).is_err());
    }

    #[test]
    fn one_tileset_never_stands_in_for_two_and_a_folder_tells_them_apart() {
        let (loose, _) = scenario(&[("map.tmx", MAP), ("tiles.tsx", SOLID)]);
        assert!(loose.warnings().iter().any(|warning| warning.to_string().contains("walls/tiles.tsx")));
        let plain = SOLID.replace("wall", "grass");
        let (folder, notes) =
            scenario(&[("x/map.tmx", MAP), ("x/floor/tiles.tsx", &plain), ("x/walls/tiles.tsx", SOLID)]);
        assert_eq!((folder.level().grid().wall_count(), notes.len()), (1, 0));
    }
}
