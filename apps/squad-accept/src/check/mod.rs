//! `check`: the acceptance criteria, each measured on scenes of its own.

mod aiming;

mod brawl;
mod fanning;
mod finding;
mod firing;
mod jitter;
mod passages;
mod picture;
mod rates;
mod report;
mod stage;
mod stepping_aside;
mod traffic;

use std::path::PathBuf;

use rayon::prelude::*;
use squad_core::Preset;
use squad_scenario::Options;

pub use self::stage::Stage;
use self::{finding::Finding, report::Verdict};
use crate::output::Outcome;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,

    /// Measure only these criteria
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..=CRITERIA.len() as i64))]
    only: Vec<u8>,

    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub struct Criterion {
    pub number: u8,
    pub title: &'static str,
    pub measure: fn(&Stage) -> anyhow::Result<Finding>,
    /// Whether the user's tuning and `--without` apply. The criteria of the picture always use the preset.
    pub follows_tuning: bool,
}

const fn behaviour(
    number: u8,
    title: &'static str,
    measure: fn(&Stage) -> anyhow::Result<Finding>,
) -> Criterion {
    Criterion { number, title, measure, follows_tuning: true }
}

pub const CRITERIA: &[Criterion] = &[
    behaviour(1, "A clump fans out", fanning::clumps_fan_out),
    behaviour(2, "No ally is hit", firing::no_ally_is_hit),
    behaviour(3, "Blocked runners hold fire", firing::blocked_runners_hold_fire),
    behaviour(4, "A blocker steps aside", stepping_aside::blockers_step_aside),
    behaviour(5, "Posts do not flicker", fanning::posts_do_not_flicker),
    behaviour(6, "A passage makes a column", passages::passages_make_a_column),
    behaviour(7, "Manual aim keeps the rules", aiming::manual_aim_keeps_the_rules),
    behaviour(8, "A standing squad keeps firing", firing::standing_squads_keep_firing),
    Criterion { number: 9, title: "It fits 60 fps", measure: picture::fits_60_fps, follows_tuning: false },
    Criterion {
        number: 10,
        title: "It draws its own pixels",
        measure: picture::draws_its_golden,
        follows_tuning: false,
    },
    behaviour(11, "Blades and rifles share a brawl", brawl::blades_and_rifles_share_a_brawl),
    behaviour(12, "Squads pass and take turns", traffic::squads_take_turns),
];

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    json_file::check_outputs(args.options.tuning.as_deref(), args.junit.as_deref())?;
    let options = args.options.preloaded()?;
    let presets = options.preset.as_ref().map_or(Preset::ALL, std::slice::from_ref);
    let wanted =
        CRITERIA.iter().filter(|criterion| args.only.is_empty() || args.only.contains(&criterion.number));
    let jobs = wanted.flat_map(|criterion| presets.iter().map(move |&preset| (criterion, preset)));
    let judge = |(criterion, preset): (&'static Criterion, Preset)| {
        let stage = if criterion.follows_tuning {
            Stage::new(preset, &options)
        } else {
            Stage::new(preset, &Options::default())
        };
        anyhow::Ok(Verdict { criterion, preset, finding: (criterion.measure)(&stage)? })
    };

    // The timed criterion gets the machine to itself.
    let (together, alone): (Vec<_>, Vec<_>) = jobs.partition(|(criterion, _)| criterion.follows_tuning);
    let mut verdicts: Vec<Verdict> = together.into_par_iter().map(judge).collect::<anyhow::Result<_>>()?;
    for job in alone {
        verdicts.push(judge(job)?);
    }
    verdicts.sort_by_key(|verdict| verdict.criterion.number);

    if let Some(path) = &args.junit {
        report::save_junit(&verdicts, path)?;
    }
    Ok(report::outcome(&verdicts))
}
