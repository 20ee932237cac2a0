//! Adding monsters to a wild scenario: they walk, shoot and take sides, and the level has doors.

use squad_core::{AgentId, BystanderId, Cell, DoorMode, Opener, TargetId, TeamId};

use super::{FOCUSED, Maker, TARGETS, kinds};
use crate::scenario::format::{EditPlan, OpenerPlan, Prey, TimedEdit, Whom};

/// One of these edits comes about once in this many ticks.
const EDIT_TICKS: u64 = 25;

impl Maker {
    /// Makes doors of some of the high walls. No other edit changes those cells.
    pub(super) fn hang_doors(&mut self) {
        let (map, dice) = (&mut self.scenario.level.map, &mut self.dice);
        let is_high = |cell: &Cell| map.grid.is_wall(*cell) && !map.low_walls.contains(cell);
        map.doors = self.doors.extract_if(1.., |cell| is_high(cell) && dice.chance(0.4)).collect();
    }

    pub(super) fn add_hordes(&mut self) {
        for _ in 0..self.ticks / EDIT_TICKS {
            let timed = TimedEdit { at: self.some_time(), edit: self.some_horde_edit() };
            self.scenario.plan.edits.push(timed);
        }
    }

    fn some_horde_edit(&mut self) -> EditPlan {
        let target = Some(TargetId::from_number(self.dice.whole(0..TARGETS) as u32));
        let (monster, team) = (Whom { target, ..Whom::default() }, self.some_team());
        let hero = Whom { bystander: Some(BystanderId::from_number(0)), ..Whom::default() };
        let doors = Vec::from_iter(self.scenario.level.doors());
        match self.dice.whole(0..100) {
            0..20 => self.some_send(monster),
            // A squad is told to focus only on the first few, which must stay its foes.
            20..26 if target >= Some(TargetId::from_number(FOCUSED as u32)) => {
                EditPlan::SetTeam { squad: None, bystander: None, target, team }
            }
            26..28 => EditPlan::Blast {
                pos: self.some_place(),
                radius: self.dice.between(0.0..=3.0),
                damage: 20.0,
                by: None,
            },
            28..32 if !doors.is_empty() => {
                let openers = [
                    OpenerPlan::Named(Opener::Teams),
                    OpenerPlan::Named(Opener::Targets),
                    OpenerPlan::Team(TeamId::default()),
                ];
                let opens_for = Some(openers.into_iter().filter(|_| self.dice.chance(0.7)).collect());
                let mode = self.dice.pick(&[
                    DoorMode::Automatic,
                    DoorMode::Automatic,
                    DoorMode::Locked,
                    DoorMode::Open,
                ]);
                EditPlan::SetDoor { cell: self.dice.pick(&doors), mode, opens_for }
            }
            choice => {
                let (to, weapon) = (self.some_place(), Some(kinds::any_gun(&mut self.dice)));
                match choice {
                    0..45 => EditPlan::Fire {
                        to,
                        weapon,
                        from: Some(self.some_place()),
                        team,
                        whom: Whom::default(),
                    },
                    45..55 if self.has_bystander() => {
                        EditPlan::Fire { to, weapon, from: None, team: None, whom: hero }
                    }
                    _ => EditPlan::Fire { to, weapon, from: None, team: None, whom: monster },
                }
            }
        }
    }

    fn some_send(&mut self, whom: Whom) -> EditPlan {
        let (speed, keep) = (Some(self.dice.between(0.0..=8.0)), Some(self.dice.pick(&[0.0, 0.0, 1.0, 4.0])));
        let prey = [
            Prey::Team(TeamId::default()),
            Prey::Team(TeamId::from_number(1)),
            Prey::Agent(AgentId::from_number(0)),
        ];
        match self.dice.whole(0..10) {
            0 => EditPlan::Send { speed: None, go_to: None, chase: None, keep: None, whom },
            1..5 => EditPlan::Send { speed, go_to: Some(self.some_place()), chase: None, keep, whom },
            _ => EditPlan::Send { speed, go_to: None, chase: Some(self.dice.pick(&prey)), keep, whom },
        }
    }

    fn some_team(&mut self) -> Option<TeamId> {
        self.dice.pick(&[None, Some(0), Some(1), Some(1)]).map(TeamId::from_number)
    }
}
