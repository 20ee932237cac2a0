//! Making an edit. Each checks all that it needs before it writes, so that a refused one changes nothing.

use glam::Vec2;
use tile_map::Cell;

use super::placement::{self, check_open, standing_room};
use crate::{
    Added, AgentId, AllyId, BodyDefId, BodyId, BystanderId, Edit, EditError, Param, Respawn, Sim, SquadId,
    Target, TargetId, TeamId, Tuning, WeaponId,
    world::{
        body::{MAX_AMOUNT, stride},
        level::Wall,
        state::Tuned,
    },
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
            Edit::DefineWeapon { ref name, def } => {
                return self.define_weapon(name, def).map(|id| Added::Weapon { id });
            }
            Edit::DefineBody { ref name, def } => {
                return self.define_body(name, def).map(|id| Added::BodyDef { id });
            }
            Edit::Remove { body } => self.remove(body)?,
            Edit::SetWeapon { agent, weapon } => self.hand_over(agent, weapon)?,
            Edit::MoveTarget { target, pos, velocity } => self.launch(target, pos, velocity)?,
            Edit::MoveBystander { bystander, to } => self.walk(bystander, to)?,
            Edit::SetWall { cell, wall } => self.request_wall(cell, wall.into())?,
            Edit::SetLowWall { cell } => self.request_wall(cell, Wall::Low)?,
            Edit::SetSquadTeam { squad, team } => self.enlist_squad(squad, team)?,
            Edit::SetBystanderTeam { bystander, team } => self.enlist(bystander.into(), team)?,
            Edit::ReserveLane { bystander, to, weapon } => self.reserve(bystander, to, weapon)?,
            Edit::SetTuning { ref values } => self.retune(values)?,
            Edit::SetBody { body, def } => self.remake(body, def)?,
            Edit::Damage { body, amount } => self.wound(body, check_amount(amount)?)?,
            Edit::Heal { body, amount } => self.wound(body, -check_amount(amount)?)?,
            Edit::Place { body, pos } => self.place(body, pos)?,
            Edit::PlaceSquad { squad, anchor } => self.place_squad(squad, anchor)?,
            Edit::SetRespawn { target, respawn } => self.set_respawn(target, respawn)?,
            Edit::SetPriority { target, priority } => self.target_mut(target)?.priority = priority,
            Edit::SetSolid { target, solid } => self.target_mut(target)?.solid = solid,
        }
        Ok(Added::Nothing)
    }

    /// Changes the tuning at the start of the next step.
    ///
    /// A greater speed, radius or lane width waits until it is safe from the bullets in flight, and the other
    /// values wait with it. They also wait for up to a second while bodies make room for a greater radius. A body
    /// that is still hemmed in then keeps its old radius until the new one fits.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        let settings = &mut self.state.settings;
        settings.waiting_tuning = Some(Tuned(tuning)).filter(|tuning| *tuning != settings.tuning);
        if settings.waiting_tuning.is_none() {
            settings.waited = 0;
        }
        self.derived.refresh(settings);
        self.state.refit_bodies();
    }

    fn retune(&mut self, values: &[(Param, f32)]) -> Result<(), EditError> {
        let mut tuning = self.requested_tuning().clone();
        for &(param, value) in values {
            tuning.set(param, value).map_err(|error| EditError::Tuning { error })?;
        }
        self.set_tuning(tuning);
        Ok(())
    }

    fn remove(&mut self, body: BodyId) -> Result<(), EditError> {
        if !self.state.remove(body) {
            return Err(EditError::no_such(body));
        }
        self.decisions.forget(body);
        Ok(())
    }

    fn hand_over(&mut self, id: AgentId, weapon: WeaponId) -> Result<(), EditError> {
        self.check_weapon(weapon)?;
        let agent = self.state.allies.agent_mut(id).or(self.state.waiting.allies.agent_mut(id));
        let agent = agent.ok_or(EditError::NoSuchAgent(id))?;
        if agent.weapon != weapon {
            (agent.weapon, agent.spent, agent.timers.reloading) = (weapon, 0, 0);
            agent.start_afresh();
        }
        Ok(())
    }

    fn launch(&mut self, id: TargetId, pos: Vec2, velocity: Vec2) -> Result<(), EditError> {
        let target = self.state.targets.by_id_mut(id).ok_or(EditError::NoSuchTarget(id))?;
        check_open(self.state.level.grid(), pos)?;
        check_speed(velocity.length(), Target::MAX_SPEED)?;
        target.held = target.held.filter(|_| pos == target.body.pos && velocity != Vec2::ZERO);
        (target.body.pos, target.home, target.displaced) = (pos, pos, Vec2::ZERO);
        let velocity = (velocity * target.body.speed_scale).clamp_length_max(Target::MAX_SPEED);
        target.body.velocity = if target.is_alive() { velocity } else { Vec2::ZERO };
        Ok(())
    }

    fn walk(&mut self, id: BystanderId, to: Vec2) -> Result<(), EditError> {
        let grid = self.state.level.grid();
        let Some(bystander) = self.state.allies.bystander_mut(id) else {
            let waiting = self.state.waiting.allies.bystander(id).is_some();
            return Err(if waiting { EditError::NotEntered(id) } else { EditError::NoSuchBystander(id) });
        };
        check_open(grid, to)?;
        let body = &bystander.body;
        let (distance, limit) = (body.pos.distance(to), stride(body.top_speed));
        if distance > limit {
            return Err(EditError::TooFast { bystander: id, distance, limit });
        }
        if !grid.fits(to, body.radius) || !grid.sees(body.pos, to) {
            return Err(EditError::InWall(to));
        }
        bystander.next_pos = to;
        Ok(())
    }

    fn remake(&mut self, id: BodyId, def: BodyDefId) -> Result<(), EditError> {
        self.check_body_def(def)?;
        if let BodyId::Agent(_) = id {
            self.check_agents_body_def(def)?;
        }
        let mut body = self.state.body(id).ok_or(EditError::no_such(id))?.clone();
        body.def = def;
        self.state.settings.refit(id, &mut body);
        // A step that was asked for at the old speed may now be too long.
        if let BodyId::Bystander(id) = id
            && let Some(bystander) = self.state.allies.bystander_mut(id)
            && body.pos.distance(bystander.next_pos) > stride(body.top_speed)
        {
            bystander.next_pos = body.pos;
        }
        self.state.body_mut(id).into_iter().for_each(|old| *old = body.clone());
        Ok(())
    }

    fn wound(&mut self, body: BodyId, amount: f32) -> Result<(), EditError> {
        self.state.body(body).ok_or(EditError::no_such(body))?;
        self.state.waiting.wounds.push((body, amount));
        Ok(())
    }

    fn place(&mut self, id: BodyId, pos: Vec2) -> Result<(), EditError> {
        let body = self.state.body(id).ok_or(EditError::no_such(id))?;
        if let Some(ally) = id.ally() {
            self.request_place(ally, standing_room(self.grid(), pos, body.room)?);
        } else if let BodyId::Target(target) = id {
            self.launch(target, pos, Vec2::ZERO)?;
            self.state.body_mut(id).into_iter().for_each(|body| body.jump_to(pos));
        }
        Ok(())
    }

    fn place_squad(&mut self, id: SquadId, anchor: Vec2) -> Result<(), EditError> {
        let mut squad = self.state.squad_mut(id).ok_or(EditError::NoSuchSquad { squad: id })?.clone();
        squad.put_anchor(standing_room(self.grid(), anchor, squad.room())?);
        for (agent, pos) in squad.agents.iter().zip(placement::around(self.grid(), self.tuning(), &squad)?) {
            self.request_place(AllyId::Agent(agent.id), pos);
        }
        self.state.squad_mut(id).into_iter().for_each(|placed| placed.put_anchor(squad.anchor));
        Ok(())
    }

    fn request_place(&mut self, id: AllyId, pos: Vec2) {
        let waiting = &mut self.state.waiting;
        if waiting.allies.body(id).is_some() {
            // It is not in the world yet, and is checked against the bullets as it enters.
            waiting.allies.place(id, pos);
        } else {
            waiting.places.retain(|&(placed, _)| placed != id);
            waiting.places.push((id, pos));
        }
    }

    fn set_respawn(&mut self, id: TargetId, respawn: Respawn) -> Result<(), EditError> {
        placement::check_respawn(self.grid(), respawn)?;
        self.target_mut(id)?.respawn = respawn;
        Ok(())
    }

    fn target_mut(&mut self, id: TargetId) -> Result<&mut Target, EditError> {
        self.state.target_mut(id).ok_or(EditError::NoSuchTarget(id))
    }

    fn enlist_squad(&mut self, id: SquadId, team: TeamId) -> Result<(), EditError> {
        self.state.squad_mut(id).ok_or(EditError::NoSuchSquad { squad: id })?;
        self.state.note_team(team);
        let agents = self.state.squad_mut(id).into_iter().flat_map(|squad| &mut squad.agents);
        agents.for_each(|agent| agent.body.next_team = Some(team));
        Ok(())
    }

    fn enlist(&mut self, id: BodyId, team: Option<TeamId>) -> Result<(), EditError> {
        self.state.body(id).ok_or(EditError::no_such(id))?;
        team.into_iter().for_each(|team| self.state.note_team(team));
        self.state.body_mut(id).into_iter().for_each(|body| body.next_team = team);
        Ok(())
    }

    fn reserve(&mut self, id: BystanderId, to: Option<Vec2>, weapon: WeaponId) -> Result<(), EditError> {
        self.check_weapon(weapon)?;
        if let Some(to) = to.filter(|to| !to.length().is_finite()) {
            return Err(EditError::OffMap(to));
        }
        let bystander = self.state.allies.bystander_mut(id).or(self.state.waiting.allies.bystander_mut(id));
        bystander.ok_or(EditError::NoSuchBystander(id))?.reserved = to.map(|to| (to, weapon));
        Ok(())
    }

    fn request_wall(&mut self, cell: Cell, wall: Wall) -> Result<(), EditError> {
        if !self.grid().contains(cell) {
            return Err(EditError::CellOffMap(cell));
        }
        self.state.waiting.cells.retain(|&(waiting, _)| waiting != cell);
        if self.state.level.wall(cell) != wall {
            self.state.waiting.cells.push((cell, wall));
        }
        Ok(())
    }
}

fn check_amount(amount: f32) -> Result<f32, EditError> {
    if amount >= 0.0 { Ok(amount.min(MAX_AMOUNT)) } else { Err(EditError::Amount { amount }) }
}

pub(super) fn check_speed(speed: f32, limit: f32) -> Result<(), EditError> {
    if (0.0..=limit).contains(&speed) { Ok(()) } else { Err(EditError::Speed { speed, limit }) }
}
