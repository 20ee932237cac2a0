//! A simulation with its history: everything that enters it is recorded, and can be played again.

use level_files::Scenery;
use squad_core::{Added, Command, Edit, EditError, Sim, SquadId, TICKS_PER_SECOND};

use crate::{
    Error, Replay, Snapshot,
    drivers::{Driven, Driver},
    replay::{Input, Order},
    setup::Setup,
};

/// A copy of the simulation is kept this often, so that going back never replays much.
const KEYFRAME_TICKS: u64 = TICKS_PER_SECOND as u64;
/// While it is going back, they are kept this often.
const RECENT_TICKS: u64 = 6;
/// Beyond this many copies, the older ones are thinned out.
const KEYFRAMES: usize = 128;

/// How one recorded tick played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Played {
    /// It gave the recorded state.
    Same,
    /// It gave another state.
    Different,
    /// It was recorded under other rules, so there is nothing to compare with.
    Unchecked,
}

/// A [`Sim`] that scripts, players and replays all change through the same two methods.
#[derive(Clone, Debug)]
pub struct Session {
    now: Driven,
    replay: Replay,
    recording: bool,
    /// The number of ticks played. Unlike the simulation's own count, it goes on through a reset.
    position: u64,
    /// What has been done since the last tick.
    pending: Input,
    keyframes: Vec<(u64, Driven)>,
    /// Copies that are closer together, from the last long way that a seek played. They make going back tick by tick cheap.
    recent: Vec<(u64, Driven)>,
}

impl Session {
    pub(crate) fn new(setup: Setup) -> Result<Self, Error> {
        Ok(Self { recording: false, ..Self::from_replay(Replay::new(setup, Vec::new()))? })
    }

    /// A recorded session that starts from a simulation as it now stands.
    pub fn from_sim(sim: Sim) -> Self {
        Self::from_driven(Driven { sim, drivers: Vec::new() })
    }

    pub(crate) fn from_driven(now: Driven) -> Self {
        Self::at_start(now.clone(), Replay::new(Setup::Snapshot(Box::new(now.sim)), now.drivers))
    }

    /// A session at the start of a replay, ready for [`Session::play_recorded`].
    pub fn from_replay(replay: Replay) -> Result<Self, Error> {
        Ok(Self::at_start(replay.start(None)?, replay))
    }

    fn at_start(now: Driven, replay: Replay) -> Self {
        Self {
            keyframes: vec![(0, now.clone())],
            now,
            replay,
            recording: true,
            position: 0,
            pending: Input::default(),
            recent: Vec::new(),
        }
    }

    pub(crate) fn with_scenery(mut self, scenery: Scenery) -> Self {
        self.replay.scenery = scenery;
        self
    }

    /// What is only seen, for `squad_view::View::with_scenery`. A level that an edit has moved to has none.
    pub fn scenery(&self) -> tile_map::TileMap {
        self.present_scenery().to_tile_map()
    }

    fn present_scenery(&self) -> Scenery {
        let is_first_level = self.keyframes[0].1.sim.inspect().level() == self.now.sim.inspect().level();
        if is_first_level { self.replay.scenery.clone() } else { Scenery::default() }
    }

    /// Whether the level is to be drawn dark. The simulation never reads this.
    pub fn darkness(&self) -> bool {
        self.replay.darkness
    }

    /// Chooses how the level is to be drawn, here and in what is saved from here.
    pub fn set_darkness(&mut self, dark: bool) {
        self.replay.darkness = dark;
    }

    /// The present state, to save or to start again from. [`Player::snapshot`](crate::Player::snapshot) adds the scripts.
    pub fn snapshot(&self) -> Snapshot {
        let Driven { sim, drivers } = self.now.clone();
        Snapshot { sim, drivers, scripts: None, scenery: self.present_scenery(), darkness: self.darkness() }
    }

    /// Turns recording on. It has no effect after the first tick.
    pub(crate) fn record(&mut self) {
        self.recording |= self.position == 0;
    }

    /// The simulation.
    pub fn sim(&self) -> &Sim {
        &self.now.sim
    }

    /// The run of the sample game, if that is what is being played.
    pub fn descent(&self) -> Option<&descent::Run> {
        self.now
            .drivers
            .iter()
            .find_map(|driver| if let Driver::Descent(run) = driver { Some(&**run) } else { None })
    }

    /// The number of ticks played, resets included.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Everything that has been recorded, which may reach beyond [`Session::position`].
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// Changes the world. A refused edit changes nothing, and is not recorded.
    pub fn edit(&mut self, edit: Edit) -> Result<Added, EditError> {
        let added = self.now.apply(&edit)?;
        if self.recording {
            self.pending.edits.push(edit);
        }
        Ok(added)
    }

