//! Giving, removing and reading modifiers.

use super::Sim;
use crate::{
    error::EditError,
    ids::{BodyId, Who},
    kinds::modifier::{Modifier, Stat},
    safety::figures::applied_to,
    stats::{
        UNDYING,
        modifiers::{Held, Modifiers},
    },
    world::World,
};

impl Sim {
    /// Gives a modifier to a body or a squad, as [`Edit::Modify`](crate::Edit::Modify) does.
    pub fn modify(&mut self, who: impl Into<Who>, modifier: Modifier) -> Result<(), EditError> {
        modifier.check()?;
        let held = Held::new(&modifier, self.world.tick);
        Ok(self.change_modifiers(who.into(), |modifiers| modifiers.give(held))??)
    }

    /// Takes away a body's or a squad's modifiers of one name, if it has any.
    pub fn unmodify(&mut self, who: impl Into<Who>, name: &str) -> Result<(), EditError> {
        self.change_modifiers(who.into(), |modifiers| modifiers.remove(|held| *held.name == *name))
    }

    /// A body's own modifiers or a squad's, in order of stat and name, each with the seconds that it has left.
    pub fn modifiers(&self, who: impl Into<Who>) -> impl ExactSizeIterator<Item = Modifier> {
        let modifiers = match who.into() {
            Who::Squad(id) => self.world.squads.find(id.0).map(|squad| &squad.modifiers),
            Who::Body(id) => self.world.bodies.get(id).map(|body| &body.modifiers),
        };
        modifiers.map_or(&[][..], Modifiers::held).iter().map(|held| held.as_of(self.world.tick))
    }

    /// One figure of a body or of an agent's weapon, with every modifier applied, as for a tooltip.
    ///
    /// It is `None` where there is no such number, as for the health of a body that cannot die.
    pub fn figure(&self, body: impl Into<BodyId>, stat: Stat) -> Option<f32> {
        let World { bodies, squads, settings, .. } = &self.world;
        let body = bodies.get(body.into())?;
        match stat {
            Stat::Speed => Some(body.speed_scale),
            Stat::Hp => Some(body.full_hp).filter(|&hp| hp != UNDYING),
            _ => {
                let weapon = bodies.agents.find(body.id.agent()?.0)?.weapon_id;
                settings.weapon_def(weapon, applied_to(body, bodies, squads)).figure(stat, settings.tuning())
            }
        }
    }

    fn change_modifiers<T>(
        &mut self,
        who: Who,
        change: impl FnOnce(&mut Modifiers) -> T,
    ) -> Result<T, EditError> {
        self.world.changing().change_modifiers(who, change).ok_or(match who {
            Who::Squad(id) => EditError::NoSuchSquad(id),
            Who::Body(id) => EditError::NoSuchBody(id),
        })
    }
}
