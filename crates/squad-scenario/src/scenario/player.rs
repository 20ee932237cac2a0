//! Playing a scenario's scripts into a session, one tick at a time.

use std::{collections::VecDeque, path::PathBuf};

use squad_core::{
    Added, Bystander, BystanderId, Command, Edit, Event, NewBystander, Order, Preset, Sim, SquadId, Vec2,
};

use super::{
    Scenario,
    check::{Checked, arm},
    crew::Crew,
    format::BystanderPlan,
    gate::Gate,
    legs::{Walk, room, stride},
    script::SquadScript,
};
use crate::{
    Session,
    error::{Error, Locate},
};

/// Plays a scenario's scripts and edits into a [`Session`].
#[derive(Clone, Debug, Default)]
pub struct Player {
    source: Option<PathBuf>,
    ticks: u64,
    squads: Vec<SquadScript>,
    bystanders: Vec<BystanderScript>,
    crew: Option<Crew>,
    /// In order of time.
    edits: VecDeque<DueEdit>,
    gate: Gate,
    commands: Vec<(SquadId, Command)>,
}

#[derive(Clone, Debug)]
struct DueEdit {
    tick: u64,
    /// Its place in the file.
    index: usize,
    edit: Edit,
}

#[derive(Clone, Debug)]
struct BystanderScript {
    plan: BystanderPlan,
    entry: NewBystander,
    id: Option<BystanderId>,
    walk: Option<Walk>,
}

impl Scenario {
    /// Checks the scenario, and sets it up at its first tick with nothing being recorded.
    pub fn start(&self) -> Result<(Session, Player), Error> {
        let begin = || {
            let Checked { setup, squads, bystanders, edits } = self.check()?;
            let mut session = Session::new(setup)?.with_scenery(self.level.scenery.clone());
            session.set_darkness(
                self.plan.darkness.unwrap_or(self.plan.preset.unwrap_or_default() == Preset::Horror),
            );
            let mut player =
                Player { source: self.source.clone(), gate: Gate::new(session.sim()), ..Player::default() };
            let mut squad_ids = session.sim().squads().iter().map(|squad| squad.id());
            for (plan, entry) in self.squads().into_iter().zip(squads) {
                let id = if plan.enters.ticks == 0 { squad_ids.next() } else { None };
                player.squads.push(SquadScript::new(plan, entry, id));
            }
            let mut bystander_ids = session.sim().bystanders().iter().map(Bystander::id);
            for (plan, entry) in self.plan.bystanders.iter().cloned().zip(bystanders) {
                let id = if plan.enters.ticks == 0 { bystander_ids.next() } else { None };
                player.bystanders.push(BystanderScript { plan, entry, id, walk: None });
            }
            if let Some(seed) = self.plan.crew.seed() {
                let start =
                    self.anchor_of(&self.squads().into_iter().next().unwrap_or_default()).at("crew")?;
                player.crew = Some(Crew::new(seed, &self.level.grid, start));
            }
            let due =
                |(index, edit): (usize, Edit)| DueEdit { tick: self.plan.edits[index].at.ticks, index, edit };
            player.edits = edits.into_iter().enumerate().map(due).collect();
            player.edits.make_contiguous().sort_by_key(|due| due.tick);
            drop((squad_ids, bystander_ids));
            Ok::<_, Error>((session, player))
        };
        begin().in_file(self.source.as_deref())
    }

    /// As [`Scenario::start`], with the session recording, so that it can be rewound and saved.
    pub fn start_recorded(&self) -> Result<(Session, Player), Error> {
        let (mut session, player) = self.start()?;
        session.record();
        Ok((session, player))
    }
}

impl Player {
    /// Plays one tick, or returns `false` and plays none if every script has ended.
    pub fn advance(&mut self, session: &mut Session) -> Result<bool, Error> {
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
        self.prepare(session).in_file(self.source.as_deref())?;
        self.commands.retain(|(scripted, _)| commands.iter().all(|(given, _)| given != scripted));
        self.commands.splice(0..0, commands.iter().copied());
        for (squad, command) in &mut self.commands[..commands.len()] {
            if self.squads.iter().any(|script| script.id == Some(*squad) && script.is_sent) {
                command.order.get_or_insert(Order::Stop);
            }
        }
        self.finish(session).in_file(self.source.as_deref())
    }

    /// Whether it has yet to play a tick.
    pub fn is_fresh(&self) -> bool {
        self.ticks == 0
    }

    /// Ends one squad's script, for a person to take over.
    pub fn release(&mut self, squad: SquadId) {
        for script in self.squads.iter_mut().filter(|script| script.id == Some(squad)) {
            script.end();
        }
    }

