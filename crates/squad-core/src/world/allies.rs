//! Squads and bystanders together: the bodies that must never be hit.

use alloc::vec::Vec;

use glam::Vec2;

use super::{
    body::BodyState,
    derived::Derived,
    lookup::{first_from, position},
    lost::Lost,
};
use crate::{Agent, AgentId, AllyId, Bystander, BystanderId, Errand, Squad, SquadId, Weapon};

/// A method that hands out an agent to be changed wakes its squad.
///
/// Each list is in order of id. A squad's agents get their ids together, so agents are in order of id too.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Allies {
    pub squads: Vec<Squad>,
    pub bystanders: Vec<Bystander>,
    pub lost: Lost,
}

impl Clone for Allies {
    fn clone(&self) -> Self {
        Self { squads: self.squads.clone(), bystanders: self.bystanders.clone(), lost: Lost::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.lost.bring_back(&mut self.squads, &source.squads);
        self.squads.clone_from(&source.squads);
        self.bystanders.clone_from(&source.bystanders);
    }
}

impl Allies {
    pub fn agents(&self) -> impl Iterator<Item = &Agent> + Clone {
        self.squads.iter().flat_map(|squad| &squad.agents)
    }

    /// The agents, and then the bystanders.
    pub fn bodies(&self) -> impl Iterator<Item = (AllyId, &BodyState)> {
        let agents = self.agents().map(|agent| (AllyId::Agent(agent.id), &agent.body));
        agents.chain(self.bystanders.iter().map(|it| (AllyId::Bystander(it.id), &it.body)))
    }

    pub fn bodies_mut(&mut self) -> impl Iterator<Item = (AllyId, &mut BodyState)> {
        let agents = self.squads.iter_mut().flat_map(|squad| &mut squad.woken().agents);
        let agents = agents.map(|agent| (AllyId::Agent(agent.id), &mut agent.body));
        agents.chain(self.bystanders.iter_mut().map(|it| (AllyId::Bystander(it.id), &mut it.body)))
    }

    pub fn squad_index(&self, id: SquadId) -> Option<usize> {
        position(&self.squads, id.0, |squad| squad.id.0)
    }

    pub fn agent(&self, id: AgentId) -> Option<&Agent> {
        self.locate(id).map(|(squad, index)| &self.squads[squad].agents[index])
    }

    pub fn agent_mut(&mut self, id: AgentId) -> Option<&mut Agent> {
        self.locate(id).map(|(squad, index)| &mut self.squads[squad].woken().agents[index])
    }

    pub fn bystander(&self, id: BystanderId) -> Option<&Bystander> {
        self.bystander_index(id).map(|index| &self.bystanders[index])
    }

    pub fn bystander_mut(&mut self, id: BystanderId) -> Option<&mut Bystander> {
        self.bystander_index(id).map(|index| &mut self.bystanders[index])
    }

    pub fn body(&self, id: AllyId) -> Option<&BodyState> {
        match id {
            AllyId::Agent(id) => Some(&self.agent(id)?.body),
            AllyId::Bystander(id) => Some(&self.bystander(id)?.body),
        }
    }

    pub fn body_mut(&mut self, id: AllyId) -> Option<&mut BodyState> {
        match id {
            AllyId::Agent(id) => Some(&mut self.agent_mut(id)?.body),
            AllyId::Bystander(id) => Some(&mut self.bystander_mut(id)?.body),
        }
    }

    /// Gives each lane the shape of its gun's shot, which a snapshot leaves out.
    pub fn restore_lanes(&mut self, derived: &Derived) {
        for agent in self.squads.iter_mut().flat_map(|squad| &mut squad.agents) {
            let shot = derived.gun(agent.weapon).rules.shot_by(&agent.as_ally());
            if let Some(sight) = agent.sight.as_mut().filter(|sight| sight.lane.weapon == Weapon::Rifle) {
                sight.lane.shot = shot;
            }
        }
    }

    /// Puts a body somewhere else, at rest and with nothing in hand.
    pub fn place(&mut self, id: AllyId, pos: Vec2) {
        let Some(body) = self.body_mut(id) else { return };
        body.jump_to(pos);
        body.velocity = Vec2::ZERO;
        match id {
            AllyId::Agent(id) => self.agent_mut(id).into_iter().for_each(Agent::start_afresh),
            AllyId::Bystander(id) => self.bystander_mut(id).into_iter().for_each(|it| it.next_pos = pos),
        }
    }

    /// Takes a body out, and says whether it was there. Its squad closes ranks, or goes with its last agent.
    pub fn remove(&mut self, id: AllyId) -> bool {
        match id {
            AllyId::Agent(id) => {
                let Some((number, index)) = self.locate(id) else { return false };
                let squad = self.squads[number].woken();
                squad.agents.remove(index);
                squad.deal_offsets();
                squad
                    .agents
                    .iter_mut()
                    .filter(|agent| agent.errand == Errand::AtSlot)
                    .for_each(Agent::recall);
                if squad.agents.is_empty() {
                    self.lost.keep(self.squads.remove(number));
                }
            }
            AllyId::Bystander(id) => {
                let Some(index) = self.bystander_index(id) else { return false };
                self.bystanders.remove(index);
            }
        }
        true
    }

    /// The index of an agent's squad, and its own within that.
    fn locate(&self, id: AgentId) -> Option<(usize, usize)> {
        let number = first_from(&self.squads, id.0, |squad| squad.agents.last().map_or(0, |last| last.id.0))?;
        Some((number, self.squads[number].agents.iter().position(|agent| agent.id == id)?))
    }

    fn bystander_index(&self, id: BystanderId) -> Option<usize> {
        position(&self.bystanders, id.0, |bystander| bystander.id.0)
    }
}
