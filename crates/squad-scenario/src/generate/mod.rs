//! Scenarios made from a seed, for soaking the simulation in cases that nobody thought of.

mod hordes;
mod kinds;
pub(crate) mod maze;
mod teams;
mod upgrades;

use squad_core::{
    AgentId, BystanderId, Cell, Fire, Focus, Formation, Grid, Param, Preset, Squad, SquadId,
    TICKS_PER_SECOND, TargetId, Tuning, Vec2, inspect::Unit,
};

use crate::{
    Level, Scenario, TuningPatch,
    dice::Dice,
    scenario::format::{
        BystanderPlan, EditPlan, FocusOrder, ListedTarget, MemberPlan, Roster, Seconds, SquadPlan, Step,
        TargetPlan, TargetsPlan, TimedEdit, Whom,
    },
};

const TARGETS: usize = 12;
/// This many of them may be given to a squad as its focus.
const FOCUSED: usize = 5;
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

/// A random scenario with everything that could break the guarantee: any tuning, changed in mid-fight, random weapons
/// and bodies, several squads of which some have orders, bystanders that run at bullets, moving and solid targets,
/// monsters that walk, shoot and take sides, doors, low walls, modifiers, a change of level,
/// and bodies that come, go, die, change and jump. For an odd seed it is a [`team_scenario`].
pub fn wild_scenario(seed: u64, ticks: u64) -> Scenario {
    if seed.is_multiple_of(2) { wild(seed, ticks, 3).scenario } else { team_scenario(seed, ticks) }
}

/// A wild scenario with two to four teams, among which squads and bystanders change sides, and at least one neutral.
pub fn team_scenario(seed: u64, ticks: u64) -> Scenario {
    let mut maker = wild(seed, ticks, 5);
    maker.pick_teams();
    maker.scenario
}

fn wild(seed: u64, ticks: u64, squads: usize) -> Maker {
    let mut maker = Maker::new(seed, ticks, squads);
    let walls = maker.doors.iter().filter(|&&cell| maker.scenario.level.grid().is_wall(cell));
    maker.scenario.level.map.low_walls = walls.copied().filter(|_| maker.dice.chance(0.3)).collect();
    maker.hang_doors();
    maker.scenario.plan.tuning = maker.random_tuning(0.5, 0.1);
    maker.scenario.plan.weapons = kinds::weapons(&mut maker.dice);
    maker.scenario.plan.bodies = kinds::bodies(&mut maker.dice);
    maker.vary_targets();
    maker.add_bystanders();
    maker.vary_squads();
    maker.add_edits();
    maker.add_hordes();
    maker.add_upgrades();
    maker
}

struct Maker {
    dice: Dice,
    ticks: u64,
    scenario: Scenario,
    /// Open cells that no door will close.
    floor: Vec<Cell>,
    doors: Vec<Cell>,
    /// The middle of each clearing, where the largest body fits.
    starts: Vec<Cell>,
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
        let mut level = Level::from(level_files::Level::new(grid));
        level.map.targets = targets;
        let mut scenario = Scenario::from_level(level);
        scenario.plan.preset = Some(dice.pick(Preset::ALL));
        let plan = |start: &Cell| SquadPlan {
            anchor: Some(start.centre()),
            script: vec![Step { seconds: Seconds { ticks }, random: Some(dice.seed()), ..Step::default() }],
            ..SquadPlan::default()
        };
        scenario.plan.squads = Some(starts.iter().map(plan).collect());
        Self { dice, ticks, scenario, floor, doors, starts }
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

    fn some_clearing(&mut self) -> Vec2 {
        self.dice.pick(&self.starts).centre()
    }

