//! Adding definitions, squads, targets and bystanders.

use alloc::vec::Vec;

use glam::Vec2;

use super::{
    Sim,
    placement::{self, check_open, check_speed, standing_room},
};
use crate::{
    body::walk::Walking,
    body::{
        BodyState, Drift, Mover, Side, Spawn,
        agent::{Agent, Errand},
        bystander::Bystander,
        table::Table,
        target::Target,
    },
    edit::{NewAgent, NewBystander, NewSquad, NewTarget, Places},
    error::EditError,
    ids::{AgentId, BodyDefId, BodyId, BystanderId, SquadId, TargetId, WeaponId, Who},
    kinds::{body_def::BodyDef, weapon_def::WeaponDef},
    limits::{DOOR_RADIUS, MAX_AGENTS},
    safety::queue::Change,
    squad::{Squad, formation, slots::put_short_ranges_in_front},
    time::to_ticks,
    world::World,
};

impl Sim {
    /// Adds a kind of gun or blade, as [`Edit::DefineWeapon`](crate::Edit::DefineWeapon) does.
    pub fn define_weapon(&mut self, name: &str, def: WeaponDef) -> Result<WeaponId, EditError> {
        Ok(WeaponId(self.world.settings.weapons.add(name, def)?))
    }

    /// Adds a kind of body, as [`Edit::DefineBody`](crate::Edit::DefineBody) does.
    pub fn define_body(&mut self, name: &str, def: BodyDef) -> Result<BodyDefId, EditError> {
        Ok(BodyDefId(self.world.settings.bodies.add(name, def)?))
    }

    /// Adds a squad of plain agents around an anchor, as [`Sim::add_squad_with`] does.
    pub fn add_squad(&mut self, anchor: Vec2, agents: usize) -> Result<SquadId, EditError> {
        self.add_squad_with(&NewSquad::around(anchor, agents))
    }

    /// Adds a squad. It enters at once if no bullet in flight could reach it, and otherwise as soon as none can.
    pub fn add_squad_with(&mut self, new: &NewSquad) -> Result<SquadId, EditError> {
        check_open(self.grid(), new.anchor)?;
        let mut squad = Squad::new(SquadId(next_id(&self.world.squads, 1)?), new.team, new.anchor);
        squad.heading = new.heading.normalize_or(Vec2::X);
        let mut agents = self.new_agents(new, &squad)?;
        let anchor = match new.agents {
            Places::Around(_) => {
                placement::clear_of_a_heap(self.grid(), self.world.bodies.agents.all(), new.anchor)
            }
            Places::At(_) => new.anchor,
        };
        squad.put_anchor(standing_room(self.grid(), anchor, formation::room(&agents))?);
        formation::deal_offsets(squad.formation, &mut agents);
        put_short_ranges_in_front(&mut agents);
        let places = match &new.agents {
            Places::Around(_) => {
                let mut places = placement::around(self.grid(), self.tuning(), &squad, &agents)?;
                placement::avoid_others(
                    self.grid(),
                    self.world.bodies.agents.all(),
                    &squad,
                    &agents,
                    &mut places,
                );
                places
            }
            Places::At(places) => {
                let eased = places
                    .iter()
                    .zip(&agents)
                    .map(|(&pos, agent)| standing_room(self.grid(), pos, agent.room));
                eased.collect::<Result<_, _>>()?
            }
        };

        let (id, World { bodies, squads, .. }) = (squad.id, &mut self.world);
        bodies.note_team(new.team);
        (squad.index, squad.first) = (squads.all().len(), bodies.agents.all().len());
        let members: Vec<_> = agents.iter().map(Agent::id).collect();
        for (mut agent, pos) in agents.into_iter().zip(places) {
            agent.body.jump_to(pos);
            agent.slot = pos;
            squad.members.push(agent.id());
            bodies.agents.push(agent);
        }
        squads.push(squad);
        members.into_iter().for_each(|id| self.outfit(id));
        self.enter(id.into());
        if self.world.squads.all().len() == 1 || !self.world.doors.rules().is_empty() {
            self.prepare_layers();
        }
        Ok(id)
    }

    /// A new squad's agents, all at its anchor.
    fn new_agents(&self, new: &NewSquad, squad: &Squad) -> Result<Vec<Agent>, EditError> {
        let (count, errand) = match &new.agents {
            Places::Around(count) => (*count, Errand::ToSlot),
            Places::At(places) => (places.len(), Errand::Standing),
        };
        if !(1..=MAX_AGENTS).contains(&count) {
            return Err(EditError::SquadSize(count));
        }
        if new.members.len() > count {
            return Err(EditError::TooManyMembers { members: new.members.len(), agents: count });
        }
        let first = next_id(&self.world.bodies.agents, count as u32)?;
        let (plain, rifle_ticks) = (NewAgent::default(), to_ticks(self.tuning().fire_interval()).max(1));
        let agent = |index: u32| {
            let member = new.members.get(index as usize).unwrap_or(&plain);
            let mut agent = Agent { errand, ..self.new_agent(AgentId(first + index), member, squad)? };
            // Staggered weapons make a rolling fire instead of volleys. None waits longer than a rifle would.
            agent.clocks.since_shot -= agent.clocks.since_shot.min(rifle_ticks) * index / count as u32;
            Ok(agent)
        };
        (0..count as u32).map(agent).collect()
    }

