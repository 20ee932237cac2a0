//! The station's frame with the camera moving and 200 bullets flying: unlit, lit, and as a plain copy.
//!
//! With the `peers` feature, SDL2 blits the same sprites to the same pixels beside it.

#[cfg(feature = "peers")]
mod sdl;
mod station;

use std::hint::black_box;

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for (name, dark) in [("unlit", false), ("lit", true)] {
        let (ticks, mut view) = station::firefight(dark);
        // Only drawing is timed. The camera goes over the same ground again, and jumps back at the end.
        let mut film = ticks.iter().cycle();
        criterion.bench_function(&format!("frame/{name}"), |bencher| {
            bencher.iter_custom(|frames| {
                let frame = |sim: &squad_core::Sim| {
                    if sim.tick() == ticks[0].tick() {
                        view.cut_to(sim)
                    } else {
                        view.observe(sim)
                    }
                    let began = std::time::Instant::now();
                    black_box(view.draw(sim, 0.5));
                    began.elapsed()
                };
                film.by_ref().take(frames as usize).map(frame).sum()
            });
        });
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
