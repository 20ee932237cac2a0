//! The game for a web page. The scripts in `page` give it the keys, the pointer, the time and the files.

mod files;
mod keys;
mod source;
mod state;

use std::time::Duration;

use squad_core::{Param, Vec2};
use squad_game::{Game, Pointer, Request};
use squad_scenario::{Options, Playable};
use squad_view::{Frame, HEIGHT, LookParam, Notice, WIDTH};
use wasm_bindgen::prelude::*;

pub use self::files::Files;
use self::{files::Opened, source::Source};

/// The picture is drawn at twice its size, which the text needs. The browser enlarges it from there.
const SCALE: u8 = 2;

/// What a mouse or a finger has done, as [`Pointer`] has it.
#[wasm_bindgen]
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is the `Pointer` of the same name")]
pub enum Gesture {
    Moved,
    Down,
    Up,
    Lifted,
    Sent,
}

/// A file to be downloaded.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone, Debug)]
pub struct Download {
    /// Its name.
    pub name: String,
    /// What is in it.
    pub bytes: Vec<u8>,
}

/// The game on a page.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Page {
    game: Game,
    /// `None` while a sample is played.
    source: Option<Source>,
    /// The keys that are down, as `KeyboardEvent.code` names them.
    down: Vec<String>,
    frame: Frame,
    /// The frame in a canvas's order of bytes.
    rgba: Vec<u32>,
}

