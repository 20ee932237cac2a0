//! Modifiers, legs, the roster and levels, in scenarios, traces, snapshots and replays.

use serde_json::{Value, json};
use squad_core::{AgentId, LegKind, Stat, Vec2};
use squad_scenario::{LevelOptions, Options, Playable, Played, Replay, Scenario, Session, Trace, open};

use crate::{file, play, played, scenario, snapshots::stored};

fn sample() -> Scenario {
    Scenario::load(&stored("../scenarios/upgrades.json")).unwrap()
}

#[test]
fn a_run_that_is_split_by_a_snapshot_ends_on_the_unbroken_runs_hash() {
    let unbroken = played(&sample()).sim().hash();
    let (mut session, mut player) = sample().start().unwrap();
    let (mut in_a_ricochet, mut on_each_level) = (0, [0; 2]);
    while player.advance(&mut session).unwrap() {
        let sim = session.sim();
        if !sim.tick().is_multiple_of(20) {
            continue;
        }
        let is_buffed = sim.modifiers(sim.squads()[0].id()).len() > 0;
        in_a_ricochet +=
            u32::from(is_buffed && sim.bullets().iter().any(|it| it.leg() == Some(LegKind::Bounce)));
        on_each_level[sim.inspect().level() as usize] += 1;

        let (_folder, path) = file("split.json", player.snapshot(&session).to_bytes().unwrap());
        let Playable::Snapshot(split) = open(&path, &LevelOptions::default()).unwrap() else {
            panic!("it is no snapshot")
        };
        let (mut rest, mut player) = (split.start(&Options::default()).unwrap(), split.player());
        while player.advance(&mut rest).unwrap() {}
        assert_eq!(rest.sim().hash(), unbroken, "split at tick {}", sim.tick());
    }
    assert!(in_a_ricochet > 0 && !on_each_level.contains(&0));
}

#[test]
fn a_replay_plays_across_a_change_of_level_and_winds_back_over_it() {
    let recorded = played(&sample());
    let mut session =
        Session::from_replay(Replay::from_bytes(&recorded.replay().to_bytes().unwrap()).unwrap()).unwrap();
    for _ in 0..2 {
        assert!(std::iter::from_fn(|| session.play_recorded()).all(|played| played == Played::Same));
        assert_eq!(session.sim().hash(), recorded.sim().hash());
        session.seek(100);
        assert_eq!(session.sim().inspect().level(), 0);
    }
}

#[test]
fn a_trace_has_each_leg_each_lob_and_the_new_level() {
    let mut trace = Trace::begin(Vec::new(), sample().start().unwrap().0.sim()).unwrap();
    let session = play(sample(), |sim| trace.observe(sim).unwrap()).unwrap();
    let lines: Vec<Value> = serde_json::Deserializer::from_slice(&trace.into_inner())
        .into_iter()
        .skip(1)
        .map(Result::unwrap)
        .collect();
    let shots = || lines.iter().flat_map(|line| line["shots"].as_array().unwrap());
    assert_eq!(shots().count() as u64, session.sim().shots());
    assert_eq!(
        shots().filter(|shot| shot["after"].is_u64()).count() as u64,
        session.sim().inspect().tally().legs
    );
    assert!(shots().any(|shot| shot["lob"] == true));
    let changes: Vec<_> = lines.iter().filter(|line| line["rows"].is_array()).collect();
    assert!(matches!(changes[..], [line] if line["tick"] == 421 && line["low"] == json!([[7, 7]])));
}

#[test]
fn the_next_level_may_be_a_file_with_its_own_start_and_targets() {
    let (folder, next) = file("next.txt", "#####\n#S.T#\n#####\n");
    let plan = json!({
        "version": 1,
        "squads": [{"agents": 1, "script": [{"seconds": 2, "go_to": [31, 11.5]}]}],
        "edits": [{"at": 1, "do": "set_level", "level": "next.txt"}, {"at": 1.5, "do": "damage", "target": 0, "amount": 1}],
    });
    let path = folder.path().join("run.json");
    std::fs::write(&path, plan.to_string()).unwrap();
    let scenario = Scenario::load(&path).unwrap();
    assert!(scenario.files().any(|file| file == next));
    let session = played(&scenario);
    let sim = session.sim();
    assert_eq!((sim.squads()[0].anchor(), sim.targets()[0].pos()), (Vec2::splat(1.5), Vec2::new(3.5, 1.5)));
    assert!(sim.shots() > 0 && sim.tick() == 120);
}

#[test]
fn a_bad_edit_is_named_before_the_first_tick() {
    let modify = |rest: Value| {
        let mut edit = json!({"do": "modify", "agent": 0, "name": "oil", "stat": "damage"});
        edit.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
        edit
    };
    let cases = [
        (modify(json!({"stat": "luck", "add": 1})), "unknown variant `luck`"),
        (modify(json!({})), "expected an \"add\""),
        (modify(json!({"multiply": -1})), "multiply must be from 0"),
        (modify(json!({"add": 1, "squad": 0})), "exactly one of"),
        (json!({"do": "transfer", "agent": 0}), "missing field `squad`"),
        (json!({"do": "set_level", "level": {"rows": ["##"]}}), "no open cell"),
        (
            json!({"do": "set_level", "level": {"rows": ["#."]}, "anchors": [[0.5, 0.5]]}),
            "anchors[0]: [0.5, 0.5] is in a wall",
        ),
    ];
    for (mut edit, message) in cases {
        edit["at"] = json!(1);
        let error =
            scenario(json!({"edits": [edit]})).and_then(|it| it.start().map(drop)).unwrap_err().to_string();
        assert!(error.contains("edits[0]") && error.contains(message), "{error}");
    }
}

#[test]
fn the_stored_files_of_version_3_open_whole() {
    let old = |name: &str| crate::snapshots::content(name);
    let Playable::Snapshot(snapshot) = open(&stored("snapshot-3.json"), &LevelOptions::default()).unwrap()
    else {
        panic!("it is no snapshot")
    };
    let written: Value = serde_json::from_slice(&snapshot.to_bytes().unwrap()).unwrap();
    assert_eq!(written["content"], old("snapshot-3.json"));

    let replay = Replay::load(&stored("replay-3.json")).unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&replay.to_bytes().unwrap()).unwrap()["content"],
        old("replay-3.json")
    );
    let mut session = Session::from_replay(replay.clone()).unwrap();
    assert_eq!(std::iter::from_fn(|| session.play_recorded()).count() as u64, replay.ticks());
    let (sim, first) = (session.sim(), AgentId::from_number(0));
    assert_eq!(
        (sim.agents().len(), sim.agent(first).unwrap().hp(), sim.figure(first, Stat::Pierce)),
        (4, Some(70.0), Some(2.0))
    );
}

/// Between them, the samples have every field that play was seen to write, and every edit.
#[test]
fn every_field_of_version_3_is_kept_from_text_and_from_bytes() {
    fn check<T: serde::Serialize + serde::de::DeserializeOwned>(path: &std::path::Path) {
        let (text, bytes) =
            (std::fs::read_to_string(path).unwrap(), std::fs::read(path.with_extension("postcard")).unwrap());
        for read in [serde_json::from_str::<T>(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()] {
            assert_eq!(serde_json::to_string(&read).unwrap(), text.trim_end(), "{}", path.display());
        }
    }
    let paths = stored("sim-3").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let samples: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "json")).collect();
    assert!(samples.len() > 5);
    samples.iter().for_each(|path| check::<squad_core::Sim>(path));
    check::<squad_core::Input>(&stored("input-3.json"));
}
