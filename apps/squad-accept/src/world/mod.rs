//! `world`: checks the span world lab, or draws any span world.

mod checks;
mod lab;
mod shot;

use std::{path::PathBuf, time::Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use span_world::World;
use squad_view::Frame;

use self::shot::Shot;
use crate::{
    output::{self, Outcome},
    picture,
};

#[derive(clap::Args)]
pub struct Args {
    /// A span world file [default: the lab]
    file: Option<PathBuf>,

    /// Write the picture as a PNG
    #[arg(long, value_name = "FILE.png")]
    shot: Option<PathBuf>,

    #[command(flatten)]
    setup: Shot,

    /// Write the lab as a new file, to start a world of your own from
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    export: Option<PathBuf>,
}

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    json_file::check_outputs(
        args.file.as_deref(),
        args.export.as_deref().into_iter().chain(args.shot.as_deref()),
    )?;
    if let Some(path) = &args.export {
        json_file::write_new(path, |file| file.write_all(squad_scenario::LAB.as_bytes()))?;
    }
    let mut world = match &args.file {
        Some(file) => squad_scenario::load_world(file)?,
        None if args.shot.is_none() && args.export.is_none() && args.setup == Shot::default() => {
            return Ok(report(&checks::run(&squad_scenario::lab())));
        }
        None => World::new(&squad_scenario::lab())?,
    };
    let (mut renderer, camera) = args.setup.prepare(&mut world)?;
    // The first frame also makes room for itself.
    renderer.draw(&world, &camera);
    let began = Instant::now();
    let picture = renderer.draw_timed(&world, &camera, &mut || began.elapsed());
    let time = began.elapsed().as_secs_f64() * 1000.0;
    let (frame, counters) = (shot::frame(picture), picture.counters());
    args.shot.iter().try_for_each(|path| picture::save_png(&frame, path))?;

    let shares = [
        ("cells", counters.cells_visible, counters.world.cells),
        ("spans", counters.spans_visible, counters.world.spans),
        ("surfaces", counters.surfaces_drawn, counters.world.surfaces),
        ("lights", counters.lights_relevant, counters.world.lights),
        ("sprites", counters.sprites_drawn, counters.world.sprites),
    ];
    let rows = shares.map(|(name, some, all)| vec![name.into(), some.to_string(), all.to_string()]);
    let phases =
        counters.timings.phases().map(|(name, time)| format!("{name} {:.2}", time.as_secs_f64() * 1000.0));
    let text = format!(
        "{}\n\nculled by {}; {} lights overflow a span, {} go without shadows, and {} have only near ones\n\
         drawn in {time:.2} ms: {}",
        output::table(&["", "in view", "in all"], rows),
        if counters.portal_culling { "portals" } else { "the frustum" },
        counters.light_overflow,
        counters.shadows_left_out,
        counters.world.shadows_cut_short,
        Vec::from_iter(phases).join(", "),
    );
    let json = json!({"results": [], "counters": counters, "milliseconds": time, "pixel_hash": picture::pixel_hash(&frame)});
    Ok(Outcome { passed: true, text, json })
}

/// The picture of the lab that a golden describes.
pub fn golden(given: &Value) -> anyhow::Result<Frame> {
    let mut world = World::new(&squad_scenario::lab())?;
    let (mut renderer, camera) = Shot::deserialize(given)?.prepare(&mut world)?;
    Ok(shot::frame(renderer.draw(&world, &camera)))
}

fn report(results: &[checks::Finding]) -> Outcome {
    let rows = results.iter().map(|it| {
        vec![
            it.check.to_string(),
            it.title.into(),
            it.measured.clone(),
            if it.passed { "ok" } else { "FAILED" }.into(),
        ]
    });
    let passed = results.iter().filter(|result| result.passed).count();
    let text = format!(
        "{}\n\n{passed} of {} passed",
        output::table(&["", "check", "measured", ""], rows),
        results.len()
    );
    Outcome { passed: passed == results.len(), text, json: json!({"results": results}) }
}
