//! What a host may change between steps. A refused edit changes nothing.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use super::{derived::Derived, placement};
use crate::{
    Agent, AgentId, Bystander, BystanderId, Errand, Sim, Squad, SquadId, Target, TargetId, Tuning, Weapon,
};

/// Why an edit was refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The point is outside the map, or is not a number.
    #[error("{0} is off the map")]
    OffMap(Vec2),
    /// The point is in a wall, or a body there would be.
    #[error("{0} is in a wall")]
    InWall(Vec2),
    /// The cell is outside the map.
    #[error("cell {0} is off the map")]
    CellOffMap(Cell),
    /// A squad was asked for with no agents or too many.
    #[error("a squad has from 1 to {max} agents, not {0}", max = Squad::MAX_AGENTS)]
    SquadSize(usize),
    /// The anchor is shut in with too little room for its agents.
    #[error("there is no room for the whole squad around {0}")]
    NoRoom(Vec2),
    /// A speed is negative, too great or not a number.
    #[error("a speed must be from 0 to {limit}, not {speed}")]
    Speed {
        /// The speed that was refused.
        speed: f32,
        /// The greatest that is allowed.
        limit: f32,
    },
    /// A bystander was asked to outrun its top speed.
    #[error("{bystander} can move {limit} in a tick, not {distance}")]
    TooFast {
        /// The bystander.
        bystander: BystanderId,
        /// How far it was asked to go.
        distance: f32,
        /// How far it can go.
        limit: f32,
    },
    /// No agent has this id, or has it any longer.
    #[error("there is no {0}")]
    NoSuchAgent(AgentId),
    /// No target has this id, or has it any longer.
    #[error("there is no {0}")]
    NoSuchTarget(TargetId),
    /// No bystander has this id, or has it any longer.
    #[error("there is no {0}")]
    NoSuchBystander(BystanderId),
    /// The bystander cannot move yet, because it is waiting for bullets to pass before it enters.
    #[error("{0} has not entered yet")]
    NotEntered(BystanderId),
    /// Every id of this kind has been used.
    #[error("all ids have been used")]
    OutOfIds,
}

impl Sim {
    /// Adds a squad of `agents` around an anchor.
    ///
    /// It enters at once if no bullet in flight could reach it, and otherwise as soon as none can.
    pub fn add_squad(&mut self, anchor: Vec2, agents: usize) -> Result<SquadId, EditError> {
        let anchor = self.standing_room(anchor)?;
        check_size(agents)?;
        let places =
            placement::around(self.grid(), self.tuning(), anchor, agents).ok_or(EditError::NoRoom(anchor))?;
        self.enlist(anchor, &places, Errand::ToSlot)
    }

    /// Adds a squad with an agent at each position. They may overlap; one that touches a wall is eased out.
    ///
    /// It enters as in [`Sim::add_squad`].
    pub fn add_squad_at(&mut self, anchor: Vec2, agents: &[Vec2]) -> Result<SquadId, EditError> {
        let anchor = self.standing_room(anchor)?;
        check_size(agents.len())?;
        let places: Vec<Vec2> =
            agents.iter().map(|&pos| self.standing_room(pos)).collect::<Result<_, _>>()?;
        self.enlist(anchor, &places, Errand::Standing)
    }

    /// Removes an agent, and its squad with it if it was the last. Its bullets fly on.
    pub fn remove_agent(&mut self, id: AgentId) -> Result<(), EditError> {
        for squads in [&mut self.state.squads, &mut self.state.waiting.squads] {
            if let Some(squad) =
                squads.iter_mut().find(|squad| squad.agents.iter().any(|agent| agent.id == id))
            {
                squad.agents.retain(|agent| agent.id != id);
                squad.deal_offsets();
                squad
                    .agents
                    .iter_mut()
                    .filter(|agent| agent.errand == Errand::AtSlot)
                    .for_each(Agent::recall);
                squads.retain(|squad| !squad.agents.is_empty());
                return Ok(());
            }
        }
        Err(EditError::NoSuchAgent(id))
    }

    /// Hands an agent a weapon. Any swing in progress is dropped.
    pub fn set_weapon(&mut self, id: AgentId, weapon: Weapon) -> Result<(), EditError> {
        let squads = self.state.squads.iter_mut().chain(&mut self.state.waiting.squads);
        let agent = squads
            .flat_map(|squad| &mut squad.agents)
            .find(|agent| agent.id == id)
            .ok_or(EditError::NoSuchAgent(id))?;
        if agent.weapon != weapon {
            (agent.weapon, agent.swing, agent.sight) = (weapon, None, None);
            agent.recall();
        }
        Ok(())
    }

    /// Adds a target that stands still, at full health.
    pub fn add_target(&mut self, pos: Vec2) -> Result<TargetId, EditError> {
        self.check_open(pos)?;
        let id = TargetId(issue(&mut self.state.issued.targets, 1)?);
        let (hp, velocity) = (self.tuning().target_hp(), Vec2::ZERO);
        self.state.targets.push(Target {
            id,
            pos,
            previous_pos: pos,
            home: pos,
            velocity,
            knock: Vec2::ZERO,
            displaced: Vec2::ZERO,
            hp,
            ticks_dead: 0,
        });
        Ok(id)
    }

    /// Puts a target anywhere and gives it a velocity, which agents lead.
    ///
    /// It keeps that velocity, sliding along walls, until it dies or is moved again.
    pub fn move_target(&mut self, id: TargetId, pos: Vec2, velocity: Vec2) -> Result<(), EditError> {
        let index = self.target_index(id)?;
        self.check_open(pos)?;
        check_speed(velocity.length(), Target::MAX_SPEED)?;
        let target = &mut self.state.targets[index];
        (target.pos, target.home, target.displaced) = (pos, pos, Vec2::ZERO);
        target.velocity = if target.is_alive() { velocity } else { Vec2::ZERO };
        Ok(())
    }

