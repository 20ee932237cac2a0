//! Agents that join a squad or move to another, and reading one as a value.

use glam::Vec2;

use super::{Sim, add::next_id, placement::standing_room};
use crate::{
    body::{BodyState, Mover, Side, agent::Agent},
    edit::NewAgent,
    error::EditError,
    ids::{AgentId, SquadId},
    kinds::check,
    limits::MAX_AGENTS,
    safety::queue::Change,
    squad::Squad,
    stats::modifiers::{Applied, Held},
};

impl Sim {
    /// Adds an agent to a squad, as [`Edit::AddAgent`](crate::Edit::AddAgent) does.
    pub fn add_agent(&mut self, squad: SquadId, pos: Vec2, new: &NewAgent) -> Result<AgentId, EditError> {
        let id = AgentId(next_id(&self.world.bodies.agents, 1)?);
        let mut agent = self.new_agent(id, new, self.squad_with_room(squad)?)?;
        agent.body.jump_to(standing_room(self.grid(), pos, agent.room)?);
        agent.slot = agent.pos;
        self.world.bodies.agents.push(agent);
        self.outfit(id);
        if !self.world.changing().try_join(id, squad, drop) {
            self.world.queue.push(Change::Join { agent: id, squad });
        }
        Ok(id)
    }

    /// An agent's weapon, body, health and own modifiers, even while it is waiting to enter.
    pub fn describe(&self, id: AgentId) -> Option<NewAgent> {
        let agent = self.world.bodies.agents.find(id.0)?;
        let (health, modifiers) = (agent.health().max(f32::MIN_POSITIVE), self.modifiers(id).collect());
        Some(NewAgent { weapon: agent.weapon_id, body: agent.def, health, modifiers })
    }

    /// Moves an agent, and gives the id of any squad that was founded for it.
    pub(super) fn transfer(
        &mut self,
        id: AgentId,
        to: Option<SquadId>,
    ) -> Result<Option<SquadId>, EditError> {
        self.world.bodies.get(id.into()).ok_or(EditError::NoSuchBody(id.into()))?;
        let from = self.agent(id).ok_or(EditError::NotEntered(id.into()))?.squad;
        let squad = match to {
            Some(squad) if squad == from => return Ok(None),
            Some(squad) => {
                self.squad(self.squad_with_room(squad)?.id).ok_or(EditError::NotEntered(squad.into()))?.id
            }
            None => SquadId(next_id(&self.world.squads, 1)?),
        };
        self.world.changing().join(id, squad);
        Ok(to.is_none().then_some(squad))
    }

    fn squad_with_room(&self, id: SquadId) -> Result<&Squad, EditError> {
        let squad = self.world.squads.find(id.0).ok_or(EditError::NoSuchSquad(id))?;
        let is_coming =
            |&(agent, to): &(AgentId, SquadId)| to == id && self.world.bodies.is_alive(agent.into());
        let count = squad.members.len() + self.world.queue.recruits().filter(is_coming).count();
        if count < MAX_AGENTS { Ok(squad) } else { Err(EditError::SquadSize(count + 1)) }
    }

    /// An agent at its squad's anchor, with its gun ready. [`Sim::outfit`] finishes it once it has been stored.
    pub(super) fn new_agent(&self, id: AgentId, new: &NewAgent, squad: &Squad) -> Result<Agent, EditError> {
        self.check_weapon(new.weapon).and(self.check_body_def(id.into(), new.body))?;
        check("health", Some(new.health), f32::MIN_POSITIVE..=1.0)?;
        let mut body =
            BodyState::new(id.into(), new.body, Side::Team(squad.team), Mover::Squad, squad.anchor);
        for modifier in &new.modifiers {
            modifier.check()?;
            body.modifiers.give(Held::new(modifier, self.world.tick))?;
        }
        let (own, settings) = (body.modifiers.clone(), &self.world.settings);
        let modifiers = Applied { own: &own, ..Applied::NONE };
        let mut body = BodyState { totals: modifiers.for_body(), ..body }.fitted(settings);
        body.hp *= new.health;
        let mut agent = Agent { facing: squad.heading, ..Agent::new(body, squad.id, new.weapon, settings) };
        agent.weapon = settings.weapon_stats(new.weapon, modifiers);
        agent.clocks.since_shot = libm::ceilf(agent.weapon.fire_ticks) as u32;
        Ok(agent)
    }

    /// Queues what a new agent has to wait for: the end of its modifiers, and any greater size or speed.
    pub(super) fn outfit(&mut self, id: AgentId) {
        self.world.changing().change_modifiers(id.into(), |_| ());
    }
}
