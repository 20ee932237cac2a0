//! Watching for a squad that has a way to its goal and is not getting there.

use std::collections::BTreeMap;

use squad_core::{
    AgentId, Cell, Grid, Order, Param, Sim, Squad, SquadId, TICKS_PER_SECOND, Vec2, inspect::SquadState,
};

const PATIENCE: u64 = 10 * TICKS_PER_SECOND as u64;
const SAMPLE_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;
/// A squad makes headway when its agents together are this much nearer to the goal than ever before.
const HEADWAY: f32 = 0.1;
/// It also makes headway when its anchor is this much nearer.
const ANCHOR_HEADWAY: f32 = 0.5;

/// Goes by positions and by paths of its own, and not by what the squads believe.
#[derive(Default)]
pub struct Progress(BTreeMap<SquadId, Trip>);

struct Trip {
    goal: Vec2,
    /// Where each agent was at the last sample.
    places: Vec<(AgentId, Vec2)>,
    /// How far the agents together have come since the last headway. Going back counts against it.
    gained: f32,
    /// The least that its anchor has had left to go. An anchor never gets far ahead of agents that are stuck.
    least_left: f32,
    last_headway: u64,
    /// The last tick on which it waited for a squad that was getting on.
    last_queued: u64,
}

impl Progress {
    /// Call it after each tick. Returns a squad that has made no headway for 10 s, outside a queue that is moving.
    pub fn stalled(&mut self, sim: &Sim) -> Option<SquadId> {
        let tick = sim.tick();
        if !tick.is_multiple_of(SAMPLE_TICKS) {
            return None;
        }
        let mut before = std::mem::take(&mut self.0);
        for squad in sim.squads() {
            let Some(Order::GoTo { goal }) = squad.order() else { continue };
            let open = open_floor(sim, squad);
            let mut places = sim.members(squad.id()).iter().map(|agent| agent.pos());
            let has_way = |grid: &Grid, from: Vec2| distance(grid, from, goal).is_some();
            if has_way(sim.grid(), squad.anchor())
                && open.as_ref().is_none_or(|open| places.all(|pos| has_way(open, pos)))
            {
                let fresh = Trip {
                    goal,
                    places: Vec::new(),
                    gained: 0.0,
                    least_left: f32::MAX,
                    last_headway: tick,
                    last_queued: tick,
                };
                let mut trip = before.remove(&squad.id()).filter(|trip| trip.goal == goal).unwrap_or(fresh);
                trip.observe(squad, open.as_ref(), sim);
                self.0.insert(squad.id(), trip);
            }
        }
        for squad in sim.squads() {
            if self.is_in_moving_queue(squad, sim)
                && let Some(trip) = self.0.get_mut(&squad.id())
            {
                trip.last_queued = tick;
            }
        }
        self.0
            .iter()
            .find(|(_, trip)| tick - trip.last_headway.max(trip.last_queued) >= PATIENCE)
            .map(|(&id, _)| id)
    }

    /// Whether a squad waits, itself or through others, for one that has just made headway or is being steered.
    fn is_in_moving_queue(&self, squad: &Squad, sim: &Sim) -> bool {
        let (mut queue, mut next) = (vec![squad], 0);
        while let Some(&waiter) = queue.get(next) {
            for awaited in sim.members(waiter.id()).iter().filter_map(|agent| agent.waiting_for()) {
                let owner = sim.squads().iter().find(|it| it.members().contains(&awaited));
                queue.extend(owner.filter(|owner| queue.iter().all(|known| known.id() != owner.id())));
            }
            next += 1;
        }
        queue[1..].iter().any(|ahead| match self.0.get(&ahead.id()) {
            Some(trip) => trip.last_headway == sim.tick(),
            None => ahead.state() == SquadState::Advancing && ahead.anchor() != ahead.previous_anchor(),
        })
    }
}

impl Trip {
    fn observe(&mut self, squad: &Squad, open: Option<&Grid>, sim: &Sim) {
        let places: Vec<_> = sim.members(squad.id()).iter().map(|agent| (agent.id(), agent.pos())).collect();
        let fastest = sim.members(squad.id()).iter().map(|agent| agent.top_speed()).fold(0.0, f32::max);
        // Both distances are among today's walls, and a jump counts for nothing, so that only walking gains or loses.
        let gain = |&(who, now): &(AgentId, Vec2)| {
            let &(_, then) = self.places.iter().find(|&&(other, _)| other == who)?;
            let grid = open.unwrap_or(sim.grid());
            let gain = distance(grid, then, self.goal)? - distance(grid, now, self.goal)?;
            (then.distance(now) <= fastest).then_some(gain)
        };
        self.gained += places.iter().filter_map(gain).sum::<f32>();
        self.places = places;
        // A squad that is tuned to crawl needs only half of what it can walk in the time.
        let [headway, anchor_headway] =
            [HEADWAY, ANCHOR_HEADWAY].map(|it| it.min(walk_within_patience(sim, squad) / 2.0));
        // In such a squad, the quicker agents' changes of place outweigh the way that all have come.
        let left = distance(sim.grid(), squad.anchor(), self.goal)
            .filter(|&left| left < self.least_left - anchor_headway);
        self.least_left = left.unwrap_or(self.least_left);
        if left.is_some() || self.gained >= headway {
            (self.gained, self.last_headway) = (0.0, sim.tick());
        }
    }
}

