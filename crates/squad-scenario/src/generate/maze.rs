//! Squads that cross one another in a maze whose corridors are one tile wide.

use squad_core::{Cell, Formation, Grid, Preset, TICKS_PER_SECOND};

use crate::{
    Level, Scenario,
    dice::Dice,
    scenario::format::{BystanderPlan, Seconds, SquadPlan, Step},
};

const MOVES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
/// No two goals are nearer to each other than this.
const GOALS_APART: f32 = 5.0;
/// Each squad has this many seconds to get to its goal, and then stands for so many.
const WALK: u64 = 600;
const STAND: u64 = 45;

/// A maze of 9 to 21 cells a side that has a fork and no loop. Two squads of five, or up to four from 13 cells on, each
/// go to a goal and stand there. In every other maze, some bystanders stand about.
pub fn maze_scenario(seed: u64) -> Scenario {
    let mut dice = Dice::new(seed);
    let side = 9 + 2 * dice.whole(0..7);
    let squads = if side < 13 { 2 } else { dice.whole(2..5) };
    let (grid, goals) = loop {
        let grid = carve(side, &mut dice);
        let (floor, exits) = (floor_of(&grid), |cell: Cell| {
            MOVES.iter().filter(|(dx, dy)| !grid.is_wall(cell.offset(*dx, *dy))).count()
        });
        let goals: Vec<_> = (0..squads).map(|_| dice.pick(&floor).centre()).collect();
        let are_apart =
            (0..squads).all(|one| goals[..one].iter().all(|other| other.distance(goals[one]) >= GOALS_APART));
        if are_apart && floor.iter().any(|&cell| exits(cell) > 2) {
            break (grid, goals);
        }
    };

    let floor = floor_of(&grid);
    let mut scenario = Scenario::from_level(Level::from(level_files::Level::new(grid)));
    scenario.plan.preset = Some(dice.pick(Preset::ALL));
    let lasting = |seconds: u64| Step {
        seconds: Seconds { ticks: seconds * u64::from(TICKS_PER_SECOND) },
        ..Step::default()
    };
    let squad = |goal| SquadPlan {
        anchor: Some(dice.pick(&floor).centre()),
        script: vec![
            Step { go_to: Some(goal), formation: Some(dice.pick(Formation::ALL)), ..lasting(WALK) },
            lasting(STAND),
        ],
        ..SquadPlan::default()
    };
    scenario.plan.squads = Some(goals.into_iter().map(squad).collect());
    for _ in 0..seed % 2 * side as u64 / 3 {
        scenario.plan.bystanders.push(BystanderPlan {
            pos: dice.pick(&floor).centre(),
            top_speed: 1.0,
            team: None,
            body: None,
            enters: Seconds::default(),
            patrol: Vec::new(),
            chase_bullets: false,
        });
    }
    scenario
}

fn floor_of(grid: &Grid) -> Vec<Cell> {
    grid.cells().filter(|&cell| !grid.is_wall(cell)).collect()
}

/// Digs from room to room at random, and backs up at each dead end.
fn carve(side: usize, dice: &mut Dice) -> Grid {
    let mut trail = vec![Cell::new(1, 1)];
    let mut grid = Grid::from_fn(side, side, |cell| cell != trail[0]).expect("the size is within the limit");
    while let Some(&room) = trail.last() {
        let is_new = |cell: Cell| grid.contains(cell) && grid.is_wall(cell);
        let ways: Vec<_> = MOVES.into_iter().filter(|(dx, dy)| is_new(room.offset(2 * dx, 2 * dy))).collect();
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let (dx, dy) = dice.pick(&ways);
        [1, 2].into_iter().for_each(|cells| _ = grid.set_wall(room.offset(cells * dx, cells * dy), false));
        trail.push(room.offset(2 * dx, 2 * dy));
    }
    grid
}
