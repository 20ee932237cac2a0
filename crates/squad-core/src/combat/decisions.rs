//! The solver's last run for each agent, kept for overlays and inspectors. Nothing in a tick reads it.

use alloc::vec::Vec;

use crate::{
    body::{agent::Agent, table::Table},
    ids::AgentId,
    memory::{clone_in_place, make_room},
    rules::solver::Decision,
};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Decisions {
    /// In order of agent, where in `kept` each agent's decision is. A decision is too large to keep sorted.
    places: Vec<(AgentId, usize)>,
    /// Each decision with the tick that it was made on.
    kept: Vec<(u64, Decision)>,
    /// The places in `kept` whose agents are gone.
    spare: Vec<usize>,
}

clone_in_place!(Decisions { places, kept, spare });

impl Decisions {
    pub fn get(&self, agent: AgentId) -> Option<(u64, &Decision)> {
        let (tick, decision) = &self.kept[self.places[self.find(agent).ok()?].1];
        Some((*tick, decision))
    }

    pub fn make_room(&mut self, agents: usize) {
        make_room(&mut self.places, agents);
        make_room(&mut self.kept, agents);
        make_room(&mut self.spare, agents);
    }

    pub fn keep(&mut self, agent: AgentId, tick: u64, decision: Decision) {
        let index = self.find(agent).unwrap_or_else(|index| {
            self.places.insert(index, (agent, self.spare.pop().unwrap_or(self.kept.len())));
            index
        });
        match self.kept.get_mut(self.places[index].1) {
            Some(kept) => *kept = (tick, decision),
            None => self.kept.push((tick, decision)),
        }
    }

    /// Drops the decisions of the agents that are gone.
    pub fn retain(&mut self, agents: &Table<Agent>) {
        self.spare.extend(
            self.places.extract_if(.., |(id, _)| agents.index_of(id.0).is_none()).map(|(_, place)| place),
        );
    }

    fn find(&self, agent: AgentId) -> Result<usize, usize> {
        self.places.binary_search_by_key(&agent, |&(id, _)| id)
    }
}
