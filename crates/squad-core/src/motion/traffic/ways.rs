//! Where each agent in traffic wants to go, as a few cells.

use tile_map::{Cell, Grid, PathField};

use super::{
    Traffic,
    barriers::Ground,
    detours::Detour,
    floor::{MOVES, is_narrow},
    walker::Rank,
};
use crate::{
    body::agent::{Agent, Errand},
    limits::MAX_AGENTS,
    math::mix,
    motion::crowding::is_crowded_out,
    nav::{
        far_paths::FarPaths,
        search::{Finding, Outcome},
        trail::towards,
    },
    squad::{Squad, formation},
    time::TICKS_PER_SECOND,
};

/// A way reaches this many cells ahead, and on through any tunnel that it has entered by then.
const LOOKAHEAD: usize = 4;
/// It then reaches this many cells out of the tunnel, so that nobody waits in its mouth.
const BEYOND_TUNNEL: usize = 2;
pub(super) const LONGEST_WAY: usize = 30;
/// A squad's agents make for a point this many cells beyond the anchor, so that their ways are never cut short.
const GOAL_LEAD: usize = 8;
/// An agent that is this far ahead of a moving anchor, or this near to one that stands, has closed up.
const CLOSE_AHEAD: f32 = 1.5;
const CLOSE_BEHIND: f32 = 2.0;
/// One who had closed up and then made way may be this much further back, and not push in again.
const MADE_WAY: f32 = 3.0;
/// A squad keeps its turn for this many ticks after its anchor has stopped, so that its tail is not cut off in a tunnel.
const CLOSING_UP: u32 = 10 * TICKS_PER_SECOND;
/// The order within each squad changes after this many ticks.
const SHUFFLE: u64 = 7 * TICKS_PER_SECOND as u64;

impl Traffic {
    /// Gives a way to each agent of a squad that has a ticket. The squad's walkers begin at `first`.
    pub(super) fn find_ways(
        &mut self,
        ground: &mut Ground<'_>,
        (field, far_paths): (&mut PathField, &mut FarPaths),
        squad: &Squad,
        agents: &[Agent],
        first: usize,
    ) {
        let (grid, space) = (ground.grid, ground.space);
        let (goal, tick) = (goal_of(grid, squad, agents), squad.ticket.unwrap_or_default());
        field.set_goal(goal);
        let anchor_distance = field.distance(grid, Cell::at(squad.anchor)).unwrap_or_default();
        let close = if squad.is_holding() { CLOSE_BEHIND } else { -CLOSE_AHEAD };
        let (barriers, mut is_far) = (ground.round_squad(squad, agents), [false; MAX_AGENTS]);
        for (index, agent) in (first..).zip(agents) {
            let (from, start) = (self.walkers[index].cell, self.ways.len());
            let number = self.walkers[index].squad;
            let mut rank = if squad.idle_ticks > CLOSING_UP {
                Rank::Rejoining { tick, squad: number }
            } else {
                Rank::Ticket { tick, squad: number }
            };
            if self.walkers[index].is_tangled
                || agent.refuge.is_some()
                || agent.timers.giving_way > 0 && squad.is_holding()
            {
                continue;
            } else if let Some(post) = post_of_blade(agent) {
                self.append_way_to(grid, from, post);
            } else if agent.errand == Errand::ToSlot {
                let near = field.distance(grid, from);
                let far = if near.is_none() { far_paths.find(grid, from, goal) } else { None };
                let behind = near
                    .or(far.map(|way| way.length))
                    .map_or(f32::MIN, |distance| distance - anchor_distance);
                let close = if agent.timers.giving_way > 0 { close + MADE_WAY } else { close };
                let walker = &mut self.walkers[index];
                (walker.follows_anchor, walker.behind, walker.closed_up) =
                    (true, behind, behind <= close || from == goal || is_crowded_out(squad, agent, space));
                match far {
                    _ if walker.closed_up => {}
                    Some(way) => {
                        self.append_far_way(&way.cells);
                        is_far[index - first] = true;
                    }
                    None => {
                        let enough = (anchor_distance + close).max(0.0);
                        match self.go_round(&barriers, (field, goal, enough), index) {
                            Detour::Needless => self.append_way_down(grid, field, index, goal),
                            Detour::Found => self.walkers[index].met = true,
                            Detour::Barred => (self.walkers[index].met, rank) = (true, Rank::Barred),
                        }
                    }
                }
            }
            let walker = &mut self.walkers[index];
            (walker.way, walker.rank) = (start..self.ways.len(), rank);
        }
        for (index, _) in (first..).zip(is_far).filter(|&(_, is_far)| is_far) {
            self.mend_way(ground, index);
        }
    }

