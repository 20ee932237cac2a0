//! Watching a run, live or replayed, and writing its trace, pictures and snapshot.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use indicatif::ProgressBar;
use json_file::{WholeFile, check_outputs};
use squad_core::{AgentId, Metrics, TICKS_PER_SECOND};
use squad_scenario::{Session, Snapshot, Trace};
use squad_view::{Helmet, Overlay};

use crate::{
    film::{GIF_TICKS, Gif},
    output,
    picture::{self, Photographer},
};

const MAX_GIF_SECONDS: u64 = 300;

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
    pub look: Option<PathBuf>,

    /// Enlarge pictures that have no overlays
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,

    /// Write the last state as a snapshot
    #[arg(long, value_name = "FILE")]
    pub snapshot: Option<PathBuf>,
}

impl Outputs {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.trace, &self.shot, &self.gif, &self.snapshot].into_iter().filter_map(|path| path.as_deref())
    }

    fn camera(&self, session: &Session) -> anyhow::Result<Option<Photographer>> {
        let look = self.look.as_deref().map(squad_scenario::read_json).transpose()?.unwrap_or_default();
        let overlays = self
            .overlays
            .as_deref()
            .map_or(&[][..], |list| if list.is_empty() { Overlay::ALL } else { list });
        let wearer = self.wearer.map(AgentId::from_number);
        if let Some(missing) = wearer.filter(|&id| session.sim().agent(id).is_none()) {
            bail!("--wearer: there is no {missing} at the start");
        }
        Ok((self.shot.is_some() || self.gif.is_some()).then(|| {
            Photographer::new(session, overlays).with_helmet(self.helmet, wearer).with_look(look, session)
        }))
    }
}

/// The open outputs of a run. If it is dropped before [`Watcher::finish`], no file is replaced.
pub struct Watcher {
    metrics: Metrics,
    /// The session's position when it was last observed.
    position: u64,
    bar: ProgressBar,
    camera: Option<Photographer>,
    scale: u8,
    trace: Option<Trace<WholeFile>>,
    gif: Option<Gif<WholeFile>>,
    shot: Option<WholeFile>,
    snapshot: Option<WholeFile>,
}

impl Watcher {
    /// Opens every output, so that one that cannot be written is found before the run.
    pub fn begin(outputs: &Outputs, session: &Session, max_ticks: u64) -> anyhow::Result<Self> {
        ensure!(
            outputs.gif.is_none() || max_ticks <= MAX_GIF_SECONDS * u64::from(TICKS_PER_SECOND),
            "--gif: the run may last longer than the limit of {MAX_GIF_SECONDS} seconds"
        );
        check_outputs(outputs.look.as_deref(), outputs.paths())?;
        let (metrics, mut camera) = (Metrics::default(), outputs.camera(session)?);
        let create = |path: &Option<PathBuf>| path.as_deref().map(WholeFile::create).transpose();
        let (trace, gif, shot, snapshot) = (
            create(&outputs.trace)?,
            create(&outputs.gif)?,
            create(&outputs.shot)?,
            create(&outputs.snapshot)?,
        );
        let trace = trace.map(|file| Trace::begin(file, session.sim())).transpose()?;
        let gif = gif.zip(camera.as_mut()).map(|(file, camera)| {
            let scale = camera.enlargement(outputs.scale);
            Gif::begin(file, camera.take(session.sim(), &metrics, 1), scale)
        });
        Ok(Self {
            gif: gif.transpose()?,
            position: session.position(),
            bar: output::progress(max_ticks),
            scale: outputs.scale,
            metrics,
            camera,
            trace,
            shot,
            snapshot,
        })
    }

    /// Takes in the tick that the session has just played, if it has played one since the last call.
    pub fn observe(&mut self, session: &Session) -> anyhow::Result<()> {
        if std::mem::replace(&mut self.position, session.position()) == session.position() {
            return Ok(());
        }
        let sim = session.sim();
        self.metrics.observe(sim);
        self.trace.iter_mut().try_for_each(|trace| trace.observe(sim))?;
        if let Some(camera) = &mut self.camera {
            camera.observe(sim);
            camera.dress(session);
            if let Some(gif) = self.gif.as_mut().filter(|_| self.position.is_multiple_of(GIF_TICKS)) {
                gif.push(camera.take(sim, &self.metrics, 1))?;
            }
        }
        if self.position.is_multiple_of(TICKS_PER_SECOND.into()) {
            self.bar.set_position(self.position);
        }
        Ok(())
    }

    pub fn finish(
        mut self,
        session: &Session,
        snapshot: impl FnOnce() -> Snapshot,
    ) -> anyhow::Result<Metrics> {
        let gif = self.gif.map(Gif::finish).transpose()?;
        [self.trace.map(Trace::into_inner), gif].into_iter().flatten().try_for_each(WholeFile::commit)?;
        if let Some((file, camera)) = self.shot.zip(self.camera.as_mut()) {
            picture::write_png(camera.take(session.sim(), &self.metrics, self.scale), file)?;
        }
        if let Some(file) = self.snapshot {
            write_bytes(file, snapshot().to_bytes())?;
        }
        Ok(self.metrics)
    }
}

pub fn write_bytes(file: WholeFile, bytes: Result<Vec<u8>, squad_scenario::Error>) -> anyhow::Result<()> {
    let bytes = bytes.with_context(|| file.path().display().to_string())?;
    Ok(file.finish(|file| file.write_all(&bytes))?)
}
