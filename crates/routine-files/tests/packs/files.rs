use std::{fs, path::Path};

use routine::Sim;
use routine_files::{BuiltIn, load, load_pack, save};

use crate::days;

fn exported(pack: BuiltIn) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    pack.export(folder.path()).unwrap();
    folder
}

fn hash_after_a_day(mut sim: Sim) -> u64 {
    days(&mut sim, 1);
    sim.hash()
}

#[test]
fn an_exported_pack_is_the_built_in_one_however_an_editor_saves_it() {
    for &pack in BuiltIn::ALL {
        let folder = exported(pack);
        let rewrite = |name: &str, encode: fn(String) -> Vec<u8>| {
            let path = folder.path().join(name);
            fs::write(&path, encode(fs::read_to_string(&path).unwrap())).unwrap();
        };
        rewrite("map.json", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into());
        rewrite("people.json", |text| {
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
        });
        fs::rename(folder.path().join("map.json"), folder.path().join("map.JSON")).unwrap();
        ["._map.json", "notes.txt"]
            .into_iter()
            .for_each(|name| fs::write(folder.path().join(name), [0, 255]).unwrap());
        let from_folder = Sim::new(load_pack(folder.path()).unwrap(), 4);
        assert_eq!(hash_after_a_day(from_folder), hash_after_a_day(Sim::new(pack.pack(), 4)));
    }
}

#[test]
fn a_bad_file_in_a_folder_is_named_with_its_cause() {
    let huge = format!("{{{}}}", " ".repeat(2 << 20));
    for (text, wanted) in [
        (
            r#"{"actions": [{"name": "Doze", "minutes": "ten"}]}"#,
            "mod.json: actions[0].minutes: invalid type",
        ),
        (
            r#"{"actions": [{"name": "Doze", "minutes": 1, "room": "Attic"}]}"#,
            r#": action "Doze": unknown room "Attic""#,
        ),
        (r#"{"\u001b[2J": 1}"#, r"mod.json: \u{1b}[2J: unknown field"),
        (r#"{"actions": ["#, "mod.json: is cut short"),
        ("", "mod.json: is empty"),
        (r#"{"version": 2, "moods": []}"#, "mod.json: has version 2, and this build reads version 1"),
        (
            r#"{"format": "routine-save"}"#,
            "mod.json: is a routine-save file, and a file of definitions is needed",
        ),
        (BuiltIn::School.files()[0].1, "mod.json: rules: is defined twice"),
        (&huge, "mod.json: is past the limit of 2 MiB"),
    ] {
        let folder = exported(BuiltIn::Station);
        fs::write(folder.path().join("mod.json"), text).unwrap();
        let error = load_pack(folder.path()).unwrap_err().to_string();
        assert!(error.contains(wanted) && !error.contains('\u{1b}'), "{error}");
    }
}

#[test]
fn a_folder_needs_some_files_and_not_too_many() {
    let folder = tempfile::tempdir().unwrap();
    assert!(load_pack(folder.path()).unwrap_err().to_string().ends_with("has no .json file"));
    (0..65).for_each(|index| fs::write(folder.path().join(format!("{index}.json")), "{}").unwrap());
    assert!(load_pack(folder.path()).unwrap_err().to_string().ends_with("limit of 64 .json files"));
}

#[test]
fn an_export_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.json"), "mine").unwrap();
    assert!(
        BuiltIn::School.export(folder.path()).unwrap_err().to_string().contains("map.json: exists already")
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_save_opens_after_reformatting_and_not_after_tampering() {
    let (mut sim, folder) = (Sim::new(BuiltIn::Station.pack(), u64::MAX), tempfile::tempdir().unwrap());
    let path = folder.path().join("save.json");
    sim.advance_to(sim.now().plus_minutes(117));
    save(&sim, &path).unwrap();
    let mut file: serde_json::Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    fs::write(&path, format!("{file:#}")).unwrap();
    assert_eq!(hash_after_a_day(load(&path).unwrap()), hash_after_a_day(sim));
    file["content"]["state"]["members"][0]["late"] = 9.into();
    fs::write(&path, file.to_string()).unwrap();
    assert!(load(&path).unwrap_err().to_string().contains("save.json: has been altered or damaged"));
}

#[test]
fn the_stored_pack_and_save_of_version_1_still_open() {
    let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/formats");
    let mut fresh = Sim::new(load_pack(&formats.join("pack-1")).unwrap(), 1);
    let mut saved = load(&formats.join("save-1.json")).unwrap();
    assert_eq!(saved.now().to_string(), "2026-03-02 09:47");
    fresh.advance_to(saved.now());
    assert_eq!((saved.presence(), saved.directory()), (fresh.presence(), fresh.directory()));
    assert_eq!(days(&mut saved, 9), days(&mut fresh, 9));
}

#[test]
fn the_stored_save_of_version_2_keeps_a_seed_that_no_float_holds() {
    let bytes = include_bytes!("../../../../fixtures/formats/save-2.json");
    let (mut saved, mut fresh) =
        (routine_files::load_from_bytes(bytes).unwrap(), Sim::new(BuiltIn::Station.pack(), u64::MAX));
    fresh.advance_to(saved.now());
    assert_eq!(days(&mut saved, 2), days(&mut fresh, 2));
    let again = String::from_utf8(routine_files::save_to_bytes(&saved).unwrap()).unwrap();
    assert!(again.contains(&format!(r#"{{"$integer":"{}"}}"#, u64::MAX)));
}
