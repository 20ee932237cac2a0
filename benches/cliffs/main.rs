//! What a tick costs where it could grow dear, as a multiple of a plain one. An argument picks scenes by name.
//!
//! The two scenes of a pair are played in turn, and each counts its quickest play. Plays are identical, so any more is
//! the machine's doing.

#[path = "../plots.rs"]
mod plots;
mod scenes;

use std::time::{Duration, Instant};

use allocation_counter::measure;
use squad_scenario::{Player, Session};

const PLAYS: usize = 3;

/// The mean time of a tick, leaving out the first, which allocates.
fn tick(start: &(Session, Player)) -> Duration {
    let (mut session, mut player) = start.clone();
    assert!(player.advance(&mut session).unwrap());
    let (began, mut ticks) = (Instant::now(), 0);
    while player.advance(&mut session).unwrap() {
        ticks += 1;
    }
    began.elapsed() / ticks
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

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for pair in scenes::PAIRS.iter().filter(|pair| pair.name.contains(&wanted)) {
        let starts = (pair.scenes)().map(|scene| plots::start(&scene));
        let plays = [(); PLAYS].map(|()| starts.each_ref().map(tick));
        let [plain, changed] = [0, 1].map(|side| plays.iter().map(|play| play[side]).min().unwrap());
        let aim = pair.aim.map(|aim| format!(" (aim {aim})")).unwrap_or_default();
        let ratio = changed.div_duration_f32(plain);
        println!("cliffs/{}: {changed:.1?} against {plain:.1?}, {ratio:.3} times{aim}", pair.name);
        for (bytes, shots, agents) in starts.iter().map(outcome) {
            println!("    {bytes} bytes at most, {shots} shots, {agents} agents left");
        }
    }
}
