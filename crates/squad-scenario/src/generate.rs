//! Scenarios made from a seed, for soaking the simulation in cases that nobody thought of.

use squad_core::{AgentId, Cell, Grid, Param, Preset, Squad, TargetId, Tuning, Unit, Vec2, Weapon};

use crate::{
    Edit, Level, Scenario, TuningPatch,
    dice::Dice,
    edit::Roster,
    scenario::format::{BystanderPlan, Seconds, SquadPlan, Step, TimedEdit},
};

const TARGETS: usize = 12;
/// A squad's start has open floor this far around it, which holds the largest squad.
const CLEARING: i32 = 2;
/// The parameters that the guarantee rests on. A wild scenario changes them far more often than the rest.
const RISKY: [Param; 8] = [
    Param::MoveSpeed,
    Param::ShiftSpeed,
    Param::BulletSpeed,
    Param::BodyRadius,
    Param::LaneHalfWidth,
    Param::SafetyMargin,
    Param::WeaponRange,
    Param::LaneWeight,
];

/// One squad under random input among twelve targets, on a pillared map 20 to 32 cells across.
pub fn random_scenario(seed: u64, ticks: u64) -> Scenario {
    Maker::new(seed, ticks, 1).scenario
}

/// A random scenario with everything that could break the guarantee: any tuning, changed in mid-fight,
/// several squads, blades, bystanders that run at bullets, moving targets, doors, and agents who come and go.
pub fn wild_scenario(seed: u64, ticks: u64) -> Scenario {
    let mut maker = Maker::new(seed, ticks, 3);
    maker.scenario.plan.tuning = maker.random_tuning(0.5, 0.1);
    maker.vary_squads();
    maker.add_bystanders();
    maker.add_edits();
    maker.scenario
}

struct Maker {
    dice: Dice,
    ticks: u64,
    scenario: Scenario,
    /// Open cells that no door will close.
    floor: Vec<Cell>,
    doors: Vec<Cell>,
}

impl Maker {
    fn new(seed: u64, ticks: u64, squads: usize) -> Self {
        let mut dice = Dice::new(seed);
        let (width, height, density) = (dice.whole(20..33), dice.whole(20..33), dice.between(0.02..=0.12));
        let mut inside = |side: usize| dice.whole(3..side - 3) as i32;
        let starts: Vec<Cell> = (0..squads).map(|_| Cell::new(inside(width), inside(height))).collect();
        let cleared =
            |cell: Cell| starts.iter().any(|at| (at.x - cell.x).abs().max((at.y - cell.y).abs()) <= CLEARING);
        let inner =
            |cell: Cell| (1..width as i32 - 1).contains(&cell.x) && (1..height as i32 - 1).contains(&cell.y);
        let grid =
            Grid::from_fn(width, height, |cell| !inner(cell) || !cleared(cell) && dice.chance(density));
        let grid = grid.expect("the size is within the limit");

        let (doors, floor): (Vec<Cell>, Vec<Cell>) = grid
            .cells()
            .filter(|&cell| inner(cell))
            .partition(|&cell| !cleared(cell) && (grid.is_wall(cell) || dice.chance(0.2)));
        let targets = (0..TARGETS).map(|_| dice.pick(&floor).centre()).collect();
        let mut scenario = Scenario::from_level(Level { targets, ..Level::bare(grid) });
        scenario.plan.preset = Some(dice.pick(Preset::ALL));
        let plan = |start: &Cell| SquadPlan {
            anchor: Some(start.centre()),
            script: vec![Step { seconds: Seconds { ticks }, random: Some(dice.seed()), ..Step::default() }],
            ..SquadPlan::default()
        };
        scenario.plan.squads = Some(starts.iter().map(plan).collect());
        Self { dice, ticks, scenario, floor, doors }
    }

    fn some_time(&mut self) -> Seconds {
        Seconds { ticks: (self.dice.between(0.0..=0.99) * self.ticks as f32) as u64 }
    }

    fn some_place(&mut self) -> Vec2 {
        self.dice.pick(&self.floor).centre()
    }

    /// Values from anywhere in their ranges, most of them near the preset so that the squads still fight.
    fn random_tuning(&mut self, risky: f32, other: f32) -> TuningPatch {
        let usual = Tuning::default();
        let mut patch = Vec::new();
        for &param in Param::ALL {
            if !self.dice.chance(if RISKY.contains(&param) { risky } else { other }) {
                continue;
            }
            let (min, max) = param.range().into_inner();
            let value = match self.dice.whole(0..10) {
                _ if param.unit() == Unit::Switch => self.dice.pick(&[min, max]),
                0 => self.dice.pick(&[min, max]),
                1 | 2 => self.dice.between(min..=max),
                _ => (usual.get(param) * self.dice.between(0.3..=2.0)).clamp(min, max),
            };
            patch.push((param, value));
        }
        TuningPatch::trusted(patch)
    }

    /// The first squad is there from the start; the others may enter in mid-fight.
    fn vary_squads(&mut self) {
        let mut squads = self.scenario.plan.squads.take().unwrap_or_default();
        squads.truncate(self.dice.whole(2..squads.len() + 1));
        for (index, squad) in squads.iter_mut().enumerate() {
            let largest = if self.dice.chance(0.15) { Squad::MAX_AGENTS } else { 6 };
            squad.agents = Roster::Count(self.dice.whole(1..largest + 1));
            squad.blades =
                if self.dice.chance(0.5) { self.dice.whole(0..squad.agents.len() + 1).min(3) } else { 0 };
            if index > 0 && self.dice.chance(0.5) {
                squad.enters = self.some_time();
                squad.script[0].seconds.ticks -= squad.enters.ticks;
            }
        }
        self.scenario.plan.squads = Some(squads);
    }

    fn add_bystanders(&mut self) {
        for _ in 0..self.dice.whole(1..4) {
            let (pos, top_speed) = (self.some_place(), self.dice.between(0.5..=6.0));
            let enters = if self.dice.chance(0.5) { self.some_time() } else { Seconds::default() };
            self.scenario.plan.bystanders.push(BystanderPlan {
                pos,
                top_speed,
                enters,
                patrol: vec![],
                chase_bullets: true,
            });
        }
    }

    /// About one edit a second.
    fn add_edits(&mut self) {
        let first_squad = self.scenario.plan.squads.iter().flatten().next();
        let mut spare_agents = 1..first_squad.map_or(0, |squad| squad.agents.len() as u32);
        for _ in 0..self.ticks / 60 {
            let edit = match self.dice.whole(0..100) {
                0..15 => Edit::SetTuning { tuning: self.random_tuning(0.25, 0.02) },
                15..18 => Edit::SetTuning { tuning: (&Tuning::new(self.dice.pick(Preset::ALL))).into() },
                18..20 => match spare_agents.next() {
                    Some(number) => Edit::RemoveAgent { agent: AgentId::from_number(number) },
                    None => continue,
                },
                20..23 => Edit::SetWeapon {
                    agent: AgentId::from_number(0),
                    weapon: self.dice.pick(&[Weapon::Rifle, Weapon::Blade]),
                },
                23..50 => Edit::MoveTarget {
                    target: TargetId::from_number(self.dice.whole(0..TARGETS) as u32),
                    pos: self.some_place(),
                    velocity: self.dice.direction() * self.dice.between(0.0..=5.0),
                },
                _ => Edit::SetWall { cell: self.dice.pick(&self.doors), wall: self.dice.chance(0.4) },
            };
            let at = self.some_time();
            self.scenario.plan.edits.push(TimedEdit { at, edit });
        }
        self.scenario.plan.edits.sort_by_key(|timed| timed.at);
    }
}
