//! Playing a scenario's scripts into a session, one tick at a time.

use std::{
    collections::{BTreeMap, VecDeque},
    path::PathBuf,
};

use serde::{Deserialize, Serialize};
use squad_core::{
    Added, BodyId, Bystander, BystanderId, Cell, Command, Edit, Event, Goal, NewBystander, Order, Param,
    Preset, Sim, SquadId, Vec2, WalkStatus,
};

use super::{
    Scenario,
    check::{Checked, arm},
    gate::Gate,
    script::SquadScript,
    tape::Tape,
    unfinished::Unfinished,
};
use crate::{
    Session, Snapshot,
    drivers::{Crew, Driver, Patrol},
    error::{Error, Locate},
    replay::Replay,
};

/// Plays a scenario's scripts and edits into a [`Session`].
#[derive(Clone, Debug, Default)]
pub struct Player {
    source: Option<PathBuf>,
    scripts: Scripts,
    /// It is played before the scripts go on.
    tape: Tape,
    commands: Vec<(SquadId, Command)>,
    unfinished: Vec<Unfinished>,
    /// The cells that `set_wall` edits are waiting to close, each with its edit's index.
    closing: Vec<(usize, Cell)>,
    /// The bodies that have no path to the point that they were sent to.
    stranded: BTreeMap<BodyId, Vec2>,
}

