//! Checks, runs, replays and soaks the squad simulation with no window.

mod check;
mod film;
mod golden;
mod level;
mod output;
mod picture;
mod probe;
mod progress;
mod replay;
mod routes;
mod run;
mod soak;
mod sweep;
mod unrest;
mod watch;
mod world;

use std::{io::Write, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::output::Outcome;

/// Checks, runs, replays and soaks the squad simulation with no window.
///
/// With no command it runs `check`. The exit status is 0 if all is well, 1 if a check failed, and 2 for bad
/// input or usage.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print one JSON value, and nothing else, on standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Measure the acceptance criteria, for every preset
    Check(check::Args),
    /// Play one scenario, and write its trace, picture or replay
    Run(Box<run::Args>),
    /// Compare with the goldens, or rewrite them
    Golden(golden::Args),
    /// Play a replay, and verify every tick
    Replay(replay::Args),
    /// Play random input on random maps, looking for a broken promise
    Soak(soak::Args),
    /// Measure the criteria across one parameter's values
    Sweep(sweep::Args),
    /// Raise the strength of a wave until squads of one, three and five each lose to it
    Probe(probe::Args),
    /// Say what a level file is read as, and draw all of it
    Level(level::Args),
    /// Check path lengths against a Moving AI scenario file
    Routes(routes::Args),
    /// Check the span world lab, or draw a span world
    World(world::Args),
}

fn main() -> ExitCode {
    let Cli { command, json } = match Cli::try_parse_from(with_default_command(std::env::args_os().collect()))
    {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => {
            _ = write!(std::io::stderr(), "{}", json_file::PrintableLines(usage));
            return ExitCode::from(2);
        }
    };
    let outcome = match command {
        Command::Check(args) => check::main(&args),
        Command::Run(args) => run::main(&args),
        Command::Golden(args) => golden::main(&args),
        Command::Replay(args) => replay::main(&args),
        Command::Soak(args) => soak::main(&args),
        Command::Sweep(args) => sweep::main(&args),
        Command::Probe(args) => probe::main(&args),
        Command::Level(args) => level::main(&args),
        Command::Routes(args) => routes::main(&args),
        Command::World(args) => world::main(&args),
    };
    match outcome.and_then(|outcome: Outcome| outcome.print(json)) {
        Ok(status) => status,
        Err(error) => {
            _ = writeln!(std::io::stderr(), "error: {}", json_file::Printable(format_args!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

/// Puts `check` in where the arguments are only flags, so that its flags work without it.
fn with_default_command(mut args: Vec<std::ffi::OsString>) -> Vec<std::ffi::OsString> {
    let first = args.iter().skip(1).find(|&arg| arg != "--json").map(|arg| arg.to_string_lossy());
    if first.is_none_or(|arg| arg.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&&*arg)) {
        args.insert(1.min(args.len()), "check".into());
    }
    args
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;

    #[test]
    fn each_command_in_the_manual_is_understood_and_its_fixtures_exist() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let pages = pages.filter(|path| path.extension().is_some_and(|it| it == "md"));
        let manual = String::from_iter(pages.map(|path| fs::read_to_string(path).unwrap()));

        let commands = Vec::from_iter(manual.lines().filter(|line| line.starts_with("squad-accept ")));
        assert!(commands.len() > 5);
        for command in commands {
            let words = command.split_whitespace().take_while(|&word| word != "#").map(Into::into);
            assert!(Cli::try_parse_from(with_default_command(words.collect())).is_ok(), "{command}");
        }
        for fixture in manual.split([' ', '`', '\r', '\n']).filter(|word| word.starts_with("fixtures/")) {
            assert!(root.join(fixture).exists(), "{fixture}");
        }
    }
}