/// How far a squad's anchor goes in [`PATIENCE`], if nothing holds it up.
fn walk_within_patience(sim: &Sim, squad: &Squad) -> f32 {
    let tuning = sim.tuning();
    let slowest = sim.members(squad.id()).iter().map(|agent| agent.top_speed()).fold(f32::MAX, f32::min);
    let share =
        tuning.get(Param::MoveSpeed) / tuning.get(Param::MoveSpeed).max(tuning.get(Param::ShiftSpeed));
    slowest * share * tuning.get(Param::AnchorPace) * PATIENCE as f32 / TICKS_PER_SECOND as f32
}

/// The level with a wall in each cell that a solid target or an enemy may keep a squad out of, unless one of its
/// agents is there. `None` if there are neither.
fn open_floor(sim: &Sim, squad: &Squad) -> Option<Grid> {
    let targets =
        sim.targets().iter().filter(|it| it.is_alive() && it.is_solid()).map(|it| (it.pos(), it.radius()));
    let enemies = sim.agents().filter(|it| it.team() != squad.team()).map(|it| (it.pos(), it.radius()));
    let mut solids = targets.chain(enemies).peekable();
    solids.peek()?;
    let mut grid = sim.grid().clone();
    let widest = sim.members(squad.id()).iter().map(|agent| agent.radius()).fold(0.0, f32::max);
    for (centre, radius) in solids {
        let contact = radius + widest;
        for cell in Cell::between(Cell::at(centre - contact), Cell::at(centre + contact)) {
            if cell.nearest_point(centre).distance(centre) < contact {
                _ = grid.set_wall(cell, true);
            }
        }
    }
    sim.members(squad.id()).iter().for_each(|agent| _ = grid.set_wall(Cell::at(agent.pos()), false));
    Some(grid)
}

/// The length of the way from a point to a goal, by the middle of the next cell.
fn distance(grid: &Grid, from: Vec2, goal: Vec2) -> Option<f32> {
    let path = grid.find_path(Cell::at(from), Cell::at(goal))?;
    let &[first, next, ..] = path.cells() else { return Some(from.distance(goal)) };
    Some(path.length() as f32 - first.centre().distance(next.centre()) + from.distance(next.centre()))
}

#[cfg(test)]
mod tests {
    use squad_core::Tuning;
    use squad_core::{
        BodyDef, Command, Edit, NewSquad,
        inspect::{Mechanism, Without},
    };

    use super::*;

    #[test]
    fn a_squad_that_is_tuned_to_crawl_is_not_stalled_though_its_agent_walks_back_to_its_slot() {
        let tuning =
            Tuning::default().with(Param::MoveSpeed, 0.5).unwrap().with(Param::AnchorPace, 0.12).unwrap();
        let mut sim = Sim::new(Grid::new(20, 5).unwrap(), tuning);
        let squad = sim.add_squad_with(&NewSquad::at(Vec2::splat(2.5), &[Vec2::new(4.0, 2.5)])).unwrap();
        let def = sim.define_body("snail", BodyDef::new().with_speed_scale(0.1)).unwrap();
        sim.apply(&Edit::SetBody { body: sim.members(sim.squads()[0].id())[0].id().into(), def }).unwrap();
        sim.step(&[(squad, Command::go_to(Vec2::new(17.5, 2.5)))]);

        let mut progress = Progress::default();
        for _ in 0..3 * PATIENCE {
            sim.step(&[]);
            assert_eq!(progress.stalled(&sim), None);
        }
    }

    #[test]
    fn squads_that_block_each_other_in_a_tunnel_are_stalled() {
        let tuning = Tuning::default().with(Param::BodyRadius, 0.4).unwrap();
        let mut sim =
            Sim::experiment(Grid::new(20, 1).unwrap(), tuning, Without::from_iter([Mechanism::Traffic]));
        let [west, east] = [2.5, 17.5].map(|x| Vec2::new(x, 0.5));
        let orders = [(west, east), (east, west)]
            .map(|(from, to)| (sim.add_squad(from, 1).unwrap(), Command::go_to(to)));
        sim.step(&orders);
        let mut progress = Progress::default();
        assert!((0..3 * PATIENCE).any(|_| {
            sim.step(&[]);
            progress.stalled(&sim).is_some()
        }));
    }
}
