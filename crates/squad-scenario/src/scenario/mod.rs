//! A level, who is on it, and what they do.

mod check;
pub(crate) mod format;
mod legs;
pub(crate) mod player;

use std::path::{Path, PathBuf};

use squad_core::{Mechanism, Tuning};

use self::format::{InlineLevel, LevelSource, ScenarioFile, SquadPlan};
use crate::{
    Level, Options, TuningPatch,
    error::{Error, Locate},
    file::{
        disk::{read_text, write_whole},
        json::{self, Header, VERSION},
    },
    level::text,
};

/// A level, who is on it, and what they do. A [`Player`](crate::Player) plays it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub(crate) level: Level,
    /// Its `level` has been read, and is `None`.
    pub(crate) plan: ScenarioFile,
    /// The file to name in an error.
    pub(crate) source: Option<PathBuf>,
}

impl Scenario {
    /// One squad of five at a level's start, with no script.
    pub fn from_level(level: Level) -> Self {
        Self { level, plan: ScenarioFile { version: VERSION, ..ScenarioFile::default() }, source: None }
    }

    /// Reads a scenario from JSON. A level that it names is looked for from the working folder.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }

    /// Reads a scenario file. A level that it names is looked for beside it.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(&read_text(path)?, Some(path))
    }

    pub(crate) fn parse(text: &str, source: Option<&Path>) -> Result<Self, Error> {
        let read = || {
            Header::read(text)?.expect(None, "scenario")?;
            let mut plan: ScenarioFile = json::parse(text)?;
            let level = match plan.level.take() {
                None => Level::station(),
                Some(LevelSource::Inline(InlineLevel { rows })) => text::parse(&rows, "row").at("level")?,
                Some(LevelSource::Path(path)) => {
                    Level::load(&source.and_then(Path::parent).unwrap_or(Path::new("")).join(path))?
                }
            };
            Ok::<_, Error>(Self { level, plan, source: source.map(Path::to_owned) })
        };
        read().in_file(source)
    }

    /// Writes a scenario file that needs no other file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let anchored = |squad: SquadPlan| SquadPlan { anchor: squad.anchor.or(self.level.start), ..squad };
        let file = ScenarioFile {
            level: Some(LevelSource::Inline(InlineLevel { rows: text::rows_of(&self.level.grid) })),
            targets: Some(self.targets().to_vec()),
            squads: Some(self.squads().into_iter().map(anchored).collect()),
            ..self.plan.clone()
        };
        write_whole(path, |out| writeln!(out, "{}", serde_json::to_string_pretty(&file)?))
    }

    /// The same scenario with a user's choices laid over its own.
    pub fn with_options(mut self, options: &Options) -> Result<Self, Error> {
        self.plan.preset = options.preset.or(self.plan.preset);
        let tuning = options.tune(self.tuning())?;
        self.plan.tuning = TuningPatch::between(&Tuning::new(self.plan.preset.unwrap_or_default()), &tuning);
        let off = |mechanism: &Mechanism| {
            self.plan.without.contains(mechanism) || options.without.contains(mechanism)
        };
        self.plan.without = Mechanism::ALL.iter().copied().filter(off).collect();
        Ok(self)
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The tuning that it starts with.
    pub fn tuning(&self) -> Tuning {
        self.plan.tuning.apply(Tuning::new(self.plan.preset.unwrap_or_default()))
    }

    /// The most ticks that it can last. A `go_to` that arrives early makes it shorter.
    pub fn max_ticks(&self) -> u64 {
        let end = |squad: &SquadPlan| {
            squad.enters.ticks + squad.script.iter().map(|step| step.seconds.ticks).sum::<u64>()
        };
        self.plan.squads.iter().flatten().map(end).max().unwrap_or(0)
    }

    fn targets(&self) -> &[squad_core::Vec2] {
        self.plan.targets.as_deref().unwrap_or(&self.level.targets)
    }

    fn squads(&self) -> Vec<SquadPlan> {
        self.plan.squads.clone().unwrap_or_else(|| vec![SquadPlan::default()])
    }
}
