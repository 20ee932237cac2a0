//! A recording of a run: how it began, every input, and a hash of every tick.

use std::path::Path;

use level_files::Scenery;
use serde::{Deserialize, Serialize};
use squad_core::{Aim, Command, Edit, Fire, Focus, Formation, Sim, SquadId, Vec2};

use crate::{
    drivers::{Driven, Driver, check_stored},
    error::{Cause, Error, Locate},
    file::{decode, is_default, read_text, sealed, unseal},
    setup::Setup,
};

pub(crate) const FORMAT: &str = "squad-replay";
/// Each tick's hash is kept as this many hexadecimal digits.
const HASH_DIGITS: usize = 8;

/// A recording that needs no other file. [`Session::from_replay`](crate::Session::from_replay) plays it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    rules: u32,
    setup: Setup,
    /// Those that are under way at the start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    drivers: Vec<Driver>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) scenery: Scenery,
    #[serde(default)]
    pub(crate) darkness: bool,
    inputs: Vec<Input>,
    hashes: String,
}

/// What was given at one tick. Its commands repeat until the next input; the rest happens once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    /// The number of ticks that came before.
    pub after: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reset: Option<Box<squad_core::Tuning>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
    /// Those that begin.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drivers: Vec<Driver>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Order>,
}

impl Input {
    /// Whether it has more than commands.
    pub fn changes_the_world(&self) -> bool {
        self.reset.is_some() || !self.edits.is_empty() || !self.drivers.is_empty()
    }
}

/// A squad's command as a file holds it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Order {
    squad: SquadId,
    #[serde(rename = "move", default, skip_serializing_if = "is_default")]
    direction: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    shift: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    formation: Option<Formation>,
    #[serde(default, skip_serializing_if = "is_default")]
    aim: Option<Aim>,
    #[serde(default, skip_serializing_if = "is_default")]
    cycle: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    order: Option<squad_core::Order>,
    #[serde(default, skip_serializing_if = "is_default")]
    fire: Option<Fire>,
    #[serde(default, skip_serializing_if = "is_default")]
    focus: Option<Focus>,
}

impl Order {
    pub fn new(&(squad, command): &(SquadId, Command)) -> Self {
        let Command { direction, shift, formation, aim, cycle, order, fire, focus, .. } = command.to_finite();
        Self { squad, direction, shift, formation, aim, cycle, order, fire, focus }
    }

    pub fn command(&self) -> (SquadId, Command) {
        let mut command = Command::walk(self.direction).with_shift(self.shift).with_cycle(self.cycle);
        (command.formation, command.aim, command.order) = (self.formation, self.aim, self.order);
        (command.fire, command.focus) = (self.fire, self.focus);
        (self.squad, command)
    }
}

impl Replay {
    pub(crate) fn new(setup: Setup, drivers: Vec<Driver>) -> Self {
        Self {
            rules: Sim::RULES_REVISION,
            setup,
            drivers,
            scenery: Scenery::default(),
            darkness: false,
            inputs: Vec::new(),
            hashes: String::new(),
        }
    }

    /// Reads a replay file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(&read_text(path)?).in_file(path)
    }

    /// As [`Replay::load`], from the bytes of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::parse(&decode(bytes)?)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        let replay: Self = unseal(FORMAT, text)?;
        if !replay.hashes.len().is_multiple_of(HASH_DIGITS)
            || !replay.hashes.bytes().all(|c| c.is_ascii_hexdigit())
        {
            return Err(Cause::Rule("expected eight hexadecimal digits for each tick")).at("hashes");
        }
        if !replay.inputs.is_sorted_by(|a, b| a.after < b.after) {
            return Err(Cause::Rule("the inputs are out of order")).at("inputs");
        }
        let drivers = replay.drivers.iter().chain(replay.inputs.iter().flat_map(|input| &input.drivers));
        check_stored(drivers, &replay.setup.build(None)?)?;
        Ok(replay)
    }

    /// Writes a replay file.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        Ok(sealed(FORMAT).save(path, self)?)
    }

    /// The bytes that [`Replay::save`] writes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        Ok(sealed(FORMAT).to_text(self)?.into_bytes())
    }

    /// How things stand before the first tick. A `tuning` replaces the replay's own.
    pub(crate) fn start(&self, tuning: Option<&squad_core::Tuning>) -> Result<Driven, Error> {
        Ok(Driven { sim: self.setup.build(tuning)?, drivers: self.drivers.clone() })
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        (self.hashes.len() / HASH_DIGITS) as u64
    }

    /// The [`Sim::RULES_REVISION`] that made it.
    pub fn rules_revision(&self) -> u32 {
        self.rules
    }

    /// Whether it was made under today's rules. If not, it still plays, but may play out differently.
    pub fn hashes_apply(&self) -> bool {
        self.rules == Sim::RULES_REVISION
    }

    /// The input in force once `ticks` have been played.
    pub(crate) fn input_after(&self, ticks: u64) -> Option<&Input> {
        self.inputs[..self.inputs.partition_point(|input| input.after <= ticks)].last()
    }

    /// When the first input after `ticks` comes.
    pub(crate) fn next_input(&self, ticks: u64) -> Option<u64> {
        self.inputs.get(self.inputs.partition_point(|input| input.after <= ticks)).map(|input| input.after)
    }

    /// Whether the state after `ticks`, of which there is at least one, is the one that was recorded.
    pub(crate) fn agrees(&self, ticks: u64, sim: &Sim) -> bool {
        let recorded = &self.hashes[(ticks as usize - 1) * HASH_DIGITS..][..HASH_DIGITS];
        u32::from_str_radix(recorded, 16) == Ok(short_hash(sim))
    }

    /// Drops everything after `ticks`.
    pub(crate) fn truncate(&mut self, ticks: u64) {
        self.hashes.truncate(ticks as usize * HASH_DIGITS);
        self.inputs.truncate(self.inputs.partition_point(|input| input.after < ticks));
    }

    /// Adds a tick, with the state that it led to.
    pub(crate) fn push(&mut self, input: Input, commands: &[(SquadId, Command)], sim: &Sim) {
        use std::fmt::Write;
        let orders = || commands.iter().map(Order::new);
        let same_orders = self.inputs.last().is_some_and(|last| last.commands.iter().copied().eq(orders()));
        if input.changes_the_world() || !same_orders {
            self.inputs.push(Input { after: self.ticks(), commands: orders().collect(), ..input });
        }
        write!(self.hashes, "{:08x}", short_hash(sim)).expect("a string accepts any text");
    }
}

fn short_hash(sim: &Sim) -> u32 {
    sim.hash().to_bits() as u32
}
