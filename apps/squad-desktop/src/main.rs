//! Plays the squad in a window.

mod controls;
mod desktop;
mod files;
mod keyboard;
mod mouse;
mod play;
mod walk;
mod window;

use std::{io::Write, path::PathBuf, process::ExitCode, time::UNIX_EPOCH};

use anyhow::ensure;
use clap::Parser;
use json_file::Printable;
use span_world::World;
use squad_scenario::{LevelOptions, Options, Playable};

use crate::{
    play::{Play, Source},
    walk::Walk,
};

/// Plays the squad in a window. F12 lists the keys.
#[derive(Parser)]
#[command(name = "squad", version)]
struct Cli {
    /// A level (text, Tiled or Moving AI), a scenario, a replay, a snapshot, a span world, `descent` for the sample game, or `skirmish` for a fight of three teams [default: the station]
    file: Option<PathBuf>,

    /// Walk the span world lab
    #[arg(long, conflicts_with = "file")]
    lab: bool,

    /// Open the window at this many times 480×270; it can be resized [default: 3, or the most that fits]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=i64::from(window::MAX_SCALE)))]
    scale: Option<u8>,

    /// Read how the dark looks from a JSON file, and again whenever it is saved
    #[arg(long, value_name = "FILE")]
    look: Option<PathBuf>,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    level: LevelOptions,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => {
            _ = write!(std::io::stderr(), "{}", json_file::PrintableLines(usage));
            return ExitCode::from(2);
        }
    };
    match play(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(std::io::stderr(), "error: {}", Printable(format_args!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn play(Cli { file, lab, scale, look, options, mut level }: Cli) -> anyhow::Result<()> {
    if file.as_deref().is_some_and(|file| file == "descent" && !file.is_file()) {
        level.seed.get_or_insert(UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_micros() % 100_000));
    }
    let source = Source { file, level };
    let playable =
        if lab { Playable::World(Box::new(World::new(&squad_scenario::lab())?)) } else { source.read()? };
    let Playable::World(world) = playable else {
        return window::play(Play::start(source, playable, options, look)?, scale);
    };
    ensure!(
        options == Options::default() && source.level == LevelOptions::default() && look.is_none(),
        "a span world has no squad, and takes no options"
    );
    window::play(Walk::new(*world, source.file), scale)
}
