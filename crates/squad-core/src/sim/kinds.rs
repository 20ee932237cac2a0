//! Defining kinds of weapon and body, and looking them up.

use crate::{BodyDef, BodyDefId, EditError, Sim, WeaponDef, WeaponId, world::body::DOOR_RADIUS};

impl Sim {
    /// Adds a kind of gun, as [`Edit::DefineWeapon`](crate::Edit::DefineWeapon) does.
    pub fn define_weapon(&mut self, name: &str, def: WeaponDef) -> Result<WeaponId, EditError> {
        let id = self.state.settings.weapons.add(name, def)?;
        self.derived.refresh(&self.state.settings);
        Ok(WeaponId(id))
    }

    /// Adds a kind of body, as [`Edit::DefineBody`](crate::Edit::DefineBody) does.
    pub fn define_body(&mut self, name: &str, def: BodyDef) -> Result<BodyDefId, EditError> {
        self.state.settings.bodies.add(name, def).map(BodyDefId)
    }

    /// Every weapon with its name, in order of id. The first two are `rifle` and `blade`.
    pub fn weapons(&self) -> impl Iterator<Item = (WeaponId, &str)> {
        (0..).map(WeaponId).zip(self.state.settings.weapons.iter().map(|(name, _)| name))
    }

    /// A weapon's name and definition. The blade has parameters of its own, so its definition says nothing.
    pub fn weapon(&self, id: WeaponId) -> Option<(&str, WeaponDef)> {
        self.state.settings.weapons.get(id.0)
    }

    /// Every kind of body with its name, in order of id. The first is `plain`.
    pub fn body_defs(&self) -> impl Iterator<Item = (BodyDefId, &str)> {
        (0..).map(BodyDefId).zip(self.state.settings.bodies.iter().map(|(name, _)| name))
    }

    /// A kind of body's name and definition.
    pub fn body_def(&self, id: BodyDefId) -> Option<(&str, BodyDef)> {
        self.state.settings.bodies.get(id.0)
    }

    pub(super) fn check_weapon(&self, weapon: WeaponId) -> Result<(), EditError> {
        self.weapon(weapon).map(drop).ok_or(EditError::NoSuchWeapon { weapon })
    }

    pub(super) fn check_body_def(&self, def: BodyDefId) -> Result<BodyDef, EditError> {
        self.body_def(def).map(|(_, def)| def).ok_or(EditError::NoSuchBodyDef { def })
    }

    pub(super) fn check_agents_body_def(&self, def: BodyDefId) -> Result<(), EditError> {
        match self.check_body_def(def)?.radius {
            Some(radius) if radius > DOOR_RADIUS => Err(EditError::TooWide { radius }),
            _ => Ok(()),
        }
    }
}
