//! The command line, as a user runs it from any folder.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

/// The exit status, standard output and standard error.
fn run(folder: &Path, args: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_routine-viewer"));
    let output = command.args(args.split_whitespace()).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json(folder: &Path, args: &str) -> Value {
    let (status, out, error) = run(folder, &format!("{args} --headless --json"));
    assert_eq!((status, &*error), (0, ""));
    serde_json::from_str(&out).unwrap()
}

#[test]
fn a_seed_gives_one_hash_and_a_report_for_each_day() {
    let folder = tempfile::tempdir().unwrap();
    let [first, again, other] =
        [1, 1, 2].map(|seed| json(folder.path(), &format!("school --days 6 --seed {seed}")));
    assert!(first == again && first["hash"] != other["hash"]);
    assert_eq!((&first["people"], &first["days"][5]["date"]), (&305.into(), &"2025-09-06".into()));
    assert!(
        first["days"][0]["late"].as_u64() > Some(0) && first["days"][0]["needs"]["Hunger"]["mean"].is_f64()
    );
    assert!(first["days"][5]["came"] == 0 && first["days"][5]["needs"]["Hunger"]["mean"].is_null());

    let (_, text, _) = run(folder.path(), "school --headless --days 6 --seed 1");
    assert!(text.contains(first["hash"].as_str().unwrap()) && text.contains("day off"), "{text}");
}

#[test]
fn a_run_that_is_saved_and_opened_again_ends_as_one_run_does() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), "station --days 3 --seed 9 --save half.json");
    let (rest, whole) =
        (json(folder.path(), "half.json --days 6"), json(folder.path(), "station --days 9 --seed 9"));
    assert_eq!((&rest["hash"], &rest["days"][5]), (&whole["hash"], &whole["days"][8]));
}

#[test]
fn a_save_is_replaced_only_by_its_own_game_or_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let saved = || routine_files::load(&folder.path().join("mine.json")).unwrap().hash();
    json(folder.path(), "school --days 1 --save mine.json");
    let school = saved();
    for mode in ["--json", "--presence"] {
        let (status, out, error) =
            run(folder.path(), &format!("station --headless {mode} --days 1 --save mine.json"));
        assert!(status == 2 && out.is_empty() && error.contains("--force"), "{error}");
        assert_eq!(saved(), school);
    }
    json(folder.path(), "mine.json --days 1 --save ./mine.json");
    let later = saved();
    json(folder.path(), "station --days 1 --save mine.json --force");
    assert!(school != later && later != saved());
}

#[test]
fn a_file_dropped_into_an_exported_pack_changes_how_people_live() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(folder.path(), "school --export mine").0, 0);
    let plain = json(folder.path(), "mine --days 1");
    assert_eq!(plain, json(folder.path(), "school --days 1"));
    let doze =
        r#"{"actions": [{"name": "Doze", "minutes": 3, "need": "Sleep", "need_gain": 0.1, "weight": 20}]}"#;
    fs::write(folder.path().join("mine/doze.json"), doze).unwrap();
    let sleep = |report: &Value| report["days"][0]["needs"]["Sleep"]["mean"].as_f64().unwrap();
    assert!(sleep(&json(folder.path(), "mine --days 1")) > sleep(&plain) + 0.05);
}

#[test]
fn bad_usage_gives_status_2_and_the_cause_on_standard_error() {
    let folder = tempfile::tempdir().unwrap();
    json(folder.path(), "station --days 0 --save save.json");
    fs::write(folder.path().join("other.json"), "{}").unwrap();
    for (args, wanted) in [
        ("school", "add --headless"),
        ("school --json", "--headless"),
        ("shcool --headless", "shcool: is not school, station, a folder of definitions or a save"),
        ("\u{1b}[2J --headless", r"\u{1b}[2J: is not school"),
        ("school --headless --days 36501", "36500"),
        ("save.json --headless --seed 1", "a save keeps the seed"),
        ("save.json --headless --mod .", "a save keeps the pack and the mods"),
        ("school --headless --mod . --save other.json", "other.json"),
        ("school --headless --json --presence", "cannot be used with"),
        ("other.json --headless", "a routine-save is needed here"),
        ("save.json --export there", "only school and station"),
        ("school --headless --json --save no/such/folder.json", "cannot be written"),
    ] {
        let (status, out, error) = run(folder.path(), args);
        assert!(status == 2 && out.is_empty() && error.contains(wanted), "{args}: {status} {error}");
    }
}

#[test]
fn a_mod_that_takes_the_teachers_away_leaves_a_school_that_runs_and_says_what_is_off() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("cuts")).unwrap();
    fs::write(folder.path().join("cuts/art.json"), r#"{"groups": [{"name": "Art teachers", "size": 0}]}"#)
        .unwrap();
    let report = json(folder.path(), "school --mod cuts --days 1");
    assert_eq!(report["people"], 304);
    assert_eq!(report["unstaffed"][0], serde_json::json!({"group": "5A", "work": "Art", "meetings": 2}));
    assert!(run(folder.path(), "school --mod cuts --headless").1.contains("with no leader: Art 12."));
}

#[test]
fn presence_is_streamed_with_the_map_once_and_each_name_once_before_its_id_is_used() {
    let folder = tempfile::tempdir().unwrap();
    let (status, out, _) =
        run(folder.path(), "school --headless --days 8 --presence --every 30 --save end.json");
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((status, &lines[0]["format"]), (0, &"routine-presence".into()));
    let places = lines[0]["map"]["places"].as_array().unwrap();
    let ids = |list: &Value| -> Vec<u64> {
        list.as_array().into_iter().flatten().map(|entry| entry[0].as_u64().unwrap()).collect()
    };
    let mut named = ids(&lines[0]["directory"]["people"]);
    for line in &lines[1..] {
        named.extend(ids(&line["names"]));
        assert!(line["map"].is_null() && ids(&line["people"]).iter().all(|id| named.contains(id)));
    }
    assert_eq!(named, (0..305 + 6).collect::<Vec<_>>(), "six applicants come on the second Monday");

    let at_nine = lines.iter().find(|line| line["time"] == "2025-09-01 09:00").unwrap();
    let room = |entry: &Value| &places[entry[1].as_u64().unwrap() as usize]["name"];
    let in_101 = at_nine["people"].as_array().unwrap().iter().filter(|entry| room(entry) == "Room 101");
    assert!((18..=20).contains(&in_101.count()));
    assert!(!lines.iter().any(|line| line["time"] == "2025-09-02 03:00"), "nothing changes at night");
    assert_eq!(
        json(folder.path(), "end.json --days 0")["hash"],
        json(folder.path(), "school --days 8")["hash"]
    );
}
