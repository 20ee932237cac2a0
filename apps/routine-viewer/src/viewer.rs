//! What is selected, how fast time runs, and what each key does.

use std::{path::PathBuf, time::Duration};

use json_file::Printable;
use ratatui::crossterm::event::KeyCode;
use routine::{Map, Person, PersonId, PlaceId, Sim, TICKS_PER_MINUTE};

use crate::{slot::Slot, words};

/// The most real time that a crash can lose.
const AUTOSAVE: Duration = Duration::from_secs(30);
/// Game minutes in a second.
const SPEEDS: [u32; 5] = [1, 4, 15, 60, 240];
const PAGE: isize = 10;

/// A line of the tree.
#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Everybody,
    Place { id: PlaceId, depth: usize },
    Away,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Places,
    People,
}

pub struct Viewer {
    pub sim: Sim,
    pub rows: Vec<Row>,
    pub row: usize,
    /// Whose card is shown. It stays when they walk out of the chosen place.
    pub person: Option<PersonId>,
    pub pane: Pane,
    pub paused: bool,
    /// The outcome of the last key, if it had one to tell.
    pub notice: Option<Result<String, String>>,
    speed: usize,
    /// The part of a tick that is left over from the last frame.
    owed: f64,
    slot: Slot,
    /// Real time for which the game has run since it was last saved.
    unsaved: Duration,
}

impl Row {
    pub fn holds(self, person: Person<'_>) -> bool {
        match self {
            Self::Everybody => true,
            Self::Place { id, .. } => person.place() == Some(id),
            Self::Away => person.place().is_none(),
        }
    }

    pub fn expects(self, person: Person<'_>) -> bool {
        matches!(self, Self::Place { id, .. } if person.expected_at() == Some(id))
    }
}

impl Viewer {
    pub fn new(sim: Sim, slot: Slot) -> Self {
        let (rows, person) = (tree(sim.pack().map()), sim.people().next().map(Person::id));
        let (pane, notice) = (Pane::Places, words::unstaffed(&sim).map(Err));
        Self {
            sim,
            rows,
            row: 0,
            person,
            pane,
            paused: false,
            notice,
            speed: 1,
            owed: 0.0,
            slot,
            unsaved: Duration::ZERO,
        }
    }

    pub fn minutes_a_second(&self) -> u32 {
        SPEEDS[self.speed]
    }

    /// Those who are missing from the chosen row, and then those who are in it.
    pub fn listed(&self) -> impl Iterator<Item = Person<'_>> {
        let row = self.rows[self.row];
        let missing = self.sim.people().filter(move |&person| row.expects(person) && !row.holds(person));
        missing.chain(self.sim.people().filter(move |&person| row.holds(person)))
    }

    pub fn pass(&mut self, real_time: Duration) {
        if !self.paused {
            self.owed +=
                real_time.as_secs_f64() * f64::from(self.minutes_a_second()) * TICKS_PER_MINUTE as f64;
            self.sim.advance_to(self.sim.now().plus_ticks(self.owed as u64));
            self.owed = self.owed.fract();
            self.unsaved += real_time;
        }
        if self.unsaved >= AUTOSAVE {
            self.notice = self.autosave().err().map(|error| Err(error.to_string())).or(self.notice.take());
        }
    }

    /// Returns the file that was written.
    pub fn autosave(&mut self) -> Result<PathBuf, routine_files::Error> {
        self.unsaved = Duration::ZERO;
        self.slot.save(&self.sim).map(|()| self.slot.path().into())
    }

    pub fn press(&mut self, key: KeyCode) {
        self.notice = None;
        match key {
            KeyCode::Up => self.select(-1),
            KeyCode::Down => self.select(1),
            KeyCode::PageUp => self.select(-PAGE),
            KeyCode::PageDown => self.select(PAGE),
            KeyCode::Home => self.select(isize::MIN),
            KeyCode::End => self.select(isize::MAX),
            KeyCode::Tab if self.pane == Pane::People => self.pane = Pane::Places,
            KeyCode::Left => self.pane = Pane::Places,
            KeyCode::Right | KeyCode::Enter | KeyCode::Tab => {
                self.pane = Pane::People;
                self.select(0);
            }
            KeyCode::Char(letter) => self.command(letter.to_ascii_lowercase()),
            _ => {}
        }
    }

    fn command(&mut self, letter: char) {
        match letter {
            ' ' => self.paused = !self.paused,
            '+' | '=' => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            '-' => self.speed = self.speed.saturating_sub(1),
            '1'..='5' => (self.speed, self.paused) = (letter as usize - '1' as usize, false),
            '.' => {
                self.paused = true;
                self.sim.advance_to(self.sim.now().plus_minutes(1));
            }
            'n' => {
                let skipped = self.sim.skip().map(|to| format!("skipped to {to}"));
                self.notice = Some(skipped.map_err(|why| format!("cannot skip: {why}")));
            }
            's' => {
                let saved = self.slot.save(&self.sim);
                self.unsaved = Duration::ZERO;
                self.tell("saved", saved);
            }
            'l' => {
                let loaded = self.slot.load().map(|sim| self.resume(sim));
                self.tell("loaded", loaded);
            }
            _ => {}
        }
    }

    fn tell(&mut self, done: &str, result: Result<(), routine_files::Error>) {
        let done = format!("{done} {}", Printable(self.slot.path().display()));
        self.notice = Some(result.map(|()| done).map_err(|error| error.to_string()));
    }

    /// The save may be of another pack.
    fn resume(&mut self, sim: Sim) {
        self.rows = tree(sim.pack().map());
        (self.sim, self.row) = (sim, self.row.min(self.rows.len() - 1));
    }

    fn select(&mut self, by: isize) {
        if self.pane == Pane::Places {
            self.row = self.row.saturating_add_signed(by).min(self.rows.len() - 1);
            return;
        }
        let listed: Vec<PersonId> = self.listed().map(Person::id).collect();
        let index = listed
            .iter()
            .position(|&id| Some(id) == self.person)
            .map_or(0, |at| at.saturating_add_signed(by));
        self.person = listed.get(index).or(listed.last()).copied().or(self.person);
    }
}

/// Each place stands under the one that leads to it from the entrance.
fn tree(map: &Map) -> Vec<Row> {
    let (mut rows, mut open) = (vec![Row::Everybody], vec![(map.entrance(), 0)]);
    while let Some((id, depth)) = open.pop() {
        rows.push(Row::Place { id, depth });
        let children = map.places().iter().rev().filter(|place| place.parent == Some(id));
        open.extend(children.map(|place| (place.id, depth + 1)));
    }
    rows.push(Row::Away);
    rows
}
