//! Adding squads, targets and bystanders.

use glam::Vec2;

use super::{
    apply::check_speed,
    placement::{self, check_open, standing_room},
};
use crate::{
    Agent, AgentId, BodyDefId, Bystander, BystanderId, EditError, Errand, NewBystander, NewSquad, NewTarget,
    Sim, Squad, SquadId, Target, TargetId, WeaponId,
    tick::{slots::put_short_ranges_in_front, waiting::admit_bodies},
    world::{
        body::BodyState,
        edit::{Member, Places},
    },
};

impl Sim {
    /// Adds a squad. It enters at once if no bullet in flight could reach it, and otherwise as soon as none can.
    pub fn add_squad_with(&mut self, new: &NewSquad) -> Result<SquadId, EditError> {
        check_open(self.grid(), new.anchor)?;
        let (count, errand) = match &new.agents {
            Places::Around(count) => (*count, Errand::ToSlot),
            Places::At(places) => (places.len(), Errand::Standing),
        };
        if !(1..=Squad::MAX_AGENTS).contains(&count) {
            return Err(EditError::SquadSize(count));
        }
        self.check_members(&new.members, count)?;
        let mut issued = self.state.issued.clone();
        let (id, first) = (SquadId(issue(&mut issued.squads, 1)?), issue(&mut issued.agents, count as u32)?);
        let heading = new.heading.normalize_or(Vec2::X);
        let agent = |index: u32| {
            let plain = Member { weapon: WeaponId::RIFLE, body: BodyDefId::PLAIN };
            let (id, Member { weapon, body }) =
                (AgentId(first + index), *new.members.get(index as usize).unwrap_or(&plain));
            // Staggered weapons make a rolling fire instead of volleys. None waits longer than a rifle would.
            let ready = self.derived.gun(weapon).fire_ticks;
            let delay = ready.min(self.derived.gun(WeaponId::RIFLE).fire_ticks) * index / count as u32;
            let body =
                self.state.settings.fit_new(id.into(), BodyState::new(body, new.anchor).on(Some(new.team)));
            Agent { facing: heading, ..Agent::new(id, body, weapon, errand, ready - delay) }
        };
        let mut squad = Squad::new(id, new.anchor, (0..count as u32).map(agent).collect());
        squad.heading = heading;
        squad.put_anchor(standing_room(self.grid(), new.anchor, squad.room())?);
        put_short_ranges_in_front(&mut squad, &self.derived);

        let places = match &new.agents {
            Places::Around(_) => {
                let mut places = placement::around(self.grid(), self.tuning(), &squad)?;
                let others = self.state.allies.agents().chain(self.state.waiting.allies.agents());
                placement::avoid_others(self.grid(), others, &squad, &mut places);
                places
            }
            Places::At(places) => {
                let eased = places
                    .iter()
                    .zip(&squad.agents)
                    .map(|(&pos, agent)| standing_room(self.grid(), pos, agent.body.room));
                eased.collect::<Result<_, _>>()?
            }
        };
        for (agent, pos) in squad.agents.iter_mut().zip(places) {
            agent.body.jump_to(pos);
            agent.slot = pos;
        }
        self.state.issued = issued;
        self.state.note_team(new.team);
        self.state.waiting.allies.squads.push(squad);
        admit_bodies(&mut self.state);
        Ok(id)
    }

    fn check_members(&self, members: &[Member], agents: usize) -> Result<(), EditError> {
        if members.len() > agents {
            return Err(EditError::TooManyMembers { members: members.len(), agents });
        }
        members.iter().try_for_each(|member| {
            self.check_weapon(member.weapon).and(self.check_agents_body_def(member.body))
        })
    }

    /// Adds a target that stands still, at full health.
    pub fn add_target_with(&mut self, new: NewTarget) -> Result<TargetId, EditError> {
        check_open(self.grid(), new.pos)?;
        self.check_body_def(new.body)?;
        placement::check_respawn(self.grid(), new.respawn)?;
        let id = TargetId(issue(&mut self.state.issued.targets, 1)?);
        let body = self.state.settings.fit_new(id.into(), BodyState::new(new.body, new.pos));
        self.state.targets.push(Target {
            priority: new.priority,
            solid: new.solid,
            ..Target::new(id, body, new.respawn)
        });
        Ok(id)
    }

    /// Adds a bystander. It enters as a squad does.
    pub fn add_bystander_with(&mut self, new: NewBystander) -> Result<BystanderId, EditError> {
        check_open(self.grid(), new.pos)?;
        check_speed(new.top_speed, Bystander::MAX_SPEED)?;
        self.check_body_def(new.body)?;
        let id = BystanderId(self.state.issued.bystanders);
        let body =
            BodyState { declared_speed: new.top_speed, ..BodyState::new(new.body, new.pos).on(new.team) };
        let mut body = self.state.settings.fit_new(id.into(), body);
        body.jump_to(standing_room(self.grid(), new.pos, body.room)?);
        issue(&mut self.state.issued.bystanders, 1)?;
        new.team.into_iter().for_each(|team| self.state.note_team(team));
        self.state.waiting.allies.bystanders.push(Bystander { id, next_pos: body.pos, body, reserved: None });
        admit_bodies(&mut self.state);
        Ok(id)
    }
}

/// Takes `count` numbers from a counter, and returns the first.
fn issue(counter: &mut u32, count: u32) -> Result<u32, EditError> {
    let first = *counter;
    *counter = first.checked_add(count).ok_or(EditError::OutOfIds)?;
    Ok(first)
}
