//! A host that moves things itself: a target that circles the squad, and bystanders who cross its fire.

use squad_core::{EditError, Event, Grid, Param, Sim, TICKS_PER_SECOND, Tuning, Vec2};

const MIDDLE: Vec2 = Vec2::splat(12.0);
const WALKING: f32 = 1.4;

/// The position and velocity of something that goes round the middle.
fn orbit(radius: f32, speed: f32, seconds: f32) -> (Vec2, Vec2) {
    let outwards = Vec2::from_angle(speed * seconds / radius);
    (MIDDLE + outwards * radius, outwards.perp() * speed)
}

fn main() -> Result<(), Box<dyn core::error::Error>> {
    let mut sim = Sim::new(Grid::new(24, 24)?, Tuning::default().with(Param::TargetHp, 1e6)?);
    sim.add_squad(MIDDLE, 5)?;
    let target = sim.add_target(orbit(6.0, 2.0, 0.0).0)?;
    let inner = sim.add_bystander(orbit(3.5, -WALKING, 0.0).0, WALKING)?;
    let outer = sim.add_bystander(orbit(4.5, -WALKING, 0.0).0, WALKING)?;

    let mut hits = 0;
    for tick in 1..=60 * TICKS_PER_SECOND {
        let seconds = tick as f32 / TICKS_PER_SECOND as f32;
        let (pos, velocity) = orbit(6.0, 2.0, seconds);
        sim.move_target(target, pos, velocity)?;
        sim.move_bystander(inner, orbit(3.5, -WALKING, seconds).0)?;
        sim.move_bystander(outer, orbit(4.5, -WALKING, seconds).0)?;
        hits += sim.step(&[]).iter().filter(|event| matches!(event, Event::Hurt { .. })).count();
    }
    println!("{} shots, {hits} on the target, {} on allies", sim.shots(), sim.friendly_hits());
    assert!(hits > 300 && sim.friendly_hits() == 0);

    // The guarantee rests on the declared speed, so a faster move is refused.
    let refused = sim.move_bystander(inner, MIDDLE);
    assert!(matches!(refused, Err(EditError::TooFast { .. })));
    refused.err().into_iter().for_each(|error| println!("refused: {error}"));
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
