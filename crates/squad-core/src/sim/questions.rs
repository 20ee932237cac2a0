//! Questions that a host or an inspector asks between steps. Each looks at every body, and changes nothing.

use alloc::vec::Vec;

use glam::Vec2;

use super::Sim;
use crate::{
    body::BodyState,
    combat::aimer::{Aimer, as_shooter},
    error::EditError,
    ids::{AgentId, BodyId, BystanderId, TeamId, WeaponId},
    rules::{
        choice::{Foe, Merit},
        friends::Friends,
        lane::{AimPoint, Body, Lane, Verdict},
    },
    safety::figures::applied_to,
    space::foe::NearFoe,
    stats::modifiers::Applied,
    time::TICK,
    world::World,
};

impl Sim {
    /// The living bodies whose circles come within a distance of a point: agents, then bystanders, then targets.
    pub fn bodies_near(&self, point: Vec2, distance: f32) -> impl Iterator<Item = &BodyState> {
        self.world
            .bodies
            .iter()
            .filter(move |body| body.is_alive() && body.pos.distance(point) - body.radius <= distance)
    }

    /// Whether two bodies are within a distance of each other, centre to centre, with no high wall or shut door between them.
    pub fn sees(&self, watcher: impl Into<BodyId>, other: impl Into<BodyId>, distance: f32) -> bool {
        let pair = self.body(watcher).zip(self.body(other));
        pair.is_some_and(|(a, b)| a.pos.distance(b.pos) <= distance && self.opaque_grid().sees(a.pos, b.pos))
    }

    /// Each foe within an agent's range, with the terms by which the agent would now choose it.
    pub fn merits(&self, id: AgentId) -> impl Iterator<Item = (BodyId, Merit)> {
        let bodies = &self.world.bodies;
        let found = self.agent(id).and_then(|agent| Some((agent, self.squad(agent.squad)?)));
        found.into_iter().flat_map(move |(agent, squad)| {
            let aimer = Aimer::of(agent, &self.world.map);
            let is_needed = agent.foe().and_then(|id| bodies.get(id)).is_some_and(|foe| !foe.is_doomed());
            let shooter = as_shooter(squad, agent, agent.has_lane() && is_needed);
            let enemies = bodies.guarded().filter(|body| !agent.team().protects(body.guarded_team()));
            let foes = self
                .targets()
                .iter()
                .map(|it| &it.body)
                .filter(|it| it.is_alive() && !it.is_guarded())
                .chain(enemies)
                .map(NearFoe::of);
            foes.clone().filter(move |foe| aimer.may_reach(foe)).map(move |foe| {
                let mut foe = foe.with_focus(squad.focus);
                self.protected_by(Some(agent.team())).for_each(|friend| foe.measure_gap(&friend));
                let crowd = aimer.crowd_round(&foe, |_, visit| foes.clone().for_each(visit));
                (foe.id, shooter.weigh(&Foe { crowd, ..foe.as_foe(agent.foe()) }, self.tuning()))
            })
        })
    }

    /// The lane that an agent would have to a foe's centre, from where both now stand.
    pub fn lane_to(&self, agent: AgentId, foe: BodyId) -> Option<Lane> {
        let (agent, World { bodies, squads, .. }) = (self.agent(agent)?, &self.world);
        let weapon = (agent.weapon(), applied_to(agent, bodies, squads));
        self.check_lane(&agent.as_ally(), Some(agent.team()), weapon, self.body(foe)?.pos).ok()
    }

    /// Checks a shot of your game's own, by a bystander such as the player's hero, with the lane test and the guard.
    ///
    /// A clear lane promises that the shot touches none of the shooter's team and no neutral. A neutral shooter is
    /// checked against everyone, and the shooter's modifiers apply to the weapon.
    ///
    /// Fire it before the next step, along [`Lane::path`] and no further. The simulation
    /// does not know of the bullet, so an edit that you make while it flies does not wait for it.
    pub fn check_shot(&self, shooter: BystanderId, weapon: WeaponId, aim: Vec2) -> Result<Lane, EditError> {
        let body = self.world.bodies.get(shooter.into()).ok_or(EditError::NoSuchBody(shooter.into()))?;
        self.check_lane(
            &body.as_ally(),
            body.team(),
            (weapon, Applied { own: &body.modifiers, ..Applied::NONE }),
            aim,
        )
    }

    /// As [`Sim::check_shot`], from something that is no body of the simulation, such as a turret.
    pub fn check_shot_from(
        &self,
        from: Vec2,
        team: Option<TeamId>,
        weapon: WeaponId,
        aim: Vec2,
    ) -> Result<Verdict, EditError> {
        let nobody = Body::new(BodyId::NOBODY, from, 0.0);
        self.check_lane(&nobody, team, (weapon, Applied::NONE), aim).map(|lane| lane.verdict)
    }

    fn check_lane(
        &self,
        shooter: &Body,
        team: Option<TeamId>,
        (weapon, modifiers): (WeaponId, Applied<'_>),
        aim: Vec2,
    ) -> Result<Lane, EditError> {
        self.check_weapon(weapon)?;
        let (weapon, map) = (self.world.settings.weapon_stats(weapon, modifiers), &self.world.map);
        let (rules, friends): (_, Vec<Body>) =
            (weapon.rules.with_step(TICK), self.protected_by(team).collect());
        let target = AimPoint::at_rest(aim, self.tuning().target_radius());
        Ok(match weapon.blade {
            Some(_) => rules.sector.check(shooter.id, shooter.pos, target, &friends, map),
            None => rules.check_shot(shooter, target, Friends::unpacked(&friends), map),
        })
    }

    /// Every body that a team's fire is guarded against, where it is and wherever it is waiting to be.
    fn protected_by(&self, team: Option<TeamId>) -> impl Iterator<Item = Body> {
        let World { bodies, queue, .. } = &self.world;
        let all =
            bodies.guarded().chain(bodies.entering()).map(BodyState::as_ally).chain(queue.ghosts(bodies));
        all.filter(move |body| team.is_none_or(|team| team.protects(body.team)))
    }
}
