//! The game for a web page. The scripts in `page` give it the keys, the pointer, the time and the files.

mod files;
mod keys;

use std::time::Duration;

use squad_core::{Aim, Vec2};
use squad_game::{Action, Game, Pointer, Request};
use squad_scenario::{Level, Options, Playable, Scenario};
use squad_view::{Frame, HEIGHT, Notice, Overlay, WIDTH};
use wasm_bindgen::prelude::*;

pub use self::files::Files;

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

/// A file to be downloaded, or a message to be shown.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone, Debug)]
pub struct Output {
    /// The file's name, or the message.
    pub text: String,
    /// The file, if it is one.
    pub bytes: Option<Vec<u8>>,
    /// Whether the message is about something that went wrong.
    pub is_fault: bool,
}

/// The game on a page.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Page {
    game: Game,
    /// The keys that are down, as `KeyboardEvent.code` names them.
    down: Vec<String>,
    frame: Frame,
    /// The frame in a canvas's order of bytes.
    rgba: Vec<u32>,
}

#[wasm_bindgen]
impl Page {
    /// Starts on `station`, `mixed`, `crew` or `skirmish`.
    #[wasm_bindgen(constructor)]
    pub fn new(sample: &str) -> Result<Self, String> {
        Ok(Self { game: start(sample)?, down: Vec::new(), frame: Frame::new(0, 0), rgba: Vec::new() })
    }

    /// Changes to another sample.
    pub fn open_sample(&mut self, sample: &str) {
        self.change_to(start(sample));
    }

    /// Plays a level, a scenario, a snapshot or a replay, and says whether it could. If not, the game goes on as it was.
    pub fn open_files(&mut self, files: Files) -> bool {
        self.change_to(files.open().and_then(|playable| play(playable, &Options::default())))
    }

    /// Shows a fault of the page's own.
    pub fn fail(&mut self, fault: String) {
        self.game.notify(Notice::Fault(fault));
    }

    /// Takes a key that went down, and says whether it is the game's.
    pub fn key_down(&mut self, code: &str, is_repeat: bool) -> bool {
        // Tab moves through the page, unless there is a manual aim for it to work on.
        if code == "Tab" && self.game.squad().is_none_or(|squad| squad.aim() == Aim::Auto) {
            return false;
        }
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

    /// Takes notches of the wheel, upwards, and says whether the editor had a use for them.
    pub fn wheel(&mut self, notches: isize) -> bool {
        self.game.point(Pointer::Wheel(notches), Vec2::ZERO);
        self.game.is_editing()
    }

    /// Whether the overlay of this name is drawn.
    pub fn shows(&self, overlay: &str) -> bool {
        overlay_named(overlay).is_some_and(|overlay| self.game.shows(overlay))
    }

    /// Switches the overlay of this name on or off.
    pub fn toggle(&mut self, overlay: &str) {
        if let Some(overlay) = overlay_named(overlay) {
            self.game.act(Action::Toggle(overlay));
        }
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

    /// What is to be downloaded and shown since the last call.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        let output = |request| match request {
            Request::Save { kind, bytes } => Some(Output {
                text: format!("squad-{}.json", kind.name()),
                bytes: Some(bytes),
                is_fault: false,
            }),
            Request::Tell { notice: Notice::Done(text) } => {
                Some(Output { text, bytes: None, is_fault: false })
            }
            Request::Tell { notice: Notice::Fault(text) } => {
                Some(Output { text, bytes: None, is_fault: true })
            }
            _ => None,
        };
        self.game.take_requests().filter_map(output).collect()
    }
}

impl Page {
    fn hold(&mut self) {
        self.game.hold(self.down.iter().filter_map(|code| keys::control(code)));
    }

    fn change_to(&mut self, game: Result<Game, String>) -> bool {
        match game {
            Ok(mut game) => {
                for &overlay in Overlay::ALL.iter().filter(|&&overlay| self.game.shows(overlay)) {
                    game.act(Action::Toggle(overlay));
                }
                self.game = game;
                self.hold();
                true
            }
            Err(fault) => {
                self.fail(fault);
                false
            }
        }
    }
}

fn start(sample: &str) -> Result<Game, String> {
    let (mut scenario, mut options) = (Scenario::from_level(Level::station()), Options::default());
    match sample {
        "station" => {}
        "mixed" => options.loadout.push("mixed".into()),
        "crew" => options.crew = true,
        "skirmish" => scenario = Scenario::skirmish(),
        _ => return Err(format!("there is no sample named {sample:?}")),
    }
    play(Playable::Scenario(Box::new(scenario)), &options)
}

fn play(playable: Playable, options: &Options) -> Result<Game, String> {
    Game::new(playable, options).map(|game| game.with_hints(keys::HINTS)).map_err(|error| error.to_string())
}

fn overlay_named(name: &str) -> Option<Overlay> {
    Overlay::ALL.iter().copied().find(|overlay| overlay.name() == name)
}

/// What is negative or no number is no time.
fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

/// The guide on the workspace's first page is run as a test here, since this package is never published without it.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Guide;
