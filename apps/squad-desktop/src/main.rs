//! Plays the squad in a window.

mod clock;
mod controls;
mod files;
mod game;
mod keyboard;
mod window;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::Parser;
use squad_scenario::{LevelOptions, Options, Printable};

use crate::game::{Game, Source};

/// Plays the squad in a window. F12 lists the keys.
#[derive(Parser)]
#[command(name = "squad", version)]
struct Cli {
    /// A level (text, Tiled or Moving AI), a scenario, a replay or a snapshot [default: the station]
    file: Option<PathBuf>,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    level: LevelOptions,
}

fn main() -> ExitCode {
    let Cli { file, options, level } = Cli::parse();
    match Game::open(Source { file, level }, options).and_then(window::play) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(std::io::stderr(), "error: {}", Printable(format_args!("{error:#}")));
            ExitCode::from(2)
        }
    }
}
