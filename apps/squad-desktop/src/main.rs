//! Plays the squad in a window.

mod clock;
mod controls;
mod files;
mod game;
mod keyboard;
mod walk;
mod window;

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::ensure;
use clap::Parser;
use span_world::World;
use squad_scenario::{LevelOptions, Options, Playable, Printable};

use crate::{
    game::{Game, Source},
    walk::Walk,
};

/// Plays the squad in a window. F12 lists the keys.
#[derive(Parser)]
#[command(name = "squad", version)]
struct Cli {
    /// A level (text, Tiled or Moving AI), a scenario, a replay, a snapshot, a span world, or `skirmish` for a fight of three teams [default: the station]
    file: Option<PathBuf>,

    /// Walk the span world lab
    #[arg(long, conflicts_with = "file")]
    lab: bool,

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

fn play(Cli { file, lab, options, level }: Cli) -> anyhow::Result<()> {
    let source = Source { file, level };
    let playable =
        if lab { Playable::World(Box::new(World::new(&squad_scenario::lab())?)) } else { source.read()? };
    let Playable::World(world) = playable else {
        return window::play(Game::start(source, playable, options)?);
    };
    ensure!(
        options == Options::default() && source.level == LevelOptions::default(),
        "a span world has no squad, and takes no options"
    );
    window::play(Walk::new(*world, source.file))
}
