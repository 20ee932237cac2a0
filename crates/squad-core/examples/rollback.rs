//! Two players under rollback networking. GGRS's sync test rewinds and replays every frame, and compares hashes.

use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use squad_core::{Command, Formation, Grid, PackedCommand, Sim, SquadId, Tuning, Vec2};

const FRAMES: u32 = 1800;
const ROLLBACK: usize = 7;

struct Game;

impl Config for Game {
    /// GGRS needs every input to have one size.
    type Input = PackedCommand;
    type InputPredictor = PredictRepeatLast;
    /// A clone shares the level, so keeping one for every frame is cheap.
    type State = Sim;
    type Address = ();
}

/// Stands in for a player's keys.
fn keys(player: usize, frame: u32) -> Command {
    let turn = frame as usize / 70 * 5 + player * 2;
    let direction = if turn.is_multiple_of(3) { Vec2::ZERO } else { Vec2::from_angle(turn as f32) };
    let command =
        if turn.is_multiple_of(4) { Command::engage(Vec2::splat(10.5)) } else { Command::walk(direction) };
    command.with_formation(Formation::ALL[turn % 3])
}

/// Plays both squads. `after_load` lets a test break the restore, to show that the check can fail.
fn play(after_load: fn(&mut Sim)) -> Result<Sim, Box<dyn core::error::Error>> {
    let mut sim =
        Sim::new(Grid::from_fn(20, 20, |cell| cell.x % 6 == 3 && cell.y % 6 == 3)?, Tuning::default());
    let squads: [SquadId; 2] =
        [sim.add_squad(Vec2::new(6.5, 6.5), 5)?, sim.add_squad(Vec2::new(12.5, 12.5), 5)?];
    for pos in [Vec2::new(12.5, 6.5), Vec2::new(6.5, 12.5), Vec2::new(17.5, 17.5)] {
        sim.add_target(pos)?;
    }

    let mut session = SessionBuilder::<Game>::new()
        .with_num_players(2)?
        .with_check_distance(ROLLBACK)
        .start_synctest_session()?;
    for frame in 0..FRAMES {
        (0..2).try_for_each(|player| session.add_local_input(player, keys(player, frame).into()))?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(sim.clone()), Some(sim.hash().to_bits().into()))
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    // Unlike a new clone, this keeps the simulation's memory.
                    sim.clone_from(&*cell.data().ok_or(GgrsError::NotSynchronized)?);
                    after_load(&mut sim);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    _ = sim.step(&[(squads[0], inputs[0].0.into()), (squads[1], inputs[1].0.into())])
                }
            }
        }
    }
    Ok(sim)
}

fn main() -> Result<(), Box<dyn core::error::Error>> {
    let sim = play(|_| {})?;
    println!(
        "{FRAMES} frames, each rolled back by {ROLLBACK}, in sync: {} shots, {} friendly hits",
        sim.shots(),
        sim.friendly_hits()
    );
    Ok(())
}

#[test]
fn rollback_stays_in_sync_and_a_broken_restore_is_caught() {
    assert!(play(|_| {}).unwrap().shots() > 300);
    let error = play(|sim| _ = sim.step(&[])).unwrap_err();
    assert!(matches!(error.downcast_ref(), Some(GgrsError::MismatchedChecksum { .. })));
}
