//! Making an edit. Each checks all that it needs before it writes, so that a refused one changes nothing.

use glam::Vec2;
use tile_map::Cell;

use super::placement::check_open;
use crate::{
    Added, AgentId, BodyId, BystanderId, Edit, EditError, Param, Sim, Target, TargetId, Tuning, Weapon,
    world::{
        body::stride,
        derived::Derived,
        state::{Tuned, target_index},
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
            Edit::Remove { body } => self.remove(body)?,
            Edit::SetWeapon { agent, weapon } => self.hand_over(agent, weapon)?,
            Edit::MoveTarget { target, pos, velocity } => self.launch(target, pos, velocity)?,
            Edit::MoveBystander { bystander, to } => self.walk(bystander, to)?,
            Edit::SetWall { cell, wall } => self.request_wall(cell, wall)?,
            Edit::SetTuning { ref values } => self.retune(values)?,
        }
        Ok(Added::Nothing)
    }

    /// Changes the tuning at the start of the next step.
    ///
    /// A greater speed, radius or lane width waits until it is safe from the bullets in flight, and a greater
    /// radius until every body fits. The other values wait with it.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        let settings = &mut self.state.settings;
        settings.waiting_tuning = Some(Tuned(tuning)).filter(|tuning| *tuning != settings.tuning);
        self.derived = Derived::new(settings);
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
        let state = &mut self.state;
        if let BodyId::Target(id) = body {
            state.targets.remove(target_index(&state.targets, id).ok_or(EditError::NoSuchTarget(id))?);
        } else if !body.ally().is_some_and(|id| state.allies.remove(id) || state.waiting.allies.remove(id)) {
            return Err(EditError::no_such(body));
        }
        if let BodyId::Agent(id) = body {
            self.decisions.forget(id);
        }
        Ok(())
    }

    fn hand_over(&mut self, id: AgentId, weapon: Weapon) -> Result<(), EditError> {
        let agent = self.state.allies.agent_mut(id).or(self.state.waiting.allies.agent_mut(id));
        let agent = agent.ok_or(EditError::NoSuchAgent(id))?;
        if agent.weapon != weapon {
            (agent.weapon, agent.swing, agent.sight) = (weapon, None, None);
            agent.recall();
        }
        Ok(())
    }

    fn launch(&mut self, id: TargetId, pos: Vec2, velocity: Vec2) -> Result<(), EditError> {
        let index = target_index(self.targets(), id).ok_or(EditError::NoSuchTarget(id))?;
        check_open(self.grid(), pos)?;
        check_speed(velocity.length(), Target::MAX_SPEED)?;
        let target = &mut self.state.targets[index];
        (target.body.pos, target.home, target.displaced) = (pos, pos, Vec2::ZERO);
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

    fn request_wall(&mut self, cell: Cell, wall: bool) -> Result<(), EditError> {
        if !self.grid().contains(cell) {
            return Err(EditError::CellOffMap(cell));
        }
        self.state.waiting.cells.retain(|&(waiting, _)| waiting != cell);
        if self.grid().is_wall(cell) != wall {
            self.state.waiting.cells.push((cell, wall));
        }
        Ok(())
    }
}

pub(super) fn check_speed(speed: f32, limit: f32) -> Result<(), EditError> {
    if (0.0..=limit).contains(&speed) { Ok(()) } else { Err(EditError::Speed { speed, limit }) }
}
