//! Handing out weapons.

use squad_core::{Added, Agent, AgentId, Edit, EditError, WeaponDef, WeaponId};

use crate::Game;

impl Game {
    /// Gives the inspected agent its next weapon. With nobody inspected, hands out blades.
    pub(crate) fn change_weapon(&mut self) {
        if !self.may_edit() {
            return;
        }
        let inspected = self.hud.inspected.and_then(|id| self.sim().agent(id));
        let changed = match inspected.map(|agent| (agent.id(), agent.weapon())) {
            Some((agent, held)) => self.cycle_weapon(agent, held),
            None => self.hand_out_blade(),
        };
        if let Err(error) = changed {
            self.fail(error);
        }
    }

    /// Goes through the simulation's weapons, then any ready-made ones that it lacks, and back to the rifle.
    fn cycle_weapon(&mut self, agent: AgentId, held: WeaponId) -> Result<(), EditError> {
        let known = self.sim().inspect().weapons().map(|(id, _)| id).find(|&id| id > held);
        let is_new = |name: &str| self.sim().inspect().weapons().all(|(_, known)| known != name);
        let weapon = match (known, WeaponDef::READY_MADE.iter().find(|(name, _)| is_new(name))) {
            (Some(weapon), _) => weapon,
            (None, Some(&(name, def))) => {
                match self.session.edit(Edit::DefineWeapon { name: name.into(), def }) {
                    Ok(Added::Weapon(id)) => id,
                    // The scenario has used up every definition.
                    _ => WeaponId::RIFLE,
                }
            }
            (None, None) => WeaponId::RIFLE,
        };
        self.session.edit(Edit::SetWeapon { agent, weapon }).map(drop)
    }

    /// Gives the next rifleman a blade, or once there is none left, gives every blade's owner a rifle.
    fn hand_out_blade(&mut self) -> Result<(), EditError> {
        let carrying = |weapon: WeaponId| -> Vec<AgentId> {
            let agents = self.squad().map_or(&[][..], |squad| self.session.sim().members(squad.id())).iter();
            agents.filter(|agent| agent.weapon() == weapon).map(Agent::id).collect()
        };
        let (agents, weapon) = match carrying(WeaponId::RIFLE).first() {
            Some(&next) => (vec![next], WeaponId::BLADE),
            None => (carrying(WeaponId::BLADE), WeaponId::RIFLE),
        };
        agents
            .into_iter()
            .try_for_each(|agent| self.session.edit(Edit::SetWeapon { agent, weapon }).map(drop))
    }
}
