//! What a squad does, and what a host may rely on.

mod aiming;
mod blades;
mod bodies;
mod bullets;
mod choice;
mod close_quarters;
mod commands;
mod doors;
mod edits;
mod engage;
mod guarantee;
mod guard_cases;
mod heroes;
mod hosts;
mod legs;
mod low_walls;
mod modifiers;
mod monsters_fire;
mod movement;
mod orders;
mod roster;
#[cfg(feature = "serde")]
mod snapshots;
mod steady_state;
mod teams;
mod traffic;
mod walkers;
mod weapons;
mod wedges;

use squad_core::{
    AgentId, BodyDef, BodyDefId, Command, Event, Grid, NewSquad, Param, Preset, Sim, SquadId, Tuning, Vec2,
    WeaponDef, inspect::Without,
};

const SQUAD: SquadId = SquadId::from_number(0);

/// A preset with targets that never die, and some other changes.
fn tuning(preset: Preset, changes: &[(Param, f32)]) -> Tuning {
    let changes = [(Param::TargetHp, 1e6)].into_iter().chain(changes.iter().copied());
    changes.fold(Tuning::new(preset), |tuning, (param, value)| tuning.with(param, value).unwrap())
}

/// A level drawn with `#` for walls, `T` for targets and `S` for a squad of five.
fn level(rows: &[&str], tuning: Tuning) -> Sim {
    let mut sim = Sim::new(Grid::from_rows(rows).unwrap(), tuning);
    for cell in sim.grid().cells() {
        match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'T' => _ = sim.add_target(cell.centre()).unwrap(),
            b'S' => _ = sim.add_squad(cell.centre(), 5).unwrap(),
            _ => {}
        }
    }
    sim
}

/// An empty floor of 30×30 cells, under the classic preset with some changes.
fn floor(changes: &[(Param, f32)]) -> Sim {
    Sim::experiment(Grid::new(30, 30).unwrap(), tuning(Preset::Classic, changes), Without::default())
}

/// Adds a squad of one, with a gun and a body of its own.
fn gunner(sim: &mut Sim, pos: Vec2, weapon: WeaponDef, body: BodyDef) -> AgentId {
    let weapon = sim.define_weapon(&format!("gun {}", sim.inspect().weapons().count()), weapon).unwrap();
    let body = kind(sim, body);
    let squad = sim.add_squad_with(&NewSquad::at(pos, &[pos]).with_member(weapon, body)).unwrap();
    sim.members(squad)[0].id()
}

fn kind(sim: &mut Sim, body: BodyDef) -> BodyDefId {
    sim.define_body(&format!("body {}", sim.inspect().body_defs().count()), body).unwrap()
}

/// Gives the first squad one command for a time, and returns all that happened.
fn play(sim: &mut Sim, command: Command, seconds: f32) -> Vec<Event> {
    (0..(seconds * 60.0).round() as u32).flat_map(|_| sim.step(&[(SQUAD, command)]).to_vec()).collect()
}

fn wait(sim: &mut Sim, seconds: f32) -> Vec<Event> {
    play(sim, Command::default(), seconds)
}

/// Steers the first squad straight to a point, and panics if it does not get there.
fn lead(sim: &mut Sim, goal: Vec2) {
    for _ in 0..3600 {
        let offset = goal - sim.squads()[0].anchor();
        if offset.length() < 0.1 {
            return;
        }
        sim.step(&[(SQUAD, Command::walk(offset.normalize()))]);
    }
    panic!("the anchor is stuck at {} on its way to {goal}", sim.squads()[0].anchor());
}

fn positions(sim: &Sim) -> Vec<Vec2> {
    sim.agents().map(|it| it.pos()).collect()
}
