//! The station's frame with the camera moving: unlit, lit and through a helmet camera, and as a plain copy.
//!
//! With the `peers` feature, SDL2 blits the same sprites to the same pixels beside it.

#[cfg(feature = "peers")]
mod sdl;
mod station;

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use criterion::Criterion;
use squad_core::Sim;
use squad_view::{Helmet, View};

/// The lit and the unlit film are each played this many times, to compare them.
const PLAYS: usize = 500;

/// The time that each frame of a film takes, with taking in its tick, which is when the fog lifts. The camera's jump
/// back to the start is not timed.
fn play(ticks: &[Sim], view: &mut View) -> impl Iterator<Item = Duration> {
    view.cut_to(&ticks[0]);
    ticks[1..].iter().map(|sim| {
        let began = Instant::now();
        view.observe(sim);
        black_box(view.draw(sim, 0.5));
        began.elapsed()
    })
}

fn frames(criterion: &mut Criterion, name: &str, ticks: &[Sim], view: &mut View) {
    let length = ticks.len() as u32 - 1;
    criterion.bench_function(&format!("frame/{name}"), |bencher| {
        // Frames differ in cost, so only whole films are timed.
        bencher.iter_custom(|frames| {
            let films = frames.div_ceil(length.into());
            let time: Duration = (0..films).map(|_| play(ticks, view).sum::<Duration>()).sum();
            time.mul_f64(frames as f64 / (films * u64::from(length)) as f64)
        });
    });
}

/// Plays the two films in turn, so that both meet the same load.
fn lit_against_unlit(name: &str, scene: fn(bool) -> (Vec<Sim>, View)) {
    let mut films = [false, true].map(scene);
    let mut pair = || {
        films.each_mut().map(|(ticks, view)| play(ticks, view).sum::<Duration>() / (ticks.len() as u32 - 1))
    };
    let mut pairs: Vec<[Duration; 2]> = (0..PLAYS).map(|_| pair()).collect();
    let quickest = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).min().unwrap());
    let ratio = |[unlit, lit]: &[Duration; 2]| lit.div_duration_f32(*unlit);
    pairs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    for (which, pair @ [unlit, lit]) in [("quickest plays", quickest), ("median pair", pairs[PLAYS / 2])] {
        println!("frame/{name}/{which}: {lit:.1?} lit against {unlit:.1?}, {:.2} times", ratio(&pair));
    }
}

fn main() {
    lit_against_unlit("200 bullets", station::firefight);
    lit_against_unlit("ordinary fire", station::ordinary_fire);
    let mut criterion = Criterion::default().configure_from_args();
    for (light, dark) in [("unlit", false), ("lit", true)] {
        let (ticks, mut view) = station::firefight(dark);
        frames(&mut criterion, &format!("200 bullets/{light}"), &ticks, &mut view);
        let (ticks, mut view) = station::ordinary_fire(dark);
        frames(&mut criterion, &format!("ordinary fire/{light}"), &ticks, &mut view);
        view.set_helmet(Some(Helmet::Full));
        frames(&mut criterion, &format!("helmet/{light}"), &ticks, &mut view);
    }

    let (ticks, mut view) = station::firefight(false);
    let source = view.draw(&ticks[0], 0.5).pixels().to_vec();
    let mut copy = source.clone();
    criterion.bench_function("frame/copy", |bencher| {
        bencher.iter(|| black_box(&mut copy).copy_from_slice(&source))
    });
    #[cfg(feature = "peers")]
    sdl::bench(&mut criterion, &ticks, view);
    criterion.final_summary();
}
