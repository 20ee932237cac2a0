//! A trace: the raw state after every tick, as JSON Lines, for tools that check a run on their own.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use squad_core::{Event, Sim, TICKS_PER_SECOND, Tuning, Vec2};

use crate::{TuningPatch, file::VERSION, level::text::rows_of};

/// Writes a trace. Show it the simulation after every step.
#[derive(Debug)]
pub struct Trace<W> {
    out: W,
    tuning: Tuning,
}

#[derive(Default, Serialize)]
struct Line {
    tick: u64,
    hash: String,
    friendly_hits: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    tuning: Option<TuningPatch>,
    squads: Vec<Value>,
    agents: Vec<Value>,
    targets: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bystanders: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cuts: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    aborts: Vec<Value>,
    shots: Vec<Value>,
    bullets: Vec<Value>,
}

impl<W: Write> Trace<W> {
    /// Writes the header.
    pub fn begin(mut out: W, sim: &Sim) -> io::Result<Self> {
        #[derive(Serialize)]
        struct Header {
            format: &'static str,
            version: u64,
            hz: u32,
            rows: Vec<String>,
            tuning: TuningPatch,
        }
        let (rows, tuning) = (rows_of(sim.grid(), std::iter::empty()), sim.tuning().into());
        write_line(
            &mut out,
            &Header { format: "squad-trace", version: VERSION, hz: TICKS_PER_SECOND, rows, tuning },
        )?;
        Ok(Self { out, tuning: sim.tuning().clone() })
    }

    /// Writes the line for the tick that just ran.
    pub fn observe(&mut self, sim: &Sim) -> io::Result<()> {
        let mut line = Line {
            tick: sim.tick(),
            hash: sim.hash().to_string(),
            friendly_hits: sim.friendly_hits(),
            ..Line::default()
        };
        if self.tuning != *sim.tuning() {
            self.tuning = sim.tuning().clone();
            line.tuning = Some(sim.tuning().into());
        }
        for (index, squad) in sim.squads().iter().enumerate() {
            line.squads.push(json!({
                "id": squad.id(), "state": squad.state(), "anchor": squad.anchor(), "formation": squad.formation(),
                "column": squad.is_column(), "designated": squad.designated(),
            }));
            line.agents.extend(squad.agents().iter().map(|agent| {
                json!({
                    "id": agent.id(), "squad": index, "pos": agent.pos(), "post": agent.post(), "target": agent.target(),
                    "errand": agent.errand(), "lane": agent.lane().map(|lane| lane.verdict), "weapon": agent.weapon(),
                    "swing": agent.swing().map(|swing| json!({"phase": swing.phase(), "direction": swing.direction()})),
                })
            }));
        }
        line.targets =
            sim.targets().iter().map(|it| json!({"id": it.id(), "pos": it.pos(), "hp": it.hp()})).collect();
        let bystanders = sim.bystanders().iter();
        line.bystanders = bystanders
            .map(|it| json!({"id": it.id(), "pos": it.pos(), "top_speed": it.top_speed()}))
            .collect();
        let stretch = |id, by, from: Vec2, to: Vec2| json!({"id": id, "by": by, "from": from, "to": to});
        for event in sim.events() {
            match *event {
                Event::Shot { bullet, by, path, .. } => {
                    line.shots.push(stretch(bullet, by, path.start(), path.end()))
                }
                Event::Flew { bullet, by, from, to, .. } => line.bullets.push(stretch(bullet, by, from, to)),
                Event::TargetCut { target, by, .. } => line.cuts.push(json!({"by": by, "target": target})),
                Event::SwingAborted(by) => line.aborts.push(json!({"by": by})),
                Event::CellChanged { cell, wall, .. } => line.cells.push(json!({"at": cell, "wall": wall})),
                _ => {}
            }
        }
        write_line(&mut self.out, &line)
    }
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    out.write_all(b"\n")
}
