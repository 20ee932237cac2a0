//! Plays many seeds with the autopilot, with and without the offers, and says how deep it got.

use descent::{Phase, Run, autopilot};
use squad_core::{EditError, TICKS_PER_SECOND, Vec2};

/// A squad that neither moves nor fires for this long has stalled.
const PATIENCE: u64 = 10 * TICKS_PER_SECOND as u64;

/// The floor on which a run ends. It panics on a friendly hit or a stall.
fn play(seed: u32, has_offers: bool) -> Result<u32, EditError> {
    let (run, mut sim) = Run::new(seed)?;
    let mut run = if has_offers { run } else { run.with_empty_offers() };
    let mut before = (Vec2::ZERO, 0);
    while run.phase() != Phase::Over {
        let command = autopilot(&run, &sim);
        run.act(&mut sim)?;
        sim.step(&[(Run::SQUAD, command)]);
        run.observe(&sim);
        if let Some(squad) = sim.squad(Run::SQUAD).filter(|_| sim.tick().is_multiple_of(PATIENCE)) {
            let (anchor, shots) = std::mem::replace(&mut before, (squad.anchor(), sim.shots()));
            assert!(
                anchor.distance(squad.anchor()) > 0.5 || sim.shots() > shots,
                "seed {seed} stalled by tick {}",
                sim.tick()
            );
        }
    }
    assert_eq!(sim.friendly_hits(), 0, "seed {seed}");
    Ok(run.floor())
}

fn main() -> Result<(), EditError> {
    let seeds = std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(100).max(1);
    for (has_offers, name) in [(true, "with offers"), (false, "without")] {
        let mut floors = (0..seeds).map(|seed| play(seed, has_offers)).collect::<Result<Vec<_>, _>>()?;
        floors.sort_unstable();
        let [least, median, most] = [0, floors.len() / 2, floors.len() - 1].map(|index| floors[index]);
        println!("{name}: runs end on floors {least} to {most}, and the median on {median}");
    }
    Ok(())
}
