//! Opening any file that can be played, whatever it is called.

use std::path::Path;

use squad_core::Sim;

use crate::{
    Level, Replay, Scenario,
    error::{Error, Locate},
    file::{disk::read_text, json::Header, seal},
    replay,
};

const SNAPSHOT_FORMAT: &str = "squad-snapshot";

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Playable {
    /// A scenario, or a level with one squad at its start.
    Scenario(Box<Scenario>),
    /// A recording.
    Replay(Box<Replay>),
    /// A simulation in the middle of a fight.
    Snapshot(Box<Sim>),
}

/// Reads a level, a scenario, a replay or a snapshot, telling which by what is in it.
pub fn open(path: &Path) -> Result<Playable, Error> {
    let text = read_text(path)?;
    let named_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let read = || {
        if !named_json && !text.trim_start().starts_with('{') {
            let scenario =
                Scenario { source: Some(path.to_owned()), ..Scenario::from_level(Level::from_text(&text)?) };
            return Ok(Playable::Scenario(Box::new(scenario)));
        }
        Ok::<_, Error>(match Header::read(&text)?.format.as_deref() {
            Some(replay::FORMAT) => Playable::Replay(Box::new(Replay::parse(&text)?)),
            Some(SNAPSHOT_FORMAT) => Playable::Snapshot(seal::parse(&text, SNAPSHOT_FORMAT)?),
            _ => Playable::Scenario(Box::new(Scenario::parse(&text, Some(path))?)),
        })
    };
    read().in_file(path)
}

/// Writes a snapshot file, which [`open`] reads.
pub fn save_snapshot(sim: &Sim, path: &Path) -> Result<(), Error> {
    seal::save(path, SNAPSHOT_FORMAT, sim)
}
