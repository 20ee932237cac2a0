//! What the file formats accept, refuse and keep.

mod crew;
mod kinds;
mod levels;
mod replays;
mod scenarios;
mod snapshots;
mod tiled;
mod worlds;

use std::path::PathBuf;

use squad_scenario::{Scenario, Session};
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
