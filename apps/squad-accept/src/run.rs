//! `run`: plays one scenario, and writes what was asked for.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use json_file::check_outputs;
use serde_json::{Value, json};
use squad_core::{AgentId, Metrics, Sim, TICKS_PER_SECOND, TeamMetrics};
use squad_scenario::{
    LevelOptions, Options, Playable, Player, Scenario, Session, Snapshot, Trace, WholeFile,
};
use squad_view::{Helmet, Overlay};

use crate::{
    film::{GIF_TICKS, Gif},
    output::{self, Outcome},
    picture::{self, Photographer},
};

const MAX_GIF_SECONDS: u64 = 300;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario, a level, a snapshot, or `skirmish` for the built-in one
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

/// What can be written about any run, live or replayed.
#[derive(clap::Args, Default)]
pub struct Outputs {
    /// Write the state after every tick, as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// Write the last frame as a PNG
    #[arg(long, value_name = "FILE.png")]
    shot: Option<PathBuf>,

    /// Write the run as a GIF, at 20 frames a second
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    /// Draw overlays on pictures, which makes them 1440×810: any of debug, lanes, candidates and metrics [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = picture::overlay_named, num_args = 0..=1)]
    overlays: Option<Vec<Overlay>>,

    /// Show the helmet camera in pictures: inset or full
    #[arg(long, value_name = "HOW", value_parser = picture::helmet_named)]
    helmet: Option<Helmet>,

    /// Whose helmet camera [default: the first agent]
    #[arg(long, value_name = "AGENT", requires = "helmet")]
    wearer: Option<u32>,

    /// Read how the dark looks from a JSON file
    #[arg(long, value_name = "FILE")]
    look: Option<PathBuf>,

    /// Enlarge pictures that have no overlays
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,

    /// Write the last state as a snapshot
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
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
            warnings.clone_from(&scenario.level().source().warnings);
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
    let metrics = args.outputs.watch(&mut session, fixed_ticks.unwrap_or(player.max_ticks()), |session| {
        match fixed_ticks {
            Some(ticks) if session.position() >= ticks => Ok(false),
            Some(_) => Ok(player.advance_with(session, &[]).map(|()| true)?),
            None => Ok(player.advance(session)?),
        }
    })?;
    if let Some(file) = record {
        session.replay().save(file.path())?;
    }
    args.outputs.save_snapshot(|| player.snapshot(&session))?;
    Ok(summary(&session, &metrics).warn(warnings).warn(too_late(&player)))
}

/// A warning of what was timed for after the run's end.
fn too_late(player: &Player) -> Option<String> {
    let (place, tick) = player.pending().min_by_key(|&(_, tick)| tick)?;
    let seconds = tick as f64 / f64::from(TICKS_PER_SECOND);
    Some(match player.pending().count() - 1 {
        0 => format!("{place} never happened: the run ended before {seconds:.2} s"),
        more => format!("{place} and {more} more never happened: the run ended before {seconds:.2} s"),
    })
}

impl Outputs {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.trace, &self.shot, &self.gif, &self.snapshot].into_iter().filter_map(|path| path.as_deref())
    }

    pub fn save_snapshot(&self, take: impl FnOnce() -> Snapshot) -> anyhow::Result<()> {
        Ok(self.snapshot.as_deref().map_or(Ok(()), |path| take().save(path))?)
    }

    /// Calls `advance` until it plays no more, and writes all but the snapshot. A run that fails leaves none of them.
    pub fn watch(
        &self,
        session: &mut Session,
        max_ticks: u64,
        mut advance: impl FnMut(&mut Session) -> anyhow::Result<bool>,
    ) -> anyhow::Result<Metrics> {
        ensure!(
            self.gif.is_none() || max_ticks <= MAX_GIF_SECONDS * u64::from(TICKS_PER_SECOND),
            "--gif: the run may last longer than the limit of {MAX_GIF_SECONDS} seconds"
        );
        check_outputs(self.look.as_deref(), self.paths())?;
        let look = self.look.as_deref().map(squad_scenario::read_json).transpose()?.unwrap_or_default();
        // A path that cannot be written is found before the run, not after it.
        let create = |path: &Option<PathBuf>| path.as_deref().map(WholeFile::create).transpose();
        let (mut trace_file, mut gif_file, _, _) =
            (create(&self.trace)?, create(&self.gif)?, create(&self.shot)?, create(&self.snapshot)?);

        let mut metrics = Metrics::default();
        let overlays = self
            .overlays
            .as_deref()
            .map_or(&[][..], |list| if list.is_empty() { Overlay::ALL } else { list });
        let wearer = self.wearer.map(AgentId::from_number);
        if let Some(missing) = wearer.filter(|&id| session.sim().agent(id).is_none()) {
            bail!("--wearer: there is no {missing} at the start");
        }
        let mut camera = (self.shot.is_some() || self.gif.is_some()).then(|| {
            Photographer::new(session, overlays).with_helmet(self.helmet, wearer).with_look(look, session)
        });
        let mut trace = trace_file.as_mut().map(|file| Trace::begin(file, session.sim())).transpose()?;
        let mut gif = (gif_file.as_mut().zip(camera.as_mut()))
            .map(|(file, camera)| {
                let scale = camera.enlargement(self.scale);
                Gif::begin(file, camera.take(session.sim(), &metrics, 1), scale)
            })
            .transpose()?;

        let bar = output::progress(max_ticks);
        while advance(session)? {
            let sim = session.sim();
            metrics.observe(sim);
            trace.iter_mut().try_for_each(|trace| trace.observe(sim))?;
            if let Some(camera) = &mut camera {
                camera.observe(sim);
                if let Some(gif) = gif.as_mut().filter(|_| session.position().is_multiple_of(GIF_TICKS)) {
                    gif.push(camera.take(sim, &metrics, 1))?;
                }
            }
            if session.position().is_multiple_of(TICKS_PER_SECOND.into()) {
                bar.set_position(session.position());
            }
        }

        gif.map(Gif::finish).transpose()?;
        [trace_file, gif_file].into_iter().flatten().try_for_each(WholeFile::commit)?;
        if let Some((path, camera)) = self.shot.as_deref().zip(camera.as_mut()) {
            picture::save_png(camera.take(session.sim(), &metrics, self.scale), path)?;
        }
        Ok(metrics)
    }
}

/// The figures that a golden run pins.
pub fn totals(sim: &Sim, ticks: u64) -> Value {
    json!({
        "ticks": ticks, "shots": sim.shots(), "friendly_hits": sim.friendly_hits(), "swings": sim.swings(),
        "aborted_swings": sim.aborted_swings(), "hash": sim.hash().to_string(),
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
    let swings =
        (sim.swings() > 0).then(|| format!("\n{} of {} swings aborted", sim.aborted_swings(), sim.swings()));
    let mut outcome = Outcome { passed: true, text: text + &swings.unwrap_or_default(), json };
    if sim.has_teams() {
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
