//! What is being played, and loading it again when one of its files is saved.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use squad_core::Tuning;
use squad_scenario::{
    Edit, Level, LevelOptions, Options, Playable, Player, Scenario, Session, TuningPatch, Warning,
};
use squad_view::{Notice, View};

use super::{Game, first_team, time::Transport};
use crate::files::Watch;

#[derive(Default)]
pub struct Source {
    /// The station if there is none.
    pub file: Option<PathBuf>,
    pub level: LevelOptions,
}

pub(super) struct Loaded {
    pub session: Session,
    pub player: Player,
    /// The tuning under the tuning file and `--set`.
    pub base_tuning: Tuning,
    pub is_replay: bool,
    pub watches: Vec<Watch>,
    pub warnings: Vec<Warning>,
}

impl Source {
    pub fn read(&self) -> anyhow::Result<Playable> {
        Ok(match &self.file {
            Some(file) => squad_scenario::open(file, &self.level)?,
            None => {
                ensure!(self.level.walls.is_none(), "--walls needs a Tiled map");
                Playable::Scenario(Box::new(Scenario::from_level(Level::station()).scattered(&self.level)?))
            }
        })
    }
}

impl Loaded {
    pub(super) fn of(playable: Playable, options: &Options) -> anyhow::Result<Self> {
        let mut untuned = options.clone();
        (untuned.tuning, untuned.set) = (None, Vec::new());
        let unscripted = |session: Session, base: &Session, is_replay| {
            let base_tuning = base.sim().requested_tuning().clone();
            Loaded {
                session,
                player: Player::default(),
                base_tuning,
                is_replay,
                watches: Vec::new(),
                warnings: Vec::new(),
            }
        };
        Ok(match playable {
            Playable::Scenario(scenario) => {
                let scenario = scenario.with_options(&untuned)?;
                let (base_tuning, watches) = (scenario.tuning(), scenario.files().map(Watch::new).collect());
                let warnings = scenario.level().source().warnings.clone();
                let (session, player) = scenario.with_options(options)?.start_recorded()?;
                Loaded { session, player, base_tuning, is_replay: false, watches, warnings }
            }
            Playable::Snapshot(snapshot) => Loaded {
                player: snapshot.player(),
                ..unscripted(snapshot.start(options)?, &snapshot.start(&untuned)?, false)
            },
            Playable::Replay(replay) => {
                let mut plain = Options::default();
                plain.darkness = options.darkness;
                ensure!(
                    *options == plain,
                    "a replay carries its own tuning, and takes no option but --darkness"
                );
                let session = Session::from_replay(*replay)?;
                unscripted(session.clone(), &session, true)
            }
            _ => bail!("this kind of file cannot be played"),
        })
    }
}

impl Game {
    /// Starts again on the saved level, keeping what was changed in the tuning editor.
    pub(super) fn reload_level(&mut self) {
        // Every watch is asked, so that one save of several files is one reload.
        if self.level_files.iter_mut().map(Watch::changed).filter(|&changed| changed).count() == 0 {
            return;
        }
        let edited = TuningPatch::between(&self.base_tuning, self.sim().requested_tuning());
        let loaded = self.source.read().and_then(|playable| Loaded::of(playable, &self.options)).and_then(
            |mut loaded| {
                loaded.session.edit(Edit::SetTuning { tuning: edited })?;
                Ok(loaded)
            },
        );
        match loaded {
            Ok(Loaded { session, player, base_tuning, watches, warnings, .. }) => {
                let dark = self.session.darkness();
                let helmet = self.view.helmet();
                self.view = View::new(session.sim()).with_scenery(session.scenery());
                self.team = first_team(session.sim());
                self.view.set_helmet(helmet);
                self.view.set_wearer(self.hud.inspected);
                (self.session, self.fresh_player, self.player) = (session, player.clone(), player);
                (self.base_tuning, self.level_files, self.transport) =
                    (base_tuning, watches, Transport::default());
                self.cut();
                self.set_darkness(dark);
                self.notify(Notice::Done("reloaded the level".into()));
                warnings.iter().for_each(|warning| self.fail(warning));
            }
            Err(error) => self.fail(format_args!("{error:#}; the old level stays")),
        }
    }
}
