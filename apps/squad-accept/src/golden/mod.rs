//! `golden`: compares what the code gives with what is written down in a folder of fixtures.

mod difference;
pub mod frames;
mod rules;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use json_file::Printable;
use json_pretty_compact::PrettyCompactFormatter;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use squad_scenario::Scenario;

use crate::output::Outcome;

const VERSION: u32 = 1;
/// A case with more differences than this has only these listed.
const LISTED: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds the goldens
    #[arg(long, default_value = "fixtures")]
    dir: PathBuf,

    /// Rewrite the goldens with what the code gives now; a case with a derivation is never rewritten
    #[arg(long)]
    bless: bool,
}

/// One file of goldens.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suite {
    version: u32,
    kind: Kind,
    pub cases: Vec<Case>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Lanes,
    Solver,
    Runs,
    Frames,
    Lab,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub name: String,
    /// The arithmetic behind `expected`, for a case that was not taken from the code.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    derivation: Vec<String>,
    pub given: Value,
    #[serde(default)]
    pub expected: Value,
}

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    let entries = std::fs::read_dir(&args.dir).with_context(|| args.dir.display().to_string())?;
    let mut files: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")));
    files.sort();
    ensure!(!files.is_empty(), "{}: holds no goldens", args.dir.display());

    let (mut text, mut results, mut failed) = (String::new(), Vec::new(), 0);
    for path in &files {
        let mut suite: Suite = squad_scenario::read_json(path)?;
        ensure!(
            suite.version == VERSION,
            "{}: has version {}, and this build reads {VERSION}",
            path.display(),
            suite.version
        );
        for case in &mut suite.cases {
            let place = format!("{}: {}", path.display(), case.name);
            let differences = compare(suite.kind, case, &args.dir, args.bless).context(place.clone())?;
            if !differences.is_empty() {
                failed += 1;
                text += &format!("{}\n", Printable(place));
                differences
                    .iter()
                    .take(LISTED)
                    .for_each(|line| text += &format!("    {}\n", Printable(line)));
                text.extend(
                    (differences.len() > LISTED)
                        .then(|| format!("    and {} more\n", differences.len() - LISTED)),
                );
            }
            let file = path.to_string_lossy();
            results.push(json!({"file": file, "name": case.name, "passed": differences.is_empty(), "differences": differences}));
        }
        if args.bless {
            save(&suite, path)?;
        }
    }
    text += &format!(
        "{} of {} goldens {}",
        results.len() - failed,
        results.len(),
        if args.bless { "written" } else { "match" }
    );
    Ok(Outcome { passed: failed == 0, text, json: json!({"results": results}) })
}

fn compare(kind: Kind, case: &mut Case, dir: &Path, bless: bool) -> anyhow::Result<Vec<String>> {
    let bless = bless && case.derivation.is_empty();
    let mut differences = Vec::new();
    let actual = match kind {
        Kind::Lanes => rules::lane(&case.given)?,
        Kind::Solver => rules::decision(&case.given)?,
        Kind::Runs => {
            run(&dir.join(case.given["scenario"].as_str().context("expected the path of a scenario")?))?
        }
        Kind::Frames => frames::compare(case, &frames::draw(&case.given)?.1, dir, bless, &mut differences)?,
        Kind::Lab => {
            frames::compare(case, &crate::world::golden(&case.given)?, dir, bless, &mut differences)?
        }
    };
    if bless {
        case.expected = actual;
    } else {
        difference::list("expected", &case.expected, &actual, &mut differences);
    }
    Ok(differences)
}

fn run(scenario: &Path) -> anyhow::Result<Value> {
    let (mut session, mut player) = Scenario::load(scenario)?.start()?;
    while player.advance(&mut session)? {}
    Ok(crate::run::totals(session.sim(), session.position()))
}

fn save(suite: &Suite, path: &Path) -> anyhow::Result<()> {
    Ok(json_file::write_whole(path, |file| {
        let formatter = PrettyCompactFormatter::new().with_max_line_length(170);
        suite.serialize(&mut serde_json::Serializer::with_formatter(&mut *file, formatter))?;
        writeln!(file)
    })?)
}
