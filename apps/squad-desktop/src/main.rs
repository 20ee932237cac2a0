//! Plays the squad in a window.

mod clock;
mod controls;
mod files;
mod game;
mod keyboard;
mod window;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::Parser;
use squad_scenario::{Options, Printable};

use crate::game::Game;

/// Plays the squad in a window. F12 lists the keys.
#[derive(Parser)]
#[command(name = "squad", version)]
struct Cli {
    /// A level, a scenario, a replay or a snapshot [default: the station]
    file: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Cli { file, options } = Cli::parse();
    match Game::open(file.as_deref(), options).and_then(window::play) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(std::io::stderr(), "error: {}", Printable(format_args!("{error:#}")));
            ExitCode::from(2)
        }
    }
}
