//! Goldens for the picture: the last frame of a scenario, kept as a hash and as a PNG to look at.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use squad_core::{AgentId, Metrics, Sim};
use squad_scenario::Scenario;
use squad_view::Frame;

use super::Case;
use crate::picture::{self, Photographer};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Given {
    scenario: Value,
    #[serde(default)]
    overlays: Vec<String>,
    helmet: Option<String>,
    wearer: Option<AgentId>,
}

pub fn draw(given: &Value) -> anyhow::Result<(Sim, Frame)> {
    let given = Given::deserialize(given)?;
    let overlays: Result<Vec<_>, _> =
        given.overlays.iter().map(|name| picture::overlay_named(name)).collect();
    let (mut session, mut player) = Scenario::from_json(&given.scenario.to_string())?.start()?;
    let helmet =
        given.helmet.as_deref().map(picture::helmet_named).transpose().map_err(anyhow::Error::msg)?;
    let mut camera =
        Photographer::new(&session, &overlays.map_err(anyhow::Error::msg)?).with_helmet(helmet, given.wearer);
    let mut metrics = Metrics::default();
    while player.advance(&mut session)? {
        camera.observe(session.sim());
        metrics.observe(session.sim());
    }
    Ok((session.sim().clone(), camera.take(session.sim(), &metrics, 1).clone()))
}

/// Checks or rewrites a case's image, and returns what its `expected` should be.
pub fn compare(
    case: &Case,
    frame: &Frame,
    dir: &Path,
    bless: bool,
    differences: &mut Vec<String>,
) -> anyhow::Result<Value> {
    let stem = case.name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let image = dir.join("frames").join(format!("{stem}.png"));
    if bless {
        std::fs::create_dir_all(dir.join("frames"))?;
        picture::save_png(frame, &image)?;
    }
    let (golden, drawn) = (picture::load_png(&image)?, picture::rgb(frame));
    if golden != drawn {
        let actual = image.with_extension("actual.png");
        picture::save_png(frame, &actual)?;
        differences.push(format!(
            "{}; the new picture is {}",
            describe(&golden, &drawn, frame.size().x as usize),
            actual.display()
        ));
    }
    Ok(json!({"pixel_hash": picture::pixel_hash(frame)}))
}

fn describe(golden: &[u8], drawn: &[u8], width: usize) -> String {
    if golden.len() != drawn.len() {
        return "the image has another size or layout".into();
    }
    let changed = golden.chunks(3).zip(drawn.chunks(3)).enumerate().filter(|(_, (a, b))| a != b);
    let (xs, ys): (Vec<usize>, Vec<usize>) = changed.map(|(index, _)| (index % width, index / width)).unzip();
    let span = |values: &[usize]| {
        format!("{} to {}", values.iter().min().unwrap_or(&0), values.iter().max().unwrap_or(&0))
    };
    format!("{} pixels differ, within x {} and y {}", xs.len(), span(&xs), span(&ys))
}
