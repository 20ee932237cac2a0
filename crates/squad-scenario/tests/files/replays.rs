use std::fs;

use serde_json::Value;
use squad_scenario::{LevelOptions, Played, Replay, Session, open, wild_scenario};

use crate::{file, played};

fn verdicts(replay: Replay) -> Vec<Played> {
    let mut session = Session::from_replay(replay).unwrap();
    std::iter::from_fn(|| session.play_recorded()).collect()
}

/// A short replay, changed as only a program could change it: behind its checksum.
fn replay_with(change: impl FnOnce(&mut Value)) -> Replay {
    let text = serde_json::to_string(&played(&wild_scenario(1, 120)).replay()).unwrap();
    let mut value = serde_json::from_str(&text).unwrap();
    change(&mut value);
    let (_folder, path) = file("r.json", "");
    json_file::from_value::<Replay>(value).unwrap().save(&path).unwrap();
    Replay::load(&path).unwrap()
}

#[test]
fn a_wild_run_with_every_kind_of_edit_replays_from_its_file() {
    let (_folder, path) = file("r.json", "");
    for seed in 0..6 {
        played(&wild_scenario(seed, 1500)).replay().save(&path).unwrap();
        assert_eq!(verdicts(Replay::load(&path).unwrap()), [Played::Same; 1500]);
    }
}

#[test]
fn seeking_anywhere_in_a_long_session_gives_the_state_that_it_had() {
    let (mut session, mut player) = squad_scenario::random_scenario(3, 9000).start_recorded().unwrap();
    let mut hashes = vec![session.sim().hash()];
    while player.advance(&mut session).unwrap() {
        hashes.push(session.sim().hash());
    }
    for position in [8999, 0, 61, 4000, 3999, 9000, 1] {
        session.seek(position);
        assert_eq!(session.sim().hash(), hashes[position as usize]);
    }
}

#[test]
fn the_first_tick_that_differs_is_found() {
    let replay = replay_with(|value| {
        let mut hashes = value["hashes"].as_str().unwrap().to_owned();
        hashes.replace_range(41 * 8..42 * 8, "00000000");
        value["hashes"] = hashes.into();
    });
    assert_eq!(verdicts(replay).iter().position(|&played| played == Played::Different), Some(41));
}

#[test]
fn a_replay_from_other_rules_plays_to_its_end_unchecked() {
    let replay = replay_with(|value| value["rules"] = 0.into());
    assert!(!replay.hashes_apply());
    assert_eq!(verdicts(replay), [Played::Unchecked; 120]);
}

#[test]
fn a_truncated_altered_or_newer_file_is_refused_with_its_cause_and_a_reformatted_one_is_not() {
    let session = played(&wild_scenario(1, 120));
    let ((_a, replay), (_b, snapshot)) = (file("r.json", ""), file("s.json", ""));
    session.replay().save(&replay).unwrap();
    session.snapshot().save(&snapshot).unwrap();
    for path in [replay, snapshot] {
        let text = fs::read_to_string(&path).unwrap();
        let damaged = [
            (text[..text.len() / 2].to_owned(), "is cut short"),
            (text.replacen(r#""anchor":"#, r#""anchor":[1,1],"was":"#, 1), "has been altered"),
            (text.replacen(".5,", ".25,", 1), "has been altered"),
            (text.replacen(r#""version":3"#, r#""version":4"#, 1), "has version 4"),
        ];
        for (text, cause) in damaged {
            fs::write(&path, text).unwrap();
            let error = open(&path, &LevelOptions::default()).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
        let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&text).unwrap()).unwrap();
        fs::write(&path, format!("\u{feff}{}", pretty.replace('\n', "\r\n"))).unwrap();
        open(&path, &LevelOptions::default()).unwrap();
    }
}
