use squad_core::{Aim, Formation, Vec2};
use squad_scenario::{Scenario, TuningPatch, wild_scenario};

use crate::{LEVEL, file, played};

#[test]
fn a_bad_scenario_names_its_place_and_cause() {
    let step = |step: &str| format!(r#""squads": [{{"script": [{step}]}}]"#);
    let cases = [
        (r#""sqads": []"#.into(), "sqads: unknown field"),
        (r#""tuning": {"move_speed": 11}"#.into(), "tuning.move_speed: move_speed must be from 0.5 to 10"),
        (r#""tuning": {"damage": 1, "damage": 2}"#.into(), "duplicate field `damage`"),
        (r#""tuning": {"damage": true}"#.into(), "tuning.damage: invalid type"),
        (r#""targets": [[0.5, 0.5]]"#.into(), "targets[0]: [0.5, 0.5] is in a wall"),
        (r#""squads": [{"anchor": [99, 1]}]"#.into(), "squads[0].anchor: [99, 1] is off the map"),
        (r#""squads": [{"agents": 17}]"#.into(), "squads[0].agents: a squad has from 1 to 16 agents"),
        (r#""squads": [{"agents": [[1e9, 2]]}]"#.into(), "squads[0].agents: [1000000000, 2] is off the map"),
        (r#""level": {"rows": ["..", ".?"]}"#.into(), "level: row 2, column 2"),
        (r#""level": {"rows": ["S..#.", "...#."]}, "bystanders": [{"pos": [1, 1], "top_speed": 1, "patrol": [[4.5, 1]]}]"#.into(), "patrol[0]: no path leads"),
        (step(r#"{"seconds": -1}"#), "script[0].seconds: a time must be from 0"),
        (step(r#"{"seconds": 1, "aim": "left"}"#), "an angle in degrees"),
        (step(r#"{"seconds": 1, "move": [1, 0], "random": 1}"#), "only one of"),
        (step(r#"{"seconds": 360000}, {"seconds": 1}"#), "limit of 100 hours"),
        (r#""edits": [{"at": 0, "do": "set_wall", "cell": [1, 1], "wall": true, "open": 1}]"#.into(), "edits[0]: unknown field `open`"),
    ];
    for (fields, message) in cases {
        let error = Scenario::from_json(&format!(r#"{{"version": 1, {fields}}}"#))
            .and_then(|scenario| scenario.start())
            .unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
    for (text, message) in [
        ("{}", "missing field `version`"),
        (r#"{"version": 2, "new": 1}"#, "has version 2"),
        (r#"{"vers"#, "is cut short"),
    ] {
        assert!(Scenario::from_json(text).unwrap_err().to_string().contains(message), "{text}");
    }
}

#[test]
fn a_level_is_found_beside_its_scenario() {
    let (folder, path) = file("s.json", r#"{"version": 1, "level": "level.txt"}"#);
    assert!(Scenario::load(&path).unwrap_err().to_string().contains("level.txt: cannot be read"));
    std::fs::write(folder.path().join("level.txt"), LEVEL).unwrap();
    assert_eq!(Scenario::load(&path).unwrap().level().targets(), [Vec2::new(3.5, 1.5)]);
}

#[test]
fn orders_persist_and_a_walk_ends_on_arrival() {
    let script = r#"[{"seconds": 0, "formation": "ring", "aim": 90}, {"seconds": 60, "go_to": [31, 8]}, {"seconds": 1}]"#;
    let session = played(
        &Scenario::from_json(&format!(r#"{{"version": 1, "squads": [{{"script": {script}}}]}}"#)).unwrap(),
    );
    let squad = &session.sim().squads()[0];
    assert_eq!((squad.formation(), squad.aim()), (Formation::Ring, Aim::Manual(90.0)));
    assert!(squad.anchor().distance(Vec2::new(31.0, 8.0)) < 0.1 && session.position() < 15 * 60);
}

#[test]
fn a_saved_scenario_or_tuning_reads_back_the_same() {
    let (_folder, path) = file("out.json", "");
    for seed in 0..5 {
        let scenario = wild_scenario(seed, 900);
        scenario.save(&path).unwrap();
        assert_eq!(played(&Scenario::load(&path).unwrap()).sim().hash(), played(&scenario).sim().hash());
        let patch = TuningPatch::from(&scenario.tuning());
        patch.save(&path).unwrap();
        assert_eq!(TuningPatch::load(&path).unwrap(), patch);
    }
}
