//! What the file formats accept, refuse and keep.

mod crew;
mod hordes;
mod kinds;
mod levels;
mod orders;
mod recording;
mod replays;
mod scenarios;
mod snapshots;
mod strict;
mod upgrades;
mod version_2;
mod worlds;

use std::path::PathBuf;

use serde_json::{Value, json};
use squad_core::Sim;
use squad_scenario::{Error, Scenario, Session};
use tempfile::TempDir;

const LEVEL: &str = "#####\n#S.T#\n#####\n";

/// A file in a temporary folder, which lasts as long as the first value does.
fn file(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn played(scenario: &Scenario) -> Session {
    let (mut session, mut player) = scenario.start_recorded().unwrap();
    while player.advance(&mut session).unwrap() {}
    session
}

/// A scenario on open floor with some more keys.
fn scenario(keys: Value) -> Result<Scenario, Error> {
    let mut plan = json!({"version": 1, "level": {"rows": vec![".".repeat(24); 12]}, "targets": []});
    plan.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Scenario::from_json(&plan.to_string())
}

fn play(scenario: Scenario, mut watch: impl FnMut(&Sim)) -> Result<Session, Error> {
    let (mut session, mut player) = scenario.start()?;
    while player.advance(&mut session)? {
        watch(session.sim());
    }
    Ok(session)
}
