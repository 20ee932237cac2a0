//! Finding a scenario's faults before its first tick.

use squad_core::{
    AgentId, Cell, Edit, EditError, NewBystander, NewSquad, Sim, TICKS_PER_SECOND, Vec2, WeaponId,
};

use super::{
    Scenario,
    format::{EditPlan, MAX_HOURS, Roster, SquadPlan, Step},
    gate::check_living,
    names::Names,
};
use crate::{
    error::{Cause, Error, Locate, check_limit},
    setup::Setup,
};

/// A scenario with every name turned into an id. Each list is in the order of the file's.
pub(super) struct Checked {
    /// The level with everything that is there from the first tick.
    pub setup: Setup,
    pub squads: Vec<NewSquad>,
    pub bystanders: Vec<NewBystander>,
    pub edits: Vec<Vec<Edit>>,
}

/// The edits that give blades to the first of some agents.
pub(super) fn arm(agents: impl Iterator<Item = AgentId>, blades: usize) -> impl Iterator<Item = Edit> {
    agents.take(blades).map(|agent| Edit::SetWeapon { agent, weapon: WeaponId::BLADE })
}

impl Scenario {
    pub(super) fn check(&self) -> Result<Checked, Error> {
        let (squad_plans, targets) = (self.squads(), self.targets());
        self.check_sizes(&squad_plans, targets.len())?;

        // Everything is tried on a spare simulation, late arrivals included, so that errors name their place.
        let mut names = Names::define(
            &self.plan,
            Sim::new(self.level.map.grid.clone(), self.tuning()).with_doors(self.level.doors()),
        )?;
        let mut at_start = Vec::new();

        let (mut squads, mut agents) = (Vec::new(), 0);
        for (index, plan) in squad_plans.iter().enumerate() {
            let squad = self.check_squad(
                plan,
                self.heading_of(plan, &squad_plans),
                &mut names,
                &format!("squads[{index}]"),
            )?;
            if plan.enters.ticks == 0 {
                at_start.push(Edit::AddSquad { squad: squad.clone() });
                at_start.extend(arm((agents..).map(AgentId::from_number), plan.blades));
                agents += plan.agents.len() as u32;
            }
            squads.push(squad);
        }
        let mut bystanders = Vec::new();
        for (index, plan) in self.plan.bystanders.iter().enumerate() {
            let bystander = names
                .bystander(plan.pos, plan.top_speed, plan.body.as_deref(), plan.team)
                .at(format_args!("bystanders[{index}]"))?;
            names.trial.add_bystander_with(bystander).at(format_args!("bystanders[{index}]"))?;
            for (leg, &point) in plan.patrol.iter().enumerate() {
                self.check_way(plan.pos, point).at(format_args!("bystanders[{index}].patrol[{leg}]"))?;
            }
            if plan.enters.ticks == 0 {
                at_start.push(Edit::AddBystander { bystander });
            }
            bystanders.push(bystander);
        }
        // These come last, since one may chase an agent or a bystander.
        for (index, plan) in targets.iter().enumerate() {
            let target = names.target(&plan.0).at(format_args!("targets[{index}]"))?;
            names.trial.add_target_with(target).at(format_args!("targets[{index}]"))?;
            at_start.push(Edit::AddTarget { target });
        }
        let edits = self
            .plan
            .edits
            .iter()
            .enumerate()
            .map(|(index, timed)| names.edits(&timed.edit).at(format_args!("edits[{index}]")));
        let edits = edits.collect::<Result<_, _>>()?;

        let setup = Setup::Level {
            grid: self.level.map.grid.clone(),
            low: self.level.low_walls().collect(),
            doors: self.level.doors().collect(),
            tuning: Box::new(self.tuning()),
            without: self.plan.without.clone(),
            edits: [names.definitions, at_start].concat(),
        };
        Ok(Checked { setup, squads, bystanders, edits })
    }

    pub(super) fn anchor_of(&self, squad: &SquadPlan) -> Result<Vec2, Cause> {
        let first_agent = || match &squad.agents {
            Roster::Exactly(agents) => agents.first().copied(),
            Roster::Count(_) => None,
        };
        let anchor =
            squad.anchor.or(self.level.map.start).or_else(first_agent).or_else(|| self.level.start());
        anchor.ok_or(Cause::Rule("the level has no open cell to start in"))
    }

