//! What a tick costs where it could become expensive, as a multiple of a plain one. An argument picks scenes by name.
//!
//! The two scenes of a pair are played side by side, a second of each in turn, and each second counts its quickest play.
//! Plays are identical, so any more is the machine's doing.

#[path = "../plots.rs"]
mod plots;
mod scenes;

use std::time::{Duration, Instant};

use allocation_counter::measure;
use squad_core::TICKS_PER_SECOND;
use squad_scenario::{Player, Session};

const PLAYS: usize = 5;
/// Ten small battles are as much work as the large one, with no index or list any larger than a small one's. So they
/// tell what the size costs the rules from what it costs the processor.
const ONE_AGAINST_TEN: &str = "10,000 agents against ten battles of 1,000";
const ROLLBACK: &str = "going back to a copy";
const ROLLBACK_TICKS: u64 = 8;

/// The mean time of a tick of each of some battles in turn, over their next second. `None` if they end before that does.
fn second(battles: &mut [(Session, Player)]) -> Option<Duration> {
    let began = Instant::now();
    (0..TICKS_PER_SECOND).all(|_| advance(battles)).then(|| began.elapsed() / TICKS_PER_SECOND)
}

fn advance(battles: &mut [(Session, Player)]) -> bool {
    battles.iter_mut().all(|(session, player)| player.advance(session).unwrap())
}

/// Each side's tick in each second. The first tick, which allocates, is left out.
fn play(sides: [&[(Session, Player)]; 2]) -> Vec<[Duration; 2]> {
    let [mut plain, mut changed] = sides.map(<[_]>::to_vec);
    assert!(advance(&mut plain) && advance(&mut changed));
    std::iter::from_fn(|| Some([second(&mut plain)?, second(&mut changed)?])).collect()
}

fn compare(name: &str, limit: Option<f32>, sides: [&[(Session, Player)]; 2]) {
    let plays = [(); PLAYS].map(|()| play(sides));
    let seconds = plays[0].len();
    let [plain, changed] = [0, 1].map(|side| {
        let quickest = |second: usize| plays.iter().map(|play| play[second][side]).min().unwrap();
        (0..seconds).map(quickest).sum::<Duration>() / seconds as u32
    });
    let limit = limit.map(|limit| format!(" (limit {limit})")).unwrap_or_default();
    let ratio = changed.div_duration_f32(plain);
    println!("cliffs/{name}: {changed:.1?} against {plain:.1?}, {ratio:.3} times{limit}");
}

/// The most bytes that a play holds, and how many shots and agents there are at its end.
fn outcome(start: &(Session, Player)) -> (u64, u64, usize) {
    let mut end = (0, 0);
    let held = measure(|| {
        let (mut session, mut player) = start.clone();
        while player.advance(&mut session).unwrap() {}
        end = (session.sim().shots(), session.sim().agents().count());
    });
    (held.bytes_max, end.0, end.1)
}

/// Plays a battle as a game with rollback does: every so often, it goes back to a copy that is a few ticks old.
fn roll_back(scene: &serde_json::Value) {
    let (mut session, mut player) = plots::start(scene);
    let (mut times, mut allocated, mut lost, mut restoring, mut copying) =
        (0, 0, 0, Duration::ZERO, Duration::ZERO);
    // The scripts give their orders in the first tick, and the battle then plays by itself.
    assert!(player.advance(&mut session).unwrap());
    let mut sim = session.sim().clone();
    for _ in 0..scenes::SECONDS * TICKS_PER_SECOND {
        sim.step(&[]);
        if sim.tick().is_multiple_of(ROLLBACK_TICKS) {
            let began = Instant::now();
            let saved = sim.clone();
            copying += began.elapsed();
            (0..ROLLBACK_TICKS).for_each(|_| _ = sim.step(&[]));
            lost += saved.squads().len() - sim.squads().len();
            let began = Instant::now();
            allocated += measure(|| sim.clone_from(&saved)).bytes_total;
            restoring += began.elapsed();
            times += 1;
        }
    }
    let (restoring, copying) = (restoring / times, copying / times);
    println!(
        "cliffs/{ROLLBACK}: {restoring:.1?} against {copying:.1?} for a new copy, {allocated} bytes allocated (limit 0)"
    );
    println!("    {times} times, which brought back {lost} lost squads");
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for pair in scenes::PAIRS.iter().filter(|pair| pair.name.contains(&wanted)) {
        let starts = (pair.scenes)().map(|scene| plots::start(&scene));
        compare(pair.name, pair.limit, [&starts[..1], &starts[1..]]);
        for (bytes, shots, agents) in starts.iter().map(outcome) {
            println!("    {bytes} bytes at most, {shots} shots, {agents} agents left");
        }
    }
    if ROLLBACK.contains(&wanted) {
        // They are so frail that whole squads are lost.
        let mut scene = scenes::armies(20, 10, 0);
        scene["bodies"]["trooper"]["hp"] = 100.into();
        roll_back(&scene);
    }
    if ONE_AGAINST_TEN.contains(&wanted) {
        let ten: Vec<_> = (0..10).map(|seed| plots::start(&scenes::armies(20, 10, seed))).collect();
        compare(ONE_AGAINST_TEN, None, [&ten, &[plots::start(&scenes::armies(50, 40, 0))]]);
    }
}
