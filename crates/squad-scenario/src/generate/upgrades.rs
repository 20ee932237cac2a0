//! Adding a roguelite's changes to a wild scenario: modifiers, recruits, transfers and a change of level.

use squad_core::{AgentId, BystanderId, Squad, SquadId, Stat, TargetId};

use super::{Maker, TARGETS, kinds};
use crate::scenario::format::{
    EditPlan, InlineLevel, KeptBystander, LevelPlan, LevelRef, ListedTarget, Seconds, TimedEdit, Whom,
};

/// A modifier is given or removed about once in this many ticks.
const MODIFIER_TICKS: u64 = 90;
/// So few names are used that modifiers often replace one another.
const NAMES: [&str; 3] = ["oil", "rage", "curse"];
/// Recruits and transfers bring no squad to more than this many more agents than it started with.
const NEWCOMERS: usize = 4;

impl Maker {
    pub(super) fn add_upgrades(&mut self) {
        let squads = self.scenario.plan.squads.iter().flatten();
        let sizes: Vec<usize> = squads.filter(|it| it.enters.ticks == 0).map(|it| it.agents.len()).collect();
        // The first squad's last agent is removed at some time, so no other edit names it.
        let ids = (0..sizes.iter().sum::<usize>()).filter(|&id| id + 1 != sizes[0] || id == 0);
        let agents: Vec<AgentId> = ids.map(|id| AgentId::from_number(id as u32)).collect();
        let mut edits: Vec<_> =
            (0..self.ticks / MODIFIER_TICKS).map(|_| self.some_modifier(&agents, sizes.len())).collect();
        for (squad, _) in (0..).zip(&sizes).filter(|&(_, size)| size + NEWCOMERS <= Squad::MAX_AGENTS) {
            edits.extend((0..NEWCOMERS).map(|_| self.some_newcomer(SquadId::from_number(squad), &agents)));
        }
        let timed: Vec<_> = edits.into_iter().map(|edit| TimedEdit { at: self.some_time(), edit }).collect();
        self.scenario.plan.edits.extend(timed);
        if self.dice.chance(0.3) {
            let at = Seconds { ticks: (self.dice.between(0.5..=0.9) * self.ticks as f32) as u64 };
            let edit = self.same_level_again();
            self.scenario.plan.edits.push(TimedEdit { at, edit });
        }
    }

    fn some_modifier(&mut self, agents: &[AgentId], squads: usize) -> EditPlan {
        let (mut whom, mut squad, name) = (Whom::default(), None, self.dice.pick(&NAMES).to_owned());
        match self.dice.whole(0..10) {
            0 => whom.target = Some(TargetId::from_number(self.dice.whole(0..TARGETS) as u32)),
            1 if self.has_bystander() => whom.bystander = Some(BystanderId::from_number(0)),
            2..5 => squad = Some(SquadId::from_number(self.dice.whole(0..squads) as u32)),
            _ => whom.agent = Some(self.dice.pick(agents)),
        }
        if self.dice.chance(0.15) {
            return EditPlan::Unmodify { name, squad, whom };
        }
        let stat = if self.dice.chance(0.3) { Stat::Speed } else { self.dice.pick(Stat::ALL) };
        let multiply =
            if self.dice.chance(0.1) { self.dice.pick(&[0.0, 10.0]) } else { self.dice.between(0.5..=2.0) };
        let add = (stat != Stat::Speed && self.dice.chance(0.5)).then(|| self.dice.between(-1.0..=3.0));
        // A squad that is rooted to the spot for good would count as stalled.
        let must_end = stat == Stat::Speed && !(0.8..=2.0).contains(&multiply);
        let seconds = (must_end || self.dice.chance(0.5)).then(|| self.dice.between(0.0..=3.0));
        EditPlan::Modify { name, stat, add, multiply: Some(multiply), seconds, squad, whom }
    }

    fn some_newcomer(&mut self, squad: SquadId, agents: &[AgentId]) -> EditPlan {
        if self.dice.chance(0.5) {
            return EditPlan::Transfer {
                agent: self.dice.pick(agents),
                squad: self.dice.chance(0.8).then_some(squad),
            };
        }
        let (weapon, body) = (kinds::any_weapon(&mut self.dice), kinds::small_body(&mut self.dice));
        EditPlan::AddAgent {
            squad,
            pos: self.some_place(),
            weapon: Some(weapon),
            body: Some(body),
            health: Some(0.5),
        }
    }

    /// The map is the one that the scenario began on, so that the places in its later edits are still open.
    fn same_level_again(&mut self) -> EditPlan {
        let targets = (0..TARGETS).map(|_| {
            let pos = self.some_place();
            ListedTarget(self.some_target(pos))
        });
        let targets = Some(targets.collect());
        let hero = KeptBystander { bystander: BystanderId::from_number(0), pos: self.some_clearing() };
        EditPlan::SetLevel(LevelPlan {
            level: LevelRef::Inline(InlineLevel { rows: self.scenario.level.map.to_rows() }),
            anchors: None,
            anchor: Some(self.some_clearing()),
            targets,
            bystanders: self.has_bystander().then_some(hero).into_iter().collect(),
        })
    }
}
