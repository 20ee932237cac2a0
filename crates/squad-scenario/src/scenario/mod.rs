//! A level, who is on it, and what they do.

mod check;
mod flail;
pub(crate) mod format;
mod gate;
mod names;
mod next_level;
pub(crate) mod player;
mod script;
mod tape;
pub(crate) mod unfinished;

use std::path::{Path, PathBuf};

use json_file::{Disk, Files};
use squad_core::{Squad, Tuning, inspect::Mechanism};

use self::format::{
    CrewPlan, InlineLevel, LevelRef, ListedTarget, MemberPlan, ScenarioFile, SquadPlan, TargetsPlan,
};
use crate::{
    Level, LevelOptions, Options, TuningPatch, Warning,
    error::{Cause, Error, Locate},
    file::{MAX_MEBIBYTES, VERSION, expect_unsealed},
};

pub(crate) const MAX_TARGETS: usize = 10_000;

pub(crate) const SKIRMISH: &str = include_str!("../../levels/skirmish.json");

/// What the loadout `mixed` stands for. It has no blade, since one that stands at a target keeps a launcher silent.
const MIXED: [&str; 5] = ["rifle", "shotgun", "sniper", "launcher", "rifle"];

/// A level, who is on it, and what they do. A [`Player`](crate::Player) plays it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub(crate) level: Level,
    /// Its `level`, its choices of name and its scattering have been carried out, and are `None`.
    pub(crate) plan: ScenarioFile,
    /// The file to name in an error.
    pub(crate) source: Option<PathBuf>,
}

impl Scenario {
    /// One squad of five at a level's start, with no script.
    pub fn from_level(level: Level) -> Self {
        Self { level, plan: ScenarioFile { version: VERSION, ..ScenarioFile::default() }, source: None }
    }

    /// The built-in fight of three teams: a mixed squad with no script, against two that have one.
    pub fn skirmish() -> Self {
        Self::from_json(SKIRMISH).expect("the skirmish is a valid scenario")
    }

