//! Turning what a scenario's file says by name into what a simulation takes by id.

use squad_core::{
    BodyDefId, BodyId, Edit, EditError, Goal, Modifier, Muzzle, NewAgent, NewBystander, NewSquad, NewTarget,
    Opener, Respawn, Sim, SquadId, TeamId, Tile, Vec2, Walk, WeaponDef, WeaponId, Who,
};

use super::format::{EditPlan, MemberPlan, OpenerPlan, Prey, ScenarioFile, TargetPlan, Whom};
use crate::error::{Cause, Error, Locate, with_nearest};

/// In tiles a second, for a walk that gives no speed.
const WALKING_SPEED: f32 = 2.0;

pub(super) struct Names {
    /// A spare simulation that holds the definitions. Trying an edit on it finds faults before the first tick.
    pub trial: Sim,
    /// The edits that give another simulation the same definitions under the same ids.
    pub definitions: Vec<Edit>,
}

impl Names {
    pub fn define(plan: &ScenarioFile, trial: Sim) -> Result<Self, Error> {
        let mut names = Self { trial, definitions: Vec::new() };
        for (name, def) in plan.weapons.sorted() {
            names
                .add(Edit::DefineWeapon { name: name.clone(), def: (*def).into() })
                .at(format_args!("weapons.{name:.80}"))?;
        }
        for (name, def) in plan.bodies.sorted() {
            names
                .add(Edit::DefineBody { name: name.clone(), def: (*def).into() })
                .at(format_args!("bodies.{name:.80}"))?;
        }
        Ok(names)
    }

    fn add(&mut self, definition: Edit) -> Result<(), Cause> {
        self.trial.apply(&definition)?;
        self.definitions.push(definition);
        Ok(())
    }

    /// A ready-made gun is defined when it is first named, unless the scenario has its own of that name.
    fn weapon(&mut self, name: &str) -> Result<WeaponId, Cause> {
        if let Some((id, _)) = self.trial.inspect().weapons().find(|&(_, known)| known == name) {
            return Ok(id);
        }
        if let Some(&(_, def)) = WeaponDef::READY_MADE.iter().find(|&&(known, _)| known == name) {
            self.add(Edit::DefineWeapon { name: name.into(), def })?;
            return self.weapon(name);
        }
        let ready_made = WeaponDef::READY_MADE.iter().map(|&(name, _)| name);
        Err(unknown("weapon", name, self.trial.inspect().weapons().map(|(_, name)| name).chain(ready_made)))
    }

    fn body(&self, name: Option<&str>) -> Result<BodyDefId, Cause> {
        let Some(name) = name else { return Ok(BodyDefId::PLAIN) };
        let found = self.trial.inspect().body_defs().find(|&(_, known)| known == name);
        found
            .map(|(id, _)| id)
            .ok_or_else(|| unknown("body", name, self.trial.inspect().body_defs().map(|(_, name)| name)))
    }

    /// `place` is that of the list of members.
    pub fn squad(
        &mut self,
        mut squad: NewSquad,
        members: &[MemberPlan],
        place: &str,
    ) -> Result<NewSquad, Error> {
        for (index, member) in members.iter().enumerate() {
            let weapon = member.weapon.as_deref().map_or(Ok(WeaponId::RIFLE), |name| self.weapon(name));
            let weapon = weapon.at(format_args!("{place}[{index}].weapon"))?;
            squad = squad.with_member(
                weapon,
                self.body(member.body.as_deref()).at(format_args!("{place}[{index}].body"))?,
            );
        }
        Ok(squad)
    }

    pub fn target(&self, plan: &TargetPlan) -> Result<NewTarget, Cause> {
        let respawn = respawn(plan.respawns, plan.respawn_at)?;
        let target = NewTarget::at(plan.pos).with_body(self.body(plan.body.as_deref())?);
        let target = target.with_respawn(respawn).with_priority(plan.priority).with_solid(plan.solid);
        let target = plan.team.map_or(target, |team| target.with_team(team));
        Ok(walk((plan.go_to, plan.chase), plan.speed, plan.keep)?
            .map_or(target, |walk| target.with_walk(walk)))
    }

    pub fn bystander(
        &self,
        pos: Vec2,
        top_speed: f32,
        body: Option<&str>,
        team: Option<TeamId>,
    ) -> Result<NewBystander, Cause> {
        let bystander = NewBystander::at(pos, top_speed).with_body(self.body(body)?);
        Ok(team.map_or(bystander, |team| bystander.with_team(team)))
    }

