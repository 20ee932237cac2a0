//! One sitting at the game: what is being played, how time runs, and what is on the screen.

use std::{fmt::Display, time::Duration};

use json_file::Printable;
use squad_core::{Command, Fire, Metrics, Param, Sim, Squad, TeamId, Tuning};
use squad_scenario::{Options, Playable, Player, Session, Warning};
use squad_view::{Frame, Helmet, Hud, Look, Notice, View};

use crate::{
    Action, Control, Error, Request, SaveKind, history::History, input::Held, load::Loaded, pointer::Grip,
    time::Transport,
};

const NOTICE_TIME: Duration = Duration::from_secs(4);

/// A frontend's words for its own keys, which the game shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// The lines at the bottom of the picture.
    pub main_keys: &'static [&'static str],
    /// The lines that [`Action::Help`] puts in their place.
    pub all_keys: &'static [&'static str],
    /// The key for [`Action::TakeOver`].
    pub take_over: &'static str,
    /// The key for [`Action::Reset`].
    pub reset: &'static str,
    /// The key for [`Action::NewRun`].
    pub new_run: &'static str,
}

/// A level, a scenario, a snapshot or a replay, being played.
#[derive(Debug)]
pub struct Game {
    pub(crate) session: Session,
    pub(crate) player: Player,
    /// The scripts as they were at the start, for a reset.
    pub(crate) fresh_player: Player,
    pub(crate) options: Options,
    /// The tuning under the options' `set`.
    pub(crate) base_tuning: Tuning,
    /// The look as the frontend last gave it, before the editor's changes.
    pub(crate) given_look: Look,
    /// The team of the first squad at the start.
    pub(crate) team: Option<TeamId>,
    pub(crate) transport: Transport,
    pub(crate) held: Held,
    pub(crate) grip: Grip,
    /// Orders that were given since the last tick.
    pub(crate) orders: Command,
    pub(crate) metrics: Metrics,
    pub(crate) view: View,
    pub(crate) hud: Hud,
    pub(crate) stage: descent::Stage,
    pub(crate) history: History,
    /// The parameters that the player has set. They outlast going back, and opening something else.
    pub(crate) own_tuning: Vec<(Param, f32)>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) hints: Hints,
    since_notice: Duration,
    pub(crate) requests: Vec<Request>,
}

impl Game {
    /// Starts to play. The options name no tuning file: see [`Options::preloaded`].
    pub fn new(playable: Playable, options: &Options) -> Result<Self, Error> {
        Ok(Self::of(Loaded::of(playable, options)?, options.clone()))
    }

    pub(crate) fn of(loaded: Loaded, options: Options) -> Self {
        let Loaded { session, player, base_tuning, is_replay, files, warnings } = loaded;
        let mut game = Self {
            view: View::new(session.sim()).with_scenery(session.scenery()),
            team: session.sim().squads().first().map(Squad::team),
            transport: Transport::new(is_replay),
            fresh_player: if is_replay { rest_of_the_cast(&session) } else { player.clone() },
            session,
            player,
            options,
            base_tuning,
            given_look: Look::default(),
            held: Held::default(),
            grip: Grip::default(),
            orders: Command::default(),
            metrics: Metrics::default(),
            hud: Hud::default(),
            stage: descent::Stage::default(),
            history: History::default(),
            own_tuning: Vec::new(),
            warnings: Vec::new(),
            hints: Hints::default(),
            since_notice: Duration::ZERO,
            requests: Vec::new(),
        };
        game.hud.marks_goal = true;
        game.set_darkness(game.options.darkness.unwrap_or(game.session.darkness()));
        game.dress();
        game.announce(files, warnings);
        game
    }

    /// The same game, reminding the player of these keys.
    #[must_use]
    pub fn with_hints(mut self, hints: Hints) -> Self {
        (self.hints, self.hud.reminder) = (hints, hints.main_keys);
        self
    }