    /// Lets a driver move its bystanders from the next tick on.
    pub(crate) fn drive(&mut self, driver: Driver) {
        if self.recording {
            self.pending.drivers.push(driver.clone());
        }
        self.now.drivers.push(driver);
    }

    /// Starts the level again, keeping the tuning.
    pub fn reset(&mut self) -> Result<(), Error> {
        let tuning = self.now.sim.inspect().requested_tuning().clone();
        self.now = self.replay.start(Some(&tuning))?;
        self.pending = Input { reset: Some(Box::new(tuning)), ..Input::default() };
        Ok(())
    }

    /// Plays one new tick. Whatever was recorded beyond this point is dropped.
    pub fn step(&mut self, commands: &[(SquadId, Command)]) {
        self.now.step(commands);
        if self.recording {
            self.drop_future();
            self.replay.push(std::mem::take(&mut self.pending), commands, &self.now.sim);
        }
        self.arrive();
    }

    /// Drops whatever was recorded beyond this point, and says whether there was anything.
    pub fn drop_future(&mut self) -> bool {
        let had_future = self.position < self.replay.ticks();
        if had_future {
            self.replay.truncate(self.position);
            self.keyframes.retain(|&(position, _)| position <= self.position);
            self.recent.clear();
        }
        had_future
    }

    /// Plays the next recorded tick, undoing any edit since the last one. `None` at the end of the recording.
    pub fn play_recorded(&mut self) -> Option<Played> {
        if self.position >= self.replay.ticks() {
            return None;
        }
        if self.has_edits() {
            self.seek(self.position);
        }
        let input = self.replay.input_after(self.position);
        if let Some(input) = input.filter(|input| input.after == self.position) {
            // Under other rules an edit may no longer be possible. Under these, the hash shows the fault.
            if let Some(Ok(start)) = input.reset.as_deref().map(|tuning| self.replay.start(Some(tuning))) {
                self.now = start;
            }
            input.edits.iter().for_each(|edit| _ = self.now.apply(edit));
            self.now.drivers.extend_from_slice(&input.drivers);
        }
        self.now
            .step(&input.iter().flat_map(|input| &input.commands).map(Order::command).collect::<Vec<_>>());
        self.arrive();
        Some(match self.replay.hashes_apply() {
            true if self.replay.agrees(self.position, &self.now.sim) => Played::Same,
            true => Played::Different,
            false => Played::Unchecked,
        })
    }

    /// Whether the last tick began with a reset.
    pub fn has_just_reset(&self) -> bool {
        let before = self.position.saturating_sub(1);
        self.replay.input_after(before).is_some_and(|input| input.after == before && input.reset.is_some())
    }

    /// Whether the world has been edited or reset since the last tick.
    pub fn has_edits(&self) -> bool {
        self.pending.changes_the_world()
    }

    /// Goes to a position in the recording, or to its end, undoing any edit since the last tick.
    pub fn seek(&mut self, position: u64) {
        let copies = self.keyframes.iter().chain(&self.recent).filter(|&&(earlier, _)| earlier <= position);
        if let Some((earlier, then)) = copies.max_by_key(|&&(earlier, _)| earlier) {
            (self.position, self.pending) = (*earlier, Input::default());
            self.now.sim.clone_from(&then.sim);
            self.now.drivers.clone_from(&then.drivers);
        }
        if position.saturating_sub(self.position) >= RECENT_TICKS {
            self.recent.clear();
        }
        while self.position < position && self.play_recorded().is_some() {
            if self.position.is_multiple_of(RECENT_TICKS) && position - self.position < KEYFRAME_TICKS {
                self.recent.push((self.position, self.now.clone()));
            }
        }
    }

    fn arrive(&mut self) {
        self.position += 1;
        if !self.recording || !self.position.is_multiple_of(KEYFRAME_TICKS) {
            return;
        }
        if let Err(index) = self.keyframes.binary_search_by_key(&self.position, |&(position, _)| position) {
            self.keyframes.insert(index, (self.position, self.now.clone()));
        }
        if self.keyframes.len() > KEYFRAMES {
            // Drop the copy whose loss leaves the smallest gap, for how far from here it is.
            let loss = |index: usize| {
                let gap = self.keyframes[index + 1].0 - self.keyframes[index - 1].0;
                (gap << 20) / (self.keyframes[index].0.abs_diff(self.position) + 1)
            };
            let least = (1..KEYFRAMES).min_by_key(|&index| loss(index)).unwrap_or(1);
            self.keyframes.remove(least);
        }
    }
}
