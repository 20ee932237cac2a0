//! Questions that a host or an inspector asks between steps. Each looks at the whole world, and changes nothing.

use alloc::vec::Vec;

use glam::Vec2;

use crate::{
    AgentId, AllyId, Body, BodyId, BystanderId, EditError, Lane, Merit, Sim, TICK, TeamId, Verdict, WeaponId,
    near::Mark,
    rules::{friends::Friends, lane::Quarry},
    tick::sights::{Sights, as_shooter},
};

impl Sim {
    /// Each foe within an agent's range, with the terms by which the agent would now choose it.
    pub fn merits(&self, id: AgentId) -> impl Iterator<Item = (BodyId, Merit)> {
        let squad = self.squads().iter().find(|squad| squad.owns(id));
        squad.zip(self.agent(id)).into_iter().flat_map(move |(squad, agent)| {
            let sights = Sights::of(agent, &self.derived, &self.state.level);
            let is_needed =
                agent.foe().and_then(|id| self.state.body(id)).is_some_and(|foe| !foe.is_doomed());
            let shooter = as_shooter(squad, agent, agent.has_lane() && is_needed, &self.derived);
            let enemies =
                self.state.allies.bodies().filter(|(_, body)| !agent.team().protects(body.guarded_team()));
            let enemies =
                enemies.map(|(id, body)| Mark::of_enemy(&body.as_ally(id), body.velocity, body.is_doomed()));
            let marks = self.targets().iter().filter(|target| target.is_alive()).map(Mark::of).chain(enemies);
            marks.filter(move |mark| sights.may_reach(mark)).map(move |mark| {
                let mut mark = mark.as_seen_by(squad);
                self.protected_by(Some(agent.team())).for_each(|friend| mark.measure_gap(&friend));
                (mark.id, shooter.weigh(&mark.as_foe(agent.foe()), self.tuning()))
            })
        })
    }

    /// Checks a shot of your game's own, by a bystander such as the player's hero, with the lane test and the guard.
    ///
    /// A clear lane promises that the shot touches none of the shooter's team and no neutral. A neutral shooter is
    /// checked against everyone. Fire it before the next step, along [`Lane::path`] and no further. The simulation
    /// does not know of the bullet, so an edit that you make while it flies does not wait for it.
    pub fn check_shot(&self, shooter: BystanderId, weapon: WeaponId, aim: Vec2) -> Result<Lane, EditError> {
        let body = self.state.body(shooter.into()).ok_or(EditError::NoSuchBystander(shooter))?;
        self.check_lane(&body.as_ally(AllyId::Bystander(shooter)), body.team, weapon, aim)
    }

    /// As [`Sim::check_shot`], from something that is no body of the simulation, such as a turret.
    pub fn check_shot_from(
        &self,
        from: Vec2,
        team: Option<TeamId>,
        weapon: WeaponId,
        aim: Vec2,
    ) -> Result<Verdict, EditError> {
        // The last id is never given out.
        let nobody = Body::new(AllyId::Bystander(BystanderId(u32::MAX)), from, 0.0);
        self.check_lane(&nobody, team, weapon, aim).map(|lane| lane.verdict)
    }

    fn check_lane(
        &self,
        shooter: &Body,
        team: Option<TeamId>,
        weapon: WeaponId,
        aim: Vec2,
    ) -> Result<Lane, EditError> {
        self.check_weapon(weapon)?;
        let rules = self.derived.gun(weapon).rules.clone().with_step(TICK);
        let (friends, walls): (Vec<Body>, _) = (self.protected_by(team).collect(), &self.state.level);
        let quarry = Quarry::at_rest(aim, self.tuning().target_radius());
        Ok(match weapon {
            WeaponId::BLADE => rules.sector.check(shooter.id, shooter.pos, quarry, &friends, walls),
            _ => rules.check_shot(shooter, quarry, Friends::unpacked(&friends), walls),
        })
    }

    /// Every body that a team's fire is guarded against, where it is and wherever it is waiting to be.
    fn protected_by(&self, team: Option<TeamId>) -> impl Iterator<Item = Body> {
        let bodies = self.state.allies.bodies().chain(self.state.waiting.allies.bodies());
        let ghosts = self.state.ghosts().map(|(id, pos, body)| Body { pos, ghost: true, ..body.as_ally(id) });
        let all = bodies.map(|(id, body)| body.as_ally(id)).chain(ghosts);
        all.filter(move |body| team.is_none_or(|team| team.protects(body.team)))
    }
}
