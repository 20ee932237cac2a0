//! Starting what has been opened, and starting it again when its files have changed.

use std::path::{Path, PathBuf};

use squad_core::Tuning;
use squad_scenario::{Options, Playable, Player, Session, Snapshot, TuningPatch, Warning};
use squad_view::Notice;

use crate::{Game, Request};

/// Why something cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scenario, or an option laid over it, is at fault.
    #[error(transparent)]
    Scenario(#[from] squad_scenario::Error),
    /// Something would have changed a replay's rules.
    #[error("a replay carries its own tuning, and takes no option but --darkness")]
    ReplayOptions,
    /// The options name a tuning file.
    #[error("the game reads no files; give it `Options::preloaded`")]
    TuningFile,
    /// It is something with no squad, such as a span world.
    #[error("this kind of file has no squad to play")]
    NoSquad,
}

pub(crate) struct Loaded {
    pub session: Session,
    pub player: Player,
    /// The tuning under the options' `set`.
    pub base_tuning: Tuning,
    pub is_replay: bool,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
}

impl Loaded {
    pub fn of(playable: Playable, options: &Options) -> Result<Self, Error> {
        if options.tuning.is_some() {
            return Err(Error::TuningFile);
        }
        let mut untuned = options.clone();
        untuned.set.clear();
        let unscripted = |session: Session, base: &Session, is_replay| Loaded {
            session,
            player: Player::default(),
            base_tuning: base.sim().inspect().requested_tuning().clone(),
            is_replay,
            files: Vec::new(),
            warnings: Vec::new(),
        };
        Ok(match playable {
            Playable::Scenario(scenario) => {
                let scenario = scenario.with_options(&untuned)?;
                let (base_tuning, files) =
                    (scenario.tuning(), scenario.files().map(Path::to_owned).collect());
                let warnings = scenario.warnings();
                let (session, player) = scenario.with_options(options)?.start_recorded()?;
                Loaded { session, player, base_tuning, is_replay: false, files, warnings }
            }
            Playable::Snapshot(snapshot) => Loaded {
                player: snapshot.player(),
                ..unscripted(snapshot.start(options)?, &snapshot.start(&untuned)?, false)
            },
            Playable::Replay(replay) => {
                let mut plain = Options::default();
                plain.darkness = options.darkness;
                if *options != plain {
                    return Err(Error::ReplayOptions);
                }
                let session = Session::from_replay(*replay)?;
                unscripted(session.clone(), &session, true)
            }
            _ => return Err(Error::NoSquad),
        })
    }
}

impl Game {
    /// Starts again on a level that has changed, keeping the tuning and how it is shown. On an error the old one stays.
    pub fn reload(&mut self, playable: Playable) -> Result<(), Error> {
        self.replace(playable)?;
        // The new level's warning matters more than the news that it has loaded.
        let warning = self.hud.notice.take();
        self.notify(Notice::Done("reloaded the level".into()));
        self.hud.notice = warning.or(self.hud.notice.take());
        Ok(())
    }

    fn replace(&mut self, playable: Playable) -> Result<(), Error> {
        let mut loaded = Loaded::of(playable, &self.options)?;
        let tuning = TuningPatch::between(&self.base_tuning, self.sim().inspect().requested_tuning());
        loaded.session.edit(tuning.into()).map_err(squad_scenario::Error::from)?;

        let mut next = Self::of(loaded, self.options.clone()).with_hints(self.hints);
        next.view.set_helmet(self.view.helmet());
        next.view.set_wearer(self.hud.inspected);
        next.view.set_look(*self.view.look());
        next.given_look = self.given_look;
        next.set_darkness(self.session.darkness());
        let fresh = std::mem::replace(&mut next.hud, self.hud.clone());
        (next.hud.notice, next.hud.headlines, next.hud.signs) = (fresh.notice, fresh.headlines, fresh.signs);
        next.requests.splice(0..0, self.take_requests());
        *self = next;
        Ok(())
    }

    /// How the last run went picks the seed, since the game has no clock to pick one by.
    pub(crate) fn new_run(&mut self) {
        if self.session.descent().is_some_and(|run| run.phase() == descent::Phase::Over) {
            let start =
                Snapshot::descent((self.sim().hash().to_bits() % 100_000) as u32).map_err(Error::from);
            if let Err(error) = start.and_then(|start| self.replace(Playable::Snapshot(Box::new(start)))) {
                self.fail(error);
            }
        }
    }

    pub(crate) fn announce(&mut self, files: Vec<PathBuf>, warnings: &[Warning]) {
        self.requests.push(Request::Load { files });
        // Only the last notice stays on the screen, and the first warning is the likeliest cause of the rest.
        warnings.iter().rev().for_each(|warning| self.fail(warning));
        if !self.session.replay().hashes_apply() {
            self.fail("this replay was made under other rules: its hashes no longer apply, and it may play out differently");
        }
    }
}