    fn some_target(&mut self, pos: Vec2) -> TargetPlan {
        let body = Some(kinds::any_body(&mut self.dice));
        let (priority, solid) = (self.some_priority(), self.dice.chance(0.3));
        let plan = TargetPlan { pos, body, priority, solid, ..TargetPlan::default() };
        match self.dice.whole(0..10) {
            0 => TargetPlan { respawns: Some(false), ..plan },
            1 => TargetPlan { respawn_at: Some(self.some_place()), ..plan },
            _ => plan,
        }
    }

    fn some_priority(&mut self) -> i32 {
        self.dice.pick(&[-1, 0, 0, 0, 0, 1, 2])
    }

    fn vary_targets(&mut self) {
        let places = self.scenario.level.targets().to_vec();
        self.scenario.plan.targets = Some(TargetsPlan::Listed(
            places.into_iter().map(|pos| ListedTarget(self.some_target(pos))).collect(),
        ));
    }

    /// The first squad is there from the start, under random input. The others may enter in mid-fight, and may go
    /// on errands.
    fn vary_squads(&mut self) {
        let mut squads = self.scenario.plan.squads.take().unwrap_or_default();
        squads.truncate(self.dice.whole(2..squads.len() + 1));
        for (index, squad) in squads.iter_mut().enumerate() {
            let largest = if self.dice.chance(0.15) { Squad::MAX_AGENTS } else { 6 };
            squad.agents = Roster::Count(self.dice.whole(1..largest + 1));
            let member = |_| MemberPlan {
                weapon: Some(kinds::any_weapon(&mut self.dice)),
                body: Some(kinds::small_body(&mut self.dice)),
            };
            squad.members = (0..squad.agents.len()).map(member).collect();
            squad.blades =
                if self.dice.chance(0.3) { self.dice.whole(0..squad.agents.len() + 1).min(3) } else { 0 };
            if index > 0 && self.dice.chance(0.5) {
                squad.enters = self.some_time();
                squad.script[0].seconds.ticks -= squad.enters.ticks;
            }
            if index > 0 && self.dice.chance(0.7) {
                squad.script = self.errands(squad.script[0].seconds.ticks);
            }
        }
        self.scenario.plan.squads = Some(squads);
    }

    /// Trips to one place after another, with stops between, that last for `ticks` at most.
    fn errands(&mut self, mut ticks: u64) -> Vec<Step> {
        let mut script = Vec::new();
        let mut spend = |seconds: usize| {
            let spent = ticks.min(seconds as u64 * u64::from(TICKS_PER_SECOND));
            ticks -= spent;
            (spent > 0).then_some(Seconds { ticks: spent })
        };
        while let Some(seconds) = spend(self.dice.whole(12..30)) {
            let (go_to, shift) = (Some(self.some_place()), self.dice.chance(0.3));
            let formation = Some(self.dice.pick(Formation::ALL));
            let fire = Some(if self.dice.chance(0.1) { Fire::Hold } else { Fire::Free });
            let foe = TargetId::from_number(self.dice.whole(0..FOCUSED) as u32).into();
            let focus =
                self.dice.chance(0.3).then(|| FocusOrder(self.dice.pick(&[Focus::On { foe }, Focus::Off])));
            let step = Step { seconds, shift, formation, fire, focus, ..Step::default() };
            script.push(match self.dice.whole(0..10) {
                0 if self.has_bystander() => Step { follow: Some(BystanderId::from_number(0)), ..step },
                choice => Step { go_to, engage: choice == 1, ..step },
            });
            script.extend(spend(self.dice.whole(1..4)).map(|seconds| Step { seconds, ..Step::default() }));
        }
        script
    }

    fn add_bystanders(&mut self) {
        for _ in 0..self.dice.whole(1..4) {
            let (pos, body) = if self.dice.chance(0.2) {
                (self.some_clearing(), kinds::any_body(&mut self.dice))
            } else {
                (self.some_place(), kinds::small_body(&mut self.dice))
            };
            let top_speed = self.dice.between(0.5..=6.0);
            let enters = if self.dice.chance(0.5) { self.some_time() } else { Seconds::default() };
            self.scenario.plan.bystanders.push(BystanderPlan {
                pos,
                top_speed,
                team: None,
                body: Some(body),
                enters,
                patrol: vec![],
                chase_bullets: true,
            });
        }
    }

