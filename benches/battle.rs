//! A whole tick under random input, from one squad to two hundred, at the same density.
//!
//! With the `peers` feature, dodgy_2d's avoidance alone runs beside it for as many agents.

use std::time::{Duration, Instant};

use criterion::Criterion;
use serde_json::json;
use squad_scenario::{Player, Scenario, Session};

/// Each squad has a square of this side, with twelve targets in it.
const PLOT: usize = 26;

fn battle(columns: usize, rows: usize) -> (Session, Player) {
    let mut dice = oorandom::Rand32::new(1);
    let near_start = |at: usize| (at % PLOT).abs_diff(PLOT / 2) <= 2;
    let mut symbol =
        |x, y| if dice.rand_float() < 0.05 && !(near_start(x) && near_start(y)) { '#' } else { '.' };
    let level: Vec<String> =
        (0..rows * PLOT).map(|y| (0..columns * PLOT).map(|x| symbol(x, y)).collect()).collect();
    let squad = |index: usize| {
        let anchor = [index % columns, index / columns].map(|plot| (plot * PLOT + PLOT / 2) as f32 + 0.5);
        json!({"anchor": anchor, "script": [{"seconds": 60, "random": index}]})
    };
    let squads: Vec<_> = (0..columns * rows).map(squad).collect();
    let scenario =
        json!({"version": 1, "level": {"rows": level}, "scatter": 12 * squads.len(), "squads": squads});
    Scenario::from_json(&scenario.to_string()).and_then(|scenario| scenario.start()).unwrap()
}

/// The slowest tick of the whole battle, leaving out the first, which allocates. Each tick takes the least of
/// three plays, since the plays are identical and so any more is the machine's doing.
fn worst_tick(start: &(Session, Player)) -> Duration {
    let play = || {
        let (mut session, mut player) = start.clone();
        let tick = || {
            let began = Instant::now();
            player.advance(&mut session).unwrap().then(|| began.elapsed())
        };
        std::iter::from_fn(tick).skip(1).collect::<Vec<_>>()
    };
    let [a, b, c] = [(); 3].map(|()| play());
    a.into_iter().zip(b).zip(c).map(|((a, b), c)| a.min(b).min(c)).max().unwrap()
}

#[cfg(feature = "peers")]
fn avoidance(criterion: &mut Criterion, name: &str, start: &(Session, Player)) {
    use std::borrow::Cow;

    use dodgy_2d::{Agent, AvoidanceOptions};

    // Ten moments of the same battle. Each agent's four neighbours are the rest of its squad.
    let (mut session, mut player) = start.clone();
    let mut moments: Vec<Vec<Agent>> = Vec::new();
    while player.advance(&mut session).unwrap() {
        let peer = |agent: &squad_core::Agent| Agent {
            position: agent.pos().to_array().into(),
            velocity: agent.velocity().to_array().into(),
            radius: 0.28,
            avoidance_responsibility: 1.0,
        };
        moments.extend(
            session.position().is_multiple_of(360).then(|| session.sim().agents().map(peer).collect()),
        );
    }
    let options = AvoidanceOptions { obstacle_margin: 0.1, time_horizon: 1.0, obstacle_time_horizon: 1.0 };
    let mut moments = moments.iter().cycle();
    criterion.bench_function(&format!("battle/{name}/dodgy_2d"), |bencher| {
        bencher.iter(|| {
            for squad in moments.next().unwrap().chunks(5) {
                for (index, agent) in squad.iter().enumerate() {
                    let neighbours = [1, 2, 3, 4].map(|step| Cow::Borrowed(&squad[(index + step) % 5]));
                    std::hint::black_box(agent.compute_avoiding_velocity(
                        &neighbours,
                        &[],
                        agent.velocity,
                        3.2,
                        1.0 / 60.0,
                        &options,
                    ));
                }
            }
        });
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for (columns, rows) in [(1, 1), (5, 4), (20, 10)] {
        let (name, start) = (format!("{} squads", columns * rows), battle(columns, rows));
        let (mut session, mut player) = start.clone();
        criterion.bench_function(&format!("battle/{name}/tick"), |bencher| {
            bencher.iter(|| {
                if !player.advance(&mut session).unwrap() {
                    (session, player) = start.clone();
                }
            });
        });
        #[cfg(feature = "peers")]
        avoidance(&mut criterion, &name, &start);
        println!("battle/{name}: the worst tick takes {:?}", worst_tick(&start));
    }
    criterion.final_summary();
}
