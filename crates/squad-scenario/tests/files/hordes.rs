//! Walkers, their shots and doors, in scenarios, traces, snapshots and replays.

use serde_json::{Value, json};
use squad_core::{Cell, Sim, Tile};
use squad_scenario::{Played, Replay, Scenario, Session, Trace};

use crate::{play, played, scenario, snapshots::stored};

fn sample() -> Scenario {
    Scenario::load(&stored("../scenarios/outbreak.json")).unwrap()
}

#[test]
fn a_snapshot_or_an_old_copy_goes_on_as_the_unbroken_run_does() {
    let (mut session, mut player) = sample().start().unwrap();
    let mut rolled_back = session.sim().clone();
    while player.advance(&mut session).unwrap() {
        if session.sim().tick() % 90 == 31 {
            let mut unbroken = session.sim().clone();
            let mut read: Sim = serde_json::from_str(&serde_json::to_string(&unbroken).unwrap()).unwrap();
            rolled_back.clone_from(&unbroken);
            for sim in [&mut unbroken, &mut read, &mut rolled_back] {
                (0..100).for_each(|_| _ = sim.step(&[]));
            }
            assert_eq!(
                [read.hash(), rolled_back.hash()],
                [unbroken.hash(); 2],
                "at tick {}",
                session.sim().tick()
            );
        }
    }
}

#[test]
fn a_replay_keeps_the_doors_and_the_walks() {
    let recorded = played(&sample());
    let mut session =
        Session::from_replay(Replay::from_bytes(&recorded.replay().to_bytes().unwrap()).unwrap()).unwrap();
    assert_eq!(session.sim().tile(Cell::new(11, 6)), Tile::Door);
    assert!(std::iter::from_fn(|| session.play_recorded()).all(|played| played == Played::Same));
    assert_eq!(session.sim().hash(), recorded.sim().hash());
}

#[test]
fn a_trace_has_doors_walkers_and_who_fired() {
    let mut trace = Trace::begin(Vec::new(), sample().start().unwrap().0.sim()).unwrap();
    play(sample(), |sim| trace.observe(sim).unwrap()).unwrap();
    let lines: Vec<Value> =
        serde_json::Deserializer::from_slice(&trace.into_inner()).into_iter().map(Result::unwrap).collect();
    let all = |key: &'static str| lines.iter().filter_map(move |line| line[key].as_array()).flatten();
    assert_eq!(
        (&lines[0]["rows"][6].as_str().unwrap()[11..12], &lines[0]["doors"]),
        ("#", &json!([[11, 6], [22, 8]]))
    );
    assert!(all("cells").any(|cell| *cell == json!({"at": [11, 6], "wall": false, "door": true})));
    assert!(all("targets").all(|target| target["top_speed"].is_number() || target["walk"].is_null()));
    let shooters =
        all("shots").filter(|shot| shot["by"].is_null()).map(|shot| json!([shot["author"], shot["team"]]));
    assert_eq!(Value::from_iter(shooters), json!([[null, 0], [{"target": 61}, 1]]));
    assert!(all("blasts").all(|blast| blast["host"] == true) && all("blasts").count() == 1);
    assert!(all("hurt").any(|hurt| hurt["host"] == true && hurt["author"] == json!({"target": 61})));
}

#[test]
fn a_go_to_with_no_path_is_a_warning() {
    let (mut session, mut player) = sample().start().unwrap();
    while player.advance(&mut session).unwrap() {}
    let warnings = Vec::from_iter(player.warnings().iter().map(ToString::to_string));
    assert_eq!(warnings, ["target 60: go_to has no path to [16.5, 6.5]"]);
}

#[test]
fn a_patrol_opens_the_door_on_its_round() {
    let patrol = json!({"pos": [0.5, 0.5], "top_speed": 2, "patrol": [[4.5, 0.5]]});
    let squad = json!({"anchor": [0.5, 2.5], "agents": 1, "script": [{"seconds": 4}]});
    let plan =
        json!({"level": {"rows": ["..D..", "#####", "....."]}, "bystanders": [patrol], "squads": [squad]});
    assert!(played(&scenario(plan).unwrap()).sim().bystanders()[0].pos().x > 4.3);
}

#[test]
fn a_bad_walk_or_shot_is_named_before_the_first_tick() {
    let cases = [
        (json!({"do": "send", "target": 0, "speed": 2}), "needs a \"go_to\" or a \"chase\""),
        (json!({"do": "send", "target": 0, "go_to": [1, 1], "chase": {"team": 0}}), "only one of"),
        (json!({"do": "fire", "target": 0, "from": [1, 1], "to": [2, 2]}), "expected a body, or else"),
        (json!({"do": "fire", "target": 0, "weapon": "spit", "to": [2, 2]}), "spit"),
        (json!({"do": "set_door", "cell": [1, 1], "opens_for": ["rats"]}), "a team's number"),
    ];
    for (mut edit, message) in cases {
        edit["at"] = json!(1);
        let error =
            scenario(json!({"edits": [edit]})).and_then(|it| it.start().map(drop)).unwrap_err().to_string();
        assert!(error.contains("edits[0]") && error.contains(message), "{error}");
    }
}
