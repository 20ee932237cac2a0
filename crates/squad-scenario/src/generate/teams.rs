//! Splitting a wild scenario's cast into teams.

use squad_core::{BystanderId, SquadId, TeamId};

use super::Maker;
use crate::scenario::format::{BystanderPlan, EditPlan, TimedEdit};

/// Somebody changes sides about once in this many ticks.
const DEFECTION_TICKS: u64 = 900;

impl Maker {
    pub(super) fn pick_teams(&mut self) {
        let (plan, dice) = (&mut self.scenario.plan, &mut self.dice);
        let squads = plan.squads.get_or_insert_default();
        let count = dice.whole(2..squads.len().min(4) + 1);
        let teams: Vec<TeamId> = (0..count as u8).map(TeamId::from_number).collect();
        for (squad, &team) in squads.iter_mut().zip(teams.iter().cycle()) {
            squad.team = team;
        }
        for bystander in &mut plan.bystanders {
            bystander.team = dice.chance(0.5).then(|| dice.pick(&teams));
        }

        for _ in 0..self.ticks / DEFECTION_TICKS {
            let team = Some(self.dice.pick(&teams));
            let edit = if self.has_bystander() && self.dice.chance(0.7) {
                let team = team.filter(|_| self.dice.chance(0.7));
                EditPlan::SetTeam {
                    target: None,
                    squad: None,
                    bystander: Some(BystanderId::from_number(0)),
                    team,
                }
            } else {
                EditPlan::SetTeam {
                    target: None,
                    squad: Some(SquadId::from_number(0)),
                    bystander: None,
                    team,
                }
            };
            let at = self.some_time();
            self.scenario.plan.edits.push(TimedEdit { at, edit });
        }
        let neutral = BystanderPlan {
            pos: self.some_place(),
            top_speed: 3.0,
            chase_bullets: true,
            ..BystanderPlan::default()
        };
        self.scenario.plan.bystanders.push(neutral);
    }
}
