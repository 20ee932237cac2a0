//! `replay`: plays a recording, and verifies every tick of it.

use std::path::PathBuf;

use squad_core::Sim;
use squad_scenario::{Played, Replay, Session};

use crate::{
    output::Outcome,
    run,
    watch::{Outputs, Watcher},
};

#[derive(clap::Args)]
pub struct Args {
    /// A replay, from `run --record` or from the window
    file: PathBuf,

    #[command(flatten)]
    outputs: Outputs,
}

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    json_file::check_outputs([&*args.file], args.outputs.paths())?;
    let replay = Replay::load(&args.file)?;
    let (ticks, revision, hashes_apply) = (replay.ticks(), replay.rules_revision(), replay.hashes_apply());
    let mut session = Session::from_replay(replay)?;
    let mut first_difference = None;
    let mut watcher = Watcher::begin(&args.outputs, &session, ticks)?;
    while let Some(played) = session.play_recorded() {
        if played == Played::Different {
            first_difference.get_or_insert(session.position());
        }
        watcher.observe(&session)?;
    }
    let metrics = watcher.finish(&session, || session.snapshot())?;

    let verdict = match first_difference {
        Some(tick) => format!("FAILED: tick {tick} is the first that differs from the recording"),
        None if hashes_apply => "every tick matches the recording".into(),
        None => format!(
            "not verified: it was made under rules revision {revision} and these are revision {}, so its hashes no longer apply",
            Sim::RULES_REVISION
        ),
    };
    let Outcome { text, mut json, .. } = run::summary(&session, &metrics);
    json["hashes_apply"] = hashes_apply.into();
    json["first_difference"] = first_difference.into();
    Ok(Outcome { passed: first_difference.is_none(), text: format!("{text}\n{verdict}"), json })
}
