use serde_json::{Value, json};
use squad_core::{BodyId, Cell, Fire, Order, Tile, Vec2};
use squad_scenario::{Played, Replay, Scenario, Session, Trace};

use crate::{file, play, played, scenario};

fn with_script(script: Value) -> Scenario {
    let squads = json!([{"anchor": [3, 6], "script": script}, {"anchor": [21, 9], "agents": 1, "team": 2}]);
    scenario(
        json!({"targets": [[20.5, 1.5]], "bystanders": [{"pos": [9, 9], "top_speed": 2}], "squads": squads}),
    )
    .unwrap()
}

#[test]
fn fire_and_focus_persist_and_following_ends_with_its_step() {
    let mut seen = Vec::new();
    let script = json!([
        {"seconds": 0.5, "follow": 0, "fire": "hold", "focus": 0}, {"seconds": 0.5},
        {"seconds": 0.5, "focus": {"agent": 5}, "go_to": [9, 2], "engage": true}, {"seconds": 0.5, "focus": null, "fire": "free"},
    ]);
    let watch = |sim: &squad_core::Sim| {
        seen.push((sim.squads()[0].order(), sim.squads()[0].fire(), sim.squads()[0].focus()))
    };
    play(with_script(script), watch).unwrap();
    seen.dedup();
    assert!(
        matches!(
            seen[..],
            [
                (Some(Order::Follow { .. }), Fire::Hold, Some(BodyId::Target(_))),
                (None, Fire::Hold, Some(BodyId::Target(_))),
                (Some(Order::Engage { .. }), Fire::Hold, Some(BodyId::Agent(_))),
                (None, Fire::Free, None),
            ]
        ),
        "{seen:?}"
    );
}

#[test]
fn a_step_that_names_something_missing_is_refused_with_its_place_and_cause() {
    for (step, message) in [
        (json!({"seconds": 1, "follow": 4}), "squads[0].script[1]: there is no bystander 4"),
        (json!({"seconds": 1, "focus": 4}), "squads[0].script[1]: there is no target 4"),
        (json!({"seconds": 1, "focus": {"agent": 0}}), "squads[0].script[1]: agent 0 is no foe"),
        (json!({"seconds": 1, "engage": true}), "engage: it needs a \"go_to\""),
        (json!({"seconds": 1, "follow": 0, "move": [1, 0]}), "takes only one of"),
    ] {
        let error = play(with_script(json!([{"seconds": 1}, step])), |_| {}).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn enemies_start_facing_each_other_unless_told() {
    let squads = json!([{"anchor": [3, 6]}, {"anchor": [20, 6], "team": 1}, {"anchor": [12, 2], "team": 1, "heading": 0}]);
    let (session, _) = scenario(json!({"squads": squads})).unwrap().start().unwrap();
    let headings: Vec<Vec2> = session.sim().squads().iter().map(|squad| squad.heading()).collect();
    let wanted = [Vec2::new(9.0, -4.0).normalize(), Vec2::NEG_X, Vec2::X];
    assert!(
        headings.iter().zip(wanted).all(|(found, wanted)| found.abs_diff_eq(wanted, 1e-6)),
        "{headings:?}"
    );
}

#[test]
fn the_skirmish_has_a_winner_and_its_low_walls_reach_every_file() {
    let (skirmish, window) = (Scenario::skirmish(), Cell::new(13, 3));
    let session = played(&skirmish);
    assert!(
        session.sim().tile(window) == Tile::LowWall
            && session.sim().teams().count() == 1
            && session.sim().friendly_hits() == 0
    );

    let (_folder, path) = file("saved.json", "");
    skirmish.save(&path).unwrap();
    assert!(Scenario::load(&path).unwrap().level().low_walls().eq(skirmish.level().low_walls()));
    session.replay().save(&path).unwrap();
    let mut again = Session::from_replay(Replay::load(&path).unwrap()).unwrap();
    assert!(std::iter::from_fn(|| again.play_recorded()).all(|played| played == Played::Same));
    let restored: squad_core::Sim =
        serde_json::from_str(&serde_json::to_string(session.sim()).unwrap()).unwrap();
    assert!(restored.tile(window) == Tile::LowWall && restored.hash() == session.sim().hash());

    let mut header = Vec::new();
    Trace::begin(&mut header, session.sim()).unwrap();
    let header: Value = serde_json::from_slice(&header).unwrap();
    assert!(
        header["low"].as_array().unwrap().contains(&json!(window))
            && header["rows"][3].as_str().unwrap()[13..].starts_with('#')
    );
}
