//! The commonest edits as methods. Each does what the [`Edit`] of its name does.

use glam::Vec2;
use tile_map::Cell;

use super::Sim;
use crate::{
    edit::Edit,
    error::EditError,
    ids::{AgentId, BodyId, BystanderId, TargetId, WeaponId},
    map::Tile,
};

impl Sim {
    /// Hands an agent another weapon.
    pub fn set_weapon(&mut self, agent: AgentId, weapon: WeaponId) -> Result<(), EditError> {
        self.apply(&Edit::SetWeapon { agent, weapon }).map(drop)
    }

    /// Puts a target anywhere and gives it a velocity, which agents lead.
    pub fn move_target(&mut self, target: TargetId, pos: Vec2, velocity: Vec2) -> Result<(), EditError> {
        self.apply(&Edit::MoveTarget { target, pos, velocity }).map(drop)
    }

    /// Has a bystander walk to `to` in the next step.
    pub fn move_bystander(&mut self, bystander: BystanderId, to: Vec2) -> Result<(), EditError> {
        self.apply(&Edit::MoveBystander { bystander, to }).map(drop)
    }

    /// Has agents keep out of a rifle's lane from a bystander to a point.
    pub fn reserve_lane(&mut self, bystander: BystanderId, to: Option<Vec2>) -> Result<(), EditError> {
        self.apply(&Edit::ReserveLane { bystander, to, weapon: WeaponId::RIFLE }).map(drop)
    }

    /// Takes health from any body at the start of the next step. [`Edit::Damage`] can also name an author.
    pub fn damage(&mut self, body: impl Into<BodyId>, amount: f32) -> Result<(), EditError> {
        self.apply(&Edit::Damage { body: body.into(), amount, by: None }).map(drop)
    }

    /// Gives health back to any living body at the start of the next step, up to its full health.
    pub fn heal(&mut self, body: impl Into<BodyId>, amount: f32) -> Result<(), EditError> {
        self.apply(&Edit::Heal { body: body.into(), amount }).map(drop)
    }

    /// Changes a cell, as [`Edit::SetTile`] does. `true` is a wall, and `false` is floor.
    pub fn set_wall(&mut self, cell: Cell, tile: impl Into<Tile>) -> Result<(), EditError> {
        self.apply(&Edit::SetTile { cell, tile: tile.into() }).map(drop)
    }

    /// Removes any body for good.
    pub fn remove(&mut self, body: impl Into<BodyId>) -> Result<(), EditError> {
        self.apply(&Edit::Remove { body: body.into() }).map(drop)
    }
}
