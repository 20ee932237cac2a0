//! `run`: plays one scenario, and writes what was asked for.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use descent::{Phase, Run};
use json_file::{WholeFile, check_outputs};
use serde_json::{Value, json};
use squad_core::{Metrics, Sim, TICKS_PER_SECOND, inspect::TeamMetrics};
use squad_scenario::{LevelOptions, Options, Playable, Scenario, Session};

use crate::{
    output::{self, Outcome},
    watch::{Outputs, Watcher, write_bytes},
};

/// The autopilot gives up after an hour.
const LONGEST_DESCENT: u64 = 3600 * TICKS_PER_SECOND as u64;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario, a level, a snapshot, `skirmish` for the built-in fight, or `descent` for the sample game under its autopilot
    scenario: PathBuf,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    level: LevelOptions,

    /// Play for exactly this long, whatever the scripts do
    #[arg(long, value_parser = seconds)]
    seconds: Option<f64>,

    #[command(flatten)]
    outputs: Outputs,

    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

fn seconds(text: &str) -> anyhow::Result<f64> {
    let seconds = text.parse()?;
    ensure!((0.0..=360_000.0).contains(&seconds), "it must be from 0 to 360000");
    Ok(seconds)
}

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    let outputs = || args.outputs.paths().chain(args.record.as_deref());
    check_outputs(args.options.tuning.as_deref().into_iter().chain(args.outputs.look.as_deref()), outputs())?;
    let mut warnings = Vec::new();
    let (mut session, mut player) = match squad_scenario::open(&args.scenario, &args.level)? {
        Playable::Scenario(scenario) => {
            check_outputs(scenario.files().chain(scenario.level().source().paths()), outputs())?;
            warnings = scenario.warnings();
            let start = if args.record.is_some() { Scenario::start_recorded } else { Scenario::start };
            start(&scenario.with_options(&args.options)?)?
        }
        Playable::Snapshot(snapshot) => {
            // A snapshot may be saved back, as a game is.
            check_outputs(
                [&*args.scenario],
                outputs().filter(|&path| Some(path) != args.outputs.snapshot.as_deref()),
            )?;
            (snapshot.start(&args.options)?, snapshot.player())
        }
        Playable::World(_) => {
            bail!("{}: is a span world; draw it with `squad-accept world`", args.scenario.display())
        }
        _ => bail!("{}: is a replay; play it with `squad-accept replay`", args.scenario.display()),
    };
    let fixed_ticks = args.seconds.map(|seconds| (seconds * f64::from(TICKS_PER_SECOND)).round() as u64);
    let record = args.record.as_deref().map(WholeFile::create).transpose()?;
    let max_ticks =
        fixed_ticks.unwrap_or(if session.descent().is_some() { LONGEST_DESCENT } else { player.max_ticks() });
    let mut watcher = Watcher::begin(&args.outputs, &session, max_ticks)?;
    let ending = loop {
        let run = session.descent();
        let piloted = run.map(|run| (Run::SQUAD, descent::autopilot(run, session.sim())));
        let is_over = run.is_some_and(|run| run.phase() == Phase::Over);
        let advanced = match fixed_ticks.or(run.map(|_| if is_over { 0 } else { max_ticks })) {
            Some(ticks) if session.position() >= ticks => Ok(false),
            Some(_) => player.advance_with(&mut session, piloted.as_slice()).map(|()| true),
            None => player.advance(&mut session),
        };
        watcher.observe(&session)?;
        if !matches!(advanced, Ok(true)) {
            break advanced;
        }
    };
    // A refused edit or order ends the run, and whatever was played before it is still written.
    if session.position() == 0
        && let Err(error) = ending
    {
        return Err(error.into());
    }
    let metrics = watcher.finish(&session, || player.snapshot(&session))?;
    if let Some(file) = record {
        write_bytes(file, session.replay().to_bytes())?;
    }
    ending?;
    Ok(summary(&session, &metrics).warn(warnings).warn(player.warnings()))
}

