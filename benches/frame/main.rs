//! The station's frame with the camera moving: unlit, lit and through a helmet camera, and as a plain copy.
//!
//! With the `peers` feature, SDL2 blits the same sprites to the same pixels beside it.

#[cfg(feature = "peers")]
mod sdl;
mod station;

use std::{hint::black_box, time::Instant};

use criterion::Criterion;
use squad_core::Sim;
use squad_view::{Helmet, View};

/// Times taking in a tick, which is when the fog lifts, and drawing it. The camera goes over the same ground again and
/// again, and its jump back is not timed.
fn frames(criterion: &mut Criterion, name: &str, ticks: &[Sim], view: &mut View) {
    let mut film = ticks[1..].iter().cycle();
    criterion.bench_function(&format!("frame/{name}"), |bencher| {
        bencher.iter_custom(|frames| {
            let frame = |sim: &Sim| {
                if sim.tick() == ticks[1].tick() {
                    view.cut_to(&ticks[0]);
                }
                let began = Instant::now();
                view.observe(sim);
                black_box(view.draw(sim, 0.5));
                began.elapsed()
            };
            film.by_ref().take(frames as usize).map(frame).sum()
        });
    });
}

fn main() {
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
