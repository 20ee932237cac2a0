//! A method for each common [`Edit`], for hosts that do not need it as a value.

use glam::Vec2;
use tile_map::Cell;

use crate::{
    AgentId, BodyId, BystanderId, Edit, EditError, NewBystander, NewSquad, NewTarget, Sim, SquadId, TargetId,
    Weapon, WeaponId,
};

impl Sim {
    /// Adds a squad of `agents` around an anchor.
    ///
    /// It enters at once if no bullet in flight could reach it, and otherwise as soon as none can.
    pub fn add_squad(&mut self, anchor: Vec2, agents: usize) -> Result<SquadId, EditError> {
        self.add_squad_with(&NewSquad::around(anchor, agents))
    }

    /// Adds a squad with an agent at each position. They may overlap; one that touches a wall is eased out.
    ///
    /// It enters as in [`Sim::add_squad`].
    pub fn add_squad_at(&mut self, anchor: Vec2, agents: &[Vec2]) -> Result<SquadId, EditError> {
        self.add_squad_with(&NewSquad::at(anchor, agents))
    }

    /// Removes an agent, and its squad with it if it was the last. Its bullets fly on.
    pub fn remove_agent(&mut self, id: AgentId) -> Result<(), EditError> {
        self.apply(&Edit::Remove { body: id.into() }).map(drop)
    }

    /// Hands an agent the rifle or the blade. For any other weapon, apply [`Edit::SetWeapon`].
    pub fn set_weapon(&mut self, id: AgentId, weapon: Weapon) -> Result<(), EditError> {
        self.apply(&Edit::SetWeapon { agent: id, weapon: weapon.into() }).map(drop)
    }

    /// Adds a target that stands still, at full health.
    pub fn add_target(&mut self, pos: Vec2) -> Result<TargetId, EditError> {
        self.add_target_with(NewTarget::at(pos))
    }

    /// Puts a target anywhere and gives it a velocity, which agents lead.
    ///
    /// It keeps that velocity, sliding along walls, until it dies or is moved again.
    pub fn move_target(&mut self, id: TargetId, pos: Vec2, velocity: Vec2) -> Result<(), EditError> {
        self.apply(&Edit::MoveTarget { target: id, pos, velocity }).map(drop)
    }

    /// Changes a target's priority. Agents shoot a higher one first, and move to do so.
    pub fn set_priority(&mut self, id: TargetId, priority: i32) -> Result<(), EditError> {
        self.apply(&Edit::SetPriority { target: id, priority }).map(drop)
    }

    /// Removes a target for good.
    pub fn remove_target(&mut self, id: TargetId) -> Result<(), EditError> {
        self.apply(&Edit::Remove { body: id.into() }).map(drop)
    }

    /// Adds a friendly body that will never move faster than `top_speed`.
    ///
    /// It enters at once if no bullet in flight could reach it, and otherwise as soon as none can.
    pub fn add_bystander(&mut self, pos: Vec2, top_speed: f32) -> Result<BystanderId, EditError> {
        self.add_bystander_with(NewBystander::at(pos, top_speed))
    }

    /// Has a bystander walk to `to` in the next step. Of several moves between two steps, the last counts.
    pub fn move_bystander(&mut self, id: BystanderId, to: Vec2) -> Result<(), EditError> {
        self.apply(&Edit::MoveBystander { bystander: id, to }).map(drop)
    }

    /// Has agents keep out of a rifle's lane from a bystander to a point, as [`Edit::ReserveLane`] says.
    pub fn reserve_lane(&mut self, id: BystanderId, to: Option<Vec2>) -> Result<(), EditError> {
        self.apply(&Edit::ReserveLane { bystander: id, to, weapon: WeaponId::RIFLE }).map(drop)
    }

    /// Removes a bystander.
    pub fn remove_bystander(&mut self, id: BystanderId) -> Result<(), EditError> {
        self.apply(&Edit::Remove { body: id.into() }).map(drop)
    }

    /// Takes health from an agent, a target or a bystander at the start of the next step, which reports any death.
    pub fn damage(&mut self, body: impl Into<BodyId>, amount: f32) -> Result<(), EditError> {
        self.apply(&Edit::Damage { body: body.into(), amount }).map(drop)
    }

    /// Opens or closes a cell at the start of the next step. Closing waits until the cell is empty.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), EditError> {
        self.apply(&Edit::SetWall { cell, wall }).map(drop)
    }
}