    /// Adds a plain target that stands still, at full health.
    pub fn add_target(&mut self, pos: Vec2) -> Result<TargetId, EditError> {
        self.add_target_with(NewTarget::at(pos))
    }

    /// Adds a target at full health.
    pub fn add_target_with(&mut self, new: NewTarget) -> Result<TargetId, EditError> {
        let NewTarget { pos, body: def, respawn, priority, solid, team, walk } = new;
        check_open(self.grid(), pos)?;
        let id = TargetId(next_id(&self.world.bodies.targets, 1)?);
        self.check_body_def(id.into(), def)?;
        placement::check_respawn(self.grid(), respawn)?;
        walk.iter().try_for_each(|walk| self.check_walk(id.into(), walk))?;
        let body = BodyState::new(
            id.into(),
            def,
            team.map_or(Side::Wild, Side::Team),
            Mover::Drift(Drift::default()),
            pos,
        );
        let declared_speed = walk.map_or(0.0, |walk| walk.speed);
        let mut body = BodyState { priority, solid, declared_speed, ..body }.fitted(&self.world.settings);
        if let Some(walk) = walk {
            body.jump_to(standing_room(self.grid(), pos, body.radius).unwrap_or(pos));
            body.mover = Mover::Walk(Walking::new(walk, body.pos));
            self.world.bodies.has_walkers = true;
            self.world.prepare_layers_of(&body, &mut self.memory.work.layers);
        }
        body.spawn = Some(Spawn { respawn, home: body.pos, ticks_dead: 0, back_at: 0 });
        team.into_iter().for_each(|team| self.world.bodies.note_team(team));
        self.world.bodies.has_guarded_targets |= team.is_some();
        self.world.bodies.targets.push(Target { body });
        self.enter(id.into());
        Ok(id)
    }

    /// Adds a plain, neutral bystander that will never move faster than `top_speed`. It enters as a squad does.
    pub fn add_bystander(&mut self, pos: Vec2, top_speed: f32) -> Result<BystanderId, EditError> {
        self.add_bystander_with(NewBystander::at(pos, top_speed))
    }

    /// Adds a bystander. It enters as a squad does.
    pub fn add_bystander_with(&mut self, new: NewBystander) -> Result<BystanderId, EditError> {
        let NewBystander { pos, top_speed, team, body: def } = new;
        check_open(self.grid(), pos)?;
        check_speed(top_speed)?;
        let id = BystanderId(next_id(&self.world.bodies.bystanders, 1)?);
        self.check_body_def(id.into(), def)?;
        let body =
            BodyState::new(id.into(), def, team.map_or(Side::Neutral, Side::Team), Mover::Host(pos), pos);
        let mut body = BodyState { declared_speed: top_speed, ..body }.fitted(&self.world.settings);
        body.jump_to(standing_room(self.grid(), pos, body.room)?);
        team.into_iter().for_each(|team| self.world.bodies.note_team(team));
        self.world.bodies.bystanders.push(Bystander { body, reserved: None });
        self.enter(id.into());
        Ok(id)
    }

    fn enter(&mut self, who: Who) {
        for id in self.world.changing().members(who) {
            if self.world.bodies.get(id).is_some_and(BodyState::is_growing) {
                self.world.queue.push(Change::Grow(id));
            }
        }
        if !self.world.changing().try_enter(who, drop) {
            self.world.queue.push(Change::Enter(who));
        }
    }

    pub(super) fn check_weapon(&self, id: WeaponId) -> Result<(), EditError> {
        self.world.settings.weapons.get(id.0).map(drop).ok_or(EditError::NoSuchWeapon(id))
    }

    pub(super) fn check_body_def(&self, body: BodyId, id: BodyDefId) -> Result<(), EditError> {
        match self.world.settings.bodies.get(id.0).ok_or(EditError::NoSuchBodyDef(id))?.1.radius {
            Some(radius) if radius > DOOR_RADIUS && body.agent().is_some() => {
                Err(EditError::TooWide { radius })
            }
            _ => Ok(()),
        }
    }
}

/// The first of the next `count` ids of a table.
pub(super) fn next_id<T>(table: &Table<T>, count: u32) -> Result<u32, EditError> {
    table.issued.checked_add(count).map(|_| table.issued).ok_or(EditError::OutOfIds)
}
