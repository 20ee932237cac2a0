//! Opening any file that can be played, whatever it is called.

use std::path::Path;

use json_file::{Disk, Files};

use crate::{
    LevelOptions, Replay, Scenario, Snapshot,
    error::{Cause, Error, Locate},
    file::{MAX_MEBIBYTES, any_header},
    replay,
    scenario::SKIRMISH,
    snapshot,
};

const WORLD_FORMAT: &str = "span-world";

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
    #[cfg(feature = "span-world")]
    World(Box<span_world::World>),
}

/// Reads a level, a scenario, a replay, a snapshot or a span world, telling which by what is in it.
///
/// The options override a scenario's own. The last three take none. The path `skirmish` is
/// [`Scenario::skirmish`], and `descent` is [`Snapshot::descent`], unless a file has that name.
pub fn open(path: &Path, options: &LevelOptions) -> Result<Playable, Error> {
    if path == Path::new("descent") && !path.is_file() {
        if *options != (LevelOptions { seed: options.seed, ..LevelOptions::default() }) {
            return Err(Error::from(Cause::Rule("makes its own walls and targets, which cannot be changed")))
                .in_file(path);
        }
        return Ok(Playable::Snapshot(Box::new(Snapshot::descent(options.seed.unwrap_or(0))?)));
    }
    if options.seed.is_some() {
        return Err(Cause::Rule("only `descent` has one; for scattered targets, give --scatter-seed"))
            .at("--seed");
    }
    if path == Path::new("skirmish") && !path.is_file() {
        return Ok(Playable::Scenario(Box::new(Scenario::parse(SKIRMISH, &Disk, None, options)?)));
    }
    open_from(&Disk, path, options)
}

/// As [`open`], from a host's own files, among which are also those that the first one names.
pub fn open_from(files: &dyn Files, path: &Path, options: &LevelOptions) -> Result<Playable, Error> {
    let text = files.text(path, MAX_MEBIBYTES)?;
    let named_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let read = || {
        let is_json = named_json || text.trim_start().starts_with('{');
        if !is_json || level_files::Level::is_from_an_editor(&text)? {
            let level = level_files::Level::parse(&text, files, path, options.names())?.into();
            let scenario = Scenario { source: Some(path.to_owned()), ..Scenario::from_level(level) };
            return Ok(Playable::Scenario(Box::new(scenario.scattered(options)?)));
        }
        Ok::<_, Error>(match any_header(&text)?.format() {
            Some(replay::FORMAT | snapshot::FORMAT | WORLD_FORMAT) if *options != LevelOptions::default() => {
                return Err(Cause::Rule("holds its own walls and targets, which cannot be changed").into());
            }
            Some(replay::FORMAT) => Playable::Replay(Box::new(Replay::parse(&text)?)),
            Some(snapshot::FORMAT) => Playable::Snapshot(Box::new(Snapshot::parse(&text)?)),
            #[cfg(feature = "span-world")]
            Some(WORLD_FORMAT) => Playable::World(Box::new(crate::world::parse(&text)?)),
            #[cfg(not(feature = "span-world"))]
            Some(WORLD_FORMAT) => return Err(Cause::Feature("span-world").into()),
            _ => Playable::Scenario(Box::new(Scenario::parse(&text, files, Some(path), options)?)),
        })
    };
    read().in_file(path)
}