    /// Does one thing.
    pub fn act(&mut self, action: Action) {
        match action {
            Action::Reset => self.reset(),
            Action::ToggleAim => self.toggle_aim(),
            Action::CycleTarget => self.orders.cycle = true,
            Action::ToggleFire => {
                let is_held = self.orders.fire.or(self.squad().map(Squad::fire)) == Some(Fire::Hold);
                self.orders.fire = Some(if is_held { Fire::Free } else { Fire::Hold });
            }
            Action::Form(formation) => self.orders.formation = Some(formation),
            Action::Weapon => self.change_weapon(),
            Action::Toggle(overlay) => self.toggle(overlay),
            Action::ToggleAll => self.toggle_all(),
            Action::Inspect => self.inspect_next(),
            Action::Help => {
                self.unhide();
                let Hints { main_keys, all_keys, .. } = self.hints;
                self.hud.reminder = if self.hud.reminder == main_keys { all_keys } else { main_keys };
            }
            Action::Darkness => self.set_darkness(!self.session.darkness()),
            Action::Helmet => self.view.set_helmet(match self.view.helmet() {
                None => Some(Helmet::Inset),
                Some(Helmet::Inset) => Some(Helmet::Full),
                Some(_) => None,
            }),
            Action::PickParam(offset) => self.pick_param(offset),
            Action::AdjustParam(steps) => self.adjust_param(steps),
            Action::SaveTuning => self.save_tuning(),
            Action::SaveReplay => self.save(SaveKind::Replay, self.session.replay().to_bytes()),
            Action::Pause => self.transport.paused ^= true,
            Action::SlowMotion => self.transport.slow ^= true,
            Action::StepOn => self.single_step(),
            Action::StepBack => {
                self.transport.paused = true;
                self.go_back(1);
                self.settle();
            }
            Action::TakeOver => self.take_over(),
            Action::NewRun => self.new_run(),
            Action::Dismiss => _ = self.dismiss(),
            Action::RestoreTuning => self.restore_tuning(),
        }
    }

    /// Says which controls are down from now on. One that is let go before the next tick still counts for that tick.
    pub fn hold(&mut self, controls: impl IntoIterator<Item = Control>) {
        self.held.set(controls);
    }

    /// Lets go of every control and the pointer. A frontend that has lost the focus never hears them come up.
    pub fn let_go(&mut self) {
        self.hold([]);
        self.loosen_grip();
    }

    /// Lets real time pass. Of a stall, no more than a tenth of a second is made up.
    pub fn advance(&mut self, elapsed: Duration) {
        self.since_notice = self.since_notice.saturating_add(elapsed);
        if self.since_notice > NOTICE_TIME && matches!(self.hud.notice, Some(Notice::Done(_))) {
            self.hud.notice = None;
        }
        self.run_ticks(elapsed);
    }

    /// Gives the metrics overlay the time from one frame to the next, and how much of it [`Game::advance`] took.
    pub fn report_timing(&mut self, frame: Duration, simulation: Duration) {
        // Smoothed, so that the figures can be read.
        let smooth = |old: Duration, new: Duration| old - old / 16 + new / 16;
        let timing = self.hud.timing.get_or_insert_default();
        (timing.frame, timing.simulation) =
            (smooth(timing.frame, frame), smooth(timing.simulation, simulation));
    }

    /// Fills a frame with the picture at this many times its size, from 1 to 16. The text needs 2 or more to fit.
    pub fn draw(&mut self, screen: &mut Frame, scale: u8) {
        self.update_status();
        self.hud.scale = Some(scale);
        self.view.draw_with_hud(self.session.sim(), self.transport.blend(), &self.metrics, &self.hud, screen);
    }

    /// What the game has asked for since the last call.
    pub fn take_requests(&mut self) -> impl Iterator<Item = Request> + use<> {
        std::mem::take(&mut self.requests).into_iter()
    }

    /// Shows a message. A fault stays on the screen until another message takes its place.
    pub fn notify(&mut self, notice: Notice) {
        let notice = match notice {
            Notice::Done(text) => Notice::Done(Printable(text).to_string()),
            Notice::Fault(text) => Notice::Fault(Printable(text).to_string()),
            other => other,
        };
        self.requests.push(Request::Tell { notice: notice.clone() });
        (self.hud.notice, self.since_notice) = (Some(notice), Duration::ZERO);
    }

    /// The simulation and its recording.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The squad that the player steers. When their team has fallen, the camera goes on with an enemy, and there is none.
    pub fn squad(&self) -> Option<&Squad> {
        let is_own = |squad: &&Squad| {
            squad.id().number() == 0 || !self.sim().inspect().has_teams() || Some(squad.team()) == self.team
        };
        self.view.followed(self.session.sim()).filter(is_own)
    }

    pub(crate) fn sim(&self) -> &Sim {
        self.session.sim()
    }

    pub(crate) fn set_darkness(&mut self, dark: bool) {
        self.session.set_darkness(dark);
        self.view.set_darkness(dark, self.session.sim());
    }

    pub(crate) fn save(&mut self, kind: SaveKind, bytes: Result<Vec<u8>, impl Display>) {
        match bytes {
            Ok(bytes) => self.requests.push(Request::Save { kind, bytes }),
            Err(error) => self.fail(error),
        }
    }

    pub(crate) fn fail(&mut self, fault: impl Display) {
        self.notify(Notice::Fault(fault.to_string()));
    }
}

/// After a replay has been taken over and reset, the other squads do again what they were recorded to do.
fn rest_of_the_cast(session: &Session) -> Player {
    let mut player = Player::of_recording(session.replay());
    session.sim().squads().first().into_iter().for_each(|squad| player.release(squad.id()));
    player
}
