//! Shows a routine simulation in a terminal, or reports on its days.

mod report;
mod screen;
mod terminal;
mod viewer;
mod words;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, bail, ensure};
use clap::Parser;
use json_file::{Printable, PrintableJson};
use routine::Sim;
use routine_files::BuiltIn;

use crate::viewer::Viewer;

const DEFAULT_SAVE: &str = "routine-save.json";

/// Shows people living by a timetable and their needs, in a terminal, or reports on their days.
///
/// The exit status is 0 if all is well, and 2 for bad input or usage.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// `school`, `station`, a folder of definitions, or a save
    #[arg(default_value = "school")]
    pack: PathBuf,

    /// Picks the people and the timetable [default: 0]
    #[arg(long)]
    seed: Option<u64>,

    /// Show nothing, and report attendance, lateness and needs by day
    #[arg(long)]
    headless: bool,

    /// How many midnights to run to
    #[arg(long, requires = "headless", default_value_t = 7, value_parser = clap::value_parser!(u32).range(..=36_500))]
    days: u32,

    /// Print the report as one JSON value
    #[arg(long, requires = "headless")]
    json: bool,

    /// The file that S saves and L loads [default: the save that was opened, or routine-save.json].
    /// Headless, the end of the run is saved there
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Write a built-in pack's definitions into a folder, and stop
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["seed", "headless", "save"])]
    export: Option<PathBuf>,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => {
            _ = write!(io::stderr(), "{}", json_file::PrintableLines(usage));
            return ExitCode::from(2);
        }
    };
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {}", Printable(format_args!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let built_in = BuiltIn::ALL.iter().find(|pack| cli.pack.as_os_str() == pack.name());
    if let Some(folder) = &cli.export {
        built_in.context("only school and station can be exported")?.export(folder)?;
        return print(&format!("wrote {}", Printable(folder.display())));
    }
    let is_save = built_in.is_none() && !cli.pack.is_dir();
    let mut sim = match built_in {
        Some(pack) => Sim::new(pack.pack(), cli.seed.unwrap_or(0)),
        None if is_save => open_save(&cli.pack, cli.seed)?,
        None => {
            let save = cli.save.as_deref().or((!cli.headless).then_some(Path::new(DEFAULT_SAVE)));
            json_file::check_outputs(
                routine_files::pack_files(&cli.pack)?.iter().map(PathBuf::as_path),
                save,
            )?;
            Sim::new(routine_files::load_pack(&cli.pack)?, cli.seed.unwrap_or(0))
        }
    };
    if !cli.headless {
        let save = cli.save.or(is_save.then_some(cli.pack)).unwrap_or(DEFAULT_SAVE.into());
        return terminal::run(Viewer::new(sim, save));
    }
    let days = report::live(&mut sim, cli.days)?;
    if let Some(path) = &cli.save {
        routine_files::save(&sim, path)?;
    }
    print(&if cli.json {
        PrintableJson(format_args!("{:#}", report::json(&sim, &days))).to_string()
    } else {
        report::text(&sim, &days)
    })
}

fn open_save(path: &Path, seed: Option<u64>) -> anyhow::Result<Sim> {
    ensure!(path.exists(), "{}: is not school, station, a folder of definitions or a save", path.display());
    let sim = routine_files::load(path)?;
    if seed.is_some() {
        bail!("--seed: a save keeps the seed that it was made with");
    }
    Ok(sim)
}

fn print(text: &str) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
