//! No command loses a user's file, and what is stored survives other programs.

use std::{collections::BTreeMap, ffi::OsString, fs, path::Path};

use serde_json::{Value, json};

use crate::{accept, folder_with, workspace};

const MAP: &str = r#"<map orientation="orthogonal" width="8" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="set.tsx"/></map>"#;
const SCENARIO: &str =
    r#"{"version": 1, "level": "map.tmx", "squads": [{"agents": 1, "script": [{"seconds": 0.1}]}]}"#;

fn contents(folder: impl AsRef<Path>) -> BTreeMap<OsString, Vec<u8>> {
    let entries = folder.as_ref().read_dir().unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn an_output_that_is_an_input_or_another_output_is_refused_and_nothing_changes() {
    let folder = folder_with(&[
        ("s.json", SCENARIO),
        ("map.tmx", MAP),
        ("set.tsx", r#"<tileset><image source="art.png"/></tileset>"#),
        ("art.png", "a picture"),
        ("tuning.json", r#"{"version": 1}"#),
    ]);
    assert_eq!(accept(&folder, "run s.json --record replay.json --snapshot end.json").status, 0);
    assert_eq!(accept(&folder, "world --export world.json").status, 0);
    let mut commands = Vec::from(
        [
            "level map.tmx --shot map.tmx",
            "level map.tmx --shot set.tsx",
            "world world.json --shot world.json",
            "world --export world.json",
            "world --export new --shot new",
            "run end.json --trace end.json",
            "run s.json --trace new --record ./new",
            "replay replay.json --shot new --gif new",
            "check --tuning tuning.json --junit tuning.json",
            "soak --tuning tuning.json --failure tuning.json",
        ]
        .map(String::from),
    );
    for flag in ["trace", "shot", "gif", "snapshot"] {
        commands.push(format!("replay replay.json --{flag} replay.json"));
    }
    for flag in ["trace", "shot", "gif", "snapshot", "record"] {
        for input in ["./s.json", "map.tmx", "set.tsx", "art.png", "tuning.json"] {
            commands.push(format!("run s.json --tuning tuning.json --{flag} {input}"));
        }
    }
    let before = contents(&folder);
    for command in commands {
        let ran = accept(&folder, &command);
        let file = command.rsplit([' ', '/']).next().unwrap();
        assert!(ran.status == 2 && ran.stderr.contains(&format!("{file}: ")), "{command}: {}", ran.stderr);
        assert!(contents(&folder) == before, "{command}");
    }
    assert_eq!(accept(&folder, "run end.json --seconds 1 --snapshot end.json").status, 0);
    assert!(contents(&folder) != before, "a snapshot is saved back");
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_killed_leaves_the_old_file_and_no_other() {
    let folder = folder_with(&[("level.txt", "S...T"), ("trace.jsonl", "the old one")]);
    let before = contents(&folder);
    let mut run = std::process::Command::new(env!("CARGO_BIN_EXE_squad-accept"))
        .current_dir(&folder)
        .args("run level.txt --seconds 360000 --trace trace.jsonl".split(' '))
        .spawn()
        .unwrap();
    let open_files = format!("/proc/{}/fd", run.id());
    let is_trace = |file: fs::DirEntry| {
        file.path().read_link().is_ok_and(|to| to.starts_with(folder.path().canonicalize().unwrap()))
            && file.path().metadata().is_ok_and(|it| it.len() > 10_000)
    };
    while !fs::read_dir(&open_files).unwrap().flatten().any(is_trace) {
        assert_eq!(run.try_wait().unwrap(), None);
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(contents(&folder), before);
}

/// Passes every number through a float, as JavaScript and jq do, and spells it with a point.
fn through_floats(value: &mut Value) {
    match value {
        Value::Number(number) => *value = number.as_f64().into(),
        Value::Array(items) => items.iter_mut().for_each(through_floats),
        Value::Object(fields) => {
            fields.sort_keys();
            fields.values_mut().for_each(through_floats);
        }
        _ => {}
    }
}

#[test]
fn a_wide_level_with_large_seeds_survives_a_program_that_has_only_floats() {
    let rows = ["#.".repeat(40), ".".repeat(80), format!("S...T{}", "#".repeat(75))];
    let script = json!([{"seconds": 4, "random": u64::MAX}]);
    let scenario = json!({"version": 1, "level": {"rows": rows}, "crew": {"seed": u64::MAX - 1}, "squads": [{"script": script}]});
    let folder = folder_with(&[("s.json", &scenario.to_string())]);
    let hash = |command: &str| accept(&folder, &format!("{command} --json")).json()["hash"].take();
    let whole = hash("run s.json --record replay.json");
    assert_ne!(hash("run s.json --seconds 2 --snapshot half.json"), whole);
    for name in ["replay.json", "half.json"] {
        let mut file = squad_scenario::read_json(&folder.path().join(name)).unwrap();
        through_floats(&mut file);
        fs::write(folder.path().join(name), format!("{file:#}")).unwrap();
    }
    assert_eq!([hash("replay replay.json"), hash("run half.json")], [whole.clone(), whole]);
}

#[test]
fn a_snapshot_goes_on_as_the_unbroken_run_does() {
    let folder = folder_with(&[]);
    for name in ["crew", "busy-room", "many-kinds"] {
        fs::copy(workspace().join(format!("fixtures/scenarios/{name}.json")), folder.path().join("s.json"))
            .unwrap();
        let hash = |command: String| accept(&folder, &format!("run {command} --json")).json()["hash"].take();
        let whole = hash("s.json --seconds 30".into());
        for first in [0.0, 1.5, 7.25] {
            hash(format!("s.json --seconds {first} --snapshot part.json"));
            hash("part.json --seconds 4 --snapshot part.json".into());
            assert_eq!(hash(format!("part.json --seconds {}", 26.0 - first)), whole, "{name} from {first} s");
        }
    }
}

#[test]
fn an_edit_after_the_end_is_warned_of() {
    let scenario = |at| {
        json!({"version": 1, "squads": [{"script": [{"seconds": 1}]}], "edits": [{"at": at, "do": "remove_target", "target": 0}]}).to_string()
    };
    let folder = folder_with(&[("late.json", &scenario(5.0)), ("timely.json", &scenario(0.5))]);
    let late = accept(&folder, "run late.json --json");
    assert_eq!(
        (late.status, &*late.stderr),
        (0, "warning: edits[0] never happened: the run ended before 5.00 s\n")
    );
    assert_eq!(
        (late.json()["warnings"].as_array().unwrap().len(), &*accept(&folder, "run timely.json").stderr),
        (1, "")
    );
}

#[test]
fn a_direction_mark_in_a_name_never_reaches_the_terminal() {
    let map = MAP.replace("</map>", "<layer name='a\u{202e}b'/></map>").replace("set.tsx", "\u{202e}.tsx");
    let folder = folder_with(&[("map.tmx", &map), ("s.json", "{\"version\": 1, \"a\u{202e}b\": 1}")]);
    for command in [
        "level map.tmx",
        "level map.tmx --json",
        "level map.tmx --walls x",
        "run s.json",
        "run \u{202e}",
        "run s.json --preset \u{202e}",
        "\u{202e}",
    ] {
        let ran = accept(&folder, command);
        let said = ran.stdout + &ran.stderr;
        assert!(said.contains("202e") && !said.contains('\u{202e}'), "{command}: {said}");
    }
}

#[cfg(unix)]
#[test]
fn an_output_that_is_standard_output_is_added_to_whatever_that_leads_to() {
    let folder = folder_with(&[("level.txt", "S...T"), ("log", "earlier\n")]);
    for (output, appends, first_line) in
        [("/dev/stdout", true, "earlier"), ("log", true, "earlier"), ("/dev/stdout", false, "squad-trace")]
    {
        let log = folder.path().join("log");
        fs::write(&log, if appends { "earlier\n" } else { "" }).unwrap();
        let status = std::process::Command::new(env!("CARGO_BIN_EXE_squad-accept"))
            .current_dir(&folder)
            .args(["run", "level.txt", "--seconds", "0.1", "--trace", output])
            .stdout(fs::File::options().write(true).append(appends).open(&log).unwrap())
            .status();
        let text = fs::read_to_string(log).unwrap();
        assert!(status.unwrap().success() && text.lines().next().unwrap().contains(first_line), "{text}");
        let whole_lines = text.lines().filter(|line| serde_json::from_str::<Value>(line).is_ok()).count();
        assert!(whole_lines == 7 && text.lines().last().unwrap().starts_with("hash"), "{text}");
    }
}

#[test]
fn what_was_played_before_a_refused_edit_is_written_and_a_run_that_never_began_replaces_nothing() {
    let scenario = |at| {
        let edit = json!({"at": at, "do": "remove_target", "target": 99});
        json!({"version": 1, "squads": [{"script": [{"seconds": 3}]}], "edits": [edit]}).to_string()
    };
    let folder = folder_with(&[("late.json", &scenario(2)), ("first.json", &scenario(0))]);
    let outputs = "--trace trace --record replay.json --snapshot end.json";
    let ran = accept(&folder, &format!("run late.json {outputs}"));
    assert!(
        ran.status == 2 && ran.stderr.contains("late.json: edits[0]: there is no target 99"),
        "{}",
        ran.stderr
    );
    assert_eq!(fs::read_to_string(folder.path().join("trace")).unwrap().lines().count(), 121);
    let replayed = accept(&folder, "replay replay.json --json").json();
    assert_eq!((&replayed["ticks"], &replayed["passed"]), (&json!(120), &json!(true)));
    assert_eq!(accept(&folder, "run end.json --seconds 0 --json").json()["hash"], replayed["hash"]);

    let before = contents(&folder);
    assert_eq!(accept(&folder, &format!("run first.json {outputs}")).status, 2);
    assert!(contents(&folder) == before);
}

#[test]
fn the_order_of_a_scenarios_keys_means_nothing() {
    let mut scenario = json!({
        "version": 1,
        "weapons": {"zap": {"range": 9}, "arc": {"damage": 3}},
        "bodies": {"tank": {"hp": 90}, "scout": {"speed_scale": 1.5}},
        "squads": [{"members": [{"weapon": "zap", "body": "tank"}, {"weapon": "arc"}], "script": [{"seconds": 1}]}],
    });
    let unsorted = scenario.to_string();
    scenario.sort_all_objects();
    let folder = folder_with(&[("a.json", &unsorted), ("b.json", &scenario.to_string())]);
    let [a, b] =
        ["a", "b"].map(|name| accept(&folder, &format!("run {name}.json --json")).json()["hash"].take());
    assert!(a.is_string() && a == b);
}

#[test]
fn a_walk_that_runs_out_of_time_and_a_wall_that_never_closes_are_warned_of() {
    let warnings = |seconds: u8, cell: [u8; 2]| {
        let scenario = json!({
            "version": 1, "level": {"rows": ["S...................", "...................T"]},
            "squads": [{"agents": 1, "script": [{"seconds": 0.5}, {"go_to": [9.5, 0.5], "seconds": seconds}]}],
            "edits": [{"at": 0.1, "do": "set_wall", "cell": cell, "wall": true}],
        });
        let folder = folder_with(&[("s.json", &scenario.to_string())]);
        accept(&folder, "run s.json").stderr
    };
    assert_eq!(warnings(9, [0, 0]), "");
    let both = warnings(1, [19, 1]);
    assert!(both.contains("squads[0].script[1]: go_to ran out of time"), "{both}");
    assert!(both.contains("edits[0]: set_wall never closed") && both.lines().count() == 2, "{both}");
}