    /// Removes a target for good.
    pub fn remove_target(&mut self, id: TargetId) -> Result<(), EditError> {
        self.state.targets.remove(self.target_index(id)?);
        Ok(())
    }

    /// Adds a friendly body that will never move faster than `top_speed`.
    ///
    /// It enters at once if no bullet in flight could reach it, and otherwise as soon as none can.
    pub fn add_bystander(&mut self, pos: Vec2, top_speed: f32) -> Result<BystanderId, EditError> {
        let pos = self.standing_room(pos)?;
        check_speed(top_speed, Bystander::MAX_SPEED)?;
        let id = BystanderId(issue(&mut self.state.issued.bystanders, 1)?);
        let bystander = Bystander { id, pos, previous_pos: pos, next_pos: pos, top_speed, damage_taken: 0.0 };
        self.state.waiting.bystanders.push(bystander);
        self.admit_bodies();
        Ok(id)
    }

    /// Has a bystander walk to `to` in the next step. Of several moves between two steps, the last counts.
    pub fn move_bystander(&mut self, id: BystanderId, to: Vec2) -> Result<(), EditError> {
        let Ok(index) = self.bystanders().binary_search_by_key(&id, Bystander::id) else {
            let waiting = self.state.waiting.bystanders.iter().any(|bystander| bystander.id == id);
            return Err(if waiting { EditError::NotEntered(id) } else { EditError::NoSuchBystander(id) });
        };
        self.check_open(to)?;
        let pos = self.bystanders()[index].pos;
        let (distance, limit) = (pos.distance(to), self.bystanders()[index].stride());
        if distance > limit {
            return Err(EditError::TooFast { bystander: id, distance, limit });
        }
        if !self.grid().fits(to, self.tuning().body_radius()) || !self.grid().sees(pos, to) {
            return Err(EditError::InWall(to));
        }
        self.state.bystanders[index].next_pos = to;
        Ok(())
    }

    /// Removes a bystander.
    pub fn remove_bystander(&mut self, id: BystanderId) -> Result<(), EditError> {
        for bystanders in [&mut self.state.bystanders, &mut self.state.waiting.bystanders] {
            if let Some(index) = bystanders.iter().position(|bystander| bystander.id == id) {
                bystanders.remove(index);
                return Ok(());
            }
        }
        Err(EditError::NoSuchBystander(id))
    }

    /// Opens or closes a cell at the start of the next step. Closing waits until the cell is empty.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), EditError> {
        if !self.grid().contains(cell) {
            return Err(EditError::CellOffMap(cell));
        }
        self.state.waiting.cells.retain(|&(waiting, _)| waiting != cell);
        if self.grid().is_wall(cell) != wall {
            self.state.waiting.cells.push((cell, wall));
        }
        Ok(())
    }

    /// Changes the tuning at the start of the next step.
    ///
    /// A greater speed, radius or lane width waits until it is safe from the bullets in flight, and a greater
    /// radius until every body fits. The other values wait with it.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.state.waiting.tuning = Some(tuning).filter(|tuning| *tuning != self.state.tuning);
        self.derived = Derived::new(&self.state);
    }

    fn enlist(&mut self, anchor: Vec2, places: &[Vec2], errand: Errand) -> Result<SquadId, EditError> {
        let mut issued = self.state.issued.clone();
        let (id, first) =
            (SquadId(issue(&mut issued.squads, 1)?), issue(&mut issued.agents, places.len() as u32)?);
        self.state.issued = issued;
        // Staggered weapons make a rolling fire instead of volleys.
        let since_shot =
            |index: u32| self.derived.fire_ticks - self.derived.fire_ticks * index / places.len() as u32;
        let agent = |(index, &pos)| Agent::new(AgentId(first + index), pos, errand, since_shot(index));
        let squad = Squad::new(id, anchor, (0..).zip(places).map(agent).collect());
        self.state.waiting.squads.push(squad);
        self.admit_bodies();
        Ok(id)
    }

    fn target_index(&self, id: TargetId) -> Result<usize, EditError> {
        self.targets().binary_search_by_key(&id, Target::id).map_err(|_| EditError::NoSuchTarget(id))
    }

    fn check_open(&self, pos: Vec2) -> Result<(), EditError> {
        match Cell::at(pos) {
            cell if !self.grid().contains(cell) => Err(EditError::OffMap(pos)),
            cell if self.grid().is_wall(cell) => Err(EditError::InWall(pos)),
            _ => Ok(()),
        }
    }

    /// The position, eased out of any wall that a body there would overlap.
    fn standing_room(&self, pos: Vec2) -> Result<Vec2, EditError> {
        self.check_open(pos)?;
        Ok(if self.grid().fits(pos, self.derived.room) {
            pos
        } else {
            self.grid().push_out(pos, self.derived.room)
        })
    }
}

fn check_size(agents: usize) -> Result<(), EditError> {
    if (1..=Squad::MAX_AGENTS).contains(&agents) { Ok(()) } else { Err(EditError::SquadSize(agents)) }
}

fn check_speed(speed: f32, limit: f32) -> Result<(), EditError> {
    if (0.0..=limit).contains(&speed) { Ok(()) } else { Err(EditError::Speed { speed, limit }) }
}

/// Takes `count` numbers from a counter, and returns the first.
fn issue(counter: &mut u32, count: u32) -> Result<u32, EditError> {
    let first = *counter;
    *counter = first.checked_add(count).ok_or(EditError::OutOfIds)?;
    Ok(first)
}
