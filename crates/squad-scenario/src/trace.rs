//! A trace: the raw state after every tick, as JSON Lines, for tools that check a run on their own.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde::Serialize;
use serde_json::{Value, json};
use squad_core::{
    Agent, Author, BodyId, Bystander, Cell, Event, Fire, Harm, Param, Sim, Squad, Stop, TICKS_PER_SECOND,
    TargetId, TeamId, Tile, Tuning, Vec2, Walking, WeaponId, Who, inspect::Gait,
};

use crate::{
    TuningPatch,
    file::{VERSION, is_default},
    level::rows_of,
};

/// Writes a trace. Show it the simulation after every step.
#[derive(Debug)]
pub struct Trace<W> {
    out: W,
    tuning: Tuning,
    level: u32,
    /// Where each target lay that has left the simulation as a corpse. A trace goes on listing the dead.
    corpses: BTreeMap<TargetId, Vec2>,
    /// Where each target was a tick ago, and whether it was being knocked back.
    before: BTreeMap<TargetId, (Vec2, bool)>,
}

#[derive(Serialize)]
struct Walls {
    rows: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    low: Vec<Cell>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    doors: Vec<Cell>,
}

impl Walls {
    fn of(sim: &Sim) -> Self {
        Self {
            rows: rows_of(sim.grid()),
            low: sim.grid().cells().filter(|&cell| sim.tile(cell) == Tile::LowWall).collect(),
            doors: sim.grid().cells().filter(|&cell| sim.tile(cell).is_door()).collect(),
        }
    }
}

#[derive(Default, Serialize)]
struct Line {
    tick: u64,
    hash: String,
    friendly_hits: u64,
    #[serde(skip_serializing_if = "is_default")]
    enemy_hits: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    tuning: Option<TuningPatch>,
    #[serde(flatten)]
    level: Option<Walls>,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blasts: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hurt: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    killed: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    posts: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    held: Vec<Value>,
    shots: Vec<Value>,
    bullets: Vec<Value>,
}

impl<W: Write> Trace<W> {
    /// The writer, once the run is over.
    pub fn into_inner(self) -> W {
        self.out
    }

    /// Writes the header.
    pub fn begin(mut out: W, sim: &Sim) -> io::Result<Self> {
        #[derive(Serialize)]
        struct Header {
            format: &'static str,
            version: u64,
            hz: u32,
            #[serde(flatten)]
            walls: Walls,
            tuning: TuningPatch,
        }
        let (walls, tuning) = (Walls::of(sim), sim.tuning().into());
        write_line(
            &mut out,
            &Header { format: "squad-trace", version: VERSION, hz: TICKS_PER_SECOND, walls, tuning },
        )?;
        Ok(Self {
            out,
            tuning: sim.tuning().clone(),
            level: sim.inspect().level(),
            corpses: BTreeMap::new(),
            before: BTreeMap::new(),
        })
    }

    /// Writes the line for the tick that just ran.
    pub fn observe(&mut self, sim: &Sim) -> io::Result<()> {
        let mut line = Line {
            tick: sim.tick(),
            hash: sim.hash().to_string(),
            friendly_hits: sim.friendly_hits(),
            enemy_hits: sim.inspect().tally().enemy_hits,
            ..Line::default()
        };
        if self.tuning != *sim.tuning() {
            self.tuning = sim.tuning().clone();
            line.tuning = Some(sim.tuning().into());
        }
        if std::mem::replace(&mut self.level, sim.inspect().level()) != self.level {
            line.level = Some(Walls::of(sim));
            self.corpses.clear();
        }
        for (index, squad) in sim.squads().iter().enumerate() {
            line.squads.push(with_modifiers(squad_entry(squad), sim, squad.id().into()));
            line.agents.extend(sim.members(squad.id()).iter().map(|agent| agent_entry(sim, index, agent)));
        }
        line.bystanders = sim.bystanders().iter().map(|bystander| bystander_entry(sim, bystander)).collect();
        for event in sim.events() {
            if let Event::CorpseCleared { target, at, .. } = *event {
                self.corpses.insert(target, at);
            }
            line.add(sim, event);
        }
        line.targets = self.targets(sim);
        if line.level.is_some() {
            line.agents
                .iter_mut()
                .chain(&mut line.bystanders)
                .for_each(|entry| entry["jumped"] = true.into());
        }
        write_line(&mut self.out, &line)
    }

