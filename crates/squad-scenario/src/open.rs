//! Opening any file that can be played, whatever it is called.

use std::path::Path;

use serde::{Deserialize, de::IgnoredAny};
use span_world::{Plan, World};

use crate::{
    Level, LevelOptions, Replay, Scenario, Snapshot,
    error::{Cause, Error, Locate},
    file::{any_header, read_text, unseal},
    replay,
    scenario::SKIRMISH,
    snapshot, world,
};

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Playable {
    /// A scenario, or a level with one squad at its start.
    Scenario(Box<Scenario>),
    /// A recording.
    Replay(Box<Replay>),
    /// A simulation in the middle of a fight.
    Snapshot(Box<Snapshot>),
    /// A span world, which has no squad.
    World(Box<World>),
}

/// A key that every Tiled map has, and none of this crate's formats.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Probe {
    tilewidth: Option<IgnoredAny>,
}

/// Reads a level, a scenario, a replay, a snapshot or a span world, telling which by what is in it.
///
/// The options override a scenario's own. The last three take none. The path `skirmish` is
/// [`Scenario::skirmish`], unless a file has that name.
pub fn open(path: &Path, options: &LevelOptions) -> Result<Playable, Error> {
    if path == Path::new("skirmish") && !path.is_file() {
        return Ok(Playable::Scenario(Box::new(Scenario::parse(SKIRMISH, None, options)?)));
    }
    let text = read_text(path)?;
    let named_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let read = || {
        let is_json = named_json || text.trim_start().starts_with('{');
        if !is_json || json_file::parse::<Probe>(&text)?.tilewidth.is_some() {
            let level = Level::parse(&text, path, options.walls.as_deref())?;
            let scenario = Scenario { source: Some(path.to_owned()), ..Scenario::from_level(level) };
            return Ok(Playable::Scenario(Box::new(scenario.scattered(options)?)));
        }
        Ok::<_, Error>(match any_header(&text)?.format() {
            Some(replay::FORMAT | snapshot::FORMAT | Plan::FORMAT) if *options != LevelOptions::default() => {
                return Err(Cause::Rule("holds its own walls and targets, which cannot be changed").into());
            }
            Some(replay::FORMAT) => Playable::Replay(Box::new(Replay::parse(&text)?)),
            Some(snapshot::FORMAT) => Playable::Snapshot(unseal(snapshot::FORMAT, &text)?),
            Some(Plan::FORMAT) => Playable::World(Box::new(world::parse(&text)?)),
            _ => Playable::Scenario(Box::new(Scenario::parse(&text, Some(path), options)?)),
        })
    };
    read().in_file(path)
}
