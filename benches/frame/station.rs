//! The scene of the frame benchmarks: the station, with the camera moving and 200 bullets flying.

use serde_json::json;
use squad_core::{Sim, SquadState};
use squad_scenario::Scenario;
use squad_view::View;

pub const BULLETS: usize = 200;

/// A second of ticks that follow one another, and a view that has seen all before them.
pub fn firefight(dark: bool) -> (Vec<Sim>, View) {
    let tuning = json!({"target_hp": 1e6, "fire_interval": 0.01, "bullet_speed": 7, "move_speed": 1.1, "shift_speed": 1.1});
    let script = json!([{"seconds": 2, "formation": "line"}, {"seconds": 30, "move": [0, 1]}]);
    let scenario = json!({"version": 1, "tuning": tuning, "squads": [{"script": script}]});
    let (mut session, mut player) =
        Scenario::from_json(&scenario.to_string()).and_then(|it| it.start()).unwrap();
    let mut view = View::new(session.sim()).with_scenery(session.scenery());
    view.set_darkness(dark, session.sim());
    let mut ticks = Vec::new();
    while ticks.len() < 60 {
        assert!(player.advance(&mut session).unwrap(), "too few bullets fly");
        let sim = session.sim();
        if sim.bullets().len() >= BULLETS && sim.squads()[0].state() == SquadState::Advancing {
            ticks.push(sim.clone());
        } else {
            ticks.clear();
            view.observe(sim);
        }
    }
    (ticks, view)
}
