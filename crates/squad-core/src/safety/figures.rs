//! Working a body's figures out again, when its kind, its modifiers, its squad or the tuning have changed.
//!
//! Every such change comes through here, so a rise in speed waits for the bullets in flight whatever its cause.

use super::{Changing, queue::Change};
use crate::{
    body::{BodyState, store::Bodies, table::Table},
    ids::{BodyId, Who},
    squad::Squad,
    stats::modifiers::{Applied, Held, Modifiers},
};

/// A body's own modifiers, with those of any squad that it is a member of.
pub(crate) fn applied_to<'a>(body: &'a BodyState, bodies: &Bodies, squads: &'a Table<Squad>) -> Applied<'a> {
    let squad = body.id.agent().and_then(|id| squads.find(bodies.agents.find(id.0)?.squad.0));
    let of_squad =
        squad.filter(|squad| squad.owns(body.id)).map_or(Applied::NONE.of_squad, |it| &it.modifiers);
    Applied { own: &body.modifiers, of_squad }
}

impl Changing<'_> {
    /// Does so for every body, after the settings have changed or a snapshot has been read.
    pub fn refit(&mut self) {
        for index in 0.. {
            let Some(id) = self.bodies.id_at(index) else { break };
            self.resolve(id);
        }
    }

    /// Does so for one body, or for each agent of a squad.
    pub fn refit_members(&mut self, who: Who) {
        for id in self.members(who) {
            let old_scale = self.bodies.get(id).map_or(1.0, |body| body.speed_scale);
            self.resolve(id);
            self.bodies.get_mut(id).into_iter().for_each(|body| body.keep_to_speed(old_scale));
        }
    }

    /// Changes the modifiers of a body or a squad. `None` if there is no such body or squad.
    pub fn change_modifiers<T>(&mut self, who: Who, change: impl FnOnce(&mut Modifiers) -> T) -> Option<T> {
        let modifiers = match who {
            Who::Squad(id) => &mut self.squads.find_mut(id.0)?.modifiers,
            Who::Body(id) => &mut self.bodies.get_mut(id)?.modifiers,
        };
        let outcome = change(modifiers);
        self.queue.note_end(modifiers);
        self.refit_members(who);
        Some(outcome)
    }

    /// Removes each modifier whose last tick is before this one.
    #[inline]
    pub fn end_modifiers(&mut self, tick: u64) {
        if self.queue.first_end < tick {
            self.end_due_modifiers(tick);
        }
    }

    fn end_due_modifiers(&mut self, tick: u64) {
        self.queue.first_end = u64::MAX;
        for index in 0.. {
            let Some((who, modifiers)) = self.holder_at(index) else { break };
            match modifiers.first_end() {
                Some(end) if end < tick => {
                    let has_ended = |held: &Held| held.until.is_some_and(|until| until < tick);
                    self.change_modifiers(who, |modifiers| modifiers.remove(has_ended));
                }
                end => self.queue.first_end = self.queue.first_end.min(end.unwrap_or(u64::MAX)),
            }
        }
    }

    /// The squads and then the bodies, each with its own modifiers.
    fn holder_at(&self, index: usize) -> Option<(Who, &Modifiers)> {
        let squads = self.squads.all();
        squads.get(index).map(|squad| (squad.id.into(), &squad.modifiers)).or_else(|| {
            let body = self.bodies.get(self.bodies.id_at(index - squads.len())?)?;
            Some((body.id.into(), &body.modifiers))
        })
    }

    fn resolve(&mut self, id: BodyId) {
        let Some(body) = self.bodies.get(id) else { return };
        let (modifiers, agent) = (applied_to(body, self.bodies, self.squads), id.agent());
        let weapon = agent.and_then(|id| self.bodies.agents.find(id.0));
        let weapon = weapon.map(|agent| self.settings.weapon_stats(agent.weapon_id, modifiers));
        let totals = modifiers.for_body();

        let Some(body) = self.bodies.get_mut(id) else { return };
        body.totals = totals;
        body.refit(self.settings);
        if body.is_growing() {
            self.queue.push(Change::Grow(id));
        }
        if let Some((agent, weapon)) = agent.and_then(|id| self.bodies.agents.find_mut(id.0)).zip(weapon) {
            agent.take_figures(weapon);
        }
    }
}