    /// A squad faces the nearest of another team unless it is told, so that neither has to turn round first.
    fn heading_of(&self, squad: &SquadPlan, all: &[SquadPlan]) -> Vec2 {
        let towards = |enemy: &SquadPlan| Some(self.anchor_of(enemy).ok()? - self.anchor_of(squad).ok()?);
        let enemies = all.iter().filter(|other| other.team != squad.team).filter_map(towards);
        let told = squad.heading.map(|degrees| Vec2::from_angle(degrees.to_radians()));
        told.or_else(|| enemies.min_by(|a, b| a.length().total_cmp(&b.length()))).unwrap_or(Vec2::X)
    }

    /// What comes later is counted as it comes, since it depends on who has died by then.
    fn check_sizes(&self, squads: &[SquadPlan], targets: usize) -> Result<(), Error> {
        let squads = squads.iter().filter(|plan| plan.enters.ticks == 0).count();
        let bystanders = self.plan.bystanders.iter().filter(|plan| plan.enters.ticks == 0).count();
        check_living(squads, targets, bystanders).or_else(|(kind, cause)| Err(cause).at(kind))?;
        let hours = self.max_ticks().div_ceil(3600 * u64::from(TICKS_PER_SECOND));
        check_limit(hours as usize, MAX_HOURS as usize, "hours").at("the longest script")
    }

    fn check_squad(
        &self,
        squad: &SquadPlan,
        heading: Vec2,
        names: &mut Names,
        place: &str,
    ) -> Result<NewSquad, Error> {
        let anchor = self.anchor_of(squad).at(place)?;
        self.check_open(anchor, false).at(format_args!("{place}.anchor"))?;
        let new = squad.agents.at(anchor).with_team(squad.team).with_heading(heading);
        let new = names.squad(new, &squad.members, &format!("{place}.members"))?;
        if let Err(error) = names.trial.add_squad_with(&new) {
            let in_members = matches!(error, EditError::TooWide { .. } | EditError::TooManyMembers { .. });
            return Err(error).at(format_args!("{place}.{}", if in_members { "members" } else { "agents" }));
        }
        check_limit(squad.blades, squad.agents.len(), "blades, one for each agent")
            .at(format_args!("{place}.blades"))?;
        for (index, step) in squad.script.iter().enumerate() {
            self.check_step(step).at(format_args!("{place}.script[{index}]"))?;
        }
        Ok(new)
    }

    fn check_step(&self, step: &Step) -> Result<(), Error> {
        let ways_to_move =
            [step.direction.is_some(), step.go_to.is_some(), step.follow.is_some(), step.random.is_some()];
        if ways_to_move.into_iter().filter(|&given| given).count() > 1 {
            return Err(Cause::Rule(
                "a step takes only one of \"move\", \"go_to\", \"follow\" and \"random\"",
            )
            .into());
        }
        if step.engage && step.go_to.is_none() {
            return Err(Cause::Rule("it needs a \"go_to\"")).at("engage");
        }
        if step.direction.is_some_and(|direction| !direction.length().is_finite()) {
            return Err(Cause::Rule("the direction is too long to measure")).at("move");
        }
        // Which level a step is played on is not known beforehand.
        let has_levels = || self.plan.edits.iter().any(|timed| matches!(timed.edit, EditPlan::SetLevel(_)));
        step.go_to.filter(|_| !has_levels()).map_or(Ok(()), |goal| self.check_open(goal, true).at("go_to"))
    }

    /// Checks that a point is on the map and, unless a door may open there, in no wall.
    fn check_open(&self, point: Vec2, may_open: bool) -> Result<(), Cause> {
        let may_be_opened = |cell| self.level.map.doors.contains(&cell) || self.sets_walls();
        match Cell::at(point) {
            cell if !self.level.map.grid.contains(cell) => Err(EditError::OffMap(point).into()),
            cell if self.level.map.grid.is_wall(cell) && !(may_open && may_be_opened(cell)) => {
                Err(EditError::InWall(point).into())
            }
            _ => Ok(()),
        }
    }

    fn sets_walls(&self) -> bool {
        self.plan.edits.iter().any(|timed| matches!(timed.edit, EditPlan::SetWall { .. }))
    }

    /// The same, and that it can be walked to from another.
    fn check_way(&self, from: Vec2, to: Vec2) -> Result<(), Cause> {
        self.check_open(to, from != to)?;

        if self.sets_walls() || self.level.with_doors_open().find_path(Cell::at(from), Cell::at(to)).is_some()
        {
            Ok(())
        } else {
            Err(Cause::Unreachable(to))
        }
    }
}