    /// Gives a cornered agent its way out.
    pub(super) fn find_way_out(&mut self, ground: &mut Ground<'_>, index: usize, refuge: Cell) {
        let start = self.ways.len();
        self.append_way_to(ground.grid, self.walkers[index].cell, refuge);
        (self.walkers[index].way, self.walkers[index].rank) = (start..self.ways.len(), Rank::Cornered);
        if !self.mend_way(ground, index) {
            self.walkers[index].way = 0..0;
        }
    }

    /// Lists those who have a way, in the order of their turns.
    ///
    /// Within a squad the order has to be steady, or two would push a stranger to and fro between them. It is
    /// shuffled now and then all the same, so that no knot lasts.
    pub(super) fn order_turns(&mut self, tick: u64) {
        let walkers = &self.walkers;
        self.turns.clear();
        self.turns.extend((0..walkers.len()).filter(|&index| !walkers[index].way.is_empty()));
        self.turns
            .sort_unstable_by_key(|&index| (walkers[index].rank, mix(tick / SHUFFLE, index as u64), index));
    }

    fn append_way_to(&mut self, grid: &Grid, from: Cell, to: Cell) {
        let (start, judge) =
            (self.ways.len(), |_, cell| if cell == to { Finding::Goal } else { Finding::Passable });
        if from != to && self.search.run(grid, from, MOVES, judge) == Outcome::Found(to) {
            self.search.append_way(to, &mut self.ways);
            self.ways.truncate(start + LONGEST_WAY);
        }
    }

    fn append_way_down(&mut self, grid: &Grid, field: &mut PathField, index: usize, goal: Cell) {
        let walker = &mut self.walkers[index];
        let (mut cell, mut left) = (walker.cell, LOOKAHEAD);
        for step in 0..LONGEST_WAY {
            let Some(next) = next_down(field, grid, cell, goal) else { break };
            if step == 0 {
                walker.alternative =
                    field.ways_on(grid, cell).map(|(other, _)| other).find(|&other| other != next);
            }
            self.ways.push(next);
            (cell, left) = (next, left_after(grid, next, left));
            if left == 0 {
                break;
            }
        }
    }

    /// Walkers take no diagonal moves, so each is split in two. The cells beside a diagonal are always open.
    fn append_far_way(&mut self, cells: &[Cell]) {
        for pair in cells.windows(2).filter(|pair| pair[0] != pair[1]) {
            if let (dx @ (-1 | 1), -1 | 1) = towards(pair[0], pair[1]) {
                self.ways.push(pair[0].offset(dx, 0));
            }
            self.ways.push(pair[1]);
        }
    }
}

/// The next cell down a field. Of two equally short ways, it takes the one that points more nearly at the goal.
pub(super) fn next_down(field: &mut PathField, grid: &Grid, cell: Cell, goal: Cell) -> Option<Cell> {
    let shortest = field.ways_on(grid, cell).filter(|&(_, shortest)| shortest).map(|(next, _)| next);
    shortest.min_by_key(|next| next.centre().distance_squared(goal.centre()).to_bits())
}

/// How many more cells a way reaches once it has entered one, if it had `left` to go before.
fn left_after(grid: &Grid, cell: Cell, left: usize) -> usize {
    if is_narrow(grid, cell) { (left - 1).max(BEYOND_TUNNEL) } else { left - 1 }
}

/// How many cells of a whole way a walker claims.
pub(super) fn reach_of(grid: &Grid, way: &[Cell]) -> usize {
    let mut left = LOOKAHEAD;
    let last = way.iter().position(|&cell| {
        left = left_after(grid, cell, left);
        left == 0
    });
    last.map_or(way.len(), |last| last + 1).min(LONGEST_WAY)
}

/// The cell of the post that a blade is on its way to. A gun that cannot get to its post looks for another.
pub(super) fn post_of_blade(agent: &Agent) -> Option<Cell> {
    agent.bound_for().filter(|_| agent.has_blade()).map(Cell::at)
}

/// A cell some way beyond the anchor, along its path or else its heading.
fn goal_of(grid: &Grid, squad: &Squad, agents: &[Agent]) -> Cell {
    let anchor = Cell::at(squad.anchor);
    let Some(trail) = squad.journey.as_ref().and_then(|journey| journey.trail.as_ref()) else {
        let lead = if squad.is_holding() { 0.0 } else { GOAL_LEAD as f32 };
        let ahead =
            Cell::at(formation::reach(grid, squad.anchor, squad.heading * lead, formation::room(agents)));
        return if grid.is_wall(ahead) { anchor } else { ahead };
    };
    let mut left = GOAL_LEAD.saturating_sub(trail.next.centre().distance(squad.anchor) as usize).max(1);
    let mut goal = anchor;
    for cell in trail.cells().take(LONGEST_WAY - 2 * GOAL_LEAD) {
        (goal, left) = (cell, left_after(grid, cell, left));
        if left == 0 {
            break;
        }
    }
    goal
}
