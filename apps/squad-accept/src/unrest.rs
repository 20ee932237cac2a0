//! Watching for agents who never come to rest, or who rest far from their squad.

use squad_core::{Agent, Cell, Sim, TICKS_PER_SECOND, inspect::SquadState};

/// Every agent has to be still this long after anything last happened.
const PATIENCE: u64 = 40 * TICKS_PER_SECOND as u64;
/// A squad that stands in file may be this many cells longer than it has agents.
const SPARE_CELLS: usize = 2;

#[derive(Default)]
pub struct Unrest {
    /// The last tick on which a squad had somewhere to go, another body moved, or there was an event.
    last_news: u64,
}

impl Unrest {
    /// Call it after each tick. Returns what is wrong, once nothing has happened for 40 s.
    pub fn fault(&mut self, sim: &Sim) -> Option<String> {
        let is_busy = sim
            .squads()
            .iter()
            .any(|squad| squad.order().is_some() || squad.state() == SquadState::Advancing)
            || sim.bystanders().iter().any(|it| it.pos() != it.previous_pos())
            || sim.targets().iter().any(|it| it.pos() != it.previous_pos());
        if is_busy || !sim.events().is_empty() {
            self.last_news = sim.tick();
        }
        let quiet = sim.tick() - self.last_news;
        let stirring = sim.agents().find(|agent| quiet >= PATIENCE && agent.pos() != agent.previous_pos());
        let stray = || sim.agents().find(|agent| quiet == PATIENCE && is_left_behind(agent, sim));
        let fault = stirring.map(|agent| format!("{} has not come to rest in 40 s", agent.id()));
        fault.or_else(|| stray().map(|agent| format!("{} has been left behind", agent.id())))
    }
}

fn is_left_behind(agent: &Agent, sim: &Sim) -> bool {
    sim.squad(agent.squad()).is_some_and(|squad| {
        let path = sim.grid().find_path(Cell::at(agent.pos()), Cell::at(squad.anchor()));
        path.is_some_and(|path| path.cells().len() - 1 > squad.members().len() + SPARE_CELLS)
    })
}

#[cfg(test)]
mod tests {
    use squad_core::{Grid, NewSquad, Param, Tuning, Vec2, inspect::Mechanism};

    use super::*;

    fn first_fault(mut sim: Sim) -> Option<String> {
        let mut unrest = Unrest::default();
        (0..2 * PATIENCE).find_map(|_| {
            sim.step(&[]);
            unrest.fault(&sim)
        })
    }

    #[test]
    fn an_agent_that_is_still_walking_or_has_stopped_short_is_a_fault() {
        let tunnel = |tuning, without: &[Mechanism], length: u8| {
            let mut sim =
                Sim::experiment(Grid::new(200, 1).unwrap(), tuning, without.iter().copied().collect());
            let at = |x: u8| Vec2::new(f32::from(x) + 0.5, 0.5);
            sim.add_squad_with(&NewSquad::at(at(0), &[at(length)])).unwrap();
            sim.add_squad(at(6), 1).unwrap();
            sim
        };
        let wide = Tuning::default().with(Param::BodyRadius, 0.4).unwrap();
        assert_eq!(first_fault(tunnel(Tuning::default(), &[], 20)), None);
        assert!(first_fault(tunnel(Tuning::default(), &[], 199)).unwrap().contains("not come to rest"));
        assert!(first_fault(tunnel(wide, &[Mechanism::Traffic], 20)).is_some());
    }
}
