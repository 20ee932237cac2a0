//! Squads together with their agents.

use super::{Squad, formation};
use crate::{
    body::{
        agent::{Agent, Errand},
        table::Table,
    },
    ids::{AgentId, SquadId},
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
    let at = squads.get(index).map_or(agents.len(), |next| next.first);
    let is_in_place = index == squad.index && at == squad.first;
    agents.enter(squad.range(), at);
    squads.enter_in_order(id.0);
    if !is_in_place {
        renumber(squads, agents);
    }
}

/// Makes an agent the last member of a squad that is in the world and has room, or else the only member of a new one.
///
/// It comes from another squad, or from among those who are waiting to enter.
pub(crate) fn join(id: AgentId, to: SquadId, squads: &mut Table<Squad>, agents: &mut Table<Agent>) {
    let Some(index) = agents.index_of(id.0) else { return };
    let agent = agents.activate(index);
    agent.squad = to;
    agent.start_afresh();
    if squads.find(to.0).is_none() {
        let new = Squad { heading: agent.facing, ..Squad::new(to, agent.team(), agent.pos) };
        squads.push(Squad { first: agents.len(), ..new });
        squads.enter_in_order(to.0);
    }
    let Some(squad) = squads.find_mut(to.0) else { return };
    let end = squad.range().end;
    squad.members.push(id);
    if index < agents.len() {
        agents.move_before(index, end);
    } else {
        agents.enter(index..index + 1, end);
    }
    close_ranks(squads, agents);
    squads.find(to.0).into_iter().for_each(|squad| form_up(squad, agents));
}

/// Updates the squads after some agents have left them. Each closes ranks, or goes with its last agent.
pub(crate) fn close_ranks(squads: &mut Table<Squad>, agents: &mut Table<Agent>) {
    squads.retain(|squad| {
        let (id, before) = (squad.id, squad.members.len());
        squad.members.retain(|member| agents.find(member.0).is_some_and(|agent| agent.squad == id));
        if squad.members.len() < before {
            squad.first = first_index(squad, agents);
            form_up(squad, agents);
        }
        !squad.members.is_empty()
    });
    renumber(squads, agents);
}

fn form_up(squad: &Squad, agents: &mut Table<Agent>) {
    let agents = &mut agents.all_mut()[squad.range()];
    formation::deal_offsets(squad.formation, agents);
    agents.iter_mut().filter(|agent| agent.errand == Errand::AtSlot).for_each(Agent::recall);
}

/// Tells each squad where it and its agents are in their tables.
pub(crate) fn renumber(squads: &mut Table<Squad>, agents: &Table<Agent>) {
    for (index, squad) in squads.all_mut().iter_mut().enumerate() {
        (squad.index, squad.first) = (index, first_index(squad, agents));
    }
}

fn first_index(squad: &Squad, agents: &Table<Agent>) -> usize {
    squad.members.first().and_then(|id| agents.index_of(id.0)).unwrap_or(0)
}
