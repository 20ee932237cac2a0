//! One sitting at the game: what is being played, how time runs, and what is on the screen.

mod source;
#[cfg(test)]
mod tests;
mod time;
mod tuning;
mod weapons;

use std::time::{Duration, Instant};

use squad_core::{Agent, Command, Fire, Metrics, Sim, Squad, TeamId, Tuning};
use squad_scenario::{Options, Playable, Player, Printable, Session};
use squad_view::{Frame, Helmet, Hud, Notice, View};

pub use self::source::Source;
use self::{source::Loaded, time::Transport};
use crate::{
    controls::{self, Action},
    files::{self, WATCH_INTERVAL, Watch},
    keyboard::{Keyboard, Press},
    window::Screen,
};

const NOTICE_TIME: Duration = Duration::from_secs(4);

pub struct Game {
    source: Source,
    level_files: Vec<Watch>,
    session: Session,
    player: Player,
    /// The scripts as they were at the start, for a reset.
    fresh_player: Player,
    options: Options,
    /// The tuning under the tuning file and `--set`.
    base_tuning: Tuning,
    tuning_file: Option<Watch>,
    /// The team of the first squad at the start.
    team: TeamId,
    transport: Transport,
    /// Orders that were given since the last tick.
    orders: Command,
    metrics: Metrics,
    view: View,
    hud: Hud,
    since_notice: Duration,
    since_watch: Duration,
}

impl Game {
    pub fn start(source: Source, playable: Playable, options: Options) -> anyhow::Result<Self> {
        let Loaded { session, player, base_tuning, is_replay, watches, warnings } =
            Loaded::of(playable, &options)?;
        let mut game = Self {
            source,
            level_files: watches,
            view: View::new(session.sim()).with_scenery(session.scenery()),
            tuning_file: options.tuning.as_deref().map(Watch::new),
            team: first_team(session.sim()),
            transport: Transport::new(is_replay),
            fresh_player: player.clone(),
            session,
            player,
            options,
            base_tuning,
            orders: Command::default(),
            metrics: Metrics::default(),
            hud: Hud::default(),
            since_notice: Duration::ZERO,
            since_watch: Duration::ZERO,
        };
        game.hud.reminder = controls::REMINDER;
        game.set_darkness(game.options.darkness.unwrap_or(game.session.darkness()));
        warnings.iter().for_each(|warning| game.fail(warning));
        if !game.session.replay().hashes_apply() {
            game.fail("this replay was made under other rules: its hashes no longer apply, and it may play out differently");
        }
        Ok(game)
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Helmet => self.view.set_helmet(match self.view.helmet() {
                None => Some(Helmet::Inset),
                Some(Helmet::Inset) => Some(Helmet::Full),
                Some(_) => None,
            }),
            Action::Reset => self.reset(),
            Action::ToggleAim => self.toggle_aim(),
            Action::CycleTarget => self.orders.cycle = true,
            Action::ToggleFire => {
                let is_held = self.orders.fire.or(self.squad().map(Squad::fire)) == Some(Fire::Hold);
                self.orders.fire = Some(if is_held { Fire::Free } else { Fire::Hold });
            }
            Action::Form(formation) => self.orders.formation = Some(formation),
            Action::Toggle(overlay) if self.hud.overlays.contains(&overlay) => {
                self.hud.overlays.retain(|&on| on != overlay)
            }
            Action::Toggle(overlay) => self.hud.overlays.push(overlay),
            Action::PickParam(offset) => self.pick_param(offset),
            Action::AdjustParam(steps) => self.adjust_param(steps),
            Action::SaveTuning => self.save_tuning(),
            Action::SaveReplay => self.save_replay(),
            Action::Inspect => {
                let mut ids = self.squad().map_or(&[][..], Squad::agents).iter().map(Agent::id);
                self.hud.inspected = ids.find(|&id| Some(id) > self.hud.inspected);
                self.view.set_wearer(self.hud.inspected);
            }
            Action::Pause => self.transport.paused ^= true,
            Action::SlowMotion => self.transport.slow ^= true,
            Action::StepOn => self.single_step(),
            Action::StepBack => {
                self.transport.paused = true;
                self.go_back(1);
            }
            Action::Darkness => self.set_darkness(!self.session.darkness()),
            Action::Weapon => self.change_weapon(),
            Action::TakeOver => self.take_over(),
            Action::Help if self.hud.reminder == controls::REMINDER => self.hud.reminder = controls::ALL_KEYS,
            Action::Help => self.hud.reminder = controls::REMINDER,
        }
    }

    fn sim(&self) -> &Sim {
        self.session.sim()
    }

    /// The squad that the keys steer. When the player's team has fallen, the camera goes on with an enemy, and there is none.
    fn squad(&self) -> Option<&Squad> {
        let is_own =
            |squad: &&Squad| squad.id().number() == 0 || !self.sim().has_teams() || squad.team() == self.team;
        self.view.followed(self.session.sim()).filter(is_own)
    }

    fn set_darkness(&mut self, dark: bool) {
        self.session.set_darkness(dark);
        self.view.set_darkness(dark, self.session.sim());
    }

    fn save_replay(&mut self) {
        let path = files::unused_name("squad-replay");
        let saved = self.session.replay().save(&path);
        self.report(saved.map(|()| format!("saved the replay; play it with `squad {}`", path.display())));
    }

    fn report(&mut self, outcome: Result<String, impl std::fmt::Display>) {
        match outcome {
            Ok(done) => self.notify(Notice::Done(Printable(done).to_string())),
            Err(fault) => self.fail(fault),
        }
    }

    /// A fault stays on the screen until another notice takes its place.
    fn fail(&mut self, fault: impl std::fmt::Display) {
        self.notify(Notice::Fault(Printable(fault).to_string()));
    }

    fn notify(&mut self, notice: Notice) {
        if let Notice::Done(text) | Notice::Fault(text) = &notice {
            _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{text}\n").as_bytes());
        }
        (self.hud.notice, self.since_notice) = (Some(notice), Duration::ZERO);
    }
}

fn first_team(sim: &Sim) -> TeamId {
    sim.squads().first().map(Squad::team).unwrap_or_default()
}

impl Screen for Game {
    fn press(&mut self, press: Press) {
        controls::action(press).into_iter().for_each(|action| self.act(action));
    }

    fn update(&mut self, elapsed: Duration, keyboard: &mut Keyboard) {
        self.since_notice += elapsed;
        if self.since_notice > NOTICE_TIME && matches!(self.hud.notice, Some(Notice::Done(_))) {
            self.hud.notice = None;
        }
        self.since_watch += elapsed;
        if self.since_watch > WATCH_INTERVAL {
            self.since_watch = Duration::ZERO;
            self.reload_tuning();
            self.reload_level();
        }

        let began = Instant::now();
        self.run_ticks(elapsed, keyboard);
        // Smoothed, so that the figures can be read.
        let timing = self.hud.timing.get_or_insert_default();
        timing.frame = (timing.frame * 15 + elapsed) / 16;
        timing.simulation = (timing.simulation * 15 + began.elapsed()) / 16;
    }

    fn draw(&mut self, screen: &mut Frame) {
        self.update_status();
        self.view.draw_with_hud(self.session.sim(), self.transport.blend(), &self.metrics, &self.hud, screen);
    }
}
