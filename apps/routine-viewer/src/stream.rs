//! Presence as JSON Lines, for a client that draws the place itself. Names are sent once, and then only ids.

use std::{
    collections::BTreeSet,
    io::{self, Write},
};

use json_file::PrintableJson;
use routine::{PersonId, Presence, Sim, TICKS_PER_MINUTE, Time};
use serde_json::{Value, json};

pub struct Stream<W> {
    out: W,
    named: BTreeSet<PersonId>,
    last: Option<Presence>,
}

impl<W: Write> Stream<W> {
    /// Writes the header, and who is where at the start.
    pub fn begin(out: W, sim: &Sim) -> io::Result<Self> {
        let mut stream = Self { out, named: sim.people().map(|person| person.id()).collect(), last: None };
        stream.line(json!({
            "format": "routine-presence", "version": 1, "ticks_per_minute": TICKS_PER_MINUTE,
            "map": sim.pack().map(), "directory": sim.directory(),
        }))?;
        stream.send_changes(sim).map(|()| stream)
    }

    /// Lives up to a time, and looks every so many minutes.
    pub fn follow(&mut self, sim: &mut Sim, until: Time, minutes: u64) -> io::Result<()> {
        while sim.now() < until {
            sim.advance_to(sim.now().plus_minutes(minutes).min(until));
            self.send_changes(sim)?;
        }
        self.out.flush()
    }

    fn send_changes(&mut self, sim: &Sim) -> io::Result<()> {
        let presence = sim.presence();
        if self
            .last
            .as_ref()
            .is_some_and(|it| (it.can_skip, &it.people) == (presence.can_skip, &presence.people))
        {
            return Ok(());
        }
        let newcomers = sim.people().filter(|person| self.named.insert(person.id()));
        let names: Vec<_> = newcomers.map(|person| (person.id(), person.name())).collect();
        if !names.is_empty() {
            self.line(json!({"names": names}))?;
        }
        self.line(json!({
            "time": presence.now.to_string(), "now": presence.now, "can_skip": presence.can_skip,
            "people": presence.people,
        }))?;
        self.last = Some(presence);
        Ok(())
    }

    fn line(&mut self, value: Value) -> io::Result<()> {
        writeln!(self.out, "{}", PrintableJson(value))
    }
}
