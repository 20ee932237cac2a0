//! Running the game forwards and backwards, from the controls or from the recording.

use std::{fmt::Write, time::Duration};

use squad_core::{Aim, Command, Metrics, TICKS_PER_SECOND, Vec2};
use squad_scenario::{Played, Player};
use squad_view::Notice;

use crate::{Clock, Control, Game, pointer::towards};

const SLOW_MOTION: u32 = 5;
const REWIND_SPEED: u64 = 2;
/// Degrees a tick.
const AIM_TURN: f32 = 2.0;

/// How time is running.
#[derive(Debug, Default)]
pub(crate) struct Transport {
    pub paused: bool,
    pub slow: bool,
    /// While a replay is being watched, the player does not steer.
    pub watching_replay: bool,
    rewinding: bool,
    differs: bool,
    clock: Clock,
}

impl Transport {
    pub fn new(watching_replay: bool) -> Self {
        Self { watching_replay, ..Self::default() }
    }

    pub fn blend(&self) -> f32 {
        if self.paused || self.rewinding { 1.0 } else { self.clock.blend() }
    }
}

impl Game {
    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.transport.paused
    }

    pub(crate) fn run_ticks(&mut self, elapsed: Duration) {
        let transport = &mut self.transport;
        transport.rewinding = self.held.holds(Control::Rewind);
        for _ in 0..transport.clock.advance(if transport.slow { elapsed / SLOW_MOTION } else { elapsed }) {
            if self.held.holds(Control::Rewind) {
                self.go_back(REWIND_SPEED);
            } else {
                self.settle();
                if !self.transport.paused {
                    self.tick();
                }
            }
            self.held.end_tick();
        }
    }

    pub(crate) fn single_step(&mut self) {
        self.transport.paused = true;
        self.settle();
        self.tick();
    }

    pub(crate) fn go_back(&mut self, ticks: u64) {
        self.session.seek(self.session.position().saturating_sub(ticks));
        self.history.has_gone_back = true;
        self.cut();
    }

    /// A replay goes back to its start; live play starts the level again, and the recording goes on.
    pub(crate) fn reset(&mut self) {
        self.settle();
        (self.metrics, self.transport.paused) = (Metrics::default(), false);
        if self.transport.watching_replay {
            self.session.seek(0);
        } else {
            self.leave_recording();
            match self.session.reset() {
                Ok(()) => self.restart_scripts(),
                Err(error) => self.fail(error),
            }
        }
        self.cut();
    }

    /// Leaves the recording here, and hands the squad to the player.
    pub(crate) fn take_over(&mut self) {
        self.settle();
        self.leave_recording();
        (self.transport.watching_replay, self.transport.paused) = (false, false);
        self.hud.notice.take_if(|notice| matches!(notice, Notice::Done(_)));
        self.keep_tuning();
    }

    /// Whether the world may be edited now. An edit in the past begins a new history.
    pub(crate) fn may_edit(&mut self) -> bool {
        self.settle();
        if self.transport.watching_replay {
            self.notify(Notice::Done(format!("take over from the replay first ({})", self.hints.take_over)));
        }
        !self.transport.watching_replay
    }

    /// Switches to a manual aim where the squad is already shooting, or back.
    pub(crate) fn toggle_aim(&mut self) {
        let Some(squad) = self.squad() else { return };
        let lane = self
            .session
            .sim()
            .members(squad.id())
            .iter()
            .filter(|agent| agent.has_lane())
            .find_map(|agent| agent.lane());
        let direction = lane.map_or(squad.heading(), |lane| lane.path.end() - squad.anchor());
        self.orders.aim = Some(if self.aim() == Aim::Auto { towards(direction) } else { Aim::Auto });
    }

    pub(crate) fn update_status(&mut self) {
        let Transport { paused, slow, watching_replay, rewinding, differs, .. } = self.transport;
        let (position, end) = (self.session.position(), self.session.replay().ticks());
        let is_past = !watching_replay && position < end;
        let states = [
            (watching_replay, "REPLAY"),
            (rewinding, "REWINDING"),
            (paused, "PAUSED"),
            (slow, "SLOW MOTION"),
            (differs, "DIFFERS FROM THE RECORDING"),
            (is_past && paused, "IN THE PAST"),
            (is_past && !paused && !rewinding, "IN THE PAST: MOVE TO TAKE OVER"),
        ];
        let mut status = self.hud.status.take().unwrap_or_default();
        status.clear();
        status.extend(states.iter().filter(|(on, _)| *on).flat_map(|&(_, word)| [word, "   "]));
        if watching_replay && position == end {
            _ = write!(
                status,
                "END: RESTART ({}) OR PLAY ON ({})   ",
                self.hints.reset, self.hints.take_over
            );
        }
        if !status.is_empty() {
            let seconds = |ticks: u64| ticks as f64 / f64::from(TICKS_PER_SECOND);
            _ = write!(status, "{:.2} s of {:.2}", seconds(position), seconds(end));
            self.hud.status = Some(status);
        }
    }

    fn tick(&mut self) {
        let command = self.command();
        let steered = command.direction != Vec2::ZERO || command.with_shift(false) != Command::default();
        if !self.transport.watching_replay && (steered || self.session.has_edits()) {
            self.leave_recording();
        }
        match self.session.play_recorded() {
            Some(played) => self.transport.differs = played == Played::Different,
            None if self.transport.watching_replay => {
                self.transport.paused = true;
                return;
            }
            None => self.play_live(command, steered),
        }
        self.measure();
        self.view.observe(self.session.sim());
        self.dress();
    }

    fn play_live(&mut self, command: Command, steered: bool) {
        let squad = self.squad().map(|squad| squad.id()).filter(|_| steered);
        squad.into_iter().for_each(|squad| self.player.release(squad));
        if let Err(error) =
            self.player.advance_with(&mut self.session, squad.map(|squad| (squad, command)).as_slice())
        {
            self.player = Player::default();
            self.fail(error);
        }
    }

    fn command(&mut self) -> Command {
        let (direction, turn) = (self.held.direction(self.aim() != Aim::Auto), self.held.turn());
        if let Aim::Manual(degrees) = self.aim()
            && turn != 0.0
        {
            self.orders.aim = Some(Aim::Manual((degrees + turn * AIM_TURN).rem_euclid(360.0)));
        }
        let mut command = std::mem::take(&mut self.orders).with_shift(self.held.holds(Control::OtherPace));
        command.direction = direction;
        command
    }

    /// The aim that the squad has, or is about to have.
    pub(crate) fn aim(&self) -> Aim {
        self.orders.aim.or(self.squad().map(|squad| squad.aim())).unwrap_or_default()
    }

    pub(crate) fn cut(&mut self) {
        self.orders = Command::default();
        self.view.cut_to(self.session.sim());
        self.dress();
    }
}
