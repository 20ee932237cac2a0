//! A three-minute fight whose final hash is pinned. It needs no `std`, so every platform can run it.

use squad_core::{AgentId, Aim, Cell, Command, Formation, Grid, Param, Sim, Tuning, Vec2, WeaponId};

/// Change this only together with `Sim::RULES_REVISION`.
pub const PINNED: u64 = 0xf4e9_ac20_6305_1a03;

/// Two squads, a blade, a moving target, a bystander, a door and a change of tuning.
pub fn fight() -> Option<Sim> {
    let grid =
        Grid::from_fn(24, 24, |cell| cell.x % 5 == 3 && cell.y % 7 == 4 || cell.x == 12 && cell.y % 8 > 1)
            .ok()?;
    let mut sim = Sim::new(grid, Tuning::default());
    let squads = [sim.add_squad(Vec2::new(6.5, 8.5), 5).ok()?, sim.add_squad(Vec2::new(16.5, 15.5), 7).ok()?];
    sim.set_weapon(AgentId::from_number(2), WeaponId::BLADE).ok()?;
    let bystander = sim.add_bystander(Vec2::new(9.5, 13.5), 1.5).ok()?;
    let runner = sim.add_target(Vec2::new(5.5, 14.5)).ok()?;
    for index in 0..11 {
        sim.add_target(Cell::new(index * 2 + 1, index * 7 % 20 + 2).centre()).ok();
    }
    for tick in 0..3 * 60 * 60_u32 {
        let phase = tick / 83;
        if tick % 600 == 0 {
            sim.set_wall(Cell::new(12, 8), phase % 2 == 0).ok()?;
            sim.move_target(runner, Vec2::new(5.5, 14.5), Vec2::from_angle(phase as f32) * 2.0).ok()?;
            sim.set_tuning(Tuning::default().with(Param::ShiftSpeed, 3.0 + (phase % 4) as f32).ok()?);
        }
        sim.move_bystander(bystander, Vec2::new(8.5, 13.5) + Vec2::from_angle(tick as f32 / 50.0)).ok()?;
        sim.step(&squads.map(|squad| {
            let turn = phase * 11 + squad.number() * 4;
            let direction = if turn % 3 == 0 { Vec2::ZERO } else { Vec2::from_angle(turn as f32) };
            let aim = if turn % 7 == 0 { Aim::Manual(turn as f32 * 25.0) } else { Aim::Auto };
            let formation = Formation::ALL[turn as usize / 5 % 3];
            (
                squad,
                Command::walk(direction).with_shift(turn % 4 == 0).with_aim(aim).with_formation(formation),
            )
        }));
    }
    Some(sim)
}