/// The figures that a golden run pins.
pub fn totals(sim: &Sim, ticks: u64) -> Value {
    json!({
        "ticks": ticks, "shots": sim.shots(), "friendly_hits": sim.friendly_hits(), "swings": sim.inspect().tally().swings,
        "aborted_swings": sim.inspect().tally().aborted_swings, "hash": sim.hash().to_string(),
    })
}

/// A run measures and does not judge, so it passes even when a mechanism is off and allies are hit.
pub fn summary(session: &Session, metrics: &Metrics) -> Outcome {
    let (sim, ticks, uptime) = (session.sim(), session.position(), metrics.uptime());
    let seconds = |ticks: u64| ticks as f64 / f64::from(TICKS_PER_SECOND);
    let mut json = totals(sim, ticks);
    json["fire_uptime"] = uptime.share().into();
    json["agent_seconds"] = json!({
        "clear": seconds(uptime.clear), "behind_ally": seconds(uptime.behind_ally),
        "behind_wall": seconds(uptime.behind_wall), "no_target": seconds(uptime.no_target),
        "too_close": seconds(uptime.too_close), "reloading": seconds(uptime.reloading),
        "holding_fire": seconds(uptime.holding_fire),
    });
    let idle: String = [
        (uptime.too_close, "too close to fire"),
        (uptime.reloading, "reloading"),
        (uptime.holding_fire, "holding fire"),
    ]
    .into_iter()
    .filter(|&(ticks, _)| ticks > 0)
    .map(|(ticks, why)| format!(", {:.1} s {why}", seconds(ticks)))
    .collect();
    let text = format!(
        "{ticks} ticks ({:.1} s)\n{} friendly hits in {} shots\nfire uptime: {}\n\
         agent time: {:.1} s clear, {:.1} s behind an ally, {:.1} s behind a wall, {:.1} s with no target in range{idle}\nhash: {}",
        seconds(ticks),
        sim.friendly_hits(),
        sim.shots(),
        output::percent(uptime.share()),
        seconds(uptime.clear),
        seconds(uptime.behind_ally),
        seconds(uptime.behind_wall),
        seconds(uptime.no_target),
        sim.hash(),
    );
    let swings = (sim.inspect().tally().swings > 0).then(|| {
        format!(
            "\n{} of {} swings aborted",
            sim.inspect().tally().aborted_swings,
            sim.inspect().tally().swings
        )
    });
    let mut outcome = Outcome { passed: true, text: text + &swings.unwrap_or_default(), json };
    if let Some(run) = session.descent() {
        outcome.text += &format!("\n{}", run.news(sim).join(": "));
        (outcome.json["floor"], outcome.json["over"]) =
            (run.floor().into(), (run.phase() == Phase::Over).into());
    }
    if sim.inspect().has_teams() {
        add_teams(sim, metrics, &mut outcome);
    }
    outcome
}

fn add_teams(sim: &Sim, metrics: &Metrics, Outcome { text, json, .. }: &mut Outcome) {
    let (mut rows, mut entries) = (Vec::new(), Vec::new());
    for (team, TeamMetrics { uptime, shots, friendly_hits, enemy_hits, losses, .. }) in metrics.teams() {
        let left = sim.agents().filter(|agent| agent.team() == team).count() as u64;
        entries.push(json!({
            "team": team, "agents_left": left, "losses": losses, "shots": shots, "enemy_hits": enemy_hits,
            "friendly_hits": friendly_hits, "fire_uptime": uptime.share(),
        }));
        let counts =
            [team.number().into(), left, losses, shots, enemy_hits, friendly_hits].map(|it| it.to_string());
        rows.push(counts.into_iter().chain([output::percent(uptime.share())]).collect());
    }
    let header =
        ["team", "agents left", "losses", "shots", "hits on enemies", "friendly hits", "fire uptime"];
    *text += &format!("\n\n{}", output::table(&header, rows.into_iter()));
    (json["teams"], json["teams_left"]) = (entries.into(), json!(sim.teams().collect::<Vec<_>>()));
}