    /// Most plans are one edit.
    pub fn edits(&mut self, plan: &EditPlan) -> Result<Vec<Edit>, Error> {
        let edit = match *plan {
            EditPlan::SetLevel(ref level) => return level.edits(self),
            EditPlan::Modify { add: None, multiply: None, .. } => {
                return Err(Cause::Rule("expected an \"add\", a \"multiply\" or both").into());
            }
            EditPlan::Modify { ref name, stat, add, multiply, seconds, squad, whom } => {
                let mut modifier = Modifier::add(name, stat, add.unwrap_or(0.0));
                (modifier.multiply, modifier.seconds) = (multiply.unwrap_or(1.0), seconds);
                modifier.check().map_err(EditError::from)?;
                Edit::Modify { who: who(squad, whom)?, modifier }
            }
            EditPlan::Unmodify { ref name, squad, whom } => {
                Edit::Unmodify { who: who(squad, whom)?, name: name.clone() }
            }
            EditPlan::AddAgent { squad, pos, ref weapon, ref body, health } => {
                let agent = NewAgent::new(
                    self.weapon(weapon.as_deref().unwrap_or("rifle"))?,
                    self.body(body.as_deref())?,
                );
                Edit::AddAgent { squad, pos, agent: agent.with_health(health.unwrap_or(1.0)) }
            }
            EditPlan::Transfer { agent, squad } => Edit::Transfer { agent, squad },
            EditPlan::AddSquad { anchor, agents, ref members, team } => Edit::AddSquad {
                squad: self.squad(NewSquad::around(anchor, agents).with_team(team), members, "members")?,
            },
            EditPlan::AddSquadAt { anchor, ref agents, ref members, team } => Edit::AddSquad {
                squad: self.squad(NewSquad::at(anchor, agents).with_team(team), members, "members")?,
            },
            EditPlan::AddTarget(ref target) => Edit::AddTarget { target: self.target(target)? },
            EditPlan::AddBystander { pos, top_speed, ref body, team } => {
                Edit::AddBystander { bystander: self.bystander(pos, top_speed, body.as_deref(), team)? }
            }
            EditPlan::RemoveAgent { agent } => Edit::Remove { body: agent.into() },
            EditPlan::RemoveTarget { target } => Edit::Remove { body: target.into() },
            EditPlan::RemoveBystander { bystander } => Edit::Remove { body: bystander.into() },
            EditPlan::SetWeapon { agent, ref weapon } => {
                Edit::SetWeapon { agent, weapon: self.weapon(weapon)? }
            }
            EditPlan::MoveTarget { target, pos, velocity } => Edit::MoveTarget { target, pos, velocity },
            EditPlan::MoveBystander { bystander, to } => Edit::MoveBystander { bystander, to },
            EditPlan::SetWall { cell, wall, low, door } => {
                let tile = match (wall, low, door) {
                    (_, true, true) => return Err(Cause::Rule("a door cannot be low").into()),
                    (true, _, true) => Tile::Door,
                    (false, _, true) => Tile::OpenDoor,
                    (true, true, _) => Tile::LowWall,
                    _ => wall.into(),
                };
                Edit::SetTile { cell, tile }
            }
            EditPlan::SetDoor { cell, mode, ref opens_for } => {
                let opener = |plan: &OpenerPlan| match *plan {
                    OpenerPlan::Team(team) => Opener::Team(team),
                    OpenerPlan::Named(opener) => opener,
                };
                Edit::SetDoor {
                    cell,
                    mode,
                    opens_for: opens_for.as_ref().map(|plans| plans.iter().map(opener).collect()),
                }
            }
            EditPlan::Send { speed, go_to, chase, keep, whom } => {
                Edit::Send { body: body_id(whom)?, walk: walk((go_to, chase), speed, keep)? }
            }
            EditPlan::Fire { to, ref weapon, from, team, whom } => Edit::Fire {
                from: muzzle(from, team, whom)?,
                weapon: self.weapon(weapon.as_deref().unwrap_or("rifle"))?,
                to,
            },
            EditPlan::Blast { pos, radius, damage, by } => Edit::Blast { pos, radius, damage, by },
            EditPlan::SetTeam { squad: Some(_), team: None, .. } => {
                return Err(Cause::Rule("a squad needs a \"team\"").into());
            }
            EditPlan::SetTeam { squad, bystander, target, team } => {
                let who = who(squad, Whom { agent: None, bystander, target });
                Edit::SetTeam {
                    who: who.or(Err(Cause::Rule(
                        "expected exactly one of \"squad\", \"target\" and \"bystander\"",
                    )))?,
                    team,
                }
            }
            EditPlan::ReserveLane { bystander, to, ref weapon } => Edit::ReserveLane {
                bystander,
                to,
                weapon: self.weapon(weapon.as_deref().unwrap_or("rifle"))?,
            },
            EditPlan::SetTuning { ref tuning } => tuning.clone().into(),
            EditPlan::Damage { amount, by, whom } => Edit::Damage { body: body_id(whom)?, amount, by },
            EditPlan::Heal { amount, whom } => Edit::Heal { body: body_id(whom)?, amount },
            EditPlan::SetBody { ref body, whom } => {
                Edit::SetBody { body: body_id(whom)?, def: self.body(Some(body))? }
            }
            EditPlan::Place { pos, whom } => Edit::Place { body: body_id(whom)?, pos },
            EditPlan::SetPriority { target, priority } => Edit::SetPriority { body: target.into(), priority },
            EditPlan::SetSolid { target, solid } => Edit::SetSolid { body: target.into(), solid },
            EditPlan::PlaceSquad { squad, anchor } => Edit::PlaceSquad { squad, anchor },
            EditPlan::SetRespawn { target, respawns, respawn_at } => {
                Edit::SetRespawn { target, respawn: respawn(respawns, respawn_at)? }
            }
        };
        Ok(vec![edit])
    }
}

