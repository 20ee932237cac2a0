//! The bytes that a battle holds as it grows, and as the hours pass.

mod plots;

use allocation_counter::measure;
use serde_json::json;
use squad_core::{Metrics, TICKS_PER_SECOND};
use squad_scenario::Scenario;
use squad_view::{Frame, Hud, View};

const HOURS: u32 = 10;

fn main() {
    for (columns, rows) in [(5, 4), (20, 10)] {
        let (session, mut player) = plots::start(&plots::Plots::new(columns, rows).scenario());
        // A clone shares the map and none of the working memory, so both are counted here.
        let mut kept = None;
        let held = measure(|| {
            let (session, grid) = (session.clone(), session.sim().grid().clone());
            let (session, _) = kept.insert((session, grid));
            while player.advance(session).unwrap() {}
        });

        println!("memory/{} squads: {} bytes at most", columns * rows, held.bytes_max);
    }

    let scenario = json!({"version": 1, "squads": [{"blades": 1, "script": [{"seconds": 3600 * HOURS + 60, "random": 1}]}]});
    let (mut session, mut player) =
        Scenario::from_json(&scenario.to_string()).and_then(|it| it.start()).unwrap();
    let mut view = View::new(session.sim()).with_scenery(session.scenery());
    view.set_darkness(true, session.sim());
    let (mut metrics, mut screen) = (Metrics::default(), Frame::new(0, 0));
    let mut play = |seconds: u32| {
        measure(|| {
            for _ in 0..seconds {
                for _ in 0..TICKS_PER_SECOND {
                    assert!(player.advance(&mut session).unwrap());
                    metrics.observe(session.sim());
                    view.observe(session.sim());
                }
                view.draw_with_hud(session.sim(), 0.5, &metrics, &Hud::default(), &mut screen);
            }
        })
    };
    println!("memory/first minute: grew by {} bytes", play(60).bytes_current);
    for hour in 1..=HOURS {
        let grown = play(3600);
        println!(
            "memory/hour {hour}: grew by {} bytes, in {} allocations",
            grown.bytes_current, grown.count_total
        );
    }
}
