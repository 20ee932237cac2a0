//! The shortest use: a squad, a target, and ten seconds of walking and standing.

use squad_core::{Command, Grid, Sim, Tuning, Vec2};

fn main() -> Result<(), Box<dyn core::error::Error>> {
    let mut sim = Sim::new(Grid::new(20, 12)?, Tuning::default());
    let squad = sim.add_squad(Vec2::new(4.0, 6.0), 5)?;
    sim.add_target(Vec2::new(14.0, 6.0))?;

    for tick in 0..600 {
        let direction = if tick < 150 { Vec2::X } else { Vec2::ZERO };
        sim.step(&[(squad, Command::walk(direction))]);
    }
    println!("{} shots, {} friendly hits", sim.shots(), sim.friendly_hits());
    Ok(())
}
