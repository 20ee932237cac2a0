//! The game on a desktop: it is given the keys and the time, and its files are saved and watched.

use std::{
    fmt::Display,
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::ensure;
use squad_core::Vec2;
use squad_game::{Game, Pointer, Request, SaveKind};
use squad_scenario::{Level, LevelOptions, Options, Playable, Scenario, TuningPatch, read_json};
use squad_view::{Frame, Look, Notice};

use crate::{
    controls,
    files::{self, WATCH_INTERVAL, Watch},
    keyboard::{Keyboard, Press},
    window::Screen,
};

#[derive(Default)]
pub struct Source {
    /// The station if there is none.
    pub file: Option<PathBuf>,
    pub level: LevelOptions,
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

pub struct Play {
    game: Game,
    source: Source,
    /// The `--set` flags, which override the tuning file.
    overrides: Vec<TuningPatch>,
    level_files: Vec<Watch>,
    tuning_file: Option<Watch>,
    look_file: Option<Watch>,
    since_watch: Duration,
}

impl Play {
    pub fn start(
        source: Source,
        playable: Playable,
        options: Options,
        look: Option<PathBuf>,
    ) -> anyhow::Result<Self> {
        let mut game = Game::new(playable, &options.preloaded()?)?.with_hints(controls::HINTS);
        if let Some(path) = &look {
            game.set_look(read_json(path)?);
        }
        let mut play = Self {
            game,
            source,
            level_files: Vec::new(),
            tuning_file: options.tuning.as_deref().map(Watch::new),
            look_file: look.as_deref().map(Watch::new),
            overrides: options.set,
            since_watch: Duration::ZERO,
        };
        play.serve_requests();
        Ok(play)
    }

    fn serve_requests(&mut self) {
        for request in self.game.take_requests() {
            match request {
                Request::Save { kind, bytes } => {
                    let saved = self.save(kind, &bytes);
                    self.game
                        .notify(saved.map_or_else(|error| Notice::Fault(error.to_string()), Notice::Done));
                }
                Request::Load { files } => {
                    self.level_files = files.iter().map(|path| Watch::new(path)).collect()
                }
                Request::Tell { notice: Notice::Done(text) | Notice::Fault(text) } => {
                    _ = writeln!(std::io::stderr(), "{text}");
                }
                _ => {}
            }
        }
    }

    /// A tuning or a look goes back to its file. If it has none, or that is broken and so holds unfinished work, it goes
    /// to a new one, as a replay always does.
    fn save(&mut self, kind: SaveKind, bytes: &[u8]) -> Result<String, json_file::Error> {
        let (watch, is_sound, flag): (_, fn(&Path) -> bool, _) = match kind {
            SaveKind::Tuning => (&mut self.tuning_file, |path| TuningPatch::load(path).is_ok(), "--tuning "),
            SaveKind::Look => (&mut self.look_file, |path| read_json::<Look>(path).is_ok(), "--look "),
            _ => (&mut None, |_| false, ""),
        };
        let known = watch.as_ref().map(Watch::path).filter(|path| is_sound(path)).map(Path::to_owned);
        let path = known.unwrap_or_else(|| files::unused_name(&format!("squad-{}", kind.name())));
        json_file::write_whole(&path, |file| file.write_all(bytes))?;
        *watch = Some(Watch::new(&path));
        Ok(format!("saved the {}; start with it by `squad {flag}{}`", kind.name(), path.display()))
    }

    fn reload_what_was_saved(&mut self) {
        if let Some(path) = self.tuning_file.as_mut().and_then(Watch::path_if_changed) {
            let reloaded = TuningPatch::load(path)
                .map_err(Into::into)
                .and_then(|file| self.game.set_tuning([&[file], &self.overrides[..]].concat()));
            self.report_reload("tuning", reloaded);
        }
        if let Some(path) = self.look_file.as_mut().and_then(Watch::path_if_changed) {
            let reloaded = read_json(path).map(|look| self.game.set_look(look));
            self.report_reload("look", reloaded);
        }
        // Every watch is asked, so that one save of several files is one reload.
        if self.level_files.iter_mut().filter_map(Watch::path_if_changed).count() > 0
            && let Err(error) = self.source.read().and_then(|playable| Ok(self.game.reload(playable)?))
        {
            self.game.notify(Notice::Fault(format!("{error:#}; the old level stays")));
        }
    }

    fn report_reload(&mut self, what: &str, outcome: Result<(), impl Display>) {
        self.game.notify(match outcome {
            Ok(()) => Notice::Done(format!("reloaded the {what}")),
            Err(error) => Notice::Fault(format!("{error}; the old values stay")),
        });
    }
}

impl Screen for Play {
    fn press(&mut self, press: Press) {
        if let Some(action) = controls::action(press) {
            self.game.act(action);
            self.serve_requests();
        }
    }

    fn point(&mut self, pointer: Pointer, place: Vec2) {
        self.game.point(pointer, place);
    }

    fn dismiss(&mut self) -> bool {
        self.game.dismiss()
    }

    fn lose_focus(&mut self) {
        self.game.let_go();
    }

    fn update(&mut self, elapsed: Duration, keyboard: &mut Keyboard) {
        self.serve_requests();
        self.since_watch += elapsed;
        if self.since_watch > WATCH_INTERVAL {
            self.since_watch = Duration::ZERO;
            self.reload_what_was_saved();
        }
        // The first call passes on the taps of this frame, and the second what is still down.
        self.game.hold(controls::held(keyboard));
        keyboard.end_tick();
        self.game.hold(controls::held(keyboard));
        let began = Instant::now();
        self.game.advance(elapsed);
        self.game.report_timing(elapsed, began.elapsed());
    }

    fn draw(&mut self, screen: &mut Frame, scale: u8) {
        self.game.draw(screen, scale);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use squad_core::Param;
    use squad_game::Action;

    use super::*;

    fn open(source: Source, options: Options, look: Option<PathBuf>) -> Play {
        let playable = source.read().unwrap();
        Play::start(source, playable, options, look).unwrap()
    }

    /// Saves a file as an editor would, and returns the fault that the game then shows, if any.
    fn save(play: &mut Play, path: &Path, text: &str) -> Option<String> {
        fs::write(path, text).unwrap();
        play.update(Duration::from_secs(1), &mut Keyboard::default());
        play.game.take_requests().collect::<Vec<_>>().into_iter().find_map(|request| match request {
            Request::Tell { notice: Notice::Fault(text) } => Some(text),
            _ => None,
        })
    }

    #[test]
    fn a_saved_tuning_file_is_reloaded_and_a_broken_one_leaves_the_old_values() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tuning.json");
        fs::write(&path, r#"{"damage": 1}"#).unwrap();
        let mut options = Options::default();
        options.tuning = Some(path.clone());
        let mut play = open(Source::default(), options, None);
        let mut damage_after_saving = |text: &str| {
            let fault = save(&mut play, &path, text);
            (play.game.session().sim().tuning().get(Param::Damage), fault)
        };

        assert_eq!(damage_after_saving(r#"{"damage": 40}"#), (40.0, None));
        let (damage, fault) = damage_after_saving(r#"{"damage": -500}"#);
        assert!(damage == 40.0 && fault.unwrap().contains("damage must be from 0"));
        assert_eq!(damage_after_saving("{}"), (12.0, None));
    }

    #[test]
    fn a_saved_level_is_reloaded_and_a_broken_one_leaves_the_old_level() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.txt");
        fs::write(&path, "S.....").unwrap();
        let mut play =
            open(Source { file: Some(path.clone()), ..Source::default() }, Options::default(), None);
        [Action::PickParam(1), Action::AdjustParam(1)].into_iter().for_each(|action| play.game.act(action));
        for (text, width, is_fault) in [("S.......", 8, false), ("S..?", 8, true), ("S........T", 10, false)]
        {
            let fault = save(&mut play, &path, text);
            let sim = play.game.session().sim();
            assert_eq!((sim.grid().width(), fault.is_some()), (width, is_fault));
            assert_eq!(sim.tuning().get(Param::MoveSpeed), 2.1);
        }
    }

    #[test]
    fn a_saved_look_is_reloaded_and_a_broken_one_leaves_the_old_picture() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("look.json");
        fs::write(&path, "{}").unwrap();
        let mut play = open(Source::default(), Options::default(), Some(path.clone()));
        [Action::Pause, Action::ToggleAll, Action::ToggleAll]
            .into_iter()
            .for_each(|action| play.game.act(action));
        let [plain, red, broken] =
            ["{ }", r##"{"glow_color": "#ff0000"}"##, r#"{"glow_color": 1}"#].map(|text| {
                let (fault, mut picture) = (save(&mut play, &path, text), Frame::new(0, 0));
                play.draw(&mut picture, 1);
                (picture, fault)
            });
        assert!(plain.0 != red.0 && red.0 == broken.0 && red.1.is_none() && broken.1.is_some());
    }
}
