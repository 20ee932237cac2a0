//! Making an edit. Each checks all that it needs before it writes, so that a refused one changes nothing.

use glam::Vec2;
use tile_map::Cell;

use super::{
    Sim,
    placement::{self, check_open, check_speed, standing_room},
};
use crate::{
    body::Drift,
    body::{BodyState, Mover, Side, longest_step},
    edit::{Added, Edit},
    error::EditError,
    ids::{AgentId, BodyDefId, BodyId, BystanderId, SquadId, TeamId, WeaponId, Who},
    limits::MAX_AMOUNT,
    limits::MAX_SPEED,
    map::Tile,
    math::greater,
    safety::queue::Change,
    squad::{formation, roster},
    stats::{Tuned, config::Config},
    tuning::Tuning,
    world::World,
};

impl Sim {
    /// Changes the world between two steps. A refused edit changes nothing.
    pub fn apply(&mut self, edit: &Edit) -> Result<Added, EditError> {
        match *edit {
            Edit::AddSquad { ref squad } => return self.add_squad_with(squad).map(Added::Squad),
            Edit::AddTarget { target } => return self.add_target_with(target).map(Added::Target),
            Edit::AddBystander { bystander } => {
                return self.add_bystander_with(bystander).map(Added::Bystander);
            }
            Edit::DefineWeapon { ref name, def } => return self.define_weapon(name, def).map(Added::Weapon),
            Edit::DefineBody { ref name, def } => return self.define_body(name, def).map(Added::BodyDef),
            Edit::AddAgent { squad, pos, ref agent } => {
                return self.add_agent(squad, pos, agent).map(Added::Agent);
            }
            Edit::Transfer { agent, squad } => {
                return Ok(self.transfer(agent, squad)?.map_or(Added::Nothing, Added::Squad));
            }
            Edit::Modify { who, ref modifier } => self.modify(who, modifier.clone())?,
            Edit::Unmodify { who, ref name } => self.unmodify(who, name)?,
            Edit::SetLevel { ref level } => self.set_level(level)?,
            Edit::Send { body, walk } => self.send(body, walk)?,
            Edit::Fire { from, weapon, to } => self.fire(from, weapon, to)?,
            Edit::Blast { pos, radius, damage, by } => self.queue_blast(pos, radius, damage, by)?,
            Edit::SetDoor { cell, mode, ref opens_for } => self.set_door(cell, mode, opens_for.as_deref())?,
            Edit::Remove { body } => self.take_out(body)?,
            Edit::SetWeapon { agent, weapon } => self.hand_over(agent, weapon)?,
            Edit::MoveTarget { target, pos, velocity } => self.set_drift(target.into(), pos, velocity)?,
            Edit::MoveBystander { bystander, to } => self.set_step(bystander, to)?,
            Edit::SetTile { cell, tile } => self.queue_tile(cell, tile)?,
            Edit::SetTeam { who, team } => self.queue_team(who, team)?,
            Edit::ReserveLane { bystander, to, weapon } => self.reserve(bystander, to, weapon)?,
            Edit::SetTuning { ref values } => {
                let tuning = self.world.settings.requested_tuning().clone();
                self.set_tuning(
                    values.iter().try_fold(tuning, |tuning, &(param, value)| tuning.with(param, value))?,
                );
            }
            Edit::SetBody { body, def } => self.set_body(body, def)?,
            Edit::Damage { body, amount, by } => self.queue_wound(body, check_amount(amount)?, by)?,
            Edit::Heal { body, amount } => self.queue_wound(body, -check_amount(amount)?, None)?,
            Edit::Place { body, pos } => self.place(body, pos)?,
            Edit::PlaceSquad { squad, anchor } => self.place_squad(squad, anchor)?,
            Edit::SetRespawn { target, respawn } => {
                placement::check_respawn(self.grid(), respawn)?;
                self.body_mut(target.into())?.spawn.iter_mut().for_each(|spawn| spawn.respawn = respawn);
            }
            Edit::SetPriority { body, priority } => self.body_mut(body)?.priority = priority,
            Edit::SetSolid { body: body @ BodyId::Agent(_), .. } => {
                return Err(EditError::DoesNotApply(body.into()));
            }
            Edit::SetSolid { body, solid } => self.body_mut(body)?.solid = solid,
        }
        Ok(Added::Nothing)
    }

