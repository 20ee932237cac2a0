use std::fs;

use serde_json::Value;

use crate::{accept, folder_with, workspace};

const SCENARIO: &str = r#"{"version": 1, "preset": "classic", "tuning": {"damage": 1, "move_speed": 1, "weapon_range": 8},
    "squads": [{"script": [{"seconds": 0.5, "move": [1, 0]}, {"seconds": 0.5, "set": {"shift_speed": 1}}]}]}"#;

#[test]
fn a_run_writes_every_file_and_its_replay_gives_the_same_hash() {
    let folder = folder_with(&[("s.json", SCENARIO)]);
    let ran = accept(
        &folder,
        "run s.json --json --trace t.jsonl --shot p.png --gif g.gif --record r.json --snapshot n.json",
    )
    .json();
    assert_eq!((&ran["ticks"], &ran["friendly_hits"]), (&60.into(), &0.into()));
    assert_eq!(accept(&folder, "replay r.json --json").json()["hash"], ran["hash"]);
    assert_eq!(accept(&folder, "run n.json --json").json()["hash"], ran["hash"]);

    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(read("p.png").starts_with(b"\x89PNG") && read("g.gif").starts_with(b"GIF89a"));
    let lines: Vec<Value> =
        serde_json::Deserializer::from_slice(&read("t.jsonl")).into_iter().map(Result::unwrap).collect();
    assert_eq!((lines.len(), &lines[60]["hash"]), (61, &ran["hash"]));
    assert_eq!(
        lines
            .iter()
            .filter(|line| line["tuning"].is_object())
            .map(|line| line["tick"].as_u64())
            .collect::<Vec<_>>(),
        [None, Some(31)]
    );
}

#[test]
fn later_sources_of_tuning_override_earlier_ones() {
    let folder = folder_with(&[("s.json", SCENARIO), ("t.json", r#"{"damage": 2, "move_speed": 2}"#)]);
    accept(&folder, "run s.json --set damage=3 --tuning t.json --preset horror --trace t.jsonl");
    let trace = fs::read_to_string(folder.path().join("t.jsonl")).unwrap();
    let header: Value = serde_json::from_str(trace.lines().next().unwrap()).unwrap();
    let values = ["shift_speed", "weapon_range", "move_speed", "damage"]
        .map(|key| header["tuning"][key].as_f64().unwrap());
    assert_eq!(values, [3.2, 8.0, 2.0, 3.0]);
}

#[test]
fn bad_input_exits_with_2_says_why_and_prints_nothing_else() {
    let folder = folder_with(&[
        ("s.json", SCENARIO),
        ("broken.json", "{\"version\": 1,\n \"targets\": [[1, 2], [3]]}"),
    ]);
    let cases = [
        ("run missing.json", "missing.json: cannot be read"),
        ("run broken.json", "broken.json: targets[1]: "),
        ("run s.json --set move_sped=3", "the nearest is \"move_speed\""),
        ("run s.json --set bullet_speed=101", "bullet_speed must be from 4 to 100"),
        ("run s.json --set bullet_speed=nan", "bullet_speed must be from 4 to 100"),
        ("run s.json --without gravity", "trigger-guard"),
        ("run s.json --trace nowhere/t.jsonl", "nowhere/t.jsonl: cannot be written"),
        ("run s.json --seconds 301 --gif g.gif", "limit of 300 seconds"),
        ("replay s.json", "s.json: is a scenario or tuning file"),
        ("sweep move_speed 0 3", "move_speed must be from 0.5 to 10"),
        ("soak --hours inf", "at most 100000"),
        ("--tuning broken.json", "broken.json: "),
    ];
    for (arguments, cause) in cases {
        let ran = accept(&folder, &format!("{arguments} --json"));
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause),
            "{arguments}: {}",
            ran.stderr
        );
    }
}

#[test]
fn darkness_changes_the_picture_and_not_the_hash() {
    let folder = folder_with(&[("s.json", SCENARIO)]);
    let run = |flags: &str| {
        let hash = accept(&folder, &format!("run s.json --blades 2 --seconds 5 --json --shot p.png {flags}"))
            .json()["hash"]
            .clone();
        (hash, fs::read(folder.path().join("p.png")).unwrap())
    };
    let (lit, dark, by_default) = (run("--darkness off"), run("--darkness on"), run(""));
    assert!(lit.0.is_string() && lit.0 == dark.0 && lit.1 != dark.1);
    assert!(by_default == lit && run("--preset horror") == run("--preset horror --darkness on"));
}

#[test]
fn a_horde_of_one_hit_monsters_is_cleared_with_few_shots_to_spare() {
    let folder = folder_with(&[]);
    fs::copy(workspace().join("fixtures/scenarios/horde.json"), folder.path().join("horde.json")).unwrap();
    let ran = accept(&folder, "run horde.json --seconds 18 --json --trace trace.jsonl").json();
    let trace = fs::read_to_string(folder.path().join("trace.jsonl")).unwrap();
    let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!(last["targets"].as_array().unwrap().iter().filter(|target| target["hp"] == 0.0).count(), 200);
    assert!(ran["shots"].as_u64() <= Some(230) && ran["friendly_hits"] == 0, "{ran}");
}

#[test]
fn the_probe_finds_that_more_agents_stand_longer_and_a_squad_that_never_loses_passes() {
    let probe = |flags: &str| {
        let ran = accept(crate::workspace(), &format!("probe {flags} --json"));
        (ran.status, [0, 1, 2].map(|size| ran.json()["results"][size]["first_loss"].as_u64()))
    };
    let (status, [one, three, five]) = probe("");
    assert!(status == 0 && Some(1) < one && one < three && three < five, "{one:?} {three:?} {five:?}");
    assert_eq!(probe(&format!("--steps {}", one.unwrap())), (0, [one, None, None]));
    assert_eq!(probe("--set damage=0"), (1, [Some(1); 3]));
    assert!(accept(crate::workspace(), "probe --steps 1").stdout.contains("none found"));
}

#[test]
fn a_stored_look_changes_the_picture_and_not_the_run() {
    let look = include_str!("../../../../fixtures/formats/look-1.json");
    let folder = folder_with(&[("s.json", r#"{"version": 1}"#), ("look.json", look)]);
    let [plain, other] = ["", "--look look.json"].map(|flag| {
        let hash =
            accept(&folder, &format!("run s.json --seconds 1 --shot s.png {flag} --json")).json()["hash"]
                .clone();
        (hash, std::fs::read(folder.path().join("s.png")).unwrap())
    });
    assert!(plain.0 == other.0 && plain.1 != other.1);
    assert_eq!(accept(&folder, "run s.json --look look.json --shot look.json").status, 2);
}

#[test]
fn the_autopilot_plays_a_seed_of_the_sample_game_to_its_end_and_that_replays() {
    let folder = folder_with(&[]);
    let ran = accept(&folder, "run descent --seed 1 --set damage=3 --json --record run.json").json();
    assert!(ran["over"] == true && ran["friendly_hits"] == 0 && ran["floor"].as_u64() <= Some(3), "{ran}");
    assert_eq!(accept(&folder, "replay run.json --json").json()["hash"], ran["hash"]);
    assert_ne!(
        accept(&folder, "run descent --seed 2 --seconds 1 --json").json()["hash"],
        accept(&folder, "run descent --seconds 1 --json").json()["hash"]
    );
    assert_eq!(accept(&folder, "run skirmish --seed 2").status, 2);
}
