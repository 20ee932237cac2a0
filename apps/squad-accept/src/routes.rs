//! `routes`: compares the paths that are found on a map with the lengths that were published for it.

use std::{num::NonZeroUsize, path::PathBuf};

use level_files::Route;
use rayon::prelude::*;
use serde_json::json;
use squad_core::Grid;
use squad_scenario::{Disk, Level, Warning};

use crate::output::{self, Outcome};

/// Published lengths have as few as two decimal places.
const TOLERANCE: f64 = 0.01;
const LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A level in any format
    map: PathBuf,
    /// A Moving AI scenario file
    scen: PathBuf,

    /// Check only one row in this many
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
}

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    let level = Level::load(&args.map)?;
    let routes: Vec<Route> = Route::load_all(&Disk, &args.scen, Some(level.grid()))?
        .into_iter()
        .step_by(args.every.get())
        .collect();
    let bar = output::progress(routes.len() as u64);
    let faults: Vec<(usize, String)> = routes
        .par_iter()
        .inspect(|_| bar.inc(1))
        .filter_map(|route| Some((route.line, fault(level.grid(), route)?)))
        .collect();

    let optimal = routes.len() - faults.len();
    let mut text: String =
        faults.iter().take(LISTED).map(|(line, fault)| format!("line {line}: {fault}\n")).collect();
    text.extend(
        (faults.len() > LISTED)
            .then(|| format!("and {} more; --json lists them all\n", faults.len() - LISTED)),
    );
    text += &format!("{optimal} of {} routes have the published length", routes.len());
    let listed: Vec<_> = faults.iter().map(|(line, what)| json!({"line": line, "what": what})).collect();
    Ok(Outcome {
        passed: faults.is_empty(),
        text,
        json: json!({"routes": routes.len(), "optimal": optimal, "mismatches": listed}),
    }
    .warn(
        level
            .source()
            .warnings
            .iter()
            .filter(|it| !matches!(it, Warning::NoStart(_) | Warning::NoTargets(_))),
    ))
}

fn fault(grid: &Grid, &Route { from, to, length, .. }: &Route) -> Option<String> {
    if let Some(end) = [from, to].into_iter().find(|&end| grid.is_wall(end)) {
        return Some(format!("{end} is {}", if grid.contains(end) { "blocked" } else { "off the map" }));
    }
    match grid.find_path(from, to).map(|path| path.length()) {
        Some(found) if (found - length).abs() <= TOLERANCE => None,
        Some(found) => Some(format!("from {from} to {to} is {found:.2}, and the file says {length:.2}")),
        None => Some(format!("no path leads from {from} to {to}, and the file says {length:.2}")),
    }
}