    /// Reads a scenario from JSON. A level that it names is looked for from the working folder.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::parse(text, &Disk, None, &LevelOptions::default())
    }

    /// Reads a scenario file. A level that it names is looked for beside it.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::load_from(&Disk, path)
    }

    /// As [`Scenario::load`], from a host's own files.
    pub fn load_from(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        Self::parse(&files.text(path, MAX_MEBIBYTES)?, files, Some(path), &LevelOptions::default())
    }

    pub(crate) fn parse(
        text: &str,
        files: &dyn Files,
        source: Option<&Path>,
        given: &LevelOptions,
    ) -> Result<Self, Error> {
        let read = || {
            expect_unsealed(text, "scenario")?;
            let mut plan: ScenarioFile = json_file::parse(text)?;
            let is_chosen = |own: &mut _| !given.targets.is_empty() || matches!(own, TargetsPlan::Named(_));
            let options = LevelOptions {
                walls: given.walls.clone().or(plan.walls.take()),
                start: given.start.clone().or(plan.start.take()),
                targets: match plan.targets.take_if(is_chosen) {
                    Some(TargetsPlan::Named(names)) if given.targets.is_empty() => {
                        names.split(',').map(String::from).collect()
                    }
                    _ => given.targets.clone(),
                },
                scatter: given.scatter.or(plan.scatter.take()),
                scatter_seed: given.scatter_seed.or(plan.scatter_seed.take()),
                seed: None,
            };
            let folder = source.and_then(Path::parent).unwrap_or(Path::new(""));
            let mut level: Level = match plan.level.take() {
                Some(LevelRef::Path(path)) => {
                    level_files::Level::load(files, &folder.join(path), options.names())?.into()
                }
                _ if options.walls.is_some() => {
                    return Err(Cause::Rule("only a Tiled map has layers")).at("walls");
                }
                _ if options.start.is_some() || !options.targets.is_empty() => {
                    let place = if options.start.is_some() { "start" } else { "targets" };
                    return Err(Cause::Rule("only a Tiled map has named objects")).at(place);
                }
                Some(LevelRef::Inline(InlineLevel { rows })) => {
                    level_files::Level::from_rows(&rows).at("level")?.into()
                }
                None => Level::station(),
            };
            for (index, timed) in plan.edits.iter_mut().enumerate() {
                if let format::EditPlan::SetLevel(next) = &mut timed.edit {
                    next.read(files, folder, &mut level.map.source).at(format_args!("edits[{index}]"))?;
                }
            }
            Self { level, plan, source: source.map(Path::to_owned) }.scattered(&options)
        };
        read().in_file(source)
    }

    /// The same scenario with any targets that the options scatter, within reach of its first squad.
    pub fn scattered(mut self, options: &LevelOptions) -> Result<Self, Error> {
        if options.scatter.is_some() {
            let start = self.anchor_of(&self.squads().into_iter().next().unwrap_or_default()).ok();
            let scattered = self.level.scatter(start, options)?.into_iter().map(ListedTarget::from);
            self.plan.targets =
                Some(TargetsPlan::Listed(self.targets().into_iter().chain(scattered).collect()));
        }
        Ok(self)
    }

    /// Every file that it was read from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.source.iter().chain(&self.level.map.source.files).map(PathBuf::as_path)
    }

    /// Writes a scenario file that needs no other file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let anchored =
            |squad: SquadPlan| SquadPlan { anchor: squad.anchor.or(self.level.map.start), ..squad };
        let file = ScenarioFile {
            level: Some(LevelRef::Inline(InlineLevel { rows: self.level.map.to_rows() })),
            targets: Some(TargetsPlan::Listed(self.targets())),
            squads: Some(self.squads().into_iter().map(anchored).collect()),
            ..self.plan.clone()
        };
        Ok(json_file::write_whole(path, |out| writeln!(out, "{}", serde_json::to_string_pretty(&file)?))?)
    }

    /// The same scenario with a user's choices laid over its own.
    pub fn with_options(mut self, options: &Options) -> Result<Self, Error> {
        self.plan.preset = options.preset.or(self.plan.preset);
        self.plan.darkness = options.darkness.or(self.plan.darkness);
        if options.crew && self.plan.crew.seed().is_none() {
            self.plan.crew = CrewPlan::Switch(true);
        }
        if !options.loadout.is_empty() {
            self.plan.squads =
                Some(self.squads().into_iter().map(|squad| with_loadout(squad, &options.loadout)).collect());
        }
        if let Some(blades) = options.blades.map(usize::from) {
            let armed = |squad: SquadPlan| SquadPlan { blades: blades.min(squad.agents.len()), ..squad };
            self.plan.squads = Some(self.squads().into_iter().map(armed).collect());
        }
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

    /// The level's warnings, but for a missing start or missing targets that the scenario supplies.
    pub fn warnings(&self) -> Vec<Warning> {
        let applies = |warning: &&Warning| match warning {
            Warning::NoStart(_) => self.squads().iter().any(|squad| squad.anchor.is_none()),
            Warning::NoTargets(_) => self.plan.targets.is_none(),
            _ => true,
        };
        self.level.source().warnings.iter().filter(applies).cloned().collect()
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

    fn targets(&self) -> Vec<ListedTarget> {
        match &self.plan.targets {
            Some(TargetsPlan::Listed(targets)) => targets.clone(),
            _ => self.level.map.targets.iter().map(|&pos| pos.into()).collect(),
        }
    }

    fn squads(&self) -> Vec<SquadPlan> {
        self.plan.squads.clone().unwrap_or_else(|| vec![SquadPlan::default()])
    }
}

/// Deals some weapons round a squad, in place of those that it had.
fn with_loadout(mut squad: SquadPlan, loadout: &[String]) -> SquadPlan {
    let weapons: Vec<&str> =
        if loadout == ["mixed"] { MIXED.into() } else { loadout.iter().map(|name| name.trim()).collect() };
    let members = squad.agents.len().min(Squad::MAX_AGENTS).max(squad.members.len());
    squad.members.resize_with(members, MemberPlan::default);
    for (member, &weapon) in squad.members.iter_mut().zip(weapons.iter().cycle()) {
        member.weapon = Some(weapon.into());
    }
    SquadPlan { blades: 0, ..squad }
}
