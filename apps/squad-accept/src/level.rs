//! `level`: says what a level file was read as, and draws all of it.

use std::{path::PathBuf, time::Duration};

use anyhow::Context;
use json_file::Printable;
use level_files::{Disk, MapPicture};
use serde_json::json;
use squad_scenario::{Level, LevelOptions, Scenario};
use squad_view::View;

use crate::{
    output::{self, Outcome},
    picture,
};

#[derive(clap::Args)]
pub struct Args {
    /// Level text, a Tiled map or a Moving AI map
    file: PathBuf,

    #[command(flatten)]
    options: LevelOptions,

    /// Write a picture of the whole map: as the game draws it, or as a plan if it is large
    #[arg(long, value_name = "FILE.png")]
    shot: Option<PathBuf>,

    /// Draw a Tiled map with its own images, as its editor shows it
    #[arg(long, requires = "shot")]
    tiles: bool,

    /// How far into the animations of its tiles to draw it
    #[arg(long, requires = "tiles", default_value_t = 0.0)]
    seconds: f64,
}

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    let level = Level::load_with(&args.file, &args.options)?;
    let (grid, source, start) = (level.grid(), level.source(), level.start());
    json_file::check_outputs(source.paths(), args.shot.as_deref())?;
    if let Some(path) = args.shot.as_deref().filter(|_| args.tiles) {
        let time = Duration::try_from_secs_f64(args.seconds).context("--seconds")?;
        let drawn = MapPicture::draw(&Disk, &args.file, time)?;
        json_file::check_outputs(drawn.images.iter().map(PathBuf::as_path), [path])?;
        let file = json_file::WholeFile::create(path)?;
        picture::write_png_bytes([drawn.width, drawn.height], png::ColorType::Rgba, &drawn.rgba, file)?;
    } else if let Some(path) = &args.shot {
        // A map with no room for a squad can still be looked at.
        let empty = || {
            squad_core::Sim::new(grid.clone(), squad_core::Tuning::default())
                .with_low_walls(level.low_walls())
                .with_doors(level.doors())
        };
        let sim = Scenario::from_level(level.clone())
            .start()
            .map_or_else(|_| empty(), |(session, _)| session.sim().clone());
        picture::save_png(&View::new(&sim).with_scenery(level.scenery()).draw_whole(&sim), path)?;
    }

    let mut json = serde_json::to_value(source)?;
    let images =
        source.images.iter().map(|path| json!({"path": path.to_string_lossy(), "found": path.is_file()}));
    let facts = json!({
        "width": grid.width(), "height": grid.height(), "walls": grid.wall_count(), "start": start,
        "low_walls": level.low_walls().len(), "doors": level.doors().len(), "own_start": level.has_own_start(), "targets": level.targets(), "images": images.collect::<Vec<_>>(),
    });
    facts.as_object().into_iter().flatten().for_each(|(key, value)| json[key] = value.clone());

    let mut text = format!(
        "{}: {}×{} cells, {} walls\n",
        json["format"].as_str().unwrap_or_default(),
        grid.width(),
        grid.height(),
        grid.wall_count()
    );
    if level.low_walls().len() > 0 {
        text += &format!("{} of the walls are low\n", level.low_walls().len());
    }
    if level.doors().len() > 0 {
        text += &format!("{} of the walls are doors\n", level.doors().len());
    }
    text += &match start {
        Some(start) if level.has_own_start() => format!("start: {start}\n"),
        Some(start) => format!("start: none given, so {start} in the largest open region\n"),
        None => "start: none, and no open cell to put one in\n".into(),
    };
    text += &format!(
        "targets: {}{}\n",
        level.targets().len(),
        if level.targets().is_empty() { "; --scatter adds some" } else { "" }
    );
    if !source.unused_names.is_empty() {
        text += &format!("unused objects: {}\n", Printable(source.unused_names.join(", ")));
    }
    if source.origin != Default::default() {
        text += &format!("cell [0, 0] is {} in the editor\n", source.origin);
    }
    for image in source.images.iter().filter(|path| !path.is_file()) {
        text += &format!("not found, and needed only for --tiles: {}\n", Printable(image.display()));
    }
    let rows = source.layers.iter().map(|layer| {
        let bounds = layer.bounds.map_or_else(String::new, |[left, top, right, bottom]| {
            format!("x {left} to {right}, y {top} to {bottom}")
        });
        vec![
            Printable(&layer.name).to_string(),
            layer.tiles.to_string(),
            layer.flipped.to_string(),
            layer.walls.to_string(),
            bounds,
        ]
    });
    text += &format!("\n{}", output::table(&["layer", "tiles", "flipped", "walls", "bounds"], rows));
    Ok(Outcome { passed: true, text, json }.warn(&source.warnings))
}
