//! Who belongs where: agents that join a squad, and bodies that change sides.

use alloc::vec::Vec;

use super::{Changing, queue::Change};
use crate::{
    body::{BodyState, Side},
    event::Event,
    ids::Author,
    ids::{AgentId, BodyId, SquadId, Who},
    squad::roster,
};

impl Changing<'_> {
    /// Lets a new agent in if no bullet could reach it, and says whether it has no more to wait for. If its squad has
    /// died meanwhile, it founds one of its own.
    pub fn try_join(&mut self, id: AgentId, squad: SquadId, entered: impl FnOnce(BodyId)) -> bool {
        let team = self.squads.find(squad.0).map(|squad| squad.team);
        let Some(body) = self.bodies.get_mut(id.into()) else { return true };
        body.side = team.map_or(body.side, Side::Team);
        body.next_side = body.side;
        let squad = if team.is_some() { squad } else { SquadId(self.squads.issued) };
        let has_squad =
            if team.is_some() { self.squads.find_present(squad.0).is_some() } else { squad.0 < u32::MAX };
        if !has_squad || !self.bodies.get(id.into()).is_some_and(|body| self.is_safe(body)) {
            return false;
        }
        self.join(id, squad);
        entered(id.into());
        true
    }

    /// Moves an agent to a squad, or to a new one of that id. It is a member at once, and only its side may have to wait.
    pub fn join(&mut self, id: AgentId, squad: SquadId) {
        roster::join(id, squad, self.squads, &mut self.bodies.agents);
        self.queue_sides(squad);
        self.refit_members(id.into());
    }

    /// Sets each member of a squad on its way to the team that the squad is to be on.
    pub fn queue_sides(&mut self, id: SquadId) {
        let (change, members) = (Change::Sides(id.into()), self.members(id.into()));
        let Some(squad) = self.squads.find(id.0) else { return };
        let mut is_needed = false;
        for id in members {
            let Some(body) = self.bodies.get_mut(id) else { continue };
            body.next_side = squad.next_side_of(body.side);
            is_needed |= body.next_side != body.side;
        }
        self.queue.cancel(|other| *other == change);
        if is_needed {
            self.queue.push(change);
        }
    }

    pub(super) fn try_change_sides(&mut self, who: Who, events: &mut Vec<Event>) -> bool {
        let side = match who {
            Who::Squad(id) => self.squads.find(id.0).map(|squad| Side::Team(squad.next_team)),
            Who::Body(id) => self.bodies.get(id).map(|body| body.next_side),
        };
        let (Some(side), members) = (side, self.members(who)) else { return true };
        // A body's own bullets were not guarded against the side that it joins.
        let may_join = |body: &BodyState| {
            body.side == side
                || self.bullets.iter().all(|bullet| bullet.by != Author::Body(body.id))
                    && self.is_safe(&BodyState { side, next_side: side, ..body.clone() })
        };
        if !members.iter().all(|&id| self.bodies.present(id).is_some_and(may_join)) {
            return false;
        }
        for id in members {
            let Some(body) = self.bodies.get_mut(id) else { continue };
            events.extend((body.side != side).then_some(Event::TeamChanged { body: id, team: side.team() }));
            (body.side, body.next_side) = (side, side);
        }
        if side == Side::Wild {
            self.refit_members(who);
        }
        if let Who::Squad(id) = who {
            self.squads.find_mut(id.0).into_iter().for_each(|squad| squad.team = squad.next_team);
        }
        true
    }
}