    /// Changes the tuning at the start of the next step.
    ///
    /// A greater speed, radius or lane width waits until it is safe from the bullets in flight, and the other
    /// values wait with it. They also wait for up to a second while bodies make room for a greater radius. A body
    /// that is still hemmed in then keeps its old radius until the new one fits.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        let World { settings, queue, .. } = &mut self.world;
        let was_waiting = settings.next_tuning.is_some();
        settings.next_tuning = Some(Tuned(tuning)).filter(|tuning| *tuning != settings.tuning);
        if settings.next_tuning.is_none() {
            queue.cancel(|change| matches!(change, Change::Tuning { .. }));
        } else if !was_waiting {
            queue.push(Change::Tuning { waited: 0 });
        }
        self.memory.config = Config::new(settings);
        self.world.changing().refit();
    }

    pub(super) fn any_body(&self, id: BodyId) -> Result<&BodyState, EditError> {
        self.world.bodies.get(id).ok_or(EditError::NoSuchBody(id))
    }

    pub(super) fn body_mut(&mut self, id: BodyId) -> Result<&mut BodyState, EditError> {
        self.world.bodies.get_mut(id).ok_or(EditError::NoSuchBody(id))
    }

    fn take_out(&mut self, id: BodyId) -> Result<(), EditError> {
        self.any_body(id)?;
        let World { bodies, squads, .. } = &mut self.world;
        bodies.remove(id);
        if id.agent().is_some() {
            roster::close_ranks(squads, &mut bodies.agents);
            self.memory.decisions.retain(&bodies.agents);
        }
        Ok(())
    }

    fn hand_over(&mut self, id: AgentId, weapon: WeaponId) -> Result<(), EditError> {
        self.check_weapon(weapon)?;
        let agent = self.world.bodies.agents.find_mut(id.0).ok_or(EditError::NoSuchBody(id.into()))?;
        if agent.weapon_id != weapon {
            (agent.weapon_id, agent.spent, agent.timers.reloading) = (weapon, 0, 0);
            agent.start_afresh();
            self.world.changing().refit_members(id.into());
        }
        Ok(())
    }

    fn set_drift(&mut self, id: BodyId, pos: Vec2, velocity: Vec2) -> Result<(), EditError> {
        self.any_body(id)?;
        check_open(self.grid(), pos)?;
        check_speed(velocity.length())?;
        let body = self.body_mut(id)?;
        if body.walking().is_some() {
            body.mover = Mover::Drift(Drift::default());
        }
        if let Mover::Drift(drift) = &mut body.mover {
            drift.held = drift.held.filter(|_| pos == body.pos && velocity != Vec2::ZERO);
            drift.displaced = Vec2::ZERO;
        }
        body.spawn.iter_mut().for_each(|spawn| spawn.home = pos);
        body.set_course(velocity);
        if body.is_guarded() && velocity.length() > body.declared_speed {
            body.declared_speed = velocity.length();
            self.world.changing().refit_members(id.into());
        }
        match self.body_mut(id)? {
            body if !body.is_guarded() || !body.is_alive() => body.pos = pos,
            body if body.pos != pos => self.queue_place(id, pos),
            _ => {}
        }
        Ok(())
    }

    fn set_step(&mut self, id: BystanderId, to: Vec2) -> Result<(), EditError> {
        self.any_body(id.into())?;
        let (grid, body) = (self.grid(), self.body(id).ok_or(EditError::NotEntered(id.into()))?);
        check_open(grid, to)?;
        let (distance, limit) = (body.pos.distance(to), longest_step(body.top_speed));
        if distance > limit {
            return Err(EditError::TooFast { bystander: id, distance, limit });
        }
        if !grid.fits(to, body.radius) || !grid.sees(body.pos, to) {
            return Err(EditError::InWall(to));
        }
        self.body_mut(id.into())?.mover = Mover::Host(to);
        Ok(())
    }

    fn set_body(&mut self, id: BodyId, def: BodyDefId) -> Result<(), EditError> {
        self.check_body_def(id, def)?;
        self.body_mut(id)?.def = def;
        self.world.changing().refit_members(id.into());
        Ok(())
    }

    fn queue_wound(&mut self, body: BodyId, amount: f32, by: Option<BodyId>) -> Result<(), EditError> {
        self.any_body(body)?;
        self.world.queue.push(Change::Wound { body, amount, by });
        Ok(())
    }

    fn place(&mut self, id: BodyId, pos: Vec2) -> Result<(), EditError> {
        let body = self.any_body(id)?;
        if id.target().is_none() {
            self.queue_place(id, standing_room(self.grid(), pos, body.room)?);
            return Ok(());
        }
        check_open(self.grid(), pos)?;
        let body = self.body_mut(id)?;
        body.spawn.iter_mut().for_each(|spawn| spawn.home = pos);
        if let Mover::Drift(drift) = &mut body.mover {
            (*drift, body.velocity) = (Drift { knock: drift.knock, ..Drift::default() }, Vec2::ZERO);
        }
        if body.is_guarded() && body.is_alive() {
            self.queue_place(id, pos)
        } else {
            body.jump_to(pos)
        }
        Ok(())
    }

    fn place_squad(&mut self, id: SquadId, anchor: Vec2) -> Result<(), EditError> {
        let (mut squad, agents) =
            (self.world.squads.find(id.0).ok_or(EditError::NoSuchSquad(id))?.clone(), self.members(id));
        squad.put_anchor(standing_room(self.grid(), anchor, formation::room(agents))?);
        for (&agent, pos) in
            squad.members.iter().zip(placement::around(self.grid(), self.tuning(), &squad, agents)?)
        {
            self.queue_place(agent.into(), pos);
        }
        self.world.squads.find_mut(id.0).into_iter().for_each(|placed| placed.put_anchor(squad.anchor));
        Ok(())
    }

    fn queue_place(&mut self, id: BodyId, pos: Vec2) {
        if self.body(id).is_none() {
            // It is not in the world yet, and is checked against the bullets as it enters.
            self.world.bodies.place(id, pos);
        } else {
            self.world.queue.cancel(|change| matches!(*change, Change::Place { body, .. } if body == id));
            self.world.queue.push(Change::Place { body: id, pos });
        }
    }

    fn queue_team(&mut self, who: Who, team: Option<TeamId>) -> Result<(), EditError> {
        match (who, team) {
            (Who::Squad(id), Some(team)) => {
                self.world.squads.find_mut(id.0).ok_or(EditError::NoSuchSquad(id))?.next_team = team;
                self.world.bodies.note_team(team);
                self.world.changing().queue_sides(id);
            }
            (Who::Body(id), _) if id.agent().is_none() => {
                let teamless = if id.target().is_some() { Side::Wild } else { Side::Neutral };
                let (side, next_side) = (self.any_body(id)?.side, team.map_or(teamless, Side::Team));
                if side == Side::Wild && team.is_some() {
                    self.tame(id)?;
                }
                team.into_iter().for_each(|team| self.world.bodies.note_team(team));
                self.body_mut(id)?.next_side = next_side;
                self.world.queue.cancel(|change| *change == Change::Sides(who));
                if side != next_side {
                    self.world.queue.push(Change::Sides(who));
                }
            }
            _ => return Err(EditError::DoesNotApply(who)),
        }
        Ok(())
    }

    /// Readies a target for a team: it is no longer knocked about, and the speed that it has is its top speed.
    fn tame(&mut self, id: BodyId) -> Result<(), EditError> {
        self.world.bodies.has_guarded_targets = true;
        let body = self.body_mut(id)?;
        body.set_knock(Vec2::ZERO);
        if let Mover::Drift(drift) = &mut body.mover {
            drift.displaced = Vec2::ZERO;
            let given =
                greater(drift.given.length(), body.velocity.length() / body.speed_scale.max(f32::EPSILON));
            body.declared_speed = greater(body.declared_speed, given).min(MAX_SPEED);
        }
        self.world.changing().refit_members(id.into());
        Ok(())
    }

    fn reserve(&mut self, id: BystanderId, to: Option<Vec2>, weapon: WeaponId) -> Result<(), EditError> {
        self.check_weapon(weapon)?;
        if let Some(to) = to.filter(|to| !to.length().is_finite()) {
            return Err(EditError::OffMap(to));
        }
        let bystander =
            self.world.bodies.bystanders.find_mut(id.0).ok_or(EditError::NoSuchBody(id.into()))?;
        bystander.reserved = to.map(|to| (to, weapon));
        Ok(())
    }

    pub(super) fn queue_tile(&mut self, cell: Cell, tile: Tile) -> Result<(), EditError> {
        if !self.grid().contains(cell) {
            return Err(EditError::CellOffMap(cell));
        }
        self.world
            .queue
            .cancel(|change| matches!(*change, Change::Tile { cell: waiting, .. } if waiting == cell));
        if self.tile(cell) != tile {
            self.world.queue.push(Change::Tile { cell, tile });
        }
        Ok(())
    }
}

pub(super) fn check_amount(amount: f32) -> Result<f32, EditError> {
    if amount >= 0.0 { Ok(amount.min(MAX_AMOUNT)) } else { Err(EditError::Amount { amount }) }
}
