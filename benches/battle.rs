//! A whole tick under random input, from one squad to two hundred, at the same density.
//!
//! With the `peers` feature, dodgy_2d's avoidance alone runs beside it for as many agents.

mod plots;

use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion};
use plots::Plots;
use squad_scenario::{Player, Session};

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

/// Every sample is the whole minute, since ticks differ so much in their cost.
fn minute(criterion: &mut Criterion, name: &str, start: &(Session, Player)) {
    criterion.bench_function(name, |bencher| {
        let play = |(session, player): &mut (Session, Player)| while player.advance(session).unwrap() {};
        bencher.iter_batched_ref(|| start.clone(), play, BatchSize::PerIteration);
    });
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
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (columns, rows) in [(1, 1), (5, 4), (20, 10)] {
        let (name, plots) = (format!("{} squads", columns * rows), Plots::new(columns, rows));
        let start = plots::start(&plots.scenario());
        minute(&mut criterion, &format!("battle/{name}/3600 ticks"), &start);
        // With nothing to shoot, a tick is walking alone, which is the nearest that it comes to the peer's work.
        let walk = plots::start(&Plots { targets: 0, ..plots }.scenario());
        minute(&mut criterion, &format!("battle/{name}/3600 ticks with no targets"), &walk);
        #[cfg(feature = "peers")]
        avoidance(&mut criterion, &name, &start);
        println!("battle/{name}: the worst tick takes {:?}", worst_tick(&start));
    }
    criterion.final_summary();
}
