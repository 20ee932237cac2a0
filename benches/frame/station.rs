//! The scenes of the frame benchmarks: the station, with the camera moving.

use serde_json::{Value, json};
use squad_core::{Agent, Sim, inspect::SquadState};
use squad_scenario::Scenario;
use squad_view::View;

/// A second of ticks in which 200 bullets are flying, and a view that has seen all before them.
pub fn firefight(dark: bool) -> (Vec<Sim>, View) {
    let tuning = json!({"target_hp": 1e6, "fire_interval": 0.01, "bullet_speed": 7, "move_speed": 1.1, "shift_speed": 1.1});
    second(tuning, dark, |sim| sim.bullets().len() >= 200)
}

/// The same with the plain rifles.
pub fn ordinary_fire(dark: bool) -> (Vec<Sim>, View) {
    second(json!({"target_hp": 1e6}), dark, |sim| sim.agents().any(Agent::has_lane))
}

/// The first second on the move in which every tick is wanted.
fn second(tuning: Value, dark: bool, is_wanted: fn(&Sim) -> bool) -> (Vec<Sim>, View) {
    let script = json!([{"seconds": 2, "formation": "line"}, {"seconds": 30, "move": [0, 1]}]);
    let scenario = json!({"version": 1, "tuning": tuning, "squads": [{"script": script}]});
    let (mut session, mut player) =
        Scenario::from_json(&scenario.to_string()).and_then(|it| it.start()).unwrap();
    let mut view = View::new(session.sim()).with_scenery(session.scenery());
    view.set_darkness(dark, session.sim());
    let mut ticks = Vec::new();
    while ticks.len() < 60 {
        assert!(player.advance(&mut session).unwrap(), "there is too little fire");
        let sim = session.sim();
        if is_wanted(sim) && sim.squads()[0].state() == SquadState::Advancing {
            ticks.push(sim.clone());
        } else {
            ticks.clear();
            view.observe(sim);
        }
    }
    (ticks, view)
}
