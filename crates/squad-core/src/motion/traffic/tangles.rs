//! Agents that stand inside one another, as when a host puts many on one spot.
//!
//! Separation parts a few. In a heap it cannot, since no move may press further into any neighbour. So an agent that is
//! found inside a friend is tangled: it walks through its friends to the nearest free cell, and takes no turn until then.

use glam::Vec2;
use tile_map::Cell;

use super::{Traffic, barriers::Ground, floor::Claim, walker::Status};
use crate::{
    body::{SOLID, agent::Agent, gait::Gait},
    ids::BodyId,
    nav::search::{Finding, MOVES, Outcome},
    rules::lane::Body,
    squad::Squad,
    time::TICKS_PER_SECOND,
};

/// Two agents that are nearer than this share of the distance at which they touch are inside one another.
const TANGLED: f32 = 0.76;
/// An agent looks once in this many ticks for a stranger that it is inside.
const LOOK_EVERY: u64 = TICKS_PER_SECOND as u64 / 10;
/// It looks less often for a squadmate, since separation nearly always parts so few.
const LOOK_AT_SQUADMATES: u64 = 5 * LOOK_EVERY;

/// Marks each agent of a squad that is inside an earlier agent of its team. `near` has all that may touch them.
#[inline]
pub(crate) fn note(tick: u64, near: &[Body], squad: &Squad, agents: &mut [Agent]) {
    if !tick.is_multiple_of(LOOK_EVERY) {
        return;
    }
    for other in near {
        let is_squadmate = squad.owns(other.id);
        if !is_squadmate || tick.is_multiple_of(LOOK_AT_SQUADMATES) {
            agents
                .iter_mut()
                .filter(|agent| is_inside(agent, other))
                .for_each(|agent| agent.gait = Gait::Tangled);
        }
    }
}

/// Whether any agent of a squad is inside another of them.
pub(crate) fn has_own(agents: &[Agent]) -> bool {
    agents
        .iter()
        .map(|agent| agent.body.as_ally())
        .any(|other| agents.iter().any(|agent| is_inside(agent, &other)))
}

/// Whether an agent is inside a body that is an earlier agent of its team.
fn is_inside(agent: &Agent, other: &Body) -> bool {
    let nearest = TANGLED * (agent.body.radius + other.radius);
    other.pos.distance_squared(agent.body.pos) < nearest * nearest
        && matches!(other.id, BodyId::Agent(id) if id < agent.id())
        && other.team == agent.body.team()
        && !other.ghost
}

impl Traffic {
    /// Sends a tangled walker towards a free cell. If it is clear of the others, or there is no such cell, it takes
    /// its place on the floor instead.
    pub(super) fn untangle(&mut self, ground: &mut Ground<'_>, index: usize, speed: f32) {
        let is_clear = self.has_room(index, self.walkers[index].pos);
        let next = if is_clear { None } else { self.towards_room(ground, index) };
        let walker = &mut self.walkers[index];
        match next {
            Some(cell) => {
                let velocity = (cell.centre() - walker.pos).normalize_or_zero() * speed;
                (walker.status, self.velocities[index]) = (Status::Waiting, Some(velocity));
            }
            None => {
                walker.is_tangled = false;
                walker.cellmate = self.floor.at_mut(walker.cell).occupant.replace(index);
            }
        }
    }

    /// Whether a walker at a point would be inside none of those on the floor.
    fn has_room(&self, index: usize, point: Vec2) -> bool {
        let mut others = self.around(Cell::at(point)).map(|other| &self.walkers[other]);
        others.all(|other| other.pos.distance(point) >= SOLID * (self.walkers[index].radius + other.radius))
    }

    /// Claims the nearest cell in which a walker has room, and gives the first cell of the way there.
    fn towards_room(&mut self, ground: &mut Ground<'_>, index: usize) -> Option<Cell> {
        let (mut search, walker) = (core::mem::take(&mut self.search), &self.walkers[index]);
        let (barriers, start) = (ground.round_walker(walker), walker.cell);
        let is_free = |cell: Cell| {
            let spot = self.floor.at(cell);
            spot.occupant.is_none() && spot.claim.is_none() && self.has_room(index, cell.centre())
        };
        let judge = |from, cell| {
            if barriers.shuts(walker, from, cell) {
                Finding::Shut
            } else if is_free(cell) {
                Finding::Goal
            } else {
                Finding::Passable
            }
        };
        // Each tries another side first, so that a heap spreads evenly.
        let mut moves = MOVES;
        moves.rotate_left(walker.id.0 as usize % MOVES.len());
        let goal = match search.run(barriers.grid, start, moves, judge) {
            _ if is_free(start) => Some(start),
            Outcome::Found(cell) => Some(cell),
            Outcome::GaveUp => search.cells().last(),
            Outcome::Enclosed => None,
        };
        self.search = search;
        let goal = goal?;
        self.floor.claim(goal, Claim { by: index, heading: (0, 0) });
        self.detour.clear();
        self.search.append_way(goal, &mut self.detour);
        Some(self.detour.first().copied().unwrap_or(start))
    }
}
