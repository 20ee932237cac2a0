//! Starting what has been opened, and starting it again when its files have changed.

use std::path::{Path, PathBuf};

use squad_core::Tuning;
use squad_scenario::{Options, Playable, Player, Session, Snapshot, Warning};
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
        let dark = self.session.darkness();
        self.open(playable)?;
        self.set_darkness(dark);
        // The new level's warning matters more than the news that it has loaded.
        let warning = self.hud.notice.take();
        self.notify(Notice::Done("reloaded the level".into()));
        self.hud.notice = warning.or(self.hud.notice.take());
        Ok(())
    }

    /// Plays something else, keeping the player's own tuning, the look and the overlays. On an error the old one stays.
    pub fn open(&mut self, playable: Playable) -> Result<(), Error> {
        let mut next =
            Self::of(Loaded::of(playable, &self.options)?, self.options.clone()).with_hints(self.hints);
        next.view.set_helmet(self.view.helmet());
        next.view.set_wearer(self.hud.inspected);
        next.view.set_look(*self.view.look());
        (next.given_look, next.own_tuning) = (self.given_look, std::mem::take(&mut self.own_tuning));
        next.keep_tuning();
        let fresh = std::mem::replace(&mut next.hud, self.hud.clone());
        (next.hud.notice, next.hud.signs, next.hud.shows_roster) =
            (fresh.notice, fresh.signs, fresh.shows_roster);
        next.dress();
        next.requests.splice(0..0, self.take_requests());
        *self = next;
        Ok(())
    }

    /// How the last run went picks the seed, since the game has no clock to pick one by.
    pub(crate) fn new_run(&mut self) {
        if self.session.descent().is_some_and(|run| run.phase() == descent::Phase::Over) {
            let start =
                Snapshot::descent((self.sim().hash().to_bits() % 100_000) as u32).map_err(Error::from);
            if let Err(error) = start.and_then(|start| self.open(Playable::Snapshot(Box::new(start)))) {
                self.fail(error);
            }
        }
    }

    /// Why the level may not be what its designer meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(crate) fn announce(&mut self, files: Vec<PathBuf>, warnings: Vec<Warning>) {
        self.requests.push(Request::Load { files });
        if !warnings.is_empty() {
            self.fail(Vec::from_iter(warnings.iter().map(ToString::to_string)).join(". Also, "));
        }
        self.warnings = warnings;
        if !self.session.replay().hashes_apply() {
            self.fail("this replay was made under other rules: its hashes no longer apply, and it may play out differently");
        }
    }
}
