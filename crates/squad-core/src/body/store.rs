//! The store of all bodies, in the world or waiting to enter it.

use core::ops::Deref;

use glam::Vec2;

use super::{
    BodyState,
    agent::Agent,
    bystander::Bystander,
    table::{Numbered, Table},
    target::Target,
};
use crate::{
    ids::{BodyId, TeamId},
    memory::clone_in_place,
};

/// There is a table for each kind of id, so that a host can borrow each kind as a slice. Bystanders and targets are in
/// order of id. Agents lie squad by squad, so that a phase gets each squad's as a slice, whatever their ids.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Bodies {
    pub agents: Table<Agent>,
    pub bystanders: Table<Bystander>,
    pub targets: Table<Target>,
    /// Whether two teams have ever been in the world at once.
    pub has_teams: bool,
    /// Whether a body has died since the dead were last removed.
    pub has_dead: bool,
    /// Whether any target may have a team, and whether any body may have been sent somewhere. Each only spares a search.
    pub has_guarded_targets: bool,
    pub has_walkers: bool,
}

clone_in_place!(Bodies {
    agents,
    bystanders,
    targets,
    has_teams,
    has_dead,
    has_guarded_targets,
    has_walkers
});

/// Evaluates an expression on the table that holds a body.
macro_rules! in_table_of {
    ($id:expr, $bodies:ident, |$table:pat_param| $expression:expr) => {
        match ($id, $bodies) {
            (BodyId::Agent(_), Self { agents: $table, .. }) => $expression,
            (BodyId::Bystander(_), Self { bystanders: $table, .. }) => $expression,
            (BodyId::Target(_), Self { targets: $table, .. }) => $expression,
        }
    };
}

impl Bodies {
    #[inline]
    pub fn get(&self, id: BodyId) -> Option<&BodyState> {
        in_table_of!(id, self, |table| table.find(id.number()).map(|it| &it.body))
    }

    /// As [`Bodies::get`], for a body that is in the world.
    #[inline]
    pub fn present(&self, id: BodyId) -> Option<&BodyState> {
        in_table_of!(id, self, |table| table.find_present(id.number()).map(|it| &it.body))
    }

    /// It marks the body as active.
    #[inline]
    pub fn get_mut(&mut self, id: BodyId) -> Option<&mut BodyState> {
        in_table_of!(id, self, |table| table.find_mut(id.number()).map(|it| &mut it.body))
    }

    /// Counts through every body, in the world or waiting, for a loop that changes them as it goes.
    pub fn id_at(&self, index: usize) -> Option<BodyId> {
        let agent_count = self.agents.all().len();
        let guarded_count = agent_count + self.bystanders.all().len();
        let body = match index {
            _ if index < agent_count => &self.agents.all()[index].body,
            _ if index < guarded_count => &self.bystanders.all()[index - agent_count].body,
            _ => &self.targets.all().get(index - guarded_count)?.body,
        };
        Some(body.id)
    }

    pub fn is_alive(&self, id: BodyId) -> bool {
        self.get(id).is_some_and(BodyState::is_alive)
    }

    /// Brings a waiting body that is in no squad into the world.
    pub fn enter(&mut self, id: BodyId) {
        in_table_of!(id, self, |table| table.enter_in_order(id.number()));
    }

    /// Takes a body out. An agent's squad has then to be told.
    pub fn remove(&mut self, id: BodyId) {
        in_table_of!(id, self, |table| table.retain(|it| it.body.id != id));
    }

    /// Takes out each dead body that leaves no corpse. The squads have then to be told.
    pub fn remove_dead(&mut self) {
        let stays = |body: &BodyState| body.is_alive() || body.spawn.is_some();
        self.agents.retain_if_needed(|it| stays(it));
        self.bystanders.retain_if_needed(|it| stays(it));
    }

    /// The living guarded bodies in the world, agents first.
    pub fn guarded(&self) -> impl Iterator<Item = &BodyState> + Clone {
        self.agents
            .iter()
            .map(|it| &it.body)
            .chain(self.bystanders.iter().map(|it| &it.body))
            .chain(self.guarded_targets())
    }

    #[inline]
    pub fn guarded_targets(&self) -> impl Iterator<Item = &BodyState> + Clone {
        let targets = if self.has_guarded_targets { &*self.targets } else { &[] };
        targets.iter().map(|it| &it.body).filter(|body| body.is_guarded() && body.is_alive())
    }

    /// The bodies that are waiting to enter.
    pub fn entering(&self) -> impl Iterator<Item = &BodyState> + Clone {
        self.agents
            .waiting()
            .iter()
            .map(|it| &it.body)
            .chain(self.bystanders.waiting().iter().map(|it| &it.body))
            .chain(self.targets.waiting().iter().map(|it| &it.body))
    }

    /// Every body in the world.
    pub fn iter(&self) -> impl Iterator<Item = &BodyState> + Clone {
        self.agents
            .iter()
            .map(|it| &it.body)
            .chain(self.bystanders.iter().map(|it| &it.body))
            .chain(self.targets.iter().map(|it| &it.body))
    }

    /// Lets `change` at each body in the world that is marked as active.
    #[inline]
    pub fn for_each_active(&mut self, mut change: impl FnMut(&mut BodyState)) {
        let mut visit = |body: &mut BodyState| {
            change(body);
            true
        };
        self.agents.visit_active(|it| visit(&mut it.body));
        self.bystanders.visit_active(|it| visit(&mut it.body));
        self.targets.visit_active(|it| visit(&mut it.body));
    }

    /// Puts a body somewhere else, at rest and with nothing in hand.
    pub fn place(&mut self, id: BodyId, pos: Vec2) {
        self.get_mut(id).into_iter().for_each(|body| body.jump_to(pos));
        id.agent().and_then(|id| self.agents.find_mut(id.0)).into_iter().for_each(Agent::start_afresh);
    }

    /// Takes note that a body is about to be on a team.
    pub fn note_team(&mut self, team: TeamId) {
        // Until there are teams, all bodies that have one have the same.
        let other = self.iter().chain(self.entering()).find_map(|it| it.team().or(it.next_side.team()));
        self.has_teams |= other.is_some_and(|other| other != team);
    }
}

impl<T: Deref<Target = BodyState>> Numbered for T {
    #[inline]
    fn number(&self) -> u32 {
        self.id.number()
    }
}
