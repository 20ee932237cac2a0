//! Everything that decides a simulation's future. A snapshot holds this and nothing else.

use alloc::{sync::Arc, vec::Vec};

use tile_map::{Cell, Grid};

use crate::{Agent, AllyId, Body, Bullet, Bystander, Squad, Target, TargetId, Tuning, Without};

/// Each list is in order of id.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct State {
    pub tick: u64,
    /// Shared between clones until a door moves.
    pub grid: Arc<Grid>,
    pub tuning: Tuning,
    pub without: Without,
    pub squads: Vec<Squad>,
    pub targets: Vec<Target>,
    pub bystanders: Vec<Bystander>,
    pub bullets: Vec<Bullet>,
    pub waiting: Waiting,
    pub issued: Issued,
    pub friendly_hits: u64,
    #[cfg_attr(feature = "serde", serde(default))]
    pub swings: u64,
    #[cfg_attr(feature = "serde", serde(default))]
    pub aborted_swings: u64,
}

/// Changes that were accepted, but are not yet safe to make.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Waiting {
    pub tuning: Option<Tuning>,
    pub cells: Vec<(Cell, bool)>,
    pub squads: Vec<Squad>,
    pub bystanders: Vec<Bystander>,
}

/// How many ids of each kind have been given out.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Issued {
    pub squads: u32,
    pub agents: u32,
    pub targets: u32,
    pub bystanders: u32,
    pub bullets: u64,
}

impl State {
    pub fn agents(&self) -> impl Iterator<Item = &Agent> {
        self.squads.iter().flat_map(|squad| &squad.agents)
    }

    /// The agents in order, then the bystanders.
    pub fn bodies(&self, agent_speed: f32) -> impl Iterator<Item = Body> {
        bodies(&self.squads, &self.bystanders, agent_speed)
    }

    pub fn waiting_bodies(&self, agent_speed: f32) -> impl Iterator<Item = Body> {
        bodies(&self.waiting.squads, &self.waiting.bystanders, agent_speed)
    }

    /// The tuning that is in effect, or will be once it is safe.
    pub fn requested_tuning(&self) -> &Tuning {
        self.waiting.tuning.as_ref().unwrap_or(&self.tuning)
    }
}

pub(crate) fn bodies(
    squads: &[Squad],
    bystanders: &[Bystander],
    agent_speed: f32,
) -> impl Iterator<Item = Body> {
    let agents = squads.iter().flat_map(|squad| &squad.agents);
    let agents = agents.map(move |agent| Body::new(AllyId::Agent(agent.id), agent.pos, agent_speed));
    agents.chain(bystanders.iter().map(Bystander::body))
}

#[inline]
pub(crate) fn find_target(targets: &[Target], id: TargetId) -> Option<&Target> {
    // Until a target is removed, its id is its index.
    let guess = targets.get(id.0 as usize).filter(|target| target.id == id);
    guess.or_else(|| targets.get(targets.binary_search_by_key(&id, Target::id).ok()?))
}