    /// Whether bystander 0 is there from the start.
    fn has_bystander(&self) -> bool {
        self.scenario.plan.bystanders.iter().any(|plan| plan.enters.ticks == 0)
    }

    /// About three edits in two seconds.
    fn add_edits(&mut self) {
        let first_squad = self.scenario.plan.squads.iter().flatten().next();
        let agents = first_squad.map_or(1, |squad| squad.agents.len());
        // The last agent is removed at some time, so no other edit names it.
        let kept = (agents - 1).max(1);
        let mut edits: Vec<EditPlan> = (0..self.ticks / 40).map(|_| self.some_edit(kept)).collect();
        if kept < agents {
            edits.push(EditPlan::RemoveAgent { agent: AgentId::from_number(kept as u32) });
        }
        self.scenario.plan.edits =
            edits.into_iter().map(|edit| TimedEdit { at: self.some_time(), edit }).collect();
        self.scenario.plan.edits.sort_by_key(|timed| timed.at);
    }

    /// An edit that the simulation accepts at any time, for one of the first `agents` if it is for an agent.
    fn some_edit(&mut self, agents: usize) -> EditPlan {
        let agent = AgentId::from_number(self.dice.whole(0..agents) as u32);
        let target = TargetId::from_number(self.dice.whole(0..TARGETS) as u32);
        let whom = match self.dice.whole(0..4) {
            0 => Whom { target: Some(target), ..Whom::default() },
            1 if self.has_bystander() => {
                Whom { bystander: Some(BystanderId::from_number(0)), ..Whom::default() }
            }
            _ => Whom { agent: Some(agent), ..Whom::default() },
        };
        match self.dice.whole(0..100) {
            0..10 => EditPlan::SetTuning { tuning: self.random_tuning(0.25, 0.02) },
            10..12 => EditPlan::SetTuning { tuning: (&Tuning::new(self.dice.pick(Preset::ALL))).into() },
            12..18 => EditPlan::SetWeapon { agent, weapon: kinds::any_weapon(&mut self.dice) },
            18..26 if whom.agent.is_some() => {
                EditPlan::SetBody { whom, body: kinds::small_body(&mut self.dice) }
            }
            18..26 => EditPlan::SetBody { whom, body: kinds::any_body(&mut self.dice) },
            26..36 if whom.bystander.is_some() => EditPlan::Place { whom, pos: self.some_clearing() },
            26..36 => EditPlan::Place { whom, pos: self.some_place() },
            36 => EditPlan::PlaceSquad { squad: SquadId::from_number(0), anchor: self.some_clearing() },
            37..42 => EditPlan::Damage { whom, by: None, amount: self.dice.between(0.0..=100.0) },
            42..44 => EditPlan::Heal { whom, amount: self.dice.between(0.0..=100.0) },
            44 => {
                let pos = self.some_place();
                EditPlan::AddTarget(self.some_target(pos))
            }
            45..65 => EditPlan::MoveTarget {
                target,
                pos: self.some_place(),
                velocity: self.dice.direction() * self.dice.between(0.0..=5.0),
            },
            65..67 => EditPlan::SetPriority { target, priority: self.some_priority() },
            67 => EditPlan::SetSolid { target, solid: self.dice.chance(0.5) },
            68..71 if self.has_bystander() => EditPlan::ReserveLane {
                bystander: BystanderId::from_number(0),
                to: self.dice.chance(0.5).then(|| self.some_place()),
                weapon: Some(kinds::any_weapon(&mut self.dice)),
            },
            _ => EditPlan::SetWall {
                cell: self.dice.pick(&self.doors),
                wall: self.dice.chance(0.4),
                low: self.dice.chance(0.3),
                door: false,
            },
        }
    }
}
