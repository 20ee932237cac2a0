//! A whole tick under random input, from one squad to two hundred, at the same density.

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

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (columns, rows) in [(1, 1), (5, 4), (20, 10)] {
        let (name, plots) = (format!("{} squads", columns * rows), Plots::new(columns, rows));
        let start = plots::start(&plots.scenario());
        minute(&mut criterion, &format!("battle/{name}/3600 ticks"), &start);
        println!("battle/{name}: the worst tick takes {:?}", worst_tick(&start));
    }
    criterion.final_summary();
}