    /// Goes on from a session that has been wound back. Scripts and timed edits end; the crew carry on.
    pub fn resume_at(&mut self, session: &mut Session) {
        let mut squads = std::mem::take(&mut self.squads);
        squads.retain(|script| script.id.is_some());
        for script in &mut squads {
            script.end();
            (script.blades_due, script.is_sent) = (0, true);
        }
        *self = Self { ticks: self.ticks, crew: self.crew.take(), squads, ..Self::default() };
        if let Some(crew) = &mut self.crew {
            crew.resume_at(session);
        }
    }

    /// Gathers the squads' commands, and says whether any script is still running.
    fn prepare(&mut self, session: &mut Session) -> Result<bool, Error> {
        self.commands.clear();
        let mut running = false;
        for (index, script) in self.squads.iter_mut().enumerate() {
            if script.id.is_none()
                && script.enters <= self.ticks
                && let Added::Squad(id) = self
                    .gate
                    .pass(session, Edit::AddSquad { squad: script.entry.clone() })
                    .at(format_args!("squads[{index}]"))?
            {
                script.id = Some(id);
            }
            if let Some(squad) =
                script.id.filter(|_| script.blades_due > 0).and_then(|id| session.sim().squad(id))
            {
                let edits: Vec<Edit> = arm(
                    squad.agents().iter().map(|agent| agent.id()),
                    std::mem::take(&mut script.blades_due),
                )
                .collect();
                edits.into_iter().try_for_each(|edit| session.apply(edit).map(drop))?;
            }
            let command = script.id.map(|id| script.command(id, session)).transpose()?.flatten();
            running |= script.id.is_none() || command.is_some();
            self.commands.extend(script.id.zip(script.with_stop(command, session.sim())));
        }
        Ok(running)
    }

    fn finish(&mut self, session: &mut Session) -> Result<(), Error> {
        while let Some(DueEdit { index, edit, .. }) = self.edits.pop_front_if(|due| due.tick <= self.ticks) {
            self.gate.pass(session, edit).at(format_args!("edits[{index}]"))?;
        }
        for (index, script) in self.bystanders.iter_mut().enumerate() {
            script.act(session, &mut self.gate, self.ticks).at(format_args!("bystanders[{index}]"))?;
        }
        if let Some(crew) = &mut self.crew {
            crew.act(session);
        }
        session.step(&self.commands);
        self.gate.observe(session.sim());
        self.ticks += 1;
        self.check_orders(session.sim())
    }

    /// A step's order that was refused is a fault, unless it was only too late for somebody who has died.
    fn check_orders(&self, sim: &Sim) -> Result<(), Error> {
        for event in sim.events().iter().take_while(|event| !matches!(event, Event::Flew { .. })) {
            if let Event::OrderRefused { squad, error, .. } = *event
                && !self.gate.is_for_the_dead(error)
                && let Some(index) =
                    self.squads.iter().position(|script| script.id == Some(squad) && script.is_running())
            {
                return Err(error)
                    .at(format_args!("squads[{index}].script[{}]", self.squads[index].begun - 1));
            }
        }
        Ok(())
    }
}

impl BystanderScript {
    fn act(&mut self, session: &mut Session, gate: &mut Gate, ticks: u64) -> Result<(), Error> {
        if self.id.is_none()
            && self.plan.enters.ticks <= ticks
            && let Added::Bystander(id) = gate.pass(session, Edit::AddBystander { bystander: self.entry })?
        {
            self.id = Some(id);
        }
        let sim = session.sim();
        let Some(body) = self.id.and_then(|id| sim.bystander(id)) else { return Ok(()) };
        let (id, offset) = (body.id(), self.offset(body.pos(), room(body.body_def(), sim), sim));
        stride(session, id, offset);
        Ok(())
    }

    /// The offset to where it wants to be.
    fn offset(&mut self, from: Vec2, radius: f32, sim: &Sim) -> Vec2 {
        let bullets = sim.bullets().iter().filter(|_| self.plan.chase_bullets);
        if let Some(bullet) = bullets.min_by(|a, b| a.pos().distance(from).total_cmp(&b.pos().distance(from)))
        {
            // The nearest point that the bullet has yet to pass is the most dangerous place to run to.
            let rest = squad_core::Segment::new(bullet.pos(), bullet.path().end());
            return rest.at(rest.direction().dot(from - rest.start()).max(0.0)) - from;
        }
        let offset = self.walk.as_mut().and_then(|walk| walk.next(from, radius, sim));
        if offset.is_none() && !self.plan.patrol.is_empty() {
            self.walk = Some(Walk::to(self.plan.patrol[0]));
            self.plan.patrol.rotate_left(1);
        }
        offset.unwrap_or_default()
    }
}
