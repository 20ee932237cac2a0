//! Finding a scenario's faults before its first tick.

use squad_core::{AgentId, Cell, EditError, Sim, TICKS_PER_SECOND, Vec2};

use super::{
    MAX_TARGETS, Scenario,
    format::{MAX_HOURS, SquadPlan, Step},
};
use crate::{
    Edit,
    edit::arm,
    error::{Cause, Error, Locate, check_limit},
    setup::Setup,
};

const MAX_SQUADS: usize = 1000;
const MAX_BYSTANDERS: usize = 1000;

impl Scenario {
    /// The level with everything that is there from the first tick.
    pub(super) fn setup(&self) -> Result<Setup, Error> {
        let squads = self.squads();
        self.check_sizes(&squads)?;

        // Everything is tried on a spare simulation, late arrivals included, so that errors name their place.
        let mut trial = Sim::new(self.level.grid.clone(), self.tuning());
        let mut edits = Vec::new();
        for (index, &pos) in self.targets().iter().enumerate() {
            trial.add_target(pos).at(format_args!("targets[{index}]"))?;
            edits.push(Edit::AddTarget { pos });
        }
        let mut agents = 0;
        for (index, squad) in squads.iter().enumerate() {
            let edit = self.check_squad(squad, &mut trial, &format!("squads[{index}]"))?;
            if squad.enters.ticks == 0 {
                edits.push(edit);
                edits.extend(arm((agents..).map(AgentId::from_number), squad.blades));
                agents += squad.agents.len() as u32;
            }
        }
        for (index, plan) in self.plan.bystanders.iter().enumerate() {
            trial.add_bystander(plan.pos, plan.top_speed).at(format_args!("bystanders[{index}]"))?;
            for (leg, &point) in plan.patrol.iter().enumerate() {
                self.check_way(plan.pos, point).at(format_args!("bystanders[{index}].patrol[{leg}]"))?;
            }
            edits.extend(
                (plan.enters.ticks == 0)
                    .then_some(Edit::AddBystander { pos: plan.pos, top_speed: plan.top_speed }),
            );
        }
        let (grid, without) = (self.level.grid.clone(), self.plan.without.clone());
        Ok(Setup::Level {
            grid,
            tuning: Box::new(self.tuning()),
            without,
            edits: edits.into_iter().map(Into::into).collect(),
        })
    }

    pub(super) fn anchor_of(&self, squad: &SquadPlan) -> Result<Vec2, Cause> {
        let first_agent = || match &squad.agents {
            crate::edit::Roster::Exactly(agents) => agents.first().copied(),
            crate::edit::Roster::Count(_) => None,
        };
        let anchor = squad.anchor.or(self.level.start).or_else(first_agent).or_else(|| self.level.start());
        anchor.ok_or(Cause::Rule("the level has no open cell to start in"))
    }

    fn check_sizes(&self, squads: &[SquadPlan]) -> Result<(), Error> {
        let added =
            |kind: fn(&Edit) -> bool| self.plan.edits.iter().filter(|timed| kind(&timed.edit)).count();
        let more_squads = added(|edit| matches!(edit, Edit::AddSquad { .. } | Edit::AddSquadAt { .. }));
        let more_targets = added(|edit| matches!(edit, Edit::AddTarget { .. }));
        let more_bystanders = added(|edit| matches!(edit, Edit::AddBystander { .. }));
        check_limit(squads.len() + more_squads, MAX_SQUADS, "squads").at("squads")?;
        check_limit(self.targets().len() + more_targets, MAX_TARGETS, "targets").at("targets")?;
        check_limit(self.plan.bystanders.len() + more_bystanders, MAX_BYSTANDERS, "bystanders")
            .at("bystanders")?;
        let hours = self.max_ticks().div_ceil(3600 * u64::from(TICKS_PER_SECOND));
        check_limit(hours as usize, MAX_HOURS as usize, "hours").at("the longest script")
    }

    fn check_squad(&self, squad: &SquadPlan, trial: &mut Sim, place: &str) -> Result<Edit, Error> {
        let anchor = self.anchor_of(squad).at(place)?;
        self.check_way(anchor, anchor).at(format_args!("{place}.anchor"))?;
        let edit = squad.agents.at(anchor);
        trial.apply(&edit.clone().into()).at(format_args!("{place}.agents"))?;
        check_limit(squad.blades, squad.agents.len(), "blades, one for each agent")
            .at(format_args!("{place}.blades"))?;
        for (index, step) in squad.script.iter().enumerate() {
            self.check_step(step, anchor).at(format_args!("{place}.script[{index}]"))?;
        }
        Ok(edit)
    }

    fn check_step(&self, step: &Step, anchor: Vec2) -> Result<(), Error> {
        let ways_to_move = [step.direction.is_some(), step.go_to.is_some(), step.random.is_some()];
        if ways_to_move.into_iter().filter(|&given| given).count() > 1 {
            return Err(Cause::Rule("a step takes only one of \"move\", \"go_to\" and \"random\"").into());
        }
        if step.direction.is_some_and(|direction| !direction.length().is_finite()) {
            return Err(Cause::Rule("the direction is too long to measure")).at("move");
        }
        step.go_to.map_or(Ok(()), |goal| self.check_way(anchor, goal).at("go_to"))
    }

    /// Checks that a point is on the map and, unless a door may open, that it can be walked to.
    fn check_way(&self, from: Vec2, to: Vec2) -> Result<(), Cause> {
        let grid = &self.level.grid;
        let doors =
            from != to && self.plan.edits.iter().any(|timed| matches!(timed.edit, Edit::SetWall { .. }));
        match Cell::at(to) {
            cell if !grid.contains(cell) => Err(EditError::OffMap(to).into()),
            _ if doors => Ok(()),
            cell if grid.is_wall(cell) => Err(EditError::InWall(to).into()),
            cell if from != to && grid.find_path(Cell::at(from), cell).is_none() => {
                Err(Cause::Unreachable(to))
            }
            _ => Ok(()),
        }
    }
}
