//! A simple player: it makes for the lift, stands while monsters are after it, and takes the offers in turn.

use squad_core::{Command, Order, Sim};

use crate::{Offer, Phase, Run};

/// It stands and fights while an agent can see a monster within this many tiles.
const TOO_NEAR: f32 = 6.0;

/// What a simple player would tell the squad in this tick.
pub fn autopilot(run: &Run, sim: &Sim) -> Command {
    let recruit = run.offers().find(|&(offer, _)| offer == Offer::Recruit && sim.agents().len() < 4);
    if let Some((_, stand)) = recruit.or(run.offers().nth(run.floor() as usize % 3)) {
        return Command::go_to(stand);
    }
    let mut monsters = sim.targets().iter().filter(|it| it.is_alive());
    if monsters.any(|monster| sim.agents().any(|agent| sim.sees(agent.id(), monster.id(), TOO_NEAR))) {
        return Command::default().with_order(Order::Stop);
    }
    if run.phase() == Phase::Exploring { Command::go_to(run.lift()) } else { Command::default() }
}