fn unknown<'a>(kind: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Cause {
    let (name, nearest) = with_nearest(name, known);
    Cause::Name { kind, name, nearest: nearest.into() }
}

fn respawn(respawns: Option<bool>, at: Option<Vec2>) -> Result<Respawn, Cause> {
    match (respawns.unwrap_or(true), at) {
        (true, None) => Ok(Respawn::WhereLastPlaced),
        (true, Some(pos)) => Ok(Respawn::At { pos }),
        (false, None) => Ok(Respawn::Never),
        (false, Some(_)) => Err(Cause::Rule("a target that never respawns takes no \"respawn_at\"")),
    }
}

/// `None` if there is nowhere to go.
fn walk(
    goal: (Option<Vec2>, Option<Prey>),
    speed: Option<f32>,
    keep: Option<f32>,
) -> Result<Option<Walk>, Cause> {
    let goal: Goal = match goal {
        (Some(_), Some(_)) => return Err(Cause::Rule("expected only one of \"go_to\" and \"chase\"")),
        (None, None) if speed.or(keep).is_some() => {
            return Err(Cause::Rule("a \"speed\" or a \"keep\" needs a \"go_to\" or a \"chase\""));
        }
        (None, None) => return Ok(None),
        (Some(point), _) => point.into(),
        (_, Some(Prey::Team(team))) => team.into(),
        (_, Some(Prey::Agent(id))) => id.into(),
        (_, Some(Prey::Bystander(id))) => id.into(),
        (_, Some(Prey::Target(id))) => id.into(),
    };
    Ok(Some(Walk::to(goal, speed.unwrap_or(WALKING_SPEED)).keeping(keep.unwrap_or(0.0))))
}

fn muzzle(from: Option<Vec2>, team: Option<TeamId>, whom: Whom) -> Result<Muzzle, Cause> {
    match (from, team) {
        (Some(pos), _) if whom == Whom::default() => Ok(Muzzle::Point { pos, team }),
        (None, None) => body_id(whom).map(Muzzle::Body),
        _ => Err(Cause::Rule("expected a body, or else a \"from\" with any \"team\"")),
    }
}

fn body_id(Whom { agent, target, bystander }: Whom) -> Result<BodyId, Cause> {
    match (agent, target, bystander) {
        (Some(id), None, None) => Ok(id.into()),
        (None, Some(id), None) => Ok(id.into()),
        (None, None, Some(id)) => Ok(id.into()),
        _ => Err(Cause::Rule("expected exactly one of \"agent\", \"target\" and \"bystander\"")),
    }
}

fn who(squad: Option<SquadId>, whom: Whom) -> Result<Who, Cause> {
    match (squad, body_id(whom)) {
        (Some(squad), _) if whom == Whom::default() => Ok(squad.into()),
        (None, Ok(body)) => Ok(body.into()),
        _ => Err(Cause::Rule("expected exactly one of \"squad\", \"agent\", \"target\" and \"bystander\"")),
    }
}
