//! Shows a routine simulation in a terminal, or reports on its days.

mod report;
mod screen;
mod slot;
mod stream;
mod terminal;
mod viewer;
mod words;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, ensure};
use clap::Parser;
use json_file::{Printable, PrintableJson};
use routine::Sim;
use routine_files::BuiltIn;

use crate::{slot::Slot, stream::Stream, viewer::Viewer};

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

    /// A folder of definitions that add to the pack and change it. Later ones override earlier ones
    #[arg(long = "mod", value_name = "FOLDER")]
    mods: Vec<PathBuf>,

    /// Show nothing, and report attendance, lateness and needs by day
    #[arg(long)]
    headless: bool,

    /// How many midnights to run to
    #[arg(long, requires = "headless", default_value_t = 7, value_parser = clap::value_parser!(u32).range(..=36_500))]
    days: u32,

    /// Print the report as one JSON value
    #[arg(long, requires = "headless")]
    json: bool,

    /// Print who is where as JSON Lines, in place of the report
    #[arg(long, requires = "headless", conflicts_with = "json")]
    presence: bool,

    /// Game minutes between two looks at who is where
    #[arg(long, value_name = "MINUTES", requires = "presence", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1440))]
    every: u64,

    /// The file to save to, and that L loads [default: the save that was opened, or routine-save.json].
    /// Headless, the end of the run is saved there
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Let --save replace a file that this game was not opened from
    #[arg(long, requires = "save")]
    force: bool,

    /// Write a built-in pack's definitions into a folder, and stop
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["seed", "headless", "save", "mods"])]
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
    let mut sim = if is_save { open_save(&cli)? } else { start(&cli, built_in.copied())? };
    let mut slot = slot(&cli, is_save);
    if !cli.headless {
        let saved = terminal::run(Viewer::new(sim, slot))?;
        return print(&format!("saved {}", Printable(saved.display())));
    }
    ensure!(
        cli.save.is_none() || !slot.is_taken(),
        "{}: exists already, and this game was not opened from it; add --force to replace it",
        slot.path().display()
    );
    let end = report::end(&sim, cli.days)?;
    if cli.presence {
        let out = io::BufWriter::new(io::stdout().lock());
        unless_reader_left(Stream::begin(out, &sim).and_then(|mut it| it.follow(&mut sim, end, cli.every)))?;
        if cli.save.is_some() {
            sim.advance_to(end);
            slot.save(&sim)?;
        }
        return Ok(());
    }
    let days = report::live(&mut sim, end);
    if cli.save.is_some() {
        slot.save(&sim)?;
    }
    print(&if cli.json {
        PrintableJson(format_args!("{:#}", report::json(&sim, &days))).to_string()
    } else {
        report::text(&sim, &days)
    })
}

fn start(cli: &Cli, built_in: Option<BuiltIn>) -> anyhow::Result<Sim> {
    for folder in cli.mods.iter().chain(built_in.is_none().then_some(&cli.pack)) {
        let files = routine_files::pack_files(folder)?;
        json_file::check_outputs(files.iter().map(PathBuf::as_path), cli.save.as_deref())?;
    }
    let pack = built_in.map_or_else(|| routine_files::load_pack(&cli.pack), |pack| Ok(pack.pack()))?;
    let pack = cli.mods.iter().try_fold(pack, |pack, folder| routine_files::apply_mod(&pack, folder))?;
    Ok(Sim::new(pack, cli.seed.unwrap_or(0)))
}

fn open_save(cli: &Cli) -> anyhow::Result<Sim> {
    let path = &cli.pack;
    ensure!(path.exists(), "{}: is not school, station, a folder of definitions or a save", path.display());
    let sim = routine_files::load(path)?;
    ensure!(cli.seed.is_none(), "--seed: a save keeps the seed that it was made with");
    ensure!(cli.mods.is_empty(), "--mod: a save keeps the pack and the mods that it was made with");
    Ok(sim)
}

fn slot(cli: &Cli, is_save: bool) -> Slot {
    let is_same = |a: &Path, b: &Path| a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b));
    let is_inside_pack = cli.mods.iter().chain([&cli.pack]).any(|folder| is_same(folder, Path::new(".")));
    match &cli.save {
        Some(path) if cli.force => Slot::owning(path.clone()),
        Some(path) if !(is_save && is_same(path, &cli.pack)) => Slot::new(path.clone()),
        _ if is_save => Slot::owning(cli.pack.clone()),
        // Any file that is not hidden would be read as part of the pack.
        _ if is_inside_pack => Slot::new(format!(".{DEFAULT_SAVE}").into()),
        _ => Slot::new(DEFAULT_SAVE.into()),
    }
}

fn print(text: &str) -> anyhow::Result<()> {
    unless_reader_left(writeln!(io::stdout(), "{text}"))
}

/// A reader such as `head` may leave early, which is no error.
fn unless_reader_left(written: io::Result<()>) -> anyhow::Result<()> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