    fn targets(&mut self, sim: &Sim) -> Vec<Value> {
        let corpses = self.corpses.iter().map(|(&id, pos)| (id, json!({"id": id, "pos": pos, "hp": 0.0})));
        let mut targets: BTreeMap<TargetId, Value> = corpses.collect();
        let usual_radii = [sim.tuning(), &Tuning::default()].map(|tuning| tuning.get(Param::TargetRadius));
        for target in sim.targets() {
            let mut entry = json!({"id": target.id(), "pos": target.pos(), "hp": target.hp()});
            for usual in usual_radii {
                put_unless(&mut entry, "radius", target.radius(), usual);
            }
            put_unless(&mut entry, "priority", target.priority(), 0);
            put_unless(&mut entry, "solid", target.is_solid(), false);
            put_unless(&mut entry, "team", target.team(), None);
            if target.team().is_some() || target.walking().is_some() {
                let (pos, was_knocked) =
                    self.before.get(&target.id()).copied().unwrap_or((target.previous_pos(), false));
                entry["top_speed"] = target.top_speed().into();
                put_unless(&mut entry, "jumped", pos != target.previous_pos(), false);
                put_unless(&mut entry, "knocked", was_knocked || target.is_knocked(), false);
                put_unless(&mut entry, "walk", target.walking().map(Walking::status), None);
            }
            targets.insert(target.id(), with_modifiers(entry, sim, target.id().into()));
        }
        self.before = sim.targets().iter().map(|it| (it.id(), (it.pos(), it.is_knocked()))).collect();
        targets.into_values().collect()
    }
}

impl Line {
    fn add(&mut self, sim: &Sim, event: &Event) {
        let stretch = |id, by: Author, from: Vec2, to: Vec2| {
            with_author(json!({"id": id, "from": from, "to": to}), by.body())
        };
        let name_of = |weapon| json!(sim.inspect().weapon(weapon).map(|(name, _)| name));
        match *event {
            Event::Shot { bullet, by, path, weapon, aim, speed, range, lobbed, team, .. } => {
                let mut entry = with_team(stretch(bullet, by, path.start(), path.end()), team);
                let plain =
                    [Param::BulletSpeed, Param::WeaponRange].map(|param| Some(sim.tuning().get(param)));
                if weapon != WeaponId::RIFLE || [speed, Some(range)] != plain {
                    (entry["weapon"], entry["speed"], entry["range"]) =
                        (name_of(weapon), speed.into(), range.into());
                }
                put_unless(&mut entry, "aim", aim, path.end());
                put_unless(&mut entry, "lob", lobbed, false);
                self.shots.push(entry);
            }
            Event::Leg { bullet, after, by, kind, path, weapon, speed, team, .. } => {
                let mut entry = with_team(stretch(bullet, by, path.start(), path.end()), team);
                (entry["after"], entry["leg"]) = (json!(after), json!(kind));
                (entry["weapon"], entry["speed"]) = (name_of(weapon), speed.into());
                self.shots.push(entry);
            }
            Event::LegHeld { after, by, kind, ally, .. } => {
                self.held.push(with_author(json!({"after": after, "leg": kind, "for": ally}), by.body()))
            }
            Event::ShotHeld { by, weapon, verdict, .. } => {
                self.held.push(with_author(json!({"weapon": name_of(weapon), "lane": verdict}), by.body()))
            }
            Event::HostBlast { at, radius, .. } => {
                self.blasts.push(json!({"id": null, "by": null, "at": at, "radius": radius, "host": true}))
            }
            Event::Flew { bullet, by, from, to, .. } => self.bullets.push(stretch(bullet, by, from, to)),
            // A bullet is spent straight after its last stretch.
            Event::Spent { stop, .. } => {
                self.bullets.last_mut().into_iter().for_each(|last| last["stop"] = stop_name(stop).into())
            }
            Event::Blast { bullet, by, at, radius, .. } => {
                self.blasts.push(with_author(json!({"id": bullet, "at": at, "radius": radius}), by.body()))
            }
            Event::Hurt { body, harm, damage, .. } => {
                let mut entry = harm_entry(body, harm);
                entry["damage"] = damage.into();
                self.hurt.push(entry);
                if let (Harm::Cut { by, .. }, Some(target)) = (harm, body.target()) {
                    self.cuts.push(json!({"by": by, "target": target}));
                }
            }
            Event::Killed { body, harm, .. } => self.killed.push(harm_entry(body, harm)),
            Event::PostChosen { agent, post, .. } => {
                let terms =
                    sim.inspect().last_decision(agent).and_then(|(_, decision)| decision.chosen().score.ok());
                let score = terms.map(|it| {
                    json!({
                        "lane": it.lane, "coverage": it.coverage, "blocking": it.blocking,
                        "travel": it.travel, "cohesion": it.cohesion, "too_close": it.too_close,
                    })
                });
                self.posts.push(json!({"by": agent, "at": post, "score": score}));
            }
            Event::SwingAborted(by) => self.aborts.push(json!({"by": by})),
            Event::CellChanged { cell, tile, .. } => {
                let mut entry = json!({"at": cell, "wall": tile.is_wall()});
                put_unless(&mut entry, "door", tile.is_door(), false);
                put_unless(&mut entry, "low", tile == Tile::LowWall, false);
                self.cells.push(entry);
            }
            _ => {}
        }
    }
}