#[wasm_bindgen]
impl Page {
    /// Starts on the station.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, String> {
        let game = Game::new(source::sample("station", 0)?, &Options::default())
            .map_err(|error| error.to_string())?;
        let game = game.with_hints(keys::HINTS).with_words_left_out();
        Ok(Self { game, source: None, down: Vec::new(), frame: Frame::new(0, 0), rgba: Vec::new() })
    }

    /// Changes to `station`, `descent`, `mixed`, `crew`, `skirmish` or `battle`, and says whether it could.
    pub fn open_sample(&mut self, name: &str, seed: u32) -> bool {
        let has_changed = self.change_to(source::sample(name, seed));
        self.source.take_if(|_| has_changed);
        has_changed
    }

    /// Takes whatever some files hold, and says whether something else is now being played. After a fault, the game goes on.
    pub fn open_files(&mut self, files: Files) -> bool {
        let Opened { playable, tuning, look, notes } = match files.open() {
            Ok(opened) => opened,
            Err(fault) => return self.change_to(Err(fault)),
        };
        let mut has_changed = false;
        match playable {
            Some((path, playable)) => {
                let source = Source::new(files, path, notes, &playable);
                has_changed = self.change_to(Ok(playable));
                self.source = if has_changed { Some(source) } else { self.source.take() };
            }
            None if notes.is_empty() => self.game.notify(Notice::Done("took the values in that file".into())),
            None => self.fail(notes.join(". Also, ")),
        }
        look.into_iter().for_each(|look| self.game.set_look(look));
        if let Some(Err(error)) = tuning.map(|tuning| self.game.set_tuning(vec![tuning])) {
            self.fail(error.to_string());
        }
        has_changed
    }

    /// Opens the player's level again with a layer of walls, objects for the start and the targets, and scattered targets.
    /// An empty name is no choice.
    pub fn choose(&mut self, walls: String, start: String, targets: String, scatter: u32) -> bool {
        self.source
            .as_ref()
            .map(|source| source.reopen([walls, start, targets], scatter))
            .is_some_and(|level| self.change_to(level))
    }

    /// The player's file, its warnings and what can be chosen in it, as JSON. It is `null` while a sample is played.
    pub fn source(&self) -> String {
        serde_json::json!(self.source.as_ref().map(|source| source.describe(&self.game))).to_string()
    }

    /// All that is shown outside the canvas, as JSON.
    pub fn state(&mut self) -> String {
        state::of(&mut self.game).to_string()
    }

    /// Every parameter with its range, as JSON.
    pub fn parameters(&self) -> String {
        state::parameters().to_string()
    }

    /// Sets a parameter of the rules or of the look.
    pub fn set(&mut self, name: &str, value: f32) {
        Param::from_name(name).into_iter().for_each(|param| self.game.set_param(param, value));
        LookParam::ALL
            .iter()
            .filter(|it| it.name() == name)
            .for_each(|&param| self.game.set_look_param(param, value));
    }

    /// Does what a button stands for.
    pub fn press(&mut self, button: &str) {
        keys::button(button).into_iter().for_each(|action| self.game.act(action));
    }

    /// Sends the squad to one of the lift's offers.
    pub fn take_offer(&mut self, index: usize) {
        self.game.report().offers.get(index).into_iter().for_each(|&(_, stand)| self.game.send(stand));
    }

    /// Shows a fault of the page's own.
    pub fn fail(&mut self, fault: String) {
        self.game.notify(Notice::Fault(fault));
    }

    /// Takes a key that went down, and says whether it is the game's.
    pub fn key_down(&mut self, code: &str, is_repeat: bool) -> bool {
        if let Some(action) = keys::action(code) {
            if !is_repeat || action.repeats() {
                self.game.act(action);
            }
            return true;
        }
        let is_control = keys::control(code).is_some();
        if is_control && !self.down.iter().any(|down| down == code) {
            self.down.push(code.to_owned());
            self.hold();
        }
        is_control
    }

    /// Takes a key that came up.
    pub fn key_up(&mut self, code: &str) {
        self.down.retain(|down| down != code);
        self.hold();
    }

    /// Lets go of every key and the pointer.
    pub fn let_go(&mut self) {
        self.down.clear();
        self.game.let_go();
    }

    /// Takes a gesture at a place in the canvas, where each side is from 0 to 1.
    pub fn point(&mut self, gesture: Gesture, x: f32, y: f32) {
        let pointer = match gesture {
            Gesture::Moved => Pointer::Moved,
            Gesture::Down => Pointer::Down,
            Gesture::Up => Pointer::Up,
            Gesture::Lifted => Pointer::Lifted,
            Gesture::Sent => Pointer::Sent,
        };
        self.game.point(pointer, Vec2::new(x * f32::from(WIDTH), y * f32::from(HEIGHT)));
    }

    /// Lets milliseconds pass.
    pub fn advance(&mut self, elapsed: f64) {
        self.game.advance(duration(elapsed));
    }

    /// Takes the milliseconds from one frame to the next, and those that [`Page::advance`] took.
    pub fn report_timing(&mut self, frame: f64, simulation: f64) {
        self.game.report_timing(duration(frame), duration(simulation));
    }

    /// Draws a frame, and returns where in the module's memory its 960×540 pixels of red, green, blue and alpha are.
    pub fn draw(&mut self) -> *const u32 {
        self.game.draw(&mut self.frame, SCALE);
        self.rgba.clear();
        let reordered = |&pixel: &u32| (pixel << 8 | 0xFF).to_be();
        self.rgba.extend(self.frame.pixels().iter().map(reordered));
        self.rgba.as_ptr()
    }

    /// What is to be downloaded since the last call.
    pub fn take_downloads(&mut self) -> Vec<Download> {
        let download = |request| match request {
            Request::Save { kind, bytes } => {
                Some(Download { name: format!("squad-{}.json", kind.name()), bytes })
            }
            _ => None,
        };
        self.game.take_requests().filter_map(download).collect()
    }
}

impl Page {
    fn hold(&mut self) {
        self.game.hold(self.down.iter().filter_map(|code| keys::control(code)));
    }

    fn change_to(&mut self, playable: Result<Playable, String>) -> bool {
        let outcome =
            playable.and_then(|playable| self.game.open(playable).map_err(|error| error.to_string()));
        match &outcome {
            // The page lists a level's warnings in its own words.
            Ok(()) if !self.game.warnings().is_empty() => _ = self.game.dismiss(),
            Ok(()) => {}
            Err(fault) => self.fail(fault.clone()),
        }
        self.hold();
        outcome.is_ok()
    }
}

/// What is negative or no number is no time.
fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

/// The guide on the workspace's first page is run as a test here, since this package is never published without it.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Guide;