/// How far a scenario has been played, and what is left of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scripts {
    ticks: u64,
    squads: Vec<SquadScript>,
    /// The session is given these on the level's first tick, however often it is wound back to there.
    pub first_drivers: Vec<Driver>,
    /// Each list is in order of time.
    bystanders: VecDeque<Due<Latecomer>>,
    edits: VecDeque<Due<Edit>>,
    gate: Gate,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Due<T> {
    tick: u64,
    /// Its place in the file.
    index: usize,
    what: T,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Latecomer {
    entry: NewBystander,
    patrol: Vec<Vec2>,
    chase_bullets: bool,
}

impl Latecomer {
    fn driver(self, id: BystanderId) -> Driver {
        Driver::Patrol(Patrol::new(id, self.patrol, self.chase_bullets))
    }
}

impl Scenario {
    /// Checks the scenario, and sets it up at its first tick with nothing being recorded.
    pub fn start(&self) -> Result<(Session, Player), Error> {
        let begin = || {
            let checked = self.check()?;
            let mut session =
                Session::new(checked.setup.clone())?.with_scenery(self.level.map.scenery.clone());
            session.set_darkness(
                self.plan.darkness.unwrap_or(self.plan.preset.unwrap_or_default() == Preset::Horror),
            );
            let scripts = self.scripts(checked, session.sim())?;
            Ok::<_, Error>((session, Player { source: self.source.clone(), ..Player::of(scripts) }))
        };
        begin().in_file(self.source.as_deref())
    }

    fn scripts(
        &self,
        Checked { squads, bystanders, edits, .. }: Checked,
        sim: &Sim,
    ) -> Result<Scripts, Error> {
        let mut scripts = Scripts { gate: Gate::new(sim), ..Scripts::default() };
        let mut squad_ids = sim.squads().iter().map(|squad| squad.id());
        for (plan, entry) in self.squads().into_iter().zip(squads) {
            let id = if plan.enters.ticks == 0 { squad_ids.next() } else { None };
            scripts.squads.push(SquadScript::new(plan, entry, id));
        }
        let mut bystander_ids = sim.bystanders().iter().map(Bystander::id);
        for (index, (plan, entry)) in self.plan.bystanders.iter().zip(bystanders).enumerate() {
            let what = Latecomer { entry, patrol: plan.patrol.clone(), chase_bullets: plan.chase_bullets };
            match plan.enters.ticks {
                0 => scripts.first_drivers.extend(bystander_ids.next().map(|id| what.driver(id))),
                tick => scripts.bystanders.push_back(Due { tick, index, what }),
            }
        }
        if let Some(seed) = self.plan.crew.seed() {
            let start = self.anchor_of(&self.squads().into_iter().next().unwrap_or_default()).at("crew")?;
            scripts
                .first_drivers
                .push(Driver::Crew(Box::new(Crew::new(seed, self.level.grid(), start).at("crew")?)));
        }
        let due = |(index, what): (usize, Edit)| Due { tick: self.plan.edits[index].at.ticks, index, what };
        let edits =
            edits.into_iter().enumerate().flat_map(|(index, edits)| std::iter::repeat(index).zip(edits));
        scripts.edits = edits.map(due).collect();
        scripts.edits.make_contiguous().sort_by_key(|due| due.tick);
        scripts.bystanders.make_contiguous().sort_by_key(|due| due.tick);
        Ok(scripts)
    }

    /// As [`Scenario::start`], with the session recording, so that it can be rewound and saved.
    pub fn start_recorded(&self) -> Result<(Session, Player), Error> {
        let (mut session, player) = self.start()?;
        session.record();
        Ok((session, player))
    }
}

impl Player {
    pub(crate) fn of(scripts: Scripts) -> Self {
        Self { scripts, ..Self::default() }
    }

    /// As [`Session::snapshot`], with what is left of the scripts and timed edits, so that it goes on as this run would.
    pub fn snapshot(&self, session: &Session) -> Snapshot {
        let mut scripts = self.scripts.clone();
        if session.sim().tick() > 0 {
            scripts.first_drivers.clear();
        }
        Snapshot { scripts: Some(scripts), ..session.snapshot() }
    }

    /// The most ticks that the scripts can still last.
    pub fn max_ticks(&self) -> u64 {
        let Scripts { ticks, squads, .. } = &self.scripts;
        let end =
            |script: &SquadScript| script.enters.saturating_sub(*ticks).saturating_add(script.ticks_left());
        squads.iter().map(end).max().unwrap_or(0)
    }

    /// What is timed and has yet to happen: its place in the scenario, such as `edits[2]`, and its tick.
    pub fn pending(&self) -> impl Iterator<Item = (String, u64)> {
        let Scripts { squads, bystanders, edits, .. } = &self.scripts;
        let squads = squads.iter().enumerate().filter(|(_, script)| script.id.is_none());
        // One entry of the file may be several edits.
        let mut last = None;
        let edits = edits.iter().filter(move |due| last.replace(due.index) != Some(due.index));
        (edits.map(|due| (format!("edits[{}]", due.index), due.tick)))
            .chain(bystanders.iter().map(|due| (format!("bystanders[{}]", due.index), due.tick)))
            .chain(squads.map(|(index, script)| (format!("squads[{index}]"), script.enters)))
    }

    /// What the scenario asked for and has not got, for a runner to report when the run ends.
    pub fn warnings(&self) -> Vec<Unfinished> {
        let walls = self.closing.iter().map(|&(edit, cell)| Unfinished::Wall { edit, cell });
        let first_due = self.pending().min_by_key(|&(_, tick)| tick);
        let timed = first_due.map(|(place, tick)| Unfinished::Timed {
            place,
            tick,
            more: self.pending().count() - 1,
        });
        let stranded = self.stranded.first_key_value().map(|(&body, &goal)| Unfinished::NoPath {
            body,
            goal,
            more: self.stranded.len() - 1,
        });
        self.unfinished.iter().cloned().chain(walls).chain(stranded).chain(timed).collect()
    }

    /// Plays one tick, or returns `false` and plays none if every script has ended.
    pub fn advance(&mut self, session: &mut Session) -> Result<bool, Error> {
        if self.play_tape(session, &[]) {
            return Ok(true);
        }
        let running = self.prepare(session).in_file(self.source.as_deref())?;
        if running {
            self.finish(session).in_file(self.source.as_deref())?;
        }
        Ok(running)
    }

    /// Plays one tick whether or not a script is left. `commands` take the place of the scripts' own.
    pub fn advance_with(
        &mut self,
        session: &mut Session,
        commands: &[(SquadId, Command)],
    ) -> Result<(), Error> {
        if self.play_tape(session, commands) {
            return Ok(());
        }
        self.prepare(session).in_file(self.source.as_deref())?;
        self.commands.retain(|(scripted, _)| commands.iter().all(|(given, _)| given != scripted));
        self.commands.splice(0..0, commands.iter().copied());
        for (squad, command) in &mut self.commands[..commands.len()] {
            if self.scripts.squads.iter().any(|script| script.id == Some(*squad) && script.is_sent) {
                command.order.get_or_insert(Order::Stop);
            }
        }
        self.finish(session).in_file(self.source.as_deref())
    }

    /// Ends one squad's script, for a person to take over.
    pub fn release(&mut self, squad: SquadId) {
        self.tape.release(squad);
        for script in self.scripts.squads.iter_mut().filter(|script| script.id == Some(squad)) {
            script.end();
        }
    }

    /// Begins a new history in a session that has been wound back. What was recorded beyond that point is played again, for all but the
    /// squads that are released, and then the scripts go on.
    pub fn resume_at(&mut self, session: &mut Session) {
        self.tape.prepend(session.replay(), session.position());
        session.drop_future();
    }

    /// A player of a recording's commands and edits, from its start.
    pub fn of_recording(replay: &Replay) -> Self {
        let mut player = Self::default();
        player.tape.prepend(replay, 0);
        player
    }

    /// Leaves out any change to a parameter from what [`Player::resume_at`] plays again, since a person has set it.
    pub fn release_param(&mut self, param: Param) {
        self.tape.release_param(param);
    }

    fn play_tape(&mut self, session: &mut Session, commands: &[(SquadId, Command)]) -> bool {
        let has_played = self.tape.play(session, commands);
        if has_played {
            self.scripts.gate.observe(session.sim());
        }
        has_played
    }

    /// Gathers the squads' commands, and says whether any script is still running.
    fn prepare(&mut self, session: &mut Session) -> Result<bool, Error> {
        self.commands.clear();
        let mut running = false;
        for (index, script) in self.scripts.squads.iter_mut().enumerate() {
            if script.id.is_none()
                && script.enters <= self.scripts.ticks
                && let Added::Squad(id) = self
                    .scripts
                    .gate
                    .pass(session, Edit::AddSquad { squad: script.entry.clone() })
                    .at(format_args!("squads[{index}]"))?
            {
                script.id = Some(id);
            }
            if let Some(squad) =
                script.id.filter(|_| script.blades_due > 0).and_then(|id| session.sim().squad(id))
            {
                let edits: Vec<Edit> =
                    arm(squad.members().iter().copied(), std::mem::take(&mut script.blades_due)).collect();
                edits.into_iter().try_for_each(|edit| session.edit(edit).map(drop))?;
            }
            let command = if script.id.is_some() { script.command(session)? } else { None };
            running |= script.id.is_none() || command.is_some();
            self.commands.extend(script.id.zip(script.with_stop(command, session.sim())));
        }
        Ok(running)
    }

    fn finish(&mut self, session: &mut Session) -> Result<(), Error> {
        let Scripts { ticks, squads, first_drivers, bystanders, edits, gate } = &mut self.scripts;
        while let Some(Due { index, what, .. }) = edits.pop_front_if(|due| due.tick <= *ticks) {
            let wall =
                if let Edit::SetTile { cell, tile } = what { Some((cell, tile.is_wall())) } else { None };
            if let Edit::SetLevel { .. } = what {
                squads.iter_mut().for_each(|script| script.drop_order(session.sim(), &mut self.commands));
                self.unfinished
                    .extend(self.closing.drain(..).map(|(edit, cell)| Unfinished::Wall { edit, cell }));
            }
            gate.pass(session, what).at(format_args!("edits[{index}]"))?;
            if let Some((cell, closes)) = wall {
                let replaced = self.closing.extract_if(.., |&mut (_, waiting)| waiting == cell);
                self.unfinished
                    .extend(replaced.filter(|_| !closes).map(|(edit, cell)| Unfinished::Wall { edit, cell }));
                self.closing.extend(closes.then_some((index, cell)));
            }
        }
        if session.sim().tick() == 0 {
            first_drivers.iter().for_each(|driver| session.drive(driver.clone()));
        }
        while let Some(Due { index, what, .. }) = bystanders.pop_front_if(|due| due.tick <= *ticks) {
            let added = gate.pass(session, Edit::AddBystander { bystander: what.entry });
            if let Added::Bystander(id) = added.at(format_args!("bystanders[{index}]"))? {
                session.drive(what.driver(id));
            }
        }
        session.step(&self.commands);
        gate.observe(session.sim());
        for (index, script) in squads.iter_mut().enumerate() {
            script.observe(session.sim());
            self.unfinished.extend(script.late_walk(index, session.sim()));
        }
        self.closing.retain(|&(_, cell)| !session.sim().grid().is_wall(cell));
        *ticks = ticks.saturating_add(1);
        self.note_stranded(session.sim());
        self.check_orders(session.sim())
    }

    fn note_stranded(&mut self, sim: &Sim) {
        for event in sim.events() {
            if let Event::WalkChanged { body, status, .. } = *event {
                match sim.body(body).and_then(|it| it.walking()).map(|it| it.walk().goal) {
                    Some(Goal::Point(goal)) if status == WalkStatus::NoWay => {
                        self.stranded.insert(body, goal)
                    }
                    _ => self.stranded.remove(&body),
                };
            }
        }
    }

    /// A step's order that was refused is a fault, unless it was only too late for somebody who has died.
    fn check_orders(&self, sim: &Sim) -> Result<(), Error> {
        for event in sim.events().iter().take_while(|event| !matches!(event, Event::Flew { .. })) {
            if let Event::OrderRefused { squad, error, .. } = *event
                && !self.scripts.gate.is_for_the_dead(error)
                && let Some(index) = self
                    .scripts
                    .squads
                    .iter()
                    .position(|script| script.id == Some(squad) && script.is_running())
            {
                return Err(error).at(format_args!(
                    "squads[{index}].script[{}]",
                    self.scripts.squads[index].begun.saturating_sub(1)
                ));
            }
        }
        Ok(())
    }
}
