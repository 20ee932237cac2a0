//! The criteria on the picture: it is quick enough, and it is the right one.

use std::time::Instant;

use anyhow::Context;
use serde_json::json;
use squad_core::{Metrics, TICKS_PER_SECOND};
use squad_scenario::{Level, Scenario};
use squad_view::SCALE;

use super::{
    finding::{Finding, Limit, Witness},
    stage::{Stage, UNDYING},
};
use crate::{golden, picture::Photographer};

const BULLETS: usize = 200;
const SAMPLES: usize = 300;

pub fn fits_60_fps(stage: &Stage) -> anyhow::Result<Finding> {
    // Slow bullets, one a tick from each agent, at the group of five.
    let tuning = json!({"target_hp": UNDYING, "fire_interval": 0.01, "bullet_speed": 5, "move_speed": 0.5, "shift_speed": 0.5});
    let scenario = json!({"tuning": tuning, "squads": [{"script": [{"seconds": 30, "formation": "line"}]}]});
    let (station, _) = Scenario::from_level(Level::station()).with_options(stage.options())?.start()?;
    let (mut camera, metrics, mut costs) = (Photographer::new(&station, &[]), Metrics::default(), Vec::new());
    let mut began = Instant::now();
    let sim = stage.play_while(scenario, |sim| {
        camera.observe(sim);
        if sim.bullets().len() >= BULLETS {
            std::hint::black_box(camera.take(sim, &metrics, SCALE));
            costs.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        began = Instant::now();
        costs.len() < SAMPLES
    })?;
    costs.sort_by(f64::total_cmp);
    let slow = costs.get(SAMPLES * 99 / 100 - 1).copied();
    let witness =
        Witness::new("the fight with 200 bullets flying", &sim, None, "a tick and a frame took too long");
    let budget = Limit::AtMost(1000.0 / f64::from(TICKS_PER_SECOND));
    Ok(Finding::default().and("99th percentile of a tick and a frame", slow, " ms", budget, Some(witness)))
}

pub fn draws_its_golden(stage: &Stage) -> anyhow::Result<Finding> {
    let suite: golden::Suite = serde_json::from_str(include_str!("../../fixtures/frames.json"))?;
    let case = suite
        .cases
        .iter()
        .find(|case| case.name == stage.preset().name())
        .context("the preset has no golden frame")?;
    let (sim, frame) = golden::frames::draw(&case.given)?;
    let (hash, golden) = (crate::picture::pixel_hash(&frame), &case.expected["pixel_hash"]);
    let witness =
        Witness::new("the golden frame", &sim, None, format!("its pixel hash is {hash:?}, not {golden}"));
    Ok(Finding::default().and(
        "frames unlike their golden",
        f64::from(*golden != hash),
        "",
        Limit::AtMost(0.0),
        Some(witness),
    ))
}