fn squad_entry(squad: &Squad) -> Value {
    let mut entry = json!({
        "id": squad.id(), "state": squad.state(), "anchor": squad.anchor(), "formation": squad.formation(),
        "column": squad.is_column(), "designated": squad.designated().and_then(BodyId::target),
    });
    put_unless(&mut entry, "team", squad.team(), TeamId::default());
    put_unless(&mut entry, "order", squad.order(), None);
    put_unless(&mut entry, "traffic", squad.is_in_traffic(), false);
    put_unless(&mut entry, "no_way", squad.has_no_way(), false);
    put_unless(&mut entry, "fire", squad.fire(), Fire::Free);
    put_unless(&mut entry, "focus", squad.focus(), None);
    entry
}

fn agent_entry(sim: &Sim, squad: usize, agent: &Agent) -> Value {
    let mut entry = json!({
        "id": agent.id(), "squad": squad, "pos": agent.pos(), "post": agent.post(), "target": agent.foe().and_then(BodyId::target),
        "errand": agent.errand(), "lane": agent.lane().map(|lane| lane.verdict),
        "weapon": sim.inspect().weapon(agent.weapon()).map(|(name, _)| name),
        "swing": agent.swing().map(|swing| json!({"phase": swing.phase(), "direction": swing.direction()})),
    });
    put_unless(&mut entry, "gait", agent.gait(), Gait::Steering);
    put_unless(&mut entry, "cut_off", agent.is_cut_off(), false);
    put_unless(&mut entry, "waiting_for", agent.waiting_for(), None);
    put_unless(&mut entry, "top_speed", agent.top_speed(), sim.tuning().top_speed());
    put_unless(&mut entry, "team", agent.team(), TeamId::default());
    put_unless(&mut entry, "foe", agent.foe(), agent.foe().filter(|foe| foe.target().is_some()));
    put_unless(&mut entry, "reloading", agent.is_reloading(), false);
    with_body(entry, sim, agent.id().into(), agent.radius(), agent.hp())
}

fn bystander_entry(sim: &Sim, bystander: &Bystander) -> Value {
    let mut entry = json!({"id": bystander.id(), "pos": bystander.pos(), "top_speed": bystander.top_speed()});
    put_unless(&mut entry, "team", bystander.team(), None);
    put_unless(&mut entry, "reserved_lane", bystander.reserved_lane(), None);
    with_body(entry, sim, bystander.id().into(), bystander.radius(), bystander.hp())
}

/// Adds whatever sets an ally apart from a plain one.
fn with_body(mut entry: Value, sim: &Sim, id: BodyId, radius: f32, hp: Option<f32>) -> Value {
    // Bodies are placed before anyone moves or fires, so the search need not go through the tick's bullets.
    let mut early =
        sim.events().iter().take_while(|event| !matches!(event, Event::Shot { .. } | Event::Flew { .. }));
    put_unless(&mut entry, "radius", radius, sim.tuning().get(Param::BodyRadius));
    put_unless(&mut entry, "hp", hp, None);
    put_unless(
        &mut entry,
        "jumped",
        early.any(|event| matches!(*event, Event::Placed { body, .. } if body == id)),
        false,
    );
    with_modifiers(entry, sim, id.into())
}

/// A long run collects many, so only their number is written on every line.
fn with_modifiers(mut entry: Value, sim: &Sim, who: Who) -> Value {
    put_unless(&mut entry, "modifiers", sim.modifiers(who).len(), 0);
    entry
}

/// The body under the key `agent`, `target` or `bystander`, with who hurt it and with which bullet.
fn harm_entry(body: BodyId, harm: Harm) -> Value {
    let mut entry = with_author(json!(body), harm.by());
    put_unless(&mut entry, "host", matches!(harm, Harm::Host { .. }), false);
    if let Harm::Bullet { bullet, .. } | Harm::Blast { bullet, .. } = harm {
        entry["bullet"] = json!(bullet);
    }
    entry
}

/// An agent goes under `by`, and any other body under `author`.
fn with_author(mut entry: Value, by: Option<BodyId>) -> Value {
    entry["by"] = json!(by.and_then(BodyId::agent));
    put_unless(&mut entry, "author", by.filter(|by| by.agent().is_none()), None);
    entry
}

/// A shot that no agent fired says which team it is for.
fn with_team(mut entry: Value, team: Option<TeamId>) -> Value {
    if entry["by"].is_null() {
        entry["team"] = json!(team);
    }
    entry
}

fn stop_name(stop: Stop) -> &'static str {
    match stop {
        Stop::Body { .. } => "body",
        Stop::Wall { .. } => "wall",
        _ => "range",
    }
}

fn put_unless<T: PartialEq + Serialize>(entry: &mut Value, key: &str, value: T, usual: T) {
    if value != usual {
        entry[key] = json!(value);
    }
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    out.write_all(b"\n")
}
