//! Squads together with their agents.

use super::{Squad, formation};
use crate::{
    body::{
        agent::{Agent, Errand},
        table::Table,
    },
    ids::SquadId,
};

/// The squads in the world and their agents, for a phase to go through.
pub(crate) struct Roster<'a> {
    squads: &'a mut [Squad],
    agents: &'a mut [Agent],
}

impl<'a> Roster<'a> {
    pub fn new(squads: &'a mut Table<Squad>, agents: &'a mut Table<Agent>) -> Self {
        Self { squads: squads.present_mut(), agents: agents.present_mut() }
    }

    #[inline]
    pub fn get(&self, index: usize) -> (&Squad, &[Agent]) {
        (&self.squads[index], &self.agents[self.squads[index].range()])
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> (&mut Squad, &mut [Agent]) {
        let squad = &mut self.squads[index];
        let agents = &mut self.agents[squad.range()];
        (squad, agents)
    }

    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&Squad, &[Agent])> + Clone {
        self.squads.iter().map(|squad| (squad, &self.agents[squad.range()]))
    }

    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&mut Squad, &mut [Agent])> {
        let mut rest = &mut *self.agents;
        self.squads.iter_mut().map_while(move |squad| {
            let agents = rest.split_off_mut(..squad.members.len())?;
            Some((squad, agents))
        })
    }

    /// Leaves out the squads that sleep, for which a phase would change nothing.
    #[inline]
    pub fn awake(&mut self) -> impl Iterator<Item = (&mut Squad, &mut [Agent])> {
        self.iter_mut().filter(|(squad, _)| !squad.is_asleep())
    }
}

/// Brings a waiting squad and its agents into the world, in order of the squads' ids.
pub(crate) fn enter(id: SquadId, squads: &mut Table<Squad>, agents: &mut Table<Agent>) {
    let Some(squad) = squads.find(id.0) else { return };
    let index = squads.partition_point(|other| other.id < id);
    let is_last = index == squad.index;
    agents.enter(squad.range(), squads.get(index).map_or(agents.len(), |next| next.first));
    squads.enter_in_order(id.0);
    if !is_last {
        renumber(squads);
    }
}

/// Updates the squads after some agents have been removed. Each closes ranks, or goes with its last agent.
pub(crate) fn close_ranks(squads: &mut Table<Squad>, agents: &mut Table<Agent>) {
    let mut rest = agents.all_mut();
    squads.retain(|squad| {
        let count = rest.iter().take_while(|agent| agent.squad == squad.id).count();
        let agents = rest.split_off_mut(..count).unwrap_or_default();
        if count < squad.members.len() {
            squad.members = agents.iter().map(Agent::id).collect();
            formation::deal_offsets(squad.formation, agents);
            agents.iter_mut().filter(|agent| agent.errand == Errand::AtSlot).for_each(Agent::recall);
        }
        count > 0
    });
    renumber(squads);
}

/// Tells each squad where it and its agents are in their tables.
pub(crate) fn renumber(squads: &mut Table<Squad>) {
    let mut first = 0;
    for (index, squad) in squads.all_mut().iter_mut().enumerate() {
        (squad.index, squad.first) = (index, first);
        first += squad.members.len();
    }
}
